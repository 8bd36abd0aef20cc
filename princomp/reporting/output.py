"""Writes a document as HTML or PDF, by the file's extension."""

from collections.abc import Iterable
from pathlib import Path

from princomp.errors import OutputError
from princomp.files import PathLike, replacing
from princomp.reporting.document import Document
from princomp.reporting.html import Style, render_html
from princomp.reporting.page_fitting import FigureSizes
from princomp.reporting.pdf import load_weasyprint, render_pdf
from princomp.reporting.pictures import drawings

__all__ = ["Style", "check_format", "output_format", "render", "write_document"]

_FORMATS = {".pdf": "pdf", ".html": "html", ".htm": "html"}


def output_format(path: PathLike) -> str:
    """Return "pdf" or "html"."""
    if found := _FORMATS.get(Path(path).suffix.lower()):
        return found
    raise OutputError(f"cannot tell the format of '{path}'. End its name with .pdf or .html.")


def check_format(path: PathLike) -> None:
    """Refuse, before any work is done, a format that cannot be written here."""
    if output_format(path) == "pdf":
        load_weasyprint()


def render(document: Document, output: str, style: Style) -> bytes:
    """Return the bytes of the file."""
    to_draw = drawings(document, style.lang, hover=output == "html")
    pictures = {name: draw() for name, draw in to_draw.items()}
    page = render_html(document, style, pictures, output)
    if output == "html":
        return page.encode()
    return render_pdf(page, pictures, FigureSizes.of(document, pictures))


def write_document(
    document: Document, path: PathLike, style: Style, inputs: Iterable[PathLike] = ()
) -> None:
    """Write the whole file, or leave the old one as it was."""
    content = render(document, output_format(path), style)
    with replacing(path, [*inputs, *style.files]) as draft:
        draft.write_bytes(content)
