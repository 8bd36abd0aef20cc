"""`analyse`: the one way from a file, a table or a finished fit to an analysis."""

import os
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from princomp.analysis.extra_columns import beside_fit, into_frame
from princomp.analysis.request import Choices, FitRequest
from princomp.analysis.results import Analysis, Filling
from princomp.analysis.rows import AnalysedRows, RowSample
from princomp.diagnostics.imputation import impute
from princomp.diagnostics.inputs import has_means, rows_of_fit
from princomp.errors import ArgumentError, DataError
from princomp.formula import model_frame
from princomp.messages import message
from princomp.numerics import Moments
from princomp.stats import Fit
from princomp.stats.by_eigen import princomp_of_chunks
from princomp.tables import as_frame, as_table
from princomp.tables.observations import Observations

if TYPE_CHECKING:
    from princomp.readers import InputTable


def analyse(
    x: Any,
    request: FitRequest,
    choices: Choices | None = None,
    *,
    reading: Mapping[str, Any] | None = None,
    extras: Mapping[str, Any] | None = None,
    data: Any = None,
    tell: Callable[[str], object] = lambda note: None,
    progress: bool = False,
) -> Analysis:
    """Read and fit `x`, which is DATA as the commands take it, a table, or already a fit.

    `reading` has the options of `read_data`. `extras` has columns that are not variables, by role:
    their names or their values. For a fit, `data` is the table that has the names. `tell` gets
    each decision that was taken, also if the fit then fails.
    """
    choices, reading, extras = choices or Choices(), reading or {}, dict(extras or {})
    if isinstance(x, Fit):
        _refuse_fitting_options(request, reading, choices)
        return _of_fit(x, choices, extras, data)
    if data is not None:
        raise ArgumentError("'data' goes with a fit. Here the first argument is the data.")
    if not isinstance(x, str | os.PathLike):
        x, extras = into_frame(_as_frame(x), extras)
    if "supplementary" in extras and not isinstance(extras["supplementary"], list | tuple):
        extras["supplementary"] = [extras["supplementary"]]
    from princomp.readers import ReadOptions, open_data

    options = ReadOptions(**reading)
    imputes = choices.missing == "impute"
    if imputes and request.formula is not None:
        raise ArgumentError("--missing impute does not go with --formula. Choose with --columns.")
    source = open_data(
        x,
        options,
        formula=request.formula,
        extras=extras,
        keep_incomplete=imputes,
        progress=progress,
    )
    try:
        analysis = _of_source(source, request, choices)
    finally:
        for note in source.notes if source.is_read else []:
            tell(str(note))
    if request.function is None and analysis.request.function == "prcomp":
        text = message(
            "There are more variables ({columns}) than rows ({rows}), so prcomp was used instead "
            "of princomp.",
            columns=analysis.p,
            rows=analysis.n,
        )
        tell(str(text))
    return analysis


def _of_source(source: "InputTable", request: FitRequest, choices: Choices) -> Analysis:
    if choices.missing == "impute" and (source.covmat is not None or source.is_streamed):
        kind = "is too large to hold" if source.is_streamed else "is a matrix"
        raise ArgumentError(
            f"--missing impute needs all rows in memory, but '{source.name}' {kind}."
        )
    if source.covmat is not None:
        request = replace(request, function="princomp", is_matrix=True)
        fit = request.fit(None, {"cov": source.covmat, "n.obs": source.n_obs})
        return Analysis(fit, request, choices, None, source)
    if source.is_streamed:
        request = replace(request, function="princomp")
        sample = RowSample(choices.seed)
        tables = (chunk.table for chunk in sample.passing(_terms(source)))
        fit = princomp_of_chunks(tables, request.scale)
        rows = AnalysedRows.streamed(lambda: _terms(source), fit.n_obs or 0, sample)
        return Analysis(fit, request, choices, rows, source)
    held, filling = next(_terms(source)), None
    if choices.missing == "impute":
        held, filling = _filled(held, bool(request.scale), choices)
    rows = AnalysedRows.in_memory(held)
    table = rows.held.table
    request = request.for_shape(*table.shape)
    fit = _holding(request.fit(table), table)
    if len(table) < len(source.table):
        fit = replace(fit, omitted=source.table.index.difference(table.index, sort=False))
    return Analysis(fit, request, choices, rows, source, filling=filling)


