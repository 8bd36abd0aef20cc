"""The PDF as a printed paper."""

import datetime
import os
import re
import subprocess
import sys

import numpy as np
import pytest
import weasyprint
from pypdf import PdfReader

from princomp import plots, princomp, report
from princomp.messages import Message
from princomp.reporting.model.document import (
    Code,
    Document,
    Figure,
    Number,
    Panel,
    Paragraph,
    Ref,
    Section,
    Table,
)
from princomp.reporting.render.output import Style, render
from princomp.reporting.render.page import render_page
from tests.reporting.pages import Page, factors


def hard_data():
    """Long names, mixed magnitudes, outliers, dependencies, many groups and a response."""
    x = factors(120, 16, common=5)
    x.iloc[:12] *= np.arange(6, 18)[:, None]
    x.iloc[:, -3:] = x.iloc[:, :3].to_numpy() + x.iloc[:, 3:6].to_numpy()
    x *= 10.0 ** np.arange(-8, 8)
    x.columns = [f"{j}_WIDE_NAME_WITHOUT_ANY_SPACES_{'Measurement' * 4}" for j in range(16)]
    x.index = [f"Respondent {i} with a very long label that goes on and on" for i in range(120)]
    return x.assign(team=[f"team {i % 25}" for i in range(120)], y=np.arange(120.0) % 7)


CASES = {
    "iris": ("datasets::iris", {"group": "Species", "author": "Your Name"}),
    "hard": (
        hard_data(),
        {
            "cor": True,
            "group": "team",
            "response": "y",
            "components": 9,
            "paper": "letter",
            "lang": "pl",
        },
    ),
}


@pytest.fixture(scope="module")
def layouts():
    """Every document that WeasyPrint lays out."""
    documents, lay_out = [], weasyprint.HTML.render

    def recording(*arguments, **options):
        documents.append(lay_out(*arguments, **options))
        return documents[-1]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(weasyprint.HTML, "render", recording)
        yield documents


@pytest.fixture(scope="module", params=CASES)
def printed(request, layouts, tmp_path_factory):
    x, options = CASES[request.param]
    path = report(x, tmp_path_factory.mktemp("pdf") / "a.pdf", **options)
    return PdfReader(path), [page._page_box for page in layouts[-1].pages], options


def ink(page):
    body = page.children[0]
    return [box for box in body.descendants() if hasattr(box, "text") or box.element_tag == "img"]


def test_paper_size_and_length(printed):
    pdf, _, options = printed
    size = (612, 792) if options.get("paper") == "letter" else (595, 842)
    assert {(round(p.mediabox.width), round(p.mediabox.height)) for p in pdf.pages} == {size}
    assert 7 <= len(pdf.pages) <= 30
    assert not any(page.images for page in pdf.pages), "the figures are vectors"


def test_nothing_passes_the_margin(printed):
    for page in printed[1]:
        right = page.content_box_x() + page.width
        assert max(box.position_x + box.width for box in ink(page)) <= right + 1


def test_no_page_is_mostly_empty_or_ends_with_a_heading(printed):
    """A table that stays whole takes up to two thirds of a page, if its labels wrap."""
    for page in printed[1][:-1]:
        last = max(ink(page), key=lambda box: box.position_y + box.height)
        assert last.position_y + last.height - page.content_box_y() > page.height / 3
        assert last.element_tag not in ("h2", "h3")


def test_contents_bookmarks_and_page_numbers_agree(printed):
    pdf = printed[0]
    marks = [mark for mark in pdf.outline if not isinstance(mark, list) and mark.title[0].isdigit()]
    assert len(marks) >= 8
    opening = "".join(page.extract_text() for page in pdf.pages[:2])
    listed = [int(page) for page in re.findall(r"\.{5,}\s*(\d+)", opening)]
    assert listed == [pdf.get_destination_page_number(mark) + 1 for mark in marks]
    assert all(page.extract_text().endswith(str(i)) for i, page in enumerate(pdf.pages, 1))


