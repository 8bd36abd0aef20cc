"""Whether the variables are correlated enough for PCA to be worthwhile."""

from dataclasses import dataclass

import numpy as np

from princomp.arguments import as_count, public
from princomp.diagnostics.dispersion import require_several, require_tall
from princomp.diagnostics.distributions import chisq_tail
from princomp.diagnostics.htest import HTest
from princomp.diagnostics.inputs import data_name, dispersion_of, known_rows
from princomp.errors import NotApplicableError
from princomp.messages import message
from princomp.rtext import RPrinted, Vector, format_number, r_text


@dataclass(frozen=True, repr=False)
class Kmo(RPrinted):
    """The Kaiser-Meyer-Olkin measure: `overall`, and for each of the `variables`."""

    overall: float
    variables: Vector

    def r_text(self, digits: int | None = None) -> str:
        """Return the measures, to two decimals by default as `psych::KMO` prints them."""
        decimals = digits or 2
        return (
            "Kaiser-Meyer-Olkin factor adequacy\n"
            f"Overall MSA =  {format_number(round(self.overall, decimals))}\n"
            f"MSA for each item = \n{r_text(self.variables.round(decimals))}"
        )


@public
def sphericity_test(x: object, n_obs: int | None = None) -> HTest:
    """Test that the variables are uncorrelated, as Bartlett (1951) does.

    Parameters
    ----------
    x : table, fit or symmetric matrix
    n_obs : int, optional
        The number of rows, where `x` is a matrix or a fit that does not know it.
    """
    dispersion = dispersion_of(x)
    p = len(dispersion.names)
    require_several(p)
    n = known_rows(dispersion.n if n_obs is None else as_count(n_obs, "n_obs"))
    require_tall(n, p)
    dispersion.require_regular()
    log_determinant = float(np.log(dispersion.decomposition[0]).sum())
    statistic = max(0.0, -(n - 1 - (2 * p + 5) / 6) * log_determinant)
    df = p * (p - 1) // 2
    p_value = float(chisq_tail(statistic, df))
    return HTest("Bartlett's test of sphericity", data_name(x), "X-squared", statistic, p_value, df)


@public
def kmo(x: object) -> Kmo:
    """Compute the Kaiser-Meyer-Olkin measure of sampling adequacy, as `psych::KMO` does.

    Parameters
    ----------
    x : table, fit or symmetric matrix

    Examples
    --------
    >>> from princomp import data
    >>> round(kmo(data("USArrests")).overall, 2)
    0.65
    """
    dispersion = dispersion_of(x)
    require_several(len(dispersion.names))
    root = dispersion.whitener()
    root /= np.linalg.norm(root, axis=1, keepdims=True)
    correlations, partials = np.square(dispersion.correlation), np.square(root @ root.T)
    np.fill_diagonal(correlations, 0)
    np.fill_diagonal(partials, 0)
    shared, both = correlations.sum(axis=0), (correlations + partials).sum(axis=0)
    # The measure tends to 1/2 as all correlations vanish, but for one variable it has no limit.
    if shared.min() < 1e-24:
        raise NotApplicableError(
            message(
                "The KMO measure is undefined, because {name} is exactly uncorrelated with every "
                "other variable.",
                name=dispersion.names[int(shared.argmin())],
            )
        )
    return Kmo(float(shared.sum() / both.sum()), Vector(shared / both, index=dispersion.names))
