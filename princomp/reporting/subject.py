"""What a report is about: a fit, its rows, and the file that they came from."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from princomp.diagnostics.inputs import rows_of_fit
from princomp.errors import ArgumentError, DataError
from princomp.numerics import project
from princomp.reporting.rows import Batch, Rows, beside
from princomp.stats import Fit

if TYPE_CHECKING:
    from princomp.readers import Source


@dataclass(frozen=True)
class Subject:
    """`rows` is None for a fit from a matrix, and `source` for a fit that the caller made."""

    fit: Fit
    rows: Rows | None
    source: "Source | None" = None
    formula: str | None = None

    @classmethod
    def of_fit(cls, fit: Fit, group: Any, response: Any, data: Any) -> "Subject":
        """Take a finished fit, with columns that stand beside its rows."""
        table = fit.data
        if table is None and data is not None:
            given = rows_of_fit(fit, data)
            table = pd.DataFrame(given.values, given.index, fit.variable_names)
            _check_same_rows(fit, table)
        if table is None:
            _refuse_columns(group, response)
            return cls(fit, None)
        groups = beside(fit, table.index, group, data, "group")
        responses = _as_response(beside(fit, table.index, response, data, "response"), fit)
        return cls(fit, Rows.in_memory(Batch(pd.DataFrame(table), groups, responses)))

    @classmethod
    def of_source(cls, source: "Source", cor: bool, formula: str | None, seed: int) -> "Subject":
        """Fit what was read."""
        from princomp.readers import fit_source

        fit = fit_source(source, cor=cor)
        if source.covmat is not None:
            rows = None
        elif source.is_large:
            rows = Rows.streamed(lambda: (_analysed(fit, c) for c in source.chunks()), fit, seed)
        else:
            rows = Rows.in_memory(_analysed(fit, source))
        return cls(fit, rows, source, formula)

    def scores(self) -> Iterable[pd.DataFrame]:
        """All rows' scores, a batch at a time."""
        if self.rows is None:
            raise DataError("there are no scores to save, because the fit holds no rows.")
        return self._scores(self.rows) if self.source is None else self.source.scores(self.fit)

    def _scores(self, rows: Rows) -> Iterator[pd.DataFrame]:
        for batch in rows.batches():
            values = scores_on(self.fit, batch.table)
            yield pd.DataFrame(values, batch.table.index, self.fit.axes.columns)


def has_file(source: "Source | None") -> bool:
    """Whether the data came from a file that has a name, not from standard input."""
    return bool(source and source.inputs and source.settings.path != "-")


def scores_on(fit: Fit, table: pd.DataFrame, k: int | None = None) -> Any:
    """The scores of analysed rows on the first `k` components."""
    return project(table.to_numpy(), fit.means, fit.vectors[:, :k] / fit.spreads[:, None])


def _check_same_rows(fit: Fit, table: pd.DataFrame) -> None:
    spread = np.sqrt(np.square(scores_on(fit, table, 1)).sum() / max(len(table) - fit.ddof, 1))
    if fit.n_obs not in (None, len(table)) or not np.isclose(spread, fit.deviations[0], 1e-6, 0):
        raise DataError("'data' does not hold the rows that the fit was made from.")


def _analysed(fit: Fit, read: Any) -> Batch:
    """Apply the fit's formula, which leaves out the rows for which it has no value."""
    if fit.design is None:
        return Batch(pd.DataFrame(read.table), read.group, read.response)
    values = fit.design.evaluate(read.table)
    table = pd.DataFrame(values, read.table.index, fit.variable_names)
    batch, is_kept = Batch(table, read.group, read.response), ~np.isnan(values).any(axis=1)
    return batch if is_kept.all() else batch.take(is_kept)


def _refuse_columns(group: Any, response: Any) -> None:
    for role, values in (("group", group), ("response", response)):
        if values is not None:
            raise ArgumentError(
                f"'{role}' needs the rows, which this fit does not hold. Pass them as data=."
            )


def _as_response(values: pd.Series | None, fit: Fit) -> pd.Series | None:
    if values is None:
        return None
    if str(values.name) in fit.variable_names:
        raise DataError(
            f"the response '{values.name}' is one of the fit's variables, so it would predict "
            "itself. Leave it out of the fit."
        )
    if not pd.api.types.is_numeric_dtype(values):
        raise DataError(f"the response '{values.name}' must be numeric.")
    numbers = pd.Series(values.to_numpy(float, na_value=np.nan), values.index, name=values.name)
    if np.isinf(numbers).any():
        raise DataError(f"the response '{values.name}' has infinite values.")
    return numbers
