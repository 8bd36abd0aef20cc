"""Limits on input, set well above real use. docs/reading.md states them."""

from princomp.errors import LimitError

MOST_COLUMNS = 500_000
MOST_LINE_BYTES = 64 << 20
MOST_EMPTY_ROWS = 2_000_000  # Together; a spreadsheet may save 1,048,576.
MOST_SEQUENCE = 50_000_000  # R saves 1:n as two numbers.
MOST_UNPACKED = 4 << 30
# Tables of numbers pack 3 to 30 times. Far past that, a small file is made to fill the memory.
MOST_PACKING = 200
ANY_PACKING_UP_TO = 64 << 20


def check_columns(name: str, count: int) -> None:
    if count > MOST_COLUMNS:
        raise LimitError(f"'{name}' has {count:,} columns; the limit is {MOST_COLUMNS:,}.")


def check_unpacked(name: str, unpacked: int, packed: int) -> None:
    if unpacked > max(ANY_PACKING_UP_TO, MOST_PACKING * packed):
        raise LimitError(
            f"'{name}' unpacks to more than {MOST_PACKING} times its size, which is the limit. "
            "If it really is a table, unpack it or save it as plain CSV."
        )
