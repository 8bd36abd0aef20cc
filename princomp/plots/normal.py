"""The bivariate normal density that fits two variables."""

from typing import TYPE_CHECKING, Any

import numpy as np

from princomp.arguments import as_count, public
from princomp.diagnostics import ellipse
from princomp.diagnostics.dispersion import require_several
from princomp.diagnostics.inputs import rows_of
from princomp.errors import ArgumentError, NotApplicableError, quoted
from princomp.language import get_language
from princomp.messages import message
from princomp.plots import drawing
from princomp.plots.geometry import equal_window, padded
from princomp.plots.inputs import Array
from princomp.plots.names import row_names, shortened
from princomp.plots.style import BLUE, INK, ORANGE, Look
from princomp.stats import Table

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_SHADE_OF_LEVEL = {0.99: "#f1f6fa", 0.95: "#e0edf5", 0.75: "#c9e0ee", 0.5: "#aed0e6"}
# Past this ratio of the spreads, equal scales would flatten the ellipses to a line.
_MOST_UNEQUAL = 4


@public
def density_plot(
    x: Any, columns: Any = (1, 2), *, ax: "Axes | None" = None, lang: str = "en"
) -> "Axes":
    """Plot two variables over the contours of the normal density with their mean and covariance.

    The contours hold 50%, 75%, 95% and 99% of the probability. The two lines are the eigenvectors
    of the covariance matrix. They meet at a right angle where the scales are equal, which they are
    unless one variable's standard deviation is over four times the other's.

    Parameters
    ----------
    x : table, or a result of `princomp` or `prcomp`
    columns : two names, or positions from 1
    ax : matplotlib Axes, optional
    lang : {"en", "pl", "cs"}

    Examples
    --------
    >>> from princomp import data
    >>> density_plot(data("USArrests"), ("Murder", "Rape")).get_ylabel()
    'Rape'
    """
    say, table = get_language(lang), rows_of(x)
    positions = _positions(table, columns)
    xy = table.values[:, positions]
    centre, covariance = xy.mean(axis=0), _regular_covariance(xy)
    contours = {p: np.asarray(ellipse(covariance, centre, p)) for p in _SHADE_OF_LEVEL}
    outer = contours[max(contours)]
    spreads = np.sqrt(np.diag(covariance))

    if spreads.max() <= _MOST_UNEQUAL * spreads.min():
        limits, (width, height) = equal_window(xy, outer)
        ax = drawing.prepare(ax, say, (0.85 * width, 0.85 * height), beside=1)
        drawing.equal_scales(ax, *limits)
    else:
        ax = drawing.prepare(ax, say, (4.2, 3.2), beside=1)
        xlim, ylim = map(padded, np.vstack([xy, outer]).T)
        ax.set(xlim=xlim, ylim=ylim)
    entries: list[tuple[Any, str]] = []
    for level, shade in _SHADE_OF_LEVEL.items():
        (area,) = ax.fill(*contours[level].T, facecolor=shade, edgecolor=BLUE, lw=0.5, zorder=0.6)
        entries.insert(0, (area, say.percent(level, 0)))
    axes = _principal_axes(covariance, max(contours))
    drawing.lines(ax, [(centre - half, centre + half) for half in axes], ORANGE, 0.9, zorder=2.5)
    drawing.points(ax, xy, [Look(INK)], names=row_names(table.index), size=2.6)
    drawing.legend(ax, entries, say(message("Probability")))
    drawing.name_axes(ax, *(shortened(table.names[j], 50) for j in positions))
    return ax


def _positions(table: Table, columns: Any) -> list[int]:
    names = table.names
    require_several(len(names))
    if isinstance(columns, str) or not np.iterable(columns) or len(columns := list(columns)) != 2:
        raise ArgumentError(f"'columns' must be two names or positions, not {columns!r:.60}.")
    if unknown := [c for c in columns if isinstance(c, str) and c not in names]:
        raise ArgumentError(f"There is no column {quoted(unknown)}. There are {quoted(names)}.")
    return [
        names.index(c) if isinstance(c, str) else as_count(c, "columns", 1, len(names)) - 1
        for c in columns
    ]


def _regular_covariance(xy: Array) -> Array:
    if len(xy) > 2:
        covariance = np.cov(xy - xy[0], rowvar=False)
        if abs(covariance[0, 1]) < (1 - 1e-10) * np.sqrt(np.diag(covariance)).prod():
            return covariance
    raise NotApplicableError(
        message("The two variables have no joint density, because their points lie on one line.")
    )


def _principal_axes(covariance: Array, level: float) -> Array:
    """Each row is an eigenvector that reaches from the centre to the contour at `level`."""
    variances, vectors = np.linalg.eigh(covariance)
    halves: Array = (vectors * np.sqrt(-2 * np.log1p(-level) * np.abs(variances))).T
    return halves
