import gzip
import io

import numpy as np
import pandas as pd
import pytest

from princomp import readers
from princomp.errors import ArgumentError, OutputError, PrincompError, ReadError
from princomp.readers import data, make_names, read_csv, read_csv2, read_table, readRDS, write_csv
from princomp.rtext import Vector, is_automatic
from tests.support import REFERENCE, stored

KINDS = {"logical": "b", "integer": "if", "numeric": "f", "character": "OT", "factor": "O"}


def call(case, *args, **kwargs):
    given = {name.replace(".", "_"): value for name, value in dict(case["arguments"]).items()}
    return getattr(readers, case["fun"].replace(".", "_"))(*args, **kwargs, **given)


@pytest.mark.parametrize("name", stored("readers/reads"))
def test_reads_as_r_does(name):
    case = stored("readers/reads")[name]
    if "error" in case:
        with pytest.raises(PrincompError, match=case["error"]):
            call(case, text=case["text"])
        return
    frame = call(case, text=case["text"])
    assert list(frame.columns) == case["names"]
    assert is_automatic(frame.index) == case["automatic"]
    for (_, column), kind, values in zip(
        frame.items(), case["classes"], case["columns"], strict=True
    ):
        assert column.dtype.kind in KINDS[kind]
        assert (column.dtype == "category") == (kind == "factor")
        shown = column.astype(object).where(column.notna() & ~column.isin([np.inf, -np.inf]), None)
        assert shown.tolist() == values
    if name != "special":  # NaN and NA are one value here.
        assert str(frame).split("\n") == case["printed"]


def test_make_names():
    names = stored("readers/names")
    assert make_names(names["given"]) == names["valid"]
    assert make_names(names["given"], unique=True) == names["unique"]


@pytest.mark.parametrize("name", stored("readers/writes"))
def test_writes_as_r_does(name, capsys):
    x = {
        "mixed": readRDS(REFERENCE / "readers/mixed.rds"),
        "named": data("USArrests"),
        "matrix": np.arange(1, 7).reshape(3, 2).T / 7,
        "vector": Vector({"a": 1.5, "b": 2}),
    }[name]
    for case in stored("readers/writes")[name]:
        call(case, x)
        assert capsys.readouterr().out.splitlines() == case["lines"]


def test_a_written_file_reads_back(tmp_path):
    readers.write_csv2(data("swiss"), tmp_path / "a.csv", fileEncoding="cp1250")
    pd.testing.assert_frame_equal(read_csv2(tmp_path / "a.csv", row_names=1), data("swiss"))


def test_a_failed_write_leaves_the_old_file(tmp_path):
    (path := tmp_path / "a.csv").write_text("old")
    with pytest.raises(OutputError, match="cannot write 'ż' in cp1252"):
        write_csv(pd.DataFrame({"a": ["ż"]}), path, fileEncoding="cp1252")
    assert path.read_text() == "old"


def test_files_may_be_packed_encoded_or_open(tmp_path):
    text = "długość;b\r\n1,5;2\r\n"
    (tmp_path / "a.gz").write_bytes(gzip.compress(text.encode("cp1250")))
    (tmp_path / "bom.csv").write_bytes(text.encode("utf-8-sig"))
    for frame in (
        read_csv2(tmp_path / "a.gz", fileEncoding="CP1250"),
        read_csv2(tmp_path / "bom.csv", fileEncoding="UTF-8-BOM"),
        read_csv2(tmp_path / "bom.csv"),
        read_csv2(io.StringIO(text)),
    ):
        assert frame.to_dict("list") == {"długość": [1.5], "b": [2]}
    with pytest.raises(ReadError, match="fileEncoding="):
        read_csv2(tmp_path / "a.gz")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a,b\n" + "1,2\n" * 6 + "1,2,3\n", "line 7 did not have 2 elements"),
        ('a,b\n1,2\n5" pipe,2\n3,4\n', "EOF within quoted string"),
    ],
)
def test_refuses_what_r_would_misread(text, cause):
    with pytest.raises(ReadError, match=cause):
        read_csv(text=text)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"text": "a", "index_col": 0}, "row_names="),
        ({"text": "a,b\n1,2", "row_names": 0}, "position from 1"),
        ({"text": "a", "sep": "::"}, "invalid 'sep' value"),
        ({"text": "a", "header": "FALSE"}, "True or False"),
        ({}, 'argument "file" is missing'),
    ],
)
def test_bad_arguments(arguments, cause):
    for read in (read_table, read_csv):
        with pytest.raises(ArgumentError, match=cause):
            read(**arguments)
