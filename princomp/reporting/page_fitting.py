"""Sizes figures for the printed page, which has no floats to fill the gap before a large one."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from princomp.reporting.document import Document, Figure, walk

_MM = 96 / 25.4  # All lengths are CSS pixels. The margins are those of templates/pdf.css.
_TEXT_WIDTH = 161 * _MM
_BETWEEN_PANELS = 5 * _MM
_BOTTOM_MARGIN = 22 * _MM
_TALLEST = 108 * _MM
_WIDEST_GAP = 80 * _MM
_SPACE_AROUND = 9 * _MM
_LEAST_SHRINKING = 0.68
_SIZE = re.compile(r'width="([\d.]+)pt" height="([\d.]+)pt"')


@dataclass
class FigureSizes:
    """The natural size of each figure's panels, and the scale that they are printed at."""

    panels: Mapping[str, Sequence[tuple[float, float]]]
    scales: dict[str, float] = field(default_factory=dict)

    @classmethod
    def of(cls, document: Document, pictures: Mapping[str, str]) -> "FigureSizes":
        """Never enlarge a figure, so that text is the same size in all of them."""
        figures = (block for block in walk(document.sections) if isinstance(block, Figure))
        sizes = cls({f.key: [_size(pictures[name]) for name in f.names] for f in figures})
        for key, panels in sizes.panels.items():
            widths, heights = zip(*panels, strict=True)
            room = _TEXT_WIDTH - _BETWEEN_PANELS * (len(panels) - 1)
            sizes.scales[key] = min(1, room / sum(widths), _TALLEST / max(heights))
        return sizes

    def css(self) -> str:
        """Give each panel its width."""
        return "".join(
            f"#{key}-{place} {{ width: {width * self.scales[key]:.1f}px }}\n"
            for key, panels in self.panels.items()
            for place, (width, _) in enumerate(panels, 1)
        )

    def close_gap(self, pages: Sequence[Any]) -> bool:
        """Shrink the first figure that left much of a page empty, so that it fits there."""
        for page, following in pairwise(pages):
            for key, panels in self.panels.items():
                if f"{key}-before" not in page.anchors or key not in following.anchors:
                    continue
                gap = page.height - _BOTTOM_MARGIN - page.anchors[f"{key}-before"][1]
                _, top, _, bottom = following.anchors[key]
                height = self.scales[key] * max(height for _, height in panels)
                shrinking = 1 - (bottom - top + _SPACE_AROUND - gap) / height
                if gap > _WIDEST_GAP and _LEAST_SHRINKING <= shrinking < 1:
                    self.scales[key] *= shrinking
                    return True
        return False


def _size(svg: str) -> tuple[float, float]:
    found = _SIZE.search(svg)
    assert found, "every figure states its size in points"
    return float(found[1]) * 4 / 3, float(found[2]) * 4 / 3
