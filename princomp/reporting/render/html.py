"""The HTML format: one page that holds its figures, styles and script."""

import re
from concurrent.futures import Executor

from princomp.reporting.model.document import Document
from princomp.reporting.render.page import render_page
from princomp.reporting.render.pictures import Pictures, by_address
from princomp.reporting.render.style import Style

_PICTURE = re.compile('<img src="(picture:[^"]*)">')


def check_installed() -> None:
    """Do nothing, since HTML needs no system library."""


def render(document: Document, style: Style, pictures: Pictures, printer: Executor | None) -> bytes:
    """Return the page as UTF-8."""
    page = render_page(document, style)  # While the artist draws.
    svgs = by_address(document, pictures)
    return _PICTURE.sub(lambda found: svgs.get(found[1], found[0]), page).encode()
