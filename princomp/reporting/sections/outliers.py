"""Rows that lie far out, and how much they matter."""

from dataclasses import replace
from typing import Any

import pandas as pd

from princomp.analysis import Analysis, attempt
from princomp.analysis.all_rows import RowSummary, all_suspects
from princomp.analysis.influence import outlier_angles
from princomp.diagnostics import outliers
from princomp.diagnostics.suspects import Screening
from princomp.messages import Message, counted, message
from princomp.plots.distances import draw_outliers
from princomp.reporting.model.document import (
    Block,
    Clause,
    Figure,
    Number,
    Panel,
    Paragraph,
    Ref,
    Table,
    Text,
)
from princomp.reporting.model.names import named, short
from princomp.reporting.model.wording import count, decimals_apart, names, significant
from princomp.reporting.sections.common import (
    Part,
    plotted,
    sample_note,
    without_rows,
)

_SLIGHT_TURN = 10  # Degrees; past this the loadings change in their first decimal.
_MOST_NAMED, _MOST_CELLS = 5, 3
_SYMBOLS = {"t2": "T²", "q": "Q", "distance": "D²"}


def outlying_rows(analysis: Analysis) -> Part:
    """Name the rows that `suspect_rows` finds, and the cells that make them so."""
    all_rows = analysis.all_rows
    if all_rows is None:
        return _unjudged(without_rows(analysis))
    if isinstance(screening := all_rows.screening, Message):
        return _unjudged(screening)
    limits = {
        name: _limit(screening.limits[name], all_rows, name)
        for name in _SYMBOLS
        if name in screening.limits
    }
    finding, cells = _finding(all_rows), _cells(all_rows.flagged)
    blocks: list[Block] = [Paragraph(_definition(screening, limits))]
    told = cells[: 1 if _too_many(all_rows) else 2]
    if all_rows.outlier_count:
        angles = attempt(outlier_angles, analysis, all_rows)
        sentences = [finding, *_too_many(all_rows), *cells, *_influence(all_rows, angles)]
        if not isinstance(angles, Message) and round(float(angles.max()), 1) >= _SLIGHT_TURN:
            name = named(all_rows.flagged.index[angles.argmax()])
            told.append(message("Row {name} changes the loadings, so check its values.", name=name))
        table = _table(all_rows, limits, angles)
        if all_rows.outlier_count > len(all_rows.flagged):
            table = replace(table, whole=lambda: _whole(analysis, screening))
        blocks += [Paragraph(sentences), table]
    else:
        blocks.append(Paragraph([finding]))
    return Part([*blocks, _figure(analysis, all_rows, screening)], [finding, *told])


def _unjudged(reason: Message) -> Part:
    sentence = message("Outliers cannot be judged: {reason}", reason=Clause(reason))
    return Part([Paragraph([sentence])])


def _limit(limit: float, all_rows: RowSummary, name: str) -> Number:
    """Keep the limit apart, in print, from the values that are compared to it."""
    number = significant(limit)
    if all_rows.outlier_count and number.spec.endswith("f"):
        decimals = int(number.spec.partition(".")[2][:-1])
        decimals = decimals_apart([(value, limit) for value in all_rows.flagged[name]], decimals)
        return Number(limit, f".{decimals}f")
    return number


def _definition(screening: Screening, limits: dict[str, Number]) -> list[Message]:
    values = {"k": screening.k, "figure": Ref("outlier-plot")}
    if "q" in limits:
        measures = message(
            "Hotelling's T² measures how far a row lies from the centre within the kept space "
            "(k = {k}), and the squared residual Q how far it lies from that space "
            "(Figure {figure}).",
            **values,
        )
        rule = message("A row counts as an outlier if T² > {t2} or Q > {q}.", **limits)
    else:
        measures = message(
            "Hotelling's T² measures how far a row lies from the centre within the kept space "
            "(k = {k}), which holds all the variance (Figure {figure}).",
            **values,
        )
        rule = message("A row counts as an outlier if T² > {t2}.", t2=limits["t2"])
    if "distance" in limits:
        rule = message(
            "A row counts as an outlier if T² > {t2}, if Q > {q}, or if its squared Mahalanobis "
            "distance on all components is D² > {distance}.",
            **limits,
        )
    most = Number(screening.limits["value"] ** 0.5, ".2f")
    if "relation" in screening.limits:
        cells = message(
            "So does a row with a value more than {most} standard deviations from its column's "
            "mean, or from what the row's other values predict.",
            most=most,
        )
    else:
        cells = message(
            "So does a row with a value more than {most} standard deviations from its column's "
            "mean.",
            most=most,
        )
    correction = message(
        "These limits have Bonferroni's correction, so that at most one clean normal table in "
        "twenty has any outlier."
    )
    if screening.is_judged.all():
        return [measures, rule, cells, correction]
    skipped = message("Values are not judged in a column where over three quarters are the same.")
    return [measures, rule, cells, skipped, correction]


def _too_many(all_rows: RowSummary) -> list[Message]:
    if all_rows.outlier_count <= _MOST_NAMED:
        return []
    return [message("So many may point to skewed or long-tailed variables, and not to errors.")]


