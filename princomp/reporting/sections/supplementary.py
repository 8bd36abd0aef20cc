"""Columns that took no part in the fit, and the components that they go with."""

from dataclasses import replace

import numpy as np
import pandas as pd

from princomp.analysis import Analysis
from princomp.analysis.relations import Relation, closest_components
from princomp.diagnostics.supplementary_columns import Supplementary
from princomp.messages import Message, message
from princomp.reporting.model.document import Block, Cell, Number, Paragraph, Table, Text
from princomp.reporting.model.names import named, short
from princomp.reporting.model.wording import ALPHA, count, names, p_clause, percent
from princomp.reporting.sections.common import Part, score_number, shown_components

_MOST_ROWS = 30
_MOST_COLUMNS = 8
_MOST_TOLD = 10
_IN_SUMMARY = 3
_FAR = 1.96


def supplementary(analysis: Analysis) -> Part:
    """Tabulate the numeric columns' correlations and the categories' centres."""
    if (found := analysis.supplementary) is None:
        return Part([])
    relations = sorted(closest_components(analysis, found), key=lambda each: each.p_value)
    related = [each for each in relations if each.p_value < ALPHA]
    findings = [_finding(analysis, each) for each in related[:_MOST_TOLD]]
    told = {each.column for each in related}
    if others := [x for x in [*found.correlations.index, *found.eta2.index] if x not in told]:
        findings.append(
            message(
                "Of the supplementary columns, these go with no component by more than chance: "
                "{names}.",
                names=names(others),
            )
        )
    wanted = dict.fromkeys([*(each.component for each in related), *shown_components(analysis)])
    shown = sorted(list(wanted)[:_MOST_COLUMNS])
    tables = [*_correlations(analysis, found, shown), *_centres(analysis, found, shown)]
    lead = [
        message(
            "Supplementary columns take no part in the fit. Each is compared with every component, "
            "and the p-values allow for that search."
        ),
        *findings,
    ]
    blocks: list[Block] = [Paragraph(lead), *tables]
    return Part(blocks, findings[:_IN_SUMMARY])


def _finding(analysis: Analysis, relation: Relation) -> Message:
    values = {
        "name": named(relation.column),
        "component": analysis.described.names[relation.component],
        "p": p_clause(relation.p_value),
    }
    if relation.is_numeric:
        return message(
            "The supplementary variable {name} follows {component} most closely "
            "(r = {r:.3f}, {p}).",
            r=relation.strength,
            **values,
        )
    return message(
        "The categories of {name} differ most on {component}, and account for {share} of its "
        "variance ({p}).",
        share=percent(relation.strength),
        **values,
    )


def _cut_note(total: int) -> list[Message]:
    note = message(
        "Only the first are listed ({shown} of {total}).", shown=_MOST_ROWS, total=count(total)
    )
    return [note] if total > _MOST_ROWS else []


def _correlations(analysis: Analysis, found: Supplementary, shown: list[int]) -> list[Table]:
    """A text column's row holds the share of each component's variance between its categories."""
    table = pd.DataFrame(
        np.vstack([found.correlations, found.eta2]),
        [*found.correlations.index, *found.eta2.index],
        analysis.described.names,
    )
    numeric = len(found.correlations)
    rows: list[list[Cell]] = [
        [short(name), *(Number(value) if i < numeric else percent(value) for value in row)]
        for i, (name, *row) in enumerate(table.iloc[:_MOST_ROWS, shown].itertuples())
    ]
    caption = []
    if numeric:
        caption.append(
            message("The correlations of the supplementary variables with the components.")
        )
    if len(found.eta2):
        caption.append(
            message(
                "For a column of categories, the share of each component's variance that lies "
                "between them (η²)."
            )
        )
    header: list[Text] = [message("Column"), *table.columns[shown]]
    return [
        Table(
            "supplementary-table",
            caption + _cut_note(len(table)),
            header,
            rows,
            whole=lambda: table,
        )
    ]


def _centres(analysis: Analysis, found: Supplementary, shown: list[int]) -> list[Table]:
    if not len(found.centres):
        return []
    centres, tests = found.centres.to_numpy(), found.v_test.to_numpy()
    sizes, components = found.categories["n"].to_numpy(), analysis.described.names
    labels = [f"{column}: {category}" for column, category, _ in found.categories.to_numpy()]
    rows: list[list[Cell]] = [
        [
            short(label),
            count(sizes[i]),
            *(
                replace(
                    score_number(analysis, centres[i, j], j), strong=bool(abs(tests[i, j]) > _FAR)
                )
                for j in shown
            ),
        ]
        for i, label in enumerate(labels[:_MOST_ROWS])
    ]
    caption = message(
        "The categories' sizes and mean scores. A mean is in bold if it lies more than {far:.2f} "
        "standard errors from zero, as one in twenty does by chance.",
        far=_FAR,
    )

    def whole() -> pd.DataFrame:
        tested = [message("v-test of {component}", component=name) for name in components]
        columns = pd.Index([message("Rows"), *components, *tested], dtype=object)
        return pd.DataFrame(np.c_[sizes, centres, tests], labels, columns)

    header: list[Text] = [message("Category"), message("Rows"), *(components[j] for j in shown)]
    return [
        Table("category-centres", [caption, *_cut_note(len(labels))], header, rows, whole=whole)
    ]