def test_a_table_that_runs_on_repeats_its_header_and_aligns_its_decimals(layouts):
    rows = [["row", Number(1234.5 / 10 ** (i % 4), f".{i % 4}f")] for i in range(80)]
    table = Table("t", ["caption"], ["Label", "Amount"], rows)
    render(Document("title", [Section("s", "heading", [table])]), "pdf", Style())
    pages = [ink(page._page_box) for page in layouts[-1].pages]
    assert [[box.text for box in page].count("Amount") for page in pages] == [1, 1]
    cells = [box for box in pages[1] if box.element_tag == "td"]
    digit = cells[0].style["font_size"] / 2
    marks = [box.position_x + digit * len(box.text.partition(".")[0]) for box in cells]
    assert len({box.text for box in cells}) == 4
    assert max(marks) - min(marks) < 0.5


def test_a_figure_that_does_not_fit_keeps_its_size_and_its_place(layouts):
    panel = Panel(plots.biplot, [princomp(factors(9, 3))], "alt", size=(3.5, 3.5))
    lines = [Paragraph([f"Line {i}."]) for i in range(25)]
    sections = [
        Section("a", "first", [Figure("f", ["caption"], [panel])]),
        Section("b", "second", [*lines[:10], Figure("g", ["caption"], [panel])]),
        Section("c", "third", lines),
    ]
    render(Document("title", sections), "pdf", Style())
    first, second, *_ = (ink(page._page_box) for page in layouts[-1].pages)
    assert first[-1].text == "Line 9."
    assert second[0].element_tag == "img"
    assert [box.height for box in first if box.element_tag == "img"] == [second[0].height]


def test_panels_that_are_too_wide_shrink_alike(layouts):
    fit = princomp(factors(9, 3))
    panels = [Panel(plots.screeplot, [fit], "alt", size=(width, 2)) for width in (3, 6)]
    figure = Figure("f", ["caption"], panels)
    render(Document("title", [Section("s", "heading", [figure])]), "pdf", Style())
    page = layouts[-1].pages[0]._page_box
    left, right = (box for box in ink(page) if box.element_tag == "img")
    assert left.position_x == pytest.approx(page.content_box_x())
    assert right.position_x + right.width == pytest.approx(page.content_box_x() + page.width)
    assert left.height == pytest.approx(right.height, rel=0.02)
    assert left.height < 2 * 96


def test_short_tables_and_listings_are_not_split(layouts):
    lines = [Paragraph(["text"]) for _ in range(26)]
    table = Table("t", ["caption"], ["Label"], [["row"]] * 19)
    for block in (table, Code("\n".join(["row"] * 19))):
        render(Document("title", [Section("s", "heading", [*lines, block])]), "pdf", Style())
        first, _ = (ink(page._page_box) for page in layouts[-1].pages)
        assert first[-1].text == "text"


@pytest.mark.parametrize("has_harfbuzz_subset", [False, True], ids=["fontTools", "as installed"])
def test_the_time_of_writing_leaves_no_mark_in_the_fonts(monkeypatch, has_harfbuzz_subset):
    if not has_harfbuzz_subset:
        monkeypatch.setattr("weasyprint.pdf.fonts.harfbuzz_subset", None)
    monkeypatch.delenv("SOURCE_DATE_EPOCH", raising=False)
    document = Document("title", [], date=datetime.date(2026, 3, 31))
    environment, contents = dict(os.environ), []
    for now in (1.8e9, 1.9e9):
        monkeypatch.setattr("time.time", lambda now=now: now)
        contents.append(render(document, "pdf", Style()))
    assert contents[0] == contents[1]
    assert dict(os.environ) == environment


@pytest.mark.parametrize("points", [3, 19])
def test_the_first_page_holds_the_figure_even_under_a_long_summary(layouts, points):
    panel = Panel(plots.biplot, [princomp(factors(9, 3))], "alt", size=(3.5, 3.5))
    sections = [Section(key, "heading", [Paragraph(["text"])]) for key in "abcdefgh"]
    figure = Figure("f", ["caption"], [panel])
    document = Document("title", sections, ["A point."] * points, "file", "author", figure=figure)
    render(document, "pdf", Style(paper="letter"))
    assert "img" in [box.element_tag for box in ink(layouts[-1].pages[0]._page_box)]


