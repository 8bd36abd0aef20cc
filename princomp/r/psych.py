"""`library(psych)`: `principal`, `KMO` and `cortest_bartlett`."""

import warnings
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from princomp import stats
from princomp.arguments import as_count, as_flag, match_arg, public, public_with
from princomp.diagnostics import kmo, sphericity_test
from princomp.diagnostics.adequacy import Kmo
from princomp.diagnostics.dispersion import require_tall
from princomp.diagnostics.distributions import chisq_tail
from princomp.errors import DataError, quoted
from princomp.numerics import Floats, symmetric_eigen
from princomp.r.psych_principal import Principal, standard_scores
from princomp.rtext import Matrix, RList, matrix, vector
from princomp.stats.called import keeping_call
from princomp.stats.covariance_input import covariance_of_covmat
from princomp.stats.loading_matrix import Loadings
from princomp.stats.rotation import Rotation
from princomp.stats.rotation_criteria import CRITERIA
from princomp.tables import NumericTable, as_table

__all__ = ["KMO", "cortest_bartlett", "principal"]

_STILL_CORRELATIONS = (
    "As in psych, covar=True alone still analyses a table's correlations, and applies their "
    'weights to unscaled rows. For covariances, give cor="cov".'
)


class _Correlations(NamedTuple):
    """`rows` is None where a matrix was given."""

    values: Floats
    variables: pd.Index
    rows: NumericTable | None


def _correlations(r: Any, use: str = "pairwise", must_be_regular: bool = False) -> _Correlations:
    """Take a square symmetric matrix as covariances or correlations, and anything else as rows."""
    table = as_table(r, "r")
    n, p = table.shape
    if p < 2:
        raise DataError(f"'r' must have at least two variables, and has {p}.")
    if must_be_regular and n < p and not np.isnan(table.values).any():
        require_tall(n, p)  # Finding that out from the matrix can take minutes.
    is_matrix = n == p and np.allclose(table.values, table.values.T, equal_nan=True)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # The error below says more.
        if is_matrix:
            values = stats.cov2cor(covariance_of_covmat(table).matrix).to_numpy()
        else:
            values = stats.cor(table, use=use).to_numpy()
    if (gaps := np.isnan(values).sum(axis=0)).any():
        raise DataError(
            f"some correlations of {quoted(np.array(table.names)[gaps == gaps.max()])} are "
            "undefined: it is constant or infinite, or too many of its values are missing."
        )
    return _Correlations(values, table.columns, None if is_matrix else table)


@public_with({"factors": "Use nfactors=.", "rotation": "Use rotate=."})
@keeping_call("Call")
def principal(
    r: Any,
    nfactors: int = 1,
    residuals: bool = False,
    rotate: str = "varimax",
    n_obs: int | None = None,
    covar: bool = False,
    scores: bool = True,
    missing: bool = False,
    impute: str = "median",
    use: str = "pairwise",
    cor: str = "cor",
) -> Principal:
    """Principal components, rotated, as `psych::principal`.

    Parameters
    ----------
    r
        A numeric table, or a correlation or covariance matrix.
    nfactors
        How many components; 0 for all.
    residuals
        As in psych, the result always has `residual`.
    covar, cor
        To work on covariances, give `covar=True` with a matrix, or `cor="cov"` with a table.
    rotate : {"varimax", "promax", "oblimin", "none"}
    n_obs
        The number of rows behind a matrix, for the chi-square.
    scores, missing, impute
        Whether to score the rows, and whether to fill their gaps with the "median" or "mean" first.
    use
        What the correlations do with missing values, as for `cor`.

    Examples
    --------
    >>> from princomp import data
    >>> principal(data("USArrests"), 2).communality.round(2).tolist()
    [0.89, 0.88, 0.95, 0.76]
    """
    as_flag(residuals, "residuals")
    covar, cor = as_flag(covar, "covar"), match_arg(cor, ("cor", "cov"), "cor")
    rotate = match_arg(rotate, list(CRITERIA), "rotate")
    fill = match_arg(impute, ("median", "mean"), "impute") if as_flag(missing, "missing") else None
    correlation, variables, rows = _correlations(r, use)
    if rows and cor == "cov":
        correlation = stats.cov(rows, use=use).to_numpy()
    elif rows and covar:
        warnings.warn(_STILL_CORRELATIONS, stacklevel=4)
    elif covar:
        correlation = np.array(as_table(r, "r").values)
    p = len(variables)
    k = as_count(nfactors, "nfactors", 0, p) or p
    n = rows.shape[0] if rows else np.nan if n_obs is None else as_count(n_obs, "n_obs")
    # `princomp` would refuse the negative eigenvalues that pairwise correlations can have.
    values, vectors = symmetric_eigen(correlation)
    fit = stats.Princomp(
        deviations=np.sqrt(np.maximum(values, 0)),
        vectors=vectors,
        means=np.zeros(p),
        spreads=np.ones(p),
        variables=variables,
        n_obs=None,
        ddof=1,
        is_scaled=True,
    )
    rotation = stats.rotate(fit, k, rotate)
    result = Principal({"values": vector(values.copy()), "rotation": rotate, "n.obs": n})
    result |= _components(rotation, correlation.diagonal())
    result |= _fit_measures(rotation, correlation, n)
    if as_flag(scores, "scores") and rows:
        rows = _filled(rows, fill) if fill else rows
        result["scores"] = standard_scores(rows, rows, result.weights, not covar and cor == "cor")
    return result


