"""The diagnostics, `pcr`, `dist` and `cmdscale`, against R's packages or the plain R for each."""

from collections.abc import Iterator
from functools import partial

import numpy as np

import princomp as pp
from benchmarks.harness import Case, R, table

SMALL, MEDIUM, TALL, TEN_TIMES = (50, 4), (1000, 20), (100_000, 20), (1_000_000, 20)

SETUP = """
pc <- prcomp(x, scale. = TRUE); l <- pc$sdev^2; n <- nrow(x); p <- ncol(x)
S <- cov(x); m <- colMeans(x); frame <- as.data.frame(x)
root <- function(e) e$vectors %*% (t(e$vectors) / sqrt(e$values))
whiten <- function(x) scale(x, scale = FALSE) %*% root(eigen(cov(x)))
"""
PERMUTED = "replicate({draws}, eigen(cor(apply(x, 2, sample)), TRUE, TRUE)$values)"
RESAMPLED = "replicate({draws}, eigen(cor(x[sample(n, replace = TRUE), ]), TRUE, TRUE)$values)"
FACTO = "FactoMineR::PCA(x, ncp = p, graph = FALSE)"
PCR = "pls::pcr(V1 ~ ., data = frame, ncomp = 3, scale = TRUE, validation = '{}')"


def facto(x, pc):
    """What FactoMineR::PCA returns, the fit included."""
    pc = pp.prcomp(x, scale=True)
    return [f(pc, of) for f in (pp.contributions, pp.cos2) for of in ("variables", "rows")]


def rules(x, pc):
    by_size = pp.cumulative_rule, pp.mean_rule, pp.elbow_rule, pp.broken_stick_rule
    return [rule(pc) for rule in (*by_size, pp.equal_eigenvalues_rule, pp.eigenvalues)]


def regression(validation, x, pc):
    return pp.pcr("V1 ~ .", x, ncomp=3, scale=True, validation=validation).fitted_values


def density(x, pc):
    return pp.dmvnorm(x, pc.means, pc.covariance)


# Name: our call, R's or None, and the most rows at which R's is worth waiting for.
ANY = TEN_TIMES[0]
STATISTICS = {
    "total_variance": (lambda x, pc: pp.total_variance(x), "sum(diag(cov(x)))", ANY),
    "generalised_variance": (lambda x, pc: pp.generalised_variance(x), "det(cov(x))", ANY),
    "dmvnorm": (density, "mvtnorm::dmvnorm(x, m, S)", ANY),
    "data_ellipse": (
        lambda x, pc: pp.data_ellipse(x[:, :2]),
        "car::dataEllipse(x[, 1], x[, 2], levels = 0.95, draw = FALSE)",
        ANY,
    ),
    "chisq_quantiles": (
        lambda x, pc: pp.chisq_quantiles(x),
        "cbind(qchisq(ppoints(n), p), sort(mahalanobis(x, colMeans(x), cov(x))))",
        ANY,
    ),
    "mardia_test": (lambda x, pc: pp.mardia_test(x), "psych::mardia(x, plot = FALSE)", 1000),
    "mvshapiro_test": (
        lambda x, pc: pp.mvshapiro_test(x, max_rows=5000),
        "apply(whiten(x), 2, shapiro.test)",
        1000,
    ),
    "hz_test": (lambda x, pc: pp.hz_test(x), "sum(exp(-dist(whiten(x))^2))", 1000),
    "sphericity_test": (
        lambda x, pc: pp.sphericity_test(x),
        "psych::cortest.bartlett(cor(x), n)",
        ANY,
    ),
    "kmo": (lambda x, pc: pp.kmo(x), "psych::KMO(x)", ANY),
    "n_components": (lambda x, pc: pp.n_components(pc, data=x), None, 0),
    "parallel_analysis": (
        lambda x, pc: pp.parallel_analysis(pc, draws=200, data=x),
        PERMUTED.format(draws=200),
        1000,
    ),
    "sdev_intervals": (
        lambda x, pc: pp.sdev_intervals(pc, draws=200, data=x),
        RESAMPLED.format(draws=200),
        1000,
    ),
    "correlations": (lambda x, pc: pp.correlations(pc), "cor(x, pc$x)", ANY),
    "contributions and cos2": (facto, FACTO, TALL[0]),
    "reconstruct": (
        lambda x, pc: pp.reconstruct(pc, 2),
        "t(pc$rotation[, 1:2] %*% t(pc$x[, 1:2]) * pc$scale + pc$center)",
        ANY,
    ),
    "dependencies": (lambda x, pc: pp.dependencies(x), None, 0),
    "outliers": (
        lambda x, pc: pp.outliers(pc, 2),
        "data.frame(mahalanobis(pc$x[, 1:2], 0, diag(l[1:2])), rowSums(pc$x[, -(1:2)]^2))",
        ANY,
    ),
    "outlier_influence": (
        lambda x, pc: pp.outlier_influence(pc, 2, range(5)),
        "for (i in 1:5) prcomp(x[-i, ], scale. = TRUE, retx = FALSE)",
        TALL[0],
    ),
    "pcr": (partial(regression, "none"), PCR.format("none"), ANY),
    "pcr CV": (partial(regression, "CV"), PCR.format("CV"), TALL[0]),
}
# Their cost is the same for any number of rows.
OF_EIGENVALUES = {
    "ellipse": (lambda x, pc: pp.ellipse(np.eye(2)), "ellipse::ellipse(diag(2))", ANY),
    "bstick": (lambda x, pc: pp.bstick(pc), "vegan::bstick(pc)", ANY),
    "retention rules": (rules, None, 0),
    "outlier_limits": (lambda x, pc: pp.outlier_limits(pc, 2), None, 0),
}
# Not for tall tables: R is quadratic in the rows, and so is a distance matrix.
OF_FEW_ROWS = {
    "pcr LOO": (partial(regression, "LOO"), PCR.format("LOO"), 1000),
    "dist": (lambda x, pc: pp.dist(x), "dist(x)", 1000),
    "cmdscale": (lambda x, pc: pp.cmdscale(pp.dist(x)), "cmdscale(dist(x))", 1000),
}


def contenders(ours, code, most_rows, n, p):
    x = table(n, p)
    found = {"ours": partial(ours, x, pp.prcomp(x, scale=True))}
    return found | ({"R": R(code, x=x, setup=SETUP)} if n <= most_rows else {})


def cases() -> Iterator[Case]:
    for name, entry in (STATISTICS | OF_EIGENVALUES | OF_FEW_ROWS).items():
        shapes = [SMALL]
        if name not in OF_EIGENVALUES:
            shapes.append(MEDIUM if entry[2] == MEDIUM[0] else TALL)
        if name in STATISTICS:
            shapes.append(TEN_TIMES)
        for n, p in shapes:
            build = partial(contenders, *entry, n, p)
            yield Case(f"{name} {n:,}×{p}", build, large=(n, p) == TEN_TIMES)
