"""Which rows belong together, and how each group is drawn."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from princomp.diagnostics import data_ellipse
from princomp.errors import ArgumentError
from princomp.language import Language
from princomp.messages import message
from princomp.numerics import largest
from princomp.plots import drawing
from princomp.plots.inputs import Array
from princomp.plots.names import shortened, texts_of
from princomp.plots.style import GROUP_LOOKS, REST_LOOK, Look
from princomp.rtext import lined_up

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Pair = tuple[int, int]
Outline = tuple[Array, str]

_MOST_GROUPS = len(GROUP_LOOKS)
# Four rows would give a radius of over 8 standard deviations, which says nothing.
FEWEST_FOR_ELLIPSE = 5


@dataclass(frozen=True)
class Groups:
    """The groups' names and looks, and in `codes` each row's position among them.

    The first `real` are groups of the data; later ones are "(other)" and "(missing)".
    """

    codes: Array
    looks: tuple[Look, ...]
    names: tuple[str, ...] = ()
    title: str = ""
    real: int = 1

    @property
    def legend_width(self) -> float:
        """The width that the legend needs, in inches."""
        longest = max(map(len, (*self.names, self.title)))
        return 0.4 + 0.07 * longest if self.names else 0

    def ellipses(
        self, values: Array, pairs: Sequence[Pair], level: float, npoints: int = 73
    ) -> dict[Pair, list[Outline]]:
        """For each pair of columns, each large enough group's prediction ellipse."""
        found: dict[Pair, list[Outline]] = {pair: [] for pair in pairs}
        for code, look in enumerate(self.looks[: self.real]):
            columns = values.T.compress(self.codes == code, axis=1)
            for pair in pairs if columns.shape[1] >= FEWEST_FOR_ELLIPSE else ():
                outline = data_ellipse(columns[list(pair)].T, level, npoints, of="prediction")
                found[pair].append((np.asarray(outline), look.colour))
        return found

    def add_legend(self, ax: "Axes", clearance: float = 0) -> None:
        if self.names:
            keys = map(drawing.group_key, self.looks)
            drawing.legend(ax, list(zip(keys, self.names, strict=True)), self.title, clearance)


def groups_of(group: Any, rows: pd.Index, say: Language, colour: str | None = None) -> Groups:
    """Sort rows into groups. Past twelve, the smallest share one grey mark."""
    if group is None:
        look = GROUP_LOOKS[0] if colour is None else Look(colour)
        return Groups(np.zeros(len(rows), dtype=np.intp), (look,))
    values = _aligned(group, rows)
    codes, levels = pd.factorize(values, sort=True)
    counts = np.bincount(codes[codes >= 0], minlength=len(levels))
    shown = np.sort(largest(counts, _MOST_GROUPS))
    names = [shortened(name) for name in _level_names(levels[shown], say)]
    looks = list(GROUP_LOOKS[: len(shown)])
    renumbered = np.full(len(levels) + 1, len(shown))
    renumbered[shown] = range(len(shown))
    if len(levels) > len(shown):
        names.append(say(message("(other)")))
        looks.append(REST_LOOK)
    if (codes < 0).any():
        renumbered[-1] = len(names)
        names.append(say(message("(missing)")))
        looks.append(Look(REST_LOOK.colour, "H" if len(levels) > len(shown) else "o"))
    title = "" if values.name is None else shortened(values.name)
    return Groups(renumbered[codes], tuple(looks), tuple(names), title, len(shown))


def _level_names(levels: pd.Index, say: Language) -> list[str]:
    texts = texts_of(levels)
    return list(map(say.localize, texts)) if levels.dtype.kind in "if" else texts


def _aligned(group: Any, rows: pd.Index) -> pd.Series:
    if np.ndim(group) != 1:
        raise ArgumentError(
            f"'group' must hold one value for each row, such as data['species'], not {group!r:.60}."
        )
    return lined_up(group, rows, "group")
