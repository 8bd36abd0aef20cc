"""Writes the page numbers into a PDF's table of contents, once the pages are laid out.

CSS has `target-counter` for this, but with it WeasyPrint lays the page out up to eight times.
"""

from typing import Any
from urllib.parse import unquote

_BLANK = "00"  # As in pdf.css.


def number_contents(document: Any) -> None:
    """Exchange each blank that follows a link for the page on which the link's target starts."""
    pages = list(enumerate(document.pages, 1))
    starts = {name: str(number) for number, page in reversed(pages) for name in page.anchors}
    for box in (x for _, page in pages if page.links for x in page._page_box.descendants()):
        if box.element_tag == "a::after" and getattr(box, "text", "") == _BLANK:
            number = starts.get(unquote(box.element.get("href", "")).removeprefix("#"), "")
            spare = box.width * (1 - len(number) / len(_BLANK))  # Digits are equally wide.
            box.position_x, box.width = box.position_x + spare, box.width - spare
            box.text = box.pango_layout.text = number
