"""Draws a document's figures and formulas as SVG."""

from collections.abc import Callable
from functools import partial

from princomp.reporting.document import Document, Figure, Formula, Panel, walk

_FORMULA_SIZE = 14  # Pixels, to match the text's 10.5 points.


def drawings(document: Document, lang: str, hover: bool) -> dict[str, Callable[[], str]]:
    """Map each panel's name, and each formula's LaTeX, to a function that returns its SVG."""
    found: dict[str, Callable[[], str]] = {}
    for block in walk(document.sections):
        if isinstance(block, Formula):
            found[block.latex] = partial(_formula, block.latex)
        elif isinstance(block, Figure):
            for name, panel in zip(block.names, block.panels, strict=True):
                found[name] = partial(_plot, panel, lang, hover)
    return found


def _plot(panel: Panel, lang: str, hover: bool) -> str:
    from princomp.plots import to_svg

    return to_svg(
        panel.plot, *panel.arguments, size=panel.size, lang=lang, hover=hover, **panel.options
    )


def _formula(latex: str) -> str:
    import ziamath

    ziamath.config.svg2 = False  # Otherwise two formulas on a page would share ids.
    ziamath.config.precision = 2
    return str(ziamath.Latex(latex, size=_FORMULA_SIZE).svg())
