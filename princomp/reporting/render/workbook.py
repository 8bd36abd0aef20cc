"""A document's tables as one Excel workbook, uncut and at full precision."""

import datetime
import io
import itertools
import math
import re
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from numbers import Real
from typing import Any

import xlsxwriter

from princomp.messages import Message, message
from princomp.reporting.model.document import Document, Number, Table, walk
from princomp.reporting.render.typesetting import Typesetter

_MOST_ROWS, _MOST_COLUMNS, _LONGEST_NAME = 1_048_576, 16_384, 31
_NOT_IN_NAMES = re.compile(r"[\[\]:*?/\\']")
_Rows = Iterable[Sequence[object]]


class _ExactSheet(xlsxwriter.worksheet.Worksheet):  # type: ignore[misc]
    """Writes 17 digits where XlsxWriter would write 16, and a row's numbers all at once."""

    def __init__(self) -> None:
        super().__init__()
        self._following: dict[str, str] = {}

    def write_numbers(self, i: int, numbers: Sequence[float]) -> None:
        """Write finite numbers after a row's label. XlsxWriter sees only the first."""
        self.write_number(i, 1, numbers[0])
        # A cell without an address stands next to the one before it.
        self._following[f"B{i + 1}"] = ("<c><v>%r</v></c>" * (len(numbers) - 1)) % (*numbers[1:],)

    def _xml_number_element(self, number: float, attributes: Any = ()) -> None:
        named = "".join(f' {name}="{value}"' for name, value in attributes)
        following = self._following.pop(attributes[0][1], "")
        self.fh.write(f"<c{named}><v>{number!r}</v></c>{following}")


def workbook(document: Document, setter: Typesetter, day: datetime.date) -> bytes:
    """Return a sheet that lists the tables, then a sheet for each, named by its key."""
    content = io.BytesIO()
    with tempfile.TemporaryDirectory(prefix="princomp-") as folder:
        settings = {"constant_memory": True, "tmpdir": folder, "use_zip64": True}
        with xlsxwriter.Workbook(content, settings) as book:
            book.set_properties({"created": datetime.datetime.combine(day, datetime.time())})
            contents, listed = _new_sheet(book, setter.plain(message("Contents"))), []
            for table in (block for block in walk(document.sections) if isinstance(block, Table)):
                caption = " ".join(map(setter.plain, table.caption))
                for header, rows in _pages(table):
                    sheet = _new_sheet(book, table.key)
                    _fill(book, sheet, header, rows, setter)
                    listed.append([sheet.name, int(setter.numbers[table.key]), caption])
            header = [message("Sheet"), message("Table"), message("Caption in the report")]
            _fill(book, contents, header, listed, setter)
    return content.getvalue()


def _pages(table: Table) -> Iterator[tuple[Sequence[object], _Rows]]:
    """Yield the header and rows, in as many parts as the limits of a sheet need."""
    if table.whole is None:
        yield table.header, table.rows
        return
    whole = table.whole()
    corner = table.header[0] if whole.index.name is None else whole.index.name
    for top, left in itertools.product(
        range(0, len(whole) or 1, _MOST_ROWS - 1), range(0, whole.shape[1] or 1, _MOST_COLUMNS - 1)
    ):
        part = whole.iloc[top : top + _MOST_ROWS - 1, left : left + _MOST_COLUMNS - 1]
        cells = part.to_numpy(dtype=object, na_value=None)
        rows = ((x, *y.tolist()) for x, y in zip(part.index, cells, strict=True))
        yield [corner, *part.columns], rows


def _new_sheet(book: Any, key: str) -> Any:
    stem = _NOT_IN_NAMES.sub("-", key)
    taken = {sheet.name.casefold() for sheet in book.worksheets()}
    ends = itertools.chain([""], (f" ({count})" for count in itertools.count(2)))
    names = (stem[: _LONGEST_NAME - len(end)] + end for end in ends)
    return book.add_worksheet(next(x for x in names if x.casefold() not in taken), _ExactSheet)


def _fill(book: Any, sheet: Any, header: Sequence[object], rows: _Rows, setter: Typesetter) -> None:
    heading = book.add_format({"bold": True, "bottom": 1, "text_wrap": True})
    sheet.set_column(0, 0, 26)
    sheet.set_column(1, len(header) - 1, 14)
    sheet.freeze_panes(1, 1)
    for i, row in enumerate(itertools.chain([header], rows)):
        look = None if i else heading
        numbers: Any = row[1:]
        if i and set(map(type, numbers)) == {float} and math.isfinite(sum(numbers)):
            sheet.write_numbers(i, numbers)
            row = row[:1]
        for j, cell in enumerate(row):
            value = cell if type(cell) is float else _value(cell, setter)
            if isinstance(value, str):
                _write_text(sheet, i, j, value, look)
            elif math.isfinite(value):
                sheet.write_number(i, j, value, look)
            elif not math.isnan(value):
                sheet.write_string(i, j, "Inf" if value > 0 else "-Inf", look)


def _value(cell: object, setter: Typesetter) -> float | str:
    if isinstance(cell, Number):
        return float(cell.value if cell.exact is None else cell.exact)
    if isinstance(cell, Message):
        return setter.plain(cell)
    if isinstance(cell, Real) and not isinstance(cell, bool):
        return float(cell)
    return "" if cell is None else str(cell)


def _write_text(sheet: Any, i: int, j: int, text: str, look: Any) -> None:
    if text.startswith("<r>") and text.endswith("</r>"):  # XlsxWriter would take it for markup.
        sheet.write_rich_string(i, j, text[0], text[1], text[2:])
    elif text:
        sheet.write_string(i, j, text, look)
