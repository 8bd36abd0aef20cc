"""Finding the header and the first row of data among titles, comments and units."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from princomp.errors import ReadError
from princomp.messages import counted, message
from princomp.readers.cells import Kind, kinds_of_rows
from princomp.readers.names import tidy_name
from princomp.readers.numeric_header import is_numeric_header
from princomp.readers.options import Decision, ReadOptions, Settings, listed
from princomp.readers.vocabulary import is_unit

TOP_ROWS = 400
Row = Sequence[str]
_MISTYPED = re.compile(r"\s*[-+]?\w*\d[.,]+\w+\S?\s*|\s*[-+]?\d+[OolI]\d*\s*")


@dataclass(frozen=True)
class Layout:
    names: list[str]
    settings: Settings
    notes: list[Decision]


def is_comment(row: Row, width: int) -> bool:
    """A row may also start with `#` because its label or its first name does."""
    first = row[0].lstrip() if row else ""
    is_spaced = bool(re.match(r"#+\s|##\w", first))
    return is_spaced or (first.startswith("#") and (len(row) != width or not any(row[1:])))


def filled_width(row: Row) -> int:
    return next((end for end in range(len(row), 0, -1) if row[end - 1].strip()), 0)


class _Top:
    """The first rows of a table, and which of its columns hold numbers."""

    def __init__(self, rows: Sequence[Row], na: Sequence[str]) -> None:
        self.rows, self.kinds = rows, kinds_of_rows(rows, na)
        is_number = np.isin(self.kinds, (Kind.NUMBER, Kind.MEASURE))
        counts = is_number.sum(axis=1)
        self.has_numbers = bool(counts.any())
        enough = np.quantile(counts[counts > 0], 0.75) / 2 if self.has_numbers else 0
        self.body = np.flatnonzero((counts > enough) | (not self.has_numbers))
        self.width = _usual([len(rows[i]) for i in self.body])
        self.comments = [i for i, row in enumerate(rows) if is_comment(row, self.width)]
        self.kinds[self.comments] = Kind.BLANK
        self.columns = np.flatnonzero(is_number[self.body].mean(axis=0) > 0.4)
        kinds = self.kinds[:, self.columns]
        is_bare = (kinds[self.body] == Kind.NUMBER).mean(axis=0) > 0.5
        self.is_word = (kinds >= Kind.DATE) | ((kinds == Kind.MEASURE) & is_bare)
        self.is_value = (kinds >= Kind.NUMBER) & ~self.is_word
        self.is_filled = kinds != Kind.BLANK

    def first_filled(self) -> int | None:
        filled = np.flatnonzero(self.kinds.any(axis=1))
        return int(filled[0]) if len(filled) else None

    def first_full(self) -> int | None:
        """Return the first row that has numbers nearly wherever the table does."""
        fitting = (self.is_filled & ~self.is_word).sum(axis=1) >= 0.75 * len(self.columns)
        full = np.flatnonzero(fitting & self.is_value.any(axis=1))
        return int(full[0]) if len(full) else None

    def triangle_start(self) -> int | None:
        """Return the first row of a lower triangle: 1, 2, 3… numbers, as matrices are printed."""
        counts = (self.kinds == Kind.NUMBER).sum(axis=1)
        rows = np.flatnonzero(counts)
        is_triangle = len(rows) > 2 and (counts[rows] == np.arange(1, len(rows) + 1)).all()
        return int(rows[0]) if is_triangle else None

    def could_name(self, row: int) -> bool:
        is_wide = np.count_nonzero(self.kinds[row]) > len(self.columns) / 2
        words = (self.rows[row][column] for column in self.columns[self.is_word[row]])
        return bool(is_wide) and any(not _MISTYPED.fullmatch(word) for word in words)

    def unit_share(self, row: int) -> float:
        units = [is_unit(self.rows[row][c]) for c in self.columns[self.is_filled[row]]]
        return sum(units) / max(len(units), 1)

    def is_subheader(self, row: int) -> bool:
        if row >= len(self.rows) or not self.is_word[row].any():
            return False
        return not self.is_value[row].any() or self.unit_share(row) == 1

    def distinct_words(self, row: int) -> int:
        return len(
            {self.rows[row][c].strip() for c in np.flatnonzero(self.kinds[row] >= Kind.DATE)}
        )


def find_layout(rows: Sequence[Row], settings: Settings, options: ReadOptions) -> Layout:
    """Find the table in `rows`, the first rows of a file after those that --skip names."""
    skipped = options.skip or 0
    if not any(cell.strip() for row in rows for cell in row):
        below = f" below row {skipped}" if skipped else ""
        raise ReadError(f"'{settings.path}' is empty{below}.")
    top = _Top(rows, options.na)
    start, is_header = _start(top, options, skipped)
    first = start + is_header
    while is_header and top.is_subheader(first):
        first += 1
    header = _header_cells(top, start) if is_header else []
    names, is_short = _names(header, top, first, settings.sep is not None)
    notes = _notes(top, start, first, skipped, options)
    settings = replace(
        settings,
        skip=skipped + start,
        header=is_header,
        short_header=is_short,
        first_row=skipped + first + 1,
    )
    return Layout(names, settings, notes)


def _start(top: _Top, options: ReadOptions, skipped: int) -> tuple[int, bool]:
    """Return the table's first row, and whether it is a header."""
    filled, full = top.first_filled(), top.first_full()
    if filled is None or full is None:
        return filled or 0, options.header is not False
    if (start := top.triangle_start()) is not None:
        has_names = start > 0 and np.count_nonzero(top.kinds[start - 1]) > 2
        return start - has_names, bool(has_names)
    start = filled
    if options.skip is None:
        if (header := _worded_header(top, full)) is not None:
            return header, options.header is not False
        start = next(row for row in range(filled, full + 1) if _starts_data(top, row, full))
    if options.header is False:
        return start, False
    if top.could_name(start) or (options.header and not _commented_header(top, start)):
        return start, True
    if is_numeric_header(top.rows[start:], top.columns, skipped + start + 1):
        return start, True
    if options.skip is None and _commented_header(top, start):
        return start - 1, True
    above = next((row for row in range(start - 1, -1, -1) if top.kinds[row].any()), None)
    if above == start - 1 and np.count_nonzero(top.kinds[above]) > 1:
        return start - 1, True
    return start, False


