"""What makes two words rhyme."""

import re
from functools import lru_cache

from sukhan.languages.hindustani.lexicon import Word
from sukhan.languages.hindustani.sounds import VOWELS, V

_REST = f"[^{VOWELS}]*"
_LAST = re.compile(f"{V}{_REST}$")
_LONG_SUFFIX = "(?:(?:eñ?|ūñ|o)g[āeī]|iy(?:e|āñ|oñ))"
_DEEP = re.compile(f"{V}{_REST}(?:{_LONG_SUFFIX}|{V}ñ?)$")
_SUFFIX = re.compile(f"(?:{_LONG_SUFFIX}|[tn][āeī]ñ?|[āeīoū]ñ?)$")
# Vowels that can carry a rhyme by themselves; -e, -o, -eñ and -oñ are nearly always endings.
_CARRYING = ("ā", "ī", "ū", "āñ", "īñ")
_HOMOPHONES = "[زذضظسصثتط]"


def _spoken(word: Word) -> str:
    sound = re.sub("ay$", "ɛ", word.sound).replace("ĕ", "i").replace("ŏ", "u")
    return re.sub("(?<=[āo])y(?=[eī])", "'", sound).replace("ṇ", "n").replace("ṣ", "ś")


@lru_cache(maxsize=1 << 17)
def ending(word: Word) -> str:
    """The least that a rhyme must share: the last vowel and whatever follows it."""
    match = _LAST.search(_spoken(word))
    return match[0] if match else word.sound


@lru_cache(maxsize=1 << 17)
def stem_rhyme(word: Word) -> str:
    """The rhyme of the stem together with its suffix: ānī in kahānī, ilegā in milegā."""
    match = _DEEP.search(_spoken(word))
    return match[0] if match else ending(word)


def letters(word: Word, rhyme: str) -> str:
    """Which of the Urdu letters that sound alike spell this part of the word."""
    count = len(re.findall(r"([zst])\1?", rhyme))
    found = re.findall(_HOMOPHONES, word.urdu)[-count:] if count else []
    return "".join(found) + "ح" * ("h" in rhyme and "ح" in word.urdu[-len(rhyme) :])


def families(word: Word) -> list[str]:
    """The sets of true qafiyas that the word belongs to, by sound and letter, the closest first."""
    rhymes = [stem_rhyme(word)]
    if ending(word) in _CARRYING and ending(word) != rhymes[0]:
        rhymes.append(ending(word))
    return [f"{rhyme} {letters(word, rhyme)}".strip() for rhyme in rhymes]


def lead(word: Word, family: str) -> str:
    """The sound just before the rhyme. If a matla's two words share it, it binds the ghazal."""
    return _spoken(word).removesuffix(family.split()[0]).rstrip("ʰ")[-1:]


def suffix(word: Word, tag: str) -> str:
    """The word's inflection, given its class in the glossary."""
    inflected = tag in ("vi", "vt", "mo", "fo") and len(re.findall(V, word.sound)) > 1
    match = _SUFFIX.search(word.sound) if inflected else None
    return match[0] if match else ""


def is_ita(first: Word, first_tag: str, second: Word, second_tag: str) -> bool:
    """Whether two words agree only in their inflections (chaltā, kahtā), the stems not rhyming."""
    both = suffix(first, first_tag) and suffix(second, second_tag)
    return bool(both) and stem_rhyme(first) != stem_rhyme(second)
