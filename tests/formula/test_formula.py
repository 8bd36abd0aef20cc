import pickle

import numpy as np
import pandas as pd
import pytest

from princomp import DataError, FormulaError, LimitError, data, prcomp, predict, princomp
from princomp.formula import model_frame, parse_formula
from tests.support import assert_close, stored

R = stored("core/formulas")
DATA = pd.DataFrame(R["data"], index=range(1, 7), dtype=float)


@pytest.mark.parametrize("case", R["formulas"], ids=lambda case: case["text"])
def test_equals_model_matrix(case):
    frame = model_frame(case["text"], DATA)
    assert str(parse_formula(case["text"])) == case["deparsed"]
    assert frame.labels == case["labels"]
    assert frame.index.tolist() == case["rows"]
    for ours, theirs in zip(frame.values.T, np.array(case["values"]).T, strict=True):
        assert_close(ours, theirs)


@pytest.mark.parametrize(
    ("text", "marked"),
    [("~ a + * b", "*"), ("~ a b", "b"), ("~ log(a))", ")"), ("~ a + $", "$"), ("~ a + zz", "z")],
)
def test_an_error_marks_the_place(text, marked):
    with pytest.raises(FormulaError) as raised:
        model_frame(text, DATA)
    *_, shown, pointer = str(raised.value).splitlines()
    assert shown[pointer.index("^")] == marked


@pytest.mark.parametrize(
    "text",
    [
        "~ __import__('os').system('touch ran')",
        "~ I(open(a))",
        "~ I(a.__class__)",
        "~ eval(a)",
        "~ `exec`(a)",
        "~ I([a for a in b])",
        "~ sqrt(a, b)",
        "~ I()",
        "~ cbind()",
        "~ round(a, b)",
        "~ scale(a, b)",
        "~ a^NA",
        "cbind(a, b) ~ c",
        "~",
        "~ 1",
        "a + b",
        "~ (a",
    ],
)
def test_anything_but_the_known_syntax_is_refused(text):
    with pytest.raises(FormulaError):
        model_frame(text, DATA)


@pytest.mark.parametrize(
    "text",
    ["~" + "(" * 500 + "x0" + ")" * 500, "~ " + "-" * 500 + "x0", "~" + "x0 + " * 30_000, "~ .^30"],
    ids=["brackets", "signs", "length", "expansion"],
)
def test_limits(text):
    with pytest.raises(LimitError):
        model_frame(text, pd.DataFrame(np.ones((3, 40))).add_prefix("x"))


def test_a_long_sum_is_within_the_limits():
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(5, 2000))).add_prefix("x")
    fit = prcomp("~" + " + ".join(frame.columns), data=frame)
    assert_close(fit.sdev, prcomp(frame).sdev)


def test_predict_uses_the_means_and_scales_of_the_fitted_rows():
    cars = data("mtcars")
    fit = princomp("~ scale(mpg) + log(hp) + I(wt - mean(wt)) + cbind(qsec, drat)", data=cars)
    fit = pickle.loads(pickle.dumps(fit))
    new = cars[["drat", "qsec", "wt", "hp", "mpg"]]
    assert_close(predict(fit, new.iloc[3:6]), fit.scores.iloc[3:6])
    assert_close(predict(fit, new.iloc[:1]), fit.scores.iloc[:1])
    with pytest.raises(DataError, match="lacks 'hp'"):
        predict(fit, new.drop(columns="hp"))
