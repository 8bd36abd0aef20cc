"""Limits and sizes that fit what is drawn."""

import numpy as np

from princomp.plots.inputs import Array

# R widens the range of each axis by this share at both ends.
R_MARGIN = 0.04
_MOST_WIDENING = 0.45
_LARGEST_AREA = np.array([5.0, 4.0])
# As shares of the cloud's other side: a tall cloud leaves room for labels beside it.
_LEAST_SPANS = np.array([1.3, 0.5])


def padded(values: Array, margin: float = 0.06) -> Array:
    """The range of `values`, widened at both ends."""
    low, high = values.min(), values.max()
    room = (high - low) * margin or abs(high) * margin or 1
    return np.array([low - room, high + room])


def widened(limits: Array) -> Array:
    """Add R's margin to two limits, which may be in either order."""
    ends: Array = limits + np.array([-1, 1]) * R_MARGIN * (limits[1] - limits[0])
    return ends


def equal_window(*clouds: Array) -> tuple[Array, tuple[float, float]]:
    """Limits for x and y that hold the points without being a sliver, and their size in inches."""
    low = np.min([[column.min() for column in cloud.T] for cloud in clouds], axis=0)
    high = np.max([[column.max() for column in cloud.T] for cloud in clouds], axis=0)
    longest = (high - low).max() or 1
    spans = np.maximum(high - low + 0.14 * longest, _LEAST_SPANS * (high - low)[::-1])
    limits = ((low + high) / 2)[:, None] + np.outer(spans, [-0.5, 0.5])
    width, height = spans * (_LARGEST_AREA / spans).min()
    return limits, (width, height)


def filling(limits: Array, size: Array, aspect: float = 1) -> Array:
    """Widen the limits of x or y until they fill `size`, with a unit of y `aspect` units of x."""
    spans = np.diff(limits).ravel()
    density = np.abs(spans) * (1, aspect) / size
    halves = np.outer(spans * density.max() / density, (-0.5, 0.5))
    return np.asarray(limits.mean(axis=1, keepdims=True) + halves)


def near(curve: Array, values: Array) -> Array:
    """The ends of a curve on each axis, as far as they are worth widening the values' range for.

    The ellipse of a small group can be many times as wide as all the points.
    """
    low, high = values.min(axis=0), values.max(axis=0)
    room = _MOST_WIDENING * (high - low)
    return np.asarray(np.clip([curve.min(axis=0), curve.max(axis=0)], low - room, high + room))


def arcs_within(curve: Array, limits: Array) -> list[Array]:
    """The parts of a curve of short steps that lie within the limits for x and y."""
    inside = curve.clip(*limits.T)
    is_out = (inside != curve).any(axis=1)
    parts = np.split(inside, np.flatnonzero(is_out[1:] & is_out[:-1]) + 1)
    return [part for part in parts if len(part) > 1]
