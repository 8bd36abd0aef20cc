"""`report`: its options, the files that it writes, and what it refuses."""

import http.server
import logging
import subprocess
import sys
import threading

import numpy as np
import pandas as pd
import pytest
from pypdf import PdfReader

from princomp import (
    ArgumentError,
    DataError,
    MissingDependencyError,
    OutputError,
    ReadError,
    cov,
    data,
    plots,
    princomp,
    report,
)
from princomp.reporting.model.document import Document, Figure, Panel, Section
from princomp.reporting.options import ReportOptions
from princomp.reporting.render.output import Style, render
from princomp.reporting.writing import analysed
from tests.reporting.pages import Page, factors, written
from tests.support import REFERENCE, ROOT, assert_close

HOSTILE = ["<script>alert(1)</script>", "{{7*7}}", "$a$ & $b^$", 'say "no"']


@pytest.fixture(scope="module")
def pc():
    return princomp(data("USArrests"), cor=True)


def pdf_text(path):
    return " ".join(" ".join(page.extract_text() for page in PdfReader(path).pages).split())


def test_names_and_titles_stay_text(tmp_path):
    x = factors(12, 4).set_axis(HOSTILE, axis=1).rename(index={0: "=1+1", 1: "<b>row</b>"})
    options = {"title": " ".join(HOSTILE), "author": "</title><i>me", "group": ["<u>", "&lt;"] * 6}
    report(princomp(x), tmp_path / "a.html", scores=tmp_path / "s.csv", **options)
    page = Page((tmp_path / "a.html").read_text(encoding="utf-8"))
    assert [row[0] for row in page.tables["loadings"][1:]] == HOSTILE
    assert {row[0] for row in page.tables["group-means"][1:]} == {"<u>", "&lt;"}
    assert options["title"] in page.text["all"]
    assert [tag for tag, _ in page.tags if tag in ("script", "u")] == ["script"]
    assert pd.read_csv(tmp_path / "s.csv").iloc[0, 0] == "'=1+1"

    report(princomp(x), tmp_path / "a.pdf", sections="components", **options)
    assert all(name in pdf_text(tmp_path / "a.pdf") for name in HOSTILE)
    assert PdfReader(tmp_path / "a.pdf").metadata.title == options["title"]


def test_scores_are_saved_with_row_labels(pc, tmp_path):
    report(pc, tmp_path / "a.html", sections="method", scores=tmp_path / "s.csv")
    saved = pd.read_csv(tmp_path / "s.csv", index_col=0)
    assert list(saved.index) == list(pc.scores.index)
    assert_close(saved, pc.scores)


def test_rows_labelled_on_two_levels_get_one_label(tmp_path):
    x = factors(6, 2).set_axis(pd.MultiIndex.from_product([["a", "b"], [1, 2, 3]]))
    report(princomp(x), tmp_path / "a.html", sections="method", scores=tmp_path / "s.csv")
    assert list(pd.read_csv(tmp_path / "s.csv", index_col=0).index[2:4]) == ["a 3", "b 1"]


def test_date_and_seed_decide_the_bytes(pc, tmp_path, monkeypatch):
    def content(**options):
        return report(pc, tmp_path / "a.html", sections="eigenvalues", **options).read_bytes()

    dated = content(date="2020-02-29")
    assert b"29 February 2020" in dated
    assert content(date="2020-02-29", seed=2) != dated
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1582934400")
    assert content() == dated


def test_only_the_sections_asked_for_are_written(pc):
    page = written(pc, sections=["method", "eigen"])
    assert {"method", "eigenvalues"} == set(page.text) & {
        "summary",
        "data",
        "method",
        "eigenvalues",
    }
    assert "Table 1" in page.text["eigenvalues"]
    assert "needs a response" in written(pc, sections="regression").text["all"]


def test_a_group_finds_its_rows_when_some_were_left_out():
    air = data("airquality")
    pc = princomp("~ Ozone + Wind + Temp", data=air)
    expected = air.dropna(subset="Ozone")["Month"].astype(str).value_counts().to_dict()
    for options in (
        {"group": "Month", "data": air},
        {"group": air["Month"].iloc[::-1]},
        {"group": air["Month"].to_numpy()},
    ):
        assert written(pc, sections="scores", **options).column("group-means", "Rows") == expected


