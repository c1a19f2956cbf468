"""`glossary.tsv`: a model-labelled word class and English gloss for the commoner words."""

from functools import cache
from pathlib import Path

from sukhan.languages.hindustani.lexicon import Word


def look_up(word: Word) -> tuple[str, str]:
    """The word's tag and gloss, or two empty strings."""
    by_spelling = _entries().get(word.roman, {})
    return by_spelling.get(word.urdu.replace(" ", ""), ("", ""))


@cache
def _entries() -> dict[str, dict[str, tuple[str, str]]]:
    entries: dict[str, dict[str, tuple[str, str]]] = {}
    for row in Path(__file__).with_name("glossary.tsv").read_text(encoding="utf-8").splitlines():
        if not row.startswith("#"):
            roman, urdu, tag, gloss = row.split("\t")
            entries.setdefault(roman, {})[urdu] = (tag, gloss)
    return entries
