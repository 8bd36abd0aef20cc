"""Puts the lab report together from the parts in the outline."""

import functools
import pkgutil
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

from princomp.analysis import Analysis, attempt
from princomp.messages import Message, counted, message
from princomp.plots.names import shortened
from princomp.reporting.model.document import (
    Block,
    Clause,
    Document,
    Figure,
    Paragraph,
    Section,
    figures,
)
from princomp.reporting.model.names import short
from princomp.reporting.model.wording import count
from princomp.reporting.options import ReportOptions
from princomp.reporting.sections.common import (
    Part,
    cumulative_share,
)
from princomp.reporting.sections.data import filled_cells, lost_rows
from princomp.reporting.sections.loadings import loading_blocks
from princomp.reporting.sections.outline import OUTLINE, Entry
from princomp.reporting.sections.variance import variance

_FEW_ROWS = 10
_NEVER_SHORTENED = 20  # Characters.


def lab_report(
    analysis: Analysis,
    options: ReportOptions,
    tell: Callable[[str], object] = lambda note: None,
    draw: Callable[[list[Figure]], object] = lambda figures: None,
) -> Document:
    """Write the sections that were asked for, and a summary of what they all found.

    `draw` gets the figures as they are made, so that it can start on them.
    """
    comparison = None
    if options.against is not None:
        from princomp.checks import compare

        comparison = compare(analysis.fit, options.against)
        tell(str(comparison.headline))
    analysis = analysis.renamed(_distinct(analysis.variables))
    part = functools.cache(lambda entry: _written(entry, analysis))
    has_summary = "summary" in options.sections
    outline = {} if options.brief else OUTLINE
    asked = [entry for key in outline if key in options.sections for entry in outline[key][1]]
    for entry in sorted(asked, key=lambda entry: not entry.is_early):
        draw(figures(part(entry).blocks))
    sections = []
    for key, (title, entries) in outline.items():
        if key == "appendix" and comparison is not None:
            from princomp.reporting.sections.validation import validation_section

            sections.append(validation_section(comparison))
        if key in options.sections and (blocks := _blocks(key, entries, part, has_summary)):
            sections.append(Section(key, title, blocks))
    if options.brief:
        sections = [
            Section("eigenvalues", message("Eigenvalues"), variance(analysis).blocks[1:]),
            Section("components", message("Loadings"), loading_blocks(analysis, is_brief=True)),
        ]
    summary, front = [], None
    if has_summary:
        entries = [entry for _, entries in OUTLINE.values() for entry in entries if entry.rank]
        summary = [
            _scope(analysis),
            *lost_rows(analysis),
            *filled_cells(analysis),
            *_cautions(analysis),
        ]
        for entry in sorted(entries, key=lambda entry: entry.rank or 0):
            summary += part(entry).findings
        if comparison is not None:
            summary.append(comparison.headline)
        front = part(OUTLINE["scores"][1][0]).front
    if not sections and not summary:
        key = min(options.sections)
        nothing = message("Regression needs a response, and none was given.")
        if key != "regression":
            nothing = message("No supplementary columns were given.")
        sections = [Section(key, OUTLINE[key][0], [Paragraph([nothing])])]
    source = analysis.source
    return Document(
        options.title or message("Principal component analysis"),
        sections,
        summary,
        subtitle=source.name if source and (source.has_file or source.credit) else "",
        author=options.author,
        date=options.date,
        facts=_facts(analysis),
        figure=front,
        is_brief=options.brief,
    )


def _distinct(names: list[str]) -> list[str]:
    """Number the variables that shortened names would no longer tell apart."""
    is_plain = max(map(len, names)) <= _NEVER_SHORTENED and "".join(names).isprintable()
    if is_plain and len(set(names)) == len(names):
        return names
    forms = [{shortened(name), short(name)} for name in names]
    uses = Counter(form for own in forms for form in own)
    return [
        name if all(uses[form] == 1 for form in own) else f"{name} [{place}]"
        for place, (name, own) in enumerate(zip(names, forms, strict=True), 1)
    ]


def _written(entry: Entry, analysis: Analysis) -> Part:
    """Data at the edge of rounding error can defeat any one part, which then says so."""
    used = analysis.complete if entry.needs_observed else analysis
    writer = pkgutil.resolve_name(f"{__package__}.{entry.writer}")
    part: Part | Message = used if isinstance(used, Message) else attempt(writer, used)
    if isinstance(part, Message):
        return Part(
            [Paragraph([message("This part does not apply: {reason}", reason=Clause(part))])]
        )
    if isinstance(used, Analysis) and used is not analysis:
        note = message("This part uses only the {rows} complete rows.", rows=count(used.n or 0))
        first, *rest = part.blocks
        assert isinstance(first, Paragraph)
        return replace(part, blocks=[Paragraph([note, *first.sentences]), *rest])
    return part


def _blocks(
    key: str, entries: Sequence[Entry], part: Callable[[Entry], Part], has_summary: bool
) -> list[Block]:
    """A part that stands alone needs no subheading."""
    written = {}
    for entry in entries:
        front = part(entry).front
        if blocks := [*part(entry).blocks, *([] if has_summary or not front else [front])]:
            written[f"{key}-{entry.writer.partition(':')[2]}".replace("_", "-")] = entry, blocks
    if len(written) == 1:
        return next(blocks for _, blocks in written.values())
    return [Section(name, entry.heading or "", blocks) for name, (entry, blocks) in written.items()]


def _scope(analysis: Analysis) -> Message:
    size = counted("{p} variable", "{p} variables", analysis.p, p=count(analysis.p))
    if analysis.n is not None:
        size = message("{variables}, n = {n}", variables=size, n=count(analysis.n))
    if not analysis.matrix.is_plain:
        return message(
            "The data ({size}) are analysed with their own centring or scale.", size=size
        )
    if analysis.matrix.is_scaled:
        return message("The data ({size}) are analysed through their correlations.", size=size)
    return message("The data ({size}) are analysed through their covariances.", size=size)


def _cautions(analysis: Analysis) -> list[Message]:
    if analysis.fit.function == "prcomp" and analysis.n is not None and analysis.n < analysis.p:
        sentence = message(
            "There are more variables than rows, so the fit is that of prcomp, and most tests do "
            "not apply."
        )
        return [sentence]
    if analysis.n is not None and analysis.n < _FEW_ROWS:
        return [message("With so few rows, every result is very uncertain.")]
    return []


def _facts(analysis: Analysis) -> dict[str, object]:
    return {
        "n": analysis.n,
        "p": analysis.p,
        "k": analysis.k,
        "variables": list(analysis.variables),
        "components": list(analysis.components),
        "eigenvalues": analysis.spectrum["eigenvalue"].tolist(),
        "shares": analysis.spectrum["share"].tolist(),
        "explained": float(cumulative_share(analysis, analysis.k).value),
        "scaled": bool(analysis.matrix.is_scaled),
    }