def _components(rotation: Rotation, totals: Floats) -> dict[str, Any]:
    # psych names the components before it orders them.
    names = rotation.loadings.columns[[origin - 1 for origin in rotation.origins]]
    variables, pattern = rotation.fit.variables, rotation.loadings.to_numpy()
    variances, squares = rotation.variances.to_numpy(), np.square(pattern)
    shares, explained = variances / totals.sum(), variances / variances.sum()
    accounted = {"SS loadings": variances, "Proportion Var": shares}
    if len(names) > 1:
        accounted["Cumulative Var"] = shares.cumsum()
        accounted |= {
            "Proportion Explained": explained,
            "Cumulative Proportion": explained.cumsum(),
        }
    between = matrix(rotation.correlations.to_numpy(), names, names)
    with np.errstate(invalid="ignore"):
        complexity = np.square(squares.sum(axis=1)) / np.square(squares).sum(axis=1)
    kind = Matrix if rotation.is_oblique else Loadings
    return {
        "communality": rotation.communalities,
        "loadings": matrix(pattern, variables, names, Loadings),
        "Phi": between if rotation.is_oblique else None,
        "uniquenesses": totals - rotation.communalities,
        "complexity": vector(complexity, variables),
        "factors": len(names),
        "weights": matrix(rotation.weights.to_numpy(), variables, names),
        "r.scores": between,
        "Vaccounted": matrix(np.array(list(accounted.values())), pd.Index(list(accounted)), names),
        "Structure": matrix(rotation.structure.to_numpy(), variables, names, kind),
        "scores": None,
    }


def _fit_measures(rotation: Rotation, correlation: Floats, n: float) -> dict[str, Any]:
    (p, k), variables = rotation.loadings.shape, rotation.fit.variables
    residual = correlation - rotation.structure.to_numpy() @ rotation.loadings.to_numpy().T
    apart = ~np.eye(p, dtype=bool)
    # psych 2.6 counts each pair's residual once, but divides as if it counted it twice.
    left, dof = np.square(residual[apart]).sum() / 2, ((p - k) ** 2 - p - k) // 2
    # For covariances too, it takes the diagonal from the sum of squares without squaring it.
    squares = np.square(correlation).sum()
    return {
        "fit": 1 - np.square(residual).sum() / squares,
        "fit.off": 1 - left / (squares - correlation.trace() or np.nan),
        "residual": matrix(residual, variables, variables),
        "rms": np.sqrt(left / (p * (p - 1))),
        "dof": dof,
        "chi": n * left,
        "EPVAL": float(chisq_tail(n * left, dof)) if dof > 0 else np.nan,
        "r": matrix(correlation, variables, variables),
    }


def _filled(rows: NumericTable, statistic: str) -> NumericTable:
    typical = (np.nanmedian if statistic == "median" else np.nanmean)(rows.values, axis=0)
    return NumericTable(np.where(np.isnan(rows.values), typical, rows.values), rows.row_labels)


class PsychKmo(RList):
    """The overall measure `MSA`, and `MSAi` for each variable."""

    def r_text(self, digits: int | None = None) -> str:
        title, measures = Kmo(self.MSA, self.MSAi).r_text(digits).split("\n", 1)
        return f"{title}\nCall: {self.Call}\n{measures}"

    def _tables(self) -> Mapping[str, Any]:
        return {}


@public
@keeping_call("Call")
def KMO(r: Any) -> PsychKmo:
    """The Kaiser-Meyer-Olkin measure of a table or a correlation matrix, as `psych::KMO`.

    Examples
    --------
    >>> from princomp import data
    >>> round(KMO(data("USArrests")).MSA, 2)
    0.65
    """
    correlation, variables, _ = _correlations(r, must_be_regular=True)
    measure = kmo(matrix(correlation, variables, variables))
    return PsychKmo(MSA=measure.overall, MSAi=vector(measure.variables.to_numpy(), variables))


@public
def cortest_bartlett(R: Any, n: int | None = None) -> RList:
    """Bartlett's test that a correlation matrix is the identity, as `psych::cortest.bartlett`.

    Parameters
    ----------
    R
        A correlation matrix, or a table.
    n
        The number of rows behind a matrix. As in psych, it is 100, with a warning, if not given.

    Examples
    --------
    >>> from princomp import data
    >>> round(cortest_bartlett(data("USArrests")).chisq, 2)
    88.29
    """
    correlation, variables, rows = _correlations(R, must_be_regular=True)
    if rows:
        n = rows.shape[0]
    elif n is None:
        warnings.warn("n not specified, 100 used", stacklevel=3)
        n = 100
    test = sphericity_test(matrix(correlation, variables, variables), n)
    return RList({"chisq": test.statistic, "p.value": test.p_value, "df": test.df})
