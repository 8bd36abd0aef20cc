"""Colours as R users give them."""

from typing import Any

import numpy as np
from matplotlib.colors import is_color_like, to_hex

from princomp.errors import ArgumentError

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
    elif isinstance(value, str) and value == "transparent":
        value = "none"
    elif isinstance(value, str) and value[:4] in ("gray", "grey") and value[4:].isdigit():
        value = str(int(value[4:]) / 100)
    if not is_color_like(value):
        raise ArgumentError(f"invalid color name {value!r:.60}: give a name or '#rrggbb'.")
    return to_hex(value, keep_alpha=True)