def _filled(
    rows: Observations, scale: bool, choices: Choices
) -> tuple[Observations, Filling | None]:
    """Impute the missing cells. A row without any value has nothing to fill them from."""
    rows = rows.take(rows.table.notna().any(axis=1).to_numpy())
    if not (gaps := rows.table.isna().to_numpy()).any():
        return rows, None
    n, p = gaps.shape
    k = choices.components and min(choices.components, n - 2, p - 1)
    table = impute(rows.table, k, scale, choices.seed)
    filling = Filling(table.attrs["k"], int(gaps.sum()), gaps.any(axis=1))
    return replace(rows, table=pd.DataFrame(table.to_numpy(), *rows.table.axes)), filling


def _terms(source: "InputTable") -> Iterator[Observations]:
    """Yield the rows with the formula applied, which leaves out those that it has no value for."""
    from princomp.readers.scan.chunks import formula_data

    for chunk in source.chunks():
        if source.plan.design is None:
            yield replace(chunk, table=pd.DataFrame(chunk.table))
            continue
        frame = model_frame(source.plan.design.formula, formula_data(chunk).reset_index(drop=True))
        kept = chunk.take(frame.index.to_numpy()) if len(frame.omitted) else chunk
        table = pd.DataFrame(frame.values, kept.table.index, frame.labels, copy=False)
        yield replace(kept, table=table)


def _of_fit(fit: Fit, choices: Choices, extras: dict[str, Any], data: Any) -> Analysis:
    table, request = fit.data, FitRequest.of(fit)
    if fit.is_from_matrix and not has_means(fit) and (data is not None or extras):
        raise ArgumentError(
            "a fit from a matrix without means cannot score rows, so it takes no "
            f"'{'data' if data is not None else next(iter(extras))}'. Pass the table to report()."
        )
    if table is None and data is not None:
        given = rows_of_fit(fit, data)
        table = pd.DataFrame(given.values, given.index, fit.variable_names)
        _check_same_rows(fit, table)
        fit = replace(fit, score_values=None)  # These rows may be in another order.
    if table is None and extras:
        raise ArgumentError(
            f"'{next(iter(extras))}' needs the rows, which this fit does not hold. Pass them as "
            "data=."
        )
    if table is None:
        return Analysis(fit, request, choices)
    beside = beside_fit(fit, table, extras, data)
    rows = AnalysedRows.in_memory(Observations(pd.DataFrame(table), beside))
    return Analysis(_holding(fit, rows.held.table), request, choices, rows)


def _holding(fit: Fit, table: pd.DataFrame) -> Fit:
    """Store the rows, their scores and their covariances in the fit, to derive each only once."""
    values, covariance = table.to_numpy(), fit.covariance_values
    if covariance is None and len(values) > values.shape[1]:
        covariance = Moments.of(values).covariance()
    has_scores = isinstance(fit.score_values, np.ndarray)
    return replace(
        fit,
        design=None,
        rows=table.index,
        data_values=values.view(),
        score_values=fit.score_values if has_scores else fit.project(values),
        covariance_values=covariance,
    )


def _check_same_rows(fit: Fit, table: pd.DataFrame) -> None:
    squares = np.square(fit.project(table.to_numpy(), 1)).sum()
    spread = np.sqrt(squares / max(len(table) - fit.ddof, 1))
    if fit.n_obs not in (None, len(table)) or not np.isclose(spread, fit.deviations[0], 1e-6, 0):
        raise DataError("'data' does not hold the rows that the fit was made from.")


def _refuse_fitting_options(
    request: FitRequest, reading: Mapping[str, Any], choices: Choices
) -> None:
    given = {**dict.fromkeys(reading, True), "cor": request.scale, "formula": request.formula}
    given["missing"] = choices.missing != "drop"
    if name := next((name for name, value in given.items() if value), None):
        raise ArgumentError(
            f"'{name}' applies to data, but a finished fit was given. Pass the data to report(), "
            "or make the fit that way."
        )


def _as_frame(x: Any) -> pd.DataFrame:
    if isinstance(x, pd.DataFrame):
        return x
    if hasattr(x, "to_pandas"):
        return as_frame(x, "pc")
    if not pd.api.types.is_list_like(x):
        raise ArgumentError(
            f"'pc' must be a fit, a table or the name of a file, not {type(x).__name__}."
        )
    table = as_table(x, "pc")
    return pd.DataFrame(table.values, table.index, table.names)
