"""What a component stands for, in one sentence."""

from typing import Any

import numpy as np

from princomp.analysis import Analysis
from princomp.analysis.correlations import correlations_among
from princomp.analysis.curves import Band, main_bands
from princomp.messages import Message, cut, message
from princomp.numerics import largest
from princomp.reporting.model.names import named
from princomp.reporting.model.wording import names

SALIENT = 0.4
_THREE_DECIMALS_UP_TO = 100
_MOST_BANDS = 3
_TOGETHER = 0.2
_MOST_COMPARED = 200
_CORE = 0.85  # Of the main loadings' squares.


def decimals(analysis: Analysis) -> int:
    return 3 if analysis.p <= _THREE_DECIMALS_UP_TO else 4


def main_loadings(analysis: Analysis, j: int) -> Any:
    """The positions of a component's main loadings, the largest first, judged as they print."""
    described = analysis.described
    if described.rotation is None:
        return large_weights(analysis, described.loadings[:, j])
    every = np.abs(described.standard_loadings)
    is_main = (every[:, j].round(2) >= SALIENT) & (every.argmax(axis=1) == j)
    return largest(np.where(is_main, every[:, j], 0), is_main.sum())


def large_weights(analysis: Analysis, vector: Any) -> Any:
    """The positions of the weights that print as at least half of the largest, that one first."""
    printed = np.abs(vector).round(decimals(analysis))
    return largest(np.abs(vector), (printed >= printed.max() / 2).sum())


def tied_run(analysis: Analysis, j: int) -> range:
    """The positions of the fit's components that are tied with this one, or an empty range."""
    ties = analysis.ties
    if ties is None or j >= len(ties) or not ties["tied"].iloc[j]:
        return range(0)
    return range(ties["first"].iloc[j] - 1, min(ties["last"].iloc[j], analysis.available))


def is_interpreted(analysis: Analysis, j: int) -> bool:
    return bool(analysis.described.rotation) or not tied_run(analysis, j)


def meaning(analysis: Analysis, j: int) -> Message:
    component = analysis.described.names[j]
    if not is_interpreted(analysis, j):
        return _tie(analysis, tied_run(analysis, j))
    loadings, main = analysis.described.loadings[:, j], main_loadings(analysis, j)
    if analysis.is_curve:
        return _of_curve(analysis, component, loadings)
    if not analysis.described.rotation:
        main = _without_strays(analysis, loadings, main)
    rising = [analysis.variables[i] for i in main if loadings[i] > 0]
    falling = [analysis.variables[i] for i in main if loadings[i] < 0]
    if analysis.described.rotation:
        return _of_rotated(component, rising, falling)
    if rising and falling:
        return _contrast(component, names(rising, 4), names(falling, 4))
    if len(main) == 1:
        return message(
            "{component} mainly reflects {name}, with a loading of {loading:.3f}.",
            component=component,
            name=named(analysis.variables[main[0]]),
            loading=loadings[main[0]],
        )
    if not _move_together(analysis, main):
        return message(
            "{component} is mainly a weighted sum of {names}, which do not all move together.",
            component=component,
            names=names(rising or falling),
        )
    if len(rising) == analysis.p > 2:
        return message(
            "{component} measures the common level of all the variables: its score rises with "
            "each.",
            component=component,
        )
    if rising:
        return message(
            "{component} measures the common level of {names}: its score rises with each.",
            component=component,
            names=names(rising),
        )
    return message(
        "{component} measures the common level of {names}: its score falls as they rise.",
        component=component,
        names=names(falling),
    )


def _move_together(analysis: Analysis, chosen: Any) -> bool:
    """Whether these variables are positively correlated: on average, and in nine pairs of ten."""
    if analysis.matrix.variances is None:
        return False
    correlations = correlations_among(analysis, chosen[:_MOST_COMPARED])
    pairs = correlations[np.triu_indices_from(correlations, 1)]
    return bool(pairs.mean() >= _TOGETHER and (pairs >= _TOGETHER / 2).mean() >= 0.9)


def _without_strays(analysis: Analysis, loadings: Any, main: Any) -> Any:
    """Leave out the smallest main loadings if they alone keep the rest from being a level."""
    squares = np.square(loadings[main]).cumsum()
    core = main[: np.searchsorted(squares, _CORE * squares[-1]) + 1]

    def is_level(chosen: Any) -> bool:
        return len({*np.sign(loadings[chosen])}) == 1 and _move_together(analysis, chosen)

    return core if len(core) > 2 and not is_level(main) and is_level(core) else main


def _contrast(component: str, rising: object, falling: object) -> Message:
    return message(
        "{component} contrasts {rising} (positive) with {falling} (negative).",
        component=component,
        rising=rising,
        falling=falling,
    )


def _tie(analysis: Analysis, run: range) -> Message:
    """Tied components that are all kept span a space that does mean something."""
    components = cut([analysis.components[j] for j in run], 3)
    if run[-1] >= analysis.k or len(run) == analysis.p or analysis.is_curve:
        return message(
            "The eigenvalues of {components} are too close for each to have a direction of its "
            "own, so these components are not interpreted.",
            components=components,
        )
    main = large_weights(analysis, np.linalg.norm(analysis.fit.vectors[:, run], axis=1))
    return message(
        "The eigenvalues of {components} are too close for each to have a direction of its own; "
        "together these components mainly reflect {names}.",
        components=components,
        names=names([analysis.variables[i] for i in main]),
    )


def _of_rotated(component: str, rising: list[str], falling: list[str]) -> Message:
    if rising and falling:
        return message(
            "{component} gathers {rising} and, with the opposite sign, {falling}.",
            component=component,
            rising=names(rising, 8),
            falling=names(falling, 8),
        )
    if len(rising or falling) == 1:
        return message(
            "Only {name} belongs to {component}, so that component may be one too many.",
            name=named((rising or falling)[0]),
            component=component,
        )
    if rising or falling:
        return message(
            "{component} gathers {names}.", component=component, names=names(rising or falling, 10)
        )
    return message("No variable belongs clearly to {component}.", component=component)


def _of_curve(analysis: Analysis, component: str, loadings: Any) -> Message:
    bands = main_bands(loadings)
    rising, falling = (
        band_names(analysis, [band for band in bands if sign * loadings[band.peak] > 0])
        for sign in (1, -1)
    )
    if rising and falling:
        return message(
            "{component} contrasts the curves at {rising} (positive) with those at {falling} "
            "(negative).",
            component=component,
            rising=rising,
            falling=falling,
        )
    return message(
        "{component} mainly reflects the height of the curves at {ranges}.",
        component=component,
        ranges=rising or falling,
    )


def band_name(analysis: Analysis, band: Band) -> str:
    first, last = analysis.variables[band.first], analysis.variables[band.last]
    return first if band.first == band.last else f"{first}–{last}"


def band_names(analysis: Analysis, bands: list[Band]) -> list[str | Message]:
    """Name the highest few bands, which come first."""
    return names([band_name(analysis, band) for band in bands], _MOST_BANDS)
