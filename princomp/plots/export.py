"""Figures for a page."""

from collections.abc import Callable
from typing import Any

from princomp.plots import drawing


def to_svg(
    figure: Callable[..., object],
    /,
    *arguments: Any,
    size: tuple[float, float] | None = None,
    hover: bool = False,
    **keywords: Any,
) -> str:
    """Draw a figure as an `<svg>` element, without pyplot. The same call gives the same bytes.

    Parameters
    ----------
    figure : callable
        A figure function, such as `score_plot`. It gets the other arguments, and `ax=`.
    size : (width, height), optional
        Of the plotting area, in inches; labels and legend are added around it.
    hover : bool
        Let a browser show a row's name when the pointer is on its point.

    Examples
    --------
    >>> from princomp import data, prcomp, screeplot
    >>> to_svg(screeplot, prcomp(data("USArrests")))[:4]
    '<svg'
    """
    return drawing.render(lambda ax: figure(*arguments, ax=ax, **keywords), size, hover)