def test_an_array_has_no_labels_so_its_groups_go_by_position(tmp_path):
    iris = pd.DataFrame(data("iris")).reset_index(drop=True).sample(frac=1, random_state=0)
    x = iris.iloc[:, :4].to_numpy()
    first = pd.Series(princomp(x).score_values[:, 0])
    share = first.groupby(list(iris["Species"])).transform("mean").var() / first.var()
    for subject in (x, princomp(x)):
        path = report(subject, tmp_path / "a.html", group=iris["Species"], sections="summary")
        assert f"account for {share:.1%}" in Page(path.read_text("utf-8")).text["summary"]


def test_rows_can_be_given_to_a_fit_that_holds_none():
    x = factors(50_000, 3)
    pc = princomp(x, scores=False)
    assert "score-table" in written(pc, data=x, sections="scores").tables
    with pytest.raises(DataError, match="does not hold the rows"):
        written(pc, data=2 * x)


def test_a_table_takes_columns_by_their_values(tmp_path):
    x = factors(20, 3).to_numpy()
    path = report(
        x, tmp_path / "a.html", response=x.sum(axis=1), components=3, sections="regression"
    )
    slopes = Page(path.read_text(encoding="utf-8")).column("coefficients", "Coefficient")
    assert slopes == pytest.approx({"Intercept": 0, "V1": 1, "V2": 1, "V3": 1}, abs=1e-9)


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"components": 5}, ArgumentError, "only 4"),
        ({"threshold": 80}, ArgumentError, "such as 0.8"),
        ({"sections": "plots"}, ArgumentError, "regression, appendix; not"),
        ({"lang": "de"}, ArgumentError, "'lang' should be one of"),
        ({"paper": "a3"}, ArgumentError, "'paper' should be one of"),
        ({"date": "31/03/2026"}, ArgumentError, "like 2026-03-31"),
        ({"titel": "x"}, ArgumentError, "Did you mean title="),
        ({"cor": True}, ArgumentError, "a finished fit was given"),
        ({"group": "Region"}, ArgumentError, "data=frame"),
        ({"group": [1, 2]}, ArgumentError, "2 values for 50 rows"),
        ({"response": data("USArrests")["Rape"]}, DataError, "predict itself"),
        ({"response": ["a"] * 50}, DataError, "must be numeric"),
        ({"css": "absent.css"}, ReadError, "absent.css"),
        ({"scores": "absent/s.csv"}, OutputError, "does not exist"),
    ],
)
def test_a_bad_option_is_named_and_loses_nothing(pc, tmp_path, options, error, cause):
    old = tmp_path / "a.html"
    old.write_text("old")
    with pytest.raises(error, match=cause):
        report(pc, old, **options)
    assert old.read_text() == "old"
    assert list(tmp_path.iterdir()) == [old]


def test_impossible_outputs_are_refused(pc, tmp_path):
    with pytest.raises(OutputError, match=r"\.pdf, \.html or \.docx"):
        report(pc, tmp_path / "a.doc")
    with pytest.raises(OutputError, match="cannot both go to"):
        report(pc, tmp_path / "a.html", scores=tmp_path / "a.html")
    with pytest.raises(DataError, match="no scores to save"):
        report(princomp(covmat=cov(factors(9, 3))), tmp_path / "a.html", scores=tmp_path / "s.csv")
    template = tmp_path / "mine.html"
    template.write_text("mine")
    with pytest.raises(OutputError, match="is an input file"):
        report(pc, template, template=template)


@pytest.mark.parametrize(("system", "line"), [("darwin", "brew install pango"), ("win32", "MSYS2")])
def test_without_pango_the_error_gives_the_install_line(pc, tmp_path, monkeypatch, system, line):
    (tmp_path / "weasyprint.py").write_text("raise OSError(\"cannot load library 'libpango'\")")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "weasyprint", raising=False)
    with monkeypatch.context() as other_system:
        other_system.setattr(sys, "platform", system)
        with pytest.raises(MissingDependencyError, match=f"(?s){line}.*ends in .docx"):
            report(pc, tmp_path / "a.pdf")
    assert report(pc, tmp_path / "a.docx", sections="method").exists()
    assert report(pc, tmp_path / "a.html", sections="method").exists()


