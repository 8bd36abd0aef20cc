"""Bring the catalogues up to date with the source: `python -m princomp.language.extraction`."""

import ast
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po

from princomp.language.rendering import CATALOGUES

PACKAGE = Path(__file__).parent.parent
_TEXTS_TAKEN = {"message": 1, "counted": 2}


def source_messages(package: Path = PACKAGE) -> Catalog:
    """Collect the texts of all `message(...)` and `counted(...)` calls, with their files."""
    template = Catalog(charset="utf-8")
    for path in sorted(package.rglob("*.py")):
        place = path.relative_to(package).as_posix()
        for texts in _marked_texts(path):
            template.add(texts if len(texts) > 1 else texts[0], locations=[(place, 0)])
    for entry in template:
        entry.flags.clear()  # Babel takes the "% o" of "5% of" for a printf field.
    return template


def _marked_texts(path: Path) -> Iterator[tuple[str, ...]]:
    """Babel's own extractor skips a text that is not a literal; here that is an error."""
    nodes = ast.walk(ast.parse(path.read_bytes()))
    for call in sorted((n for n in nodes if isinstance(n, ast.Call)), key=lambda n: n.lineno):
        if isinstance(call.func, ast.Name) and call.func.id in _TEXTS_TAKEN:
            texts = call.args[: _TEXTS_TAKEN[call.func.id]]
            literals = tuple(str(text.value) for text in texts if isinstance(text, ast.Constant))
            if len(literals) < len(texts):
                raise ValueError(f"{path}:{call.lineno}: the text of a message must be a literal.")
            yield literals


def update(path: Path, template: Catalog) -> int:
    """Add new messages to a .po file and drop unused ones. Return how many lack a translation."""
    with path.open("rb") as source:
        catalogue = read_po(source)
    catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
    for entry in catalogue:
        entry.flags.clear()
    with path.open("wb") as target:
        write_po(target, catalogue, width=100, ignore_obsolete=True, include_lineno=False)
    forms = (e.string if e.pluralizable else [e.string] for e in catalogue if e.id)
    return sum(not all(strings or [""]) for strings in forms)


if __name__ == "__main__":
    messages = source_messages()
    for po_file in sorted(CATALOGUES.glob("*.po")):
        print(f"{po_file.name}: {update(po_file, messages)} of {len(messages)} left to translate")
