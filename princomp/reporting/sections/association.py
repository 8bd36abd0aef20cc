"""S and R, in tables and figures."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from princomp import plots
from princomp.analysis import Analysis, attempt
from princomp.analysis.correlations import (
    MOST_SEARCHED,
    STRONG,
    Pair,
    correlations_among,
    pairs_to_name,
    strongest_pairs,
    variables_of,
)
from princomp.diagnostics import generalised_variance
from princomp.messages import Message, counted, message
from princomp.plots.ties import few_values
from princomp.reporting.model.document import (
    Block,
    Cell,
    Figure,
    Number,
    Panel,
    Paragraph,
    Ref,
    Table,
)
from princomp.reporting.model.names import named, short
from princomp.reporting.model.wording import column, count, significant
from princomp.reporting.sections.common import Part, sample_note

_MOST_TABULATED = 16
_MOST_WITH_LONG_NAMES = 10
_LONG_NAME = 24
_TABULATED_WHEN_CUT = 8
_MOST_MAPPED = 400
_POINTS_OF_A_CURVE = 101
_MOST_SCATTERED = 8
_SCATTERED_WHEN_CUT = 6
_ALWAYS_EXPORTED = 1000  # Variables. With more, and fewer rows, S would dwarf the data.


def association(analysis: Analysis) -> Part:
    """Tabulate, describe and draw the covariances and correlations."""
    if analysis.matrix.variances is None:
        return Part([])
    if analysis.p == 1:
        return Part([Paragraph([message("A single variable has no correlations.")])])
    if analysis.is_curve:
        sentence = message(
            "Neighbouring points of a curve are bound to be correlated, so no pairs are listed. "
            "Figure {figure} shows which ranges vary together.",
            figure=Ref("correlation-map"),
        )
        return Part([Paragraph([*_overall_variance(analysis), sentence]), _heat_map(analysis)])
    pairs = strongest_pairs(analysis)
    room = analysis.p if analysis.p <= _MOST_SCATTERED else _SCATTERED_WHEN_CUT
    together, against = pairs_to_name(pairs, room)
    named_first = [*together, *against, *pairs]
    has_long_names = max(map(len, analysis.variables)) > _LONG_NAME
    is_cut = analysis.p > (_MOST_WITH_LONG_NAMES if has_long_names else _MOST_TABULATED)
    tabulated = variables_of(named_first, _TABULATED_WHEN_CUT) if is_cut else range(analysis.p)
    sentences = [*_pair_sentences(analysis, together, against, pairs), *_reservations(analysis)]
    figures = []
    if analysis.rows and pairs:
        figures.append(_scatter_matrix(analysis, variables_of(named_first, room)))
        sentences.append(
            message("Figure {figure} shows the scatter plots.", figure=Ref("scatter-matrix"))
        )
    if is_cut and pairs:  # Otherwise the table has said it all.
        figures.append(_heat_map(analysis))
        sentences.append(
            message("Figure {figure} maps the correlations.", figure=Ref("correlation-map"))
        )
    return Part([*_matrices(analysis, list(tabulated) or [0, 1]), Paragraph(sentences), *figures])


def _pair_sentences(
    analysis: Analysis, together: list[Pair], against: list[Pair], pairs: list[Pair]
) -> list[Message]:
    def listed(chosen: list[Pair]) -> list[Message]:
        return [
            message(
                "{first} with {second} (r = {r:.3f})",
                first=named(analysis.variables[pair.first]),
                second=named(analysis.variables[pair.second]),
                r=pair.r,
            )
            for pair in chosen
        ]

    strong = Number(STRONG, ".1f")
    if not pairs:
        return [message("Fewer than two variables vary, so there are no correlations.")]
    if not together and not against:
        weak = message(
            "No correlation reaches {strong} in size. The strongest is that of {pair}.",
            strong=strong,
            pair=listed(pairs[:1])[0],
        )
        return [weak]
    rising = counted(
        "The pair that moves together most closely is {pairs}.",
        "The pairs that move together most closely are {pairs}.",
        len(together),
        pairs=listed(together),
    )
    falling = counted(
        "The pair that moves most clearly in opposite directions is {pairs}.",
        "The pairs that move most clearly in opposite directions are {pairs}.",
        len(against),
        pairs=listed(against),
    )
    if not together:
        return [falling, message("No positive correlation reaches {strong}.", strong=strong)]
    if not against:
        return [rising, message("No negative correlation reaches −{strong}.", strong=strong)]
    return [rising, falling]


def _reservations(analysis: Analysis) -> list[Message]:
    sentences = []
    if analysis.matrix.is_wide:
        sentences.append(message("With so few rows, large correlations also arise by chance."))
    if analysis.p > MOST_SEARCHED:
        sentences.append(
            message(
                "Only the variables with the largest variances were compared ({shown} of {p}).",
                shown=count(MOST_SEARCHED),
                p=count(analysis.p),
            )
        )
    return sentences


def _covariance(analysis: Analysis, chosen: Any) -> Any:
    """S, in which the rounding error of constant variables is exactly zero."""
    varies = analysis.varying[chosen]
    return analysis.matrix.covariance(chosen) * np.outer(varies, varies)


def _matrices(analysis: Analysis, chosen: list[int]) -> list[Block]:
    covariance, correlation = _covariance(analysis, chosen), correlations_among(analysis, chosen)
    spreads = np.sqrt(np.diag(covariance))
    note = _selection_note(len(chosen), analysis.p)
    r_cells = [Number(r, strong=abs(round(r, 3)) >= STRONG) for r in correlation.flat]
    r_cells[:: len(chosen) + 1] = map(Number, np.diag(correlation))
    r_caption = message(
        "The correlation matrix R. Correlations of at least {strong} in size are in bold.",
        strong=Number(STRONG, ".1f"),
    )
    r_table = _square(
        analysis, "correlations", [r_caption, *note], chosen, r_cells, correlations_among
    )
    lead = message("Table {r} gives the correlation matrix R.", r=Ref(r_table.key))
    if analysis.matrix.is_given_correlations:
        return [Paragraph([lead]), r_table]
    if analysis.matrix.is_scaled and analysis.p > _TABULATED_WHEN_CUT:  # S would only repeat R.
        return [Paragraph([lead, *_overall_variance(analysis)]), r_table]
    s_caption = (
        message("The covariance matrix S, as given.")
        if analysis.fit.is_from_matrix
        else message("The covariance matrix S, with the divisor n − 1.")
    )
    s_cells = column(covariance.flat, np.outer(spreads, spreads).flat)
    s_table = _square(analysis, "covariances", [s_caption, *note], chosen, s_cells, _covariance)
    lead = message(
        "Table {s} gives the covariance matrix S, and Table {r} the correlation matrix R.",
        s=Ref(s_table.key),
        r=Ref(r_table.key),
    )
    return [Paragraph([lead, *_overall_variance(analysis)]), s_table, r_table]


def _selection_note(shown: int, p: int) -> list[Message]:
    note = message(
        "Only the variables of the most strongly correlated pairs are shown ({shown} of {p}).",
        shown=shown,
        p=count(p),
    )
    return [note] if shown < p else []


def _square(
    analysis: Analysis,
    key: str,
    caption: list[Message],
    chosen: list[int],
    cells: Sequence[Number],
    matrix: Callable[[Analysis, Any], Any],
) -> Table:
    """Of a large matrix, the lower triangle says it all in half the room."""
    size, labels = len(chosen), [short(analysis.variables[j]) for j in chosen]
    is_square = size <= _TABULATED_WHEN_CUT
    rows: list[list[Cell]] = [
        [label, *(cells[i * size + j] if is_square or j <= i else "" for j in range(size))]
        for i, label in enumerate(labels)
    ]

    def whole() -> pd.DataFrame:
        names = analysis.variables
        return pd.DataFrame(matrix(analysis, np.arange(analysis.p)), names, names)

    can_export = analysis.p <= max(_ALWAYS_EXPORTED, analysis.n or analysis.p)
    return Table(key, caption, ["", *labels], rows, is_square, whole if can_export else None)


def _overall_variance(analysis: Analysis) -> list[Message]:
    total = message(
        "The total variance, the trace of the covariance matrix S, is {total}.",
        total=significant(analysis.matrix.variances.sum()),
    )
    logarithm = (
        None if analysis.matrix.is_wide else attempt(generalised_variance, analysis.fit, log=True)
    )
    if not isinstance(logarithm, float):
        zero = message("The generalised variance, the determinant of S, is zero: S is singular.")
        return [total, zero]
    if abs(logarithm) > 600:
        huge = message(
            "The natural logarithm of the generalised variance, the determinant of S, is {value}.",
            value=significant(logarithm),
        )
        return [total, huge]
    determinant = message(
        "The generalised variance, the determinant of S, is {value}.",
        value=significant(math.exp(logarithm)),
    )
    return [total, determinant]


def _heat_map(analysis: Analysis) -> Figure:
    alt, size = message("The correlations as a heat map."), min(analysis.p, _MOST_MAPPED)
    if analysis.is_curve:
        size = min(size, _POINTS_OF_A_CURVE)
        chosen = np.linspace(0, analysis.p - 1, size).round().astype(int)
        note = message(
            "The points are evenly spaced ({shown} of {p}).", shown=size, p=count(analysis.p)
        )
    else:
        chosen = analysis.matrix.widest(size)
        note = message(
            "Only the variables with the largest variances are shown ({shown} of {p}).",
            shown=size,
            p=count(analysis.p),
        )
    labels = [analysis.variables[j] for j in chosen]
    covariance = pd.DataFrame(_covariance(analysis, chosen), labels, labels)
    panel = Panel(plots.correlation_heatmap, [covariance], alt, size=(3.4, 3.4))
    return Figure("correlation-map", [alt, note] if size < analysis.p else [alt], [panel])


def _scatter_matrix(analysis: Analysis, chosen: list[int]) -> Figure:
    assert analysis.rows
    rows = analysis.rows.held
    alt = message("The variables in pairs, as a matrix of scatter plots.")
    caption = [alt, *_selection_note(len(chosen), int(analysis.varying.sum()))]
    if analysis.filling and isinstance(analysis.complete, Analysis):
        rows = rows.take(~analysis.filling.is_filled)
        caption.append(message("Only the complete rows are drawn."))
    caption.append(
        message("Each ellipse would hold 95% of further rows like its own, if they were normal.")
    )
    if sum(few_values(rows.table.iloc[:, j].to_numpy()) is not None for j in chosen) > 1:
        caption.append(
            message("Where both variables have few values, a disc's area counts the rows.")
        )
    caption += sample_note(analysis)
    side = min(3.8, max(2.6, 0.72 * len(chosen)))
    options = {"group": rows.column("group"), "upper": False}
    table = rows.table.iloc[:, chosen]
    return Figure(
        "scatter-matrix",
        caption,
        [Panel(plots.scatter_matrix, [table], alt, options, (side, side))],
    )
