"""The sections of the lab report, and their order. It imports little, for the sake of --help."""

from collections.abc import Sequence
from dataclasses import dataclass

from princomp.messages import Message, message


@dataclass(frozen=True, eq=False)
class Entry:
    """A part of a section. `writer` is its "module:function" in this package, and loads on use.

    `rank` places the part's findings in the summary, the lowest first. A part that
    `needs_observed` rows is written on those without an imputed cell. One that `is_early` has
    figures that do not wait for the number of components, so it is written first.
    """

    writer: str
    heading: Message | None = None
    rank: int | None = None
    needs_observed: bool = False
    is_early: bool = False


# Each section by its key, with its title and its parts.
OUTLINE: dict[str, tuple[Message, Sequence[Entry]]] = {
    "data": (
        message("The data"),
        [
            Entry("data:origin", message("Rows and variables")),
            Entry("data:descriptives", message("Descriptive statistics")),
            Entry(
                "association:association", message("Covariances and correlations"), is_early=True
            ),
        ],
    ),
    "assumptions": (
        message("Assumptions"),
        [
            Entry("normality:normality", message("Multivariate normality"), 8, True, is_early=True),
            Entry("outliers:outlying_rows", message("Outliers"), 9, True),
            Entry("adequacy:adequacy", message("Is PCA worthwhile?"), 7, True),
        ],
    ),
    "method": (message("Method"), [Entry("method:method")]),
    "eigenvalues": (
        message("Eigenvalues and the number of components"),
        [
            Entry("variance:variance", message("The division of the variance")),
            Entry("retention:retention", message("How many components to keep"), 1),
        ],
    ),
    "components": (message("The kept components"), [Entry("components:components", rank=2)]),
    "scores": (
        message("Scores"),
        [
            Entry("scores:scores", message("The rows in two dimensions")),
            Entry("groups:groups", message("Groups"), 4),
        ],
    ),
    "supplementary": (
        message("Supplementary variables"),
        [Entry("supplementary:supplementary", rank=5)],
    ),
    "dependencies": (
        message("Dependencies and the choice of matrix"),
        [
            Entry("dependencies:linear_dependencies", message("Linear dependencies"), 10, True),
            Entry("scaling:scaling", message("Covariances or correlations?"), 3),
        ],
    ),
    "regression": (
        message("Principal component regression"),
        [Entry("regression:regression", rank=6)],
    ),
    "appendix": (message("Appendix"), [Entry("appendix:appendix")]),
}
SECTIONS = ("summary", *OUTLINE)
