"""Guesses that the two sides analysed other rows, or other values in some cells."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd

from princomp.checks.analysis import Analysis
from princomp.checks.differences import told_apart
from princomp.checks.matching import row_order, variable_order
from princomp.checks.other_inputs import Guess, Refits, Sides
from princomp.checks.reference import Reference
from princomp.messages import Message, counted, message
from princomp.numerics import Floats
from princomp.readers.options import listed

_MOST_CELLS_TRIED = 3_000
_SAME = 1e-9  # Of a variable's spread.
_ROUNDED = 0.02


def other_rows(ours: Analysis, reference: Reference) -> Iterator[Guess]:
    refits, theirs = Refits(ours, reference), reference.exact
    if ours.data is None or reference.width not in (None, ours.data.shape[1]):
        return
    if theirs is None or theirs.data is None:
        yield from _blind_guesses(refits, ours.data)
        return
    # Rebuilt values carry the rounding of the largest variable.
    order = variable_order(ours.variables, theirs.variables, ours.data.shape[1])[0]
    r_data = theirs.data[:, order]
    if not (np.isfinite(r_data).all() and np.isfinite(ours.data).all()):
        return
    spreads = r_data.std(axis=0)
    noise = _SAME * spreads + 1e-13 * (
        np.abs(r_data).max(axis=0) + (not theirs.is_scaled) * spreads.max()
    )
    as_in_r = partial(refits.here, r_data, ours.variables)
    here, in_r = _unpaired(ours.data, r_data, noise)
    if ours.data.shape == r_data.shape and not len(here):
        yield Guess("row order", message("The rows are the same, in another order."), as_in_r)
    if ours.data.shape == r_data.shape and (text := _cells(ours, theirs, r_data, noise)):
        yield Guess("cells", text, as_in_r)
    elif (len(here) or len(in_r)) and _share_enough(len(here), len(in_r), len(r_data)):
        yield Guess(*_rows(ours, theirs, here, in_r), as_in_r)


def _share_enough(only_here: int, only_in_r: int, n: int) -> bool:
    """One table must hold the other, or they must have most rows in common."""
    return not only_here or 2 * only_in_r < n


def _unpaired(ours: Floats, theirs: Floats, noise: Floats) -> tuple[np.ndarray, np.ndarray]:
    """The rows on each side that the other lacks, told by one random mix of their values."""
    weights = np.random.default_rng(0).uniform(1, 2, len(noise)) / np.where(noise, noise, 1)
    origin = theirs[0]
    mixes = np.concatenate([(ours - origin) @ weights, (theirs - origin) @ weights])
    order = mixes.argsort()
    kinds = np.empty(len(mixes), dtype=np.int64)
    kinds[order] = np.cumsum(np.diff(mixes[order], prepend=-np.inf) > 1)
    sides = pd.Series(kinds[: len(ours)]), pd.Series(kinds[len(ours) :])
    counts = [np.bincount(side, minlength=kinds.max() + 1) for side in sides]
    here, in_r = (
        np.flatnonzero(side.groupby(side).cumcount() >= others[side])
        for side, others in zip(sides, reversed(counts), strict=True)
    )
    return here, in_r


def _rows(
    ours: Analysis, theirs: Analysis, here: np.ndarray, in_r: np.ndarray
) -> tuple[str, Message]:
    extra, lacking = listed(ours.row_labels(here[:11])), listed(theirs.row_labels(in_r[:11]))
    if len(here) and len(in_r):
        text = message(
            "The rows differ. Only here: {extra}. Only in R: {lacking}.",
            extra=extra,
            lacking=lacking,
        )
        return "rows", text
    if len(here) and len(here) <= len(theirs.omitted):
        return "missing values", dropped_in_r(extra)
    if len(here):
        return "rows", _not_in_r(extra)
    if len(in_r) <= len(ours.omitted):
        text = message(
            "These rows were dropped here for missing values, and R used them: {rows}.",
            rows=lacking,
        )
        return "missing values", text
    text = message(
        "R used rows that are absent here, or were dropped for missing values: {rows}.",
        rows=lacking,
    )
    return "rows", text


def dropped_in_r(rows: list[str]) -> Message:
    return message(
        "R dropped these rows for missing values, and they were used here: {rows}.", rows=rows
    )


def _not_in_r(rows: list[str]) -> Message:
    return message("These rows were used here, and R lacked or dropped them: {rows}.", rows=rows)


def _cells(ours: Analysis, theirs: Analysis, r_data: Floats, noise: Floats) -> Message | None:
    """Any two fits are fits of some data, so only a few cells or slight changes are a cause."""
    assert ours.data is not None
    if (order := row_order(ours.rows, theirs.rows)) is not None:
        r_data = r_data[order]
    gaps = np.abs(ours.data - r_data)
    is_changed, spreads = gaps > noise, r_data.std(axis=0)
    gaps = np.where(is_changed, gaps / np.where(spreads, spreads, 1), 0)
    is_local = 2 * is_changed.any(axis=0).sum() <= len(noise) or 2 * is_changed.any(
        axis=1
    ).sum() < len(gaps)
    if not is_changed.any() or not (
        is_local or (gaps.max() < _ROUNDED and ours.fit and _is_rounded(ours.data, r_data, noise))
    ):
        return None
    row, column = np.unravel_index(gaps.argmax(), gaps.shape)
    names = ours.variables or theirs.variables
    value, r_value = told_apart(ours.data[row, column], r_data[row, column])
    return counted(
        "The data differ in {count:,} cell: row {row}, column {column} has {ours:.15g} here and {theirs:.15g} in R.",
        "The data differ in {count:,} cells, most of all in row {row}, column {column}, which has "
        "{ours:.15g} here and {theirs:.15g} in R.",
        count=int(is_changed.sum()),
        row=ours.row_labels([int(row)])[0],
        column=names[column] if names else str(column + 1),
        ours=value,
        theirs=r_value,
    )


def _is_rounded(ours: Floats, theirs: Floats, noise: Floats) -> bool:
    """Whether one table is the other to fewer decimals or digits, column by column."""
    for short, long in ((ours, theirs), (theirs, ours)):
        digits = np.floor(np.log10(np.abs(long) + np.finfo(float).tiny))
        steps = [10.0**-d for d in range(9)] + [10.0 ** (digits - d) for d in range(1, 9)]
        fits = [
            (np.abs(short - np.round(long / step) * step) <= noise).mean(axis=0) > 0.9
            for step in steps
        ]
        if np.any(fits, axis=0).all():
            return True
    return False


def _blind_guesses(refits: Refits, data: Floats) -> Iterator[Guess]:
    """Without R's scores its rows are unknown: try the first ones, and all but one."""
    ours, n, wanted = refits.ours, len(data), refits.reference.n_obs

    def without(rows: range) -> Sides:
        return refits.here(np.delete(data, rows, axis=0), ours.variables)

    tried = [range(wanted, n)] if wanted and wanted < n else []
    if wanted in (None, n - 1):
        rows = range(n) if data.size <= _MOST_CELLS_TRIED else (0, n - 1)
        tried += [range(row, row + 1) for row in rows]
    for left_out in tried:
        yield Guess(
            "rows", _not_in_r(listed(ours.row_labels(left_out[:11]))), partial(without, left_out), 0
        )
