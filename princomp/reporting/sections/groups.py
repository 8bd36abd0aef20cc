"""How the groups differ on the components."""

import numpy as np
import pandas as pd

from princomp.analysis import Analysis
from princomp.analysis.relations import separating_pair
from princomp.diagnostics.groups import GroupDifferences
from princomp.messages import Message, counted, message
from princomp.numerics import largest
from princomp.reporting.model.document import (
    Block,
    Cell,
    Clause,
    Paragraph,
    Ref,
    Table,
    Text,
)
from princomp.reporting.model.names import named, short
from princomp.reporting.model.wording import (
    ALPHA,
    count,
    p_clause,
    p_number,
    percent,
    significant,
    valued,
)
from princomp.reporting.sections.common import Part, score_number, shown_pairs
from princomp.reporting.sections.scores import score_figure

_MOST_GROUPS = 20
_MOST_TESTS = 10
_SLIGHT = 0.1


def groups(analysis: Analysis) -> Part:
    """Test every component, and name and plot those that tell the groups apart best."""
    group, found = analysis.column("group"), analysis.group_differences
    if group is None or found is None or analysis.rows is None:
        return Part([])
    name = named(group.name)
    if isinstance(found, Message):
        why = message(
            "The groups (column {name}) cannot be compared: {reason}",
            name=name,
            reason=Clause(found),
        )
        return Part([Paragraph([why])], [why])
    sentences = [
        counted(
            "The column {name} divides the rows into {groups} group (Table {table}).",
            "The column {name} divides the rows into {groups} groups (Table {table}).",
            len(found.sizes),
            name=name,
            groups=count(len(found.sizes)),
            table=Ref("group-means"),
        ),
        message(
            "The groups played no part in finding the components, so every component is tested "
            "(Table {table}).",
            table=Ref("group-tests"),
        ),
    ]
    if unknown := analysis.rows.total - int(found.sizes.sum()):
        sentences.append(
            counted(
                "The group of {rows} row is not known.",
                "The group of {rows} rows is not known.",
                unknown,
                rows=count(unknown),
            )
        )
    finding, *details = _comparison(analysis, found, name)
    sentences += [finding, *details, *_pillai(found)]
    pair, figures = separating_pair(analysis), list[Block]()
    if pair and pair not in [tuple(sorted(each)) for each in shown_pairs(analysis)]:
        figures = [score_figure(analysis, pair, "group-plot")]
        sentences.append(
            message(
                "Figure {figure} shows the pair of components that separates them best.",
                figure=Ref("group-plot"),
            )
        )
    tables = [
        _means(analysis, found, sorted({*analysis.pair, *(pair or ())})),
        _tests(analysis, found),
    ]
    return Part([Paragraph(sentences), *figures, *tables], [finding])


def _comparison(analysis: Analysis, found: GroupDifferences, name: str) -> list[Message]:
    j = int(found.tests["share"].to_numpy().argmax())
    share, _, p_value = found.tests.iloc[j]
    if not p_value < ALPHA:
        return [
            message(
                "No component separates the groups (column {name}) by more than chance.", name=name
            )
        ]
    values = {
        "name": name,
        "component": analysis.described.names[j],
        "share": percent(share),
        "p": p_clause(p_value),
    }
    means = found.means.to_numpy()[:, j]
    low, high = (
        valued(found.sizes.index[i], score_number(analysis, means[i], j))
        for i in (means.argmin(), means.argmax())
    )
    ends = message("Their mean scores on it range from {low} to {high}.", low=low, high=high)
    if share < _SLIGHT:
        slight = message(
            "The groups (column {name}) differ only slightly: they differ most on {component}, and "
            "account for {share} of its variance ({p}).",
            **values,
        )
        return [slight, ends]
    apart = message(
        "The groups (column {name}) differ most on {component}, and account for {share} of its "
        "variance ({p}).",
        **values,
    )
    return [apart, ends]


def _pillai(found: GroupDifferences) -> list[Message]:
    if len(found.tests) == 1:
        return []
    if (test := found.pillai) is None:
        return [message("There are too few rows to test all the components together.")]
    sentence = message(
        "On all the components together, Pillai's trace is {trace:.3f} (F = {f} on {df1} and {df2} "
        "degrees of freedom, {p}).",
        trace=test.trace,
        f=significant(test.f),
        df1=count(test.df1),
        df2=count(test.df2),
        p=p_clause(test.p_value),
    )
    return [sentence] if np.isfinite(test.f) else []


def _means(analysis: Analysis, found: GroupDifferences, shown: list[int]) -> Table:
    sizes, names = found.sizes.to_numpy(), analysis.described.names
    values = np.stack([found.means.to_numpy(), found.sds.to_numpy()], axis=2)
    listed = np.sort(largest(sizes, _MOST_GROUPS))
    rows: list[list[Cell]] = [
        [
            short(found.sizes.index[i]),
            count(sizes[i]),
            *(score_number(analysis, value, j) for j in shown for value in values[i, j]),
        ]
        for i in listed
    ]
    caption = [
        message("The groups' sizes, and the means and standard deviations (SD) of their scores.")
    ]
    if len(listed) < len(sizes):
        caption.append(
            message(
                "Only the largest groups are listed ({shown} of {total}).",
                shown=len(listed),
                total=count(len(sizes)),
            )
        )

    def titles(positions: list[int]) -> list[Text]:
        spreads = [message("SD of {component}", component=names[j]) for j in positions]
        pairs = zip((names[j] for j in positions), spreads, strict=True)
        return [message("Rows"), *(title for pair in pairs for title in pair)]

    def whole() -> pd.DataFrame:
        columns = pd.Index(titles(list(range(len(names)))), dtype=object)
        return pd.DataFrame(
            np.c_[sizes, values.reshape(len(sizes), -1)], found.sizes.index, columns
        )

    return Table("group-means", caption, [message("Group"), *titles(shown)], rows, whole=whole)


def _tests(analysis: Analysis, found: GroupDifferences) -> Table:
    names, values = analysis.described.names, found.tests.to_numpy()
    listed = np.sort(largest(values[:, 0], _MOST_TESTS))
    rows: list[list[Cell]] = [
        [
            names[j],
            percent(share),
            significant(f, 3, scale=1) if np.isfinite(f) else None,
            p_number(p_value),
        ]
        for j, (share, f, p_value) in zip(listed, values[listed], strict=True)
    ]
    caption = [
        message(
            "The share of each component's variance that lies between the groups, and its F test. "
            "The p-values have Holm's correction for the number of components."
        )
    ]
    if len(listed) < len(names):
        caption.append(
            message(
                "Only the largest shares are listed ({shown} of {total}).",
                shown=len(listed),
                total=count(len(names)),
            )
        )
    titles: list[Text] = [message("Between the groups"), "F", message("p-value")]
    columns = pd.Index(titles, dtype=object)
    return Table(
        "group-tests",
        caption,
        [message("Component"), *titles],
        rows,
        whole=lambda: pd.DataFrame(values, names, columns),
    )
