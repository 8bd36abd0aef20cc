"""The entries of one vector or column as text, whatever their type."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from princomp.rtext.labels import label_texts
from princomp.rtext.names import r_string
from princomp.rtext.numbers import format_numbers, notations

_KINDS = {
    "floating": "numeric",
    "mixed-integer-float": "numeric",
    "decimal": "numeric",
    "empty": "logical",
    "integer": "integer",
    "boolean": "logical",
    "complex": "complex",
    "categorical": "factor",
}


def r_type(values: Any) -> str:
    """R's name for the type of a one-dimensional array or a Series."""
    return _KINDS.get(pd.api.types.infer_dtype(values, skipna=True), "character")


def as_floats(values: Any) -> NDArray[np.float64]:
    """Numbers of any type as float64, with NaN for every kind of missing value."""
    if isinstance(values.dtype, np.dtype) and values.dtype.kind != "O":
        return np.asarray(values, dtype=float)
    floats: NDArray[np.float64] = pd.Series(values).to_numpy(dtype=float, na_value=np.nan)
    return floats


def cell_texts(values: Any, digits: int, quote: bool, shown: int | None = None) -> list[str]:
    """The first `shown` entries as text. Numbers take the form that suits the whole column."""
    kind = r_type(values)
    if kind == "numeric":
        floats = as_floats(values)
        return notations(floats[:, None], digits)[0].write(floats[:shown])
    if kind == "complex":
        return _complex_texts(np.asarray(values, dtype=complex), digits)[:shown]
    head = values[:shown]
    entries = zip(head.tolist(), np.asarray(pd.isna(head)).tolist(), strict=True)
    if kind in ("integer", "logical"):
        return ["NA" if missing else str(entry).upper() for entry, missing in entries]
    if quote and kind == "character":
        return ["NA" if missing else r_string(str(entry)) for entry, missing in entries]
    return label_texts(pd.Index(head, dtype=object, tupleize_cols=False))


def _complex_texts(values: NDArray[np.complex128], digits: int) -> list[str]:
    real, imaginary = (format_numbers(part, digits) for part in (values.real, abs(values.imag)))
    return [
        "NA" if np.isnan(z) else f"{re}{'-' if z.imag < 0 else '+'}{im}i"
        for z, re, im in zip(values, real, imaginary, strict=True)
    ]
