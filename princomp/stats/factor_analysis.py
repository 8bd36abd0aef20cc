"""`factanal`: factor analysis by maximum likelihood (Lawley and Maxwell 1971)."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from princomp.arguments import as_count, as_number, match_arg, public_with
from princomp.errors import ArgumentError, DataError, quoted
from princomp.formula import Formula
from princomp.formula.design import padded
from princomp.numerics import Floats, project
from princomp.numerics.threads import one_core
from princomp.rtext import RList, format_number, matrix, r_round, vector
from princomp.rtext.rounding import signif
from princomp.stats.called import keeping_call
from princomp.stats.covariance_input import (
    CovarianceInput,
    covariance_of_covmat,
    covariance_of_table,
)
from princomp.stats.fit import component_names, formula_input, refuse_without_formula
from princomp.stats.loading_matrix import Loadings
from princomp.stats.rotation_criteria import CRITERIA, correlations_after, positive_sums
from princomp.tables import as_mask, as_table
from princomp.tables.table import FINITE_ONLY, column_names

_SINGULAR = (
    "system is computationally singular: the correlations are not positive definite. "
    "There are too few rows, or a variable follows from others; dependencies(x) names it."
)
_EPSILON = np.finfo(float).eps
_UNIT = 0.01  # The optimiser measures uniquenesses in this unit, which sets its first step.
_LBFGSB = {"maxcor": 5, "ftol": 1e7 * _EPSILON, "gtol": 0, "maxiter": 1000}
_HINTS = dict.fromkeys(("control", "nstart"), "Give lower=, or start= with a column for each try.")
_HINTS |= {"nfactors": "Use factors=.", "rotate": "Use rotation=."}


class Factanal(RList):
    """R's `factanal` list: `loadings`, `uniquenesses`, `scores`, `STATISTIC`, `PVAL` and more."""

    def r_text(self, digits: int | None = None, cutoff: float = 0.1, sort: bool = False) -> str:
        digits = 3 if digits is None else digits
        call = str(self.call).replace("\n", "")  # R joins the lines of a long call here.
        lines = [
            f"\nCall:\n{call}\n\nUniquenesses:",
            self.uniquenesses.round(digits).r_text(),
            self.loadings.r_text(digits, cutoff, sort),
        ]
        if "rotmat" in self:
            between = correlations_after(self.rotmat.to_numpy())
            if not np.allclose(between, np.eye(self.factors)):
                names = self.loadings.columns
                lines += ["\nFactor Correlations:", matrix(between, names, names).r_text(digits)]
        return "\n".join([*lines, "", self._test_text()])

    def _test_text(self) -> str:
        if "STATISTIC" not in self:
            fit = format_number(float(r_round(self.criteria["objective"], 4)))
            return f"The degrees of freedom for the model is {self.dof} and the fit was {fit} "
        return (
            f"Test of the hypothesis that {self.factors} "
            f"{'factor is' if self.factors == 1 else 'factors are'} sufficient.\n"
            f"The chi square statistic is {format_number(r_round(self.STATISTIC, 2).item())} on "
            f"{self.dof} {'degree' if self.dof == 1 else 'degrees'} of freedom.\n"
            f"The p-value is {format_number(signif(self.PVAL, 3).item())} "
        )

    def _tables(self) -> Mapping[str, Any]:
        return {}


@public_with(_HINTS)
@keeping_call("call")
def factanal(
    x: Any = None,
    factors: int | None = None,
    data: Any = None,
    covmat: Any = None,
    n_obs: int | None = None,
    subset: Any = None,
    na_action: Any = None,
    start: Any = None,
    scores: str = "none",
    rotation: str = "varimax",
    lower: float = 0.005,
) -> Factanal:
    """Fit common factors to the correlations by maximum likelihood, as R's `factanal`.

    Parameters
    ----------
    x, data, subset, na_action
        A numeric table, or a one-sided formula and its frame, as for `princomp`.
    factors
        How many factors.
    covmat, n_obs
        In place of `x`: a covariance matrix or `cov_wt` result, and the number of rows behind it.
    start
        Uniquenesses to start from. Of several columns, the one that ends best counts.
    scores : {"none", "regression", "Bartlett"}
    rotation : {"varimax", "promax", "none"}
    lower
        The least uniqueness allowed.

    Examples
    --------
    >>> from princomp import data
    >>> factanal(data("USArrests"), 1).uniquenesses.round(2).tolist()
    [0.33, 0.04, 0.93, 0.53]
    """
    k = as_count(factors, "factors")
    scores = match_arg(scores, ("none", "regression", "Bartlett"), "scores")
    rotation = getattr(rotation, "__name__", rotation)
    rotation = match_arg(rotation, ("varimax", "promax", "none"), "rotation")
    if not 0 < as_number(lower, "lower") < 1:
        raise ArgumentError(f"'lower' must lie between 0 and 1, not {lower}.")
    kept: dict[str, Any] = {}
    if covmat is not None:
        if scores != "none":
            raise ArgumentError("requested scores without an 'x' matrix: leave out 'covmat'.")
        refuse_without_formula(data=data, subset=subset, na_action=na_action)
        covariance = covariance_of_covmat(covmat)
    else:
        if isinstance(x, str | Formula):
            table, kept = formula_input(None, x, data, subset, na_action)
        else:
            refuse_without_formula(data=data, na_action=na_action)
            table = x
        table = as_table(table, r_message="factor analysis applies only to numerical variables")
        if subset is not None and not kept:
            table = table.where(as_mask(subset, table.index))
        if table.shape[0] < 2:
            raise DataError(f"{FINITE_ONLY}: factor analysis needs more rows than variables.")
        if table.shape[0] < table.shape[1]:  # Finding that out from the matrix can take minutes.
            raise DataError(_SINGULAR)
        covariance = covariance_of_table(table)
    n = covariance.n_obs or (None if n_obs is None else as_count(n_obs, "n_obs"))
    result = _fitted(covariance, k, start, lower, rotation)
    if scores != "none":
        weights = _score_weights(result, scores) / np.sqrt(covariance.unbiased.diagonal())[:, None]
        values = project(table.rows, covariance.means, weights)
        values, rows = padded(values, table.row_labels, kept.get("padding"))
        result["scores"] = matrix(values, rows, result.loadings.columns)
    if n is not None and result.dof:
        from scipy.special import chdtrc

        p = len(covariance.variables)
        result["STATISTIC"] = (n - 1 - (2 * p + 5) / 6 - 2 * k / 3) * result.criteria["objective"]
        result["PVAL"] = float(chdtrc(result.dof, max(result.STATISTIC, 0)))
    result["n.obs"] = np.nan if n is None else n
    return result


