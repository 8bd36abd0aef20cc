"""The Word file, read as XML."""

import io
import re
import zipfile

import docx
import pytest
from click.testing import CliRunner
from docx.oxml import parse_xml
from docx.shared import Cm, Pt
from lxml import etree
from PIL import Image

from princomp import prcomp, princomp, report
from princomp.cli import main
from princomp.errors import ArgumentError, ReadError
from princomp.reporting.model.document import (
    DisplayMath,
    Document,
    Equation,
    Number,
    Section,
    Table,
)
from princomp.reporting.render.output import Style, render
from princomp.reporting.render.page import render_page
from princomp.reporting.render.pictures import formulas_of
from princomp.reporting.render.word.omml import formula
from tests.checks.saved import csv, rds
from tests.reporting.pages import Page, document_of, factors

NAMESPACES = {
    "w": "http://schemas.openxmlformats.org/wordprocessingml/2006/main",
    "m": "http://schemas.openxmlformats.org/officeDocument/2006/math",
    "r": "http://schemas.openxmlformats.org/officeDocument/2006/relationships",
    "wp": "http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing",
}
# The order of children in the schemas of ECMA-376, for the elements that we write.
ORDER = {
    "w:pPr": "pStyle keepNext keepLines pageBreakBefore widowControl numPr pBdr shd tabs spacing "
    "ind contextualSpacing jc outlineLvl rPr",
    "w:rPr": "rStyle rFonts b bCs i iCs smallCaps noProof color spacing kern sz szCs u vertAlign "
    "lang",
    "w:numPr": "ilvl numId",
    "w:tbl": "tblPr tblGrid tr",
    "w:tr": "trPr tc",
    "w:tc": "tcPr p",
    "w:tblPr": "tblStyle tblW jc tblBorders tblCellMar tblLook",
    "w:tcPr": "tcW tcBorders vAlign",
    "w:sectPr": "headerReference|footerReference pgSz pgMar titlePg",
    "w:numbering": "abstractNum num",
    "w:lvl": "start numFmt pStyle lvlText lvlJc pPr rPr",
    "w:settings": "evenAndOddHeaders compat doNotAutoCompressPictures",
    "w:p": "pPr r|hyperlink|bookmarkStart|bookmarkEnd|oMathPara|fldSimple",
    "w:r": "rPr t|br|tab|fldChar|instrText|drawing",
    "w:body": "p|tbl|sdt sectPr",
    "wp:inline": "extent docPr cNvGraphicFramePr graphic",
    "m:r": "rPr t",
    "m:nary": "naryPr sub sup e",
    "m:sSubSup": "e sub sup",
}
NAME = '<w:p>&"{{ x }}'
NOTES = {"conclusions": "2. *a* [**`b`**](https://example.org/?a&b)\n   - c\n\n> d"}
OPTIONS = {"cor": True, "lang": "pl", "date": "2026-03-04", "author": "Your Name", "title": NAME}


class Unpacked:
    def __init__(self, content):
        self.archive = zipfile.ZipFile(io.BytesIO(content))
        names = [name for name in self.archive.namelist() if name.endswith((".xml", ".rels"))]
        self.parts = {name: etree.fromstring(self.archive.read(name)) for name in names}

    def __call__(self, path, part="document"):
        return find(self.parts[f"word/{part}.xml"], path)

    def styled(self, name):
        (style,) = self(f"w:style[w:name/@w:val='{name}']/@w:styleId", "styles")
        return self(f"//w:p[w:pPr/w:pStyle/@w:val='{style}']")


def find(element, path):
    return element.xpath(path, namespaces=NAMESPACES)


def text(element):
    return " ".join("".join(find(element, ".//w:t/text() | .//m:t/text()")).split())


