"""The user's names, such as those of columns and groups, made fit for sentences and tables."""

import re
from unicodedata import east_asian_width

# Unicode's isolates mark a name inside a sentence, so that a renderer can set it in italics.
NAME_START, NAME_END = "\u2068", "\u2069"

_LONGEST_NAME = 48
_WIDEST_NAME = 24  # In ems.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
# Letters' widths in ems, a little generous.
_LETTER, _CAPITAL = 0.5, 0.72
_ADVANCE = {
    **dict.fromkeys(" .,\xa0", 0.25),
    **dict.fromkeys("fijlt()-/:I", 0.33),
    **dict.fromkeys("acers", 0.44),
    **dict.fromkeys("%mw&æœŵď", 0.75),
    **dict.fromkeys("MW@…ÆŒŴ", 0.93),
    **dict.fromkeys("−×<>+=", 0.68),
}


def short(name: object) -> str:
    """Fit a user's name on one line, keeping both of its ends."""
    text = printable(str(name))
    if len(text) <= _WIDEST_NAME and text.isascii():  # No such letter is wider than an em.
        return text
    most = min(_LONGEST_NAME, int(_WIDEST_NAME * len(text) / (width_of(text) or 1)))
    if len(text) <= most:
        return text
    return f"{text[: most - most // 3 - 1]}…{text[-(most // 3) :]}"


def named(name: object) -> str:
    """Shorten a user's name and mark it, for use as a message's value."""
    return f"{NAME_START}{short(name)}{NAME_END}"


def printable(text: str) -> str:
    """Replace control characters, and those that mark names, with spaces."""
    return _UNPRINTABLE.sub(" ", text)


def width_of(text: str) -> float:
    """Estimate a text's width in ems."""
    if not text.isascii() and (wide := sum(east_asian_width(x) in "WF" for x in text)):
        return 0.55 * (len(text) + wide)
    return sum(_ADVANCE.get(letter, _CAPITAL if letter.isupper() else _LETTER) for letter in text)
