"""The rows in the space of the components."""

import numpy as np
import pandas as pd

from princomp import plots
from princomp.analysis import Analysis
from princomp.analysis.score_summary import EXTREME_ROWS
from princomp.messages import Message, message
from princomp.reporting.model.document import (
    Cell,
    Clause,
    Figure,
    Panel,
    Paragraph,
    Ref,
    Table,
    Text,
)
from princomp.reporting.model.names import short
from princomp.reporting.model.wording import count
from princomp.reporting.sections.common import (
    Part,
    arrow_note,
    described_share,
    drawn_components,
    ellipse_notes,
    front_pair,
    sample_note,
    score_number,
    shown_components,
    shown_pairs,
    without_rows,
)
from princomp.reporting.sections.representation import circle

_ALL_ROWS_UP_TO = 24
_MOST_COLUMNS = 6
_FLAT = 3  # On equal scales, a cloud this many times wider than high is a sliver.
_MOST_EXPORTED = 1_048_575  # A sheet's rows.


def scores(analysis: Analysis) -> Part:
    """Plot the scores, list them or their extremes, and make the first page's figure."""
    if analysis.rows is None:
        why = message(
            "There are no scores to show: {reason}", reason=Clause(without_rows(analysis))
        )
        return Part([Paragraph([why])], front=circle(analysis))
    pairs = shown_pairs(analysis)
    keys = ["score-plot", "further-scores"][: len(pairs)]
    figures = [score_figure(analysis, pair, key) for pair, key in zip(pairs, keys, strict=True)]
    if len(analysis.pair) == 1:
        front, sentences = (
            figures.pop(),
            [message("A biplot needs two components, and there is only one.")],
        )
    elif analysis.is_curve:
        front, sentences = (
            figures.pop(0),
            [message("Curves have too many points for a biplot's arrows.")],
        )
    else:
        front, sentences = _biplot(analysis), []
    sentences += [
        message(
            "Figure {figure} places the rows by their scores on {components}, which show {share} "
            "of the variance.",
            figure=Ref(figure.key),
            components=[analysis.described.names[j] for j in pair],
            share=described_share(analysis, *pair),
        )
        for figure, pair in zip(figures, pairs[len(pairs) - len(figures) :], strict=True)
    ]
    sentences.append(
        message("Table {table} gives the scores as numbers.", table=Ref("score-table"))
    )
    return Part([Paragraph(sentences), *figures, _table(analysis)], front=front)


def score_figure(analysis: Analysis, pair: tuple[int, ...], key: str) -> Figure:
    """The rows on two components, with their groups and the centres of any categories."""
    group, others = analysis.column("group"), analysis.supplementary
    alt = message(
        "The rows' scores on {components}.", components=[analysis.described.names[j] for j in pair]
    )
    caption, options = [alt], dict[str, object](group=group, ellipses=group is not None)
    spreads = analysis.described.deviations[list(pair)]
    if spreads.max() > _FLAT * spreads.min():
        caption.append(message("The two axes have different scales."))
        options["stretch"] = True
    if group is not None and len(pair) > 1:
        caption += ellipse_notes(group)
    if others and len(others.centres) and len(pair) > 1:
        caption.append(message("The crosses are the centres of the supplementary categories."))
        options["supplementary"] = others
    arguments = [drawn_components(analysis), [j + 1 for j in pair]]
    panel = Panel(plots.score_plot, arguments, alt, options, (4.8, 3.0) if len(pair) > 1 else None)
    return Figure(key, [*caption, *sample_note(analysis)], [panel])


def _biplot(analysis: Analysis) -> Figure:
    pair = front_pair(analysis)
    caption: list[Message] = [
        message(
            "Biplot of {components}, which show {share} of the variance.",
            components=[analysis.described.names[j] for j in pair],
            share=described_share(analysis, *pair),
        ),
        message(
            "A row that lies far along an arrow has a high value of that variable, as far as two "
            "components can show it. The top and right axes belong to the arrows."
        ),
        *arrow_note(analysis),
    ]
    alt = message("A biplot: the rows as points and the variables as arrows.")
    arguments = [drawn_components(analysis), [j + 1 for j in pair]]
    panel = Panel(plots.biplot, arguments, alt, {"group": analysis.column("group")}, (3.3, 3.3))
    return Figure("biplot", [*caption, *sample_note(analysis)], [panel])


def _table(analysis: Analysis) -> Table:
    rows, summary, described = analysis.rows, analysis.score_summary, analysis.described
    assert rows
    assert summary
    shown = [j for j in shown_components(analysis) if j < summary.leading][:_MOST_COLUMNS]
    if rows.total <= _ALL_ROWS_UP_TO:
        labels, values = rows.held.table.index, described.project(rows.held.table.to_numpy())
        caption = message("The scores of all rows.")
    else:
        ordered = summary.extremes.sort_values(0, kind="stable").iloc[::-1]
        ends = ordered.iloc[np.r_[:EXTREME_ROWS, -EXTREME_ROWS:0]]
        labels, values = ends.index, ends.to_numpy()
        caption = message(
            "The scores of the rows that are highest and lowest on {component} ({shown} of {n}).",
            component=described.names[0],
            shown=len(ends),
            n=count(rows.total),
        )
    cells: list[list[Cell]] = [
        [short(label), *(score_number(analysis, row[j], j) for j in shown)]
        for label, row in zip(labels, values, strict=True)
    ]
    header: list[Text] = [message("Row"), *(described.names[j] for j in shown)]
    whole = (lambda: pd.concat(analysis.scores())) if rows.total <= _MOST_EXPORTED else None
    return Table("score-table", [caption], header, cells, whole=whole)
