"""Guesses that the two sides analysed different things, each with the refit that would show it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from princomp.checks.analysis import Analysis
from princomp.checks.judge import Judge
from princomp.checks.matching import places_by_name
from princomp.checks.reference import Reference
from princomp.checks.result import Tolerance
from princomp.messages import Message, message
from princomp.numerics import Floats
from princomp.readers.options import listed

_MOST_COLUMNS_TRIED = 40
Sides = tuple[Analysis, Reference]


@dataclass(frozen=True)
class Guess:
    """`remake` gives both sides as they would be without this cause."""

    name: str
    text: Message
    remake: Callable[[], Sides]
    with_conventions: int = 2
    """How many conventions may differ as well. Guesses that come by the hundred allow none."""


@dataclass(frozen=True)
class Refits:
    """Makes guesses by analysing one side again."""

    ours: Analysis
    reference: Reference

    def here(self, data: Floats | None, variables: Sequence[str] | None, **options: bool) -> Sides:
        function = self.reference.function
        return self.ours.refitted(data, function, variables=variables, **options), self.reference

    def in_r(self, data: Floats | None, variables: Sequence[str] | None, **options: bool) -> Sides:
        assert self.reference.exact is not None
        theirs = self.reference.exact
        # Refitting would hide a fault in the reference itself.
        if not Judge(
            theirs.refitted(theirs.data, variables=theirs.variables), self.reference, Tolerance()
        ).agrees():
            raise ValueError("the reference is not the analysis of its own data")
        return self.ours, Reference.of(theirs.refitted(data, variables=variables, **options))


def other_settings(ours: Analysis, reference: Reference) -> Iterator[Guess]:
    """Correlations, centring and standardising."""
    refits, theirs, names = Refits(ours, reference), reference.exact, ours.variables
    if reference.is_descriptive or ours.sdev is None:
        return
    covariances = message(
        "Covariances were analysed here, and correlations in R. The switch is cor=True for "
        "princomp, scale=True for prcomp and --cor for the command."
    )
    correlations = message("Correlations were analysed here, and covariances in R.")
    if ours.can_be_refitted and (ours.is_scaled or not _has_unit_variances(ours)):
        remake = partial(refits.here, ours.data, names, scaled=not ours.is_scaled)
        yield Guess("correlations", correlations if ours.is_scaled else covariances, remake)
    if theirs and _has_unit_variances(ours) and not theirs.is_scaled and theirs.can_be_refitted:
        remake = partial(refits.in_r, theirs.data, theirs.variables, scaled=True)
        yield Guess("correlations", correlations, remake)
    if ours.data is None:
        return
    text = message("The variables were centred on one side only.")
    yield Guess(
        "centring", text, partial(refits.here, ours.data, names, centred=not ours.is_centred)
    )
    text = message("The data were standardised before the analysis on one side only.")
    if not _has_unit_variances(ours):
        yield Guess("standardised", text, lambda: refits.here(_standardised(ours), names))
    if _has_unit_variances(ours) and not ours.is_scaled:
        yield Guess(
            "standardised", text, lambda: (replace(ours, center=None, scale=None), reference)
        )


def _has_unit_variances(analysis: Analysis) -> bool:
    if analysis.sdev is None or not analysis.width or not analysis.is_complete:
        return analysis.is_scaled
    return bool(
        abs(np.square(analysis.sdev).sum() / analysis.width - 1)
        < 1.01 / max((analysis.n_obs or 1000) - 1, 1)
    )


def _standardised(analysis: Analysis) -> Floats:
    assert analysis.data is not None
    return np.asarray(
        (analysis.data - analysis.data.mean(axis=0)) / analysis.data.std(axis=0, ddof=1)
    )


def other_columns(ours: Analysis, reference: Reference) -> Iterator[Guess]:
    """Transposed data, and variables that only one side has."""
    refits, data, theirs = Refits(ours, reference), ours.data, reference.exact
    if data is None:
        return
    n, p = data.shape
    if reference.width == n or (reference.width is None and n <= 50 * _MOST_COLUMNS_TRIED):
        text = message("The data are transposed: the rows here are R's variables.")
        yield Guess("transposed data", text, partial(refits.here, data.T, None))
    names, wanted = ours.variables, reference.variables
    if names and wanted:
        places = places_by_name(wanted, names)
        shared = [place for place in places if place is not None]
        extra = [name for place, name in enumerate(names) if place not in set(shared)]
        lacking = [name for name, place in zip(wanted, places, strict=True) if place is None]
        if shared and extra and not lacking:
            yield Guess("columns", _extra(extra), partial(refits.here, data[:, shared], wanted))
        elif shared and lacking and theirs and theirs.data is not None:
            yield _by_shared_columns(refits, places, extra, lacking)
    elif 1 < p <= _MOST_COLUMNS_TRIED and reference.width in (None, p - 1):
        for j in range(p):
            remake = partial(_without_column, refits, data, j)
            yield Guess("columns", _extra([names[j] if names else str(j + 1)]), remake, 1)


def _extra(names: Sequence[str]) -> Message:
    return message("These columns were analysed here and not in R: {names}.", names=listed(names))


def _without_column(refits: Refits, data: Floats, column: int) -> Sides:
    return refits.here(np.delete(data, column, axis=1), None)


def _by_shared_columns(
    refits: Refits, places: Sequence[int | None], extra: Sequence[str], lacking: Sequence[str]
) -> Guess:
    ours, theirs = refits.ours, refits.reference.exact
    assert theirs is not None

    def remake() -> Sides:
        assert ours.data is not None
        assert theirs.data is not None
        pairs = np.array([(i, place) for i, place in enumerate(places) if place is not None])
        shared = refits.here(ours.data[:, pairs[:, 1]], None)[0] if extra else ours
        names = None if extra else [str((theirs.variables or ())[i]) for i in pairs[:, 0]]
        return shared, refits.in_r(theirs.data[:, pairs[:, 0]], names)[1]

    text = message("These columns were analysed in R and not here: {names}.", names=listed(lacking))
    if extra:
        text = message(
            "The columns differ. Only here: {extra}. Only in R: {lacking}.",
            extra=listed(extra),
            lacking=listed(lacking),
        )
    return Guess("columns", text, remake)
