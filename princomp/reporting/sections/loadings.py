"""The table of loadings: plain, rotated, or of curves."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from princomp import plots
from princomp.analysis import Analysis, attempt
from princomp.analysis.curves import main_bands
from princomp.diagnostics import cos2, kmo
from princomp.messages import Message, message
from princomp.numerics import largest
from princomp.reporting.model.document import Block, Cell, Figure, Number, Panel, Table, Text
from princomp.reporting.model.names import short
from princomp.reporting.model.wording import count
from princomp.reporting.sections.common import described_share, front_pair, shown_components
from princomp.reporting.sections.meanings import (
    SALIENT,
    band_name,
    decimals,
    is_interpreted,
    main_loadings,
)

_MOST_VARIABLES = 30
_BRIEF_VARIABLES, _BRIEF_COMPONENTS = 25, 5  # What fits under the scree plot, with long names.
_MOST_ROTATED = 60
_ALL_COMPONENTS_UP_TO = 7
_BLANK = 0.3
_MOST_CURVES = 4
_BANDS_A_COMPONENT = 3


def loading_blocks(analysis: Analysis, is_brief: bool = False) -> list[Block]:
    """The table, which has the key "loadings", and for curves their figure."""
    shown = shown_components(analysis)
    if is_brief:
        shown = sorted(list(dict.fromkeys([*front_pair(analysis), *shown]))[:_BRIEF_COMPONENTS])
    if analysis.is_curve:
        return [_curves(analysis, shown), _bands(analysis, shown)]
    if analysis.described.rotation:
        return [_rotated(analysis, shown, is_brief)]
    return [_plain(analysis, shown, is_brief)]


def listed_variables(
    analysis: Analysis, shown: list[int], most: int = _MOST_VARIABLES
) -> tuple[Any, list[Message]]:
    """All variables, or the `most` that rank highest on some component that is `shown`."""
    described = analysis.described
    loadings = described.standard_loadings if described.rotation else described.loadings
    ranks = np.full(len(loadings), most)
    for top in (largest(np.abs(loadings[:, j]), most) for j in shown):
        ranks[top] = np.minimum(ranks[top], np.arange(len(top)))
    listed = np.sort(largest(-ranks, most))
    note = message(
        "Only the variables with the largest loadings are listed ({shown} of {p}).",
        shown=len(listed),
        p=count(analysis.p),
    )
    return listed, [note] if len(listed) < analysis.p else []


def _left_out(analysis: Analysis, shown: Iterable[int]) -> list[Message]:
    note = message("The full report has the other components.")
    return [note] if {*shown_components(analysis)} - {*shown} else []


def _all_loadings(analysis: Analysis) -> pd.DataFrame:
    described = analysis.described
    return pd.DataFrame(
        described.loadings[:, : described.count], analysis.variables, described.names
    )


def _plain(analysis: Analysis, described: list[int], is_brief: bool) -> Table:
    most = _BRIEF_VARIABLES if is_brief else _MOST_VARIABLES
    (listed, note), spec = listed_variables(analysis, described, most), f".{decimals(analysis)}f"
    shown = range(analysis.available) if analysis.p <= _ALL_COMPONENTS_UP_TO else described
    columns = []
    for j in shown:
        is_read = j in described and is_interpreted(analysis, j)
        bold = set(main_loadings(analysis, j).tolist() if is_read else ())
        columns.append([Number(analysis.fit.vectors[i, j], spec, i in bold) for i in listed])
    labels = [short(analysis.variables[i]) for i in listed]
    caption = [
        message("The loadings. The main ones of each interpreted component are in bold."),
        *note,
        *_left_out(analysis, shown),
    ]
    header: list[Text] = [message("Variable"), *(analysis.components[j] for j in shown)]
    rows = list(zip(labels, *columns, strict=True))
    return Table("loadings", caption, header, rows, whole=lambda: _all_loadings(analysis))


def _rotated(analysis: Analysis, shown: list[int], is_brief: bool) -> Table:
    loadings = analysis.described.standard_loadings
    chosen, note = listed_variables(
        analysis, shown, _BRIEF_VARIABLES if is_brief else _MOST_ROTATED
    )
    sizes, homes = np.abs(loadings).max(axis=1), np.abs(loadings).argmax(axis=1)
    table = pd.DataFrame(loadings, analysis.variables, analysis.described.names)
    beside = _beside_rotated(analysis)[: 1 if is_brief else None]
    order = np.lexsort((-sizes, homes))
    listed = order[np.isin(order, chosen)]
    bold = {(i, j) for j in shown for i in main_loadings(analysis, j).tolist()}
    rows: list[list[Cell]] = [
        [
            short(analysis.variables[i]),
            *(
                Number(value, ".2f", (i, j) in bold) if abs(round(value, 2)) >= _BLANK else ""
                for j, value in zip(shown, loadings[i, shown], strict=True)
            ),
            *(Number(values[i], ".2f") for _, values in beside),
        ]
        for i in listed
    ]
    shares = [described_share(analysis, j) for j in shown]
    rows.append([message("Share of the variance"), *shares, *("" for _ in beside)])
    caption = message(
        "The rotated loadings of the standardised variables, sorted by component. Those below "
        "{blank:.1f} in size are blank. A variable's largest is in bold if it reaches {bold:.1f}.",
        blank=_BLANK,
        bold=SALIENT,
    )
    titles = [title for title, _ in beside]

    def whole() -> pd.DataFrame:
        values = np.column_stack([loadings, *(values for _, values in beside)])
        columns = pd.Index([*table.columns, *titles], dtype=object)
        return pd.DataFrame(values, table.index, columns).iloc[order]

    header: list[Text] = [message("Variable"), *table.columns[shown], *titles]
    return Table(
        "loadings", [caption, *note, *_left_out(analysis, shown)], header, rows, False, whole
    )


def _beside_rotated(analysis: Analysis) -> list[tuple[Text, Any]]:
    """Each variable's communality and KMO measure, where they can be had."""
    squares, columns = attempt(cos2, analysis.fit, k=analysis.k), list[tuple[Text, Any]]()
    if not isinstance(squares, Message):
        columns.append((message("Communality"), squares.to_numpy().sum(axis=1)))
    complete = analysis.complete
    measure = complete if isinstance(complete, Message) else attempt(kmo, complete.fit)
    if not isinstance(measure, Message):
        columns.append(("KMO", measure.variables.to_numpy()))
    return columns


