"""The rows on two components."""

from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from princomp.arguments import as_flag
from princomp.diagnostics.distributions import as_probability
from princomp.diagnostics.supplementary_columns import Supplementary
from princomp.language import Language, get_language
from princomp.numerics import largest
from princomp.plots import drawing
from princomp.plots.geometry import equal_window, near, padded
from princomp.plots.groups import Groups, groups_of
from princomp.plots.inputs import (
    Array,
    chosen,
    component_count,
    component_titles,
    scores_of,
    supplement,
)
from princomp.plots.labelling import row_labels, standard_distances
from princomp.plots.names import row_names
from princomp.plots.parameters import figure
from princomp.plots.style import PURPLE, TICK
from princomp.stats import Fit, Rotation

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_NAMED_CENTRES = 15
_STRETCHED = (4.8, 3.2)
_GOLDEN_RATIO = (1 + 5**0.5) / 2


@figure
def score_plot(
    pc: Fit | Rotation,
    choices: Any = None,
    *,
    group: Any = None,
    ellipses: bool = True,
    level: float = 0.95,
    labels: bool = True,
    supplementary: Supplementary | None = None,
    stretch: bool = False,
    ax: "Axes | None" = None,
    lang: str = "en",
    **par: Any,
) -> "Axes":
    """Plot the rows' scores on two components.

    Parameters
    ----------
    pc : result of `princomp`, `prcomp` or `rotate`
    choices : two component numbers, from 1
        The first two by default. One number gives a strip of points for each group.
    group : sequence or Series, optional
        One value for each row. A Series is matched by its index.
    ellipses : bool
        Outline each group of five rows or more.
    level : float
        The probability that an ellipse holds a new row of a normal group.
    labels : bool
        Name the rows: all if they fit, and else those that stand out.
    supplementary : result of `supplementary`, optional
        Mark and name the centres of its categories.
    stretch : bool
        Give each axis its own scale. By default they are equal, so that distances are true.
    ax : matplotlib Axes, optional
    lang : {"en", "pl", "cs"}
    **par
        R's graphical parameters, such as `pch`, `lty`, `lwd`, `las`, `asp` and `cex_axis`.

    Examples
    --------
    >>> from princomp import data, prcomp
    >>> iris = data("iris")
    >>> ax = score_plot(prcomp(iris.iloc[:, :4], scale=True), group=iris["Species"])
    >>> ax.get_xlabel()
    'PC1 (73.0%)'
    """
    say = get_language(lang)
    positions = chosen(pc, (1, 2)[: component_count(pc)] if choices is None else choices, True)
    xy, index = scores_of(pc, positions)
    groups = groups_of(group, index, say)
    has_labels, level = as_flag(labels, "labels"), as_probability(level, "level")
    has_ellipses = as_flag(ellipses, "ellipses") and group is not None
    titles = component_titles(pc, positions, say)
    centres, categories = supplement(supplementary, "centres", positions)
    if len(positions) == 1:
        ax, xy = _strips(ax, xy[:, 0], row_names(index), groups, titles[0], say)
        middle = np.column_stack([centres, np.full(len(centres), (len(groups.looks) - 1) / 2)])
        named = _mark_centres(ax, middle, categories)
        if has_labels:
            named += row_labels(xy, row_names(index), standard_distances(xy[:, :1]))
        drawing.add_labels(ax, named, np.vstack([xy, middle]))
        return ax
    outlines = groups.ellipses(xy, [(0, 1)], level)[0, 1] if has_ellipses else []
    shown = np.vstack([xy, *(near(outline, xy) for outline, _ in outlines)])
    if as_flag(stretch, "stretch"):
        ax = drawing.prepare(ax, say, _STRETCHED, groups.legend_width)
        ax.set(xlim=padded(shown[:, 0]), ylim=padded(shown[:, 1]))
    else:
        limits, size = equal_window(shown)
        ax = drawing.prepare(ax, say, size, groups.legend_width)
        drawing.equal_scales(ax, *limits)
    drawing.origin_lines(ax)
    drawing.points(ax, xy, groups.looks, groups.codes, row_names(index))
    drawing.outlines(ax, outlines, 0.9)
    drawing.name_axes(ax, *titles)
    groups.add_legend(ax)
    named = _mark_centres(ax, centres, categories)
    if has_labels:
        named += row_labels(xy, row_names(index), standard_distances(xy))
    curves = [outline for outline, _ in outlines]
    drawing.add_labels(ax, named, np.vstack([xy, centres]), curves=curves)
    return ax


def _mark_centres(ax: "Axes", centres: Array, names: list[str]) -> list["drawing.Label"]:
    """Draw the categories' centres, and return labels for the furthest from the origin."""
    if len(centres):
        ax.scatter(
            centres[:, 0],
            centres[:, 1],
            42,
            color=PURPLE,
            marker="X",
            ec="white",
            lw=0.5,
            zorder=3.5,
        )
    return [
        drawing.Label(centres[i, 0], centres[i, 1], names[i], PURPLE, TICK, essential=True)
        for i in largest(np.hypot(*centres.T), _MOST_NAMED_CENTRES)
    ]


def _strips(
    ax: "Axes | None",
    scores: Array,
    names: pd.Index,
    groups: Groups,
    title: str,
    say: Language,
) -> tuple["Axes", Array]:
    """Give each group a horizontal strip, and spread its points evenly across it."""
    count = len(groups.looks)
    spread = np.empty(len(scores))
    spread[np.argsort(scores)] = (np.arange(len(scores)) * _GOLDEN_RATIO + 0.5) % 1 - 0.5
    xy = np.column_stack([scores, groups.codes + 0.6 * spread])
    ax = drawing.prepare(ax, say, (5, min(0.9 + 0.55 * count, 4.5)), groups.legend_width)
    ax.set(xlim=padded(scores), ylim=(count - 0.5, -0.5))
    drawing.points(ax, xy, groups.looks, groups.codes, names)
    drawing.name_ticks(ax.yaxis, range(len(groups.names)), groups.names)
    drawing.name_axes(ax, title, groups.title)
    return ax, xy
