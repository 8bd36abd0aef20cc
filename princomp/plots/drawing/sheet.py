"""The figure that a report draws on."""

from typing import Any

import pandas as pd
from matplotlib.figure import Figure
from numpy.typing import NDArray


class Sheet(Figure):
    """A figure that is all plotting area. Its SVG is cropped to the ink, so it needs no margins."""

    def __init__(self, size: tuple[float, float] | None) -> None:
        super().__init__(figsize=size, dpi=72, frameon=False)
        self.asked_size = size
        self.named_points: list[tuple[NDArray[Any], pd.Index]] = []
