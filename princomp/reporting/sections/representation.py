"""How closely each variable follows the components."""

from typing import Any

import numpy as np
import pandas as pd

from princomp import plots
from princomp.analysis import Analysis, attempt
from princomp.diagnostics import correlations, cos2
from princomp.messages import Message, counted, message
from princomp.reporting.model.document import (
    Block,
    Cell,
    Clause,
    Figure,
    Number,
    Panel,
    Paragraph,
    Ref,
    Table,
    Text,
)
from princomp.reporting.model.names import short
from princomp.reporting.model.wording import valued
from princomp.reporting.sections.common import arrow_note, drawn_components, shown_components
from princomp.reporting.sections.loadings import listed_variables

_FEW_VARIABLES = 8


def representation(analysis: Analysis) -> list[Block]:
    """Tabulate and draw the variables' correlations with the components."""
    shown = shown_components(analysis)
    found = attempt(correlations, analysis.fit, max(shown) + 1)
    if isinstance(found, Message):
        why = message(
            "There are no correlations with the components: {reason}", reason=Clause(found)
        )
        return [Paragraph([why])]
    squares = cos2(analysis.fit, k=analysis.k).to_numpy()
    quality = np.where(analysis.varying, squares.sum(axis=1), np.nan)
    sentences, blocks = [_best_and_worst(analysis, quality)], list[Block]()
    if analysis.described.rotation is None:  # Rotated loadings have said it all.
        blocks.append(_table(analysis, found.to_numpy(), quality))
        sentences.append(
            message(
                "Table {table} gives each variable's correlations with the components.",
                table=Ref("variable-correlations"),
            )
        )
    if analysis.rows and (figure := circle(analysis)):  # Without rows, it is on the first page.
        blocks.append(figure)
        sentences.append(
            message(
                "Figure {figure} draws the variables in the plane of two components.",
                figure=Ref("loadings-plots"),
            )
        )
    return [Paragraph(sentences), *blocks]


def _best_and_worst(analysis: Analysis, quality: Any) -> Message:
    best, worst = int(np.nanargmax(quality)), int(np.nanargmin(quality))
    if f"{quality[best]:.1%}" == f"{quality[worst]:.1%}":
        return counted(
            "The kept component reproduces {share:.1%} of the variance of every variable.",
            "The kept components reproduce {share:.1%} of the variance of every variable.",
            analysis.k,
            share=quality[best],
        )
    return counted(
        "The kept component reproduces {best} best and {worst} worst.",
        "The kept components reproduce {best} best and {worst} worst.",
        analysis.k,
        best=valued(analysis.variables[best], Number(quality[best], ".1%")),
        worst=valued(analysis.variables[worst], Number(quality[worst], ".1%")),
    )


def _table(analysis: Analysis, values: Any, quality: Any) -> Table:
    shown = shown_components(analysis)
    listed, note = listed_variables(analysis, shown)
    rows: list[list[Cell]] = [
        [short(analysis.variables[i]), *map(Number, values[i, shown]), Number(quality[i], ".1%")]
        for i in listed
    ]
    caption = message(
        "Correlations of the variables with the components, and the share of each variable's "
        "variance that the kept components reproduce (the sum of its cos²)."
    )
    last = message("Reproduced")

    def whole() -> pd.DataFrame:
        every = correlations(analysis.fit, analysis.available).to_numpy()
        columns = pd.Index([*analysis.described.names, last], dtype=object)
        return pd.DataFrame(np.c_[every, quality], analysis.variables, columns)

    header: list[Text] = [message("Variable"), *(analysis.components[j] for j in shown), last]
    return Table("variable-correlations", [caption, *note], header, rows, whole=whole)


def circle(analysis: Analysis) -> Figure | None:
    """The correlation circle, if there are two components and the correlations are known."""
    is_known = not isinstance(attempt(correlations, analysis.fit, 1), Message)
    if len(analysis.pair) < 2 or analysis.is_curve or not is_known:
        return None
    names, rotation = analysis.described.names, analysis.described.rotation
    alt = message(
        "The correlation circle: each arrow gives a variable's correlations with {components}.",
        components=[names[j] for j in analysis.pair],
    )
    caption, options = [alt], {}
    if not (rotation and rotation.is_oblique):
        caption.append(
            message(
                "These two reproduce all the variance of a variable that reaches the outer circle, "
                "and half of it at the dashed circle."
            )
        )
    caption += arrow_note(analysis)
    if (others := analysis.supplementary) and len(others.correlations):
        caption.append(message("The dashed arrows are supplementary variables."))
        options["supplementary"] = others
    arguments = [drawn_components(analysis), [j + 1 for j in analysis.pair]]
    side = 3.0 if analysis.p <= _FEW_VARIABLES else 3.7
    return Figure(
        "loadings-plots",
        caption,
        [Panel(plots.correlation_circle, arguments, alt, options, (side, side))],
    )
