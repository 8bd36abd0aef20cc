"""The print options: R's digits, width, scipen and max.print."""

from dataclasses import dataclass, replace

from princomp.arguments import as_count, public

_BOUNDS = {"digits": (1, 22), "width": (10, 10_000), "scipen": (-9, 9999), "max_print": (1, None)}


@dataclass
class Options:
    """A set of print options. Leaving it as a context manager puts it back in force."""

    digits: int = 7
    width: int = 80
    scipen: int = 0
    max_print: int = 99_999

    def __enter__(self) -> None:
        return None

    def __exit__(self, *exception: object) -> None:
        vars(current).update(vars(self))


current = Options()


@public
def options(
    previous: Options | None = None,
    /,
    *,
    digits: int | None = None,
    width: int | None = None,
    scipen: int | None = None,
    max_print: int | None = None,
) -> Options:
    """Set the print options and return the earlier ones, as R's `options` does.

    Parameters
    ----------
    previous
        What an earlier call returned, to restore it.
    digits
        Significant digits, 1 to 22.
    width
        Characters a line.
    scipen
        How much wider fixed notation may be than scientific.
    max_print
        The most entries printed.

    Examples
    --------
    >>> from princomp import rprint
    >>> with options(digits=3):
    ...     rprint(1 / 7)
    [1] 0.143
    """
    asked = dict(vars(previous)) if previous else {}
    given = {"digits": digits, "width": width, "scipen": scipen, "max_print": max_print}
    asked |= {name: value for name, value in given.items() if value is not None}
    checked = {name: as_count(value, name, *_BOUNDS[name]) for name, value in asked.items()}
    earlier = replace(current)
    vars(current).update(checked)
    return earlier


def print_digits(digits: int | None = None) -> int:
    """The digits asked for, or else those of the options."""
    return current.digits if digits is None else as_count(digits, "digits", *_BOUNDS["digits"])