def test_a_reference_at_the_end_of_a_line_does_not_cut_the_line_short(layouts):
    sentence = "{start} on Comp.2, which show 81.8% of the variance. Table {table} lists them."
    lines = [Message(sentence, {"start": "a " * i, "table": Ref("t")}) for i in range(20, 50)]
    blocks = [*(Paragraph([line]) for line in lines), Table("t", ["c"], ["Item"], [["a"]])]
    render(Document("title", [Section("s", "heading", blocks)]), "pdf", Style())
    texts = [box.text for page in layouts[-1].pages for box in ink(page._page_box)]
    assert [text for text in texts if text.strip() == ","] == []


def test_the_checksum_is_never_alone_on_the_last_page(layouts):
    checksum = Section("provenance", "Versions", [Table("t", ["c"], ["Item"], [["sum"]] * 3)])
    code = Section("code", "Code", [*[Paragraph(["text"])] * 28, Code("x <- 1")])
    render(Document("title", [Section("appendix", "heading", [code, checksum])]), "pdf", Style())
    _, last = (ink(page._page_box) for page in layouts[-1].pages)
    assert "x <- 1" in [box.text for box in last]


def test_a_wide_table_is_split_on_paper_only():
    header = ["", *(f"column {j}" for j in range(30))]
    table = Table("t", ["caption"], header, [["row", *(Number(j) for j in range(30))]])
    document = Document("title", [Section("s", "heading", [table])])
    on_screen, on_paper = (Page(render_page(document, Style(), f)) for f in ("html", "pdf"))
    assert len(on_screen.tables["t"]) == 2
    assert [cell for row in on_paper.tables["t"][::2] for cell in row[1:]] == header[1:]
    assert {row[0] for row in on_paper.tables["t"][1::2]} == {"row"}
    assert len(on_paper.tables["t"]) == 6


def test_the_command_and_python_write_the_same_bytes(tmp_path):
    options = {"title": "Lab", "author": "Your Name", "date": "2026-03-31", "lang": "cs", "seed": 7}
    options |= {"paper": "letter", "components": 3, "threshold": 0.9, "group": "Species"}
    options |= {"formula": "~ . + I(Sepal.Width^2)", "sections": "summary,method,scores"}
    flags = [f"--{name}={value}" for name, value in options.items()]
    command = [sys.executable, "-m", "princomp", "report", "datasets::iris", "--cor", *flags]
    subprocess.run([*command, "-o", tmp_path / "a.pdf"], check=True)
    report("datasets::iris", tmp_path / "b.pdf", cor=True, **options)
    assert (tmp_path / "a.pdf").read_bytes() == (tmp_path / "b.pdf").read_bytes()


def test_no_text_leaves_its_cell(printed):
    cells = [
        x
        for page in printed[1]
        for x in page.descendants()
        if hasattr(x, "grid_x") and x.element_tag in ("th", "td")
    ]
    assert len(cells) > 300
    for cell in cells:
        ends = [box.position_x + box.width for box in cell.descendants() if hasattr(box, "text")]
        assert max(ends, default=0) <= cell.border_box_x() + cell.border_width()


@pytest.mark.parametrize("is_styled", [False, True], ids=["our font", "a wider font"])
def test_the_widest_letters_stay_in_their_columns(layouts, tmp_path, is_styled):
    (css := tmp_path / "wide.css").write_text("table { font-family: Code; }")
    words = [letter * 9 for letter in "rWM&+=@ÆœďĲ…–шЖΦ身il"]
    tables = [Table(f"t{i}", ["c"], [x, x], [[x, Number(1)]]) for i, x in enumerate(words)]
    style = Style(css=css if is_styled else None)
    render(Document("title", [Section("s", "heading", tables)]), "pdf", style)
    boxes = [box for page in layouts[-1].pages for box in page._page_box.descendants()]
    assert any(box.style["table_layout"] == "fixed" for box in boxes) is not is_styled
    for cell in (
        box for box in boxes if hasattr(box, "grid_x") and box.element_tag in ("th", "td")
    ):
        ends = [box.position_x + box.width for box in cell.descendants() if hasattr(box, "text")]
        assert max(ends) <= cell.border_box_x() + cell.border_width(), cell.element.text
