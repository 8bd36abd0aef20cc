"""Sets the text of our figures in a PDF, since WeasyPrint lays it out letter by letter.

The letters come from DejaVu Sans, in which the figures measured them. Text with a letter that this
font lacks stays with WeasyPrint, which finds another font.
"""

import functools
import html
import io
import math
import re
from pathlib import Path
from typing import Any

import pydyf
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont

# As princomp.plots.drawing.renderer writes them.
_GROUP = re.compile(r'<g font-size="([\d.]+)" fill="#(\w{6})"(?: text-anchor="(\w+)")?>(.*?)</g>')
_TEXT = re.compile(r'<text x="(\S+)" y="(\S+)"(?: transform="rotate\((\S+)[^>]*)?>([^<]*)</text>')
_SHARE_BEFORE_ANCHOR = {None: 0, "middle": 0.5, "end": 1}
_FONT_NAME = "FIGURE+DejaVuSans"
_TRAITS = {
    "Flags": 4,
    "ItalicAngle": 0,
    "Ascent": 760,
    "Descent": -240,
    "CapHeight": 729,
    "StemV": 80,
}
_CMAP = """/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def
/CMapName /Adobe-Identity-UCS def /CMapType 2 def
1 begincodespacerange <0000> <ffff> endcodespacerange
{}
endcmap CMapName currentdict /CMap defineresource pop end end"""


class Lettering:
    """The figures' text in one PDF, and the font of just its letters."""

    def __init__(self, font: Path) -> None:
        self._font, self._names, self._glyphs = _loaded(font)
        self._em = self._font["head"].unitsPerEm
        self._numbers: dict[str, int] = {}

    def taken_from(self, svg: str) -> tuple[str, str]:
        """Return the picture without the text that is set here, and that text's PDF operators."""
        lines: list[str] = []

        def take_group(group: re.Match[str]) -> str:
            size, colour, anchor, texts = group.groups()
            red, green, blue = (f"{part / 255:.4f}" for part in bytes.fromhex(colour))
            lines.append(f"{red} {green} {blue} rg /Figures {size} Tf")
            shift = float(size) * _SHARE_BEFORE_ANCHOR[anchor]
            left = _TEXT.sub(lambda text: self._take(text, shift, lines), texts)
            return left and group[0].replace(texts, left)

        svg = _GROUP.sub(take_group, svg)
        return svg, "\n".join(["BT", *lines, "ET"]) if lines else ""

    def put_into(self, pdf: Any) -> None:
        """Add the font to a pydyf document."""
        if not self._numbers:
            return

        def added(item: Any) -> Any:
            pdf.add_object(item)
            return item.reference

        def dictionary(**entries: Any) -> Any:
            return added(pydyf.Dictionary(entries))

        resources = next(x for x in pdf.objects if isinstance(x, dict) and "Font" in x)
        head, content = self._font["head"], self._subset()
        bounds = [1000 * x / self._em for x in (head.xMin, head.yMin, head.xMax, head.yMax)]
        descriptor = dictionary(
            Type="/FontDescriptor",
            FontName=f"/{_FONT_NAME}",
            FontBBox=pydyf.Array(bounds),
            FontFile2=added(pydyf.Stream([content], {"Length1": len(content)}, compress=True)),
            **_TRAITS,
        )
        widths = pydyf.Array(1000 * self._width(letter) for letter in self._numbers)
        font = {"Type": "/Font", "BaseFont": f"/{_FONT_NAME}"}
        glyphs = dictionary(
            **font,
            Subtype="/CIDFontType2",
            CIDSystemInfo="<< /Registry (Adobe) /Ordering (Identity) /Supplement 0 >>",
            CIDToGIDMap="/Identity",
            FontDescriptor=descriptor,
            W=pydyf.Array([1, widths]),
        )
        meanings = "\n".join(
            f"1 beginbfchar <{number:04x}> <{letter.encode('utf-16-be').hex()}> endbfchar"
            for letter, number in self._numbers.items()
        )
        pdf.objects[int(resources["Font"].split()[0])]["Figures"] = dictionary(
            **font,
            Subtype="/Type0",
            Encoding="/Identity-H",
            DescendantFonts=pydyf.Array([glyphs]),
            ToUnicode=added(pydyf.Stream([_CMAP.format(meanings)], compress=True)),
        )

    def _take(self, element: re.Match[str], shift: float, lines: list[str]) -> str:
        """Add a line of text to `lines`, or else return its element."""
        text = re.sub(" +", " ", html.unescape(element[4])).strip(" ")
        if not all(ord(x) in self._names and (x.isprintable() or x.isspace()) for x in text):
            return element[0]
        angle, back = math.radians(float(element[3] or 0)), shift * sum(map(self._width, text))
        cos, sin = math.cos(angle), math.sin(angle)
        place = cos, sin, sin, -cos, float(element[1]) - back * cos, float(element[2]) - back * sin
        numbers = (self._numbers.setdefault(letter, len(self._numbers) + 1) for letter in text)
        matrix, codes = " ".join(f"{x:.3f}" for x in place), "".join(f"{x:04x}" for x in numbers)
        lines.append(f"{matrix} Tm <{codes}> Tj")
        return ""

    def _width(self, letter: str) -> float:
        """In ems."""
        return float(self._font["hmtx"][self._names[ord(letter)]][0] / self._em)

    def _subset(self) -> bytes:
        """A font of the letters in their order. fontTools' subsetter takes ten times as long."""
        outlines, metrics = {}, {}
        for number, name in enumerate([".notdef", *(self._names[ord(x)] for x in self._numbers)]):
            self._glyphs[name].draw(parts := DecomposingRecordingPen(self._glyphs))
            parts.replay(pen := TTGlyphPen(None))
            outlines[f"g{number}"], metrics[f"g{number}"] = pen.glyph(), self._font["hmtx"][name]
        builder = FontBuilder(self._em)
        builder.updateHead(created=self._font["head"].created, modified=self._font["head"].created)
        builder.setupGlyphOrder(list(outlines))
        builder.setupGlyf(outlines)
        builder.setupHorizontalMetrics(metrics)
        builder.setupHorizontalHeader()
        builder.save(content := io.BytesIO())
        return content.getvalue()


@functools.cache
def _loaded(path: Path) -> tuple[Any, dict[int, str], Any]:
    """The font, the name of each character's glyph, and the glyphs by name."""
    font = TTFont(io.BytesIO(path.read_bytes()))
    return font, font.getBestCmap(), font.getGlyphSet()
