"""A fit with its rows, and the results that several parts of a report share."""

import contextlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar

import numpy as np
import pandas as pd

from princomp.analysis.all_rows import RowSummary
from princomp.analysis.components import ComponentSet
from princomp.analysis.curves import is_curve
from princomp.analysis.matrix import AnalysedMatrix
from princomp.analysis.request import Choices, FitRequest
from princomp.analysis.rows import AnalysedRows
from princomp.analysis.score_summary import ScoreSummary
from princomp.diagnostics import Retention, eigenvalues, n_components
from princomp.diagnostics.groups import GroupDifferences
from princomp.diagnostics.supplementary_columns import Supplementary
from princomp.diagnostics.ties import tied_components
from princomp.errors import ArgumentError, DataError, NotApplicableError
from princomp.messages import Message, message
from princomp.stats import Fit
from princomp.stats.rotation import rotate
from princomp.tables.observations import Observations

if TYPE_CHECKING:
    from princomp.readers import InputTable

_FIRST_ROWS = 1000
MOST_DESCRIBED = 10

P = ParamSpec("P")
Result = TypeVar("Result")


def attempt(function: Callable[P, Result], *args: P.args, **kwargs: P.kwargs) -> Result | Message:
    """Return a statistic, or the sentence that says why it does not apply."""
    try:
        return function(*args, **kwargs)
    except NotApplicableError as error:
        return error.reason


@dataclass(frozen=True, eq=False)
class Filling:
    """`cells` missing values were imputed from `k` components, in the rows that are `is_filled`."""

    k: int
    cells: int
    is_filled: Any


