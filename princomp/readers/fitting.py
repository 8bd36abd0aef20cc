"""From a source to its fit, for every command alike."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import pandas as pd

from princomp.formula import Design, model_frame
from princomp.messages import message
from princomp.readers.options import Decision
from princomp.readers.source import Source
from princomp.stats.by_eigen import princomp, princomp_of_chunks
from princomp.stats.by_svd import prcomp
from princomp.stats.calls import Call
from princomp.stats.fit import Fit


def fit_source(source: Source, cor: bool = False) -> Fit:
    """Fit with `princomp`, or with `prcomp` where there are more columns than rows."""
    design = source.plan.design
    given = [("x", "x")] if design is None else [("formula", str(design.formula)), ("data", "x")]
    fit: Fit
    if source.covmat is not None:
        fit = princomp(covmat={"cov": source.covmat, "n.obs": source.n_obs}, cor=cor)
        given = [("covmat", "x")]
    elif source.is_large:
        fit = replace(princomp_of_chunks(_analysed(source, design), cor), design=design)
    else:
        fit = _fit_in_memory(source, design, cor)
    function, scaling = ("princomp", "cor") if fit.prefix == "Comp." else ("prcomp", "scale.")
    return replace(fit, call=Call(function, (*given, *[(scaling, "TRUE")] * cor)))


def _analysed(source: Source, design: Design | None) -> Iterator[Any]:
    for chunk in source.chunks():
        if design is None:
            yield chunk.table
        else:
            frame = model_frame(design.formula, chunk.formula_data)
            yield pd.DataFrame(frame.values, frame.index, frame.labels, copy=False)


def _fit_in_memory(source: Source, design: Design | None, cor: bool) -> Fit:
    table = source.whole.formula_data
    rows, columns = table.shape
    inputs: dict[str, Any] = {"x": table}
    if design is not None:
        inputs = {"formula": design.formula.source, "data": table}
        columns = design.evaluate(table.iloc[:1]).shape[1]
    if rows >= columns or rows < 2:
        return princomp(**inputs, cor=cor)
    text = message(
        "There are more variables ({columns}) than rows ({rows}), so prcomp was used instead of "
        "princomp.",
        columns=columns,
        rows=rows,
    )
    source.fit_notes = [Decision(text)]
    return prcomp(**inputs, scale=cor)
