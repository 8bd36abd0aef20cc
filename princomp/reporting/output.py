"""Writes a document as HTML or PDF, by the file's extension."""

import warnings
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from pathlib import Path

from princomp.errors import OutputError
from princomp.files import PathLike, replacing
from princomp.reporting.document import Document
from princomp.reporting.html import Style, render_html
from princomp.reporting.page_fitting import FigureSizes
from princomp.reporting.pdf import render_pdf, require_pango, warm_up
from princomp.reporting.pictures import draw_figures, formula_svg, formulas_of
from princomp.reporting.workers import cores, pool

__all__ = ["Style", "check_format", "output_format", "ready_printer", "render", "write_document"]

_FORMATS = {".pdf": "pdf", ".html": "html", ".htm": "html"}


def output_format(path: PathLike) -> str:
    """Return "pdf" or "html"."""
    if found := _FORMATS.get(Path(path).suffix.lower()):
        return found
    raise OutputError(f"cannot tell the format of '{path}'. End its name with .pdf or .html.")


def check_format(path: PathLike) -> None:
    """Refuse, before any work is done, a format that cannot be written here."""
    _check(output_format(path))


@contextmanager
def ready_printer(output: str) -> Iterator[Callable[[], Executor | None]]:
    """Load the typesetting libraries on another core meanwhile.

    The function yielded gives the process that has them, or raises if Pango is missing.
    """
    if cores() == 1:
        yield lambda: _check(output)
        return
    with pool(1) as printer:
        checking = printer.submit(_check, output)
        printer.submit(formula_svg, "x")
        if output == "pdf":
            printer.submit(warm_up)
        yield lambda: checking.result() or printer


def render(document: Document, output: str, style: Style, printer: Executor | None = None) -> bytes:
    """Return the bytes of the file. `printer` is the process that `ready_printer` gave."""
    formulas = formulas_of(document)
    typeset = (printer.map if printer else map)(formula_svg, formulas)
    pictures = draw_figures(document, style.lang, hover=output == "html")
    pictures |= dict(zip(formulas, typeset, strict=True))
    page = render_html(document, style, pictures, output)
    if output == "html":
        return page.encode()
    work = (page, pictures, FigureSizes.of(document, pictures))
    content, refused = printer.submit(render_pdf, *work).result() if printer else render_pdf(*work)
    for url in refused:
        warnings.warn(
            f"'{url}' is left out: a report loads no files or web addresses. Use a data: URL.",
            stacklevel=2,
        )
    return content


def write_document(
    document: Document, path: PathLike, style: Style, inputs: Iterable[PathLike] = ()
) -> None:
    """Write the whole file, or leave the old one as it was."""
    content = render(document, output_format(path), style)
    with replacing(path, [*inputs, *style.files]) as draft:
        draft.write_bytes(content)


def _check(output: str) -> None:
    if output == "pdf":
        require_pango()
