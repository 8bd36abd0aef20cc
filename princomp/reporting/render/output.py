"""Writes a document in the format that the file's suffix stands for."""

import threading
from collections.abc import Iterable
from concurrent.futures import Executor

from princomp.errors import ArgumentError
from princomp.files import PathLike, replacing
from princomp.reporting.model.document import Document, figures
from princomp.reporting.render.formats import check_format, output_format, renderer
from princomp.reporting.render.pictures import Pictures
from princomp.reporting.render.style import Style

__all__ = [
    "ONE_AT_A_TIME",
    "Style",
    "check_format",
    "check_style",
    "output_format",
    "render",
    "write_document",
]

# pandas, matplotlib and WeasyPrint change settings of the whole process for a moment.
# Two threads would each put back what the other had set, so reports take turns.
ONE_AT_A_TIME = threading.RLock()


def check_style(style: Style, path: PathLike | None) -> None:
    """Refuse, before any work is done, the user's files that cannot shape the report at `path`."""
    if path is None:
        if style.files:
            raise ArgumentError("'template' and 'css' shape a report, but none was asked for.")
        return
    style.check(output := output_format(path))
    if output == "docx" and style.template is not None:
        from princomp.reporting.render.word.package import open_template

        open_template(style.template)


def render(
    document: Document,
    output: str,
    style: Style,
    pictures: Pictures | None = None,
    printer: Executor | None = None,
) -> bytes:
    """Return a document's bytes in the format `output`. `pictures` may have some figures begun."""
    pictures = pictures or Pictures(style.lang, hover=output == "html")
    pictures.add(figures(document))
    with ONE_AT_A_TIME:
        return renderer(output).render(document, style, pictures, printer)


def write_document(
    document: Document, path: PathLike, style: Style, inputs: Iterable[PathLike] = ()
) -> None:
    """Write the whole file, or leave the old one as it was."""
    content = render(document, output_format(path), style)
    with replacing(path, [*inputs, *style.files]) as draft:
        draft.write_bytes(content)
