"""Turns a document's texts and tables into what the templates print, in one language."""

import itertools
import math
import re
from collections.abc import Sequence
from dataclasses import replace

from princomp.language import Language
from princomp.messages import Message
from princomp.reporting.model.document import (
    Cell,
    Clause,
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
from princomp.reporting.model.names import NAME_END, NAME_START, printable, short
from princomp.reporting.render.columns import (
    PAGE_WIDTH,
    SetCell,
    Span,
    aligned,
    one_line_widths,
    rows_of,
    split,
)

_TIE = "\u2060"  # Before a number that must stay on the line of the word before it.
# A cross-reference is marked with two more of Unicode's isolates: its key, then its number.
_REF = re.compile("\u2066(?P<target>[^\u2067]*)\u2067(?P<ref>[\\d.]+)\u2067")
_LONGEST_VALUE = 200
_SPECIAL = re.compile(
    f"{NAME_START}(?P<name>[^{NAME_END}]*){NAME_END}"
    f"|{_REF.pattern}"
    r"|(?P<whole>Comp\.\d+)"  # Pango would break the line at the point.
    r"|(?<=\xa010)(?P<power>[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)"
    r"|(?<![\w.“/])(?P<symbol>[pkr](?=\s[=<>−])|[ny](?![\w”]|\.\w))"
)
_COMPONENT = re.compile(r"Comp\.\d+")
_RELATION = re.compile(f"({NAME_START}[^{NAME_END}]*{NAME_END})|(?<=[\\w²*]) ([=<>]) (?=[−\\d])")
_FROM_SUPERSCRIPTS = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "−0123456789")
_DASH = "–"
_ONE_LINE = 100
_LONG_WORD = 22
_SHORT_BLOCK = 20
_HALF_A_PAGE = 26  # Lines of a table.


class Typesetter:
    """Numbers a document's parts and translates its texts."""

    def __init__(self, document: Document, language: Language) -> None:
        self.language = language
        self.numbers = _numbers(document.sections)

    def plain(self, text: Text) -> str:
        """The text without markup, for titles and attributes."""
        unmarked = _REF.sub(r"\g<ref>", self._translated(text))
        return unmarked.replace(NAME_START, "").replace(NAME_END, "")

    def spans(self, text: Text) -> list[Span]:
        """Split a text into the runs that are set differently."""
        if isinstance(text, str):
            return [
                Span("whole" if _COMPONENT.fullmatch(text) else "plain", self._translated(text))
            ]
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

    def is_brief(self, caption: Sequence[Text]) -> bool:
        """Whether a caption fits on one line, where it is centred."""
        return sum(len(self.plain(text)) for text in caption) <= _ONE_LINE

    def is_ragged(self, texts: Sequence[Text]) -> bool:
        """Whether a word is so long that justified lines would gape."""
        return any(len(word) > _LONG_WORD for text in texts for word in self.plain(text).split())

    def is_short(self, lines: Sequence[object]) -> bool:
        """Whether the rows of a table, or the lines of some code, must stay on one page."""
        return len(lines) < _SHORT_BLOCK

    def is_on_one_page(self, parts: Sequence[Sequence[Sequence[SetCell]]]) -> bool:
        """Whether the parts of a table are short, and together take at most half a page."""
        lines = sum(2 if row[0].kind == "long" else 1 for rows in parts for row in rows)
        return lines <= _HALF_A_PAGE and all(self.is_short(rows[1:]) for rows in parts)

    def parts(
        self, table: Table, is_paged: bool, page: float = PAGE_WIDTH
    ) -> list[list[Sequence[SetCell]]]:
        """The table's header and rows; on paper, in as many parts as a width in ems needs."""
        columns = [self._column(column) for column in zip(table.header, *table.rows, strict=True)]
        return [rows_of(part) for part in (split(columns, page) if is_paged else [columns])]

    def widths(self, rows: Sequence[Sequence[SetCell]]) -> list[float]:
        """A part's column widths in ems of our own font; none if its text may have to wrap."""
        return one_line_widths(rows, PAGE_WIDTH)

    def _column(self, column: Sequence[Cell]) -> list[SetCell]:
        kind = "number" if any(isinstance(cell, Number) for cell in column) else "text"
        return aligned([self._cell(cell, kind) for cell in column], self.language.decimal_mark)

    def _cell(self, cell: Cell, kind: str) -> SetCell:
        if cell is None or (isinstance(cell, Number) and math.isnan(cell.value)):
            return SetCell([Span("plain", _DASH)], kind)
        if isinstance(cell, Number):
            return SetCell(self.number(cell), kind, float(cell.value), cell.strong)
        return SetCell(self.spans(cell), kind)

    def _translated(self, text: Text) -> str:
        if isinstance(text, str):
            return printable(text)
        return self.language(self._resolved(text)).replace(f" {_TIE}", "\xa0").replace(_TIE, "")

    def _resolved(self, sentence: Message) -> Message:
        values = {name: self._value(value) for name, value in sentence.values.items()}
        if self.language.code != "en":
            return replace(sentence, values=values)
        singular, plural = sentence.singular, sentence.plural
        return Message(singular.replace("'", "’"), values, plural and plural.replace("'", "’"))

    def _value(self, value: object) -> object:
        if isinstance(value, Ref):
            return f"{_TIE}\u2066{value.key}\u2067{self.numbers[value.key]}\u2067"
        if isinstance(value, str) and len(value) > _LONGEST_VALUE:
            return f"{value[:_LONGEST_VALUE]}…"
        if isinstance(value, Clause):
            text = self._translated(value.sentence)
            return text[:1].lower() + text[1:]
        if isinstance(value, Number):
            return value.prefix + self.language.number(value.value, value.spec)
        if isinstance(value, list | tuple):
            return [self._value(item) for item in value]
        return self._resolved(value) if isinstance(value, Message) else value


def _numbers(sections: Sequence[Section]) -> dict[str, str]:
    numbers: dict[str, str] = {}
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
        spans += [
            Span("plain", text[start : match.start()]),
            Span(kind, run, match["target"] or ""),
        ]
        start = match.end()
    return [span for span in (*spans, Span("plain", text[start:])) if span.text]
