"""Whether the rows look like a sample from a multivariate normal distribution."""

from typing import Any

import numpy as np
import pandas as pd

from princomp import plots
from princomp.analysis import Analysis, attempt
from princomp.diagnostics import HTest, hz_test, mardia_test, mvshapiro_test
from princomp.messages import Message, counted, message
from princomp.numerics import sample_positions
from princomp.plots.distances import draw_quantiles, named_quantiles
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
from princomp.reporting.model.names import named
from princomp.reporting.model.wording import ALPHA, count, p_number, significant
from princomp.reporting.sections.common import (
    Part,
    sample_note,
    without_rows,
)

_MOST_TESTED = 5000
_FEW_ROWS, _FEW_A_VARIABLE = 20, 2
_SIZE = (2.1, 1.9)

Test = tuple[Message, str, HTest | Message]


def normality(analysis: Analysis) -> Part:
    """Run four tests on the same rows, and draw the distances that they rest on."""
    if analysis.rows is None:
        return _untested(without_rows(analysis))
    table = analysis.rows.held.table
    if len(table) > _MOST_TESTED:
        table = table.iloc[sample_positions(len(table), _MOST_TESTED, analysis.choices.seed)]
    # The fit has its rows decomposed already.
    tested = analysis.fit if analysis.sample is None and len(table) == analysis.n else table
    mardia = attempt(mardia_test, tested, max_rows=None)
    skewness, kurtosis = (
        (mardia, mardia) if isinstance(mardia, Message) else (mardia.skewness, mardia.kurtosis)
    )
    hz = attempt(hz_test, tested, seed=analysis.choices.seed)
    if isinstance(mardia, Message) and isinstance(hz, Message):
        return _untested(mardia)
    tests: list[Test] = [
        (message("Mardia's skewness test"), "χ²", skewness),
        (message("Mardia's kurtosis test"), "z", kurtosis),
        (message("the multivariate Shapiro–Wilk test"), "W*", attempt(mvshapiro_test, tested)),
        (message("the Henze–Zirkler test"), "HZ", hz),
    ]
    verdict, findings = _verdict(tests, *table.shape)
    sentences = [
        message(
            "PCA describes any data, but the tests on its eigenvalues and the limits for outliers "
            "assume a multivariate normal distribution."
        ),
        message(
            "Table {table} tests this assumption, and Figure {figure} lets the eye judge it.",
            table=Ref("normality-tests"),
            figure=Ref("normality-plots"),
        ),
        *verdict,
        *_reservations(tests),
    ]
    blocks: list[Block] = [
        Paragraph(sentences),
        _table(tests, len(table), analysis.rows.total),
        _figure(analysis, table, tested),
    ]
    return Part(blocks, findings)


def _untested(reason: Message) -> Part:
    sentence = message("Normality cannot be tested: {reason}", reason=Clause(reason))
    return Part([Paragraph([sentence])])


def _verdict(tests: list[Test], n: int, p: int) -> tuple[list[Message], list[Message]]:
    valid = [(name, t.p_value) for name, _, t in tests if isinstance(t, HTest)]
    rejecting = [name for name, p_value in valid if p_value < ALPHA]
    # One of four tests would reject one normal sample in seven.
    if min(p_value for _, p_value in valid) * len(valid) >= ALPHA and len(rejecting) < len(valid):
        sentence = message("No test rejects multivariate normality at the 5% level.")
        if rejecting:
            sentence = message(
                "Multivariate normality is not rejected at the 5% level, once that is corrected "
                "for the number of tests."
            )
        elif n < max(_FEW_ROWS, _FEW_A_VARIABLE * p):
            sentence = message(
                "Multivariate normality is not rejected at the 5% level, but the tests have little "
                "power in so small a sample."
            )
        return [sentence], [sentence]
    named_tests = counted(
        "This test rejects multivariate normality at the 5% level: {tests}.",
        "These tests reject multivariate normality at the 5% level: {tests}.",
        len(rejecting),
        tests=rejecting,
    )
    caution = message(
        "The p-values and limits in the rest of the report are therefore approximate."
    )
    if len(rejecting) == len(tests):
        sentence = message("All four tests reject multivariate normality at the 5% level.")
        return [sentence, caution], [sentence]
    # Each test looks for another departure, so one that finds none does not speak for normality.
    finding = message(
        "Multivariate normality is rejected at the 5% level, by {rejecting} of the {tests} tests.",
        rejecting=len(rejecting),
        tests=len(valid),
    )
    if len(rejecting) == len(valid):
        finding = message("Every test that applies rejects multivariate normality at the 5% level.")
    return [named_tests, caution], [finding]


