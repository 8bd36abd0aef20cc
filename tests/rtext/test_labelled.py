import pickle

import pandas as pd
import pytest

from princomp import (
    ArgumentError,
    Matrix,
    Vector,
    colMeans,
    cov,
    cov_wt,
    data,
    options,
    prcomp,
    princomp,
    rprint,
    scale,
    summary,
)

X = data("USArrests")


def test_options_are_restored():
    usual = str(colMeans(X))
    with options(digits=2):
        assert str(colMeans(X)) != usual
    assert str(colMeans(X)) == usual
    earlier = options(width=12)
    assert str(colMeans(X)) != usual
    options(earlier)
    assert str(colMeans(X)) == usual


def test_a_bad_option_changes_nothing():
    usual = str(colMeans(X))
    with pytest.raises(ArgumentError, match="from 10 to 10000"):
        options(digits=2, width=1)
    with pytest.raises(ArgumentError, match="unused argument"):
        rprint(1.0, cutoff=0)
    assert str(colMeans(X)) == usual


def test_types_survive_slicing_and_arithmetic():
    s = cov(X)
    assert all(type(m) is Matrix for m in (s * 2, s.iloc[:2], s.T, abs(s), s @ s, round(s, 1)))
    assert all(type(v) is Vector for v in (s.Rape, s.sum(), s.iloc[0] ** 2, s.Rape.cumsum()))


@pytest.mark.parametrize(
    "result",
    [
        princomp(X),
        prcomp(X),
        summary(princomp(X), True),
        princomp(X).loadings,
        scale(X),
        cov_wt(X),
        colMeans(X),
        summary(X),
    ],
    ids=lambda result: type(result).__name__,
)
def test_results_pickle_and_show_as_html(result):
    assert str(pickle.loads(pickle.dumps(result))) == str(result)
    html = result._repr_html_()
    assert "<table" in html
    assert "Murder" in html


def test_names_stay_text():
    means = colMeans(pd.DataFrame({"<script>": [1, 2], "\x1b[31m": [3, 4]}))
    assert "<script>" not in means._repr_html_()
    assert "\x1b" not in str(means)