def check_structure(file):
    assert len(set(file.archive.namelist())) == len(file.archive.namelist())
    for root in (root for name, root in file.parts.items() if name.startswith("word/")):
        for tag, order in ORDER.items():
            ranks = {x: i for i, group in enumerate(order.split()) for x in group.split("|")}
            for element in find(root, f"//{tag}[not(ancestor::w:style[@w:type='table'])]"):
                children = [etree.QName(child).localname for child in element]
                if root.tag.endswith("}styles"):  # A template has properties that we never write.
                    children = [child for child in children if child in ranks]
                assert children == sorted(children, key=ranks.__getitem__), tag
    styles = file("w:style/@w:styleId", "styles")
    assert len(set(styles)) == len(styles)
    used = file("//w:pStyle/@w:val | //w:rStyle/@w:val | //w:tblStyle/@w:val")
    assert {*used, *file("//w:basedOn/@w:val | //w:next/@w:val", "styles")} <= set(styles)
    lists = {*file("//w:numId/@w:val"), *file("//w:numId/@w:val", "styles")}
    assert lists <= {"0", *file("w:num/@w:numId", "numbering")}
    links = {link.get("Id") for link in file.parts["word/_rels/document.xml.rels"]}
    assert set(file("//@r:id | //@r:embed")) <= links
    assert set(file("//w:hyperlink/@w:anchor")) <= set(file("//w:bookmarkStart/@w:name"))
    for ids in (file("//wp:docPr/@id"), file("//w:bookmarkStart/@w:id")):
        assert len(set(ids)) == len(ids)
    marks = file("//w:fldChar/@w:fldCharType")
    assert marks.count("begin") == marks.count("separate") == marks.count("end")


def of_blocks(*blocks, **style):
    document = Document("title", [Section("s", "heading", blocks)])
    return Unpacked(render(document, "docx", Style(**style)))


@pytest.fixture(scope="module")
def table():
    return factors(30, 4).rename(columns={"v1": NAME})


@pytest.fixture(scope="module")
def file(table, tmp_path_factory):
    path = report(table, tmp_path_factory.mktemp("word") / "a.docx", notes=NOTES, **OPTIONS)
    return Unpacked(path.read_bytes())


def test_the_xml_is_in_order_and_refers_only_to_what_exists(file):
    check_structure(file)


def test_it_has_the_tables_and_the_words_of_the_page(file, table):
    page = Page(render_page(*document_of(table, **OPTIONS)))
    cells = [[text(cell) for cell in find(row, "w:tc")] for row in file("//w:tr")]
    assert cells == [row for rows in page.tables.values() for row in rows]
    assert NAME in {row[0] for row in cells}
    paragraphs = [text(paragraph) for paragraph in file.styled("Body Text")]
    assert len(paragraphs) > 10
    assert [words for words in paragraphs if words not in page.text["all"]] == []
    assert [text(title) for title in file.styled("Title")] == [NAME]


def test_the_contents_list_the_headings_without_a_prompt(file):
    headings = [text(heading) for heading in file.styled("heading 1")]
    entries = [text(entry) for entry in file.styled("toc 1")]
    assert entries == [f"{place}{title}" for place, title in enumerate(headings, 1)]
    assert file("//w:instrText[starts-with(., ' TOC ')]")
    assert not file("//w:updateFields", "settings") + file("//@w:dirty")


def test_each_cross_reference_holds_the_number_of_its_caption(file):
    value = "string(following-sibling::w:r[w:t][1]/w:t)"
    references = file("//w:r[w:instrText[starts-with(., ' REF ') and not(contains(., '\\r'))]]")
    assert len(references) > 10
    for reference in references:
        name = find(reference, "string(w:instrText)").split()[1]
        (target,) = file(f"//w:bookmarkStart[@w:name='{name}']")
        assert find(target, value) == find(reference, value)
    numbered = file("//w:r[w:instrText[starts-with(., ' SEQ Tabela ')]]")
    assert [int(find(x, value)) for x in numbered] == list(range(1, len(file("//w:tbl")) + 1))


def test_language_properties_and_page_numbers(file):
    assert set(file("//w:lang/@w:val", "styles")) == {"pl-PL"}
    properties = {etree.QName(x).localname: x.text for x in file.parts["docProps/core.xml"]}
    assert (properties["creator"], properties["title"]) == ("Your Name", NAME)
    assert properties["created"] == properties["modified"] == "2026-03-04T00:00:00Z"
    assert file("//w:fldSimple/@w:instr", "footer-pages") == [" PAGE "]


def test_figures_are_sharp_described_and_inside_the_margins(file):
    drawings = file("//wp:inline")
    assert len(drawings) > 5
    for place, drawing in enumerate(drawings, 1):
        picture = Image.open(file.archive.open(f"word/media/figure{place}.png"))
        assert picture.width / (int(drawing[0].get("cx")) / 914400) > 299
        assert len(find(drawing, "string(wp:docPr/@descr)")) > 15
    assert max(find(p, "sum(.//wp:extent/@cx)") for p in file.styled("Figure")) < Cm(16.2)


