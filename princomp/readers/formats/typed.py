"""Formats whose columns declare their types: Parquet, SPSS, Stata, and frames in memory."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import numpy as np
import pandas as pd
import pyarrow as pa

from princomp.errors import MissingDependencyError, ReadError
from princomp.readers.cells import cell_text
from princomp.readers.grid import Block, Grid, Hint
from princomp.readers.limits import check_columns
from princomp.readers.names import tidy_name
from princomp.readers.opening import InputFile, damaged, protected
from princomp.readers.options import FileSettings, ReadOptions
from princomp.rtext import is_automatic

_BATCH_CELLS = 1_000_000
_LEAST_BATCH_ROWS = 1000  # Each column of each batch has a fixed cost.


def frame_grid(frame: pd.DataFrame, settings: FileSettings) -> Grid:
    check_columns(settings.path, frame.shape[1])
    if not frame.shape[1]:
        raise ReadError(f"'{settings.path}' has no columns.")
    has_names = not is_automatic(frame.columns)
    names = [tidy_name(name) if has_names else f"V{i + 1}" for i, name in enumerate(frame.columns)]
    columns = [_arrow(column) for column in _columns(frame)]
    if has_row_names := not is_automatic(frame.index):
        names, columns = ["", *names], [_arrow(frame.index.to_flat_index()), *columns]
    block = Block(columns, np.arange(1, len(frame) + 1))
    return Grid(names, lambda _: iter([block]), settings, has_row_names=has_row_names)


def _columns(frame: pd.DataFrame) -> Iterator[Any]:
    """In a wide frame, the usual numbers come as arrays: a Series of each would take far longer."""
    (n, p), kinds = frame.shape, frame.dtypes
    usual = kinds.iloc[p // 2]
    in_bulk = n < p and isinstance(usual, np.dtype) and usual.kind in "iuf"
    is_usual = [in_bulk and kind == usual for kind in kinds]
    arrays = iter(frame.iloc[:, is_usual].to_numpy().T)
    return (next(arrays) if is_usual[j] else frame.iloc[:, j] for j in range(p))


def _arrow(column: Any) -> pa.Array:
    try:
        return _plain(pa.array(column, from_pandas=True))
    except (pa.ArrowException, OverflowError):
        return pa.array([cell_text(cell) for cell in column], pa.string())


def _plain(column: Any) -> pa.Array:
    """Categories stay dictionaries, so that a factor's levels 1, 2, 3 are not taken for numbers."""
    column = column.combine_chunks() if isinstance(column, pa.ChunkedArray) else column
    is_text = pa.types.is_large_string(column.type) or pa.types.is_string_view(column.type)
    return column.cast(pa.string()) if is_text or pa.types.is_null(column.type) else column


def parquet_grid(file: InputFile, settings: FileSettings, options: ReadOptions) -> Grid:
    from pyarrow import parquet

    content = pa.py_buffer(file.read()) if file.compression else None

    def opened(part: Path) -> Any:
        source = part if content is None else pa.BufferReader(content)
        return parquet.ParquetFile(source, pre_buffer=False, buffer_size=1 << 18)

    def blocks(_: Hint) -> Iterator[Block]:
        row, size = 1, max(_BATCH_CELLS // len(order), _LEAST_BATCH_ROWS)
        try:
            for part, values in zip(file.parts, keys, strict=True):
                with opened(part) as table:
                    for batch in table.iter_batches(size):
                        rows = np.arange(row, row := row + len(batch))
                        columns = [_plain(batch.column(place)) for place in order]
                        columns += [pa.repeat(value, len(batch)) for value in values.values()]
                        for place in categorical:
                            columns[place] = columns[place].dictionary_encode()
                        yield Block(columns, rows, (row - 1) / count)
        except (pa.ArrowException, OSError) as error:
            raise damaged(file.name, error) from None

    schemas, count = [], 0
    try:
        for part in file.parts:
            with opened(part) as table:
                schemas.append(table.schema_arrow)
                count += table.metadata.num_rows
    except (pa.ArrowException, OSError) as error:
        raise protected(file.name) if "crypt" in str(error) else damaged(file.name, error) from None
    schema, keys = schemas[0], [_partition_keys(part, file.path) for part in file.parts]
    for part, other, values in zip(file.parts, schemas, keys, strict=True):
        if not other.equals(schema) or list(values) != list(keys[0]):
            raise ReadError(
                f"'{file.name}' is not one table: '{part.name}' has other columns or types than "
                f"'{file.parts[0].name}'. Give one of the files."
            )
    check_columns(file.name, len(schema))
    if not schema.names:
        raise ReadError(f"'{file.name}' has no columns.")
    # pandas writes a frame's index last, and notes which whole numbers were categories.
    about = schema.pandas_metadata or {}
    index, described = about.get("index_columns", []), about.get("columns", [])
    levels = {each.get("field_name") for each in described if each["pandas_type"] == "categorical"}
    stored = schema.names
    labels = [stored.index(name) for name in index[:1] if name in stored]
    order = labels + [place for place in range(len(schema)) if place not in labels]
    names = ["" if place in labels else tidy_name(stored[place]) for place in order]
    categorical = [i for i, place in enumerate(order) if stored[place] in levels]
    codes = [i for i, place in enumerate(order) if stored[place] in index[1:]]
    codes += range(len(names), len(names) + len(keys[0]))
    settings = replace(settings, format="parquet folder") if file.path.is_dir() else settings
    grid = Grid([*names, *keys[0]], blocks, settings, has_row_names=bool(labels), codes=codes)
    if count > _LEAST_BATCH_ROWS:
        return grid
    whole = list(blocks(Hint()))
    return replace(grid, blocks=lambda _: iter(whole))


def _partition_keys(part: Path, table: Path) -> dict[str, str]:
    """Return the columns that the folders above a part stand for, as in `year=2024`."""
    pairs = (folder.partition("=") for folder in part.relative_to(table).parts[:-1])
    return {
        unquote(name): unquote(value).replace("__HIVE_DEFAULT_PARTITION__", "")
        for name, _, value in pairs
    }


def survey_grid(file: InputFile, settings: FileSettings, options: ReadOptions) -> Grid:
    """Labelled scales keep their numbers, and declared missing values are missing."""
    try:
        import pyreadstat
    except ImportError:
        raise MissingDependencyError(
            f"reading .{file.format} files needs pyreadstat: python -m pip install pyreadstat"
        ) from None
    if file.compression:
        raise ReadError(f"'{file.name}' is a packed .{file.format} file. Unpack it first.")
    read: Any = pyreadstat.read_sav if file.format == "sav" else pyreadstat.read_dta
    try:
        frame, about = read(str(file.path), encoding=options.encoding)
    except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError, UnicodeError) as error:
        raise damaged(file.name, error) from None
    grid = frame_grid(frame, settings)
    levels = about.variable_value_labels
    codes = [
        place
        for place, name in enumerate(frame.columns)
        if about.variable_measure.get(name) == "nominal" and _has_classes(frame[name], levels)
    ]
    return replace(grid, levels=levels, codes=codes)


def _has_classes(column: Any, levels: Mapping[str, Mapping[Any, str]]) -> bool:
    """Whether every value has a label, and the labels are not a scale that several items share.

    SPSS calls any column of a few whole numbers nominal, unless it is told otherwise.
    """
    labels = levels.get(column.name, {})
    is_shared = sum(other == labels for other in levels.values()) > 2
    return bool(labels) and not is_shared and bool(column.dropna().isin(list(labels)).all())
