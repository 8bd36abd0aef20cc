"""Writing formulas and calls as R does, line breaks included."""

from collections.abc import Iterable

from princomp.formula.syntax import Apply, Brackets, Chain, Constant, Formula, Name, Node, Unary
from princomp.rtext import r_name
from princomp.rtext.names import display_width

_CUTOFF = 60
_TIGHT = frozenset({"/", "^", ":", "%%", "%/%"})
Code = Node | Formula | str


def deparse(code: Code) -> str:
    """On one line."""
    writer = Writer(cutoff=None)
    writer.code(code)
    return "".join(writer.parts)


def deparse_call(function: str, arguments: Iterable[tuple[str | None, Code]]) -> str:
    """Broken into lines where R breaks them. A string is taken as R code."""
    writer = Writer(_CUTOFF)
    writer.call(function, arguments)
    return "".join(writer.parts)


class Writer:
    def __init__(self, cutoff: int | None) -> None:
        self.cutoff = cutoff
        self.parts: list[str] = []
        self.column = self.indent = 0

    def write(self, text: str) -> None:
        self.parts.append(text)
        self.column += display_width(text)

    def break_if_full(self, indented: bool) -> bool:
        """Start a new line if this one is full. Return whether the construct is now indented."""
        if self.cutoff is None or self.column <= self.cutoff:
            return indented
        self.indent += not indented
        self.parts.append("\n")
        self.column = 0
        self.write(" " * (2 * self.indent + 2 * min(self.indent, 4)))
        return True

    def code(self, code: Code) -> None:
        match code:
            case str(text) | Constant(text=text):
                self.write(text)
            case Name(name):
                self.write(r_name(name))
            case Brackets(inner):
                self.write("(")
                self.code(inner)
                self.write(")")
            case Unary(operator, operand):
                self.write(operator)
                self.code(operand)
            case Chain(first, rest):
                self.code(first)
                for operator, operand in rest:
                    self.infix(operator, operand)
            case Apply(function, arguments):
                self.call(r_name(function), arguments)
            case Formula(None, terms):
                self.write("~")
                self.code(terms)
            case Formula(Node() as response, terms):
                self.code(response)
                self.infix("~", terms)

    def infix(self, operator: str, operand: Node) -> None:
        self.write(operator if operator in _TIGHT else f" {operator} ")
        indented = operator not in (*_TIGHT, "%in%") and self.break_if_full(False)
        self.code(operand)
        self.indent -= indented

    def call(self, function: str, arguments: Iterable[tuple[str | None, Code]]) -> None:
        self.write(f"{function}(")
        indented = False
        for position, (keyword, value) in enumerate(arguments):
            if position:
                self.write(", ")
                indented = self.break_if_full(indented)
            if keyword:
                self.write(f"{r_name(keyword)} = ")
            self.code(value)
        self.indent -= indented
        self.write(")")
