"""Turns a document's texts and tables into what the templates print, in one language."""

import itertools
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from princomp.language import Language
from princomp.messages import Message
from princomp.reporting.document import (
    Cell,
    Document,
    Equation,
    Figure,
    Number,
    Ref,
    Section,
    Table,
    Text,
    walk,
)

# Unicode's isolates mark the user's names inside a sentence; the templates set those in italics.
_OPEN, _CLOSE = "\u2068", "\u2069"
_LONGEST_NAME = 48
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_SPECIAL = re.compile(
    f"{_OPEN}(?P<name>[^{_CLOSE}]*){_CLOSE}"
    r"|(?<=\xa010)(?P<power>[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)"
    r"|(?<![\w.])(?P<symbol>[npkr])(?=\s[=<>−])"
)
_RELATION = re.compile(f"({_OPEN}[^{_CLOSE}]*{_CLOSE})|(?<=[\\w²*]) ([=<>]) (?=[−\\d])")
_FROM_SUPERSCRIPTS = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "−0123456789")
_DASH = "–"
_LONG_TEXT = 24
_NUMBER_START = re.compile(r"^\D*(?:\d|[,\xa0](?=\d{3}))*")
_DIGIT = 0.5  # Widths in ems, of the PDF's font.
_ADVANCE = {".": 0.25, ",": 0.25, "\xa0": 0.25, "%": 0.75, "×": 0.64}


def short(name: object) -> str:
    """Fit a user's name on one line, keeping both of its ends."""
    text = _UNPRINTABLE.sub(" ", str(name))
    return text if len(text) <= _LONGEST_NAME else f"{text[: _LONGEST_NAME - 15]}…{text[-14:]}"


def named(name: object) -> str:
    """Mark a user's name for use as a message's value."""
    return f"{_OPEN}{short(name)}{_CLOSE}"


class Span(NamedTuple):
    """A run of text: "plain", a user's "name", a "symbol" or a "power" of ten."""

    kind: str
    text: str


@dataclass(frozen=True)
class SetCell:
    """A cell as printed. `pad` ems on its right line up the decimal marks."""

    spans: Sequence[Span]
    kind: str
    value: float | None = None
    strong: bool = False
    pad: float = 0


class Typesetter:
    """Numbers a document's parts and translates its texts."""

    def __init__(self, document: Document, language: Language) -> None:
        self.language = language
        self.numbers = _numbers(document.sections)

    def plain(self, text: Text) -> str:
        """The text without markup, for titles and attributes."""
        return self._translated(text).replace(_OPEN, "").replace(_CLOSE, "")

    def spans(self, text: Text) -> list[Span]:
        """Split a text into the runs that are set differently."""
        if isinstance(text, str):
            return [Span("plain", self._translated(text))]
        return _split(_RELATION.sub(_unbreakable, self._translated(text)))

    def number(self, number: Number) -> list[Span]:
        """A number as printed."""
        return _split(str(self._value(number)))

    def terms(self, equation: Equation) -> list[tuple[str, list[Span], str]]:
        """Each term's sign, size and name. The first has a sign only if it is negative."""
        terms = []
        for place, (number, name) in enumerate(equation.terms):
            signs = ("+\xa0", "−\xa0") if place else ("", "−")
            size = self.number(replace(number, value=abs(number.value)))
            is_negative = self.number(number) != size
            terms.append((signs[is_negative], size, short(name)))
        return terms

    def cells(self, table: Table) -> list[Sequence[SetCell]]:
        """The table's header and rows, with every column aligned."""
        columns = map(self._column, zip(table.header, *table.rows, strict=True))
        return list(zip(*columns, strict=True))

    def _column(self, column: Sequence[Cell]) -> list[SetCell]:
        if not any(isinstance(cell, Number) for cell in column):
            cells = [self._cell(cell, "text") for cell in column]
            is_long = any(_length(cell.spans) > _LONG_TEXT for cell in cells[1:])
            return [replace(cell, kind="long") for cell in cells] if is_long else cells
        cells = [self._cell(cell, "number") for cell in column]
        tails = [self._tail(cell) for cell in cells]
        widest = max((tail for tail in tails if tail is not None), default=0)
        return [
            cell if tail is None else replace(cell, pad=round(widest - tail, 2))
            for cell, tail in zip(cells, tails, strict=True)
        ]

    def _cell(self, cell: Cell, kind: str) -> SetCell:
        if cell is None or (isinstance(cell, Number) and math.isnan(cell.value)):
            return SetCell([Span("plain", _DASH)], kind)
        if isinstance(cell, Number):
            return SetCell(self.number(cell), kind, float(cell.value), cell.strong)
        return SetCell(self.spans(cell), kind)

    def _tail(self, cell: SetCell) -> float | None:
        """How wide a number is from its decimal mark on."""
        if cell.value is None:
            return None
        whole, mark, rest = cell.spans[0].text.partition(self.language.decimal_mark)
        tail = mark + rest if mark else _NUMBER_START.sub("", whole)
        power = sum(0.72 * _DIGIT * len(span.text) for span in cell.spans[1:])
        return sum(_ADVANCE.get(character, _DIGIT) for character in tail) + power

    def _translated(self, text: Text) -> str:
        if isinstance(text, str):
            return _UNPRINTABLE.sub(" ", text)
        return self.language(self._resolved(text))

    def _resolved(self, sentence: Message) -> Message:
        return replace(sentence, values={k: self._value(v) for k, v in sentence.values.items()})

    def _value(self, value: object) -> object:
        if isinstance(value, Ref):
            return self.numbers[value.key]
        if isinstance(value, Number):
            return value.prefix + self.language.number(value.value, value.spec)
        if isinstance(value, list | tuple):
            return [self._value(item) for item in value]
        return self._resolved(value) if isinstance(value, Message) else value


def _numbers(sections: Sequence[Section]) -> dict[str, str]:
    numbers = {}
    for kind in (Table, Figure):
        keys = (block.key for block in walk(sections) if isinstance(block, kind))
        numbers.update(zip(keys, map(str, itertools.count(1)), strict=False))
    for major, section in enumerate(sections, 1):
        numbers[section.key] = str(major)
        parts = (block for block in section.blocks if isinstance(block, Section))
        numbers.update({part.key: f"{major}.{minor}" for minor, part in enumerate(parts, 1)})
    return numbers


def _unbreakable(match: re.Match[str]) -> str:
    return match[1] or f"\xa0{match[2]}\xa0"


def _split(text: str) -> list[Span]:
    spans, start = [], 0
    for match in _SPECIAL.finditer(text):
        kind = str(match.lastgroup)
        run = match[kind].translate(_FROM_SUPERSCRIPTS) if kind == "power" else match[kind]
        spans += [Span("plain", text[start : match.start()]), Span(kind, run)]
        start = match.end()
    return [span for span in (*spans, Span("plain", text[start:])) if span.text]


def _length(spans: Sequence[Span]) -> int:
    return sum(len(span.text) for span in spans)
