"""A precedence-climbing parser for the part of R's syntax that formulas use."""

import functools
import math
import re
from collections.abc import Iterator
from typing import NamedTuple

from princomp.errors import ArgumentError, FormulaError, LimitError
from princomp.formula.syntax import (
    Apply,
    Brackets,
    Chain,
    Constant,
    Formula,
    Name,
    Node,
    Unary,
    marked,
)
from princomp.rtext import format_number, options

MOST_CHARACTERS = 100_000
MOST_NESTING = 50

_TOKEN = re.compile(
    r"""(?P<space>\s+|\#[^\n]*)
      | (?P<number>(?:0[xX][0-9a-fA-F]{1,15}|(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)L?)
      | (?P<name>(?:[^\W\d_]|\.)[\w.\u0300-\u036f]*)
      | (?P<quoted>`(?:[^`\\]|\\.)+`)
      | (?P<operator>\*\*|%in%|%%|%/%|[<>=!]=|[-+*/^:~(),=<>!&|])""",
    re.VERBOSE,
)
_BINARY = {"|": 1, "&": 2, "+": 5, "-": 5, "*": 6, "/": 6, "%in%": 7, "%%": 7, "%/%": 7, ":": 8}
_BINARY |= dict.fromkeys(("<", ">", "<=", ">=", "==", "!="), 4) | {"^": 10}
_UNARY = {"!": 3, "+": 9, "-": 9}
_CONSTANTS = {"TRUE": True, "FALSE": False, "NA": math.nan, "NaN": math.nan, "Inf": math.inf}
_UNESCAPED = {"n": "\n", "r": "\r", "t": "\t"}


class _Token(NamedTuple):
    kind: str
    text: str
    start: int


def parse_formula(source: "str | Formula") -> Formula:
    """Parse a formula such as `"~ . - id + log(x)"`."""
    if isinstance(source, Formula):
        return source
    if not isinstance(source, str):
        raise ArgumentError(f"a formula is a string such as '~ a + b', not {source!r:.60}.")
    if len(source) > MOST_CHARACTERS:
        raise LimitError(f"the formula is over {MOST_CHARACTERS:,} characters. Use '.' for all.")
    return _parsed(source)


@functools.lru_cache(maxsize=32)
def _parsed(source: str) -> Formula:
    return _Parser(source).formula()


def _tokens(source: str) -> Iterator[_Token]:
    position = 0
    while position < len(source):
        match = _TOKEN.match(source, position)
        if not match:
            advice = "Put a name with such characters between backticks."
            raise marked(f"unexpected input {source[position]!r}. {advice}", source, position)
        if match.lastgroup != "space":
            yield _Token(str(match.lastgroup), "^" if match[0] == "**" else match[0], position)
        position = match.end()
    yield _Token("end", "", position)


class _Parser:
    def __init__(self, source: str) -> None:
        self.source = source
        self.ahead = list(_tokens(source))[::-1]

    @property
    def next(self) -> _Token:
        return self.ahead[-1]

    def formula(self) -> Formula:
        response = None if self.next.text == "~" else self.expression(0, 0)
        if self.next.kind == "end":
            raise marked("a formula needs '~', as in '~ a + b'.", self.source, 0)
        self.expect("~")
        terms = self.expression(0, 0)
        self.expect("")
        return Formula(response, terms, self.source)

    def expression(self, above: int, depth: int) -> Node:
        """Parse as far as the operators bind tighter than `above`."""
        if depth > MOST_NESTING:
            raise LimitError(f"the formula is nested more than {MOST_NESTING} deep.")
        node = self.operand(depth)
        while (level := _BINARY.get(self.next.text, 0)) > above:
            rest = []
            while _BINARY.get(self.next.text) == level:
                operator = self.ahead.pop().text
                rest.append((operator, self.expression(level - (operator == "^"), depth + 1)))
            node = Chain(node, tuple(rest), start=node.start)
        return node

    def operand(self, depth: int) -> Node:
        kind, text, start = self.next
        if kind not in ("number", "name", "quoted") and text not in ("(", *_UNARY):
            raise self.unexpected()
        self.ahead.pop()
        if text in _UNARY:
            return Unary(text, self.expression(_UNARY[text], depth + 1), start=start)
        if text == "(":
            inner = self.expression(0, depth + 1)
            self.expect(")")
            return Brackets(inner, start=start)
        if kind == "number":
            return _number(text, start)
        if text in _CONSTANTS:
            return Constant(_CONSTANTS[text], text, start=start)
        if self.next.text == "(":
            return Apply(_name(text), self.arguments(depth + 1), start=start)
        return Name(_name(text), start=start)

    def arguments(self, depth: int) -> tuple[tuple[str | None, Node], ...]:
        self.expect("(")
        found: list[tuple[str | None, Node]] = []
        while self.next.text != ")":
            if found:
                self.expect(",")
            keyword = None
            if self.next.kind in ("name", "quoted") and self.ahead[-2].text == "=":
                keyword = _name(self.ahead.pop().text)
                self.expect("=")
            found.append((keyword, self.expression(0, depth)))
        self.expect(")")
        return tuple(found)

    def expect(self, text: str) -> None:
        if self.next.text != text:
            raise self.unexpected()
        self.ahead.pop()

    def unexpected(self) -> FormulaError:
        kind, text, start = self.next
        what = {"end": "end of input", "number": "numeric constant", "operator": f"'{text}'"}
        advice = " Put a name with spaces between backticks." if kind == "name" else ""
        return marked(f"unexpected {what.get(kind, 'symbol')}.{advice}", self.source, start)


def _name(text: str) -> str:
    if not text.startswith("`"):
        return text
    return re.sub(r"\\(.)", lambda match: _UNESCAPED.get(match[1], match[1]), text[1:-1])


def _number(text: str, start: int) -> Constant:
    digits = text.removesuffix("L")
    value = float(int(digits, 16)) if digits[:2].lower() == "0x" else float(digits)
    if text.endswith("L") and value.is_integer():
        return Constant(value, f"{value:.0f}L", start=start)
    with options(scipen=0):
        return Constant(value, format_number(value, 15), start=start)
