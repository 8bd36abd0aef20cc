"""Each figure, from a fit to SVG text, beside R's where it has the same one."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from benchmarks.harness import Case, R, table
from princomp import plots, princomp

FIGURES: dict[str, tuple[Callable[..., object], str | None]] = {
    "screeplot": (plots.screeplot, "screeplot(pc)"),
    "biplot": (plots.biplot, "biplot(pc)"),
    "variance_plot": (plots.variance_plot, None),
    "score_plot": (plots.score_plot, "plot(pc$scores[, 1:2], asp = 1)"),
    "correlation_circle": (plots.correlation_circle, None),
    "loadings_heatmap": (plots.loadings_heatmap, None),
    "correlation_heatmap": (plots.correlation_heatmap, "image(cor(x))"),
    "scatter_matrix": (plots.scatter_matrix, "pairs(x[, seq_len(min(8, ncol(x)))])"),
    "density_plot": (plots.density_plot, None),
    "chisq_qqplot": (plots.chisq_qqplot, None),
    "outlier_plot": (partial(plots.outlier_plot, k=2), None),
}
# R writes an element for each mark, so past this it takes minutes and gigabytes.
MOST_ROWS_IN_R = 2_000


def contenders(name: str, n: int, p: int) -> dict[str, Any]:
    x = table(n, p)
    figure, in_r = FIGURES[name]
    found: dict[str, Any] = {"ours": partial(plots.to_svg, figure, princomp(x))}
    if in_r and n <= MOST_ROWS_IN_R:
        found["R"] = R(f"{{svg(tempfile()); {in_r}; dev.off()}}", setup="pc <- princomp(x)", x=x)
    return found


def cases() -> Iterator[Case]:
    for n, p, large in [(50, 4, False), (2_000, 20, False), (1_000_000, 20, True)]:
        for name in FIGURES:
            yield Case(f"{name} {n:,}×{p}", partial(contenders, name, n, p), large=large)
