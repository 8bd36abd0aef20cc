"""Which rows and variables get a name in a figure."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from princomp.numerics import largest
from princomp.plots import drawing
from princomp.plots.inputs import Array
from princomp.plots.names import texts_of
from princomp.plots.style import INK, LABEL, TICK, Look

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_ROWS = 60
_CROWD_OF_NAMES = 200
_CROWD_OF_NUMBERS = 25
_MOST_NUMBERED = 5
_EXTREME_ROWS = 12
_ESSENTIAL_ROWS = 3
_ALL_VARIABLES_UP_TO = 30
LONGEST_VARIABLES = 12
# A shorter arrow cannot be seen, and its name would seem to mark a place.
_SHORTEST_NAMED = 0.015
# Among many arrows, the short ones lie in a tangle where no name can be told from the next.
_SHORTEST_NAMED_OF_MANY = 0.25
_SMALLER_IF_MANY = 0.86
_MOST_ARROWS = 500


def row_labels(
    xy: Array, names: pd.Index, distances: Array, colour: str = INK, size: float = LABEL
) -> list["drawing.Label"]:
    """Labels for the rows that are worth naming, from the most extreme down."""
    order = largest(distances, _MOST_ROWS if len(xy) <= _CROWD_OF_NAMES else _EXTREME_ROWS)
    texts = texts_of(names[order])
    if len(xy) > _CROWD_OF_NUMBERS and all(text.isdecimal() for text in texts):
        # A number tells a reader nothing, unless its row stands apart. Among normal scores, one
        # plot in two has a row this far out.
        count = np.count_nonzero(distances[order] ** 2 > 2 * np.log(len(xy) / np.log(2)))
        order = order[: min(int(count), _MOST_NUMBERED)]
    return [
        drawing.Label(xy[i, 0], xy[i, 1], name, colour, size, essential=rank < _ESSENTIAL_ROWS)
        for rank, (i, name) in enumerate(zip(order, texts, strict=False))
    ]


def standard_distances(xy: Array) -> Array:
    """Measure each row's distance from the centre, scaled so that each component counts."""
    squares = (np.square((column - column.mean()) / (column.std() or 1)) for column in xy.T)
    return np.asarray(np.sqrt(sum(squares)))


def variable_arrows(
    ax: "Axes",
    tips: Array,
    names: Sequence[str],
    colour: str,
    size: float = TICK,
    head: float | None = 0.07,
    dashed: bool = False,
) -> tuple[list["drawing.Label"], list[Array]]:
    """Draw an arrow for each variable, faint unless it is among the longest, which get labels.

    Return those labels and the strokes that labels should avoid. `head=None` draws crosses instead.
    """
    lengths = np.nan_to_num(np.hypot(*tips.T))
    named = largest(lengths, len(tips) if len(tips) <= _ALL_VARIABLES_UP_TO else LONGEST_VARIABLES)
    shortest = _SHORTEST_NAMED if len(tips) <= LONGEST_VARIABLES else _SHORTEST_NAMED_OF_MANY
    named = named[lengths[named] > shortest * lengths.max()]
    if len(named) > LONGEST_VARIABLES:
        size *= _SMALLER_IF_MANY
    labels = [drawing.Label(tips[j, 0], tips[j, 1], names[j], colour, size, True) for j in named]
    if head is None:
        drawing.points(ax, tips, [Look(colour, "P")])
        return labels, []
    shown = np.sort(largest(lengths, _MOST_ARROWS))
    arrows = drawing.arrows(ax, np.nan_to_num(tips[shown]), colour, np.isin(shown, named), head)
    if dashed:
        drawing.restroke_arrows(ax, arrows, 1, ["dashed"])
    return labels, [np.array([(0, 0), tip]) for tip in tips[named]]
