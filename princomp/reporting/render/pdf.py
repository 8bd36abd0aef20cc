"""The PDF format, laid out by WeasyPrint with no access to files or the network."""

import contextlib
import importlib.util
import io
import warnings
from collections.abc import Mapping
from concurrent.futures import Executor
from pathlib import Path
from typing import Any

from princomp.errors import OutputError
from princomp.reporting.model.document import Document
from princomp.reporting.render.contents import number_contents
from princomp.reporting.render.formats import run_by
from princomp.reporting.render.outlines import Outlines
from princomp.reporting.render.page import render_page
from princomp.reporting.render.pango import load_weasyprint
from princomp.reporting.render.pictures import Pictures, by_address
from princomp.reporting.render.style import Style

_FONT_SCHEME = "font:"


def check_installed() -> None:
    """Raise if Pango is missing."""
    # WeasyPrint prints advice of its own, which would spoil a command's JSON.
    with contextlib.redirect_stdout(io.StringIO()):
        load_weasyprint()


def render(document: Document, style: Style, pictures: Pictures, printer: Executor | None) -> bytes:
    """Return the PDF. The same document gives the same bytes."""
    page = render_page(document, style, "pdf")  # While the artist draws.
    content, refused = run_by(printer, _write, page, by_address(document, pictures))
    for url in dict.fromkeys(refused):
        warnings.warn(
            f"'{url}' is left out: a report loads no files or web addresses. Use a data: URL.",
            stacklevel=2,
        )
    return content


def _write(page: str, pictures: Mapping[str, str]) -> tuple[bytes, list[str]]:
    """Return a page's PDF, and the URLs in it that were not loaded."""
    weasyprint = load_weasyprint()
    refused: list[str] = []
    outlines = Outlines(_font_folder() / "DejaVuSans.ttf")

    def finish(document: Any, pdf: Any) -> None:
        outlines.put_into(pdf)
        _reset_font_dates(document, pdf)

    fetcher = _fetcher(pictures, outlines, refused)
    html = weasyprint.HTML(string=page, base_url="file:///", url_fetcher=fetcher)
    fonts = weasyprint.text.fonts.FontConfiguration()
    try:
        number_contents(laid_out := html.render(font_config=fonts))
        return laid_out.write_pdf(finisher=finish), refused
    except OSError as error:
        raise OutputError(
            f"cannot write the temporary files that a PDF needs: {error.strerror or error}. "
            "Free some space, or set TMPDIR to another folder."
        ) from error
    finally:
        fonts.__del__()  # Its folder would stay until the garbage collector came, if it ever did.


def _reset_font_dates(document: Any, pdf: Any) -> None:
    """Give each embedded font its date of creation as its date of change.

    Without libharfbuzz-subset, WeasyPrint cuts fonts down with fontTools, which writes the current
    time into them. SOURCE_DATE_EPOCH would stop that, but the environment is not ours to change.
    """
    from fontTools.ttLib import TTFont

    faces = {font.file_content: font.index for font in document.fonts.values()}
    for item in pdf.objects:
        match getattr(item, "stream", None):
            case [bytes(content)] if content in faces:
                font = TTFont(
                    io.BytesIO(content),
                    fontNumber=faces[content],
                    recalcBBoxes=False,
                    recalcTimestamp=False,
                )
                font["head"].modified = font["head"].created
                font.save(saved := io.BytesIO())
                item.stream = [saved.getvalue()]
                if "Length1" in item.extra:
                    item.extra["Length1"] = len(saved.getvalue())


def _fetcher(pictures: Mapping[str, str], outlines: Outlines, refused: list[str]) -> Any:
    from weasyprint.urls import URLFetcher, URLFetcherResponse

    class Offline(URLFetcher):  # type: ignore[misc]
        def fetch(self, url: str, headers: object = None) -> Any:
            if url in pictures:
                svg = outlines.taken_from(pictures[url])
                return URLFetcherResponse(url, svg, {"Content-Type": "image/svg+xml"})
            if url in fonts:
                return URLFetcherResponse(url, fonts[url].read_bytes())
            if not url.startswith("data:"):
                refused.append(url.removeprefix("file://"))
            return super().fetch(url, headers)

    fonts = {_FONT_SCHEME + path.name: path for path in _font_folder().glob("*.ttf")}
    return Offline(allowed_protocols={"data"})


def _font_folder() -> Path:
    """Return the folder of matplotlib's STIX and DejaVu, which are the same on every machine."""
    spec = importlib.util.find_spec("matplotlib")
    return Path(str(spec and spec.origin)).parent / "mpl-data" / "fonts" / "ttf"