def _curves(analysis: Analysis, shown: list[int]) -> Figure:
    alt, panels = message("The loadings as curves."), []
    loadings = _all_loadings(analysis)
    for start in range(0, len(shown), _MOST_CURVES):
        table = loadings.iloc[:, shown[start : start + _MOST_CURVES]]
        options = {"by_column": True, "ylab": message("Loading")}
        size = (4.6, 2.1) if len(shown) <= _MOST_CURVES else (2.0, 1.8)
        panels.append(Panel(plots.curve_plot, [table], alt, options, size))
    return Figure("loadings-plots", [alt], panels[:2])


def _bands(analysis: Analysis, shown: list[int]) -> Table:
    described, rows = analysis.described, list[list[Cell]]()
    for j in shown:
        loadings = described.loadings[:, j]
        rows += [
            [
                described.names[j],
                short(band_name(analysis, band)),
                short(analysis.variables[band.peak]),
                Number(loadings[band.peak], "#.3g"),
            ]
            for band in main_bands(loadings)[:_BANDS_A_COMPONENT]
        ]
    caption = message(
        "The ranges where each component's loadings are largest. In a range, they are at least "
        "half as large as the component's largest."
    )
    header = [message("Component"), message("Range"), message("Peak at"), message("Loading")]
    notes = _left_out(analysis, shown)

    def whole() -> pd.DataFrame:
        return _all_loadings(analysis).rename_axis("")  # Not "Component", as on the page.

    return Table("loadings", [caption, *notes], header, rows, False, whole)
