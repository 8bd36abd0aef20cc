"""For test suites that hold a port to R's results."""

from typing import Any

from princomp.arguments import public
from princomp.checks import Comparison, compare
from princomp.checks.result import DEFAULT_RTOL

__all__ = ["assert_matches_r"]


@public
def assert_matches_r(
    fit: Any,
    reference: Any,
    rtol: float = DEFAULT_RTOL,
    atol: float = 0.0,
    strict_signs: bool = False,
    name: str | None = None,
) -> Comparison:
    """Fail, with the table of `compare`, unless the results equal R's.

    It takes the arguments of `compare`, and also fails where nothing could be compared.

    Examples
    --------
    >>> from princomp import princomp
    >>> printed = "  Comp.1 \\n1.247219 \\n"
    >>> assert_matches_r(princomp([[1], [2], [4]]), printed).verdict
    'equal'
    """
    __tracebackhide__ = True
    result = compare(fit, reference, rtol, atol, strict_signs, name)
    if not result.equal:
        raise AssertionError(f"{result.headline}\n\n{result}")
    return result
