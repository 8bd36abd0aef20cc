"""The SVG of a report."""

import base64
import io
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pytest
from matplotlib import pyplot

from princomp import biplot, princomp, score_plot
from princomp.plots import to_svg
from tests.plots.cases import FIGURES, factors, fit


def elements(svg, tag):
    return list(ElementTree.fromstring(svg).iter(f"{{http://www.w3.org/2000/svg}}{tag}"))


def discs(svg):
    return np.array(re.findall(r"M(\S+) (-?[\d.]+)h\.01", svg), dtype=float)


@pytest.mark.parametrize("figure", FIGURES)
def test_svg_is_lean_well_formed_and_the_same_whatever_the_settings(figure):
    svg = to_svg(FIGURES[figure], fit("awkward"), hover=True)
    with matplotlib.rc_context({"font.size": 30, "axes.grid": True, "text.usetex": True}):
        assert to_svg(FIGURES[figure], fit("awkward"), hover=True) == svg
        assert matplotlib.rcParams["font.size"] == 30
    assert not pyplot.get_fignums()
    assert len(elements(svg, "path")) <= 40
    assert not elements(svg, "script")
    assert " id=" not in svg
    left, top, width, height = map(float, ElementTree.fromstring(svg).get("viewBox").split())
    for text in elements(svg, "text"):
        assert left < float(text.get("x")) < left + width
        assert top < float(text.get("y")) < top + height


def test_threads_get_the_same_bytes_and_leave_the_settings_alone():
    pc, before = fit("arrests_cor"), matplotlib.rcParams["font.size"]
    with ThreadPoolExecutor(4) as pool:
        drawn = set(pool.map(lambda _: to_svg(biplot, pc), range(8)))
    assert drawn == {to_svg(biplot, pc)}
    assert matplotlib.rcParams["font.size"] == before


def test_text_stays_text():
    texts = {
        text.text
        for text in elements(
            to_svg(biplot, fit("awkward"), ylabs=["身長", "a\0b", "<b>", "&lt;", "$x$"]), "text"
        )
    }
    assert {"身長", "a b", "<b>", "&lt;", "$x$"} <= texts


def test_points_keep_their_shape_and_show_their_names_on_hover():
    scores = fit("arrests_cor").coordinates.iloc[:, :2]
    svg = to_svg(score_plot, fit("arrests_cor"), hover=True, size=(3, 3))
    drawn = discs(svg)
    points_per_unit = np.ptp(drawn[:, 0]) / np.ptp(scores.values[:, 0])
    upright = (drawn - drawn.mean(axis=0)) * [1, -1]
    np.testing.assert_allclose(upright, scores.values * points_per_unit, atol=0.15)
    tips = elements(svg, "circle")
    assert [tip[0].text for tip in tips] == list(scores.index)
    assert [[float(tip.get("cx")), float(tip.get("cy"))] for tip in tips] == drawn.tolist()
    assert not elements(to_svg(score_plot, fit("arrests_cor")), "title")


def test_ticks_read_the_points_values():
    svg = to_svg(score_plot, fit("arrests_cor"), labels=False, lang="pl")
    ticks = {g.get("text-anchor"): g for g in elements(svg, "g") if "Comp" not in g[0].text}
    for along, (place, anchor) in enumerate([("x", "middle"), ("y", "end")]):
        row = ticks[anchor]
        values = [float(text.text.replace("−", "-")) for text in row]
        # A label on the left is centred on its tick, so its baseline is a little lower.
        places = [float(text.get(place)) - 2.6 * along for text in row]
        read = np.polyval(np.polyfit(places, values, 1), discs(svg)[:, along])
        np.testing.assert_allclose(read, fit("arrests_cor").coordinates.iloc[:, along], atol=0.01)


def test_long_names_of_columns_are_turned_upright():
    texts = elements(to_svg(FIGURES["correlation_heatmap"], fit("awkward")), "text")
    turns = [text.get("transform", "")[:10] for text in texts if text.text == "$a$ & $b^$"]
    assert sorted(turns) == ["", "rotate(-90"]


def test_nothing_is_drawn_past_the_limits():
    svg = to_svg(biplot, fit("arrests_cor"), xlim=(-0.1, 0.1), ylim=(-0.1, 0.1), size=(3, 3))
    numbers = re.findall(r"-?\d+\.?\d*", "".join(path.get("d") for path in elements(svg, "path")))
    assert np.abs(np.array(numbers, dtype=float)).max() <= 3 * 72 + 4
    assert 0 < len(discs(svg)) < 25


def test_a_dense_scatter_is_one_small_image_the_right_way_up():
    table = factors(50_000, 2) * [5, 1]
    table.iloc[0] = [0, 25]
    pc = princomp(table)
    svg = to_svg(score_plot, pc, hover=True)
    (image,) = elements(svg, "image")
    pixels = pyplot.imread(io.BytesIO(base64.b64decode(image.get("href").partition(",")[2])))
    rows = np.flatnonzero(pixels[..., 3].any(axis=1))
    is_lone_at_top = rows[1] - rows[0] > rows[-1] - rows[-2]
    assert is_lone_at_top == (pc.coordinates.iloc[0, 1] > 0)
    assert len(svg) < 60_000


def test_matplotlib_loads_only_to_draw_and_pyplot_not_for_a_report():
    script = """
import sys
from princomp import *
from princomp.plots import to_svg
assert "matplotlib" not in sys.modules
print(to_svg(biplot, princomp(data("USArrests"), cor=True)).encode("ascii", "replace").decode())
assert "matplotlib.pyplot" not in sys.modules
"""
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert printed.stderr == ""
    expected = to_svg(biplot, fit("arrests_cor"))
    assert printed.stdout.strip() == expected.encode("ascii", "replace").decode()
