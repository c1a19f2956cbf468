"""The learned files that ship with the package, each loaded once and only when needed."""

from functools import cache

from sukhan.languages.hindustani.lexicon import Lexicon
from sukhan.languages.hindustani.senses import Senses
from sukhan.paths import BUNDLED

FOLDER = BUNDLED / "hindustani"


@cache
def lexicon() -> Lexicon:
    return Lexicon(FOLDER / "lexicon.npz")


@cache
def senses() -> Senses:
    return Senses(FOLDER / "senses.npz")
