"""What words mean: a word class, and a vector in a space that English words share."""

import re
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from sukhan.languages.hindustani.lexicon import Word
from sukhan.tables import Tables

Vectors = NDArray[np.float32]
CONTENT_TAGS = ("m", "f", "mo", "fo", "a", "vi", "vt", "n")
# Obsolete, misread or offensive: understood in the poet's lines, but never offered.
SHUNNED_TAGS = ("o", "x", "s")


class Senses:
    """Rows follow the lexicon's ids."""

    def __init__(self, path: Path) -> None:
        self._tables = Tables(path)

    @cached_property
    def tags(self) -> list[str]:
        return self._tables.texts("tags")

    def tag(self, word: Word) -> str:
        return self.tags[word.id] if word.id >= 0 else ""

    @cached_property
    def _vectors(self) -> NDArray[np.int8]:
        return self._tables.array("vectors")

    @cached_property
    def _english(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self._tables.texts("english"), len(self.tags))}

    def vectors(self, rows: NDArray[np.int64] | list[int]) -> Vectors:
        """Unit vectors; zero for a word whose sense is not known."""
        vectors = self._vectors[rows].astype(np.float32)
        return np.asarray(
            vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-6)
        )

    def is_english(self, word: str) -> bool:
        return word in self._english

    def english_row(self, word: str) -> int | None:
        stems = (word, *(re.sub(end, "", word) for end in ("'s$", "s$", "(es|ed|ing|ly|ness)$")))
        return next((self._english[stem] for stem in stems if stem in self._english), None)