def test_the_example_template_and_a_style_sheet_extend_ours(pc, tmp_path):
    css = tmp_path / "mine.css"
    css.write_text("h2 { color: teal } /* </style><script> */")
    page = written(pc, template=ROOT / "examples" / "course.html", css=css, components=2)
    assert "We keep 2 of 4 components, with 86.8% of the variance" in page.text["components"]
    assert page.text["all"].count("We keep") == 1
    assert "Multivariate Statistics" in page.text["all"]
    assert page.html.index("color: teal") > page.html.index("#7a1f2b")
    assert [tag for tag, _ in page.tags].count("script") == 1


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("\n{% block header %}", "in line 2"),
        (
            '{% extends "report.html" %}\n{% block footer %}{{ grade }}{% endblock %}',
            "line 2: 'grade'",
        ),
        ('{% include "../pyproject.toml" %}', "can only extend"),
        ("{{ plain.__func__.__globals__ }}", "unsafe"),
    ],
)
def test_a_faulty_template_is_explained(pc, tmp_path, source, cause):
    (tmp_path / "t.html").write_text(source)
    with pytest.raises(ArgumentError, match=cause):
        written(pc, sections="method", template=tmp_path / "t.html")


def test_rendering_reads_no_other_file_and_fetches_nothing(pc, tmp_path):
    requests = []

    class Recorder(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)
            self.send_error(404)

    private = tmp_path / "private.css"
    private.write_text("h1::after { content: 'PRIVATE' }")
    with http.server.HTTPServer(("127.0.0.1", 0), Recorder) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        (tmp_path / "t.html").write_text(
            '{% extends "report.html" %}{% block head %}'
            f'<link rel="stylesheet" href="{private.as_uri()}">'
            f'<link rel="attachment" href="{private.as_uri()}">'
            f'<link rel="stylesheet" href="http://127.0.0.1:{server.server_port}/a.css">'
            "{% endblock %}"
        )
        with pytest.warns(UserWarning, match="is left out") as caught:
            path = report(pc, tmp_path / "a.pdf", sections="summary", template=tmp_path / "t.html")
        server.shutdown()
    assert len(caught) == 2
    assert not requests
    assert "PRIVATE" not in pdf_text(path)
    assert not PdfReader(path).attachments


def test_the_callers_logging_is_left_unconfigured(pc, tmp_path, monkeypatch):
    monkeypatch.setattr(logging.root, "handlers", [])
    report(pc, tmp_path / "a.html", sections="method")
    assert logging.root.handlers == []


def test_the_garbage_collector_is_left_alone(pc, tmp_path, monkeypatch):
    thresholds = []
    monkeypatch.setattr("gc.set_threshold", lambda *values: thresholds.append(values))
    report(pc, tmp_path / "a.pdf", sections="summary")
    assert not thresholds


def test_the_list_of_formats_loads_no_large_library():
    code = "import sys, princomp.reporting.render.formats; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "pandas", "jinja2", "matplotlib", "weasyprint"} & set(loaded)


def test_a_figure_that_cannot_be_drawn_says_why():
    panel = Panel(plots.biplot, [princomp(covmat=np.eye(2))], "alt")
    document = Document("title", [Section("s", "heading", [Figure("f", ["caption"], [panel])])])
    assert b"This figure shows the rows" in render(document, "html", Style())


@pytest.mark.parametrize(("cor", "verdict"), [(True, "equal R"), (False, "differ")])
def test_a_check_against_r_is_added_before_the_appendix(cor, verdict):
    page = written("datasets::USArrests", cor=cor, against=REFERENCE / "checks/fits/cor.rds")
    assert [key for key in page.text if key in ("validation", "appendix")] == [
        "validation",
        "appendix",
    ]
    assert verdict in page.text["summary"]
    assert verdict in page.text["validation"]


@pytest.mark.parametrize("usual", [float, np.int32])
def test_a_wide_frame_of_mixed_types_keeps_each_column_in_its_place(usual):
    x = (10 * factors(5, 9)).astype(usual).astype({"v2": "Float64", "v8": np.float32})
    x.insert(3, "team", list("aabba"))
    analysis = analysed(x, ReportOptions.checked(group="team"))
    pd.testing.assert_frame_equal(
        analysis.rows.held.table.reset_index(drop=True),
        x.drop(columns="team").astype(float),
        check_column_type=False,
    )
    assert list(analysis.column("group")) == list("aabba")
