import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from princomp import cor, cov, prcomp, predict, princomp
from tests.support import assert_close


@st.composite
def tables(draw):
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    p = draw(st.integers(1, 8))
    n = p + draw(st.sampled_from([2, 10, 100, 3000]))
    x = rng.normal(size=(n, p)) @ rng.normal(size=(p, p)) + rng.normal(size=p) * 10
    return x * 10.0 ** draw(st.integers(-20, 20))


def fits(x, scaled):
    return princomp(x, cor=scaled), prcomp(x, scale=scaled)


@given(tables(), st.booleans())
def test_loadings_are_orthonormal(x, scaled):
    for fit in fits(x, scaled):
        assert_close(fit.axes.T @ fit.axes, np.eye(x.shape[1]))


@given(tables(), st.booleans())
def test_variances_sum_to_the_trace(x, scaled):
    for fit in fits(x, scaled):
        trace = x.shape[1] if scaled else x.var(axis=0, ddof=fit.ddof).sum()
        assert_close((fit.sdev**2).sum(), trace)


@given(tables(), st.booleans())
def test_scores_are_uncorrelated_with_the_variances_of_the_fit(x, scaled):
    for fit in fits(x, scaled):
        assert_close(np.cov(fit.predict().T, ddof=fit.ddof), np.diag(fit.sdev**2))
        assert_close(predict(fit, x), fit.predict())


@given(tables())
def test_first_loadings_are_not_negative(x):
    assert (princomp(x).loadings.iloc[0] >= 0).all()


@given(tables(), st.sampled_from(["pearson", "spearman"]))
def test_pairwise_equals_complete_without_gaps(x, method):
    assert_close(cor(x, use="pairwise", method=method), cor(x, method=method))
    assert_close(cov(x, use="pairwise"), cov(x))
