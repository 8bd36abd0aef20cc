"""One report, from the data to the files."""

import os
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import ExitStack
from typing import Any

from princomp.analysis import Analysis, analyse
from princomp.errors import OutputError
from princomp.files import PathLike, adding, check_output, making, replacing
from princomp.readers.scores_file import check_scores_path, write_scores
from princomp.reporting.model.document import Document
from princomp.reporting.options import ReportOptions
from princomp.reporting.render.output import ONE_AT_A_TIME, check_style, output_format, render
from princomp.reporting.render.pictures import Pictures
from princomp.reporting.scripts import ScriptInputs, python_script, r_script
from princomp.reporting.sections.assembly import lab_report


def write_report(
    x: Any,
    path: PathLike | None,
    options: ReportOptions,
    tell: Callable[[str], object],
    progress: bool = False,
    artist: Executor | None = None,
    printer: Executor | None = None,
) -> None:
    """Analyse `x`, and write the report, the export and the scores: all of them, or none.

    `tell` gets each decision taken. `artist` and `printer` are processes that share the work.
    """
    check_style(options.style, path)
    inputs = [*options.files, *([x] if isinstance(x, str | os.PathLike) else [])]
    with ONE_AT_A_TIME, ExitStack() as writing:
        if options.export is not None:
            folder = writing.enter_context(making(options.export))
        _check_outputs(path, options.scores, inputs)
        analysis = analysed(x, options, tell=tell, progress=progress)
        if analysis.source:
            inputs += analysis.source.inputs
        scores = None if options.scores is None else analysis.scores()
        output = None if path is None else output_format(path)
        pictures = Pictures(options.style.lang, output == "html", artist)
        document = lab_report(analysis, options, tell, pictures.add)
        if options.notes:
            from princomp.reporting.notes import with_notes

            document = with_notes(document, options.notes)
        if output is not None:
            content = render(document, output, options.style, pictures, printer)
        if options.export is not None:
            plain = Pictures(pictures.lang, artist=artist) if pictures.hover else pictures
            files = _exports(analysis, document, plain)
            writing.enter_context(adding({folder / x: files[x] for x in files}, inputs))
        if path is not None:
            writing.enter_context(replacing(path, inputs)).write_bytes(content)
        if options.scores is not None and scores is not None:
            write_scores(scores, options.scores, inputs=inputs)


def analysed(x: Any, options: ReportOptions, **keywords: Any) -> Analysis:
    """Return the analysis that a report with these options is about."""
    given = {"reading": options.reading, "extras": options.extras, "data": options.data}
    return analyse(x, options.request, options.choices, **given, **keywords)


def _exports(analysis: Analysis, document: Document, pictures: Pictures) -> dict[str, bytes]:
    from princomp.reporting.render.export import exported

    inputs = ScriptInputs.of(analysis)
    scripts = {"reproduce_pca.R": r_script(inputs), "reproduce_pca.py": python_script(inputs)}
    files = {name: f"{text.rstrip()}\n".encode() for name, text in scripts.items()}
    return exported(document, pictures) | files


def _check_outputs(path: PathLike | None, scores: PathLike | None, inputs: list[PathLike]) -> None:
    targets = [check_output(x, inputs).resolve() for x in (path, scores) if x is not None]
    if len(set(targets)) < len(targets):
        raise OutputError(f"the report and the scores cannot both go to '{path}'.")
    if scores is not None:
        check_scores_path(scores)
