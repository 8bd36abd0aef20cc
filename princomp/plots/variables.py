"""The correlation circle."""

from typing import TYPE_CHECKING, Any

import numpy as np

from princomp.diagnostics import correlations
from princomp.diagnostics.supplementary_columns import Supplementary
from princomp.language import get_language
from princomp.numerics import largest
from princomp.plots import drawing
from princomp.plots.inputs import Array, chosen, component_titles, require_variance, supplement
from princomp.plots.labelling import variable_arrows
from princomp.plots.names import shortened
from princomp.plots.parameters import figure
from princomp.plots.style import FAINT, GREY, ORANGE, PURPLE, TICK
from princomp.stats import Fit, Rotation

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_INCHES_A_UNIT = 1.55
_REACH = 1.2
_MOST_MEASURED = 30
_LEADER = 20  # points
_MOST_ROOM = 60  # points
_TICKS = (-1, -0.5, 0, 0.5, 1)


@figure
def correlation_circle(
    pc: Fit | Rotation,
    choices: Any = (1, 2),
    *,
    supplementary: Supplementary | None = None,
    ax: "Axes | None" = None,
    lang: str = "en",
    **par: Any,
) -> "Axes":
    """Plot each variable's correlations with two components as an arrow in the unit circle.

    The two components hold all the variance of a variable that reaches the outer circle, and half
    of that of one that reaches the dashed circle. Neither holds for an oblique rotation, which has
    no dashed circle.

    Parameters
    ----------
    pc : result of `princomp`, `prcomp` or `rotate`
    choices : two component numbers, from 1
    supplementary : result of `supplementary`, optional
        Add its numeric columns as dashed arrows.
    ax : matplotlib Axes, optional
    lang : {"en", "pl", "cs"}
    **par
        R's graphical parameters, such as `pch`, `lty`, `lwd`, `las`, `asp` and `cex_axis`.

    Examples
    --------
    >>> from princomp import data, princomp
    >>> ax = correlation_circle(princomp(data("mtcars"), cor=True))
    """
    say = get_language(lang)
    positions = chosen(pc, choices)
    if isinstance(pc, Rotation):
        turn = pc.rotmat.to_numpy() @ pc.correlations.to_numpy()
        tips = (np.asarray(correlations(pc.fit, len(turn))) @ turn)[:, positions]
        names, is_oblique = pc.fit.variable_names, pc.is_oblique
    else:
        require_variance(pc, positions)
        tips = np.asarray(correlations(pc, max(positions) + 1))[:, positions]
        names, is_oblique = pc.variable_names, False
    angles = np.linspace(0, 2 * np.pi, 121)
    circle = np.column_stack([np.cos(angles), np.sin(angles)])
    added, added_names = supplement(supplementary, "correlations", positions)
    room = _room_for_names(np.vstack([tips, added]), names + added_names)

    side = 2 * _REACH * _INCHES_A_UNIT
    ax = drawing.prepare(ax, say, (side + room.sum() / 72, side))
    width, height = drawing.size_in_points(ax)
    room = np.minimum(room, width / 5)
    unit = min(width - room.sum(), height) / (2 * _REACH)
    drawing.equal_scales(ax, (_REACH + room / unit) * (-1, 1), (-_REACH, _REACH))
    for axis in (ax.xaxis, ax.yaxis):
        drawing.name_ticks(axis, _TICKS, drawing.tick_texts(_TICKS, say))
    drawing.origin_lines(ax)
    drawing.lines(ax, [circle], GREY, 0.7)
    if not is_oblique:
        drawing.lines(ax, [circle * 0.5**0.5], FAINT, 0.6, linestyles="dashed")
    labels, strokes = variable_arrows(ax, tips, names, ORANGE)
    if len(added):
        first, more = variable_arrows(ax, added, added_names, PURPLE, dashed=True)
        labels, strokes = first + labels, strokes + more
    drawing.name_axes(ax, *component_titles(pc, positions, say))
    drawing.add_labels(ax, labels, np.empty((0, 2)), strokes, [circle])
    return ax


def _room_for_names(tips: Array, names: list[str]) -> Array:
    """How far names would stick out of the frame, on the left and on the right, in points."""
    outer = largest(np.nan_to_num(np.abs(tips[:, 0])), _MOST_MEASURED)
    widths = np.array([drawing.text_width(shortened(names[j]), TICK) for j in outer])
    gaps = (_REACH - np.outer((-1, 1), np.nan_to_num(tips[outer, 0]))) * _INCHES_A_UNIT * 72
    return np.asarray((widths + _LEADER - gaps).max(axis=1).clip(0, _MOST_ROOM))
