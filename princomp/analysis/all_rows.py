"""One pass over all rows, for what a sample cannot tell: ranges, extremes, outliers, groups."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from princomp.analysis.rows import AnalysedRows
from princomp.analysis.score_summary import ScoreSummary
from princomp.diagnostics.suspects import Screening
from princomp.errors import NotApplicableError
from princomp.messages import Message
from princomp.numerics import largest
from princomp.stats import Fit
from princomp.tables import as_table
from princomp.tables.observations import Observations

MOST_OUTLIERS = 10


@dataclass
class RowSummary:
    """What one pass found. Its size does not grow with the number of rows.

    `flagged` has the worst of `suspect_rows`, with their `position`; `flagged_rows` their values.
    `screening` has the limits for those, or says why there are none.
    """

    scores: ScoreSummary
    screening: Screening | Message
    lowest: Any = np.inf
    highest: Any = -np.inf
    seen: int = 0
    outlier_count: int = 0
    flagged: pd.DataFrame = field(default_factory=pd.DataFrame)
    flagged_rows: pd.DataFrame = field(default_factory=pd.DataFrame)

    @classmethod
    def of(cls, fit: Fit, rows: AnalysedRows, k: int, scores: ScoreSummary) -> "RowSummary":
        """Judge outliers on `k` components, and add every row to `scores`."""
        try:
            summary = cls(scores, Screening.of(fit, k, rows.held.table.to_numpy()))
        except NotApplicableError as error:
            summary = cls(scores, error.reason)
        for chunk in rows.chunks():
            if len(chunk):
                summary._add(fit, chunk)
        return summary

    def _add(self, fit: Fit, chunk: Observations) -> None:
        values = chunk.table.to_numpy()
        self.lowest = np.minimum(self.lowest, values.min(axis=0))
        self.highest = np.maximum(self.highest, values.max(axis=0))
        if isinstance(fit.score_values, np.ndarray):
            scores = fit.score_values[self.seen : self.seen + len(values)]
        else:
            scores = fit.project(values)
        self.scores.add(chunk, scores)
        if isinstance(self.screening, Screening):
            self._add_outliers(chunk.table, self.screening.suspects(as_table(chunk.table), scores))
        self.seen += len(values)

    def _add_outliers(self, table: pd.DataFrame, found: pd.DataFrame) -> None:
        if not len(positions := found["position"].to_numpy()):
            return
        self.outlier_count += len(positions)
        flagged = _joined(self.flagged, pd.DataFrame(found).assign(position=self.seen + positions))
        values = _joined(self.flagged_rows, table.iloc[positions])
        worst = largest(flagged["excess"].to_numpy(), MOST_OUTLIERS)
        self.flagged, self.flagged_rows = flagged.iloc[worst], values.iloc[worst]


def all_suspects(screening: Screening, rows: AnalysedRows) -> pd.DataFrame:
    """Every outlier, the most extreme first, from a pass of its own."""
    parts = [screening.suspects(as_table(chunk.table)) for chunk in rows.chunks() if len(chunk)]
    found = pd.DataFrame(pd.concat([part for part in parts if len(part)]))
    return found.sort_values("excess", ascending=False, kind="stable")


def _joined(first: pd.DataFrame, second: pd.DataFrame) -> pd.DataFrame:
    return second if first.empty else pd.concat([first, second])
