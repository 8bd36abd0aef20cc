"""Principal component regression of the response."""

import numpy as np
import pandas as pd

from princomp import plots
from princomp.analysis import Analysis
from princomp.analysis.curves import main_bands
from princomp.analysis.regression import regression_on_components
from princomp.messages import Message, counted, message
from princomp.numerics import largest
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
from princomp.reporting.model.names import named, short
from princomp.reporting.model.wording import column, count, percent, significant
from princomp.reporting.sections.common import Part
from princomp.reporting.sections.meanings import band_names
from princomp.stats.regression import Pcr

_MOST_LISTED = 10
_MOST_COEFFICIENTS = 25
_MOST_PEAKS = 8


def regression(analysis: Analysis) -> Part:
    """Regress the response on as many components as cross-validation asks for."""
    if (response := analysis.column("response")) is None:
        return Part([])
    name, model = named(response.name), regression_on_components(analysis, response)
    if isinstance(model, Message):
        why = message("There is no regression of {name}: {reason}", name=name, reason=Clause(model))
        return Part([Paragraph([why])], [why])
    asked = analysis.choices.components
    k = min(asked, model.ncomp) if asked else model.select_ncomp()
    errors = column([model.baseline_rmsep, *np.asarray(model.rmsep)])
    method = [
        message(
            "Principal component regression predicts {name} by least squares from the leading "
            "components, which were found without regard to it.",
            name=name,
        ),
        message(
            "Leaving components out makes the coefficients biased, but more stable than those of "
            "ordinary least squares when the variables are correlated."
        ),
        *_rows_used(analysis, response.count()),
        _choice(analysis),
    ]
    findings = [_finding(model, errors, k, name)]
    if k and errors[k].value >= errors[0].value:
        findings.append(message("That regression therefore predicts no better than the mean."))
    results = Paragraph([*findings, *_errors(analysis, model, errors, k)])
    blocks: list[Block] = [
        Paragraph(method),
        results,
        _figure(model, k),
        _by_count(model, errors, k),
    ]
    return Part([*blocks, *(_coefficients(analysis, model, k) if k else [])], findings)


def _rows_used(analysis: Analysis, used: int) -> list[Message]:
    assert analysis.rows
    values = {"used": count(used), "total": count(analysis.rows.total)}
    if analysis.rows.is_sample:
        return [message("It uses a seeded random sample of {used} of the {total} rows.", **values)]
    if used < analysis.rows.total:
        sentence = message(
            "It uses the rows whose response is known ({used} of {total}), and finds the "
            "components anew from them.",
            **values,
        )
        return [sentence]
    return []


def _choice(analysis: Analysis) -> Message:
    if analysis.choices.components:
        return message("The number of components is the one asked for.")
    return message(
        "The regression has its own number of components: the fewest whose cross-validated error "
        "is within one standard error of the lowest."
    )


def _finding(model: Pcr, errors: list[Number], k: int, name: str) -> Message:
    if not k:
        return message(
            "No regression on the components predicts {name} clearly better than its mean does.",
            name=name,
        )
    return counted(
        "Regression on the first component explains {share:.1%} of the variance of {name}; its "
        "error of prediction is {error}, against {baseline} for the mean.",
        "Regression on the first {count} components explains {share:.1%} of the variance of "
        "{name}; its error of prediction is {error}, against {baseline} for the mean.",
        k,
        share=model.r_squared.iloc[k - 1],
        name=name,
        error=errors[k],
        baseline=errors[0],
    )


def _errors(analysis: Analysis, model: Pcr, errors: list[Number], k: int) -> list[Message]:
    sentences = [
        message(
            "Figure {figure} and Table {table} give this error, the cross-validated root mean "
            "squared error of prediction (RMSEP), for each number of components.",
            figure=Ref("regression-plots"),
            table=Ref("regression-errors"),
        )
    ]
    if (best := int(np.argmin([error.value for error in errors]))) and best != k:
        sentences.append(
            counted(
                "The lowest error, {error}, comes with {count} component.",
                "The lowest error, {error}, comes with {count} components.",
                best,
                error=errors[best],
            )
        )
    if model.ncomp < analysis.available:
        sentences.append(message("Up to {most} components were tried.", most=model.ncomp))
    if analysis.described.rotation:
        sentences.append(message("They are counted in their order before the rotation."))
    return sentences


