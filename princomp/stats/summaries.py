"""What `summary` returns for a fit."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from princomp.arguments import as_flag
from princomp.numerics.moments import running_sum
from princomp.rtext import Matrix, RPrinted, matrix, print_digits, r_round
from princomp.stats.fit import Fit, component_names

_ROWS = pd.Index(["Standard deviation", "Proportion of Variance", "Cumulative Proportion"])


@dataclass(frozen=True, eq=False, repr=False)
class FitSummary(RPrinted):
    """The importance of the components. The fit's own fields are here too, as in R."""

    fit: Fit

    def __getattr__(self, name: str) -> Any:
        if name == "fit" or name.startswith("_"):
            raise AttributeError(name)
        return getattr(self.fit, name)

    @property
    def importance(self) -> Matrix:
        """Each component's standard deviation, share of variance and cumulative share."""
        deviations = self.fit.deviations
        with np.errstate(all="ignore"):
            # Scaling by a power of two is exact, and keeps the squares of huge values finite.
            variances = np.square(np.ldexp(deviations, -np.frexp(deviations[0])[1]))
            shares = variances / running_sum(variances)[-1]
        names = component_names(self.fit.prefix, len(shares))
        return matrix(np.array([deviations, shares, running_sum(shares)]), _ROWS, names)

    def _tables(self) -> Mapping[str, Any]:
        return {"Importance of components": self.importance}


@dataclass(frozen=True, eq=False, repr=False)
class PrincompSummary(FitSummary):
    print_loadings: bool
    cutoff: float

    def r_text(
        self, digits: int | None = None, loadings: bool | None = None, cutoff: float | None = None
    ) -> str:
        text = f"Importance of components:\n{self.importance.r_text()}"
        if not (self.print_loadings if loadings is None else as_flag(loadings, "loadings")):
            return text
        blanked = self.loadings.blanked_text(digits, self.cutoff if cutoff is None else cutoff)
        return f"{text}\n\n{blanked}"

    def _tables(self) -> Mapping[str, Any]:
        return {**super()._tables(), **({"Loadings": self.axes} if self.print_loadings else {})}


class PrcompSummary(FitSummary):
    @property
    def importance(self) -> Matrix:
        """As in R: shares rounded to five decimals, and no names for components left out."""
        table = super().importance
        values, kept = table.to_numpy(), list(self.fit.axes.columns)
        names = pd.Index(kept + [""] * (values.shape[1] - len(kept)))
        return matrix(np.vstack([values[0], r_round(values[1:], 5)]), _ROWS, names)

    def r_text(self, digits: int | None = None) -> str:
        kept, every = self.fit.vectors.shape[1], len(self.fit.deviations)
        which = f"first k={kept} (out of {every}) " if kept < every else ""
        digits = max(3, print_digits() - 3) if digits is None else digits
        return f"Importance of {which}components:\n{self.importance.iloc[:, :kept].r_text(digits)}"