def test_the_notes_are_real_lists_links_and_emphasis(file):
    first, second = file.styled("List Item")[-2:]
    (number,) = find(first, ".//w:numId/@w:val")
    level = f"w:abstractNum[@w:abstractNumId={number}]/w:lvl[1]"
    assert file(f"{level}/w:start/@w:val | {level}/w:numFmt/@w:val", "numbering") == [
        "2",
        "decimal",
    ]
    assert find(second, ".//w:ilvl/@w:val") == ["1"]
    assert find(first, "w:r[w:rPr/w:i]/w:t/text()") == ["a"]
    assert find(first, "w:hyperlink/w:r[w:rPr/w:b]/w:t/text()") == ["b"]
    targets = [link.get("Target") for link in file.parts["word/_rels/document.xml.rels"]]
    assert "https://example.org/?a&b" in targets


@pytest.mark.parametrize(("rows", "kept"), [(19, 19), (20, 5)])
def test_headers_repeat_and_only_long_tables_may_split(rows, kept):
    file = of_blocks(Table("t", ["caption"], ["Label"], [["row"]] * rows))
    assert [text(row) for row in file("//w:tr[w:trPr/w:tblHeader]")] == ["Label"]
    assert len(file("//w:tr[.//w:keepNext]")) == kept


def test_a_wide_table_is_split_to_fit_the_page():
    header = ["", *(f"column {j}" for j in range(30))]
    file = of_blocks(Table("t", ["caption"], header, [["row", *map(Number, range(30))]]))
    assert len(file("//w:tc")) == 2 * (30 + len(file("//w:tbl")))
    assert max(map(int, file("//w:tblW/@w:w"))) <= 11906 - 2 * 1361 + 10


def test_a_formula_keeps_its_structure():
    latex = r"\mathbf{S}=\frac{1}{n}\sum_{i=1}^{n}(x_i-\bar{x})^{2}=y_j^{k}"
    (math,) = of_blocks(DisplayMath(latex, "alt"))("//m:oMathPara/m:oMath")
    assert [etree.QName(x).localname for x in math] == ["r", "r", "f", "nary", "r", "sSubSup"]
    assert (text(math[0]), find(math[0], ".//m:sty/@m:val")) == ("S", ["b"])
    assert [text(x) for x in find(math, "m:nary/m:e/m:sSup/m:e/m:d/m:e/*")] == ["xi", "−", "x"]
    assert find(math, "string(.//m:acc/m:e)") == "x"


def test_products_and_upright_and_bold_greek_letters():
    (math,) = of_blocks(DisplayMath(r"\prod_{j=1}^{p}a=\mathrm{tr}\boldsymbol{\mu}", "alt"))(
        "//m:oMath"
    )
    assert find(math, ".//m:chr/@m:val | .//m:sty/@m:val") == ["∏", "bi"]
    assert find(math, ".//m:r[m:rPr/m:nor]/m:t/text()") == ["tr"]
    assert text(math) == "j=1pa=trμ"


def test_the_formulas_of_every_kind_of_fit_can_be_set():
    x = factors(12, 3)
    fits = [princomp(x), prcomp(x, center=False, scale=True), prcomp(x, scale=[1, 2, 3])]
    formulas = {latex for fit in fits for latex in formulas_of(document_of(fit)[0])}
    assert len(formulas) >= 6
    for latex in formulas:
        assert not re.search(r"[\\{}()]", re.sub("<[^>]*>", "", formula(latex)))


def test_a_long_equation_takes_several_lines():
    terms = [(Number((-1) ** j * 2.5e-7, ".1e"), f"name {j}") for j in range(12)]
    file = of_blocks(Equation("y", terms), lang="cs")
    assert len(file("//m:oMathPara")) > 2
    whole = "".join(map(text, file("//m:oMath")))
    assert whole.startswith("y=2,5 × 10−7 name 0−2,5 × 10−7 name 1+")
    assert len(file("//m:sSup")) == 12


def test_the_same_input_gives_the_same_bytes(tmp_path, monkeypatch):
    command = ["report", "datasets::swiss", "--sections=summary,method", "--date=2026-03-04"]
    assert CliRunner().invoke(main, [*command, "-o", str(tmp_path / "a.docx")]).exit_code == 0
    monkeypatch.setattr("time.time", lambda: 1.9e9)
    batch = [*command, "--out-dir", str(tmp_path), "--format", "docx"]
    assert CliRunner().invoke(main, batch).exit_code == 0
    assert (tmp_path / "a.docx").read_bytes() == (tmp_path / "swiss.docx").read_bytes()


