"""R's `write.table`, `write.csv` and `write.csv2`, byte for byte."""

import sys
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd

from princomp.arguments import as_count, as_flag, match_arg, public_with
from princomp.errors import ArgumentError, OutputError
from princomp.files import check_output, replacing
from princomp.readers.options import codec_name
from princomp.rtext import has_labels, is_automatic
from princomp.rtext.cells import as_floats, r_type
from princomp.rtext.numbers import format_each
from princomp.tables import as_frame

_DIGITS = 15
_BATCH_CELLS = 500_000
_HINTS = {
    "index": "Use row_names=.",
    **dict.fromkeys(("sep", "dec"), "write_csv2 writes semicolons and decimal commas."),
}


def _writer(name: str, sep: str, dec: str) -> Callable[..., None]:
    def write(
        x: Any,
        file: Any = "",
        *,
        row_names: Any = True,
        quote: bool = True,
        na: str = "NA",
        eol: str = "\n",
        fileEncoding: str = "",
    ) -> None:
        """Write a table with {marks}, as R's `{name}` does.

        Parameters
        ----------
        x
            A frame, matrix, vector or array.
        file
            A path or an open text file; "" prints the text.
        row_names
            Whether to write the row names first, or the names to write.
        quote
            Whether to put text in double quotes.
        na, eol
            What to write for a missing value, and at the end of a line.
        fileEncoding
            The file's encoding, if not UTF-8.
        """
        col_names = None if np.ndim(row_names) or as_flag(row_names, "row_names") else True
        form = as_flag(quote, "quote"), sep, eol, na, dec, row_names, col_names, "double"
        write_table(x, file, False, *form, fileEncoding)

    marks = "commas between fields" if dec == "." else "semicolons and decimal commas"
    write.__name__ = write.__qualname__ = name
    write.__doc__ = (write.__doc__ or "").format(marks=marks, name=name.replace("_", "."))
    return public_with(_HINTS)(write)


write_csv = _writer("write_csv", ",", ".")
write_csv2 = _writer("write_csv2", ";", ",")


