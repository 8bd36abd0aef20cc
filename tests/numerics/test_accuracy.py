import functools
import tracemalloc

import numpy as np
import pandas as pd
import pytest

from princomp import cor, cov, prcomp, princomp, scale
from princomp.numerics import Moments, largest
from tests.support import assert_close


def correlated(n, p, seed=0):
    rng = np.random.default_rng(seed)
    return rng.normal(size=(n, p)) @ rng.normal(size=(p, p))


def with_singular_values(n, p, last):
    rng = np.random.default_rng(1)
    k = min(n, p)
    left, right = (np.linalg.qr(rng.normal(size=(size, k)))[0] for size in (n, p))
    return left * np.geomspace(1, last, k) @ right.T


@pytest.mark.parametrize("n", [50, 5000, 200_000])
@pytest.mark.parametrize("fit", [princomp, prcomp])
def test_an_offset_costs_no_digits(fit, n):
    x = correlated(n, 5) + 1e8
    np.testing.assert_allclose(fit(x).sdev, fit(x - 1e8).sdev, rtol=1e-9)


@pytest.mark.parametrize("last", [1e-1, 2e-3, 1e-4, 1e-6])
@pytest.mark.parametrize("shape", [(5000, 8), (100_000, 8), (2000, 300), (20, 3000)])
@pytest.mark.parametrize("center", [True, False])
def test_prcomp_equals_a_full_svd_however_conditioned(shape, last, center):
    x = with_singular_values(*shape, last)
    _, values, right = np.linalg.svd(x - center * x.mean(axis=0), full_matrices=False)
    fit, rank = prcomp(x, center=center), min(shape[0] - center, shape[1])
    np.testing.assert_allclose(fit.sdev[:rank] * (len(x) - 1) ** 0.5, values[:rank], rtol=1e-8)
    assert (fit.sdev[rank:] < 1e-12).all()
    assert_close(fit.rotation.iloc[:, :4], right[:4].T)
    assert_close(fit.rotation.T @ fit.rotation, np.eye(len(values)))


@pytest.mark.parametrize("p", [6, 40])
def test_small_components_survive_mixed_units(p):
    rng = np.random.default_rng(2)
    x = rng.normal(size=(300, p)) * 10.0 ** rng.uniform(-6, 6, p)
    logs = np.linalg.slogdet(np.corrcoef(x.T))[1] + np.log(x.var(axis=0)).sum()
    assert 2 * np.log(princomp(x).sdev).sum() == pytest.approx(logs, abs=1e-6)


@pytest.mark.parametrize("n", [7, 3000, 300_000])
def test_a_constant_column_is_exactly_constant(n):
    x = np.column_stack([correlated(n, 2), np.full(n, 0.1)])
    assert not cov(x).iloc[2].any()
    assert scale(x).iloc[:, 2].isna().all()
    with pytest.raises(ValueError, match="constant variable: 'V3'"):
        princomp(x, cor=True)
    with pytest.raises(ValueError, match="unit variance: 'V3'"):
        prcomp(x, scale=True)


@pytest.mark.parametrize("n", [30, 30_000])
@pytest.mark.parametrize("unit", [1e-170, 1e-160, 1e170])
def test_squares_out_of_range_are_right_or_refused(n, unit):
    x = correlated(n, 3)
    assert_close(cor(x * unit), cor(x))
    assert_close(prcomp(x * unit).sdev / unit, prcomp(x).sdev)
    for refused in (lambda: princomp(x * unit), lambda: prcomp(x * unit, scale=True)):
        with pytest.raises(ValueError, match="infinite or missing values"):
            refused()


def test_merged_moments_equal_those_of_the_whole():
    x = np.sort(correlated(1000, 4), axis=0) + 1e8
    merged = functools.reduce(Moments.merge, map(Moments.of, np.split(x, [0, 1, 400, 400, 990])))
    assert merged.n == len(x)
    assert_close(merged.covariance(), np.cov((x - 1e8).T), 1e-12)


def test_pairwise_survives_common_rows_far_from_the_mean():
    x = correlated(4000, 3)
    x[2000:, 0] += 1e9
    x[2000:, 1] = np.nan
    assert_close(cor(x, use="pairwise").iloc[0, 1], np.corrcoef(x[:2000, :2].T)[0, 1])


CONTAINERS = {
    "array": lambda x: x,
    "float32": lambda x: x.astype(np.float32),
    "frame": pd.DataFrame,
    "mixed frame": lambda x: pd.DataFrame(x).astype({3: int}),
}


@pytest.mark.parametrize("container", CONTAINERS)
@pytest.mark.parametrize("fit", [princomp, prcomp])
def test_a_tall_fit_does_not_copy_its_input(fit, container):
    x = CONTAINERS[container](correlated(500_000, 20) * 10 + 100)
    fit(x)  # Imports are not the fit's memory.
    tracemalloc.start()
    result = fit(x)
    scores = result.predict()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    values = np.asarray(x)
    assert peak - scores.size * 8 < values.nbytes / 10
    expected = np.linalg.eigvalsh(np.cov(values.astype(float).T, ddof=result.ddof))[::-1]
    assert_close(result.sdev**2, expected)
    assert_close(result.data.iloc[::1000], values[::1000])


def test_hundreds_of_variables_of_very_different_sizes_keep_their_small_components():
    rng = np.random.default_rng(0)
    x = rng.normal(size=(700, 320)) * np.geomspace(1e5, 1e-5, 320)
    # With the largest first, the triangle of a QR holds the small singular values in full.
    expected = np.linalg.svd(np.linalg.qr(x - x.mean(axis=0), "r"), compute_uv=False) / 700**0.5
    np.testing.assert_allclose(princomp(rng.permutation(x, axis=1)).sdev, expected, rtol=1e-6)


@pytest.mark.parametrize("count", [0, 1, 7, 45, 50, 60])
def test_largest_is_the_start_of_a_stable_sort(count):
    values = np.random.default_rng(count).integers(0, 6, 50).astype(float)
    values[::7] = np.nan
    assert largest(values, count).tolist() == np.argsort(-values, kind="stable")[:count].tolist()
