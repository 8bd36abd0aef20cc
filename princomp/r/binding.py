"""Putting vectors and tables side by side, or one below the other."""

import warnings
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from princomp.arguments import as_flag, public
from princomp.errors import ArgumentError, DataError
from princomp.r.building import factor
from princomp.r.symbols import tagged
from princomp.r.tabulating import is_counts
from princomp.r.values import (
    BareMatrix,
    as_grid,
    axis_labels,
    axis_names,
    combined,
    entries,
    is_data_frame,
    is_factor,
    is_table,
    is_text,
    labelled,
    level_numbers,
    name_index,
    names_in,
    recycled,
    texts,
)
from princomp.readers import make_names
from princomp.rtext import Frame, common_axis, explicit, has_labels, lined_up, matrix, positions

_Tagged = Sequence[tuple[str, Any]]


def cbind(*args: Any, **named: Any) -> Any:
    """Join vectors and tables side by side: a data frame if one of them is, or else a matrix.

    Examples
    --------
    >>> cbind(a=[1, 2], b=0.5)
         a   b
    [1,] 1 0.5
    [2,] 2 0.5
    """
    given = tagged(args, named)
    if any(is_data_frame(x) for _, x in given):
        return _side_by_side(given, unnamed="")
    return matrix(*_bound(given, by_rows=False)) if given else None


def rbind(*args: Any, **named: Any) -> Any:
    """Join vectors and tables one below the other. Data frames match their columns by name."""
    given = tagged(args, named)
    if any(is_data_frame(x) for _, x in given):
        return _stacked(
            [("" if i < len(given) - len(named) else tag, x) for i, (tag, x) in enumerate(given)]
        )
    return matrix(*_bound(given, by_rows=True).transposed()) if given else None


def data_frame(
    *args: Any,
    row_names: Any = ...,
    check_names: bool = True,
    stringsAsFactors: bool = False,
    **named: Any,
) -> Frame:
    """A data frame of these columns and tables. Short columns are repeated, as in R.

    The row names are the first names found; `row_names` gives others, or None for numbers.

    Examples
    --------
    >>> data_frame(k=[1, 2], kept=True)
      k kept
    1 1 TRUE
    2 2 TRUE
    """
    frame = _side_by_side(tagged(args, named), unnamed="X")
    if as_flag(check_names, "check_names"):
        frame.columns = pd.Index(make_names(list(frame.columns), unique=True))
    if as_flag(stringsAsFactors, "stringsAsFactors"):
        for place, (_, column) in enumerate(frame.items()):
            if is_text(entries(column)) and not is_factor(column):
                frame.isetitem(place, factor(column).array)
    if row_names is not ...:
        frame.index = _given_row_names(row_names, len(frame))
    return frame


@public
def as_data_frame(x: Any) -> Frame:
    """A matrix, vector, dictionary or table of counts as a data frame."""
    if is_data_frame(x):
        return Frame(x.copy())
    if isinstance(x, Mapping):
        return data_frame(x)
    frame = _side_by_side([("", x)] if is_table(x) or is_counts(x) else tagged([x], {}), "V")
    if is_table(x) and not is_counts(x) and (rows := axis_names(x)) is not None:
        frame.index = rows if rows.is_unique else pd.Index(make_names(list(rows), unique=True))
    return frame


def _given_row_names(row_names: Any, count: int) -> pd.Index:
    names = name_index(row_names)
    if names is not None and (len(names) != count or not names.is_unique):
        raise ArgumentError(f"'row.names' must be {count} different names.")
    return pd.RangeIndex(1, count + 1) if names is None else names


def _joined_axis(first: pd.Index, second: pd.Index, what: str) -> pd.Index:
    """The labels of two axes that are joined by position, as in R."""
    labels, order = common_axis(first, second, what)
    if order is not None:
        warnings.warn(
            f"The {what} have the same names in another order. As in R, they were joined by "
            "position. To join them by name, use pandas.concat.",
            stacklevel=4,
        )
    return labels