def _figure(model: Pcr, k: int) -> Figure:
    caption = [
        message("The error of prediction by the number of components; the chosen one is ringed.")
    ]
    panels = [Panel(plots.rmsep_plot, [model, k], caption[0], size=(2.5, 2.1))]
    if k:
        caption.append(
            message("Each row's prediction, made without that row, against its observed value.")
        )
        panels.append(Panel(plots.prediction_plot, [model, k], caption[1], size=(2.1, 2.1)))
    return Figure("regression-plots", caption, panels)


def _by_count(model: Pcr, errors: list[Number], k: int) -> Table:
    best = int(np.argmin([error.value for error in errors]))
    explained, r_squared = ([0, *shares] for shares in (model.explained, model.r_squared))
    rows: list[list[Cell]] = [
        [
            Number(j, "d", strong=j == k),
            percent(explained[j]),
            Number(r_squared[j], ".1%"),
            errors[j],
        ]
        for j in sorted({*range(min(model.ncomp, _MOST_LISTED) + 1), k, best})
    ]
    validation = (
        message("The errors come from leave-one-out cross-validation.")
        if model.validation == "LOO"
        else message("The errors come from seeded ten-fold cross-validation.")
    )
    caption = [
        message("Regression on each number of components; the chosen one is in bold."),
        validation,
    ]
    titles: list[Text] = [message("Cumulative share"), "R²", "RMSEP"]
    values = np.column_stack([explained, r_squared, [error.value for error in errors]])
    whole = pd.DataFrame(values, columns=pd.Index(titles, dtype=object))
    return Table(
        "regression-errors", caption, [message("Components"), *titles], rows, whole=whole.copy
    )


def _coefficients(analysis: Analysis, model: Pcr, k: int) -> list[Block]:
    values = np.asarray(model.coef(k))
    slopes = values[1:]
    effects = slopes * np.sqrt(analysis.matrix.variances)
    caption = [message("The regression coefficients, in the original units (k = {k}).", k=k)]
    sentences = [
        message(
            "Table {table} turns this model into coefficients of the original variables.",
            table=Ref("coefficients"),
        )
    ]
    figures = []
    listed = np.sort(largest(np.abs(effects), _MOST_COEFFICIENTS))
    if analysis.is_curve:
        bands = main_bands(slopes)
        listed = np.sort([band.peak for band in bands[:_MOST_PEAKS]])
        caption.append(message("Only the curve's highest peaks are listed."))
        sentences.append(
            message(
                "Their curve (Figure {figure}) is largest in size at {ranges}.",
                figure=Ref("coefficient-curve"),
                ranges=band_names(analysis, bands),
            )
        )
        alt, curve = (
            message("The regression coefficients as a curve."),
            pd.DataFrame([slopes], columns=analysis.variables),
        )
        panel = Panel(plots.curve_plot, [curve], alt, {"ylab": message("Coefficient")}, (5.0, 1.9))
        figures = [Figure("coefficient-curve", [alt], [panel])]
    elif len(listed) < analysis.p:
        caption.append(
            message(
                "Only the variables with the largest effects are listed ({shown} of {p}).",
                shown=len(listed),
                p=count(analysis.p),
            )
        )
    scale, intercept = float(np.abs(effects).max()), message("Intercept")
    rows: list[list[Cell]] = [[intercept, significant(values[0]), None]]
    rows += [
        [short(analysis.variables[i]), significant(slopes[i]), significant(effects[i], 4, scale)]
        for i in listed
    ]
    titles: list[Text] = [message("Coefficient"), message("Per standard deviation")]

    def whole() -> pd.DataFrame:
        labels = pd.Index([intercept, *analysis.variables], dtype=object)
        return pd.DataFrame(
            np.c_[values, np.r_[np.nan, effects]], labels, pd.Index(titles, dtype=object)
        )

    table = Table("coefficients", caption, [message("Variable"), *titles], rows, whole=whole)
    return [Paragraph(sentences), *figures, table]
