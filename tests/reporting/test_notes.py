"""The author's own words."""

import pytest
from click.testing import CliRunner
from pypdf import PdfReader

from princomp import report
from princomp.cli import main
from princomp.errors import ArgumentError, LimitError, OutputError, ReadError
from princomp.reporting.notes import read_notes, with_notes
from princomp.reporting.render.page import render_page
from tests.reporting.pages import Page, document_of, factors


@pytest.fixture(scope="module")
def noted():
    document, style = document_of(factors(20, 3))
    return lambda notes: Page(render_page(with_notes(document, read_notes(notes)), style))


def test_each_text_goes_into_its_section(noted, tmp_path):
    keys = ("conclusions", "Data", "summary", "method", "introduction")
    text = "".join(f"## {key}\r\nOn {key}.\r\n" for key in keys) + "# data\nMore."
    (tmp_path / "notes.md").write_text(text, encoding="utf-8-sig")
    page = noted(tmp_path / "notes.md")
    assert page.text["introduction"] == "1 Introduction On introduction."
    assert page.text["data"].endswith("Discussion On Data. More.")
    assert all(page.text[key].endswith(f"On {key}.") for key in ("summary", "method"))
    links = [link["href"] for tag, link in page.tags if tag == "a"]
    assert links.index("#conclusions") == links.index("#appendix") - 1


def test_emphasis_lists_and_links(noted):
    html = noted(
        {"introduction": "*a* **b *c***, `d`[e](https://example.org)\n\n3. f\n   - g"}
    ).html
    assert (
        "<em>a</em> <strong>b </strong><strong><em>c</em></strong>, <code>d</code>"
        '<a href="https://example.org">e</a>'
    ) in html
    assert '<ol start="3">' in html


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script> <b>{{ 1 + 1 }}</b>",
        "![logo](https://example.org/a.png)",
        "[a](javascript:alert(1))",
    ],
)
def test_html_images_and_scripts_stay_text(noted, text):
    assert noted({"introduction": text}).text["introduction"] == f"1 Introduction {text}"


def test_the_pdf_has_the_words_their_numbers_and_only_web_links(tmp_path):
    notes = {"method": "7. [web](https://example.org/)\n8. [file](secret.csv)"}
    pdf = PdfReader(report(factors(9, 3), tmp_path / "a.pdf", sections="method", notes=notes))
    text = pdf.pages[0].extract_text()
    assert all(part in text for part in ("7.", "8.", "web", "file (secret.csv)"))
    assert [x.get_object()["/A"]["/URI"] for x in pdf.pages[0].annotations] == [
        "https://example.org/"
    ]


@pytest.mark.parametrize(
    ("notes", "error", "cause"),
    [
        ({"discussion": "a"}, ArgumentError, "'discussion'.*introduction, summary, data"),
        ({"data": "## Results\na"}, ArgumentError, "unknown heading 'Results'"),
        ({"regression": "a"}, ArgumentError, "no such section"),
        ({"data": 3}, ArgumentError, "must be text"),
        ({"data": "> " * 30 + "a"}, LimitError, "nested too deeply"),
        ({"data": "a" * 200_001}, LimitError, "longer than"),
        ("absent.md", ReadError, "absent.md"),
    ],
)
def test_no_note_is_dropped_in_silence(noted, notes, error, cause):
    with pytest.raises(error, match=cause):
        noted(notes)


def test_the_command_wants_a_heading_first(tmp_path):
    (tmp_path / "n.md").write_text("Loose words.\n# data")
    arguments = ["datasets::swiss", "--notes", f"{tmp_path}/n.md", "-o", f"{tmp_path}/a.html"]
    result = CliRunner().invoke(main, ["report", *arguments])
    assert result.exit_code == 2
    assert "must start with a heading" in result.stderr


def test_the_notes_are_never_overwritten(tmp_path):
    (path := tmp_path / "a.html").write_text("# data\nMine.")
    with pytest.raises(OutputError, match="is an input file"):
        report(factors(9, 3), path, notes=path)
