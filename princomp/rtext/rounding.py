"""R's round, signif and zapsmall."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

_DOUBLE_DIGITS = 15


def r_round(values: ArrayLike, digits: int = 0) -> NDArray[np.float64]:
    """Round to the nearer of the two decimal candidates, and to the even one on a tie.

    NumPy rounds the scaled value instead, which turns 0.15 into 0.2 where R gives 0.1.
    """
    x = np.asarray(values, dtype=float)
    size = np.abs(x)
    with np.errstate(all="ignore"):
        unit = np.float64(10) ** digits
        below, above = np.floor(size * unit), np.ceil(size * unit)
        down, up = size - below / unit, above / unit - size
        nearer = np.where((down < up) | ((down == up) & (below % 2 == 0)), below, above) / unit
        magnitude = (np.frexp(size)[1] - 0.5) * np.log10(2)
        unchanged = (digits + magnitude > _DOUBLE_DIGITS) | ~np.isfinite(nearer)
    return np.where(unchanged, x, np.copysign(nearer, x))


def signif(values: ArrayLike, digits: int) -> NDArray[np.float64]:
    """Round to significant digits, a tie going to the even one."""
    x = np.asarray(values, dtype=float)
    with np.errstate(all="ignore"):
        power = min(max(digits, 1), 22) - 1 - np.floor(np.log10(np.abs(x)))
        up, down = 10.0 ** np.maximum(power, 0), 10.0 ** np.maximum(-power, 0)
        rounded = np.rint(x * up / down) / up * down
    return np.where(np.isfinite(rounded), rounded, x)


def zap_small(values: NDArray[np.float64], digits: int) -> NDArray[np.float64]:
    """Round so that values negligible beside the largest become zero."""
    largest = np.abs(values[np.isfinite(values)]).max(initial=0)
    decimals = max(0, digits - np.log10(largest)) if largest else digits
    return r_round(values, int(decimals + 0.5))
