"""The operators and functions that a formula may use. There is no way to reach any other."""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np

from princomp.numerics import Floats
from princomp.rtext.rounding import r_round, signif

Function = Callable[..., Any]


def _keeping_missing(test: Function) -> Function:
    return lambda a, b: np.where(np.isnan(a) | np.isnan(b), np.nan, test(a, b))


def _and(a: Floats, b: Floats) -> Any:
    return np.where((a == 0) | (b == 0), 0.0, _keeping_missing(np.logical_and)(a, b))


def negate(x: Floats) -> Any:
    return np.where(np.isnan(x), np.nan, x == 0)


ARITHMETIC: dict[str, Function] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": np.divide,
    "^": np.power,
    "%%": np.mod,
    "%/%": np.floor_divide,
}
LOGIC: dict[str, Function] = {
    "<": _keeping_missing(np.less),
    ">": _keeping_missing(np.greater),
    "<=": _keeping_missing(np.less_equal),
    ">=": _keeping_missing(np.greater_equal),
    "==": _keeping_missing(np.equal),
    "!=": _keeping_missing(np.not_equal),
    "&": _and,
    "|": lambda a, b: negate(_and(negate(a), negate(b))),
}


def _log(x: Floats, base: Floats | None = None) -> Any:
    return np.log(x) if base is None else np.log(x) / np.log(base)


def _special(name: str) -> Function:
    def function(x: Floats) -> Any:
        import scipy.special

        return getattr(scipy.special, name)(x)

    return function


def _of_x(function: Function) -> Function:
    # A bare ufunc would take a second argument as the place for its output.
    return lambda x: function(x)


_SAME_IN_NUMPY = ("sqrt", "exp", "expm1", "log2", "log10", "log1p", "abs", "sign", "floor", "trunc")
_ANGLES = ("sin", "cos", "tan", "sinh", "cosh", "tanh")

ELEMENTWISE: dict[str, Function] = {
    **{name: _of_x(getattr(np, name)) for name in (*_SAME_IN_NUMPY, *_ANGLES)},
    **{f"a{name}": _of_x(getattr(np, f"arc{name}")) for name in _ANGLES},
    "ceiling": _of_x(np.ceil),
    "atan2": lambda y, x: np.arctan2(y, x),
    "log": _log,
    "logb": _log,
    "round": lambda x, digits=0: r_round(x, int(np.asarray(digits).item())),
    "signif": lambda x, digits=6: signif(x, int(np.asarray(digits).item())),
    "gamma": _special("gamma"),
    "lgamma": _special("gammaln"),
    "qlogis": _special("logit"),
    "plogis": _special("expit"),
    "pmin": lambda x, *others: functools.reduce(np.minimum, others, x),
    "pmax": lambda x, *others: functools.reduce(np.maximum, others, x),
    "ifelse": lambda test, yes, no: np.where(np.isnan(test), np.nan, np.where(test != 0, yes, no)),
    "as.numeric": lambda x: x,
}


def _summary(reduce: Function) -> Function:
    def function(x: Floats, *, na_rm: Any = False) -> Any:
        values = x[~np.isnan(x)] if na_rm else x
        return reduce(values) if values.size > 1 else np.nan

    return function


# Their values come from the fitted rows and are used again for new ones.
SUMMARIES: dict[str, Function] = {
    **{name: _summary(getattr(np, name)) for name in ("mean", "median", "min", "max", "sum")},
    "sd": _summary(functools.partial(np.std, ddof=1)),
    "var": _summary(functools.partial(np.var, ddof=1)),
}
