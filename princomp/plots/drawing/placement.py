"""Where labels go so that none overlap. Pure geometry, in points."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

_ANGLES = np.linspace(0, 2 * np.pi, 16, endpoint=False)
_GAPS = np.array([3.0, 9, 16, 26, 40])
_DIRECTIONS = np.tile(np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)]), (len(_GAPS), 1))
_GAP = np.repeat(_GAPS, len(_ANGLES))
# The point of a label's box that faces its anchor, from -1 to 1 on each axis.
_FACING = np.clip(_DIRECTIONS * 2.6, -1, 1)
_ALONG = np.linspace(0.15, 0.9, 8)[:, None, None]
_MARK_RADIUS = 2.0
_WORD_SPACE = np.array([3, 0])
_FARTHEST_OPTIONAL = 16
_COST_OF_COVERING = 25


@dataclass(frozen=True)
class Spot:
    """A label's centre, the line that leads to it if it is not adjacent, and if it hides marks."""

    centre: Array
    leader: Array | None
    covers: bool


class Board:
    """Places labels one at a time, the most important first."""

    def __init__(self, size: Array, marks: Array) -> None:
        self._size = size
        self._boxes = np.empty((0, 2, 2))
        # A summed-area table counts the marks under any box in constant time.
        self._occupied = np.zeros(np.ceil(size).astype(int) + 1, dtype=np.int32)
        self._table = np.zeros(np.add(self._occupied.shape, 1), dtype=np.int32)
        self._mark(marks)
        self._table[1:, 1:] = self._occupied.cumsum(axis=0).cumsum(axis=1)
        self._leaders = np.empty((0, 2))

    def place(self, anchor: Array, extent: Array, outward: Array, essential: bool) -> Spot | None:
        """Find the best free spot. Only an essential label may hide marks or sit far away."""
        if not ((anchor >= 0) & (anchor <= self._size)).all():
            return None
        near = anchor + _DIRECTIONS * _GAP[:, None]
        centres = near + _FACING * extent / 2
        low, high = centres - extent / 2, centres + extent / 2
        trails = anchor + _ALONG * (near - anchor)
        covered = self._marks_under(low, high)
        free = ((low >= 1) & (high <= self._size - 1)).all(axis=1) & self._clear(low, high, trails)
        if not essential:
            free &= (covered == 0) & (_GAP <= _FARTHEST_OPTIONAL)
        if not free.any():
            return None
        cost = _GAP - 3 * (_DIRECTIONS @ outward) + _COST_OF_COVERING * np.log1p(covered)
        best = np.where(free, cost, np.inf).argmin()
        self._boxes = np.append(self._boxes, [[low[best], high[best]]], axis=0)
        if _GAP[best] == _GAPS[0]:
            return Spot(centres[best], None, bool(covered[best]))
        self._leaders = np.append(self._leaders, trails[:, best], axis=0)
        start = anchor + _DIRECTIONS[best] * _MARK_RADIUS
        return Spot(centres[best], np.array([start, near[best]]), bool(covered[best]))

    def _mark(self, marks: Array) -> None:
        inside = ((marks >= 0) & (marks <= self._size)).all(axis=1)
        self._occupied[tuple(np.rint(marks[inside]).astype(int).T)] = 1

    def _marks_under(self, low: Array, high: Array) -> Array:
        last = self._occupied.shape
        x0, y0 = np.clip(np.ceil(low - _MARK_RADIUS), 0, last).astype(int).T
        x1, y1 = np.clip(np.floor(high + _MARK_RADIUS) + 1, 0, last).astype(int).T
        table = self._table
        counts: Array = table[x1, y1] - table[x0, y1] - table[x1, y0] + table[x0, y0]
        return counts

    def _clear(self, low: Array, high: Array, trails: Array) -> Array:
        """Which candidates touch no label or leader, and have a leader that crosses no label."""
        lows, highs = self._boxes[:, 0], self._boxes[:, 1]
        on_label = _meet(low, high, lows - _WORD_SPACE, highs + _WORD_SPACE)
        on_leader = _meet(low, high, self._leaders, self._leaders)
        steps = trails.reshape(-1, 2)
        crosses = _meet(steps, steps, lows, highs).reshape(len(trails), -1).any(axis=0)
        clear: Array = ~(on_label | on_leader | crosses)
        return clear


def _meet(low: Array, high: Array, lows: Array, highs: Array) -> Array:
    """For each of the first boxes, whether it meets any of the second."""
    across = (low[:, :1] < highs[:, 0]) & (high[:, :1] > lows[:, 0])
    meets: Array = (across & (low[:, 1:] < highs[:, 1]) & (high[:, 1:] > lows[:, 1])).any(axis=1)
    return meets
