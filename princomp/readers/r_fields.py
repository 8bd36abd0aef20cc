"""Cutting text into fields and converting them, by the rules of R's `read.table`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from princomp.errors import ReadError
from princomp.readers.cells import as_mask, matches

_TRUE, _FALSE = ("T", "TRUE"), ("F", "FALSE")
_DOUBLE = r"[-+]?(?:(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]+)?|inf|infinity|nan)"


@dataclass(frozen=True)
class Dialect:
    """`sep` is "" for white space. Unlike CSV's, these rules allow several quoting characters."""

    sep: str
    quote: str
    comment: str
    strip_white: bool

    @cached_property
    def _quoted(self) -> str:
        inside = r"(?:[^{0}]|{0}{0})*+" if self.sep else r"(?:[^{0}\\]|\\.)*+"
        return "|".join(f"{q}{inside.format(q)}{q}" for q in map(re.escape, self.quote)) or "(?!)"

    @cached_property
    def _token(self) -> re.Pattern[str]:
        """Match a field, any comment after it, and the separator or line end that follows."""
        stop, quotes = re.escape(self.sep + self.comment), re.escape(self.quote)
        comment = f"(?:{re.escape(self.comment)}[^\n]*)?" if self.comment else ""
        if self.sep:
            field = rf"((?:[^\n{stop}{quotes}]++|{self._quoted})*+)"
            return re.compile(rf"{field}{comment}({re.escape(self.sep)}|\n)", re.S)
        field = rf"({self._quoted}|[^ \t\n{stop}{quotes}][^ \t\n{stop}]*+|(?=[\n{stop}]))"
        return re.compile(rf"[ \t]*+{field}[ \t]*+{comment}(\n?)", re.S)

    def rows(self, text: str, position: int = 0) -> Iterator[tuple[list[str], int]]:
        """Yield the fields of each line that is not blank, and the place where the next starts."""
        special = re.compile(f"[{re.escape(self.quote + self.comment)}\n]")
        while found := special.search(text, position):
            if found[0] == "\n":
                line, position = text[position : found.start()], found.end()
                fields = line.split(self.sep) if self.sep else re.findall(r"[^ \t]+", line)
                fields = [f.strip(" \t") for f in fields] if self.strip_white else fields
                fields = [] if fields == [""] else fields
            else:
                fields, position = self._tokens(text, position)
            if fields:
                yield fields, position

    def _tokens(self, text: str, position: int) -> tuple[list[str], int]:
        fields: list[str] = []
        while token := self._token.match(text, position):
            position, is_last = token.end(), token[2] == "\n"
            if token[1] or (self.sep and (fields or not is_last)):
                field = token[1].strip(" \t") if self.strip_white else token[1]
                fields.append(self._unquoted(field))
            if is_last:
                return fields, position
        line = text[text.rfind("\n", 0, position) + 1 : text.index("\n", position)]
        raise ReadError(
            f"EOF within quoted string: a quote is never closed in the line {line!r:.80}. "
            "Close it, or give quote= without that character."
        )

    def _unquoted(self, field: str) -> str:
        if not self.sep:
            mark = field[0]
            return field[1:-1].replace("\\" + mark, mark) if mark in self.quote else field
        return re.sub(self._quoted, lambda m: m[0][1:-1].replace(m[0][0] * 2, m[0][0]), field)

    def regular_columns(self, text: str, width: int) -> list[pa.Array] | None:
        """Read with Arrow, where the text is plain CSV and so means the same to it as to R."""
        sep, quote = self.sep or " ", '"' in self.quote
        marks = self.quote.replace('"', "") + self.comment + ("" if self.sep else "\t\\")
        runs = () if self.sep else ("  ", " \n", "\n ")
        if self.strip_white or any(mark in text for mark in (*marks, *runs)) or text[:1] in " \n":
            return None
        names = [str(place) for place in range(width)]
        try:
            table = csv.read_csv(
                pa.BufferReader(text.encode()),
                csv.ReadOptions(column_names=names),
                csv.ParseOptions(delimiter=sep, quote_char=quote and '"', newlines_in_values=True),
                csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string())),
            )
        except pa.ArrowInvalid:
            return None
        columns = [column.combine_chunks() for column in table.columns]
        if quote and '"' in text:
            has_quote = (pc.any(pc.match_substring(c, '"')).as_py() for c in columns)
            if text.count('"') % 2 or any(has_quote):
                return None
        return columns


def converted(text: pa.Array, na_strings: Sequence[str], dec: str, as_factor: bool) -> Any:
    """Return a column as logical, integer, numeric or text, as R's `type.convert` does."""
    text = pc.if_else(pc.is_in(text, pa.array(na_strings, pa.string())), None, text)
    bare = pc.utf8_trim(text, " \t")
    is_na = ~as_mask(pc.not_equal(bare, ""))
    present = bare.filter(~is_na) if is_na.any() else bare
    if pc.all(pc.is_in(present[:1], pa.array(_TRUE + _FALSE)), min_count=0).as_py():
        is_true, is_false = (as_mask(pc.is_in(text, pa.array(s))) for s in (_TRUE, _FALSE))
        if (is_true | is_false | is_na).all():
            return pd.arrays.BooleanArray(is_true, is_na) if is_na.any() else is_true
    if (numbers := _numbers(present, dec)) is None:
        strings = text.to_pandas()
        return pd.Categorical(strings) if as_factor else strings.array
    if not is_na.any():
        is_small = np.abs(numbers).max() < 2**31 and (numbers % 1 == 0).all()
        return (
            numbers.astype(np.int64)
            if is_small and matches(text, r"[ \t]*[-+]?\d+").all()
            else numbers
        )
    values = np.full(len(text), np.nan)
    values[~is_na] = numbers
    return values


def _numbers(text: pa.Array, dec: str) -> Any:
    if dec != ".":
        if pc.any(pc.match_substring(text, ".")).as_py():
            return None
        text = pc.replace_substring(text, dec, ".")
    if not matches(text[:1], _DOUBLE, ignore_case=True).all():
        return None
    try:
        return text.cast(pa.float64()).to_numpy(zero_copy_only=False, writable=True)
    except pa.ArrowInvalid:
        return None
