"""The text of a PDF's figures."""

import io

import pytest
from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.ttLib import TTFont
from pypdf import PdfReader

from princomp import prcomp, screeplot
from princomp.plots.drawing.text import current_font, width_in_ems
from princomp.reporting.model.document import Document, Figure, Panel, Section
from princomp.reporting.render.lettering import Lettering
from princomp.reporting.render.output import Style, render
from princomp.reporting.render.pdf import _font_folder

FONT = _font_folder() / "DejaVuSans.ttf"
NAMES = ["Żółć Ďábel", "a<b> & (c) \\", 'температура "x"', "</text></g>", "χ² ≥ 5"]


def titled(title, ax, lang):
    screeplot(prcomp([[0, 1], [1, 0], [1, 1]]), ax=ax, main=title)


@pytest.fixture(scope="module")
def page():
    panels = [Panel(titled, [name], "alt", size=(0.6, 0.6)) for name in NAMES]
    document = Document("Title", [Section("s", "Section", [Figure("f", ["Caption"], panels)])])
    return PdfReader(io.BytesIO(render(document, "pdf", Style()))).pages[0]


def test_every_name_can_be_read_back(page):
    assert [name for name in NAMES if name not in page.extract_text()] == []


def test_each_letter_has_its_own_shape_and_width(page):
    font = page["/Resources"]["/Font"]["/Figures"]
    glyphs = font["/DescendantFonts"][0].get_object()
    ours = TTFont(io.BytesIO(glyphs["/FontDescriptor"]["/FontFile2"].get_data()))
    ours.setGlyphOrder([f"g{i}" for i in range(ours["maxp"].numGlyphs)])
    lines = font["/ToUnicode"].get_data().decode().splitlines()
    pairs = [line.replace("<", "").replace(">", "").split()[2:4] for line in lines if "bfc" in line]
    letters = {int(x, 16): bytes.fromhex(y).decode("utf-16-be") for x, y in pairs}
    assert set("".join(NAMES)) <= set(letters.values())
    whole = TTFont(FONT)

    def points(font, name):
        (shapes := font.getGlyphSet())[name].draw(pen := DecomposingRecordingPen(shapes))
        return {point for _, more in pen.value for point in more}

    for number, letter in letters.items():
        assert points(ours, f"g{number}") == points(whole, whole.getBestCmap()[ord(letter)])
        width = 1000 * width_in_ems(letter, current_font())
        assert glyphs["/W"][1][number - 1] == pytest.approx(width, abs=0.1)


@pytest.mark.parametrize(
    ("anchor", "turn", "matrix"),
    [
        ("", "", (1, 0, 0, -1, 50, 70)),
        (' text-anchor="end"', "", (1, 0, 0, -1, 50 - 12.725, 70)),
        (' text-anchor="middle"', ' transform="rotate(-90 50 70)"', (0, -1, -1, 0, 50, 76.362)),
    ],
)
def test_text_stands_where_its_anchor_says(anchor, turn, matrix):
    """A digit is 0.636 em wide, and y goes down."""
    svg = f'<g font-size="10" fill="#ff0033"{anchor}><text x="50" y="70"{turn}>12</text></g>'
    left, operators = Lettering(FONT).taken_from(svg)
    _, look, line, _ = operators.splitlines()
    assert (left, look) == ("", "1.0000 0.0000 0.2000 rg /Figures 10 Tf")
    assert [float(x) for x in line.split()[:6]] == pytest.approx(matrix, abs=0.002)


def test_letters_that_the_font_lacks_stay_with_weasyprint():
    start, plain = '<g font-size="9" fill="#000000">', '<text x="1" y="2">a</text>'
    other = '<text x="3" y="4">a身長</text>'
    left, operators = Lettering(FONT).taken_from(f"{start}{plain}{other}</g>")
    assert (left, operators.count("Tj")) == (f"{start}{other}</g>", 1)