def _bound(given: _Tagged, by_rows: bool) -> BareMatrix:
    """Join as columns. For `rbind`, the matrices are transposed first."""
    what, grids = "columns" if by_rows else "rows", []
    for tag, x in given:
        if is_table(x):
            grids.append((as_grid(x).transposed() if by_rows else as_grid(x), True))
        else:
            values, labels, unnamed = as_grid(level_numbers(x))
            grids.append((BareMatrix(values, labels, pd.Index([tag]) if tag else unnamed), False))
    heights = [len(grid.rows) for grid, is_matrix in grids if is_matrix]
    if len(set(heights)) > 1:
        raise DataError(f"number of {what} of matrices must match: they have {heights}.")
    n = heights[0] if heights else max(len(grid.rows) for grid, _ in grids)
    grids = [(grid, is_matrix) for grid, is_matrix in grids if len(grid.rows) or not n]
    rows, parts = positions(n), [grid.values for grid, _ in grids]
    # A matrix's names come before a vector's, wherever it stands.
    for place in sorted(range(len(grids)), key=lambda place: not grids[place][1]):
        values, labels, _ = grids[place][0]
        if len(labels) == n:
            rows = _joined_axis(rows, labels, what)
            continue
        if n % len(labels):
            text = (
                f"number of {what} of result is not a multiple of vector length (arg {place + 1})"
            )
            warnings.warn(text, stacklevel=3)
        parts[place] = recycled(values[:, 0], n)[:, None]
    names = [grid.columns for grid, _ in grids]
    p = sum(map(len, names))
    values = combined([part.ravel(order="F") for part in parts]).reshape((n, p), order="F")
    if all(names_in(each) is None for each in names):
        return BareMatrix(values.copy(order="K"), rows, positions(p))
    filled = ([""] * len(each) if names_in(each) is None else each for each in names)
    return BareMatrix(
        values.copy(order="K"), rows, pd.Index([name for each in filled for name in each])
    )


def _as_columns(tag: str, x: Any, unnamed: str, place: int) -> pd.DataFrame:
    """One argument as a frame, under the names that R gives its columns."""
    if isinstance(x, Mapping):
        x = _side_by_side([(str(name), each) for name, each in x.items()], unnamed)
    x = x.as_long_frame() if is_counts(x) else labelled(x)
    rows = axis_labels(x)
    if x.ndim == 1:
        return pd.DataFrame({tag or str(x.name or f"V{place}"): x.array}, index=rows)
    own, count = axis_names(x, 1), x.shape[1]
    names = [f"{'' if tag else unnamed}{j + 1}" for j in range(count)] if own is None else own
    if tag and (count > 1 or own is None):
        names = [f"{tag}.{name}" for name in names] if count > 1 else [tag]
    return pd.DataFrame(x).set_axis(rows).set_axis([str(name) for name in names], axis=1)


def _side_by_side(given: _Tagged, unnamed: str) -> Frame:
    parts = [_as_columns(tag, x, unnamed, place) for place, (tag, x) in enumerate(given, 1)]
    n = max(map(len, parts), default=0)
    rows = positions(n)
    for part in parts:
        if len(part) == n and part.index.is_unique:
            rows = _joined_axis(rows, part.index, "rows")
    for place, part in enumerate(parts):
        if len(part) == n:
            continue
        labels = part.index
        are_labelled = len(part) > 1 and has_labels(labels) and has_labels(rows)
        if are_labelled and labels.is_unique and labels.isin(rows).all():
            parts[place] = lined_up(part, rows, "x", fill=True)
        elif len(part) and n % len(part) == 0:
            parts[place] = part.iloc[np.arange(n) % len(part)]
        else:
            raise DataError(f"arguments imply differing number of rows: {n}, {len(part)}.")
    columns = [column.array for part in parts for _, column in part.items()]
    frame = Frame(dict(enumerate(columns)))
    frame.columns = pd.Index([name for part in parts for name in part.columns])
    frame.index = rows if has_labels(rows) else pd.RangeIndex(1, n + 1)
    return frame


