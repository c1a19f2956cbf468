"""Hindustani words as a verse model's tokens."""

from functools import lru_cache
from zlib import crc32

from sukhan.languages.hindustani.lexicon import IZAFAT, Word
from sukhan.languages.hindustani.spelling import loose
from sukhan.models.protocol import MARKERS

GENRES = ("plain", "mixed", "persianised", "marsiya", "prose", "doha", "chaupai")
# A word that the model lacks is stood in for by its ending, which carries most of its grammar.
UNKNOWN_ENDINGS = ("oñ", "eñ", "āñ", "tā", "te", "tī", "ā", "e", "ī", "at", "")


def unknown_token(word: Word) -> int:
    return MARKERS + next(at for at, end in enumerate(UNKNOWN_ENDINGS) if word.sound.endswith(end))


@lru_cache(maxsize=1 << 16)
def word_key(word: Word) -> int:
    """A number that a word keeps across scripts and spellings. An izafat has none."""
    return 0 if word == IZAFAT else crc32(loose(word.urdu, "urdu").encode()) or 1
