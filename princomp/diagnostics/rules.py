"""Rules for how many components to keep that need only the eigenvalues."""

import numpy as np
import pandas as pd

from princomp.arguments import as_count, as_number, public
from princomp.diagnostics.dispersion import Array, require_several, require_tall
from princomp.diagnostics.distributions import as_probability, chisq_tail
from princomp.diagnostics.inputs import dispersion_of, known_rows
from princomp.diagnostics.spectrum import Spectrum, as_fit
from princomp.errors import ArgumentError, NotApplicableError
from princomp.messages import message
from princomp.rtext import Frame, Vector
from princomp.stats import Fit

# Numbers that differ by less than this share are equal, so rounding never decides a vote.
_TIE = 1e-10
_MOST_PIECES = 10_000_000


def leading_above(values: Array, thresholds: Array | float) -> int:
    """Count the values above their thresholds, up to the first that is not."""
    return int(np.logical_and.accumulate(values > thresholds * (1 + _TIE)).sum())


@public
def cumulative_rule(pc: Fit, threshold: float = 0.8) -> int:
    """Return the fewest components whose share of the variance reaches `threshold`."""
    share = as_number(threshold, "threshold")
    if not 0 < share <= 1:
        raise ArgumentError(
            f"'threshold' must be a share above 0 and at most 1, such as 0.8, not {threshold!r}."
        )
    spectrum = Spectrum.of(pc)
    if share == 1:
        return spectrum.rank
    return int(np.searchsorted(spectrum.values.cumsum() / spectrum.total, share - _TIE)) + 1


@public
def mean_rule(pc: Fit) -> int:
    """Count the eigenvalues above their mean: Kaiser's rule, on correlations."""
    values = _several_eigenvalues(pc)
    return leading_above(values, values.mean())


@public
def elbow_rule(pc: Fit) -> int:
    """Count the eigenvalues before the one furthest below the chord of the scree plot."""
    values = _several_eigenvalues(pc)
    if len(values) < 3:
        raise NotApplicableError(message("A scree plot of two eigenvalues has no elbow."))
    gaps = np.linspace(values[0], values[-1], len(values)) - values
    tie = _TIE * values[0]
    if gaps.max() <= tie:
        raise NotApplicableError(
            message(
                "The scree plot has no elbow, because no eigenvalue lies below the line from the "
                "first to the last."
            )
        )
    return int(np.argmax(gaps >= gaps.max() - tie))


@public
def bstick(pc: Fit | int, tot_var: float = 1) -> Vector:
    """Return the variances expected under the broken stick model, as `vegan::bstick` does.

    Parameters
    ----------
    pc : fit or int
        A fit, or the number of pieces.
    tot_var : float
        The length of the stick, where `pc` is a number.

    Examples
    --------
    >>> bstick(2).tolist()
    [0.75, 0.25]
    """
    if isinstance(pc, int | float | np.number):
        count = as_count(pc, "pc", most=_MOST_PIECES)
        total, names = as_number(tot_var, "tot_var"), [f"Stick{i + 1}" for i in range(count)]
    else:
        spectrum = Spectrum.of(pc)
        count, total, names = len(spectrum.values), spectrum.total, spectrum.names
    return Vector(total / count * np.cumsum(1 / np.arange(count, 0, -1))[::-1], index=names)


@public
def broken_stick_rule(pc: Fit) -> int:
    """Count the leading eigenvalues above those of the broken stick model."""
    return leading_above(_several_eigenvalues(pc), bstick(pc).to_numpy())


@public
def equal_eigenvalues_test(pc: Fit) -> Frame:
    """Test, for each k from p down to 2, that the last k eigenvalues are equal.

    Returns
    -------
    Frame
        Indexed by k, with the likelihood-ratio `statistic`, its `df` and its `p_value`.
        `attrs["caveat"]` is a sentence if the p-values are only approximate, else None.
    """
    p = len(as_fit(pc).variables)
    require_several(p)
    spectrum = Spectrum.of(pc)
    n = known_rows(pc.n_obs)
    require_tall(n, p)
    if spectrum.rank < p:
        dispersion_of(pc).require_regular()
        raise NotApplicableError(
            message(
                "The variables differ so much in size that the smallest eigenvalues are lost in "
                "rounding error."
            )
        )
    rising = spectrum.values[::-1] / spectrum.values[0]
    k = np.arange(1, p + 1)
    log_ratios = k * np.log(rising.cumsum() / k) - np.log(rising).cumsum()
    k, statistics = k[:0:-1], ((n - (2 * p + 11) / 6) * log_ratios[:0:-1]).clip(0)
    df = (k - 1) * (k + 2) // 2
    caveat = None
    if spectrum.on_correlations:
        df[0] = p * (p - 1) // 2
        if p > 2:
            caveat = message(
                "On a correlation matrix the test of equal eigenvalues is only approximate, "
                "except for all eigenvalues together."
            )
    tests = Frame(
        {"statistic": statistics, "df": df, "p_value": chisq_tail(statistics, df)},
        index=pd.Index(k, name="k"),
    )
    tests.attrs["caveat"] = caveat
    return tests


@public
def equal_eigenvalues_rule(pc: Fit, alpha: float = 0.05) -> int:
    """Return p - k for the largest k whose last k eigenvalues may be equal, at level `alpha`.

    If every test rejects, k is 1: a single eigenvalue equals itself.
    """
    alpha = as_probability(alpha, "alpha")
    rejected = equal_eigenvalues_test(pc)["p_value"].to_numpy() < alpha
    return int(np.logical_and.accumulate(rejected).sum())


def _several_eigenvalues(pc: Fit) -> Array:
    require_several(len(as_fit(pc).variables))
    return Spectrum.of(pc).values
