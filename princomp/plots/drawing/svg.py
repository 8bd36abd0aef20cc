"""One drawing as one SVG element."""

import threading
from collections.abc import Callable, Iterator
from html import escape
from typing import Any

import matplotlib
from matplotlib.axes import Axes

from princomp.plots.drawing.attributes import number
from princomp.plots.drawing.renderer import LeanRenderer
from princomp.plots.drawing.scales import draw_scales
from princomp.plots.drawing.sheet import Sheet
from princomp.plots.names import one_line, texts_of

# Every fallback is narrower than DejaVu Sans, in which the text is measured.
_FONTS = "DejaVu Sans,Helvetica,Arial,sans-serif"
_PRINT = {"font.size": 9, "axes.facecolor": "none", "axes.titley": 1}
_MARGIN = 2
# Matplotlib's settings and fonts are shared by all threads.
_DRAWING = threading.RLock()


def render(draw: Callable[[Axes], object], size: tuple[float, float] | None, hover: bool) -> str:
    """Draw on a new sheet under matplotlib's defaults, whatever the user's settings are."""
    with _DRAWING, matplotlib.rc_context(_settings()):
        sheet = Sheet(size)
        ax = sheet.add_axes((0, 0, 1, 1))
        draw(ax)
        renderer = LeanRenderer()
        for artist in (ax.xaxis, ax.yaxis, ax.title):
            artist.set_visible(False)
        sheet.draw(renderer)
        draw_scales(ax, renderer)
    elements, (left, top, right, bottom) = renderer.finish()
    width, height = number(right - left + 2 * _MARGIN), number(bottom - top + 2 * _MARGIN)
    tips = "".join(_tips(sheet, ax)) if hover else ""
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}pt" height="{height}pt" '
        f'viewBox="{number(left - _MARGIN)} {number(top - _MARGIN)} {width} {height}" '
        f'font-family="{_FONTS}" fill="none" stroke-linejoin="round">{elements}'
        + (f'<g pointer-events="all">{tips}</g>' if tips else "")
        + "</svg>"
    )


def _settings() -> dict[Any, Any]:
    """Return our settings, and matplotlib's defaults for those that the user has changed."""
    now, default = matplotlib.rcParams, matplotlib.rcParamsDefault
    changed = {
        key: default[key] for key in default if key != "backend" and now[key] != default[key]
    }
    return changed | _PRINT


def _tips(sheet: Sheet, ax: Axes) -> Iterator[str]:
    """Yield an invisible disc over each point, whose title a browser shows on hover."""
    for xy, names in sheet.named_points:
        is_numbered = names.dtype == int
        titles = names if is_numbered else (escape(one_line(x), False) for x in texts_of(names))
        for (x, y), title in zip(ax.transData.transform(xy).tolist(), titles, strict=True):
            yield f'<circle cx="{x:.1f}" cy="{-y:.1f}" r="4"><title>{title}</title></circle>'
