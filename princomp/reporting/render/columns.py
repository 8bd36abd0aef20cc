"""A table's columns in print: aligned on the decimal mark, and split to fit the page."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from princomp.reporting.model.names import width_of

# Widths are in ems of the table's font, and a little generous where they are estimates.
PAGE_WIDTH = 49.0
_PADDING = 1.1
_POWER, _BOLD = 0.72, 1.08
_WRAPPED_TEXT = 13.0
_WRAPPED_HEADING = 8.0
_WELL_ESTIMATED = re.compile("[ -~\xa0²À-žχ–−’“”„…]*")  # `width_of` knows Latin letters.
_NUMBER_START = re.compile(r"^\D*(?:\d|[,\xa0](?=\d{3}))*")


class Span(NamedTuple):
    """A run of text: "plain", a user's "name", a "symbol", a "power" or a word kept "whole".

    A "ref" is the number of the section, table or figure whose key is `target`.
    """

    kind: str
    text: str
    target: str = ""


@dataclass(frozen=True)
class SetCell:
    """A cell as printed. `kind` holds its CSS classes; `pad` ems on its right align it."""

    spans: Sequence[Span]
    kind: str
    value: float | None = None
    strong: bool = False
    pad: float = 0

    @property
    def text(self) -> str:
        """The cell without markup."""
        return "".join(span.text for span in self.spans)


Column = Sequence[SetCell]


def aligned(column: Column, decimal_mark: str) -> list[SetCell]:
    """Line up the numbers, and let text that is too long break anywhere."""
    heading, *cells = column
    if _longest_word(heading.text) > _WRAPPED_HEADING:
        heading = replace(heading, kind=f"{heading.kind} long")
    if "number" not in heading.kind:
        is_long = any(width_of(cell.text) > _WRAPPED_TEXT for cell in cells)
        return [heading, *(replace(cell, kind="long") if is_long else cell for cell in cells)]
    tails = [_tail(cell, decimal_mark) for cell in cells]
    widest = max((tail for tail in tails if tail is not None), default=0)
    padded = (
        cell if tail is None else replace(cell, pad=round(widest - tail, 2))
        for cell, tail in zip(cells, tails, strict=True)
    )
    return [heading, *padded]


def split(columns: Sequence[Column], page: float) -> list[list[Column]]:
    """Divide the columns evenly into parts that fit the page, each with the row labels."""
    labels, *rest = columns
    room, widths = page - _column_width(labels), [_column_width(column) for column in rest]
    for size in (math.ceil(len(rest) / parts) for parts in range(1, len(rest) + 1)):
        starts = range(0, len(rest), size)
        if size == 1 or all(sum(widths[start : start + size]) <= room for start in starts):
            return [[labels, *rest[start : start + size]] for start in starts]
    return [[labels]]


def rows_of(columns: Sequence[Column]) -> list[Sequence[SetCell]]:
    """Turn columns into rows, without those that a part of a triangular table leaves empty."""
    heading, *rows = zip(*columns, strict=True)
    return [heading, *(row for row in rows if len(row) == 1 or any(c.text for c in row[1:]))]


def widths_of(rows: Sequence[Sequence[SetCell]], page: float) -> list[float]:
    """The columns' widths: the least they need, and of the room left what keeps text on a line."""
    columns = list(zip(*rows, strict=True))
    least = [_column_width(column) for column in columns]
    lacking = [
        max(0, max(_BOLD * width_of(cell.text) for cell in column) + _PADDING - width)
        for column, width in zip(columns, least, strict=True)
    ]
    share = min(1, max(0, page - sum(least)) / (sum(lacking) or 1))
    return [width + share * more for width, more in zip(least, lacking, strict=True)]


def one_line_widths(rows: Sequence[Sequence[SetCell]], page: float) -> list[float]:
    """The columns' widths without padding, if the page surely holds each row on one line.

    With them WeasyPrint need not measure every cell, which takes longer than to place it.
    """
    widths = [
        max(_BOLD * width_of(cell.text) + cell.pad for cell in column)
        for column in zip(*rows, strict=True)
    ]
    is_sure = _WELL_ESTIMATED.fullmatch("".join(cell.text for row in rows for cell in row))
    return widths if is_sure and sum(widths) + _PADDING * len(widths) <= page else []


def _column_width(column: Column) -> float:
    heading, *cells = column
    widths = [min(_longest_word(heading.text), _WRAPPED_HEADING)]
    for cell in cells:
        is_number = cell.value is not None
        widths.append(
            width_of(cell.text) + cell.pad if is_number else min(width_of(cell.text), _WRAPPED_TEXT)
        )
    return max(widths) + _PADDING


def _longest_word(text: str) -> float:
    return _BOLD * max(map(width_of, text.split(" ")))  # Headings are bold.


def _tail(cell: SetCell, decimal_mark: str) -> float | None:
    """How wide a number is from its decimal mark on."""
    if cell.value is None:
        return None
    whole, mark, rest = cell.spans[0].text.partition(decimal_mark)
    tail = mark + rest if mark else _NUMBER_START.sub("", whole)
    return width_of(tail) + sum(_POWER * width_of(span.text) for span in cell.spans[1:])
