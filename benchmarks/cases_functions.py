"""R's other functions and its printing."""

import contextlib
import io
from functools import partial

import numpy as np
import pandas as pd

import princomp
from benchmarks.harness import Case, R, table

# name: our code, R's code, a Python peer. x is a matrix, d the same as a frame, g has gaps.
ON_TABLES = {
    "cov": ("cov(x)", "cov(x)", "np.cov(x, rowvar=False)"),
    "cor": ("cor(x)", "cor(x)", "np.corrcoef(x, rowvar=False)"),
    "cor, pairwise": ("cor(g, use='pair')", "cor(g, use='pair')", "pd.DataFrame(g).corr()"),
    "cor, Spearman": ("cor(x, method='s')", "cor(x, method='s')", "d.corr('spearman')"),
    "colMeans": ("colMeans(x)", "colMeans(x)", "d.mean()"),
    "var, sd": ("var(x), sd(v)", "var(x); sd(v)", "d.cov(), v.std(ddof=1)"),
    "cov_wt": ("cov_wt(x, w)", "cov.wt(x, w)", "np.cov(x, rowvar=False, aweights=w)"),
    "scale": ("scale(x)", "scale(x)", "(d - d.mean()) / d.std()"),
    "mahalanobis": ("mahalanobis(x, m, S)", "mahalanobis(x, m, S)", None),
    "na_omit, na_fail": (
        "na_omit(h), na_fail(d)",
        "na.omit(h); na.fail(d)",
        "h.dropna(), d.isna().any()",
    ),
    "predict": ("predict(pc, d)", "predict(pc, d)", None),
    "formula fit": (
        "princomp('~ . + log(abs(V1))', d).scores",
        "princomp(~ . + log(abs(V1)), d)",
        None,
    ),
    "print summary of a table": (
        "print(summary(d))",
        "capture.output(summary(d))",
        "print(d.describe())",
    ),
    "print summary of a fit": (
        "print(summary(pc, loadings=True)), print(loadings(pc))",
        "capture.output(summary(pc, loadings = TRUE), loadings(pc))",
        None,
    ),
    "print scores": ("rprint(pc.scores)", "sink(nullfile()); print(pc$scores); sink()", None),
}
ON_MATRICES = {
    "eigen": ("eigen(S)", "eigen(S)", "np.linalg.eigh(S)"),
    "det": ("det(C)", "det(C)", "np.linalg.det(C)"),
    "cov2cor": ("cov2cor(S)", "cov2cor(S)", None),
}
KENDALL = ("cor(x, method='k')", "cor(x, method='k')", "d.corr('kendall')")
R_SETUP = """d <- as.data.frame(x); h <- as.data.frame(g); v <- x[, 1]; w <- abs(v)
S <- crossprod(scale(x, scale = FALSE)) / nrow(x); C <- cov2cor(S)
m <- colMeans(x); pc <- princomp(d)"""


def contenders(codes, n, p):
    x = table(n, p)
    g = np.where(np.random.default_rng(1).random(x.shape) < 0.02, np.nan, x)
    d = pd.DataFrame(x, columns=[f"V{j + 1}" for j in range(p)])
    names = {name: getattr(princomp, name) for name in princomp.__all__}
    names |= {"np": np, "pd": pd, "x": x, "g": g, "d": d, "h": pd.DataFrame(g, columns=d.columns)}
    names |= {"v": x[:, 0].copy(), "w": abs(x[:, 0]), "S": np.cov(x.T), "m": x.mean(axis=0)}
    names["C"] = np.corrcoef(x.T)
    names["pc"] = princomp.princomp(d)

    def call(code):
        compiled = compile(code, "<benchmark>", "eval")
        if "print" not in code:
            return lambda: eval(compiled, names)

        def quietly():
            with contextlib.redirect_stdout(io.StringIO()):
                eval(compiled, names)

        return quietly

    ours, r, peer = codes
    found = {"ours": call(ours)}
    if "(x" in ours:
        found["ours, frame"] = call(ours.replace("(x", "(d"))
    found["R"] = R(r, R_SETUP, x=x, g=g)
    return found | ({"NumPy" if peer.startswith("np") else "pandas": call(peer)} if peer else {})


def cases():
    shapes = {name: [(50, 4), (200_000, 20)] for name in ON_TABLES}
    shapes["cov"] = shapes["cor"] = [
        (50, 4),
        (1000, 20),
        (1_000_000, 20),
        (200_000, 100),
        (20_000, 1000),
    ]
    shapes["print summary of a fit"] = [(50, 4), (1000, 100)]
    shapes |= {name: [(50, 4), (2000, 500)] for name in ON_MATRICES}
    shapes["cor, Kendall"] = [(50, 4), (5000, 10)]
    for name, codes in (ON_TABLES | {"cor, Kendall": KENDALL} | ON_MATRICES).items():
        for n, p in shapes[name]:
            size = f"{p}×{p}" if name in ON_MATRICES else f"{n:,}×{p:,}"
            yield Case(f"{name} {size}", partial(contenders, codes, n, p))
