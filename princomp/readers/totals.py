"""Rows that are not observations: totals, means and other summaries, and notes at the foot.

A word alone proves nothing, since Total is a company and Max a dog: the numbers must agree too.
"""

import re
import warnings
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum

import numpy as np

from princomp.errors import ReadError
from princomp.readers import vocabulary as words
from princomp.readers.cells import Floats, Mask

FOOT_ROWS = 40
_MOST_UNKNOWN_STATISTICS = 6
_BY_CHANCE = 1e-5


class Caption(IntEnum):
    NONE = 0
    STATISTIC = 1  # "SD", "Max"
    MENTIONS_TOTAL = 2  # "Total, group A"
    TOTAL = 3  # "Total", "Mean"


def caption_of(text: str) -> Caption:
    folded = words.folded(text)
    if words.TOTAL_ALONE.fullmatch(folded):
        return Caption.TOTAL
    if words.TOTAL_WITHIN.search(folded):
        return Caption.MENTIONS_TOTAL
    is_statistic = words.STATISTIC.fullmatch(folded) and not re.fullmatch(r"\w+ \d+", folded)
    return Caption.STATISTIC if is_statistic else Caption.NONE


def is_note(text: str) -> bool:
    return bool(words.NOTE.match(text))


@dataclass
class Earlier:
    """The sums and counts of the rows in earlier blocks."""

    sums: Floats
    counts: Floats

    def add(self, values: Floats, is_missing: Mask | None) -> None:
        present = values if is_missing is None else np.where(is_missing, 0, values)
        self.sums += present.sum(axis=0)
        self.counts += len(values) - (0 if is_missing is None else is_missing.sum(axis=0))


