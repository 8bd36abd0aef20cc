"""A document's tables and figures as files of their own."""

from princomp.language import get_language
from princomp.reporting.model.document import Document, figures
from princomp.reporting.render.page import today
from princomp.reporting.render.pictures import Pictures
from princomp.reporting.render.typesetting import Typesetter
from princomp.reporting.render.workbook import workbook


def exported(document: Document, pictures: Pictures) -> dict[str, bytes]:
    """Return each file's content by its name. A figure's panels are numbered if it has several."""
    pictures.add(figures(document))
    setter = Typesetter(document, get_language(pictures.lang))
    files = {"tables.xlsx": workbook(document, setter, document.date or today())}
    alone = {x.names[0]: x.key for x in figures(document) if len(x.panels) == 1}
    for name, png in pictures.pngs.items():
        files[f"{alone.get(name, name)}.svg"] = pictures.svg(name).encode()
        files[f"{alone.get(name, name)}.png"] = png.content
    return files
