"""How the result changes between the covariance and the correlation matrix."""

from typing import Any

import numpy as np
import pandas as pd

from princomp.analysis import Analysis
from princomp.analysis.scaling import compare_scalings
from princomp.messages import Message, message
from princomp.numerics import largest
from princomp.reporting.model.document import Cell, Clause, Number, Paragraph, Ref, Table
from princomp.reporting.model.names import named, short
from princomp.reporting.model.wording import count, percent
from princomp.reporting.sections.common import (
    Part,
    share_of,
    without_rows,
)

_MOST_VARIABLES = 15
_ALIKE = 0.95
_WIDER = 3


def scaling(analysis: Analysis) -> Part:
    """Set the first component of S beside that of R."""
    if obstacle := _obstacle(analysis):
        return Part([Paragraph([obstacle])])
    found = compare_scalings(analysis)
    s_axis, r_axis = found.s_axis, found.r_axis
    shares = [percent(found.s_share), percent(found.r_share)]
    if analysis.matrix.is_plain:  # One of them is the report's own, and is rounded as elsewhere.
        shares[analysis.fit.is_scaled] = share_of(analysis, 0)
    sentences = [
        message(
            "The first component explains {s} of the variance on the covariance matrix S, and {r} "
            "on the correlation matrix R.",
            s=shares[0],
            r=shares[1],
        ),
        _likeness(found.correlation),
    ]
    if analysis.is_curve:
        advice = message(
            "A curve's points share one unit, and scaling would magnify the noise in its flat "
            "ranges, so covariances are the usual choice."
        )
        return Part([Paragraph([*sentences, advice])])
    dominance, findings, tables = _dominance(analysis, s_axis), [], []
    if dominance or round(found.correlation, 3) < _ALIKE:  # Or the loadings would only repeat.
        tables = [_table(analysis, s_axis, r_axis)]
        sentences.append(
            message("Table {table} compares their loadings.", table=Ref("scaling-table"))
        )
    if dominance:
        sentences += [dominance, _advice(analysis)]
        is_on_s = analysis.matrix.is_plain and not analysis.fit.is_scaled
        findings = [dominance, _advice(analysis)] if is_on_s else []
    else:
        sentences.append(
            message(
                "Covariances suit variables in the same units whose differences in spread are "
                "meaningful; otherwise correlations are the safer choice."
            )
        )
    return Part([Paragraph(sentences), *tables], findings)


def _obstacle(analysis: Analysis) -> Message | None:
    if analysis.matrix.variances is None:
        return message(
            "S and R cannot be compared: {reason}", reason=Clause(without_rows(analysis))
        )
    if analysis.matrix.is_given_correlations:
        return message("Only correlations were given, so there is no S to compare them with.")
    if analysis.p == 1:
        return message("With a single variable, scaling changes nothing but the unit.")
    if not analysis.varying.all():
        return message("A constant variable cannot be scaled, so there is no R to compare with.")
    if np.allclose(analysis.matrix.variances, analysis.matrix.variances[0], rtol=1e-6, atol=0):
        return message("All variables have the same variance, so S and R give the same components.")
    return None


def _likeness(correlation: float) -> Message:
    r = round(correlation, 3)
    if r >= _ALIKE:
        return message(
            "The two versions order the rows in much the same way: their scores have a correlation "
            "of {r:.3f}.",
            r=r,
        )
    return message(
        "The choice of matrix matters: the scores of the two versions have a correlation of "
        "{r:.3f}.",
        r=r,
    )


def _dominance(analysis: Analysis, s_axis: Any) -> Message | None:
    """On R no variable can hold more than half of the first component; on S its spread can."""
    j = int(np.abs(s_axis).argmax())
    spreads = np.sqrt(analysis.matrix.variances)
    share = analysis.matrix.variances[j] / analysis.matrix.variances.sum()
    if min(share, s_axis[j] ** 2) <= 0.5 or spreads[j] < _WIDER * np.median(np.delete(spreads, j)):
        return None
    return message(
        "On the covariance matrix, {name} dominates the first component only through its units or "
        "scale: it holds {share} of the total variance.",
        name=named(analysis.variables[j]),
        share=percent(share),
    )


def _advice(analysis: Analysis) -> Message:
    if analysis.fit.is_scaled:
        return message("Scaling the variables, as this report does, avoids that.")
    return message("Unless that weight is intended, analyse the correlation matrix instead.")


def _table(analysis: Analysis, s_axis: Any, r_axis: Any) -> Table:
    listed = np.sort(largest(np.abs(s_axis), _MOST_VARIABLES))
    shares = analysis.matrix.variances / analysis.matrix.variances.sum()
    rows: list[list[Cell]] = [
        [short(analysis.variables[i]), percent(shares[i]), Number(s_axis[i]), Number(r_axis[i])]
        for i in listed
    ]
    caption = [message("The loadings of the first component on S and on R, with matching signs.")]
    if len(listed) < analysis.p:
        caption.append(
            message(
                "Only the variables with the largest loadings on S are listed ({shown} of {p}).",
                shown=len(listed),
                p=count(analysis.p),
            )
        )
    header = [
        message("Variable"),
        message("Share of total variance"),
        message("Loading on S"),
        message("Loading on R"),
    ]
    values, titles = np.column_stack([shares, s_axis, r_axis]), pd.Index(header[1:], dtype=object)
    return Table(
        "scaling-table",
        caption,
        header,
        rows,
        whole=lambda: pd.DataFrame(values, analysis.variables, titles),
    )
