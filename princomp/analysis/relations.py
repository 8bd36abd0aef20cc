"""Which components the groups and the supplementary columns go with."""

from dataclasses import dataclass

import numpy as np

from princomp.analysis.results import Analysis, attempt
from princomp.diagnostics.distributions import f_tail
from princomp.diagnostics.groups import GroupDifferences
from princomp.diagnostics.supplementary_columns import Supplementary

_LEVEL = 0.05


@dataclass(frozen=True)
class Relation:
    """A column's closest `component`. `strength` is a correlation or, for text, a share.

    `p_value` is corrected for the number of components and columns that were searched.
    """

    column: str
    component: int
    strength: float
    p_value: float
    is_numeric: bool


def separating_pair(analysis: Analysis) -> tuple[int, ...] | None:
    """The two components on which the groups differ most, if they differ on any.

    Where they differ on only one, its partner is the first of the others.
    """
    found = analysis.group_differences
    if not isinstance(found, GroupDifferences) or analysis.described.count < 2:
        return None
    shares, differs = found.tests["share"].to_numpy(), found.tests["p_value"].to_numpy() < _LEVEL
    order = np.argsort(-np.where(differs, shares, 0), kind="stable")
    return tuple(sorted(order[:2].tolist())) if differs.any() else None


def closest_components(analysis: Analysis, found: Supplementary) -> list[Relation]:
    """Search every component for each supplementary column that varies."""
    assert analysis.score_summary
    sums, relations = analysis.score_summary.supplementary, []
    columns = len(sums.numeric) + len(sums.text)
    for (name, moments), row in zip(sums.numeric.items(), found.correlations.values, strict=True):
        if moments.n > 2 and np.isfinite(row).any():
            j, df = int(np.nanargmax(np.abs(row))), moments.n - 2
            f = df * row[j] ** 2 / max(1 - row[j] ** 2, np.finfo(float).eps)
            p_value = float(f_tail(f, 1, df)) * len(row) * columns
            relations.append(Relation(name, j, row[j], min(p_value, 1), True))
    for name, groups in sums.text.items():
        tested = attempt(GroupDifferences.of, groups, analysis.fit)
        if isinstance(tested, GroupDifferences):
            j = int(tested.tests["share"].to_numpy().argmax())
            share, _, p_value = tested.tests.iloc[j]
            relations.append(Relation(name, j, share, min(p_value * columns, 1), False))
    return relations
