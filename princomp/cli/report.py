"""`princomp report`."""

import warnings
from contextlib import ExitStack, nullcontext
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import click

from princomp.cli.data_options import data_options
from princomp.cli.stopping import FAILED
from princomp.errors import ArgumentError, OutputError
from princomp.files import making, remove_drafts
from princomp.reporting.render.formats import FORMATS, check_format, output_format, run_by
from princomp.reporting.sections.outline import SECTIONS


def _one_group(context: click.Context, option: click.Parameter, given: tuple[str, ...]) -> Any:
    if len(given) > 1:
        raise ArgumentError(
            f"--group takes one column. Give the others to --supplementary, as in --group "
            f"{given[0]} --supplementary {given[1]}."
        )
    return given[0] if given else None


@click.command(short_help="Write a lab report as PDF, HTML or Word.")
@click.argument("data", nargs=-1, required=True)
@click.option("-o", "--output", metavar="FILE", help="The report: a .pdf, .html or .docx file.")
@click.option("--out-dir", metavar="DIR", help="Write a report for each DATA there, on all cores.")
@click.option(
    "--format",
    "suffix",
    type=click.Choice(list(FORMATS), case_sensitive=False),
    help="The format of the reports in --out-dir.  [default: pdf]",
)
@click.option("--cor", is_flag=True, help="Analyse correlations instead of covariances.")
@click.option("--formula", help='Choose or transform variables, as "~ log(a) + b" or "~ . - id".')
@click.option(
    "--group",
    metavar="COLUMN",
    multiple=True,
    callback=_one_group,
    help="Colour and compare the rows by this column.",
)
@click.option("--response", metavar="COLUMN", help="Regress this column on the components.")
@click.option(
    "-k", "--components", type=int, help="How many to keep.  [default: the rules' choice]"
)
@click.option(
    "--supplementary",
    metavar="COLUMNS",
    multiple=True,
    callback=lambda context, option, columns: columns or None,
    help="Relate these columns, of numbers or text, to components that they take no part in.",
)
@click.option("--rotate", metavar="[varimax|promax|oblimin]", help="Rotate the kept components.")
@click.option(
    "--missing",
    default="drop",
    show_default=True,
    metavar="[drop|impute]",
    help="Leave out incomplete rows, or fill in their gaps.",
)
@click.option("--axes", metavar="I,J", help="The two components to plot.  [default: 1,2]")
@click.option("--brief", is_flag=True, help="Only the main results, on at most three pages.")
@click.option("--threshold", default=0.8, show_default=True, help="For the cumulative share rule.")
@click.option("--title", help="The report's title.")
@click.option("--author", help="The report's author.")
@click.option("--date", metavar="YYYY-MM-DD", help="The report's date.  [default: today]")
@click.option(
    "--sections",
    metavar="NAMES",
    help=f"Only these, separated by commas: {', '.join(SECTIONS)}.",
)
@click.option("--lang", default="en", show_default=True, metavar="[en|pl|cs]", help="The language.")
@click.option("--paper", default="a4", show_default=True, metavar="[a4|letter]", help="Page size.")
@click.option("--seed", default=1, show_default=True, help="For all resampling.")
@click.option(
    "--notes",
    metavar="FILE",
    help="Your own words: Markdown whose headings name sections, introduction or conclusions.",
)
@click.option("--export", metavar="DIR", help="Save every table, figure and script there.")
@click.option(
    "--template",
    metavar="FILE",
    help='A Jinja template that extends "report.html"; for Word, a .docx to take the looks from.',
)
@click.option("--css", metavar="FILE", help="A style sheet, applied after ours.")
@click.option("--scores", metavar="FILE", help="Also save the scores, as CSV with row labels.")
@click.option("--against", metavar="FILE", help="Add a check against R's saved fit or output.")
@data_options
def command(
    data: tuple[str, ...], output: str | None, out_dir: str | None, suffix: str | None, **given: Any
) -> None:
    """Write a lab report on DATA: a file, - for standard input, or datasets::NAME.

    \b
    princomp report measurements.xlsx --cor --group species -o lab.pdf
    princomp report class/*.csv --out-dir reports
    """
    from princomp.cli.workers import resting_blas_threads

    _check_destination(data, output, out_dir, suffix, given)
    with resting_blas_threads():
        if out_dir is None and len(data) == 1:
            _one(data[0], output, given)
        else:
            _many(list(dict.fromkeys(data)), out_dir, suffix or "pdf", given)