def _fitted(
    covariance: CovarianceInput, k: int, start: Any, lower: float, rotation: str
) -> Factanal:
    variables, p = covariance.variables, len(covariance.variables)
    if p < 3:
        raise DataError(f"factor analysis requires at least three variables, and there are {p}.")
    if k >= p or (dof := ((p - k) ** 2 - p - k) // 2) < 0:
        raise DataError(f"{k} factors are too many for {p} variables. Ask for fewer.")
    correlation = _regular_correlation(covariance)
    if start is None:  # Jöreskog's (1963) choice.
        start = (1 - 0.5 * k / p) / np.linalg.inv(correlation).diagonal()
    starts = as_table(start, "start")
    starts.require_finite("'start' must be finite")
    if starts.shape[0] != p or not starts.shape[1]:
        raise ArgumentError(f"'start' must have {p} rows, one for each variable.")
    objective, uniquenesses = min(
        (_minimum(correlation, k, first, lower) for first in starts.values.T), key=lambda x: x[0]
    )
    if not np.isfinite(objective):
        raise DataError("unable to optimize from this starting value. Try others, with start=.")
    loadings = _best_loadings(correlation, k, uniquenesses)[0]
    loadings = loadings @ _ordering(loadings)
    turn = CRITERIA[rotation if k > 1 else "none"](loadings)
    turn = turn @ _ordering(loadings @ turn)
    result = Factanal(
        converged=True,
        loadings=matrix(loadings @ turn, variables, component_names("Factor", k), Loadings),
        uniquenesses=vector(uniquenesses, variables),
        correlation=matrix(correlation, variables, variables),
        criteria=vector(np.array([objective]), pd.Index(["objective"])),
        factors=k,
        dof=dof,
        method="mle",
    )
    if k > 1 and rotation != "none":
        result["rotmat"] = matrix(turn)
    return result


def _regular_correlation(covariance: CovarianceInput) -> Floats:
    spreads = np.sqrt(covariance.unbiased.diagonal())
    if not spreads.all():
        constant = np.array(column_names(covariance.variables))[spreads == 0]
        raise DataError(f"{quoted(constant)} never varies, so it has no correlations.")
    correlation: Floats = covariance.unbiased / np.outer(spreads, spreads)
    values = np.linalg.eigvalsh(correlation)
    if values[0] < len(values) * _EPSILON * values[-1]:
        raise DataError(_SINGULAR)
    return correlation


def _best_loadings(correlation: Floats, k: int, uniquenesses: Floats) -> tuple[Floats, float]:
    """The likeliest loadings for these uniquenesses, and the discrepancy that they leave."""
    roots = np.sqrt(uniquenesses)
    values, vectors = np.linalg.eigh(correlation / np.outer(roots, roots))
    loadings = roots[:, None] * vectors[:, -k:] * np.sqrt(np.maximum(values[-k:] - 1, 0))
    return loadings, float((values[:-k] - np.log(values[:-k]) - 1).sum())


def _minimum(correlation: Floats, k: int, start: Floats, lower: float) -> tuple[float, Floats]:
    from scipy.optimize import Bounds, minimize

    def discrepancy(point: Floats) -> tuple[float, Floats]:
        uniquenesses = point * _UNIT
        loadings, value = _best_loadings(correlation, k, uniquenesses)
        excess = np.square(loadings).sum(axis=1) + uniquenesses - 1
        return value, excess / np.square(uniquenesses) * _UNIT

    bounds = Bounds(lower / _UNIT, 1 / _UNIT)
    with one_core():  # NumPy and SciPy each have BLAS threads, which would spin against each other.
        found = minimize(
            discrepancy, start / _UNIT, method="L-BFGS-B", jac=True, bounds=bounds, options=_LBFGSB
        )
    return found.fun if found.success else np.inf, found.x * _UNIT


def _ordering(loadings: Floats) -> Floats:
    """The matrix that orders columns by their sums of squares, and makes their sums positive."""
    order = np.argsort(-np.square(loadings).sum(axis=0), kind="stable")
    return np.diag(positive_sums(loadings))[:, order]


def _score_weights(fit: Factanal, method: str) -> Floats:
    loadings = fit.loadings.to_numpy()
    if method == "regression":
        return np.asarray(np.linalg.solve(fit.correlation.to_numpy(), loadings))
    weighted = loadings / fit.uniquenesses.to_numpy()[:, None]
    return np.asarray(weighted @ np.linalg.pinv(loadings.T @ weighted))
