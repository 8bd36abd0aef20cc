"""Labels beside points and arrows, placed again whenever the Axes change size or limits."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib import rcParams
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.text import Text
from matplotlib.transforms import offset_copy

from princomp.plots.drawing.marks import lines
from princomp.plots.drawing.placement import Array, Board, Spot
from princomp.plots.drawing.text import text_width, write
from princomp.plots.names import shortened
from princomp.plots.style import GREY, INK, LABEL

_LINE_HEIGHT = 1.2
# Hinting makes text on a screen a little wider than its outlines.
_SLACK = 1.05
_BACKING = {"facecolor": "white", "alpha": 0.75, "linewidth": 0, "pad": 0.5}


@dataclass(frozen=True)
class Label:
    """A name for the point (x, y). An essential one is shown even where it hides other marks."""

    x: float
    y: float
    text: str
    colour: Any = INK
    size: float = LABEL
    essential: bool = False


def add_labels(ax: Axes, labels: Sequence[Label], marks: Array, strokes: Any = ()) -> None:
    """Show as many labels as fit, the first ones first, clear of `marks` and straight `strokes`."""
    along = np.linspace(0, 1, 120)[:, None]
    obstacles = [marks, *(np.add(a, along * np.subtract(b, a)) for a, b in strokes)]
    layer = _Layer(ax, labels, np.concatenate(obstacles))
    ax.add_artist(layer)
    ax.apply_aspect()
    layer.arrange()


class _Layer(Artist):
    zorder = 4

    def __init__(self, ax: Axes, labels: Sequence[Label], obstacles: Array) -> None:
        super().__init__()
        self.set_in_layout(False)
        self._ax, self._obstacles = ax, obstacles
        self._labels = [label for label in labels if label.text.strip()]
        self._leaders = lines(ax, [], GREY, 0.35, zorder=4.1)
        self._texts: list[Text] = []
        self._geometry: tuple[float, ...] = ()

    def draw(self, renderer: RendererBase) -> None:
        # The Axes listed their children before this call, so they will not draw the new texts.
        if self.arrange():
            for text in self._texts:
                text.draw(renderer)

    def arrange(self) -> bool:
        """Place the labels, unless nothing has moved since the last time."""
        ax = self._ax
        size = ax.bbox.size * 72 / ax.figure.dpi
        geometry = (*size.round(2), *ax.viewLim.extents)
        if geometry == self._geometry:
            return False
        self._geometry = geometry
        for text in self._texts:
            text.set_visible(False)
            if text.axes:
                text.remove()
        self._texts = []
        to_page = ax.transScale + ax.transLimits
        board = Board(size, to_page.transform(self._obstacles) * size)
        anchors = to_page.transform(np.reshape([(a.x, a.y) for a in self._labels], (-1, 2))) * size
        origin = np.clip(to_page.transform((0, 0)), 0, 1) * size
        leaders = []
        for label, anchor in zip(self._labels, anchors, strict=True):
            name = shortened(label.text)
            height = _LINE_HEIGHT * label.size * rcParams["font.size"]
            extent = np.array([_SLACK * text_width(name, label.size), height])
            outward = (anchor - origin) / (np.hypot(*(anchor - origin)) or 1)
            if spot := board.place(anchor, extent, outward, label.essential):
                self._texts.append(self._write(label, name, spot, anchor))
                leaders += [] if spot.leader is None else [spot.leader / size]
        self._leaders.set_segments([to_page.inverted().transform(ends) for ends in leaders])
        return True

    def _write(self, label: Label, name: str, spot: Spot, anchor: Array) -> Text:
        dx, dy = spot.centre - anchor
        return write(
            self._ax,
            label.x,
            label.y,
            name,
            label.size,
            label.colour,
            transform=offset_copy(self._ax.transData, self._ax.figure.figure, dx, dy, "points"),
            bbox=_BACKING if spot.covers else None,
            in_layout=False,
            zorder=4.2,
        )
