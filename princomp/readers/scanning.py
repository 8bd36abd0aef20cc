"""One pass over a table: blocks of cells in, chunks of complete rows out."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from princomp.errors import DataError, ReadError, quoted
from princomp.readers import cells
from princomp.readers.cells import Floats, Mask
from princomp.readers.foot import Foot, asked_foot, found_foot
from princomp.readers.grid import Block, Grid, Hint
from princomp.readers.notation import number_pattern
from princomp.readers.options import ReadOptions
from princomp.readers.plan import Plan
from princomp.readers.totals import Earlier
from princomp.rtext import Frame

MOST_LISTED_ROWS = 1000


@dataclass(frozen=True)
class Chunk:
    """Complete rows. `subtracted` has the columns that a formula names only to leave them out."""

    table: Any
    group: Any = None
    response: Any = None
    subtracted: Any = None

    @property
    def formula_data(self) -> Any:
        """Every column that the formula names."""
        if self.subtracted is None:
            return self.table
        return Frame(pd.concat([self.table, self.subtracted], axis=1))


@dataclass
class Tally:
    """What a pass has met so far. Rows are given by their numbers in the file."""

    read: int = 0
    used: int = 0
    omitted: list[Any] = field(default_factory=list)
    missing: Counter[str] = field(default_factory=Counter)
    spellings: set[str] = field(default_factory=set)
    is_plain: bool = True
    skipped: list[int] = field(default_factory=list)
    last_row: int = 0
    foot: Foot = field(default_factory=Foot)
    done: float = 0.0


class Scan:
    """Iterate once; `tally` is complete when the iteration is."""

    def __init__(self, grid: Grid, plan: Plan, options: ReadOptions) -> None:
        self._grid, self._plan, self._options = grid, plan, options
        self._earlier = Earlier(*np.zeros((2, len(plan.numbers))))
        self.tally = Tally()

    def __iter__(self) -> Iterator[Chunk]:
        plan, tally = self._plan, self.tally
        for block, is_last in self._blocks():
            values, is_bad = plan.notation.read(block.columns, plan.numbers)
            is_data = np.ones(len(block), dtype=bool)
            if is_last:
                is_data[self._cut_foot(block, values, is_bad)] = False
            self._check(block, values, is_bad, is_data)
            self._note_spellings(block, values, is_data)
            tally.done, tally.last_row = block.done, int(block.rows[is_data].max(initial=0))
            if not is_data.all():
                block = Block([c.filter(is_data) for c in block.columns], block.rows[is_data])
                values = values[is_data]
            chunk = self._chunk(block, values)
            if len(chunk.table):
                yield chunk
        if tally.used < min(2, tally.read) or not tally.used:
            worst = quoted(name for name, _ in tally.missing.most_common())
            raise DataError(
                f"only {tally.used} of the {tally.read} rows of '{self._grid.settings.path}' are "
                f"complete. Values are missing in {worst}; --exclude leaves columns out."
            )

    def _blocks(self) -> Iterator[tuple[Block, bool]]:
        plan, held = self._plan, None
        numbers = [place for place in plan.numbers if place not in plan.notation.units]
        for block in self._grid.blocks(Hint(numbers, plan.notation.dec)):
            self.tally.skipped += block.skipped
            if len(block):
                if held is not None:
                    yield held, False
                held = block
        if held is not None:
            yield held, True

    def _cut_foot(self, block: Block, values: Floats, is_bad: Mask) -> list[int]:
        if self._options.footer is not None or self._options.covmat:
            foot = asked_foot(block, self._options.footer or 0)
        else:
            foot = found_foot(block, values, is_bad, self._plan, self._earlier)
        parts = (foot.totals, foot.notes, foot.doubtful, foot.asked)
        self.tally.foot = Foot(*(block.rows[list(part)].tolist() for part in parts))
        return foot.rows

    def _check(self, block: Block, values: Floats, is_bad: Mask, is_data: Mask) -> None:
        is_wrong = is_bad | np.isinf(values)
        is_faulty = np.isin(block.rows, list(block.faults))
        if not is_wrong.any() and not block.faults:
            return
        for row in np.flatnonzero((is_wrong.any(axis=1) | is_faulty) & is_data)[:1]:
            if is_faulty[row]:
                raise ReadError(block.faults[block.rows[row]])
            column = int(is_wrong[row].argmax())
            raise ReadError(
                self._bad_cell(block, row, column, int(is_wrong[is_data, column].sum()))
            )

    def _bad_cell(self, block: Block, row: int, column: int, count: int) -> str:
        plan, settings = self._plan, self._grid.settings
        place = plan.numbers[column]
        text = cells.as_text(block.columns[place][row : row + 1])
        cell, other = text[0].as_py(), "." if plan.notation.dec == "," else ","
        where = f"row {block.rows[row]}, column '{plan.names[place]}' of '{settings.path}'"
        where += " (transposed)" * settings.transpose
        if cells.matches(text, f"{cells.SIGN}?(?:inf|infinity|∞|.*e\\+?[0-9]{{3,}})", True)[0]:
            return f"{where} is infinite ('{cell}'). Correct it, or give --na '{cell}'."
        if other in cell and cells.matches(text, number_pattern(other))[0]:
            return (
                f"{where} holds '{cell}', but the decimal mark was taken to be "
                f"'{plan.notation.dec}'. Write all numbers alike, or give --dec '{other}'."
            )
        if count == len(block) > 1:
            return f"{where} holds '{cell:.60}': it is not a column of numbers. Leave it out."
        foot = ", --footer N if the last rows are notes" if len(block) - row <= 3 else ""
        return (
            f"{where} holds '{cell:.60}', which is not a number. Correct it, or give "
            f"--na '{cell:.60}' if it means missing{foot}, or --exclude '{plan.names[place]}'."
        )

    def _note_spellings(self, block: Block, values: Floats, is_data: Mask) -> None:
        places, text = cells.written_cells([block.columns[i] for i in self._plan.numbers])
        is_gap = np.isnan(values[:, places].T).ravel()
        is_used = np.tile(is_data, len(places))
        self.tally.spellings.update(pc.unique(text.filter(is_gap & is_used)).to_pylist())
        numbers = text.filter(~is_gap & is_used)
        plain = f"(?:{self._plan.notation.plain})?"
        self.tally.is_plain = self.tally.is_plain and bool(cells.matches(numbers, plain).all())

    def _chunk(self, block: Block, values: Floats) -> Chunk:
        plan, tally, width = self._plan, self.tally, len(self._plan.variables)
        index = self._index(block)
        is_gap = np.isnan(values)
        self._earlier.add(values, is_gap if is_gap.any() else None)
        texts = {
            name: self._text(block, i) for i, name in enumerate(plan.names) if i in plan.subtracted
        }
        whole = Chunk(
            Frame(values[:, :width], index, plan.names_of(plan.variables), copy=False),
            None
            if plan.group is None
            else pd.Series(self._text(block, plan.group), index, name=plan.names[plan.group]),
            None
            if plan.response is None
            else pd.Series(values[:, -1], index, name=plan.names[plan.response]),
            pd.DataFrame(texts, index) if texts else None,
        )
        is_complete = self._complete(whole, is_gap[:, :width])
        tally.read += len(block)
        tally.used += int(is_complete.sum())
        if is_complete.all():
            return whole
        tally.omitted += index[~is_complete][: MOST_LISTED_ROWS - len(tally.omitted)].tolist()
        parts = (whole.table, whole.group, whole.response, whole.subtracted)
        return Chunk(*(None if part is None else part[is_complete] for part in parts))

    def _complete(self, chunk: Chunk, is_gap: Mask) -> Mask:
        design, names = self._plan.design, list(chunk.table.columns)
        if self._options.covmat:
            return np.ones(len(is_gap), dtype=bool)
        if chunk.subtracted is not None:
            # As in R, a column that the formula subtracts still decides which rows are complete.
            is_gap = np.hstack([is_gap, chunk.subtracted.isna().to_numpy()])
            names += list(chunk.subtracted.columns)
        if design is not None and not design.learned and "(" in design.formula.source:
            is_undefined = np.isnan(design.evaluate(chunk.table)).any(axis=1) & ~is_gap.any(axis=1)
            is_gap = np.column_stack([is_gap, is_undefined])
            names.append(str(design.formula))
        if not is_gap.any():
            return np.ones(len(is_gap), dtype=bool)
        counts = is_gap.sum(axis=0)
        self.tally.missing.update({names[i]: int(counts[i]) for i in np.flatnonzero(counts)})
        return np.asarray(~is_gap.any(axis=1))

    def _text(self, block: Block, place: int) -> Any:
        """In a column of words, "none" and "-" may be levels, so few spellings mean missing."""
        text = cells.as_text(block.columns[place])
        if levels := self._grid.levels.get(self._plan.names[place]):
            shown = {cells.cell_text(code): label for code, label in levels.items()}
            text = pa.array([shown.get(code, code) for code in text.to_pylist()], pa.string())
        spellings = pa.array(["", "NA", "N/A", "#N/A", "NaN", *self._options.na])
        return pc.if_else(pc.is_in(text, spellings), None, text).to_pandas().array

    def _index(self, block: Block) -> pd.Index:
        numbers = pd.RangeIndex(self.tally.read + 1, self.tally.read + len(block) + 1)
        if self._plan.label is None:
            return numbers
        return _labels(block.columns[self._plan.label], numbers)


def _labels(column: pa.Array, numbers: pd.RangeIndex) -> pd.Index:
    text = (
        column
        if pa.types.is_integer(column.type) and not column.null_count
        else cells.as_text(column)
    )
    if text.type == pa.string():
        if (is_blank := cells.matches(text, "")).any():
            text = pc.if_else(is_blank, pa.array(numbers).cast(pa.string()), text)
        if not cells.matches(text, r"(?:0|[1-9][0-9]{0,17})\.?").all():
            return pd.Index(text.to_pandas())
        text = pc.utf8_rtrim(text, ".").cast(pa.int64())
    index = pd.Index(text.to_numpy())
    return numbers if index.equals(numbers) else index


def joined(chunks: Sequence[Chunk]) -> Chunk:
    if len(chunks) == 1:
        return chunks[0]
    parts = zip(*((c.table, c.group, c.response, c.subtracted) for c in chunks), strict=True)
    return Chunk(*(None if part[0] is None else pd.concat(part) for part in parts))
