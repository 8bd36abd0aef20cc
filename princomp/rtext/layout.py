"""Laying out entries that are already text: R's line wrapping for vectors and matrices."""

from collections.abc import Iterator, Sequence

from princomp.rtext.names import display_width, pad
from princomp.rtext.settings import current


def widest(texts: Sequence[str]) -> int:
    return max(map(display_width, texts), default=0)


def indexed_lines(cells: Sequence[str], left: bool = False) -> list[str]:
    """A vector without names: each line starts with the position of its first entry."""
    width, margin = widest(cells), len(str(len(cells))) + 2
    per_line = max((current.width - margin) // (width + 1), 1)
    return [
        f"[{start + 1}]".rjust(margin)
        + "".join(f" {pad(cell, width, left)}" for cell in cells[start : start + per_line])
        for start in range(0, len(cells), per_line)
    ]


def named_lines(cells: Sequence[str], names: Sequence[str]) -> list[str]:
    """A vector with names: lines of names above lines of entries."""
    width = max(widest(cells), widest(names))
    per_line = max(current.width // (width + 1), 1)
    return [
        "".join(f"{pad(text, width)} " for text in texts[start : start + per_line])
        for start in range(0, len(cells), per_line)
        for texts in (names, cells)
    ]


def grid_lines(
    columns: Sequence[Sequence[str]],
    row_labels: Sequence[str],
    column_labels: Sequence[str],
    left: bool = False,
    margin: int = 0,
) -> list[str]:
    """A matrix, in as many blocks of columns as the line width needs."""
    margin = max(margin, widest(row_labels))
    stub = [pad(label, margin, left=True) for label in ("", *row_labels)]
    headed = [(label, *cells) for label, cells in zip(column_labels, columns, strict=True)]
    widths = [widest(column) for column in headed]
    padded = [
        [pad(text, width, left) for text in column]
        for column, width in zip(headed, widths, strict=True)
    ]
    return [
        " ".join(row)
        for block in _blocks(widths, current.width - margin - 1)
        for row in zip(stub, *padded[block], strict=True)
    ]


def _blocks(widths: Sequence[int], room: int) -> Iterator[slice]:
    start = used = 0
    for position, width in enumerate(widths):
        if position > start and used + width + 1 > room:
            yield slice(start, position)
            start, used = position, 0
        used += width + 1
    yield slice(start, None)
