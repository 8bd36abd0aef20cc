"""Writing scores as CSV that a spreadsheet opens safely."""

from collections.abc import Iterable
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from princomp.errors import OutputError
from princomp.files import PathLike, check_output, replacing
from princomp.rtext import is_automatic

_OTHER_FORMATS = (".xlsx", ".xls", ".ods", ".parquet", ".rds", ".rdata", ".pdf", ".html", ".gz")


def check_scores_path(path: PathLike, inputs: Iterable[PathLike] = ()) -> None:
    """Refuse a path that scores cannot go to, before any work is done."""
    check_output(path, inputs)
    if str(path).lower().endswith(_OTHER_FORMATS):
        raise OutputError(f"scores are written as CSV, so '{path}' should end in .csv.")


def write_scores(chunks: Iterable[Any], path: PathLike, inputs: Iterable[PathLike] = ()) -> None:
    """Write frames of scores in turn, with their row labels first, as `write.csv` does."""
    check_scores_path(path)
    with replacing(path, inputs) as draft, draft.open("wb") as file:
        for number, scores in enumerate(chunks):
            values = scores.to_numpy()
            columns = [_labels(scores.index), *(values[:, i] for i in range(values.shape[1]))]
            table = pa.table(columns, names=["", *map(str, scores.columns)])
            csv.write_csv(table, file, csv.WriteOptions(include_header=not number))


def _labels(index: pd.Index) -> pa.Array:
    if is_automatic(index):
        index = pd.RangeIndex(1, len(index) + 1)
    if index.dtype.kind in "iuf":
        return pa.array(index.to_numpy())
    # A leading apostrophe keeps a spreadsheet from running the label as a formula.
    text = pa.array(index.astype(str)).cast(pa.string())
    return pc.replace_substring_regex(text, r"^(\s*[-=+@\t\r])", r"'\1")