def test_a_validation_record(tmp_path):
    arguments = ["check", csv("USArrests"), "--against", rds("cor"), "-o", tmp_path / "a.docx"]
    assert CliRunner().invoke(main, list(map(str, arguments))).exit_code == 0
    check_structure(file := Unpacked((tmp_path / "a.docx").read_bytes()))
    assert "Comparison with R" in map(text, file.styled("heading 1"))


def course(path, changes=()):
    """A course's file with a logo, text of its own, and these replacements in its XML."""
    template = docx.Document()
    template.add_paragraph("SAMPLE TEXT")
    template.core_properties.author = "SAMPLE AUTHOR"
    template.styles["Heading 1"].font.size = Pt(33)
    section = template.sections[0]
    section.left_margin = Cm(5)
    Image.new("RGB", (9, 9)).save(logo := io.BytesIO(), "png")
    section.header.paragraphs[0].add_run("Our course").add_picture(logo)
    section.footer.paragraphs[0].text = "Our faculty"
    template.add_section()  # This one inherits the header and the footer.
    template.save(saved := io.BytesIO())
    with zipfile.ZipFile(saved) as old, zipfile.ZipFile(path, "w") as new:
        for name in old.namelist():
            part = old.read(name)
            for pattern, replacement in changes if name.endswith(".xml") else ():
                part = re.sub(pattern, replacement, part)
            new.writestr(name, part)
    return path


POLISH = [(b'"Heading(\\d)"', b'"Nagwek\\1"'), (b'(Id|val)="Normal"', b'\\1="Normalny"')]
POLISH += [(b'name w:val="Normalny"', b'name w:val="Normal"')]


@pytest.mark.parametrize(
    ("name", "changes", "heading"),
    [
        ("a.docx", POLISH, "Nagwek1"),
        ("a.docx", [(b'left="2835"', b'left="2835.0001"')], "Heading1"),
        ("a.dotx", [(rb"\.document\.main", b".template.main")], "Heading1"),
    ],
)
def test_a_template_gives_its_looks_and_none_of_its_content(tmp_path, name, changes, heading):
    file = of_blocks(Table("t", ["c"], ["a"], [["b"]]), template=course(tmp_path / name, changes))
    check_structure(file)
    assert find(file.styled("heading 1")[0], "w:pPr/w:pStyle/@w:val") == [heading]
    style = f"w:style[@w:styleId='{heading}']"
    assert file(f"{style}/w:rPr/w:sz/@w:val", "styles") == ["66"]
    assert file(f"{style}/w:pPr/w:numPr", "styles")
    assert file("//w:pgMar/@w:left") == [str(Cm(5).twips)]
    assert text(file(".", "header1")[0]) == "Our course"
    assert "word/media/image1.png" in file.archive.namelist()
    assert text(file(".", "footer1")[0]) == "Our faculty1"
    assert not any(b"SAMPLE" in file.archive.read(part) for part in file.archive.namelist())


def test_a_template_without_styles_gets_ours(tmp_path):
    path = course(tmp_path / "a.docx", [(b"(?s)<w:style .*</w:style>", b"")])
    file = of_blocks(Table("t", ["c"], ["a"], [["b"]]), template=path)
    check_structure(file)
    assert [text(caption) for caption in file.styled("caption")] == ["Table 1. c"]


def test_a_report_serves_as_a_template_without_a_second_page_number(tmp_path):
    (tmp_path / "a.docx").write_bytes(render(Document("old", []), "docx", Style()))
    check_structure(file := of_blocks(template=tmp_path / "a.docx"))
    assert len(parse_xml(file.archive.read("word/footer-pages.xml"))) == 1


@pytest.mark.parametrize(
    ("output", "option", "name", "error", "cause"),
    [
        ("a.docx", "template", "t.docx", ReadError, "Save it in Word"),
        ("a.docx", "template", "t.html", ArgumentError, "Word takes a .docx"),
        ("a.html", "template", "t.docx", ArgumentError, "take a Jinja template"),
        ("a.docx", "css", "t.css", ArgumentError, "'css' is for PDF and HTML"),
    ],
)
def test_a_file_that_cannot_shape_the_report_is_refused(
    tmp_path, output, option, name, error, cause
):
    (tmp_path / name).write_text("text")
    with pytest.raises(error, match=cause):
        report("absent.csv", tmp_path / output, **{option: tmp_path / name})
