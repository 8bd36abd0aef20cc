"""Printing any value as R would."""

import inspect
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd

from princomp.errors import ArgumentError
from princomp.rtext.arrays import frame_text, matrix_text, vector_text
from princomp.rtext.labels import is_automatic
from princomp.rtext.names import r_name
from princomp.rtext.settings import print_digits


class RPrinted:
    """A result that shows as R prints it."""

    def r_text(self, digits: int | None = None) -> str:
        """What R prints, without the final newline."""
        raise NotImplementedError

    def _tables(self) -> Mapping[str, Any]:
        """The labelled vectors and matrices that a notebook shows, by caption."""
        return {}

    def _repr_html_(self) -> str | None:
        return "".join(table.r_html(caption) for caption, table in self._tables().items()) or None

    def __repr__(self) -> str:
        return self.r_text()


def rprint(x: object, digits: int | None = None, **arguments: Any) -> None:
    """Print `x` as R's `print` does.

    Parameters
    ----------
    x
        One of our results, or a number, list, array, Series, frame or mapping.
    digits
        Significant digits; for loadings, decimals.
    **arguments
        Those of R's print method for `x`, such as `cutoff` and `sort` for loadings.

    Examples
    --------
    >>> rprint([1.5, None, 100])
    [1]   1.5    NA 100.0
    """
    taken = list(inspect.signature(x.r_text).parameters) if isinstance(x, RPrinted) else ["digits"]
    if unknown := [name for name in arguments if name not in taken]:
        raise ArgumentError(
            f"unused argument ({unknown[0]}) in rprint(). Here it takes {', '.join(taken)}."
        )
    print(x.r_text(digits, **arguments) if isinstance(x, RPrinted) else r_text(x, digits))


def r_text(x: Any, digits: int | None = None) -> str:
    """What R prints for `x`, without the final newline."""
    if isinstance(x, RPrinted):
        return x.r_text(digits)
    if x is None:
        return "NULL"
    if isinstance(x, Mapping):
        return list_text(x, digits)
    digits = print_digits(digits)
    if type(x).__module__.startswith("polars"):
        x = x.to_pandas()
    if isinstance(x, pd.DataFrame):
        return frame_text(x, digits)
    if isinstance(x, pd.Series):
        return vector_text(x.array, None if is_automatic(x.index) else x.index, digits)
    if isinstance(x, pd.api.extensions.ExtensionArray):
        return vector_text(x, None, digits)
    values = np.atleast_1d(np.asarray(x, dtype=object if isinstance(x, list | tuple) else None))
    if values.ndim > 2:
        raise ArgumentError(f"rprint() takes at most two dimensions, not {values.ndim}.")
    if values.ndim == 2:
        return matrix_text(values, None, None, digits)
    return vector_text(values, None, digits)


def list_text(entries: Mapping[Any, Any], digits: int | None) -> str:
    return "\n".join(_list_lines(entries, digits, "")) if entries else "list()"


def _list_lines(entries: Mapping[Any, Any], digits: int | None, path: str) -> Iterator[str]:
    for name, value in entries.items():
        tag = f"{path}${r_name(str(name))}"
        yield tag
        if isinstance(value, Mapping) and value:
            yield from _list_lines(value, digits, tag)
        else:
            yield r_text(value, digits)
        yield ""
