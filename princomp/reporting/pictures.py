"""Draws a document's figures and formulas as SVG."""

from princomp.reporting.document import Document, Figure, Formula, walk

_FORMULA_SIZE = 14.5  # Pixels, to match the text's 11 points.


def draw_pictures(document: Document, lang: str, hover: bool) -> dict[str, str]:
    """Map "KEY-1", "KEY-2" for each figure's panels, and each formula's LaTeX, to an SVG."""
    pictures = {}
    for block in walk(document.sections):
        if isinstance(block, Formula):
            pictures[block.latex] = _formula(block.latex)
        elif isinstance(block, Figure):
            from princomp.plots import to_svg

            for place, panel in enumerate(block.panels, 1):
                name = f"{block.key}-{place}"
                pictures[name] = to_svg(
                    panel.plot, *panel.arguments, lang=lang, hover=hover, **panel.options
                )
    return pictures


def _formula(latex: str) -> str:
    import ziamath

    ziamath.config.svg2 = False  # Otherwise two formulas on a page would share ids.
    return str(ziamath.Latex(latex, size=_FORMULA_SIZE).svg())
