"""Takes the outlines and text of our pictures past WeasyPrint, which is slow to read them.

WeasyPrint still places each picture, and sets its colours. It gets a numbered stand-in
for each outline, which is then exchanged for the outline in PDF's own operators.
"""

import re
from pathlib import Path
from typing import Any

from princomp.errors import PrincompError

_PATH = re.compile(r'(<path [^>]*?)\bd="([^"]*)"')
_COMMAND = re.compile("([A-Za-z])([^A-Za-z]*)")
_FAR = 987654321  # No picture has a point there.
_STAND_IN = re.compile(rb"(\d+) %d m" % _FAR)


class Outlines:
    """The outlines of one PDF."""

    def __init__(self, font: Path) -> None:
        from princomp.reporting.render.lettering import Lettering  # Only the printer needs this.

        self._lettering = Lettering(font)
        self._drawings: list[str] = []
        self._ends: list[tuple[int, int]] = []

    def taken_from(self, svg: str) -> str:
        """Return the picture with stand-ins. The last is for its text."""
        first, (svg, text) = len(self._drawings), self._lettering.taken_from(svg)
        svg = _PATH.sub(lambda path: path[1] + self._stand_in(operators(path[2])), svg)
        self._ends.append((first, len(self._drawings)))
        last = self._stand_in(f"{text}\n0 0 m")
        return svg.replace("</svg>", f'<path fill="#000" {last}/></svg>')

    def put_into(self, pdf: Any) -> None:
        """Exchange the stand-ins in a pydyf document."""
        drawn = set()
        for item in pdf.objects:
            lines = getattr(item, "stream", [])
            for place, line in enumerate(lines):
                if isinstance(line, bytes) and (found := _STAND_IN.fullmatch(line)):
                    drawn.add(number := int(found[1]))
                    lines[place] = self._drawings[number].encode()
        # WeasyPrint goes on in silence after any error in a picture, even after Ctrl-C.
        if any(first in drawn and last not in drawn for first, last in self._ends):
            raise PrincompError("a figure could not be finished, so the PDF was not written.")
        self._lettering.put_into(pdf)

    def _stand_in(self, drawing: str) -> str:
        self._drawings.append(drawing)
        return f'd="M{len(self._drawings) - 1} {_FAR}"'


def operators(path: str) -> str:
    """Translate the commands that our figures and formulas use, from SVG to PDF."""
    lines, x, y = [], 0.0, 0.0
    for letter, text in _COMMAND.findall(path):
        numbers = [float(number) for number in text.split()]
        if letter in "zZ":
            lines.append("h")
        elif letter in "lh":
            x, y = x + numbers[0], y + (numbers[1] if letter == "l" else 0)
            lines.append(f"{x:.2f} {y:.2f} l")
        elif letter == "Q":  # PDF has only cubic curves.
            u, v, end_x, end_y = numbers
            controls = x + 2 * u, y + 2 * v, end_x + 2 * u, end_y + 2 * v
            x, y = end_x, end_y
            lines.append(f"{' '.join(f'{value / 3:.3f}' for value in controls)} {x} {y} c")
        else:
            x, y = numbers[-2:]
            lines.append(f"{text} {letter.lower()}")
    return "\n".join(lines)