@dataclass(frozen=True, eq=False)
class Analysis:
    """What `analyse` returns. Each result is computed once, when it is first asked for."""

    fit: Fit
    request: FitRequest
    choices: Choices
    rows: AnalysedRows | None = None
    """None for a fit from a matrix, or one that has lost its rows."""
    source: "InputTable | None" = None
    """None for a fit that the caller made."""
    given_names: pd.Index | None = None
    """The variables' names before `renamed`."""
    filling: Filling | None = None

    @cached_property
    def variables(self) -> list[str]:
        return self.fit.variable_names

    @property
    def p(self) -> int:
        return len(self.fit.variables)

    @property
    def n(self) -> int | None:
        return self.rows.total if self.rows else self.fit.n_obs

    @cached_property
    def matrix(self) -> AnalysedMatrix:
        """Which matrix the fit decomposed, and the variables' covariances."""
        return AnalysedMatrix(self.fit, self.rows)

    @cached_property
    def spectrum(self) -> pd.DataFrame:
        """Each component's `eigenvalue`, `share` and `cumulative` share."""
        return eigenvalues(self.fit)

    @cached_property
    def components(self) -> list[str]:
        return [str(name) for name in self.spectrum.index]

    @property
    def available(self) -> int:
        """How many components have a direction: they vary, and the fit holds them."""
        return int(min(self.spectrum.attrs["rank"], self.fit.vectors.shape[1]))

    @cached_property
    def retention(self) -> Retention | Message:
        """The rules' votes on the number of components, or why there are none."""
        if self.filling:  # Two of the rules are tests, which must not take filled cells for data.
            return self.complete if isinstance(self.complete, Message) else self.complete.retention
        threshold, seed = self.choices.threshold, self.choices.seed
        return attempt(n_components, self.fit, threshold, seed=seed, data=self.sample)

    @cached_property
    def k(self) -> int:
        """The number of components kept."""
        if (asked := self.choices.components) and asked > self.available:
            raise ArgumentError(
                f"'components' is {asked}, but this fit has only {self.available} "
                "with any variance."
            )
        if asked:
            return asked
        if isinstance(self.retention, Message):
            below = self.spectrum["cumulative"] < self.choices.threshold
            return min(int(below.sum()) + 1, self.available)
        return min(max(self.rotated_count or self.retention.k, 1), self.available)

    @property
    def rotated_count(self) -> int | None:
        """For a rotation, parallel analysis decides how many there are, if it finds several."""
        if self.choices.rotate and isinstance(found := self.retention, Retention):
            return found.parallel.k if found.parallel and found.parallel.k > 1 else None
        return None

    @cached_property
    def described(self) -> ComponentSet:
        """The kept components after their rotation, if they are several; else the fit's own."""
        if self.choices.rotate and self.k > 1:
            return ComponentSet(self.fit, self.k, rotate(self.fit, self.k, self.choices.rotate))
        return ComponentSet(self.fit, self.available)

    @cached_property
    def pair(self) -> tuple[int, ...]:
        """The positions of the two described components to plot, or of the only one."""
        count, axes = self.described.count, self.choices.axes
        if axes and max(axes) > count:
            kind = "rotated components" if self.described.rotation else "with any variance"
            raise ArgumentError(f"'axes' names component {max(axes)}, of only {count} {kind}.")
        return tuple(number - 1 for number in axes or (1, 2)[:count])

    @cached_property
    def complete(self) -> "Analysis | Message":
        """The analysis of the rows that have no filled cell, or why there is none."""
        if self.filling is None or self.rows is None:
            return self
        rows = Observations(self.rows.held.table[~self.filling.is_filled])
        if len(rows) > self.p:
            with contextlib.suppress(DataError):
                fit = self.request.fit(rows.table)
                return Analysis(fit, self.request, self.choices, AnalysedRows.in_memory(rows))
        return message("The complete rows are too few, and filled cells are not data.")

    @cached_property
    def ties(self) -> pd.DataFrame | None:
        """Which components are tied with their neighbours, if that can be told."""
        judged = self if isinstance(self.complete, Message) else self.complete
        found = attempt(tied_components, judged.fit)
        return None if isinstance(found, Message) else found

    @cached_property
    def is_curve(self) -> bool:
        """Whether the variables are points on a curve, such as a spectrum."""
        return is_curve(self.matrix)

    @cached_property
    def all_rows(self) -> RowSummary | None:
        """What a sample cannot tell: ranges, extreme scores, outliers and the groups' sums."""
        if self.rows is None:
            return None
        leading = max(min(self.k, MOST_DESCRIBED), max(self.pair) + 1)
        return RowSummary.of(self.fit, self.rows, self.k, ScoreSummary(self.described, leading))

    @property
    def score_summary(self) -> ScoreSummary | None:
        return self.all_rows.scores if self.all_rows else None

    @cached_property
    def group_differences(self) -> GroupDifferences | Message | None:
        """The groups' differences on every component, or None if there is no group."""
        if self.column("group") is None or self.score_summary is None:
            return None
        return attempt(GroupDifferences.of, self.score_summary.groups, self.fit)

    @cached_property
    def supplementary(self) -> Supplementary | None:
        """The supplementary columns beside the components, if there are any."""
        sums = self.score_summary.supplementary if self.score_summary else None
        return sums.result(self.fit) if sums and (sums.numeric or sums.text) else None

    @cached_property
    def varying(self) -> Any:
        """Which variables are not constant."""
        if self.rows and np.ptp(self.rows.held.table.iloc[:_FIRST_ROWS].to_numpy(), axis=0).all():
            return np.full(self.p, True)  # Known without the pass, which has to wait for k.
        if self.all_rows:
            return self.all_rows.highest > self.all_rows.lowest
        variances = self.matrix.variances
        return np.full(self.p, True) if variances is None else variances > 0

    @property
    def sample(self) -> pd.DataFrame | None:
        """The rows to hand to a statistic as `data`, where the fit is streamed and holds none."""
        return self.rows.held.table if self.rows and self.rows.is_streamed else None

    def column(self, role: str) -> pd.Series | None:
        """The "group" or "response" of the rows held, if one was given."""
        return self.rows.held.column(role) if self.rows else None

    def scores(self) -> Iterator[pd.DataFrame]:
        """All rows' scores, a chunk at a time."""
        if self.rows is None:
            raise DataError("there are no scores to save, because the fit holds no rows.")
        project: Callable[[Any], Any] = self.fit.project
        names = list(self.fit.axes.columns)
        if self.choices.rotate and self.described.rotation:
            project, names = self.described.project, self.described.names
        tables = (chunk.table for chunk in self.rows.chunks())
        return (pd.DataFrame(project(table.to_numpy()), table.index, names) for table in tables)

    def renamed(self, names: list[str]) -> "Analysis":
        """The same analysis, with other names for the variables."""
        if names == self.variables:
            return self
        fit, rows = replace(self.fit, variables=pd.Index(names)), self.rows
        rows = rows and rows.renamed(names)
        return replace(self, fit=fit, rows=rows, given_names=self.fit.variables)
