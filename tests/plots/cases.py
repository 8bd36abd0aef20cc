"""Fits to draw, and ways to read a drawing back."""

import functools
from itertools import combinations

import numpy as np
import pandas as pd
from matplotlib.collections import PathCollection
from matplotlib.quiver import Quiver

from princomp import data, n_components, na_exclude, plots, prcomp, princomp

AWKWARD_NAMES = ["$a$ & $b^$", "_hidden", "x" * 30 + " (mg per litre)", "<script>&amp;", "a\\$\nb"]


def factors(rows, columns, seed=1):
    rng = np.random.default_rng(seed)
    values = rng.normal(size=(rows, 2)) @ rng.normal(size=(2, columns))
    names = [f"variable {j + 1}" for j in range(columns)]
    return pd.DataFrame(values + rng.normal(size=(rows, columns)), columns=names)


def _awkward():
    rows = [f"$row^$ <{i}> & more" for i in range(30)]
    return princomp(factors(30, 5).set_axis(AWKWARD_NAMES, axis=1).set_axis(rows), cor=True)


_FITS = {
    "arrests": lambda: princomp(data("USArrests")),
    "arrests_cor": lambda: princomp(data("USArrests"), cor=True),
    "arrests_prcomp": lambda: prcomp(data("USArrests"), scale=True),
    "iris": lambda: princomp(data("iris").iloc[:, :4]),
    "longley_uncentred": lambda: prcomp(data("longley"), center=False),
    "mtcars_cor": lambda: princomp(data("mtcars"), cor=True),
    "airquality_exclude": lambda: princomp(
        "~ .", data=data("airquality"), na_action=na_exclude, cor=True
    ),
    "airquality_prcomp": lambda: prcomp(
        "~ .", data=data("airquality"), na_action=na_exclude, rank=3
    ),
    "awkward": _awkward,
    "five_rows": lambda: princomp(factors(5, 2)),
    "one_column": lambda: princomp(factors(20, 1)),
    "sixty_columns": lambda: princomp(factors(200, 60), cor=True),
    "wide": lambda: prcomp(factors(12, 400)),
    "tiny_units": lambda: princomp(factors(40, 3) * 1e-12),
    "large_offset": lambda: princomp(factors(40, 3) + 1e8),
    "many_rows": lambda: princomp(factors(20_000, 3)),
    "covmat": lambda: princomp(covmat=data("Harman74.cor")),
}
fit = functools.cache(lambda name: _FITS[name]())

FIGURES = {
    "screeplot": plots.screeplot,
    "variance_plot": lambda pc, **more: plots.variance_plot(pc, n_components(pc), **more),
    "score_plot": plots.score_plot,
    "biplot": plots.biplot,
    "correlation_circle": plots.correlation_circle,
    "loadings_heatmap": plots.loadings_heatmap,
    "correlation_heatmap": plots.correlation_heatmap,
    "scatter_matrix": plots.scatter_matrix,
    "density_plot": plots.density_plot,
    "chisq_qqplot": plots.chisq_qqplot,
    "outlier_plot": lambda pc, **more: plots.outlier_plot(pc, 1, **more),
}


def points(ax):
    """One array of coordinates for each kind of mark."""
    return [np.asarray(c.get_offsets()) for c in ax.collections if isinstance(c, PathCollection)]


def arrow_tips(ax):
    (arrows,) = (c for c in ax.collections if isinstance(c, Quiver))
    return np.column_stack([arrows.U, arrows.V])


def curves(ax, least=20):
    """The lines of many vertices: ellipses and circles."""
    collections = (c for c in ax.collections if hasattr(c, "get_segments"))
    return [line for c in collections for line in c.get_segments() if len(line) >= least]


def labels(ax):
    return [text.get_text() for text in ax.texts]


def legend_names(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]


def overlaps(ax):
    """The pairs of texts whose boxes meet when matplotlib draws them."""
    ax.figure.draw_without_rendering()
    texts = [*ax.texts, ax.xaxis.label, ax.yaxis.label, ax.title]
    texts += ax.get_xticklabels(which="both") + ax.get_yticklabels(which="both")
    texts += ax.get_legend().get_texts() if ax.get_legend() else []
    boxes = [(t.get_text(), t.get_window_extent().padded(-0.25)) for t in texts if t.get_text()]
    return [(a, b) for (a, one), (b, other) in combinations(boxes, 2) if one.overlaps(other)]
