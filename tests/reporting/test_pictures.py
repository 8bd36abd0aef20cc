"""Figures and formulas on their way to a page."""

import io
import itertools
import pickle
import re
import subprocess
import sys
import warnings
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import numpy as np
import pytest
import weasyprint.svg
from pypdf import PdfReader

from princomp import prcomp, screeplot
from princomp.errors import PrincompError
from princomp.reporting.model.document import Document, Figure, Panel, Section, figures
from princomp.reporting.options import ReportOptions
from princomp.reporting.render.outlines import operators
from princomp.reporting.render.output import Style, render
from princomp.reporting.render.pictures import Pictures, typeset_formulas, warm_up
from princomp.reporting.writing import write_report
from scripts.typeset_formulas import every_formula
from tests.reporting.pages import document_of


def line(values, ax, lang):
    screeplot(prcomp([[0, 1], [1, 0], [1, 1]]), ax=ax)
    ax.plot(values[:3])


def complaining(values, ax, lang):
    warnings.warn("too short", stacklevel=1)
    line(values, ax, lang)


def failing(values, ax, lang):
    raise ZeroDivisionError


def document_with(plot, *values):
    panels = [Panel(plot, [each], "alt", size=(2, 2)) for each in values]
    return Document("Title", [Section("s", "Section", [Figure("f", ["Caption"], panels)])])


def pictures_of(document, artist=None):
    pictures = Pictures("en", artist=artist)
    pictures.add(figures(document))
    return pictures


class Counting(ThreadPoolExecutor):
    jobs = 0

    def submit(self, *arguments):
        self.jobs += 1
        return super().submit(*arguments)


def test_the_stored_formulas_are_current():
    assert list(typeset_formulas()) == every_formula(), "run python -m scripts.typeset_formulas"


def test_a_stored_formula_reaches_from_edge_to_edge():
    for svg in typeset_formulas().values():
        root = ElementTree.fromstring(svg)
        left, _, width, _ = map(float, root.get("viewBox").split())
        outlines = "".join(path.get("d") for path in root.findall("{*}path"))
        across = [float(x) for x in re.findall("[MLQ]([-.0-9]+)", outlines)]
        assert (min(across), max(across)) == pytest.approx((left, left + width), abs=4)


def test_the_artist_gets_only_small_panels_and_draws_them_alike():
    large = np.asfortranarray(np.arange(1_200_000.0).reshape(-1, 2))
    document = document_with(line, large, np.asfortranarray(large[:50_000]))
    warm_up()  # The command would not notice its failure.
    with Counting(1) as artist:
        shared = pictures_of(document, artist).svgs()
    assert artist.jobs == 1
    assert shared == pictures_of(document).svgs()


def test_the_artists_warnings_and_errors_reach_the_caller():
    with ThreadPoolExecutor(1) as artist:
        with pytest.warns(UserWarning, match="too short"):
            pictures_of(document_with(complaining, [1, 2]), artist).svgs()
        with pytest.raises(ZeroDivisionError):
            render(document_with(failing, [1, 2]), "pdf", Style(), Pictures("en", artist=artist))


def test_each_path_command_becomes_its_pdf_operator():
    assert operators("M1 -2L3 4l1 1h.5Q7.5 8 10.5 5C1 2 3 4 5 6z").splitlines() == [
        "1 -2 m",
        "3 4 l",
        "4.00 5.00 l",
        "4.50 5.00 l",
        "6.500 7.000 8.500 7.000 10.5 5.0 c",
        "1 2 3 4 5 6 c",
        "h",
    ]


def test_a_pdf_has_every_outline_of_its_figures():
    document = document_with(line, [1, 3, 2], [5, 0, 1])
    (page,) = PdfReader(io.BytesIO(render(document, "pdf", Style()))).pages
    content = page.get_contents().get_data().decode()
    pictures = pictures_of(document).svgs()
    paths = re.findall(' d="([^"]*)"', "".join(pictures.values()))
    assert len(paths) >= 4
    assert all(operators(path) in content for path in paths)


def test_a_report_and_its_export_share_each_figure(tmp_path):
    options = ReportOptions.checked(export=tmp_path / "parts", sections="assumptions")
    with Counting(1) as artist:
        write_report("datasets::USArrests", tmp_path / "a.docx", options, print, artist=artist)
    panels = list((tmp_path / "parts").glob("*.png"))
    assert len(panels) == 3
    assert artist.jobs == 2 * len(panels), "one job draws it, and one paints it"


def test_the_artist_needs_no_scipy(tmp_path):
    """Loading it would delay every figure by a tenth of a second."""
    document, _ = document_of("datasets::iris", group="Species", cor=True)
    (path := tmp_path / "panels").write_bytes(pickle.dumps(figures(document)))
    code = f"""
import pickle, sys
from princomp.reporting.render.pictures import Pictures
pictures = Pictures("en")
pictures.add(pickle.loads(open({str(path)!r}, "rb").read()))
assert len(pictures.svgs()) > 6 and "scipy" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize("error", [KeyboardInterrupt, MemoryError])
def test_a_figure_that_breaks_off_gives_no_pdf(monkeypatch, error):
    def stopped(*arguments):
        raise error

    drawers = itertools.chain([weasyprint.svg.TAGS["path"]], itertools.repeat(stopped))
    monkeypatch.setitem(weasyprint.svg.TAGS, "path", lambda *given: next(drawers)(*given))
    with pytest.raises(PrincompError, match=r"^a figure could not be finished"):
        render(document_with(line, [1, 3, 2]), "pdf", Style())
