"""Numbers, colours and images as SVG writes them."""

import base64
import functools
import io
from typing import Any

import numpy as np
from matplotlib.backend_bases import GraphicsContextBase
from matplotlib.colors import to_hex, to_rgba
from matplotlib.image import imsave

_LEAST_PIXELS = 360


def number(value: float) -> str:
    return f"{value:z.1f}".removesuffix(".0")


@functools.lru_cache(maxsize=256)
def colouring(role: str, colour: Any) -> str:
    rgba = to_rgba(colour)
    opacity = f' {role}-opacity="{rgba[3]:.2g}"' if rgba[3] < 1 else ""
    return f'{role}="{to_hex(rgba)}"{opacity}'


def paint(gc: GraphicsContextBase, face: Any) -> str:
    """The attributes of a path, or nothing if it would not show."""
    parts = []
    if face is not None and (len(face) == 3 or face[3]):
        parts.append(colouring("fill", tuple(face)))
    if gc.get_linewidth() and gc.get_rgb()[3]:
        parts.append(colouring("stroke", tuple(gc.get_rgb())))
        parts.append(f'stroke-width="{gc.get_linewidth():.2g}"')
        if (dashes := gc.get_dashes()[1]) is not None:
            parts.append(f'stroke-dasharray="{" ".join(map(number, np.ravel(dashes)))}"')
    return " ".join(parts)


def png_address(pixels: Any) -> str:
    # Some viewers smooth an image whatever it asks for, which would blur large cells.
    zoom = max(1, _LEAST_PIXELS // max(pixels.shape[:2]))
    encoded, no_version = io.BytesIO(), {"Software": ""}
    imsave(encoded, pixels.repeat(zoom, 0).repeat(zoom, 1), format="png", metadata=no_version)
    return f"data:image/png;base64,{base64.b64encode(encoded.getvalue()).decode()}"
