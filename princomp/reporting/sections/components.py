"""Each component that is kept or plotted: its loadings, its meaning and its extreme rows."""

import numpy as np

from princomp.analysis import Analysis
from princomp.messages import Message, counted, message
from princomp.numerics import largest
from princomp.reporting.model.document import (
    Block,
    Cell,
    Equation,
    Number,
    Paragraph,
    Ref,
    Section,
    Table,
)
from princomp.reporting.model.names import named
from princomp.reporting.model.wording import valued
from princomp.reporting.sections.common import (
    Part,
    described_share,
    front_pair,
    is_noise,
    score_number,
    shown_components,
)
from princomp.reporting.sections.loadings import loading_blocks
from princomp.reporting.sections.meanings import (
    decimals,
    is_interpreted,
    main_loadings,
    meaning,
    tied_run,
)
from princomp.reporting.sections.representation import representation

MOST_TERMS = 12
_MOST_ROTATED_IN_SUMMARY = 7


def components(analysis: Analysis) -> Part:
    """Tabulate the loadings, then read each component."""
    shown, rotation = shown_components(analysis), analysis.described.rotation
    sentences = _on_rotation(analysis) if rotation else _on_loadings(analysis)
    if not all(is_interpreted(analysis, j) for j in shown):
        sentences.append(
            message(
                "Neighbouring components are tied if their eigenvalues differ by less than one "
                "standard error, or are among the last ones that may be equal; another sample "
                "could mix them."
            )
        )
    sentences += _cut_note(analysis, sum(j < analysis.k for j in shown))
    if is_noise(analysis):
        sentences.append(
            message("No component stands out from noise, so another sample may give other ones.")
        )
    blocks = [Paragraph(sentences), *loading_blocks(analysis), *_correlations(analysis)]
    blocks += [_component(analysis, j) for j in shown]
    if not analysis.is_curve:
        title = message("The variables and the components")
        blocks.append(Section("representation", title, representation(analysis)))
    return Part(blocks, _findings(analysis))


def _findings(analysis: Analysis) -> list[Message]:
    """The rotated components; otherwise the first one, and those on the first page."""
    if is_noise(analysis):
        return []
    if analysis.described.rotation:
        listed = min(analysis.k, _MOST_ROTATED_IN_SUMMARY)
        return [*(meaning(analysis, j) for j in range(listed)), *_cut_note(analysis, listed)]
    found = [meaning(analysis, j) for j in sorted({0, *front_pair(analysis)})]
    return [sentence for place, sentence in enumerate(found) if sentence not in found[:place]]


def _cut_note(analysis: Analysis, shown: int) -> list[Message]:
    note = message(
        "Only the leading components are described ({shown} of the {k} kept).",
        shown=shown,
        k=analysis.k,
    )
    return [note] if shown < analysis.k else []


def _on_loadings(analysis: Analysis) -> list[Message]:
    if analysis.is_curve:
        lead = message(
            "Figure {figure} draws the loadings, the weights of the curves' points in each "
            "component, and Table {table} lists the ranges that weigh most.",
            figure=Ref("loadings-plots"),
            table=Ref("loadings"),
        )
        return [lead]
    sentences = [
        message(
            "Table {table} gives the loadings: the weights of the variables in each component.",
            table=Ref("loadings"),
        ),
        message(
            "A component is read from its main loadings, those at least half as large as its "
            "largest."
        ),
    ]
    if analysis.p <= MOST_TERMS and is_interpreted(analysis, 0):
        sentences.append(_variables_in_equations(analysis))
    return sentences


def _on_rotation(analysis: Analysis) -> list[Message]:
    rotation = analysis.described.rotation
    assert rotation
    lead = message(
        "The kept components, scaled to their standard deviations, were rotated by {method} so "
        "that each has a few large loadings (Table {table}). Together they explain as much as "
        "before, but they share it differently. Their scores have variance 1.",
        method=rotation.method,
        table=Ref("loadings"),
    )
    kind = message("They remain uncorrelated.")
    if rotation.is_oblique:
        kind = message(
            "They may be correlated (Table {table}), so the loadings are regression weights and "
            "not correlations.",
            table=Ref("component-correlations"),
        )
    terms = message(
        "A variable's communality is the share of its variance that they reproduce, and its KMO "
        "measure should be at least {least:.1f}.",
        least=0.5,
    )
    return [lead, kind] if analysis.is_curve else [lead, kind, terms]


