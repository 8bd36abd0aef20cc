"""A report's figures as SVG and PNG, and its formulas as SVG."""

import functools
import importlib
import io
import json
import pickle
import re
import warnings
from collections.abc import Callable, Iterable
from concurrent.futures import Executor, Future
from importlib import resources
from typing import Any
from urllib.parse import quote

from princomp.errors import NotApplicableError
from princomp.language import get_language
from princomp.reporting.model.document import DisplayMath, Document, Figure, Panel, walk
from princomp.reporting.render.raster import Png

# In bytes. A panel with more data is drawn where they are, since a copy would cost memory.
_LARGEST_PARCEL = 8_000_000


def warm_up() -> None:
    """Load what draws the figures."""
    for name in ("svg", "axes", "labels"):
        importlib.import_module(f"princomp.plots.drawing.{name}")


class Pictures:
    """One report's panels by name, each drawn and painted once.

    `artist`, a second process, works ahead on them. Without one, each is made when it is asked for.
    With `hover`, a browser shows the names of the points.
    """

    def __init__(self, lang: str, hover: bool = False, artist: Executor | None = None) -> None:
        self.lang, self.hover, self.artist = lang, hover, artist
        self._drawn: dict[str, Callable[[], str]] = {}
        self._painting: dict[str, Future[Png]] = {}

    def add(self, figures: Iterable[Figure]) -> None:
        """Take on the figures that are new."""
        for figure in figures:
            for name, panel in zip(figure.names, figure.panels, strict=True):
                if name not in self._drawn:
                    self._drawn[name] = functools.cache(self._drawing(panel))

    def svg(self, name: str) -> str:
        """Return a panel."""
        return self._drawn[name]()

    def svgs(self) -> dict[str, str]:
        """Return every panel."""
        return {name: drawn() for name, drawn in self._drawn.items()}

    def size(self, name: str) -> tuple[float, float]:
        """A panel's width and height in points."""
        width, height = re.findall(r'(?:width|height)="([\d.]+)pt"', self.svg(name))[:2]
        return float(width), float(height)

    def start_painting(self) -> None:
        """Wait for the panels, and have the artist go on to their PNGs."""
        from princomp.reporting.render.png import painted  # This loads while the artist draws.

        if self.artist and not self._painting:
            self._painting = {x: self.artist.submit(painted, y) for x, y in self.svgs().items()}

    @functools.cached_property
    def pngs(self) -> dict[str, Png]:
        """Every panel, painted from its SVG."""
        from princomp.reporting.render.png import painted

        self.start_painting()
        jobs, svgs = self._painting, self.svgs()
        # From the far end, this process takes back what the artist has not begun.
        own = {x: painted(svgs[x]) for x in reversed(svgs) if not jobs or jobs[x].cancel()}
        pngs = {x: own[x] if x in own else jobs[x].result() for x in svgs}
        if missing := sorted({letter for png in pngs.values() for letter in png.missing}):
            warnings.warn(
                f"no installed font has the characters {''.join(missing[:10])!r}, so PNG figures "
                "show a question mark for them. Install a font for that script, such as one of "
                "Noto.",
                stacklevel=2,
            )
        return pngs

    def _drawing(self, panel: Panel) -> Callable[[], str]:
        if self.artist and (parcel := _parcel(panel)):
            job = self.artist.submit(_parcel_svg, parcel, self.lang, self.hover)
            return functools.partial(_with_warnings, job)
        return functools.partial(_panel_svg, panel, self.lang, self.hover)


def by_address(document: Document, pictures: Pictures) -> dict[str, str]:
    """The SVG of each panel and formula, by the `src` that it has in the page."""
    svgs = pictures.svgs() | {latex: typeset_formulas()[latex] for latex in formulas_of(document)}
    return {f"picture:{quote(name)}": svg for name, svg in svgs.items()}


def formulas_of(document: Document) -> list[str]:
    """The LaTeX of each formula, which is also its picture's name."""
    return [block.latex for block in walk(document.sections) if isinstance(block, DisplayMath)]


@functools.cache
def typeset_formulas() -> dict[str, str]:
    """The SVG of every formula that a report can have, as scripts/typeset_formulas.py stored it."""
    stored = resources.files("princomp_templates") / "formulas.json"
    return dict(json.loads(stored.read_bytes()))


class _Parcel(io.BytesIO):
    def write(self, content: Any) -> int:
        if self.tell() + memoryview(content).nbytes > _LARGEST_PARCEL:
            raise OverflowError
        return super().write(pickle.PickleBuffer(content).raw())


def _parcel(panel: Panel) -> bytes | None:
    """Pickle a panel, unless it is too large."""
    try:
        pickle.dump(panel, parcel := _Parcel(), protocol=5)
    except OverflowError:
        return None
    return parcel.getvalue()


def _parcel_svg(parcel: bytes, lang: str, hover: bool) -> tuple[str, list[Warning | str]]:
    with warnings.catch_warnings(record=True) as caught:
        svg = _panel_svg(pickle.loads(parcel), lang, hover)
    return svg, [warning.message for warning in caught]


def _with_warnings(job: Future[tuple[str, list[Warning | str]]]) -> str:
    svg, caught = job.result()
    for warning in caught:
        warnings.warn(warning, stacklevel=2)
    return svg


def _panel_svg(panel: Panel, lang: str, hover: bool) -> str:
    from princomp.plots import to_svg

    try:
        return to_svg(
            panel.plot, *panel.arguments, size=panel.size, lang=lang, hover=hover, **panel.options
        )
    except NotApplicableError as error:
        from princomp.reporting.render.page import render_own

        return render_own("notice.svg", {"reason": get_language(lang)(error.reason)})
