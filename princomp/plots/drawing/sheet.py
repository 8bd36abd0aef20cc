"""The figure that a report draws on."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import NDArray


class Sheet(Figure):
    """A figure that is all plotting area. Its SVG is cropped to the ink, so it needs no margins."""

    def __init__(self, size: tuple[float, float] | None) -> None:
        super().__init__(figsize=size, dpi=72, frameon=False)
        self.asked_size = size
        self.named_points: list[tuple[NDArray[Any], pd.Index]] = []


def size_in_points(ax: Axes) -> NDArray[Any]:
    """The width and height of the plotting area."""
    return np.asarray(np.multiply(ax.bbox.size, 72 / ax.figure.dpi))