@public_with({"index": "Use row_names=.", "header": "Use col_names=."})
def write_table(
    x: Any,
    file: Any = "",
    append: bool = False,
    quote: Any = True,
    sep: str = " ",
    eol: str = "\n",
    na: str = "NA",
    dec: str = ".",
    row_names: Any = True,
    col_names: Any = True,
    qmethod: str = "escape",
    fileEncoding: str = "",
) -> None:
    """Write a table as delimited text, as R's `write.table` does.

    Parameters
    ----------
    x
        A frame, matrix, vector or array.
    file, append
        A path or an open text file, or "" to print the text; and whether to add to the file.
    quote, qmethod
        Whether to put text in double quotes, or in which columns, counted from 1; and whether a
        quote inside it gets a backslash ("escape") or is repeated ("double").
    sep, eol, na, dec
        The separator, the end of a line, a missing value and the decimal mark.
    row_names, col_names
        Whether to write these names, or the names to write. The row names' column has no
        heading, unless `col_names` is None (R's NA), which gives it an empty one.
    fileEncoding
        The file's encoding, if not UTF-8.

    Examples
    --------
    >>> write_table({"x": [1.5, 2], "g": ["a", "b"]})
    "x" "g"
    "1" 1.5 "a"
    "2" 2 "b"
    """
    if hasattr(type(x), "as_long_frame") and x.ndim == 1 and x.index.name is not None:
        x = x.as_long_frame()  # A one-way table of counts.
    frame = pd.DataFrame(as_frame(x, "x"))
    is_vector = np.ndim(x) < 2 and frame.shape[1] == 1 and not isinstance(x, dict)
    numbers = range(1, len(frame) + 1)
    own_rows = numbers if is_automatic(frame.index) or not has_labels(frame.index) else frame.index
    rows = _names(row_names, own_rows, "row.names")
    has_corner = np.ndim(col_names) == 0 and pd.isna(col_names)
    header = _names(has_corner or col_names, ["x"] if is_vector else frame.columns, "col.names")
    if has_corner and rows is None:
        raise ArgumentError("'col.names = NA' makes no sense when 'row.names = FALSE'.")
    inner = '""' if match_arg(qmethod, ("escape", "double"), "qmethod") == "double" else '\\"'

    def in_quotes(text: object) -> str:
        return '"' + str(text).replace('"', inner) + '"'

    as_text = [in_quotes if x else str for x in _quoted_columns(quote, frame.shape[1])]
    label = in_quotes if np.ndim(quote) or quote else str

    def texts() -> Iterator[str]:
        if header is not None:
            yield sep.join(map(label, ["", *header] if has_corner else header)) + eol
        step = max(_BATCH_CELLS // max(frame.shape[1], 1), 1)
        for start in range(0, len(frame), step):
            columns = _columns(frame.iloc[start : start + step], dec, as_text, na)
            if rows is not None:
                columns.insert(0, list(map(label, rows[start : start + step])))
            yield "".join(sep.join(row) + eol for row in zip(*columns, strict=True))

    _save(texts(), file, codec_name(fileEncoding or "utf-8"), as_flag(append, "append"))


def _names(given: Any, own: Any, argument: str) -> list[Any] | None:
    if np.ndim(given) == 0:
        return pd.Index(own).tolist() if as_flag(given, argument.replace(".", "_")) else None
    if len(given) != len(own):
        raise ArgumentError(f"invalid '{argument}' specification: it needs {len(own)} names.")
    return list(given)


def _quoted_columns(quote: Any, count: int) -> list[bool]:
    if isinstance(quote, bool | np.bool_ | str) or (np.ndim(quote) == 0 and not quote):
        return [as_flag(quote, "quote")] * count
    chosen = [as_count(place, "quote", 1, count) for place in np.atleast_1d(quote).tolist()]
    return [place + 1 in chosen for place in range(count)]


def _columns(
    frame: pd.DataFrame, dec: str, as_text: Sequence[Callable[[object], str]], na: str
) -> list[list[str]]:
    """Each column's fields. Plain numbers go as one long column, for the sake of wide frames."""
    is_plain, n = (frame.dtypes == "f8").to_numpy(), len(frame)
    fields = _fields(pd.Series(frame.iloc[:, is_plain].to_numpy().ravel("F")), dec, str, na)
    plain = (fields[start : start + n] for start in range(0, len(fields), n))
    return [
        next(plain) if is_plain[j] else _fields(frame.iloc[:, j], dec, as_text[j], na)
        for j in range(len(is_plain))
    ]


def _fields(column: pd.Series, dec: str, as_text: Callable[[object], str], na: str) -> list[str]:
    kind, is_na = r_type(column), column.isna().to_numpy()
    if kind == "numeric":
        fields = _doubles(as_floats(column))
        fields = fields if dec == "." else [field.replace(".", dec) for field in fields]
    elif kind in ("logical", "integer"):
        fields = [str(value).upper() for value in column.tolist()]
    elif column.dtype.kind == "M":
        fields = column.astype(str).tolist()
    else:
        fields = list(map(as_text, column.tolist()))
    for place in np.flatnonzero(is_na):
        fields[place] = na
    return fields


def _doubles(values: Any) -> list[str]:
    fields = (f"%.{_DIGITS}g " * len(values) % (*values.tolist(),)).split()
    # Only outside these bounds can R choose another notation than C does.
    size = np.abs(values)
    with np.errstate(invalid="ignore"):
        is_usual = (size >= 1e-3) & (size < 1e15) & (np.round(size, 9) % 1e5 != 0)
    unusual = np.flatnonzero(~is_usual & ~np.isnan(values)).tolist()
    for place, text in zip(unusual, format_each(values[unusual].tolist(), _DIGITS), strict=True):
        fields[place] = text
    return fields


def _save(texts: Iterator[str], file: Any, encoding: str, append: bool) -> None:
    if file == "" or hasattr(file, "write"):
        (file or sys.stdout).writelines(texts)
        return
    try:
        if append and (target := check_output(file)).is_file():
            # Made whole first, so that an error leaves the file as it was.
            with target.open("a", encoding=encoding, newline="") as stream:
                stream.write("".join(texts))
            return
        with replacing(file) as draft, draft.open("w", encoding=encoding, newline="") as stream:
            stream.writelines(texts)
    except UnicodeEncodeError as error:
        character = error.object[error.start]
        raise OutputError(f"cannot write '{character}' in {encoding}. Use UTF-8.") from None
