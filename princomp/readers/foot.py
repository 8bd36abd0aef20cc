"""Cutting totals and notes off a table's last block."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow.compute as pc

from princomp.errors import ArgumentError
from princomp.readers import cells
from princomp.readers.cells import Floats, Kind, Mask
from princomp.readers.grid import Block
from princomp.readers.plan import Plan
from princomp.readers.totals import FOOT_ROWS, Caption, Earlier, Summaries, caption_of, is_note

_SEARCHED_ROWS = 10_000
_MOST_SUBTOTALS = 300


@dataclass(frozen=True)
class Foot:
    """Places in the block."""

    totals: Sequence[int] = ()
    notes: Sequence[int] = ()
    doubtful: Sequence[int] = ()
    asked: Sequence[int] = ()

    @property
    def rows(self) -> list[int]:
        return [*self.totals, *self.notes, *self.asked]


def asked_foot(block: Block, footer: int) -> Foot:
    if footer >= len(block) and footer:
        raise ArgumentError(f"--footer {footer} leaves no rows: the table ends after {len(block)}.")
    return Foot(asked=range(len(block) - footer, len(block)))


def found_foot(block: Block, values: Floats, is_bad: Mask, plan: Plan, earlier: Earlier) -> Foot:
    end = len(block)
    while end > max(len(block) - FOOT_ROWS, 1) and _is_note(block, end - 1, values, is_bad, plan):
        end -= 1
    is_searched = end <= _SEARCHED_ROWS and not earlier.counts.any()
    labels = _labels(block, is_bad, plan, 0 if is_searched else max(end - FOOT_ROWS - 10, 0), end)
    mentions = {word for word in set(labels) if caption_of(word) >= Caption.MENTIONS_TOTAL}
    suspects = [row for row, word in enumerate(labels) if word in mentions]
    summaries = Summaries(values[:end], labels, block.rows.tolist(), earlier)
    summaries.find(suspects if len(suspects) <= _MOST_SUBTOTALS else [])
    # A heading such as "Summary", between the data and their totals.
    first = min((row for row in summaries.found if row), default=0)
    heading = [first - 1] if first > 1 and _is_note(block, first - 1, values, is_bad, plan) else []
    return Foot(summaries.found, [*heading, *range(end, len(block))], summaries.doubtful)


def _is_note(block: Block, row: int, values: Floats, is_bad: Mask, plan: Plan) -> bool:
    """A note has no numbers, or only one that a comma cut from its sentence."""
    count, width = int(np.isfinite(values[row]).sum()), values.shape[1]
    if count == width and block.rows[row] not in block.faults and width > 1:
        return False
    texts = [cells.as_text(column[row : row + 1])[0].as_py() for column in block.columns[:50]]
    kinds = cells.kinds_of_rows([texts], plan.notation.na)[0]
    first = next((text for text in texts if text), "")
    if (kinds == Kind.FAULT).any() or not first:
        return False
    is_apart = block.rows[row] - block.rows[row - 1] > 1
    is_sentence = len(first.split()) >= 3 or is_apart
    if count:
        return (
            (is_note(first) or is_sentence)
            and count == 1
            and (width > 2 or is_note(first))
            and (is_apart or is_note(first) or bool(is_bad[row].any()))
        )
    is_worded = bool((kinds >= Kind.DATE).any())
    is_observation = (kinds == Kind.MISSING).any() or (is_bad[row].all() and width > 1)
    return is_worded and (is_note(first) or is_sentence or not is_observation)


def _labels(block: Block, is_bad: Mask, plan: Plan, start: int, end: int) -> list[str]:
    """Return the words that head each row: a caption in a leading column, or else its label."""
    numbers = {place: i for i, place in enumerate(plan.numbers)}
    leading = range(min(3, len(block.columns)))
    others = [place for place in leading if place not in numbers]
    places = dict.fromkeys([plan.label, *others, *leading, len(block.columns) - 1])
    labels = [""] * end
    for place in (place for place in places if place is not None):
        column = block.columns[place][start:end]
        if place in numbers:
            if not is_bad[start:end, numbers[place]].any():
                continue
            column = pc.if_else(is_bad[start:end, numbers[place]], cells.as_text(column), "")
        texts = cells.as_text(column).to_pylist()
        captioned = {text for text in set(texts[-FOOT_ROWS:]) if caption_of(text)}
        for row, text in enumerate(texts, start):
            if not labels[row] or (
                text in captioned and texts.count(text) == 1 and not caption_of(labels[row])
            ):
                labels[row] = text
    return labels
