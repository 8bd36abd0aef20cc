"""A matplotlib renderer that writes few SVG elements and knows where it has put ink.

Matplotlib's own SVG has several elements for each mark and tick, and WeasyPrint spends about a
millisecond on each. Here all marks of one style in one artist share a path.
"""

import base64
import io
import math
from html import escape
from typing import Any

import numpy as np
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.colors import to_hex
from matplotlib.image import imsave
from matplotlib.path import Path

from princomp.plots.drawing.text import current_font, width_in_ems

_LETTERS: dict[Any, str] = {Path.MOVETO: "M", Path.LINETO: "L", Path.CURVE3: "Q", Path.CURVE4: "C"}
# Artists whose parts keep no order among themselves.
_UNORDERED = ("xtick", "ytick", "line2d", "text")
_ASCENT, _DESCENT = 0.76, 0.24
_ANCHORS = {"left": (0.0, ""), "center": (0.5, "middle"), "right": (1.0, "end")}
# Translucent marks darken where they overlap only if they are in different paths.
_LAYERS = 5
_LEAST_PIXELS = 360


def number(value: float) -> str:
    return f"{value:z.1f}".removesuffix(".0")


class LeanRenderer(RendererBase):
    """Works in points, and writes y downwards from the figure's bottom edge."""

    def __init__(self) -> None:
        super().__init__()
        self._font = current_font()
        self._elements: list[str] = []
        self._paths: dict[tuple[str, int], list[str]] = {}
        self._texts: dict[str, list[str]] = {}
        self._ink: list[Any] = []

    def finish(self) -> tuple[str, Any]:
        """Return the elements, and their bounds as left, top, right, bottom."""
        self._flush()
        texts = (f"<g {style}>{''.join(lines)}</g>" for style, lines in self._texts.items())
        ink = np.concatenate(self._ink) * (1, -1)
        return "".join([*self._elements, *texts]), (*ink.min(axis=0), *ink.max(axis=0))

    def flipy(self) -> bool:
        return False

    def option_scale_image(self) -> bool:
        return True

    def option_image_nocomposite(self) -> bool:
        return True

    def get_text_width_height_descent(
        self, s: str, prop: Any, ismath: Any
    ) -> tuple[float, float, float]:
        size = prop.get_size_in_points()
        return width_in_ems(s, self._font) * size, (_ASCENT + _DESCENT) * size, _DESCENT * size

    def close_group(self, s: str) -> None:
        if s not in _UNORDERED:
            self._flush()

    def draw_path(self, gc: Any, path: Path, transform: Any, rgbFace: Any = None) -> None:
        style = _paint(gc, rgbFace)
        if not style or not len(path):
            return
        vertices, codes = transform.transform(path.vertices), path.codes
        clip = gc.get_clip_rectangle()
        if clip is not None and not _within(vertices, clip).all():
            whole = Path(vertices, codes)
            try:
                cut = (
                    whole.cleaned(clip=clip.extents)
                    if rgbFace is None
                    else whole.clip_to_bbox(clip)
                )
            except ValueError:  # Nothing of it is inside.
                return
            vertices, codes = cut.vertices, cut.codes
        if data := self._outline(vertices, codes):
            self._paths.setdefault((style, 0), []).append(data)

    def draw_markers(
        self,
        gc: Any,
        marker_path: Any,
        marker_trans: Any,
        path: Path,
        trans: Any,
        rgbFace: Any = None,
    ) -> None:
        centres = trans.transform(path.vertices)
        if (clip := gc.get_clip_rectangle()) is not None:
            centres = centres[_within(centres, clip)]
        shape = marker_trans.transform(marker_path.vertices)
        radius = np.abs(shape).max(initial=0)
        if not len(centres) or not radius:
            return
        if marker_path.codes is not None and Path.CURVE4 in marker_path.codes:
            # A disc is a stroke of no length with round ends: far shorter than its curves.
            start, tail = (0, 0), "h.01"
            style = f'{_colour("stroke", rgbFace)} stroke-width="{number(2 * radius)}"'
            style += ' stroke-linecap="round"'
        else:
            is_closed = marker_path.codes is not None and marker_path.codes[-1] == Path.CLOSEPOLY
            corners = shape[:-1] if is_closed else shape
            steps = np.diff(corners, axis=0).tolist()
            start, style = corners[0], _paint(gc, rgbFace if is_closed else None)
            tail = "".join(f"l{number(x)} {number(-y)}" for x, y in steps)
            tail += "z" if is_closed else ""
        layers = _LAYERS if "opacity" in style and len(centres) > 60 else 1
        for i, (x, y) in enumerate((centres + start).tolist()):
            self._paths.setdefault((style, i % layers), []).append(
                f"M{number(x)} {number(-y)}{tail}"
            )
        self._ink.append(centres)

    def draw_text(
        self,
        gc: Any,
        x: float,
        y: float,
        s: str,
        prop: Any,
        angle: float,
        ismath: Any = False,
        mtext: Any = None,
    ) -> None:
        size = prop.get_size_in_points()
        width = width_in_ems(s, self._font) * size
        cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
        corners = [(u, v * size) for u in (0, width) for v in (-_DESCENT, _ASCENT + 0.15)]
        self._ink.append([(x + u * cos - v * sin, y + u * sin + v * cos) for u, v in corners])
        # Anchored where it is aligned, text stays in place in a font of another width.
        share, anchor = _ANCHORS[mtext.get_horizontalalignment() if mtext else "center"]
        left, top = number(x + share * width * cos), number(-y - share * width * sin)
        turn = f' transform="rotate({number(-angle)} {left} {top})"' if angle else ""
        style = f'font-size="{size:.3g}" {_colour("fill", gc.get_rgb())}'
        style += f' text-anchor="{anchor}"' if anchor else ""
        line = f'<text x="{left}" y="{top}"{turn}>{escape(s, quote=False)}</text>'
        self._texts.setdefault(style, []).append(line)

    def draw_image(self, gc: Any, x: float, y: float, im: Any, transform: Any = None) -> None:
        (left, start), (right, end) = np.add(transform.transform([(0, 0), (1, 1)]), (x, y))
        encoded = io.BytesIO()
        pixels = im[:: -1 if start < end else 1, :: 1 if left < right else -1]
        # Some viewers smooth an image whatever it asks for, which would blur large cells.
        zoom = max(1, _LEAST_PIXELS // max(pixels.shape[:2]))
        pixels = pixels.repeat(zoom, axis=0).repeat(zoom, axis=1)
        imsave(encoded, pixels, format="png", metadata={"Software": None})  # type: ignore[dict-item]
        self._flush()
        self._ink.append([(left, start), (right, end)])
        self._elements.append(
            f'<image x="{number(min(left, right))}" y="{number(-max(start, end))}" '
            f'width="{number(abs(right - left))}" height="{number(abs(end - start))}" '
            'preserveAspectRatio="none" style="image-rendering:pixelated" '
            f'href="data:image/png;base64,{base64.b64encode(encoded.getvalue()).decode()}"/>'
        )

    def _outline(self, vertices: Any, codes: Any) -> str:
        kinds = [1] + [2] * (len(vertices) - 1) if codes is None else codes.tolist()
        parts, drawn, pending = [], [], 0
        for kind, (x, y) in zip(kinds, vertices.tolist(), strict=True):
            if kind == Path.CLOSEPOLY:
                parts.append("z")
            elif kind != Path.STOP:
                parts.append(f"{' ' if pending else _LETTERS[kind]}{number(x)} {number(-y)}")
                pending = pending - 1 if pending else max(kind - 2, 0)
                drawn.append((x, y))
        if drawn:
            self._ink.append(drawn)
        return "".join(parts)

    def _flush(self) -> None:
        self._elements += [f'<path {s} d="{"".join(d)}"/>' for (s, _), d in self._paths.items()]
        self._paths.clear()


def _within(points: Any, box: Any) -> Any:
    return ((points >= box.min - 0.01) & (points <= box.max + 0.01)).all(axis=1)


def _colour(role: str, rgba: Any) -> str:
    opacity = f' {role}-opacity="{rgba[3]:.2g}"' if len(rgba) > 3 and rgba[3] < 1 else ""
    return f'{role}="{to_hex(rgba)}"{opacity}'


def _paint(gc: GraphicsContextBase, face: Any) -> str:
    """The attributes of a path, or nothing if it would not show."""
    parts = []
    if face is not None and (len(face) == 3 or face[3]):
        parts.append(_colour("fill", face))
    if gc.get_linewidth() and gc.get_rgb()[3]:
        parts.append(f'{_colour("stroke", gc.get_rgb())} stroke-width="{gc.get_linewidth():.2g}"')
        if (dashes := gc.get_dashes()[1]) is not None:
            parts.append(f'stroke-dasharray="{" ".join(map(number, np.ravel(dashes)))}"')
    return " ".join(parts)
