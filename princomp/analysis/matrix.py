"""Which matrix a fit decomposed, and the covariances of its variables."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from princomp.analysis.rows import AnalysedRows
from princomp.numerics import largest
from princomp.stats import Fit


@dataclass(frozen=True, eq=False)
class AnalysedMatrix:
    """Of wide data, covariances are computed only for the variables that are asked for."""

    fit: Fit
    rows: AnalysedRows | None

    @property
    def is_given_correlations(self) -> bool:
        """Whether the fit is of a given matrix that holds correlations."""
        return self.fit.is_from_matrix and np.allclose(self.variances, 1)

    @property
    def is_scaled(self) -> bool:
        """Whether the variables were scaled, by the fit or beforehand."""
        return self.fit.is_scaled or self.has_own_scales or self.is_given_correlations

    @property
    def is_uncentred(self) -> bool:
        """Whether the fit was told not to subtract the means."""
        return not self.fit.is_centered and not self.fit.is_from_matrix

    @cached_property
    def has_own_scales(self) -> bool:
        """Whether the fit divides by something other than the standard deviations."""
        return not self.fit.is_scaled and bool((self.fit.spreads != 1).any())

    @property
    def is_plain(self) -> bool:
        """Whether the matrix is that of the covariances or of the correlations."""
        return not (self.is_uncentred or self.has_own_scales)

    @property
    def is_wide(self) -> bool:
        """Whether the rows are too few for a regular covariance matrix."""
        n = self.rows.total if self.rows else self.fit.n_obs
        return n is not None and n <= len(self.fit.variables)

    @cached_property
    def variances(self) -> Any:
        """Each variable's variance with divisor n - 1, or None if the fit has lost them."""
        if self._wide_rows is not None:
            return self._wide_rows.var(axis=0, ddof=1)
        return None if self._whole is None else np.diag(self._whole).clip(0)

    def widest(self, most: int) -> Any:
        """The positions, in order, of the `most` variables with the largest variances."""
        return np.sort(largest(self.variances, most))

    def covariance(self, chosen: Any) -> Any:
        """S for the variables at these positions."""
        if self._wide_rows is not None:
            return np.cov(self._wide_rows[:, chosen], rowvar=False)
        return self._whole[np.ix_(chosen, chosen)]

    def covariance_of_sums(self, weights: Any) -> Any:
        """The covariances of weighted sums of the variables, one sum a column of `weights`."""
        if self._wide_rows is not None:
            return np.cov(self._wide_rows @ weights, rowvar=False)
        return weights.T @ self._whole @ weights

    @cached_property
    def _whole(self) -> Any:
        covariance = self.fit.covariance
        return None if covariance is None else covariance.to_numpy()

    @property
    def _wide_rows(self) -> Any:
        return self.rows.held.table.to_numpy() if self.rows and self.is_wide else None
