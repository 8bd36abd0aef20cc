"""The parts of a Word file around its text: styles, lists, page, header and footer."""

import copy
import io
import re
import zipfile
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import docx
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import PartFactory
from docx.oxml import parse_xml
from docx.oxml.ns import qn
from docx.package import Package

from princomp.errors import LimitError, ReadError
from princomp.files import PathLike

_LARGEST_TEMPLATE = 200_000_000  # In bytes, unpacked.
_FRACTION = re.compile(r"\.\d+$")  # Google Docs writes lengths that the schema does not allow.
_HEADINGS = ("Heading1", "Heading2")
_FROM_TEMPLATE = ("styles", "numbering", "theme", "fontTable")
_RELATIONSHIP = RELATIONSHIP_TYPE.STYLES.removesuffix("styles")

# Renders one of our templates in templates/word, by its name and with more variables.
Fill = Callable[..., str]


def open_template(path: PathLike) -> Any:
    """Read a .docx or .dotx file."""
    try:
        with zipfile.ZipFile(Path(path).expanduser()) as archive:
            if sum(item.file_size for item in archive.infolist()) > _LARGEST_TEMPLATE:
                raise LimitError(f"the template '{path}' unpacks to more than 200 MB.")
            template: Any = docx.Document(io.BytesIO(_repacked(archive, {}, zipfile.ZIP_STORED)))
        template.styles.element.xpath("w:style")  # Fails now if that part is of another kind.
    except LimitError:
        raise
    except OSError as error:
        raise ReadError(f"cannot read the template '{path}': {error.strerror or error}.") from None
    except Exception:  # A damaged file can raise anything in zipfile, lxml or python-docx.
        raise ReadError(
            f"cannot read the template '{path}'. Save it in Word as a .docx with no password."
        ) from None
    return template


