from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

from princomp import prcomp, princomp, scale
from princomp.checks import compare
from tests.checks.saved import frame, printed, rds, wrong

ARRESTS = frame("USArrests").astype(float)
X = ARRESTS.to_numpy()
Z = (X - X.mean(axis=0)) / X.std(axis=0)  # As StandardScaler scales.
AIR = frame("airquality")
WEATHER = AIR[["Ozone", "Wind", "Temp"]]


def estimator(x, k=None):
    """The attributes of scikit-learn's PCA, with its rule for signs."""
    _, values, axes = np.linalg.svd(x - x.mean(axis=0), full_matrices=False)
    axes = axes * np.sign(axes[range(len(axes)), np.abs(axes).argmax(axis=1)])[:, None]
    variances = values[:k] ** 2 / (len(x) - 1)
    return SimpleNamespace(
        components_=axes[:k], explained_variance_=variances, mean_=x.mean(axis=0), n_samples_=len(x)
    )


def port(x, k=None):
    pca = estimator(x, k)
    scores = (x - pca.mean_) @ pca.components_.T
    return {
        "sdev": np.sqrt(pca.explained_variance_),
        "loadings": pca.components_.T,
        "scores": scores,
    }


def with_cell(table, row, column, value):
    table = table.copy()
    table.loc[row, column] = value
    return table


PORT = port(X)


@pytest.mark.parametrize("results", [PORT, port(X, 2), estimator(X), vars(estimator(X, 3))])
def test_a_right_port_passes(results):
    assert compare(results, rds("svd"))


@pytest.mark.parametrize(
    ("results", "saved", "causes"),
    [
        (PORT, "cov", ["divisor"]),
        (estimator(X), "cov", ["divisor"]),
        (port(Z), "cor", ["divisor"]),
        (port(Z), "svd_scaled", ["divisor"]),
        (estimator(Z), "cor", ["standardised", "divisor"]),
        (PORT, "cor", ["correlations"]),
        (estimator(X), "svd_scaled", ["correlations"]),
        (port(X, 2), "cor", ["correlations", "divisor"]),
        (port(Z), "svd", ["correlations", "divisor"]),
        (PORT | {"loadings": PORT["loadings"] * PORT["sdev"]}, "svd", ["scaled loadings"]),
        ({"loadings": PORT["loadings"] * PORT["sdev"]}, "cov", ["scaled loadings", "divisor"]),
        (PORT | {"loadings": PORT["loadings"].T}, "svd", ["transposed loadings"]),
        ({"loadings": port(X, 2)["loadings"].T}, "cov", ["transposed loadings"]),
        (PORT | {"sdev": PORT["sdev"] ** 2}, "svd", ["variances"]),
        ({"sdev": PORT["sdev"] * 7}, "cov", ["singular values"]),
        (PORT | {"scores": PORT["scores"] / PORT["sdev"]}, "svd", ["whitened"]),
        ({name: x[..., ::-1] for name, x in PORT.items()}, "svd", ["order"]),
        (PORT | {"scores": -PORT["scores"]}, "svd", ["unpaired signs"]),
        (port(X.astype(np.float32)), "svd", ["single precision"]),
        (port(X.T), "svd", ["transposed data"]),
        (estimator(X.T), "svd", ["transposed data"]),
        (port(X[1:]), "svd", ["rows"]),
        (estimator(np.delete(X, 20, axis=0)), "svd", ["rows"]),
        (port(X[:, :3]), "svd", ["columns"]),
        (port(with_cell(ARRESTS, "Ohio", "Rape", 22).to_numpy()), "cov", ["cells"]),
        (prcomp(ARRESTS), "cov", ["divisor"]),
        (prcomp(ARRESTS, scale=True), "cor", ["divisor"]),
        (princomp(ARRESTS), "covmat", ["divisor"]),
        (princomp(ARRESTS), "cor", ["correlations"]),
        (princomp(ARRESTS, scores=False, cor=True), "cov", ["correlations"]),
        (prcomp(ARRESTS), "cor", ["correlations", "divisor"]),
        (prcomp(ARRESTS), "svd_uncentred", ["centring"]),
        (princomp(ARRESTS), "scaled_first", ["standardised"]),
        (prcomp(scale(ARRESTS)), "svd_scaled", ["standardised"]),
        (prcomp(ARRESTS.T), "svd", ["transposed data"]),
        (princomp(X[::-1]), "cov", ["row order"]),
        (princomp(frame("tied").round(2)), "tied", ["cells"]),
        (princomp(WEATHER.fillna(WEATHER.mean())), "air_formula", ["missing values"]),
        (princomp("~ . - Solar.R - Month - Day", AIR), "air_formula", ["missing values"]),
    ],
)
def test_the_cause_is_named(results, saved, causes):
    result = compare(results, rds(saved))
    assert (result.verdict, result.causes) == ("different", causes)


@pytest.mark.parametrize(
    ("table", "saved", "words"),
    [
        (
            with_cell(ARRESTS, "Ohio", "Rape", 22),
            "cov",
            "row Ohio, column Rape has 22 here and 21.4",
        ),
        (ARRESTS.drop(["Iowa", "Utah"]), "cov", "missing values: Iowa, Utah."),
        (ARRESTS.iloc[:31], "first_rows", "dropped them: New Mexico."),
        (ARRESTS.drop(columns="Rape"), "cov", "in R and not here: Rape."),
        (ARRESTS.assign(Extra=X[:, 0] ** 2), "cov", "here and not in R: Extra."),
        (ARRESTS.drop(columns="Rape").assign(New=X[::-1, 0]), "cov", "here: New. Only in R: Rape."),
    ],
)
def test_the_cause_names_the_rows_columns_or_cell(table, saved, words):
    (cause,) = compare(princomp(table), rds(saved)).explanations.values()
    assert words in str(cause)


@pytest.mark.parametrize(
    ("results", "causes"),
    [
        (princomp(ARRESTS, cor=True), ["correlations"]),
        (PORT, ["divisor"]),
        (princomp(pd.concat([ARRESTS.iloc[:9], ARRESTS.iloc[:1] + 1, ARRESTS.iloc[9:]])), ["rows"]),
        (princomp(ARRESTS.assign(Extra=X[:, 0] ** 2)), ["columns"]),
    ],
)
def test_causes_are_tried_against_printed_text(results, causes):
    assert compare(results, printed("USArrests")).causes == causes


@pytest.mark.parametrize(
    ("results", "reference"),
    [
        (princomp(ARRESTS, cor=True), wrong("sdev")),
        (princomp(ARRESTS, cor=True), wrong("nan_sdev")),
        (princomp(ARRESTS), wrong("sdev")),
        (prcomp(ARRESTS, scale=True), wrong("sdev")),
        (PORT | {"sdev": PORT["sdev"] * 1.0001}, rds("svd")),
        (PORT | {"sdev": PORT["sdev"] * 1.0001}, rds("cov")),
        (PORT | {"loadings": PORT["loadings"] * [1, 2, 3, 4]}, rds("svd")),
        (princomp(np.random.default_rng(0).normal(size=(50, 4))), rds("cov")),
    ],
)
def test_a_cause_that_does_not_account_for_everything_is_not_named(results, reference):
    result = compare(results, reference)
    assert (result.verdict, result.causes) == ("different", [])
    assert "No usual cause" in str(result)
