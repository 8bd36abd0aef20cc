"""Random tables, written in random dialects, read back as they were."""

import csv
import gzip
import io

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from princomp.readers import open_data

NAMES = ["gęstość", "mass (g)", "délka, cm", "pH", "a;b", 'say "x"', "Na", "width", "T [°C]", "v2"]
WORDS = ["Łódź", "Brno", "New York", "O'Neil", "a, b", "x;y", "Max", "#7", '5" nail', "NA"]


@st.composite
def dialects(draw):
    dec = draw(st.sampled_from(".,"))
    return {
        "sep": draw(st.sampled_from(",;\t| ")),
        "dec": dec,
        "thousands": draw(st.sampled_from(["", "", "\u00a0", "'", "." if dec == "," else ","])),
        "minus": draw(st.sampled_from("--−")),
        "quoting": draw(st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])),
        "newline": draw(st.sampled_from(["\n", "\r\n", "\r"])),
        "encoding": draw(st.sampled_from(["utf-8", "utf-8-sig", "utf-16"])),
        "labels": draw(st.sampled_from(["none", "words", "counter", "unnamed", "short"])),
        "missing": draw(st.sampled_from(["NA", "n/a", "-", "?", ""])),
        **{flag: draw(st.booleans()) for flag in ("title", "gaps", "total", "trailing", "gzip")},
    }


def cell(value, dialect):
    if np.isnan(value):
        return dialect["missing"] or "NA" * (dialect["sep"] == " ")
    marks = {",": dialect["thousands"], ".": dialect["dec"], "-": dialect["minus"]}
    return f"{value:,.2f}".translate(str.maketrans(marks))


def written(names, values, dialect):
    rows = [[cell(value, dialect) for value in row] for row in values]
    labels = [f"{WORDS[i % 10]}{'!' * (i // 10)}" for i in range(len(rows))]
    if dialect["total"]:
        rows.append([cell(total, dialect) for total in np.nansum(values, axis=0)])
    if dialect["labels"] != "none":
        labels = range(1, len(values) + 1) if dialect["labels"] == "counter" else labels
        rows = [[label, *row] for label, row in zip([*labels, "Total"], rows, strict=False)]
    corner = {"words": ["place"], "counter": ["Lp."], "unnamed": [""]}.get(dialect["labels"], [])
    rows = [[*row, *[""] * dialect["trailing"]] for row in [[*corner, *names], *rows]]
    if dialect["gaps"]:
        rows = [*rows[:3], [], *rows[3:], [""] * len(rows[1]), []]
    if dialect["title"]:
        rows = [["Results"], [], *rows]
    text = io.StringIO()
    quoting, newline = dialect["quoting"], dialect["newline"]
    csv.writer(text, delimiter=dialect["sep"], quoting=quoting, lineterminator=newline).writerows(
        rows
    )
    content = text.getvalue().encode(dialect["encoding"])
    return gzip.compress(content) if dialect["gzip"] else content


@settings(max_examples=200)
@given(
    dialects(),
    st.lists(st.sampled_from(NAMES), min_size=2, unique=True),
    st.integers(8, 40),
    st.integers(0, 999),
)
def test_round_trip(tmp_path_factory, dialect, names, count, seed):
    random = np.random.default_rng(seed)
    scales = 10.0 ** random.integers(0, 7, len(names))
    values = (random.normal(2, 1, (count, len(names))) * scales).round(2)
    values[random.integers(count), random.integers(len(names))] = np.nan
    path = tmp_path_factory.mktemp("dialect") / "table.txt"
    path.write_bytes(written(names, values, dialect))
    source = open_data(path)
    assert source.variables == names
    np.testing.assert_array_equal(source.table, values[~np.isnan(values).any(axis=1)])
    assert source.rows_left_out == 1
