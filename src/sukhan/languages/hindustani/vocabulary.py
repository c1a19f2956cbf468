"""Hindustani words as a verse model's tokens."""

from sukhan.languages.hindustani.lexicon import Word
from sukhan.models.protocol import MARKERS

GENRES = ("plain", "mixed", "persianised", "marsiya", "prose", "doha", "chaupai")
# A word that the model lacks is stood in for by its ending, which carries most of its grammar.
UNKNOWN_ENDINGS = ("oñ", "eñ", "āñ", "tā", "te", "tī", "ā", "e", "ī", "at", "")


def unknown_token(word: Word) -> int:
    return MARKERS + next(at for at, end in enumerate(UNKNOWN_ENDINGS) if word.sound.endswith(end))
