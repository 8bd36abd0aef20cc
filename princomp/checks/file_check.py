"""A data file against R: the work of `princomp check`."""

from collections.abc import Sequence
from dataclasses import replace

from princomp.checks.comparison import judged, merged, without_leaks
from princomp.checks.data_file import DataFile
from princomp.checks.differences import unchecked
from princomp.checks.judge import Judge
from princomp.checks.recipe import Recipe
from princomp.checks.reference import Reference
from princomp.checks.refitting import Reading
from princomp.checks.replay import Replay
from princomp.checks.result import Comparison, Origin, Tolerance
from princomp.messages import message


def check_file(
    file: DataFile, references: Sequence[Reference], origin: Origin, tolerance: Tolerance, cor: bool
) -> Comparison:
    """`cor` asks for correlations, except of a fit that a text with several says is otherwise."""
    recipes = [Recipe.of(reference) for reference in references]
    if cor:
        is_there = any(recipe.is_scaled for recipe in recipes)
        recipes = [x if is_there and x.is_stated else replace(x, is_scaled=True) for x in recipes]
    parts = [
        _checked(Replay(file, *pair), tolerance) for pair in zip(references, recipes, strict=True)
    ]
    return replace(merged(parts), reference=origin, data=file.origin)


def _checked(replay: Replay, tolerance: Tolerance) -> Comparison:
    reference, reading = replay.reference, _closest(replay, tolerance)
    own = [field for field in reference.fields if field.name not in reading.borrowed]
    result = judged(
        reading.analysis,
        replace(reference, fields=own) if reading.borrowed else reference,
        tolerance,
        replay.guesses(),
    )
    reason = message("taken from R's fit")
    fields = [
        *result.fields,
        *(unchecked(f.name, reason) for f in reference.named(*reading.borrowed)),
    ]
    notes = [*reading.notes, *result.notes]
    unknown = [*replay.unfollowed, *filter(None, [replay.recipe.input.unknown])]
    if unknown and result.verdict == "different" and not result.explanations:
        if reference.is_descriptive and replay.unfollowed:
            reason = message("of rows that cannot be told")
            return replace(
                result,
                fields=[replace(unchecked(c.name, reason), line=c.line) for c in fields],
                notes=reference.notes,
            )
        text = message(
            "This part of R's call cannot be followed here, so the data must hold its "
            "result: {code}.",
            code=[code[:200] for code in unknown],
        )
        notes.append(text)
    return replace(result, fields=fields, notes=notes)


def _closest(replay: Replay, tolerance: Tolerance) -> Reading:
    """The first reading that agrees with R; failing that, the one that differs in fewest fields."""
    best: tuple[int, Reading] | None = None
    lenient = replace(tolerance, strict_signs=False)
    for reading in replay.readings():
        reference = without_leaks(reading.analysis, replay.reference)[0]
        checks = Judge(reading.analysis, reference, lenient).checks()
        faults = sum(check.status == "different" for check in checks)
        if best is None or faults < best[0]:
            best = faults, reading
        if not faults:
            break
    assert best is not None
    return best[1]
