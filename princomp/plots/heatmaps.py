"""Loadings and correlations as coloured cells."""

from typing import TYPE_CHECKING, Any

import numpy as np

from princomp.arguments import as_count
from princomp.diagnostics.dispersion import Dispersion, SingularError
from princomp.diagnostics.inputs import dispersion_of, rows_of
from princomp.diagnostics.spectrum import as_fit
from princomp.errors import NotApplicableError
from princomp.language import get_language
from princomp.messages import message
from princomp.numerics import largest
from princomp.plots import drawing
from princomp.plots.inputs import component_titles, correlations_of
from princomp.plots.parameters import figure
from princomp.stats import Fit

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_LOADING_ROWS = 40
_USUAL_COMPONENTS = 8
_MOST_CORRELATED = 2000


@figure
def loadings_heatmap(
    pc: Fit, k: int | None = None, *, ax: "Axes | None" = None, lang: str = "en", **par: Any
) -> "Axes":
    """Show the loadings of the first components: blue for positive and orange for negative.

    Of more than 40 variables, the 40 with the largest loadings are shown.

    Parameters
    ----------
    pc : result of `princomp` or `prcomp`
    k : int, optional
        How many components to show; at most 8 by default.
    ax : matplotlib Axes, optional
    lang : {"en", "pl", "cs"}
    **par
        R's graphical parameters, such as `pch`, `lty`, `lwd`, `las`, `asp` and `cex_axis`.

    Examples
    --------
    >>> from princomp import data, princomp
    >>> ax = loadings_heatmap(princomp(data("mtcars"), cor=True), k=3)
    """
    as_fit(pc)
    say = get_language(lang)
    total, kept = pc.vectors.shape
    k = min(kept, _USUAL_COMPONENTS) if k is None else as_count(k, "k", 1, kept)
    loadings = pc.vectors[:, :k]
    shown = np.sort(largest(np.abs(loadings).max(axis=1), _MOST_LOADING_ROWS))
    # The loadings of many variables are all small, and would all be pale on a scale up to 1.
    limit = 1 if total <= 12 else np.ceil(np.abs(loadings).max() * 20) / 20
    all_names = pc.variable_names
    names = [all_names[j] for j in shown]
    titles = component_titles(pc, range(k), say, gap="\n")
    ax = drawing.heatmap(ax, say, loadings[shown], names, titles, say(message("Loading")), limit)
    if len(shown) < total:
        note = message(
            "Largest loadings ({shown} of {total} variables)", shown=len(shown), total=total
        )
        drawing.name_axes(ax, "", say(note))
    return ax


@figure
def correlation_heatmap(
    x: Any, *, ax: "Axes | None" = None, lang: str = "en", **par: Any
) -> "Axes":
    """Show the correlations between variables: blue for positive and orange for negative.

    Parameters
    ----------
    x : table, correlation or covariance matrix, or a result of `princomp` or `prcomp`
        At most 2,000 variables.
    ax : matplotlib Axes, optional
    lang : {"en", "pl", "cs"}
    **par
        R's graphical parameters, such as `pch`, `lty`, `lwd`, `las`, `asp` and `cex_axis`.

    Examples
    --------
    >>> from princomp import data
    >>> ax = correlation_heatmap(data("swiss"))
    """
    say = get_language(lang)
    x = x if isinstance(x, Fit) else rows_of(x)
    _refuse_too_many(len(x.variables if isinstance(x, Fit) else x.columns))
    try:
        dispersion = dispersion_of(x)
    except SingularError:  # Wide data have correlations all the same.
        table = rows_of(x)
        dispersion = Dispersion.of(table.values, table.names)
    values, names = correlations_of(dispersion), dispersion.names
    return drawing.heatmap(ax, say, values, names, names, say(message("Correlation")))


def _refuse_too_many(variables: int) -> None:
    if variables > _MOST_CORRELATED:
        raise NotApplicableError(
            message(
                "There are too many variables to draw their correlations: {total:,}, "
                "where the limit is {limit:,}.",
                total=variables,
                limit=_MOST_CORRELATED,
            )
        )
