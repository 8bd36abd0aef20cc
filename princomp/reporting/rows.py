"""The rows behind a fit: all of them in memory, or a file that is read again batch by batch."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from princomp.errors import ArgumentError, DataError, quoted
from princomp.plots.names import row_names
from princomp.stats import Fit

_BATCH_CELLS = 2_000_000
_SAMPLE_ROWS = 20_000


@dataclass(frozen=True)
class Batch:
    """The analysed numbers of some rows, with their groups and responses if there are any."""

    table: pd.DataFrame
    group: pd.Series | None = None
    response: pd.Series | None = None

    @property
    def parts(self) -> tuple[pd.DataFrame, pd.Series | None, pd.Series | None]:
        """The three fields, which share their rows."""
        return self.table, self.group, self.response

    def take(self, positions: Any) -> "Batch":
        """Select rows by position."""
        return Batch(*(None if part is None else part.iloc[positions] for part in self.parts))


@dataclass(frozen=True)
class Rows:
    """`held` is every row, or a seeded sample of the `total`; `batches()` gives every row."""

    held: Batch
    total: int
    batches: Callable[[], Iterable[Batch]]

    @property
    def is_sample(self) -> bool:
        """Whether only some rows are held."""
        return len(self.held.table) < self.total

    def renamed(self, names: list[str]) -> "Rows":
        """The same rows, with other names for the variables."""
        if names == list(self.held.table.columns):
            return self

        def rename(batch: Batch) -> Batch:
            return replace(batch, table=batch.table.set_axis(names, axis="columns"))

        return Rows(rename(self.held), self.total, lambda: map(rename, self.batches()))

    @classmethod
    def in_memory(cls, rows: Batch) -> "Rows":
        """Hold all rows, under the labels that they print with."""
        labels = row_names(rows.table.index)
        if labels.nlevels > 1:
            labels = pd.Index([" ".join(map(str, levels)) for levels in labels])
        rows = Batch(*(None if part is None else part.set_axis(labels) for part in rows.parts))
        n, p = rows.table.shape
        step = max(1, _BATCH_CELLS // p)
        return cls(rows, n, lambda: (rows.take(slice(i, i + step)) for i in range(0, n, step)))

    @classmethod
    def streamed(cls, batches: Callable[[], Iterable[Batch]], fit: Fit, seed: int) -> "Rows":
        """Hold a sample, drawn in one pass."""
        total, p = int(fit.n_obs or 0), len(fit.variable_names)
        size = min(total, _SAMPLE_ROWS, max(_BATCH_CELLS // p, 2 * p))
        chosen = np.sort(np.random.default_rng(seed).choice(total, size, replace=False))
        parts = [batch.parts for batch in _picked(batches(), chosen)]
        joined = (None if kind[0] is None else pd.concat(kind) for kind in zip(*parts, strict=True))
        return cls(Batch(*joined), total, batches)


def beside(fit: Fit, index: pd.Index, values: Any, data: Any, role: str) -> pd.Series | None:
    """Line up a group or response with the rows of a fit. A name is a column of `data`."""
    if values is None:
        return None
    if isinstance(values, str):
        values = _named_column(values, data, role)
    if np.ndim(values) != 1:
        raise ArgumentError(f"'{role}' must be one column, with a value for each row.")
    if not isinstance(values, pd.Series):
        values = pd.Series(np.asarray(values), name=getattr(values, "name", None))
        if len(values) != len(index) and pd.api.types.is_integer_dtype(index):
            return _by_position(values, index, fit.omitted, role)
    elif fit.rows is not None and values.index.is_unique and index.isin(values.index).all():
        return _with_name(values.reindex(index), role)
    if len(values) != len(index):
        raise _misfit(len(values), len(index), role)
    return _with_name(values.set_axis(index), role)


def _by_position(values: pd.Series, used: pd.Index, omitted: pd.Index, role: str) -> pd.Series:
    """The values still include those of the numbered rows that the fit left out."""
    every = used.append(omitted).sort_values()
    if len(values) != len(every) or not (every.is_unique and used.is_monotonic_increasing):
        raise _misfit(len(values), len(used), role)
    return _with_name(values.set_axis(every).reindex(used), role)


def _misfit(given: int, needed: int, role: str) -> DataError:
    return DataError(
        f"'{role}' has {given} values, but the fit has {needed} rows. Give one value for each "
        "row, or a pandas Series with the same row labels as the data."
    )


def _with_name(values: pd.Series, role: str) -> pd.Series:
    return values.rename(role) if values.name is None else values


def _named_column(name: str, data: Any, role: str) -> Any:
    if data is None:
        raise ArgumentError(
            f"a fit does not hold the column '{name}'. Pass the column itself, as "
            f"{role}=frame['{name}'], or the table that has it, as data=frame."
        )
    columns = list(getattr(data, "columns", []))
    if name not in columns:
        raise ArgumentError(f"'data' has no column '{name}'. It has {quoted(columns) or 'none'}.")
    return data[name]


def _picked(batches: Iterable[Batch], chosen: Any) -> Iterator[Batch]:
    start = 0
    for batch in batches:
        end = start + len(batch.table)
        first, last = np.searchsorted(chosen, [start, end])
        yield batch.take(chosen[first:last] - start)
        start = end