def _reservations(tests: list[Test]) -> list[Message]:
    return [
        message("One test ({test}) does not apply: {reason}", test=name, reason=Clause(test))
        for name, _, test in tests
        if isinstance(test, Message)
    ]


def _table(tests: list[Test], used: int, total: int) -> Table:
    labels = [
        message("Mardia, skewness"),
        message("Mardia, kurtosis"),
        message("Multivariate Shapiro–Wilk"),
        message("Henze–Zirkler"),
    ]
    rows: list[list[Cell]] = [
        [
            label,
            symbol,
            _statistic(test, symbol),
            p_number(test.p_value),
        ]
        for label, (_, symbol, test) in zip(labels, tests, strict=True)
        if isinstance(test, HTest)
    ]
    caption = [
        message("Tests of multivariate normality."),
        message(
            "Mardia's tests use the divisor n, and the Shapiro–Wilk test is the multivariate one "
            "of Villaseñor-Alva and González-Estrada."
        ),
    ]
    if isinstance(tests[0][2], HTest):
        caption.append(
            message(
                "Mardia's p-values use each statistic's exact mean and variance, not those of "
                "large samples."
            )
        )
    if isinstance(hz := tests[-1][2], HTest) and hz.draws:
        caption.append(
            message(
                "The Henze–Zirkler p-value is from {draws} simulated normal samples.",
                draws=hz.draws,
            )
        )
    if used < total:
        caption.append(
            message(
                "The tests use a seeded random sample of {used} of the {total} rows.",
                used=count(used),
                total=count(total),
            )
        )
    header: list[Text] = [
        message("Test"),
        message("Statistic"),
        message("Value"),
        message("p-value"),
    ]
    return Table("normality-tests", caption, header, rows)


def _statistic(test: HTest, symbol: str) -> Number:
    return Number(test.statistic, ".4f") if symbol == "W*" else significant(test.statistic, scale=1)


def _figure(analysis: Analysis, table: pd.DataFrame, tested: object) -> Figure:
    alt = message("A chi-square Q-Q plot.")
    panels = [Panel(draw_quantiles, [named_quantiles(tested)], alt, size=_SIZE)]
    caption = [
        message(
            "The rows' squared Mahalanobis distances against the quantiles of the χ² distribution: "
            "normal data lie near the line."
        )
    ]
    if analysis.p > 1:
        pair = _closest_pair(analysis)
        alt = message("Contours of a bivariate normal density over a scatter plot.")
        panels.append(Panel(plots.density_plot, [table.iloc[:, pair]], alt, size=_SIZE))
        caption.append(
            message(
                "The second plot shows the normal density fitted to the most correlated pair, "
                "{first} and {second}.",
                first=named(analysis.variables[pair[0]]),
                second=named(analysis.variables[pair[1]]),
            )
        )
    return Figure("normality-plots", [*caption, *sample_note(analysis, len(table))], panels)


def _closest_pair(analysis: Analysis) -> Any:
    spreads = np.sqrt(analysis.matrix.variances)
    sizes = np.abs(np.asarray(analysis.fit.covariance)) / spreads / spreads[:, None]
    first, second = np.triu_indices(analysis.p, 1)
    best = sizes[first, second].argmax()
    return [first[best], second[best]]
