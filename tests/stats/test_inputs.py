import contextlib
import pickle
import warnings

import numpy as np
import pandas as pd
import polars as pl
import pytest

import princomp as package
from princomp import (
    ArgumentError,
    DataError,
    colMeans,
    cor,
    cov,
    cov_wt,
    data,
    mahalanobis,
    na_omit,
    prcomp,
    predict,
    princomp,
    scale,
    summary,
)
from tests.support import assert_close

WHOLE = np.random.default_rng(0).integers(0, 120, size=(30, 3))
FRAME = pd.DataFrame(WHOLE, columns=list("abc"))
CONTAINERS = {
    **{name: WHOLE.astype(name) for name in ("int8", "uint8", "float16", "float32", ">f8", "O")},
    "longdouble": WHOLE.astype(np.longdouble),
    "fortran": np.asfortranarray(WHOLE, dtype=float),
    "strided": np.repeat(WHOLE, 2, axis=0)[::2],
    "masked": np.ma.array(WHOLE),
    "records": FRAME.to_records(index=False),
    "lists": WHOLE.tolist(),
    "mapping": FRAME.to_dict("list"),
    "polars": pl.DataFrame(FRAME.to_dict("list")),
    **{f"frame {t}": FRAME.astype(t) for t in ("Int64", "Float32", "int64[pyarrow]", "object")},
}
FUNCTIONS = [
    lambda x: princomp(x).scores,
    lambda x: prcomp(x, scale=True).x,
    lambda x: princomp("~ .", data=x).scores,
    lambda x: cor(x, method="kendall"),
    lambda x: cov_wt(x).cov,
    colMeans,
    cov,
    scale,
    na_omit,
]


@pytest.mark.parametrize("name", CONTAINERS)
def test_every_container_gives_the_same_and_is_not_changed(name):
    x = CONTAINERS[name]
    before = repr(x)
    for function in FUNCTIONS:
        assert_close(function(x), function(WHOLE.astype(float)))
    assert repr(x) == before


@pytest.mark.parametrize(
    "x",
    [
        [[1, 2], [None, 4], [5, 9]],
        [[1, 2], [pd.NA, 4], [5, 9]],
        np.ma.array([[1, 2], [0, 4], [5, 9]], mask=[[0, 0], [1, 0], [0, 0]]),
        pd.DataFrame({"a": [1, None, 5], "b": [2, 4, 9]}, dtype="Int64"),
        pd.DataFrame({"a": [1, None, 5], "b": [2, 4, 9]}, dtype="double[pyarrow]"),
        pl.DataFrame({"a": [1, None, 5], "b": [2, 4, 9]}),
    ],
)
def test_every_kind_of_missing_value(x):
    assert colMeans(x, na_rm=True).tolist() == [3, 5]
    assert len(na_omit(x)) == 2
    with pytest.raises(DataError, match=r"missing in column '(a|V1)', row 2"):
        princomp(x)


@pytest.mark.parametrize("n", [20, 60_000])
@pytest.mark.parametrize("function", [princomp, prcomp])
def test_a_fit_cannot_be_changed(function, n):
    x = pd.DataFrame(np.random.default_rng(1).normal(size=(n, 3)), columns=list("abc"))
    fit = function(x)
    before = pickle.loads(pickle.dumps(fit))
    x.iloc[:] = 0
    x.columns.name = x.index.name = "changed"
    for part in (fit.sdev, fit.center, fit.axes, fit.predict(), fit.data):
        part.index.name = "changed"
        with contextlib.suppress(ValueError), warnings.catch_warnings():
            warnings.simplefilter("ignore")
            part.iloc[0] = 99
    with pytest.raises(AttributeError):
        fit.sdev = 1
    assert str(fit) == str(before)
    for name in ("center", "axes", "coordinates", "data"):
        assert getattr(fit, name).equals(getattr(before, name))
        assert getattr(fit, name).index.name is None


def test_scores_are_an_ordinary_frame_that_joins_back():
    iris = data("iris").sample(20, random_state=0)
    scores = princomp(iris.iloc[:, :4]).scores
    scores.iloc[:, 0] *= -1
    scores["Species"] = iris.Species
    assert iris.join(scores.add_suffix("2")).eval("Species == Species2").all()
    assert "Species" in str(scores.head())
    assert scores.groupby("Species", observed=True).mean().shape == (3, 4)


def test_named_arguments_are_matched_by_name():
    x = data("USArrests")
    backwards = x.iloc[:, ::-1]
    assert_close(mahalanobis(backwards, colMeans(x), cov(x)), mahalanobis(x, colMeans(x), cov(x)))
    assert_close(scale(x, colMeans(backwards), False), scale(x, True, False))
    assert_close(princomp(backwards, covmat=cov_wt(x)).scores, princomp(x).scores)
    assert_close(predict(prcomp(x), backwards.assign(note="text")), prcomp(x).x)
    mask = x.Murder > 5
    assert_close(princomp(x, subset=mask[::-1]).sdev, princomp(x[mask]).sdev)


def test_the_call_names_the_variable_that_was_passed():
    first = second = data("USArrests")
    fits = princomp(second), package.princomp(first, cor=True), princomp(first.iloc[:9])
    arguments = "x = second", "x = first, cor = TRUE", "x = x"
    assert [str(fit.call) for fit in fits] == [f"princomp({each})" for each in arguments]


@pytest.mark.parametrize(
    ("call", "kind", "words"),
    [
        (lambda x: princomp(x, scale=True), ArgumentError, "use cor=True"),
        (lambda x: prcomp(x, cor=True), ArgumentError, "use scale=True"),
        (lambda x: cov(x, metod="k"), ArgumentError, "Did you mean method="),
        (lambda x: summary(princomp(x), loading=True), ArgumentError, "loadings="),
        (lambda x: predict(princomp(x), data=x), ArgumentError, "unused argument"),
        (lambda x: princomp(x, cor="FALSE"), ArgumentError, "True or False"),
        (lambda x: princomp(x, subset=[1, 2, 3]), ArgumentError, "boolean mask"),
        (lambda x: princomp(x, na_action=na_omit), ArgumentError, "with a formula"),
        (lambda x: princomp("~ ."), ArgumentError, "needs data="),
        (lambda x: princomp(), ArgumentError, '"x" is missing'),
        (lambda x: prcomp(x, rank=0), ArgumentError, "at least 1"),
        (lambda x: princomp(x.iloc[:3]), DataError, "3 rows and 4 columns. Use prcomp"),
        (
            lambda x: princomp(x.assign(k=np.inf)),
            DataError,
            "infinite in column 'k', row 'Alabama'",
        ),
        (lambda x: prcomp(x.assign(k="7a")), DataError, "column 'k' is not numeric"),
        (lambda x: princomp(x.assign(k=x.Assault.astype("category"))), DataError, "'k' is not"),
        (lambda x: princomp(x * 1e200), DataError, "too large"),
        (lambda x: princomp([[1, 2], [3]]), DataError, "differ in length"),
        (lambda x: princomp(np.ones((5, 2), complex)), DataError, "not numeric"),
        (lambda x: princomp(covmat=x.iloc[:4]), DataError, "not symmetric"),
        (lambda x: predict(princomp(covmat=cov(x)), x), DataError, "no means"),
        (lambda x: mahalanobis(x, False, np.ones((4, 4))), DataError, "singular"),
    ],
)
def test_bad_input_names_its_cause(call, kind, words):
    with pytest.raises(kind, match=words):
        call(data("USArrests"))
