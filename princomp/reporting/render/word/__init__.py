"""The Word format. templates/word holds its XML, and python-docx packs the parts."""

import datetime
import functools
import itertools
import re
from collections.abc import Mapping
from concurrent.futures import Executor
from typing import Any

from princomp.reporting.model.document import Document, Figure, walk
from princomp.reporting.render.columns import widths_of
from princomp.reporting.render.page import load_template, render_own, shared_context
from princomp.reporting.render.pictures import Pictures
from princomp.reporting.render.style import Style

_LOCALES = {"en": "en-GB", "pl": "pl-PL", "cs": "cs-CZ"}
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_BETWEEN_TAGS = re.compile(r">\s*\n\s*<")
# In points. A table's em is that of its font, with some room to spare.
_TABLE_EM, _FORMULA_EM, _GAP = 9.3, 12, 12
_TALLEST, _TALLEST_IF_BRIEF = 306, 250
_WIDER_FONT = 1.2  # A template's font may be that much wider than Times.


def check_installed() -> None:
    """Do nothing, since Word needs no system library."""


def render(document: Document, style: Style, pictures: Pictures, printer: Executor | None) -> bytes:
    """Return the .docx file. The same document gives the same bytes."""
    # These load while the artist draws.
    from princomp.reporting.render.word import omml
    from princomp.reporting.render.word.package import WordFile, open_template

    load_template("word/body.xml")
    template = None if style.template is None else open_template(style.template)
    context = shared_context(document, style)

    def fill(name: str, **more: object) -> str:
        xml = render_own(f"word/{name}.xml", context | more)
        return _BETWEEN_TAGS.sub("><", _NOT_XML.sub(" ", xml)).strip()

    file = WordFile(fill, template, _LOCALES[style.lang])
    _describe(file.part.core_properties, context, style.lang)
    setter, width = context["setter"], file.text_width
    em = _TABLE_EM if template is None else _TABLE_EM * _WIDER_FONT
    kinds = {x.key: type(x).__name__ for x in walk(document.sections) if hasattr(x, "key")}
    pictures.start_painting()
    body = fill(
        "body",
        file=file,
        style=file.styles,
        bullets=file.new_list("bullets"),
        bookmarks={key: place for place, key in enumerate(kinds, 1001)},
        kinds=kinds,
        next_id=itertools.count(1001).__next__,
        fitted=functools.partial(_fitted, pictures, width),
        tallest=_TALLEST_IF_BRIEF if document.is_brief else _TALLEST,
        table_room=width / em,
        grid=lambda rows: [round(20 * em * x) for x in widths_of(rows, width / em)],
        formula=omml.formula,
        equation=lambda block: omml.equation(block, setter, width / _FORMULA_EM),
    )
    return file.saved(body, {name: png.content for name, png in pictures.pngs.items()})


def _describe(properties: Any, context: Mapping[str, Any], lang: str) -> None:
    properties.title, properties.author = context["title"][:255], context["author"][:255]
    properties.last_modified_by, properties.language = "", _LOCALES[lang]
    properties.created = properties.modified = datetime.datetime.fromisoformat(context["iso_date"])


def _fitted(
    pictures: Pictures, width: float, tallest: float, figure: Figure
) -> list[tuple[float, float]]:
    """Each panel's width and height in points. Panels that are too large shrink alike."""
    sizes = [pictures.size(name) for name in figure.names]
    widths, heights = zip(*sizes, strict=True)
    scale = min(1, (width - _GAP * len(sizes)) / sum(widths), tallest / max(heights))
    return [(scale * across, scale * up) for across, up in sizes]
