"""What a report says, apart from its language and its looks.

A `Message` is translated when the document is rendered. A plain `str` is the user's own text, such
as a column's name, and is printed as it is.
"""

import datetime
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from princomp.messages import Message

if TYPE_CHECKING:
    import pandas as pd

Text = Message | str


@dataclass(frozen=True)
class Ref:
    """A cross-reference in a message. It prints the number of a section, table or figure."""

    key: str


@dataclass(frozen=True)
class Clause:
    """A sentence to put inside a message after a colon. Its first letter is lowered."""

    sentence: Message


@dataclass(frozen=True)
class Number:
    """A number in a table or a message. `spec` is a format such as ".3f", ".1%" or ".2e".

    Where `value` is only a bound, as in "< 0.001", `exact` is the number itself.
    """

    value: float
    spec: str = ".3f"
    strong: bool = False
    prefix: str = ""
    exact: float | None = None


Cell = Text | Number | None


@dataclass(frozen=True)
class Paragraph:
    """Whole sentences that belong together."""

    sentences: Sequence[Text]


@dataclass(frozen=True)
class Bullets:
    """A list of short items."""

    items: Sequence[Text]


@dataclass(frozen=True)
class Table:
    """Rows whose first cell is their label. A None cell prints as a dash.

    Where `rows` leave something out, `whole` returns the uncut table, and is called only on export.
    Its index holds the rows' labels. Labels and cells may be messages.
    """

    key: str
    caption: Sequence[Text]
    header: Sequence[Text]
    rows: Sequence[Sequence[Cell]]
    sortable: bool = True
    whole: Callable[[], "pd.DataFrame"] | None = None


@dataclass(frozen=True)
class Panel:
    """One plot: a function of `princomp.plots`, what to call it with, and its area in inches."""

    plot: Callable[..., object]
    arguments: Sequence[object]
    alt: Text
    options: Mapping[str, object] = field(default_factory=dict)
    size: tuple[float, float] | None = None


@dataclass(frozen=True)
class Figure:
    """Plots side by side, under one caption."""

    key: str
    caption: Sequence[Text]
    panels: Sequence[Panel]

    @property
    def names(self) -> list[str]:
        """A name for each panel."""
        return [f"{self.key}-{place}" for place in range(1, len(self.panels) + 1)]


@dataclass(frozen=True)
class DisplayMath:
    """Typeset mathematics. `latex` is always our own, never the user's text."""

    latex: str
    alt: Text


@dataclass(frozen=True)
class Equation:
    """`left` = a sum of coefficients times names. A term without a name is the constant."""

    left: Text
    terms: Sequence[tuple[Number, str]]
    relation: str = "="
    is_cut: bool = False


@dataclass(frozen=True)
class Code:
    """Preformatted text: console output, or code in "r" or "python"."""

    text: str
    language: str = "text"


@dataclass(frozen=True)
class Run:
    """The author's words in one look. A run that is "\\n" ends a line. `link` is a web address."""

    text: str
    is_italic: bool = False
    is_strong: bool = False
    is_code: bool = False
    link: str = ""


@dataclass(frozen=True)
class Prose:
    """A paragraph of the author's."""

    runs: Sequence[Run]


@dataclass(frozen=True)
class Listing:
    """A list of the author's. Its items are numbered from `start`, or else have bullets."""

    items: Sequence[Sequence["Block"]]
    start: int | None = None


@dataclass(frozen=True)
class Quotation:
    """What the author quotes."""

    blocks: Sequence["Block"]


@dataclass(frozen=True)
class Section:
    """A heading and what stands under it, subsections included."""

    key: str
    title: Text
    blocks: Sequence["Block"]


_AuthorsBlock = Prose | Listing | Quotation
Block = (
    Paragraph | Bullets | Table | Figure | DisplayMath | Equation | Code | Section | _AuthorsBlock
)


@dataclass(frozen=True)
class Document:
    """A whole report. `facts` holds its main numbers, for a user's template.

    `figure` stands on the first page, under the summary, and has no number. A brief document has
    no table of contents, and is set compactly. `remarks` are the author's, and end the summary.
    """

    title: Text
    sections: Sequence[Section]
    summary: Sequence[Text] = ()
    subtitle: Text = ""
    author: str = ""
    date: datetime.date | None = None
    facts: Mapping[str, object] = field(default_factory=dict)
    figure: Figure | None = None
    is_brief: bool = False
    remarks: Sequence[Block] = ()

    @property
    def has_contents(self) -> bool:
        """Whether it is long enough for a table of contents."""
        return len(self.sections) > 3 and not self.is_brief


def walk(blocks: Sequence[Block]) -> Iterator[Block]:
    """Yield every block in reading order."""
    for block in blocks:
        yield block
        if isinstance(block, Section):
            yield from walk(block.blocks)


def figures(blocks: Document | Sequence[Block]) -> list[Figure]:
    """Every figure, the first page's included."""
    if isinstance(blocks, Document):
        blocks = [*filter(None, [blocks.figure]), *blocks.sections]
    return [block for block in walk(blocks) if isinstance(block, Figure)]
