"""If these fail, run `python -m princomp.language.extraction` and translate what is new."""

import string

import pytest
from babel.messages.pofile import read_po

from princomp.language.extraction import source_messages, update
from princomp.language.rendering import CATALOGUES, LANGUAGES

TRANSLATED = [code for code in LANGUAGES if code != "en"]


def read(path):
    with path.open("rb") as source:
        return read_po(source)


def fields(text):
    return {(name, spec) for _, name, spec, _ in string.Formatter().parse(text) if name}


def forms(value):
    return [value] if isinstance(value, str) else list(value)


@pytest.mark.parametrize("code", TRANSLATED)
def test_the_catalogue_has_exactly_the_messages_of_the_source(code):
    translated = {tuple(forms(entry.id)) for entry in read(CATALOGUES / f"{code}.po") if entry.id}
    assert translated == {tuple(forms(entry.id)) for entry in source_messages() if entry.id}


@pytest.mark.parametrize("code", TRANSLATED)
def test_every_form_is_translated_with_the_same_fields(code):
    catalogue = read(CATALOGUES / f"{code}.po")
    for entry in (entry for entry in catalogue if entry.id):
        english, translations = forms(entry.id), forms(entry.string)
        assert all(translations) and not entry.fuzzy, entry.id  # noqa: PT018
        assert len(translations) == (catalogue.num_plurals if entry.pluralizable else 1), entry.id
        # The first form is for exactly one, in all three languages.
        assert fields(translations[0]) == fields(english[0]), entry.id
        for translation in translations[1:]:
            assert fields(translation) == fields(english[1]), entry.id


def test_extraction_adds_new_messages_keeps_translations_and_drops_the_rest(tmp_path):
    (tmp_path / "a.py").write_text('message("Eigenvalue")\ncounted("5% of " "it", "{count}", 2)')
    copy = tmp_path / "pl.po"
    copy.write_bytes((CATALOGUES / "pl.po").read_bytes())
    assert update(copy, source_messages(tmp_path)) == 1
    assert {entry.id: entry.string for entry in read(copy) if entry.id} == {
        "Eigenvalue": "Wartość własna",
        ("5% of it", "{count}"): ("", "", ""),
    }


def test_extraction_refuses_a_text_that_is_not_a_literal(tmp_path):
    (tmp_path / "a.py").write_text('\nmessage(f"{1} rows")')
    with pytest.raises(ValueError, match=r"a\.py:2: .* literal"):
        source_messages(tmp_path)
