import pickle

import numpy as np
import pytest

from princomp.errors import ArgumentError, DataError, FormulaError, NotApplicableError
from princomp.stats import pcr, predict, summary
from tests.diagnostics.examples import normal, table
from tests.support import assert_close, stored

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize("r", stored("diagnostics/pcr"), ids=lambda r: r["formula"])
def test_equals_pls(r):
    x = table(r["table"])
    arguments = {name.replace(".", "_"): value for name, value in r["arguments"].items()}
    model = pickle.loads(pickle.dumps(pcr(r["formula"], x, **arguments)))
    assert model.ncomp == r["ncomp"]
    np.testing.assert_allclose(model.coefficients, r["coefficients"], rtol=1e-8)
    assert_close(model.fitted_values, r["fitted"])
    assert_close(predict(model, x.iloc[:4] * 1.1, ncomp=2), r["predicted"])
    assert_close(model.r_squared, r["r_squared"])
    if r["rmsep"]:
        assert_close([model.baseline_rmsep, *model.rmsep], r["rmsep"])
    assert str(summary(model)) == r["summary"]
    assert str(model).startswith(r["text"] + "\nCall:\npcr(formula = ")


@pytest.mark.parametrize("scale", [False, True])
def test_all_components_give_least_squares_whatever_the_units(scale):
    x = normal(9000, 5)
    expected = np.linalg.lstsq(x.assign(x1=1), x.x1)[0]
    units = np.array([1, 1e-8, 1e8, 1, 1e-4])
    model = pcr("x1 ~ .", x * units, scale=scale)
    assert_close(model.coefficients * units, expected)
    assert_close(model.fitted_values + model.residuals, x.x1)


def test_leave_one_out_equals_refitting_even_where_a_fold_loses_a_variable():
    x = normal(40, 4).assign(once=np.arange(40) == 3).astype(float)
    errors = []
    for row in x.index:
        rest = x.drop(index=row)
        model = pcr("x1 ~ .", rest.loc[:, rest.std() > 0], ncomp=2, scale=True)
        errors.append(model.predict(x.loc[[row]]).iloc[0] - x.x1[row])
    found = pcr("x1 ~ .", x, scale=True, validation="LOO").rmsep[2]
    assert_close(found, np.sqrt(np.mean(np.square(errors))))


def test_the_call_is_written_as_in_r():
    cars = table("cars")
    model = pcr("mpg~.", cars, 2, scale=True)
    assert str(model.call) == "pcr(formula = mpg ~ ., data = cars, ncomp = 2, scale = TRUE)"


def test_random_segments_follow_the_seed():
    first, again, other = (
        pcr("mpg ~ .", table("cars"), validation="CV", seed=seed).rmsep for seed in (1, 1, 2)
    )
    assert first.equals(again)
    assert not first.equals(other)


def test_aliased_predictors_lower_the_number_of_components():
    x = normal(30, 4).assign(total=lambda x: x.x2 + x.x3, constant=0.1)
    assert_close(pcr("x1 ~ .", x).fitted_values, pcr("x1 ~ x2 + x3 + x4", x).fitted_values)
    with pytest.raises(NotApplicableError, match="only 3 components"):
        pcr("x1 ~ .", x, ncomp=4)


def test_incomplete_rows_are_left_out_or_padded():
    x = table("cars")
    x.iloc[0, 0] = x.iloc[1, 3] = np.nan
    model = pcr("mpg ~ .", x, ncomp=2)
    assert list(model.omitted) == list(x.index[:2])
    assert model.fitted_values.index.equals(x.index[2:])
    padded = pcr("mpg ~ .", x, ncomp=2, na_action="na_exclude").residuals
    assert list(padded.isna()) == [True, True] + [False] * 30


@pytest.mark.parametrize(
    ("formula", "arguments", "error", "words"),
    [
        ("~ .", {}, FormulaError, "response"),
        ("mpg ~ .", {"ncomp": 11}, ArgumentError, "Invalid number of components"),
        ("mpg ~ .", {"validation": "boot"}, ArgumentError, "LOO"),
        ("mpg ~ .", {"validation": "CV", "segments": 1}, ArgumentError, "segments"),
        ("mpg ~ wt + I(0 * hp)", {"scale": True}, NotApplicableError, "constant"),
        ("mpg ~ I(0 * hp)", {}, NotApplicableError, "do not vary"),
        ("I(0 * mpg) ~ wt", {}, NotApplicableError, "constant"),
        ("mpg ~ log(am)", {}, DataError, "infinite"),
        ("mpg ~ wt", {"subset": np.arange(32) < 2, "validation": "LOO"}, NotApplicableError, "few"),
    ],
)
def test_refusals(formula, arguments, error, words):
    with pytest.raises(error, match=words):
        pcr(formula, table("cars"), **arguments)