def _correlations(analysis: Analysis) -> list[Block]:
    rotation, shown = analysis.described.rotation, shown_components(analysis)
    if rotation is None or not rotation.is_oblique:
        return []
    names, values = analysis.described.names, rotation.correlations.to_numpy()
    rows: list[list[Cell]] = [
        [names[i], *(Number(r, ".2f") for r in values[i, shown])] for i in shown
    ]
    caption = [message("The correlations between the rotated components.")]
    header = ["", *(names[j] for j in shown)]
    return [
        Table("component-correlations", caption, header, rows, False, lambda: rotation.correlations)
    ]


def _variables_in_equations(analysis: Analysis) -> Message:
    if not analysis.matrix.is_plain:
        return message("In the equations, each name stands for the variable as the fit took it.")
    if analysis.matrix.is_scaled:
        return message("In the equations, each name stands for the standardised variable.")
    return message("In the equations, each name stands for the variable less its mean.")


def _component(analysis: Analysis, j: int) -> Section:
    name = analysis.described.names[j]
    title = message(
        "{component}: {share} of the variance", component=name, share=described_share(analysis, j)
    )
    blocks: list[Block] = []
    sentences = [meaning(analysis, j)]
    if is_interpreted(analysis, j):
        if not (analysis.described.rotation or analysis.is_curve):
            if j == 0 and analysis.p <= MOST_TERMS:  # One shows how to read the table.
                blocks.append(equation(analysis, j))
            sentences += _largest_contribution(analysis, j)
        sentences += _extreme_rows(analysis, j)
    elif (first := min({*tied_run(analysis, j)} & {*shown_components(analysis)})) < j:
        sentences = [
            message(
                "{component} is tied with {other}, and has no direction of its own.",
                component=name,
                other=analysis.components[first],
            )
        ]
    if j >= analysis.k:
        sentences.insert(0, message("This component is not kept, but a figure shows it."))
    return Section(f"component-{j + 1}", title, [*blocks, Paragraph(sentences)])


def equation(analysis: Analysis, j: int) -> Equation:
    """One of the fit's components as a sum; of many variables, only its largest terms."""
    loadings, digits = analysis.fit.vectors[:, j], decimals(analysis)
    chosen = np.sort(largest(np.abs(loadings), MOST_TERMS))
    chosen = chosen[loadings[chosen].round(digits) != 0]
    terms = [(Number(loadings[i], f".{digits}f"), analysis.variables[i]) for i in chosen]
    return Equation(analysis.components[j], terms, is_cut=len(chosen) < analysis.p)


def _largest_contribution(analysis: Analysis, j: int) -> list[Message]:
    loadings, main = analysis.fit.vectors[:, j], main_loadings(analysis, j)
    sizes = np.abs(loadings[main[:2]]).round(decimals(analysis))
    if len(main) < 2 or sizes[0] == sizes[1]:
        return []
    sentence = message(
        "The largest contribution to it, {share:.1%}, comes from {name}.",
        share=loadings[main[0]] ** 2,
        name=named(analysis.variables[main[0]]),
    )
    return [sentence]


def _extreme_rows(analysis: Analysis, j: int) -> list[Message]:
    summary = analysis.score_summary
    if summary is None or j >= summary.leading:
        return []
    scores = summary.extremes[j].sort_values(kind="stable")
    each = min(3, len(scores) // 2)
    high, low = (
        [valued(label, score_number(analysis, score, j)) for label, score in end.items()]
        for end in (scores.iloc[::-1].iloc[:each], scores.iloc[:each])
    )
    sentence = counted(
        "The row that scores highest is {high}, and the lowest is {low}.",
        "The rows that score highest are {high}; the lowest are {low}.",
        each,
        high=high,
        low=low,
    )
    return [sentence]
