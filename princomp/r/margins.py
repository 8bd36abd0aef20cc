"""Working along the rows or columns of a table."""

import operator
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from princomp.arguments import as_flag, public
from princomp.errors import ArgumentError, DataError
from princomp.r import statistics
from princomp.r.all_at_once import of_all_columns
from princomp.r.values import (
    BareMatrix,
    UnnamedList,
    as_grid,
    as_vector,
    axis_labels,
    axis_names,
    combined,
    entries,
    is_data_frame,
    is_table,
    like,
    names_in,
    number_grid,
    numbers,
    with_missing,
)
from princomp.rtext import RList, Vector, lined_up, matrix, positions, vector


def _compared(comparison: Callable[[Any, Any], Any], left: Any, right: Any) -> Any:
    is_missing = np.asarray(pd.isna(left) | pd.isna(right))
    return with_missing(np.asarray(comparison(left, right)), is_missing)


_OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": np.float_power,
    "**": np.float_power,
    "<": partial(_compared, operator.lt),
    "<=": partial(_compared, operator.le),
    ">": partial(_compared, operator.gt),
    ">=": partial(_compared, operator.ge),
    "==": partial(_compared, operator.eq),
    "!=": partial(_compared, operator.ne),
}


def binary_function(FUN: Any) -> Callable[..., Any]:
    """The function that an operator such as "*" stands for, or `FUN` itself."""
    if callable(FUN):
        return FUN  # type: ignore[no-any-return]
    if FUN not in _OPERATORS:
        raise ArgumentError(
            f"'FUN' must be a function or one of {' '.join(_OPERATORS)}, not {FUN!r}."
        )
    return _OPERATORS[FUN]


@public
def rowSums(x: Any, na_rm: bool = False) -> Vector:
    """The sum of each row; with `na_rm`, of its values that are not missing."""
    return _of_columns(_numeric_table(x).transposed(), statistics.sum, na_rm)


@public
def colSums(x: Any, na_rm: bool = False) -> Vector:
    """The sum of each column.

    Examples
    --------
    >>> colSums([[1, 10], [2, None]], na_rm=True)
    [1]  3 10
    """
    return _of_columns(_numeric_table(x), statistics.sum, na_rm)


@public
def rowMeans(x: Any, na_rm: bool = False) -> Vector:
    """The mean of each row."""
    return _of_columns(_numeric_table(x).transposed(), statistics.mean, na_rm)