def _stacked(given: _Tagged) -> Frame:
    given = [(tag, x) for tag, x in given if not is_data_frame(x) or x.shape[1]]
    frames = [x for _, x in given if is_data_frame(x)]
    if not frames:
        return Frame(matrix(*_bound(given, by_rows=True).transposed())) if given else Frame()
    names = frames[0].columns
    parts = [_as_rows(x, names) for _, x in given]
    # Plain numbers are joined all at once, since a wide frame has too many to take one by one.
    is_plain = np.all([part.dtypes == "f8" for part in parts], axis=0)
    plain = np.hstack([part.iloc[:, is_plain].to_numpy().T for part in parts])
    columns = dict(zip(np.flatnonzero(is_plain).tolist(), plain, strict=True))
    for place in np.flatnonzero(~is_plain).tolist():
        pieces = [part.iloc[:, place] for part in parts]
        columns[place] = values = combined([entries(piece) for piece in pieces])
        if is_factor(pieces[0]):
            known = (piece.dtype.categories if is_factor(piece) else piece for piece in pieces)
            levels = pd.unique(combined([texts(entries(each)) for each in known]))
            columns[place] = factor(values, levels, ordered=pieces[0].dtype.ordered).array
    frame: Frame = Frame(dict(sorted(columns.items()))).set_axis(names, axis=1)
    frame.index = _stacked_row_names(given, parts)
    return frame


def _as_rows(x: Any, names: pd.Index) -> pd.DataFrame:
    if isinstance(x, Mapping):
        x = _side_by_side(list(x.items()), "")
    if not is_table(x):  # A Python list is R's: each entry keeps its own type.
        row = list(x) if isinstance(x, list | tuple) else entries(x).tolist()
        if len(row) not in (1, len(names)):
            raise DataError(f"a row of {len(row)} values does not fit {len(names)} columns.")
        return pd.DataFrame([row * (len(names) // len(row))], columns=names)
    x = labelled(x)
    if x.shape[1] != len(names):
        raise DataError("numbers of columns of arguments do not match.")
    if set(x.columns) != set(names):
        raise DataError("names do not match previous names.")
    return x if x.columns.equals(names) else x[names]


def _stacked_row_names(given: _Tagged, parts: list[pd.DataFrame]) -> pd.Index:
    # Among numbered rows, R ignores the keyword of a vector.
    is_tagged = any(tag and (is_table(x) or isinstance(x, list | Mapping)) for tag, x in given)
    if not is_tagged and all(_own_row_names(part) is None for part in parts):
        return pd.RangeIndex(1, sum(map(len, parts)) + 1)
    names: list[Any] = []
    for (tag, _), part in zip(given, parts, strict=True):
        own, start = _own_row_names(part), 0 if tag else len(names)
        labels = range(start + 1, start + len(part) + 1) if own is None else own.tolist()
        if tag:
            names += [tag] if len(part) == 1 else [f"{tag}.{label}" for label in labels]
        else:
            names += list(labels)
    index = pd.Index(names)
    if index.is_unique and index.dtype.kind == "i":
        return explicit(index)
    return pd.Index(_made_unique(list(map(str, names))))


def _own_row_names(part: pd.DataFrame) -> pd.Index | None:
    return None if part.index.equals(pd.RangeIndex(1, len(part) + 1)) else axis_names(part)


def _made_unique(names: list[str]) -> list[str]:
    """A repeated name gets the first number after it that makes it new."""
    used, counts, result = set(names), dict.fromkeys(names, 0), []
    for name in names:
        new = name
        while counts[name] and (new := f"{name}{counts[name]}") in used:
            counts[name] += 1
        counts[name] += 1
        used.add(new)
        result.append(new)
    return result