class WordFile:
    """An empty document that has all our styles, or a template's in their place.

    `styles` maps our id of a style to its id here. They differ in a template, since Word
    translates the ids of its styles, though not their names.
    """

    def __init__(self, fill: Fill, template: Any, lang: str) -> None:
        self._fill, self._package = fill, Package()
        self._picture_names: dict[str, str] = {}
        self.part = self._new_part("document", CONTENT_TYPE.WML_DOCUMENT_MAIN, fill("empty"))
        self._package.relate_to(self.part, RELATIONSHIP_TYPE.OFFICE_DOCUMENT)
        self._page = self.part.element.body.sectPr
        if template is not None:
            self._take_from(template)
        self._own_part("settings", CONTENT_TYPE.WML_SETTINGS, template=template)
        self.styles = self._add_styles(lang)
        self._numbering = self._own_part("numbering", CONTENT_TYPE.WML_NUMBERING, ids=[])
        self._number_headings()
        self._number_pages()

    @property
    def text_width(self) -> float:
        """In points."""
        page = self._page
        return float(page.page_width - page.left_margin - page.right_margin) / 12700

    def new_list(self, kind: str, start: int = 1) -> int:
        """Define a list of "headings", "bullets" or "numbers", and return its id."""
        taken = self._numbering.xpath("w:abstractNum/@w:abstractNumId | w:num/@w:numId")
        number = max(map(int, taken), default=0) + 1
        made = self._fill("numbering", ids=[number], kind=kind, start=start, style=self.styles)
        definition, instance = parse_xml(made.encode())
        self._numbering.insert_element_before(definition, "w:num", "w:numIdMacAtCleanup")
        self._numbering.insert_element_before(instance, "w:numIdMacAtCleanup")
        return number

    def new_link(self, address: str) -> str:
        """Return the id by which the text refers to a web address."""
        return str(self.part.relate_to(address, RELATIONSHIP_TYPE.HYPERLINK, is_external=True))

    def new_picture(self, name: str) -> str:
        """Return the id by which the text refers to a picture, whose bytes `saved` gets."""
        path = self._package.next_partname("/word/media/figure%d.png")
        self._picture_names[path.membername] = name
        picture = PartFactory.default_part_type(path, CONTENT_TYPE.PNG, b"", self._package)
        return str(self.part.relate_to(picture, RELATIONSHIP_TYPE.IMAGE))

    def saved(self, body: str, pngs: Mapping[str, bytes]) -> bytes:
        """Return the file, with the content of this `w:body` as its text."""
        (filled := parse_xml(body.encode())).append(self._page)
        self.part.element.replace(self.part.element.body, filled)
        self._package.save(content := io.BytesIO())
        pictures = {path: pngs[name] for path, name in self._picture_names.items()}
        with zipfile.ZipFile(content) as archive:
            return _repacked(archive, pictures, zipfile.ZIP_DEFLATED)

    def _take_from(self, template: Any) -> None:
        """Take the looks, and none of the template's text, comments or properties."""
        for link in template.part.rels.values():
            if link.reltype.removeprefix(_RELATIONSHIP) in _FROM_TEMPLATE and not link.is_external:
                self.part.relate_to(link.target_part, link.reltype)
        sections = template.element.xpath("//w:sectPr[not(parent::w:sectPrChange)]")
        # A section that has no header of its own goes on with the one before it.
        marks = (x for y in sections for x in y.xpath("w:headerReference | w:footerReference"))
        for mark in {(mark.tag, mark.get(qn("w:type"))): mark for mark in marks}.values():
            if link := template.part.rels.get(mark.rId):
                self._page.insert(0, own := copy.deepcopy(mark))
                own.rId = self.part.relate_to(link.target_part, link.reltype)
        for last in sections[-1:]:
            for ours in self._page.xpath("w:pgSz | w:pgMar"):
                for name, length in (x for y in last.findall(ours.tag) for x in y.items()):
                    ours.set(name, _FRACTION.sub("", length))
            self._page.titlePg_val = last.titlePg_val

    def _add_styles(self, lang: str) -> dict[str, str]:
        styles = self._own_part("styles", CONTENT_TYPE.WML_STYLES)
        known = {(x.type, (x.name_val or "").lower()): x.styleId for x in styles.style_lst}
        ours = parse_xml(self._fill("styles").encode()).style_lst
        ids: dict[str, Any] = {}
        for style in ours:
            own = style.styleId
            ids[own] = known.get((style.type, style.name_val.lower()))
            if ids[own] is None:
                ids[own] = style.styleId = f"{own}Princomp" if own in known.values() else own
                styles.append(style)
        for style in ours:
            for link in style.xpath("w:basedOn | w:next"):
                link.set(qn("w:val"), ids[link.get(qn("w:val"))])
        for mark in styles.xpath("//w:lang"):
            mark.set(qn("w:val"), lang)
        normal = styles.get_by_id(ids["Normal"]).get_or_add_rPr()
        if not normal.xpath("w:lang"):
            (mark := normal.makeelement(qn("w:lang"))).set(qn("w:val"), lang)
            normal.insert_element_before(mark, "w:eastAsianLayout", "w:specVanish", "w:oMath")
        return ids

    def _number_headings(self) -> None:
        """The text refers to sections by number, so a template's headings get numbers too."""
        find = self.part.styles.element.get_by_id
        headings = [find(self.styles[name]).get_or_add_pPr() for name in _HEADINGS]
        if all(heading.xpath("w:numPr/w:numId[@w:val != 0]") for heading in headings):
            return
        number = self.new_list("headings")
        for level, heading in enumerate(headings):
            heading.get_or_add_numPr().get_or_add_ilvl().val = level
            heading.numPr.get_or_add_numId().val = number

    def _number_pages(self) -> None:
        """Add page numbers to the footer, unless the template has them somewhere."""
        marks = self._page.xpath("w:headerReference | w:footerReference")
        shown = [self.part.related_parts[x.rId] for x in marks if x.get(qn("w:type")) == "default"]
        codes = (x.element.xpath("//w:instrText/text() | //w:fldSimple/@w:instr") for x in shown)
        if any("PAGE" in code.upper().split() for found in codes for code in found):
            return
        footer = self._fill("footer", style=self.styles)
        if theirs := [x for x in shown if x.content_type == CONTENT_TYPE.WML_FOOTER]:
            theirs[0].element.extend(list(parse_xml(footer.encode())))
            return
        part = self._new_part("footer-pages", CONTENT_TYPE.WML_FOOTER, footer)
        mark = self._page._add_footerReference()
        mark.set(qn("w:type"), "default")
        mark.rId = self.part.relate_to(part, RELATIONSHIP_TYPE.FOOTER)

    def _own_part(self, name: str, content_type: str, **variables: object) -> Any:
        """Return the XML of a part, which is ours if the template did not bring it."""
        kind = _RELATIONSHIP + name
        if not any(link.reltype == kind for link in self.part.rels.values()):
            made = self._new_part(name, content_type, self._fill(name, **variables))
            self.part.relate_to(made, kind)
        return self.part.part_related_by(kind).element

    def _new_part(self, name: str, content_type: str, xml: str) -> Any:
        path = PackURI(f"/word/{name}.xml")
        return PartFactory(path, content_type, "", xml.encode(), self._package)


def _repacked(archive: zipfile.ZipFile, new: Mapping[str, bytes], method: int) -> bytes:
    """Pack the parts with no time or system recorded, and as a document even if it is a .dotx."""
    with zipfile.ZipFile(content := io.BytesIO(), "w") as copied:
        for name in archive.namelist():
            part, entry = new.get(name) or archive.read(name), zipfile.ZipInfo(name)
            if name == "[Content_Types].xml":
                part = part.replace(b".template.main+xml", b".document.main+xml")
            entry.create_system = 0
            copied.writestr(entry, part, zipfile.ZIP_STORED if name.endswith(".png") else method)
    return content.getvalue()
