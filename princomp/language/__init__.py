"""Sentences, numbers and dates in the reader's language."""

from princomp.language.rendering import LANGUAGES, Language, get_language

__all__ = ["LANGUAGES", "Language", "get_language"]
