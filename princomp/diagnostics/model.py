"""The multivariate normal model: overall measures of spread, and the density."""

import math
import sys

import numpy as np
import pandas as pd

from princomp.arguments import as_flag, public
from princomp.diagnostics.dispersion import Array, Dispersion, SingularError
from princomp.diagnostics.inputs import as_covariance, as_point, dispersion_of, variances_of
from princomp.errors import ArgumentError, NotApplicableError
from princomp.messages import message
from princomp.numerics import project
from princomp.rtext import Vector, vector
from princomp.tables import as_table


@public
def total_variance(x: object) -> float:
    """Return the trace of the covariance matrix S, with divisor n - 1.

    Parameters
    ----------
    x : table, fit or symmetric matrix
        A symmetric matrix is taken as S. For a fit, S is in the original units.
    """
    return float(variances_of(x).sum())


@public
def generalised_variance(x: object, log: bool = False) -> float:
    """Return the determinant of the covariance matrix S, with divisor n - 1.

    Parameters
    ----------
    x : table, fit or symmetric matrix
        A symmetric matrix is taken as S. For a fit, S is in the original units.
    log : bool
        Return the natural logarithm, which stays in range for any number of variables.
    """
    log = as_flag(log, "log")
    try:
        logarithm = dispersion_of(x).log_determinant()
    except SingularError:
        if log:
            raise
        return 0.0
    if log:
        return logarithm
    if not math.log(sys.float_info.min) < logarithm < math.log(sys.float_info.max):
        raise NotApplicableError(
            message(
                "The generalised variance is about 10 to the power {power}, which is out of the "
                "range of floating-point numbers.",
                power=round(logarithm / math.log(10)),
            )
        )
    return math.exp(logarithm)


@public
def dmvnorm(
    x: object, mean: object = None, sigma: object = None, log: bool = False
) -> float | Vector:
    """Evaluate the multivariate normal density.

    Parameters
    ----------
    x : vector or table
        One point, or one point a row.
    mean : vector, optional
        Zeros by default.
    sigma : symmetric matrix, optional
        The covariance matrix; the identity by default.
    log : bool
        Return the natural logarithm of the density.

    Examples
    --------
    >>> round(dmvnorm([0, 0]), 6)
    0.159155
    """
    is_point = _is_point(x)
    table = as_table(x)
    table.require_finite()
    values, labels = (table.values.T, table.index) if is_point else (table.values, table.columns)
    p = values.shape[1]
    centre = np.zeros(p) if mean is None else as_point(_in_order(mean, labels), p, "mean")
    dispersion = as_covariance(np.eye(p) if sigma is None else _in_order(sigma, labels), "sigma")
    if len(dispersion.names) != p:
        raise ArgumentError(
            f"x and sigma have non-conforming size: 'x' has {p} variables and 'sigma' has "
            f"{len(dispersion.names)}."
        )
    densities = _log_densities(values, centre, dispersion)
    if not as_flag(log, "log"):
        with np.errstate(over="ignore"):
            densities = np.exp(densities)
    return float(densities[0]) if is_point else vector(densities, table.row_labels)


def _is_point(x: object) -> bool:
    if isinstance(x, list | tuple):
        return all(np.isscalar(value) for value in x)
    return np.isscalar(x) or getattr(x, "ndim", 2) < 2


def _in_order(parameter: object, labels: pd.Index) -> object:
    """Put a labelled parameter in the order of the variables, if it names the same ones."""
    if not isinstance(parameter, pd.Series | pd.DataFrame) or not labels.is_unique:
        return parameter
    if len(parameter) != len(labels) or not all(labels.isin(a).all() for a in parameter.axes):
        return parameter
    return parameter.loc[labels] if parameter.ndim == 1 else parameter.loc[labels, labels]


def _log_densities(values: Array, centre: Array, dispersion: Dispersion) -> Array:
    white = project(values, centre, dispersion.whitener())
    constant = white.shape[1] * math.log(2 * math.pi) + dispersion.log_determinant()
    return np.asarray(-(constant + np.einsum("ij,ij->i", white, white)) / 2)