def _cells(flagged: pd.DataFrame) -> list[Message]:
    """A sentence for each of the worst rows that owe their place to one cell."""
    sentences = []
    for label, row in flagged.head(_MOST_CELLS).iterrows():
        if row["reason"] not in ("value", "relation"):
            continue
        expected = significant(row["expected"], 3, _scale(row))
        values = {"row": named(label), "name": named(row["variable"]), "expected": expected}
        value = Number(row["value"], ".10g")
        if len(f"{row['value']:.10g}") > 8:
            value = significant(row["value"], 4, _scale(row))
        if row["reason"] == "value":
            sentence = message(
                "In row {row}, {name} is {value}, where the other rows have a mean of {expected}.",
                value=value,
                **values,
            )
        else:
            sentence = message(
                "In row {row}, {name} is {value}, where its other values predict {expected}.",
                value=value,
                **values,
            )
        sentences.append(sentence)
    return sentences


def _scale(row: pd.Series) -> float:
    """What decides the decimals: enough of them to tell the value from the one expected."""
    gap, size = abs(row["value"] - row["expected"]), abs(row["expected"])
    return float(size if 1e-9 * gap < size < gap else gap)  # Below that, size is rounding error.


def _finding(all_rows: RowSummary) -> Message:
    found = all_rows.outlier_count
    if not found:
        return message("No row is an outlier.")
    if found > _MOST_NAMED:
        return counted(
            "There is {found} outlier; it stays in the analysis.",
            "There are {found} outliers; they stay in the analysis.",
            found,
            found=count(found),
        )
    return counted(
        "There is one outlier, row {names}; it stays in the analysis.",
        "There are {count} outliers, rows {names}; they stay in the analysis.",
        found,
        names=names(all_rows.flagged.index),
    )


def _influence(all_rows: RowSummary, angles: Any) -> list[Message]:
    if isinstance(angles, Message):
        sentence = message(
            "Table {table} cannot give the influence on the components: {reason}",
            table=Ref("outlier-table"),
            reason=Clause(angles),
        )
        return [sentence]
    worst = int(angles.argmax())
    angle, name = round(float(angles[worst]), 1), named(all_rows.flagged.index[worst])
    table = Ref("outlier-table")
    if len(angles) == 1:
        turn = message(
            "Without it, the components would turn by {angle:.1f}° (Table {table}).",
            angle=angle,
            table=table,
        )
    else:
        turn = message(
            "In Table {table}, row {name} matters most: without it, the components "
            "would turn by {angle:.1f}°.",
            table=table,
            name=name,
            angle=angle,
        )
    if angle < _SLIGHT_TURN:
        return [turn, message("That is a small change.")]
    return [turn, message("That is enough to change the loadings, so check this row's values.")]


def _table(all_rows: RowSummary, limits: dict[str, Number], angles: Any) -> Table:
    flagged = all_rows.flagged
    header: list[Text] = [message("Row")]
    columns: list[Any] = [[short(label) for label in flagged.index]]
    if flagged["variable"].notna().any():
        header.append(message("Unusual value in"))
        columns.append([None if pd.isna(name) else short(name) for name in flagged["variable"]])
    for name, limit in limits.items():
        header.append(_SYMBOLS[name])
        columns.append([Number(x, limit.spec, bool(x > limit.value)) for x in flagged[name]])
    if not isinstance(angles, Message):
        header.append(message("Turn without it (°)"))
        columns.append([Number(angle, ".1f") for angle in angles])
    caption = [message("Outliers, the most extreme first. Values past their limit are in bold.")]
    if all_rows.outlier_count > len(flagged):
        caption.append(
            message(
                "Only the most extreme are listed ({shown} of {found}).",
                shown=len(flagged),
                found=count(all_rows.outlier_count),
            )
        )
    return Table("outlier-table", caption, header, list(zip(*columns, strict=True)))


def _whole(analysis: Analysis, screening: Screening) -> pd.DataFrame:
    assert analysis.rows
    measures = {name: symbol for name, symbol in _SYMBOLS.items() if name in screening.limits}
    found = all_suspects(screening, analysis.rows)[["variable", *measures]]
    return found.set_axis(pd.Index([message("Unusual value in"), *measures.values()]), axis=1)


def _figure(analysis: Analysis, all_rows: RowSummary, screening: Screening) -> Figure:
    caption = (
        message("Each row's T² and Q, with the limits for outliers.")
        if "q" in screening.limits
        else message("Each row's T², with the limit for outliers.")
    )
    found = outliers(plotted(analysis), analysis.k, screening.level, adjust=True)
    panel = Panel(draw_outliers, [found, analysis.k], caption, size=(3.8, 1.9))
    notes, flagged = sample_note(analysis), all_rows.flagged
    if len(flagged):
        limits = [screening.limits["t2"], screening.limits.get("q", float("inf"))]
        if (flagged[["t2", "q"]].to_numpy() <= limits).all(axis=1).any():
            notes.insert(0, message("An outlier that another check found need not stand out here."))
    return Figure("outlier-plot", [caption, *notes], [panel])
