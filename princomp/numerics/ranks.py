"""Ranks, and Kendall's count of concordant pairs."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from princomp.numerics.blocks import BLOCK_CELLS, Floats, Rows

# Up to here, comparing all pairs of rows in one matrix product beats sorting each pair of columns.
_ALL_PAIRS_ROWS = 600


def largest(values: NDArray[Any], count: int) -> NDArray[np.intp]:
    """The positions of the `count` largest values, from the largest down. Ties go to the first."""
    falling, among = -values, np.arange(len(values))
    if 0 < count < len(values):  # Sorting them all would take ten times as long.
        among = among[~(falling > np.partition(falling, count - 1)[count - 1])]
    return among[np.argsort(falling[among], kind="stable")[:count]]


def average_ranks(x: Floats) -> Floats:
    """Ranks within each column, ties sharing their mean. A missing value stays missing."""
    ranks = np.empty(x.shape, order="F")
    for j in range(x.shape[1]):
        column = np.ascontiguousarray(x[:, j])
        order = column.argsort()
        ordered = column[order]
        edges = np.flatnonzero(np.concatenate([[True], ordered[1:] != ordered[:-1], [True]]))
        ranks[:, j][order] = np.repeat((edges[1:] + edges[:-1] + 1) / 2, edges[1:] - edges[:-1])
    ranks[np.isnan(x)] = np.nan
    return ranks


def concordance(x: Rows, y: Rows | None) -> tuple[Floats, Floats, Floats]:
    """Sums of sign products over ordered pairs of rows: between columns, within x, within y."""
    a = np.asarray(x, dtype=float)
    b = a if y is None else np.asarray(y, dtype=float)
    if len(a) <= _ALL_PAIRS_ROWS:
        between, of_x, of_y = _by_all_pairs(a, b)
    else:
        between, of_x, of_y = _by_sorting(a, b)
    between[np.isnan(a).any(axis=0)] = np.nan
    between[:, np.isnan(b).any(axis=0)] = np.nan
    return between, of_x, of_y


def _by_all_pairs(a: Floats, b: Floats) -> tuple[Floats, Floats, Floats]:
    between, of_x, of_y = (
        np.zeros((a.shape[1], b.shape[1])),
        np.zeros(a.shape[1]),
        np.zeros(b.shape[1]),
    )
    step = max(4 * BLOCK_CELLS // max(a.size, b.size), 1)
    for start in range(0, len(a), step):
        left = _signs(a, slice(start, start + step))
        right = left if b is a else _signs(b, slice(start, start + step))
        between += left @ right.T
        of_x += np.einsum("ij,ij->i", left, left)
        of_y += np.einsum("ij,ij->i", right, right)
    return between, of_x, of_y


def _signs(x: Floats, rows: slice) -> np.ndarray:
    columns = np.ascontiguousarray(x.T)
    some, every = columns[:, rows, None], columns[:, None, :]
    # Counts this small are exact in single precision.
    return np.subtract(some > every, some < every, dtype=np.float32).reshape(len(columns), -1)


def _by_sorting(a: Floats, b: Floats) -> tuple[Floats, Floats, Floats]:
    from scipy.stats import kendalltau

    of_x = _untied_pairs(a)
    of_y = of_x if b is a else _untied_pairs(b)
    between = np.zeros((len(of_x), len(of_y)))
    for i, j in np.ndindex(between.shape):
        if b is a and j <= i:
            between[i, j] = of_x[i] if i == j else between[j, i]
        elif of_x[i] and of_y[j]:
            tau = kendalltau(a[:, i], b[:, j], method="asymptotic").statistic
            between[i, j] = np.rint(tau * np.sqrt(of_x[i] * of_y[j]))
    return between, of_x, of_y


def _untied_pairs(x: Floats) -> Floats:
    ties = (np.unique(column, return_counts=True)[1] for column in x.T)
    return np.array([len(x) ** 2 - counts @ counts for counts in ties], dtype=float)
