"""R's rules for printing, and the labelled vectors, matrices and lists that follow them."""

from princomp.rtext.labelled import Classed, Frame, Matrix, Vector, matrix, vector
from princomp.rtext.labels import explicit, is_automatic, positions
from princomp.rtext.lists import RList
from princomp.rtext.names import r_name, r_string
from princomp.rtext.numbers import format_number, format_numbers
from princomp.rtext.printing import RPrinted, r_text, rprint
from princomp.rtext.rounding import r_round
from princomp.rtext.settings import options, print_digits

__all__ = [
    "Classed",
    "Frame",
    "Matrix",
    "RList",
    "RPrinted",
    "Vector",
    "explicit",
    "format_number",
    "format_numbers",
    "is_automatic",
    "matrix",
    "options",
    "positions",
    "print_digits",
    "r_name",
    "r_round",
    "r_string",
    "r_text",
    "rprint",
    "vector",
]