@public
def apply(X: Any, MARGIN: Any, FUN: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
    """Call `FUN` on each row (`MARGIN` 1), column (2) or entry ([1, 2]) of a table.

    Results of one length become the columns of a matrix, whichever the margin.

    Examples
    --------
    >>> apply([[1, 2], [3, 5]], 1, max)
    [1] 2 5
    """
    _require_table(X, "dim(X) must have a positive length")
    FUN, grid = _function(FUN), as_grid(X)
    if entries(MARGIN).tolist() == [1, 2]:
        cells = grid.values.ravel(order="F").tolist()
        values = combined([entries(FUN(cell, *args, **kwargs)) for cell in cells])
        if len(values) != len(cells):
            raise DataError("for each entry, FUN must return one value.")
        return like(matrix(*grid), values)
    values, inner, outer = grid if _axis(MARGIN) else grid.transposed()
    if _is_known(FUN, args, kwargs) and values.dtype.kind in "fi":
        return _of_columns(BareMatrix(values, inner, outer), FUN, kwargs.get("na_rm", False))
    inner = positions(len(inner)) if names_in(inner) is None else inner
    found = of_all_columns(FUN, BareMatrix(values, inner, outer), args, kwargs)
    if found is not None:
        return vector(found[0], outer) if len(found) == 1 else matrix(found, inner, outer)
    lines = np.array(values.T, order="C")  # A copy, since FUN may write to its argument.
    results = [FUN(vector(line, inner), *args, **kwargs) for line in lines]
    return _simplified(results, outer, is_sapply=False)


@public
def sapply(X: Any, FUN: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
    """Call `FUN` on each column of a data frame, or each entry of a vector, matrix or list.

    The results become a vector or a matrix where their lengths allow.

    Examples
    --------
    >>> sapply({"a": [1, 2], "b": [3, 7]}, sum)
     a  b\x20
     3 10\x20
    """
    FUN = _function(FUN)
    if is_data_frame(X) and X.size and _is_known(FUN, args, kwargs) and (X.dtypes == "f8").all():
        return apply(X, 2, FUN, **kwargs)
    items, names = _items(X)
    if names_in(names) is None and items and all(isinstance(x, str) for x in items):
        names = pd.Index(items)
    return _simplified([FUN(x, *args, **kwargs) for x in items], names, is_sapply=True)


@public
def lapply(X: Any, FUN: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
    """As `sapply`, but the results stay a list."""
    FUN, (items, names) = _function(FUN), _items(X)
    return _as_list([FUN(x, *args, **kwargs) for x in items], names)


def _is_known(FUN: Any, args: Sequence[Any], kwargs: Mapping[str, Any]) -> bool:
    """Whether the call is to one of our statistics, which can take all columns at once."""
    is_ours = any(FUN is known for known in statistics.BY_COLUMN)  # FUN may have no hash.
    return is_ours and not args and kwargs.keys() <= {"na_rm"}


def _items(X: Any) -> tuple[list[Any], pd.Index]:
    if is_data_frame(X):
        return [as_vector(column.array) for _, column in X.items()], axis_labels(X, 1)
    if isinstance(X, Mapping):
        return [X[name] for name in X], pd.Index(list(X))
    items = list(X) if isinstance(X, list | tuple) else entries(X).tolist()
    return items, axis_labels(X) if isinstance(X, pd.Series) else positions(len(items))


def _as_list(results: Sequence[Any], names: pd.Index) -> Any:
    if names_in(names) is None:
        return UnnamedList(results)
    return RList(zip(names, results, strict=True))


@public
def sweep(x: Any, MARGIN: int, STATS: Any, FUN: Any = "-") -> Any:
    """Combine each row (`MARGIN` 1) or column (2) of `x` with its own entry of `STATS`.

    `FUN` is an operator, such as "/", or a function of two matrices.

    Examples
    --------
    >>> sweep([[1, 2], [3, 4]], 2, [10, 100], "*")
         [,1] [,2]
    [1,]   10  200
    [2,]   30  400
    """
    grid, axis = _numeric_table(x, float_only=False), _axis(MARGIN)
    stats = numbers(STATS, "STATS")
    if len(stats) != 1:
        given = STATS if isinstance(STATS, pd.Series) else stats
        what = "columns" if axis else "rows"
        stats = numbers(lined_up(given, grid.columns if axis else grid.rows, "STATS", what))
    spread = np.broadcast_to(stats if axis else stats[:, None], grid.values.shape)
    with np.errstate(all="ignore"):
        return like(x, np.asarray(binary_function(FUN)(grid.values, spread)))


def _function(FUN: Any) -> Callable[..., Any]:
    if not callable(FUN):
        raise ArgumentError(f"'FUN' must be a function, such as mean without quotes, not {FUN!r}.")
    return FUN  # type: ignore[no-any-return]


def _axis(margin: Any) -> int:
    given = entries(margin).tolist()
    if given not in ([1], [2]):
        raise ArgumentError(f"'MARGIN' must be 1 for rows or 2 for columns, not {margin!r}.")
    return int(given[0]) - 1


def _require_table(x: Any, r_message: str) -> None:
    if not is_table(x):
        raise DataError(f"{r_message}: give a matrix or a data frame.")


def _numeric_table(x: Any, float_only: bool = True) -> BareMatrix:
    _require_table(x, "'x' must be an array of at least two dimensions")
    values, rows, columns = number_grid(x)
    return BareMatrix(values.astype(float, copy=False) if float_only else values, rows, columns)


def _of_columns(grid: BareMatrix, function: Callable[..., Any], na_rm: bool) -> Vector:
    return vector(
        statistics.BY_COLUMN[function](grid.values, as_flag(na_rm, "na_rm")), grid.columns
    )


def _simplified(results: Sequence[Any], names: pd.Index, is_sapply: bool) -> Any:
    """R's rule: a vector of single values, a matrix of equally long ones, or else a list."""
    if results and all(type(x) in (float, int) for x in results):
        return vector(np.array(results), names)
    is_list = any(isinstance(x, Mapping) or is_data_frame(x) or not _is_atomic(x) for x in results)
    parts = [] if is_list else [entries(x) for x in results]
    lengths = {len(part) for part in parts}
    if len(lengths) != 1 or lengths == {0}:
        return _as_list(results, names)
    inner = [None if is_table(x) else axis_names(x) for x in results]
    if lengths == {1}:
        return as_vector(combined(parts), _joined_names(names, inner) if is_sapply else names)
    first = inner[0]
    if not is_sapply and first is not None and not all(map(first.equals, inner)):
        first = None
    return matrix(combined(parts).reshape(len(parts), -1).T.copy(order="K"), first, names)


def _is_atomic(x: Any) -> bool:
    return x is None or pd.api.types.is_scalar(x) or pd.api.types.is_list_like(x)


def _joined_names(outer: pd.Index, inner: Sequence[pd.Index | None]) -> pd.Index:
    if all(names is None for names in inner):
        return outer
    tags = [""] * len(outer) if names_in(outer) is None else outer
    own = ["" if names is None else names[0] for names in inner]
    return pd.Index(
        [".".join(filter(None, map(str, pair))) for pair in zip(tags, own, strict=True)]
    )
