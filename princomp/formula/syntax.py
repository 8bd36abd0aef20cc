"""The tree of a formula. Nodes are equal when they read the same, wherever they stand."""

from dataclasses import dataclass, field

from princomp.errors import FormulaError

_CONTEXT = 35


@dataclass(frozen=True)
class Node:
    start: int = field(compare=False, kw_only=True)


@dataclass(frozen=True)
class Constant(Node):
    value: float | bool
    text: str


@dataclass(frozen=True)
class Name(Node):
    name: str


@dataclass(frozen=True)
class Brackets(Node):
    inner: Node


@dataclass(frozen=True)
class Unary(Node):
    operator: str
    operand: Node


@dataclass(frozen=True)
class Chain(Node):
    """Operators of one precedence, left to right. Flat, so that a long sum is not a deep tree."""

    first: Node
    rest: tuple[tuple[str, Node], ...]


@dataclass(frozen=True)
class Apply(Node):
    function: str
    arguments: tuple[tuple[str | None, Node], ...]


@dataclass(frozen=True)
class Formula:
    """A parsed formula; `str()` writes it as R does."""

    response: Node | None
    terms: Node
    source: str = field(compare=False)

    def __str__(self) -> str:
        from princomp.formula.deparse import deparse

        return deparse(self)


def marked(problem: str, source: str, position: int) -> FormulaError:
    """An error that shows the formula with a mark under `position`."""
    from princomp.rtext.names import display_width

    flat = "".join(character if character.isprintable() else " " for character in source)
    before = "..." * (position > _CONTEXT) + flat[max(position - _CONTEXT, 0) : position]
    after = flat[position : position + _CONTEXT] + "..." * (len(flat) > position + _CONTEXT)
    return FormulaError(f"{problem}\n  {before}{after}\n  {' ' * display_width(before)}^")
