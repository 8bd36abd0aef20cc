"""Lining up a group, a response or other columns, given from Python, with the analysed rows."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from princomp.errors import ArgumentError, DataError, quoted
from princomp.rtext import as_pandas, has_labels, is_automatic, lined_up
from princomp.stats import Fit


def beside_fit(
    fit: Fit, table: pd.DataFrame, extras: Mapping[str, Any], data: Any
) -> dict[str, pd.DataFrame]:
    """Return each role's columns for `table`, the rows of a fit. A name is a column of `data`."""
    columns = {}
    for role, values in extras.items():
        if role == "supplementary":
            if _are_names(values, table):
                values = {name: _named_column(name, data, role) for name in np.ravel(values)}
            columns[role] = fit.for_rows(_as_columns(values), role, table.index)
        else:
            column = _lined_up(fit, table.index, values, data, role)
            column = _as_response(column, fit) if role == "response" else column
            columns[role] = pd.DataFrame(column)
    return columns


def into_frame(
    frame: pd.DataFrame, extras: Mapping[str, Any]
) -> tuple[pd.DataFrame, dict[str, Any]]:
    """Add the columns that were given by their values, and return every role's columns by name."""
    names = dict(extras)
    for role, values in extras.items():
        if role == "supplementary" and not _are_names(values, frame):
            table = lined_up(_as_columns(values), frame.index, role)
            names[role] = list(table.columns)
            frame = frame.assign(**{name: table[name].array for name in table})
        elif role != "supplementary" and pd.api.types.is_list_like(values):
            column = lined_up(_one_column(values, role), frame.index, role)
            names[role] = str(getattr(values, "name", None) or role)
            frame = frame.assign(**{names[role]: column.array})
    return frame, names


def _are_names(given: Any, table: pd.DataFrame) -> bool:
    """A list is a column's values only if it has one for each row."""
    if isinstance(given, list | tuple):
        return len(given) != len(table) or all(isinstance(x, str) and x in table for x in given)
    return isinstance(given, str | int)


def _as_columns(values: Any) -> pd.DataFrame:
    if isinstance(values, Mapping | pd.DataFrame) or hasattr(values, "to_pandas"):
        values = pd.DataFrame(values.to_pandas() if hasattr(values, "to_pandas") else values)
    else:
        values = pd.DataFrame(as_pandas(values))
    if not has_labels(values.columns) or is_automatic(values.columns):
        return values.set_axis([f"supplementary {j + 1}" for j in range(values.shape[1])], axis=1)
    return values.rename(columns=str)


def _lined_up(fit: Fit, index: pd.Index, values: Any, data: Any, role: str) -> pd.Series:
    if isinstance(values, str):
        values = _named_column(values, data, role)
    name = getattr(values, "name", None)
    column = fit.for_rows(_one_column(values, role), role, index)
    return column.rename(role if name is None else name)


def _one_column(values: Any, role: str) -> Any:
    if np.ndim(values) != 1:
        raise ArgumentError(f"'{role}' must be one column, with a value for each row.")
    return values


def _named_column(name: str, data: Any, role: str) -> Any:
    if data is None:
        raise ArgumentError(
            f"a fit does not hold the column '{name}'. Pass the column itself, as "
            f"{role}=frame['{name}'], or the table that has it, as data=frame."
        )
    columns = list(getattr(data, "columns", []))
    if name not in columns:
        raise ArgumentError(f"'data' has no column '{name}'. It has {quoted(columns) or 'none'}.")
    return data[name]


def _as_response(values: pd.Series, fit: Fit) -> pd.Series:
    if str(values.name) in fit.variable_names:
        raise DataError(
            f"the response '{values.name}' is one of the fit's variables, so it would predict "
            "itself. Leave it out of the fit."
        )
    if not pd.api.types.is_numeric_dtype(values):
        raise DataError(f"the response '{values.name}' must be numeric.")
    numbers = pd.Series(values.to_numpy(float, na_value=np.nan), values.index, name=values.name)
    if np.isinf(numbers).any():
        raise DataError(f"the response '{values.name}' has infinite values.")
    return numbers
