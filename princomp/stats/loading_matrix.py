"""R's `loadings` class."""

import numpy as np
import pandas as pd

from princomp.arguments import as_count, as_flag, as_number
from princomp.numerics import Floats
from princomp.numerics.moments import column_sums, running_sum
from princomp.rtext import Classed, format_numbers, matrix, print_digits, r_round
from princomp.rtext.arrays import matrix_text

_SORTED_ABOVE = 0.5
_TIED = 1e-5  # R breaks such ties at random; we take the first.


class Loadings(Classed):
    """Loadings, printed with the small ones left blank. The values are all there."""

    def r_text(self, digits: int | None = None, cutoff: float = 0.1, sort: bool = False) -> str:
        if not self._is_uniform():
            return super().r_text(digits)
        values = self.to_numpy(dtype=float)
        squares = column_sums(np.square(values))[0].astype(float)
        shares = squares / len(values)
        rows = {"SS loadings": squares, "Proportion Var": shares}
        if len(shares) > 1:
            rows["Cumulative Var"] = running_sum(shares)
        totals = r_round(list(rows.values()), _decimals(digits))
        below = matrix(totals, pd.Index(list(rows)), self.columns).r_text()
        return f"\n{self.blanked_text(digits, cutoff, sort)}\n\n{below}"

    def blanked_text(self, digits: int | None, cutoff: float, sort: bool = False) -> str:
        values, rows = self.to_numpy(dtype=float), self._names(self.index)
        if as_flag(sort, "sort"):
            order = _by_main_component(values)
            values, rows = values[order], None if rows is None else rows[order]
        # Millions of loadings round to a few thousand numbers, so each is written only once.
        rounded = r_round(values, _decimals(digits)).ravel()
        places, distinct = pd.factorize(rounded, use_na_sentinel=False)
        cells = np.array(format_numbers(distinct), dtype=object)[places]
        cells[np.abs(values).ravel() < as_number(cutoff, "cutoff")] = " " * len(cells[0])
        grid = cells.reshape(values.shape)
        body = matrix_text(grid, rows, self._names(self.columns), print_digits(), quote=False)
        return f"Loadings:\n{body}"


def _decimals(digits: int | None) -> int:
    return 3 if digits is None else as_count(digits, "digits", 0, 22)


def _by_main_component(values: Floats) -> np.ndarray:
    sizes = np.abs(values)
    largest = sizes.max(axis=1, keepdims=True)
    first = (sizes >= largest * (1 - _TIED)).argmax(axis=1)
    main = np.where(largest[:, 0] < _SORTED_ABOVE, values.shape[1], first)
    return np.argsort(main, kind="stable")
