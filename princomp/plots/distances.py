"""How far the rows are from the centre and from the model."""

from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from princomp.diagnostics import chisq_quantiles, outliers
from princomp.diagnostics.inputs import rows_of
from princomp.diagnostics.spectrum import as_fit
from princomp.language import get_language
from princomp.messages import counted, message
from princomp.numerics import largest
from princomp.plots import drawing
from princomp.plots.inputs import Array
from princomp.plots.names import row_names, texts_of
from princomp.plots.parameters import figure
from princomp.plots.style import BLUE, GREY, MOST_VECTOR_POINTS, ORANGE, Look
from princomp.stats import Fit

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_SIZE = (4.2, 2.9)
_HEADROOM = 1.1
_VISIBLE_STEPS = 400
_FURTHEST_ROWS = 3
_MOST_FLAGGED_LABELS = 15


@figure
def chisq_qqplot(x: Any, *, ax: "Axes | None" = None, lang: str = "en", **par: Any) -> "Axes":
    """Plot sorted squared Mahalanobis distances against the quantiles of χ².

    Rows from a multivariate normal distribution lie near the line. The three furthest are named.

    Parameters
    ----------
    x : table, or a result of `princomp` or `prcomp`
    ax : matplotlib Axes, optional
    lang : {"en", "pl", "cs"}
    **par
        R's graphical parameters, such as `pch`, `lty`, `lwd`, `las`, `asp` and `cex_axis`.

    Examples
    --------
    >>> from princomp import data
    >>> chisq_qqplot(data("USArrests")).get_xlabel()
    'Quantile of χ² with 4 degrees of freedom'
    """
    return draw_quantiles(named_quantiles(x), ax=ax, lang=lang)


def named_quantiles(x: Any) -> pd.DataFrame:
    """Return `chisq_quantiles`, with the rows named as in a figure."""
    table = rows_of(x)
    if not (names := row_names(table.index)).equals(table.index):
        x = pd.DataFrame(table.values, names, table.columns, copy=False)
    return chisq_quantiles(x)


def draw_quantiles(quantiles: pd.DataFrame, *, ax: "Axes | None", lang: str) -> "Axes":
    """Draw a result of `named_quantiles`. The process that does so need not load SciPy."""
    say = get_language(lang)
    xy = quantiles[["theoretical", "distance"]].to_numpy()
    corner = xy[-1] * _HEADROOM
    corner[1] = corner.max()
    line = [(0, 0), (corner[0], corner[0])]

    ax = drawing.prepare(ax, say, _SIZE)
    _frame(ax, corner)
    drawing.lines(ax, [line], ORANGE, 0.9, zorder=1.5)
    shown = _distinct(xy / corner)
    drawing.points(ax, xy[shown], [Look(BLUE)], names=quantiles.index[shown])
    across = counted(
        "Quantile of χ² with {count} degree of freedom",
        "Quantile of χ² with {count} degrees of freedom",
        count=quantiles.attrs["df"],
    )
    drawing.name_axes(ax, say(across), say(message("Squared Mahalanobis distance")))
    labels = _labels(xy, quantiles.index, largest(xy[:, 1], _FURTHEST_ROWS))
    drawing.add_labels(ax, labels, xy[shown], [line])
    return ax


@figure
def outlier_plot(
    pc: Fit,
    k: int,
    level: float = 0.95,
    *,
    adjust: bool = False,
    ax: "Axes | None" = None,
    lang: str = "en",
    **par: Any,
) -> "Axes":
    """Plot each row's distance within the first `k` components (T²) against that from them (Q).

    The dashed lines are the limits of `outliers`; rows past either are triangles. Where the `k`
    components hold all the variance there is no Q, and T² is drawn in the order of the rows.

    Parameters
    ----------
    pc : result of `princomp` or `prcomp`
    k : int
    level : float
        The share of clean rows that stay within each limit.
    adjust : bool
        Correct the level for the number of rows, as the report does.
    ax : matplotlib Axes, optional
    lang : {"en", "pl", "cs"}
    **par
        R's graphical parameters, such as `pch`, `lty`, `lwd`, `las`, `asp` and `cex_axis`.

    Examples
    --------
    >>> from princomp import data, princomp
    >>> ax = outlier_plot(princomp(data("USArrests"), cor=True), k=2)
    """
    as_fit(pc)
    return draw_outliers(outliers(pc, k, level, adjust=adjust), k, ax=ax, lang=lang)


def draw_outliers(found: pd.DataFrame, k: int, *, ax: "Axes | None", lang: str) -> "Axes":
    """Draw a result of `outliers` for `k` components."""
    say = get_language(lang)
    t2, t2_limit, q_limit = found["t2"].to_numpy(), found.attrs["t2_limit"], found.attrs["q_limit"]
    within = counted(
        "Hotelling's T² on {count} component", "Hotelling's T² on {count} components", count=k
    )
    if q_limit is None:
        xy, limits = np.column_stack([np.arange(1, len(t2) + 1), t2]), (0, t2_limit)
        titles, excess = (message("Row"), within), t2 / t2_limit
    else:
        xy, limits = np.column_stack([t2, found["q"]]), (t2_limit, q_limit)
        titles = (within, message("Squared residual Q"))
        excess = np.maximum(t2 / t2_limit, xy[:, 1] / q_limit)
    corner = np.maximum([column.max() for column in xy.T], limits) * _HEADROOM
    strokes = [[(0, limits[1]), (corner[0], limits[1])]]
    strokes += [] if q_limit is None else [[(t2_limit, 0), (t2_limit, corner[1])]]
    flagged, names = found["outlier"].to_numpy(bool), row_names(found.index)

    ax = drawing.prepare(ax, say, _SIZE)
    _frame(ax, corner)
    drawing.number_ticks(ax.xaxis, say, integer=q_limit is None)
    drawing.lines(ax, strokes, GREY, 0.8, linestyles="dashed", zorder=1.5)
    drawing.points(ax, xy, [Look(BLUE), Look(ORANGE, "^")], flagged.astype(np.intp), names)
    drawing.name_axes(ax, *map(say, titles))
    count = int(np.clip(flagged.sum(), _FURTHEST_ROWS, _MOST_FLAGGED_LABELS))
    curves = [np.linspace(start, end, 60) for start, end in strokes]
    drawing.add_labels(ax, _labels(xy, names, largest(excess, count)), xy, curves=curves)
    return ax


def _distinct(rising: Array) -> Array:
    """Thin out sorted points in the unit square, keeping those that are visibly apart."""
    if len(rising) <= MOST_VECTOR_POINTS:
        return np.arange(len(rising))
    steps = np.floor(rising.sum(axis=1) * _VISIBLE_STEPS)
    return np.flatnonzero(np.diff(steps, append=np.inf))


def _frame(ax: "Axes", corner: Array) -> None:
    ax.set(xlim=(-0.02 * corner[0], corner[0]), ylim=(-0.03 * corner[1], corner[1]))
    ax.spines[["top", "right"]].set_visible(False)


def _labels(xy: Array, names: pd.Index, rows: Array) -> list["drawing.Label"]:
    named = zip(xy[rows], texts_of(names[rows]), strict=True)
    return [drawing.Label(x, y, name, essential=True) for (x, y), name in named]