def _starts_data(top: _Top, row: int, full: int) -> bool:
    """Incomplete rows just above the first full one are data, not titles."""
    between = range(row, full)
    return all(
        len(top.rows[i]) == top.width and top.is_value[i].any() and top.is_filled[i].mean() >= 0.5
        for i in between
    )


def _commented_header(top: _Top, start: int) -> bool:
    """NumPy's savetxt, among others, writes the names behind a `#`."""
    if start - 1 not in top.comments:
        return False
    names = _header_cells(top, start - 1)
    return filled_width(names) == filled_width(top.rows[start]) > 1 and ":" not in names[0]


def _worded_header(top: _Top, full: int) -> int | None:
    """Choose among the last run of rows that could be names: group names, names, units."""
    run: list[int] = []
    for row in range(full - 1, -1, -1):
        if top.could_name(row):
            run.insert(0, row)
        elif run:
            break
    if not run:
        return None
    names = [row for row in run if row == run[0] or top.unit_share(row) <= 0.5]
    best = max(names, key=lambda row: (top.distinct_words(row), -top.unit_share(row), row))
    is_title = top.is_filled[best].mean() < 0.75 and len(top.rows[best]) != top.width - 1
    if is_title and (top.could_name(full) or is_numeric_header(top.rows[full:], top.columns)):
        return full
    return best


def _header_cells(top: _Top, row: int) -> list[str]:
    names = [tidy_name(cell) for cell in top.rows[row]]
    if row in top.comments:
        names[0] = names[0].lstrip("# ")
        return names if names[0] else names[1:]
    return names


def _names(header: list[str], top: _Top, first: int, is_delimited: bool) -> tuple[list[str], bool]:
    """Return a name or "" for each column, and whether the header is one field short."""
    data = [top.rows[row] for row in top.body if row >= first and row not in top.comments]
    data = data if top.triangle_start() is None else data[-1:]
    width = _usual([len(row) for row in data], prefer=len(header))
    filled = _usual([filled_width(row) for row in data], prefer=filled_width(header))
    if not is_delimited or not header:
        return header + [""] * (width - len(header)), False
    if len(header) == width - 1 and filled_width(header) == filled - 1:
        return ["", *header], True
    # Under a header that is shorter still, the rows do not fit, and the first of them says so.
    return header + [""] * (width - len(header)) * (filled <= len(header)), False


def _usual(widths: Sequence[int], prefer: int = 0) -> int:
    counts = Counter(widths)
    return max(counts, key=lambda width: (counts[width], width == prefer, width), default=prefer)


def _notes(top: _Top, start: int, first: int, skipped: int, options: ReadOptions) -> list[Decision]:
    notes = []
    if any(cell.strip() for row in top.rows[:start] for cell in row):
        text = counted(
            "{count} row above the table was skipped.",
            "{count} rows above the table were skipped.",
            start,
        )
        notes.append(Decision(text, "--skip"))
    if first == start:
        text = message("The table has no header, so the columns are named by position.")
        notes += [Decision(text, "--header")] * (options.header is None)
    elif top.is_value[start].sum() > top.is_word[start].sum() and options.header is None:
        text = message(
            "The numbers in row {row} were taken as column names.", row=str(skipped + start + 1)
        )
        notes.append(Decision(text, "--no-header"))
    if under := range(skipped + start + 2, skipped + first + 1):
        text = message(
            "Left out as units or descriptions below the header: row {rows}.", rows=listed(under)
        )
        notes.append(Decision(text, "--skip"))
    return notes
