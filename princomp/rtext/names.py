"""Text as R writes it: display width, escapes, quotes and backticks."""

import re

_ESCAPES = {"\n": r"\n", "\r": r"\r", "\t": r"\t", "\a": r"\a", "\b": r"\b", "\f": r"\f"}
_ESCAPES |= {"\v": r"\v", "\\": "\\\\"}
_NEEDS_ESCAPE = re.compile(r"[\\\x00-\x1f\x7f-\x9f\u2028\u2029]")
_SYNTACTIC = re.compile(r"(?:[^\W\d_]|\.(?!\d))[\w.]*")
RESERVED_WORDS = frozenset(
    {"if", "else", "repeat", "while", "function", "for", "in", "next", "break", "TRUE", "FALSE"}
    | {"NULL", "Inf", "NaN", "NA", "NA_integer_", "NA_real_", "NA_character_", "NA_complex_"}
)


def display_width(text: str) -> int:
    """The terminal columns that `text` takes: two for a wide character, none for an accent."""
    if text.isascii():
        return len(text)
    from wcwidth import wcwidth  # Slow to import, and most tables never need it.

    return sum(max(wcwidth(character), 0) for character in text)


def pad(text: str, width: int, left: bool = False) -> str:
    """Align `text` to the right of a field, or to the left."""
    gap = " " * (width - display_width(text))
    return text + gap if left else gap + text


def escaped(text: str) -> str:
    """Write control characters as R does, so that a name cannot drive the terminal."""
    return _NEEDS_ESCAPE.sub(_escape, text)


def r_string(text: str) -> str:
    """`text` as an R string literal."""
    return '"' + escaped(text).replace('"', r"\"") + '"'


def r_name(name: str) -> str:
    """`name` as R code: in backticks unless it is syntactic."""
    if _SYNTACTIC.fullmatch(name) and name not in RESERVED_WORDS:
        return name
    return "`" + escaped(name).replace("`", r"\`") + "`"


def _escape(match: re.Match[str]) -> str:
    code = ord(match[0])
    return _ESCAPES.get(match[0]) or (f"\\{code:03o}" if code < 0x80 else f"\\u{code:04x}")
