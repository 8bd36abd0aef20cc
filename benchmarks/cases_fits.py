"""princomp and prcomp. A timed fit includes reading its sdev, loadings and scores."""

from functools import partial

import pandas as pd

from benchmarks.harness import Case, R, table
from princomp import prcomp, princomp

SHAPES = [(50, 4), (1000, 20), (1_000_000, 20), (200_000, 100), (20_000, 1000), (200, 20_000)]
TENFOLD = [(10_000_000, 20), (2_000_000, 100), (200, 200_000)]


def by_eigen(x):
    fit = princomp(x)
    return fit.sdev, fit.loadings, fit.scores


def by_svd(x):
    fit = prcomp(x)
    return fit.sdev, fit.rotation, fit.x


def scikit_learn(x):
    from sklearn.decomposition import PCA

    return PCA().fit_transform(x)


def contenders(name, n, p, with_r=True):
    x, fit = table(n, p), by_eigen if name == "princomp" else by_svd
    frame = pd.DataFrame(x).add_prefix("x")
    found = {"ours": lambda: fit(x), "ours, frame": lambda: fit(frame)}
    if with_r:
        found["R"] = R(f"{name}(x)", x=x)
    found["scikit-learn"] = lambda: scikit_learn(x)
    if n > 1000:
        found["BLAS"] = lambda: x @ (x.T @ x)
    return found


def on_dask(n, p):
    import dask.array as da

    x = da.from_array(table(n, p), chunks=(n // 10, p))
    return {
        "ours": lambda: princomp(x).scores.compute(),
        "Dask's SVD": lambda: da.linalg.svd(x - x.mean(axis=0))[0].compute(),
    }


def cases():
    for name in ("princomp", "prcomp"):
        for n, p in SHAPES + TENFOLD:
            large = (n, p) in TENFOLD
            if n > p or name == "prcomp":
                yield Case(f"{name} {n:,}×{p:,}", partial(contenders, name, n, p, not large), large)
    yield Case("princomp on Dask 1,000,000×20", partial(on_dask, 1_000_000, 20))