@dataclass
class Summaries:
    """Finds summary rows in the last block. `labels` has the words, if any, that head each row."""

    values: Floats
    labels: Sequence[str]
    numbers: Sequence[int]
    earlier: Earlier
    found: list[int] = field(default_factory=list)
    doubtful: list[int] = field(default_factory=list)

    def find(self, suspects: Sequence[int]) -> None:
        """`suspects` are the rows above the foot whose labels mention a total."""
        foot = range(max(len(self.values) - FOOT_ROWS, 0), len(self.values))
        captions = {row: caption_of(self.labels[row]) for row in (0, *suspects, *foot)}
        with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
            self._search(captions)
            # "average" may be one of a rating's levels, which agrees with the mean now and then.
            agreed = Counter(self.labels[row] for row in self.found)
            named = Counter(self.labels[row] for row, caption in captions.items() if caption)
            levels = {word for word, count in named.items() if 1 < count > 1.25 * agreed[word]}
            if levels:
                captions = {
                    r: Caption.NONE if self.labels[r] in levels else c for r, c in captions.items()
                }
                self._search(captions)
        self._take_rest_of_foot(captions)

    def _search(self, captions: dict[int, Caption]) -> None:
        self.found, self.doubtful = [], []
        count = len(self.values)
        foot = next((r + 1 for r in range(count - 1, -1, -1) if not captions.get(r)), 0)
        for row in sorted(captions):
            caption = captions[row]
            if caption >= Caption.MENTIONS_TOTAL or (caption and row >= foot):
                is_summary = self._agrees(row, caption)
            else:
                is_edge = row == 0 or row >= count - _MOST_UNKNOWN_STATISTICS
                is_summary = is_edge and self._agrees_unlabelled(row)
            if is_summary:
                self.found.append(row)

    def _others(self, row: int) -> list[Floats]:
        """Return the rows that `row` could summarise: all above, its own section, or all below."""
        if row == 0 and not self.earlier.counts.any():
            return [self.values[1:]]
        above = (
            np.delete(self.values[:row], self.found, axis=0) if self.found else self.values[:row]
        )
        ends = [r for r in self.found if r + 1 < row and r + 1 not in self.found]
        section = self.values[ends[-1] + 1 : row] if ends else above[:0]
        return [
            above,
            section[: next((r - ends[-1] - 1 for r in self.found if ends and r > ends[-1]), None)],
        ]

    def _sums_and_means(self, rows: Floats, is_all: bool) -> Floats:
        sums = np.nansum(rows, axis=0) + self.earlier.sums * is_all
        counts = np.isfinite(rows).sum(axis=0) + self.earlier.counts * is_all
        return np.array([sums, sums / counts])

    def _agrees(self, row: int, caption: Caption) -> bool:
        values = self.values[row]
        filled = np.isfinite(values).sum()
        slack = _half_unit(values) + 0.002 * np.abs(values)
        for number, rows in enumerate(self._others(row)):
            if len(rows) < 2 and (number or not self.earlier.counts.any()):
                continue
            if caption is Caption.STATISTIC:
                agreed = (np.abs(_statistics(rows) - values) <= slack).sum(axis=1).max()
                is_enough = agreed == filled
            else:
                close = np.abs(self._sums_and_means(rows, not number) - values) <= slack
                is_enough = 2 * close.any(axis=0).sum() >= filled + (caption is not Caption.TOTAL)
            if filled and is_enough:
                return True
        return False

    def _agrees_unlabelled(self, row: int) -> bool:
        """Without a caption, every number must agree, and more closely than chance allows."""
        values, rows = self.values[row], self._others(row)[0]
        filled = np.isfinite(values)
        if len(rows) < 3 or filled.sum() < 2:
            return False
        slack = _half_unit(values) + 1e-9 * np.abs(values)
        is_sum, is_mean = np.abs(self._sums_and_means(rows, True) - values) <= slack
        if not (is_sum | is_mean)[filled].all():
            return False
        is_beyond = is_sum & (np.abs(values) > np.nanmax(np.abs(rows), axis=0))
        odds = np.where(is_beyond, 1e-3, np.fmin(slack / np.nanstd(rows, axis=0), 1))
        is_finer = (_half_unit(values) < _half_unit(rows[-200:]).min(axis=0))[filled].any()
        neighbours = {_shape(label) for label in self._labels_near(row)}
        label = self.labels[row]
        is_odd = (
            _shape(label) not in neighbours
            if any(neighbours)
            else is_beyond.any() or is_finer or label
        )
        is_convincing = odds[filled].prod() < _BY_CHANCE or (not label and any(neighbours))
        if is_convincing and not is_odd and row == len(self.values) - 1:
            self.doubtful.append(row)
        return bool(is_convincing and is_odd)

    def _labels_near(self, row: int) -> list[str]:
        near = range(1, min(4, len(self.values))) if row == 0 else range(max(row - 8, 0), row)
        return [self.labels[r] for r in near if r not in self.found]

    def _take_rest_of_foot(self, captions: dict[int, Caption]) -> None:
        count = len(self.values)
        rest = range(self.found[-1] + 1 if self.found and self.found[-1] else count, count)
        if (
            all(captions.get(row) or not self.labels[row] for row in rest)
            and len(rest) <= _MOST_UNKNOWN_STATISTICS
        ):
            is_labelled = any(self.labels[row] for row in self.found)
            self.found += (
                rest
                if is_labelled or not rest
                else self._refuse(rest[0] - 1, "is followed by more rows")
            )
        elif len(rest) <= _MOST_UNKNOWN_STATISTICS:
            self._refuse(rest[0] - 1, "is followed by rows that may be data or further statistics")
        for row in range(count - 1, max(count - FOOT_ROWS, 0), -1):
            if not captions[row] and row not in self.found:
                break
            if row not in self.found and (
                captions[row] is Caption.TOTAL or (self.found and self.found[-1] > row)
            ):
                if any(r > row for r in self.found) or any(0 < r == row - 1 for r in self.found):
                    self.found.append(row)
                else:
                    self._refuse(row, "is not the sum or mean of the rows above it")
        self.found.sort()

    def _refuse(self, row: int, doubt: str) -> list[int]:
        count = len(self.values) - row
        raise ReadError(
            f"row {self.numbers[row]} ('{self.labels[row]}') looks like a total, but {doubt}. "
            f"Give --footer {count} to leave out the last {count} of the rows, "
            "or --footer 0 to analyse them all."
        )


def _statistics(rows: Floats) -> Floats:
    counts = np.isfinite(rows).sum(axis=0)
    low, first, median, third, high = np.nanquantile(rows, np.linspace(0, 1, 5), axis=0)
    sample, population = (np.nanvar(rows, axis=0, ddof=ddof) for ddof in (1, 0))
    spreads = [sample, population, np.sqrt(sample), np.sqrt(population), np.sqrt(sample / counts)]
    return np.array([counts, low, first, median, third, high, high - low, *spreads])


def _half_unit(values: Floats) -> Floats:
    """Return the most that rounding to the digits shown can have changed each value."""
    half = np.zeros(values.shape)
    for digits in range(10, -1, -1):
        is_round = np.abs(np.round(values, digits) - values) <= 1e-14 * np.abs(values)
        half[is_round] = 0.501 * 10.0**-digits
    return half


def _shape(label: str) -> str:
    return re.sub(r"\d+", "0", label)
