"""Every table, figure and script as a file."""

import datetime
import io
import math
import runpy

import numpy as np
import openpyxl
import pandas as pd
import pytest
from click.testing import CliRunner
from PIL import Image

from princomp import princomp, read_data, report
from princomp.cli import main
from princomp.errors import ArgumentError, OutputError
from princomp.language import get_language
from princomp.messages import message
from princomp.plots.drawing.attributes import png_address
from princomp.reporting.model.document import Document, Number, Section, Table, figures, walk
from princomp.reporting.render import workbook
from princomp.reporting.render.png import painted
from princomp.reporting.render.typesetting import Typesetter
from tests.reporting.pages import document_of, factors

QUICK = {"sections": "eigenvalues"}


def sheets(*tables, lang="en"):
    document = Document("title", [Section("s", "heading", tables)])
    setter = Typesetter(document, get_language(lang))
    content = workbook.workbook(document, setter, datetime.date(2026, 3, 4))
    return openpyxl.load_workbook(io.BytesIO(content))


def held(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def test_the_folder_has_every_table_and_figure_and_scripts_that_run(tmp_path):
    x = factors(30, 3)
    folder = report(x, export=tmp_path / "new" / "parts", cor=True)
    document, _ = document_of(x, cor=True)
    book = pd.read_excel(folder / "tables.xlsx", sheet_name=None, index_col=0, engine="openpyxl")
    keys = [block.key for block in walk(document.sections) if isinstance(block, Table)]
    assert list(book) == ["Contents", *keys] == ["Contents", *book["Contents"].index]
    fit = princomp(x, cor=True)
    (spectrum,) = (sheet for sheet in book.values() if "Cumulative share" in sheet)
    np.testing.assert_allclose(spectrum["Eigenvalue"].iloc[:3], fit.sdev**2, rtol=1e-13)
    stems = [sorted(path.stem for path in folder.glob(f"*.{kind}")) for kind in ("svg", "png")]
    assert stems[0] == stems[1]
    assert len(stems[0]) == sum(len(figure.panels) for figure in figures(document))
    assert "biplot" in stems[0]
    np.testing.assert_allclose(runpy.run_path(folder / "reproduce_pca.py")["pc"].sdev, fit.sdev)
    assert "princomp(" in (folder / "reproduce_pca.R").read_text(encoding="utf-8")


def test_numbers_are_exact_and_names_stay_text():
    names = ["=1+1", "+A1", "@a", "007", "https://example.org", "<r>&</r>", "{=A1}"]
    numbers = [Number(0.1 + 0.2, ".1f"), Number(0.001, prefix="<", exact=3e-200)]
    numbers += [Number(math.nan), None, Number(-math.inf), Number(np.int64(3), "d"), "=A1"]
    sheet = sheets(Table("t", ["caption"], names, [numbers]))["t"]
    assert list(sheet.values) == [tuple(names), (0.1 + 0.2, 3e-200, None, None, "-Inf", 3, "=A1")]
    assert {cell.data_type for row in sheet.rows for cell in row} == {"s", "n"}


def test_an_uncut_table_goes_on_in_further_sheets(monkeypatch):
    monkeypatch.setattr(workbook, "_MOST_ROWS", 3)
    monkeypatch.setattr(workbook, "_MOST_COLUMNS", 3)
    whole = pd.DataFrame(np.arange(9).reshape(3, 3), list("abc"), [message("Table"), "y", "z"])
    book = sheets(Table("a/" + "b" * 40, ["caption"], ["x"], [], whole=lambda: whole), lang="pl")
    assert book.sheetnames[1:3] == ["a-" + "b" * 29, "a-" + "b" * 25 + " (2)"]
    assert [list(sheet.values) for sheet in book.worksheets[1:]] == [
        [("x", "Tabela", "y"), ("a", 0, 1), ("b", 3, 4)],
        [("x", "z"), ("a", 2), ("b", 5)],
        [("x", "Tabela", "y"), ("c", 6, 7)],
        [("x", "z"), ("c", 8)],
    ]


def test_a_png_shows_each_part_of_its_svg_in_place():
    red_over_blue = png_address(np.array([[[255, 0, 0]], [[0, 0, 255]]], np.uint8))
    png = painted(
        '<svg viewBox="-36 -72 72 72" fill="none"><path fill="#00ff00" d="M-36 -72l9 0l0 9l-9 0z"/>'
        '<path stroke="#ff00ff" stroke-width="8" stroke-linecap="round" d="M30 -66h.01"/>'
        f'<image x="-36" y="-18" width="18" height="18" href="{red_over_blue}"/>'
        '<g fill="#000000" font-size="20" text-anchor="end"><text x="36" y="-1">█</text></g>'
        '<text x="0" y="-36" font-size="4">\U0010fff0</text></svg>'
    )
    picture = Image.open(io.BytesIO(png.content))
    assert (picture.size, png.missing) == ((300, 300), {"\U0010fff0"})
    places = [(20, 20), (275, 25), (30, 240), (30, 285), (280, 280), (150, 60)]
    colours = [bytes(picture.getpixel(place)).hex() for place in places]
    assert colours == ["00ff00", "ff00ff", "ff0000", "0000ff", "000000", "ffffff"]


def test_a_failed_run_leaves_everything_as_it_was(tmp_path, monkeypatch):
    (tmp_path / "parts").mkdir()
    for name in ("parts/tables.xlsx", "parts/mine.txt", "a.html"):
        (tmp_path / name).write_text("old")
    before = held(tmp_path)

    def full_disk(*arguments, **options):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("princomp.reporting.writing.write_scores", full_disk)
    options = {"scores": tmp_path / "s.csv", **QUICK}
    for name in ("parts", "new/parts"):
        with pytest.raises(OutputError, match="No space left"):
            report(factors(9, 3), tmp_path / "a.html", export=tmp_path / name, **options)
        assert held(tmp_path) == before


def test_a_second_run_gives_the_same_bytes_and_keeps_other_files(tmp_path):
    (tmp_path / "mine.txt").write_text("mine")
    runs = [
        held(report(factors(9, 3), export=tmp_path, date="2026-03-04", **QUICK)) for _ in range(2)
    ]
    assert runs[0] == runs[1]
    assert runs[1][tmp_path / "mine.txt"] == b"mine"


def test_the_data_are_never_overwritten(tmp_path):
    factors(9, 3).to_excel(tmp_path / "tables.xlsx", index=False)
    before = held(tmp_path)
    with pytest.raises(OutputError, match="is an input file"):
        report(tmp_path / "tables.xlsx", export=tmp_path, **QUICK)
    with pytest.raises(ArgumentError, match="give the file to write"):
        report(tmp_path / "tables.xlsx")
    assert held(tmp_path) == before


@pytest.mark.parametrize("more", [[], ["--out-dir", "reports", "--format", "html"]])
def test_each_file_of_a_batch_gets_a_folder(tmp_path, monkeypatch, more):
    monkeypatch.chdir(tmp_path)
    inputs = ["datasets::swiss", "absent.csv", "--sections", "eigenvalues"]
    assert CliRunner().invoke(main, ["report", *inputs, "--export", "parts", *more]).exit_code == 2
    assert [path.name for path in (tmp_path / "parts").iterdir()] == ["swiss"]
    assert (tmp_path / "parts/swiss/tables.xlsx").exists()
    assert (tmp_path / "reports/swiss.html").exists() == bool(more)


@pytest.mark.parametrize(("n", "size"), [(19, 8), (20, 20)])
def test_r_is_exported_uncut_unless_it_would_dwarf_the_data(monkeypatch, tmp_path, n, size):
    monkeypatch.setattr("princomp.reporting.sections.association._ALWAYS_EXPORTED", 19)
    x = factors(n, 20)
    folder = report(x, export=tmp_path, sections="data")
    path = folder / "tables.xlsx"
    by_openpyxl = pd.read_excel(path, "correlations", index_col=0, engine="openpyxl")
    for r in (by_openpyxl, read_data(path, sheet="correlations", covmat=True, quiet=True)):
        assert r.shape == (size, size)
        np.testing.assert_allclose(r, x[r.columns].corr(), rtol=1e-12)
