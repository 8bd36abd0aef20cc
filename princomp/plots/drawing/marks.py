"""Points, lines and arrows, each kind as one artist."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.colors import is_color_like, to_hex, to_rgba_array
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from numpy.typing import NDArray

from princomp.errors import ArgumentError
from princomp.plots.drawing.sheet import Sheet
from princomp.plots.style import MOST_VECTOR_POINTS, Look

_BIN_POINTS = 1.8  # the side of a bin, on the page
# R's colours by number, as its palette() gives them.
_R_PALETTE = ("black", "#df536b", "#61d04f", "#2297e6", "#28e2e5", "#cd0bbc", "#f5c710", "#9e9e9e")


def colours(col: Any, count: int) -> list[str]:
    """Take R's `col`: one colour or several, recycled. Whole numbers index R's palette."""
    is_rgb = isinstance(col, tuple) and is_color_like(col) and isinstance(col[0], float)
    given = [col] if is_rgb or np.isscalar(col) or not np.iterable(col) else list(col)
    if not given:
        raise ArgumentError("'col' must hold at least one colour.")
    return [_colour(given[i % len(given)]) for i in range(count)]


def _colour(value: Any) -> str:
    if isinstance(value, int | np.integer) and value > 0:
        value = _R_PALETTE[(value - 1) % len(_R_PALETTE)]
    elif isinstance(value, str) and value[:4] in ("gray", "grey") and value[4:].isdigit():
        value = str(int(value[4:]) / 100)
    if not is_color_like(value):
        raise ArgumentError(f"invalid color name {value!r:.60}: give a name or '#rrggbb'.")
    return to_hex(value, keep_alpha=True)


def points(
    ax: Axes,
    xy: NDArray[Any],
    looks: Sequence[Look],
    codes: NDArray[Any] | None = None,
    names: pd.Index | None = None,
    size: float | None = None,
    dense: bool | None = None,
) -> None:
    """Draw rows in the look that their code picks; many are binned. Set the limits first."""
    codes = np.zeros(len(xy), dtype=np.intp) if codes is None else codes
    if len(xy) > MOST_VECTOR_POINTS if dense is None else dense:
        _binned(ax, xy, looks, codes)
        return
    diameter = size or float(np.interp(len(xy), [50, 500, 2000], [4, 3, 2.2]))
    for code, look in enumerate(looks):
        # Other shapes cover less of their box than a disc does, and a square more.
        scale = {"o": 1, "s": 0.9, "D": 0.85, "*": 1.6}.get(look.marker, 1.15)
        x, y = xy[codes == code].T
        style: dict[str, Any] = {"color": look.colour, "marker": look.marker, "linewidths": 0}
        ax.scatter(x, y, (diameter * scale) ** 2, alpha=0.8, zorder=2, **style)
    if names is not None and isinstance(ax.figure, Sheet):
        ax.figure.named_points.append((xy, names))


def _binned(ax: Axes, xy: NDArray[Any], looks: Sequence[Look], codes: NDArray[Any]) -> None:
    """A bin has the mean colour of its rows and darkens with their number; one row still shows."""
    ax.apply_aspect()
    (left, right), (bottom, top) = ax.get_xlim(), ax.get_ylim()
    nx, ny = np.maximum(ax.bbox.size * 72 / ax.figure.dpi / _BIN_POINTS, 1).astype(int)
    column = np.floor((xy[:, 0] - left) * (nx / (right - left)))
    row = np.floor((xy[:, 1] - bottom) * (ny / (top - bottom)))
    inside = (column >= 0) & (column < nx) & (row >= 0) & (row < ny)
    cells = ((row * nx + column) * len(looks) + codes)[inside].astype(np.intp)
    counts = np.bincount(cells, minlength=nx * ny * len(looks)).reshape(ny, nx, len(looks))
    totals = counts.sum(axis=2)
    image = counts @ to_rgba_array([look.colour for look in looks])
    image /= np.maximum(totals, 1)[..., None]
    depth = np.log(np.maximum(totals, 1)) / np.log(max(totals.max(), 2))
    image[..., :3] *= 1 - 0.55 * depth[..., None] ** 2
    image[..., 3] = np.where(totals, 0.45 + 0.55 * depth, 0)
    ax.imshow(
        (image * 255).astype(np.uint8),
        extent=(left, right, bottom, top),
        origin="lower",
        interpolation="none",
        aspect=ax.get_aspect(),
        zorder=1,
    )


def lines(ax: Axes, paths: Any, colour: Any, width: float, **more: Any) -> LineCollection:
    collection = LineCollection(paths, colors=colour, linewidths=width, **more)
    ax.add_collection(collection, autolim=False)
    return collection


def arrows(ax: Axes, tips: NDArray[Any], colour: str, strong: NDArray[Any], head: float) -> None:
    """Draw arrows from the origin, with heads `head` inches long. All but the strong are faint."""
    shaft = 0.012 if strong.all() else 0.008
    length = head / 0.012
    shades = np.repeat(to_rgba_array(colour), len(tips), axis=0)
    shades[~strong, 3] *= 0.22
    origin = np.zeros(len(tips))
    ax.quiver(
        origin,
        origin,
        *tips.T,
        color=shades,
        angles="xy",
        scale_units="xy",
        scale=1,
        units="inches",
        width=shaft,
        headlength=length,
        headaxislength=0.85 * length,
        headwidth=max(0.65 * length, 1),
        zorder=3,
    )


def group_key(look: Look) -> Line2D:
    """The mark that stands for a group in a legend."""
    return Line2D([], [], color=look.colour, marker=look.marker, ms=5, mew=0, linestyle="none")


def bars(
    ax: Axes, x: Any, heights: Any, face: str, edge: str, width: float = 0.7, base: float = 0
) -> Patch:
    """Draw bars centred on `x`, and return the mark that stands for them in a legend."""
    sides = np.add.outer(x, np.array([-1, -1, 1, 1]) * width / 2)
    levels = base + np.outer(heights, [0, 1, 1, 0])
    style: dict[str, Any] = {"facecolor": face, "edgecolor": edge, "linewidth": 0.5}
    ax.add_collection(PolyCollection(np.dstack([sides, levels]), **style), autolim=False)  # type: ignore[arg-type]
    return Patch(**style)


def outlines(ax: Axes, shapes: Sequence[tuple[NDArray[Any], str]], width: float) -> None:
    """Draw closed curves, each in its colour."""
    if shapes:
        paths, shades = zip(*shapes, strict=True)
        lines(ax, paths, shades, width, zorder=2.5)