def _check_destination(
    data: tuple[str, ...],
    output: str | None,
    out_dir: str | None,
    suffix: str | None,
    given: dict[str, Any],
) -> None:
    if (output and out_dir) or not (output or out_dir or given["export"]):
        raise ArgumentError(
            "give either -o FILE, such as -o report.pdf, or --out-dir DIR. For the tables and "
            "figures alone, give --export DIR."
        )
    if output is not None and len(data) > 1:
        raise ArgumentError(f"-o takes the report of one file, not {len(data)}. Use --out-dir DIR.")
    if out_dir is None and suffix is not None:
        raise ArgumentError("--format goes with --out-dir. With -o, the name sets the format.")
    if (out_dir is not None or len(data) > 1) and (given["scores"] is not None or "-" in data):
        raise ArgumentError("--scores and standard input go with -o FILE, not with --out-dir.")


def _one(data: str, output: str | None, given: dict[str, Any]) -> None:
    from princomp.cli.workers import helper
    from princomp.reporting.render.pictures import warm_up

    is_slow = output is not None and FORMATS[output_format(output)].loads_slowly
    with (
        helper(partial(check_format, str(output))) if is_slow else nullcontext() as printer,
        helper(warm_up, shared="princomp.plots") as artist,
        warnings.catch_warnings(record=True) as caught,
    ):
        from princomp.reporting.options import ReportOptions
        from princomp.reporting.writing import write_report

        if output is not None:
            run_by(printer, check_format, output)
        options = ReportOptions.checked(**given)
        write_report(data, output, options, _note, progress=True, artist=artist, printer=printer)
    for message in dict.fromkeys(str(warning.message) for warning in caught):
        _note(f"Warning: {message}")
    _note(_wrote(output, options.export))


def _many(inputs: list[str], out_dir: str | None, suffix: str, given: dict[str, Any]) -> None:
    from princomp.cli.batch import output_names, run_all
    from princomp.reporting.options import ReportOptions
    from princomp.reporting.render.output import check_style
    from princomp.reporting.writing import write_report

    options, names = ReportOptions.checked(**given), output_names(inputs)
    paths = [_inside(out_dir, f"{name}.{suffix}") for name in names]
    exports = [_inside(given["export"], name) for name in names]
    if paths[0]:
        check_format(paths[0])
    check_style(options.style, paths[0])
    taken = {Path(x).expanduser().resolve() for x in inputs}
    if clash := next((path for path in paths if path and path.resolve() in taken), None):
        raise OutputError(f"'{clash}' is an input file, and would be lost. Choose another folder.")
    plans, failed = list(zip(inputs, paths, exports, strict=True)), 0
    jobs = [partial(write_report, x, path, replace(options, export=to)) for x, path, to in plans]
    with ExitStack() as stack:
        folders = [stack.enter_context(making(x)) for x in (out_dir, options.export) if x]
        for folder in filter(None, [*folders, *exports]):
            stack.callback(remove_drafts, folder)
        stack.callback((outcomes := run_all(jobs)).close)
        for (x, path, export), outcome in zip(plans, outcomes, strict=True):
            for note in outcome.notes:
                _note(f"{x}: {note}")
            _note(f"Error: {x}: {outcome.error}" if outcome.error else _wrote(path, export))
            failed += outcome.error is not None
    if failed:
        _note(f"{failed} of {len(jobs)} reports could not be written.")
        click.get_current_context().exit(FAILED)


def _inside(folder: str | None, name: str) -> Path | None:
    return None if folder is None else Path(folder).expanduser() / name


def _wrote(*paths: object) -> str:
    return f"Wrote {' and '.join(str(path) for path in paths if path is not None)}"


def _note(text: str) -> None:
    click.echo(text, err=True)
