"""A word's sound, one character a phoneme, and the rules that link it to Devanagari and Roman.

Vowels: a i u and the short ĕ ŏ; ā ī ū e o, ɛ (ai), ɔ (au). `ñ` nasalises a vowel, `ʰ` aspirates a
consonant, and neither has weight. `'` is ain, hamza or a hiatus. c is ch, ś sh, x ḳh and ž zh.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import product

SHORT_VOWELS = "aiuĕŏ"
LONG_VOWELS = "āīūeoɛɔ"
VOWELS = SHORT_VOWELS + LONG_VOWELS
V = f"[{VOWELS}]"
C = f"(?:[^{VOWELS}ñʰə]ʰ?)"

_CONSONANTS = dict(
    zip(
        "कखगघङचछजझञटठडढणतथदधनपफबभमयरलळवशषसहऩऱ",
        "k kʰ g gʰ n c cʰ j jʰ n ṭ ṭʰ ḍ ḍʰ ṇ t tʰ d dʰ n p pʰ b bʰ m y r l l v ś ṣ s h n r".split(),
        strict=True,
    )
)
_WITH_NUKTA = dict(zip("कखगजझफडढ", "q x ġ z ž f ṛ ṛʰ".split(), strict=True))
_VOWEL_SOUNDS = "ā i ī u ū ri e ɛ o ɔ ā e ĕ ŏ".split()
_MATRAS = dict(zip("ािीुूृेैोौॉॅॆॊ", _VOWEL_SOUNDS, strict=True))
_LETTERS = dict(zip("आइईउऊऋएऐओऔऑऍऎऒ", _VOWEL_SOUNDS, strict=True)) | {"अ": "ə"}
_AKSHARA = re.compile(f"([{''.join(_CONSONANTS)}])(़?)([{''.join(_MATRAS)}्]?)|(.)")


def aksharas(word: str) -> str:
    """The sound of Devanagari as it is written, with ə for each inherent vowel."""
    sound = ""
    for consonant, nukta, matra, other in _AKSHARA.findall(word):
        if consonant:
            sound += (nukta and _WITH_NUKTA.get(consonant)) or _CONSONANTS[consonant]
            sound += _MATRAS.get(matra, "") if matra else "ə"
        elif other in _LETTERS:
            sound += ("'" if sound and other != "ऋ" else "") + _LETTERS[other]
        else:
            sound += {"ँ": "ñ", "ं": "ṁ", "ः": "h", "ॐ": "om"}.get(other, "")
    # Anusvara is a consonant after a short vowel, and only colours a long one.
    sound = re.sub("(?<=[əiu])ṁ(?=[pb])", "m", sound)
    return re.sub("(?<=[əiu])ṁ(?=.)", "n", sound).replace("ṁ", "ñ").replace("jn", "gy")


def from_devanagari(word: str) -> str:
    """The usual sound: the last inherent vowel is silent, then from the right any in VC_CV."""
    return _settle("".join(_drop_schwas(aksharas(part)) for part in re.split("[- ]", word)))


def devanagari_sounds(word: str) -> Iterator[str]:
    """Every sound the word could have, whichever inherent vowels are spoken; the usual first."""
    yield from_devanagari(word)
    first, *rest = "".join(map(aksharas, re.split("[- ]", word))).split("ə", 6)
    for kept in product(("a", ""), repeat=len(rest)):
        sound = first + "".join(vowel + part for vowel, part in zip(kept, rest, strict=True))
        if re.search(V, sound):
            yield _settle(sound.replace("ə", "a"))


def _drop_schwas(sound: str) -> str:
    if re.search(f"[{VOWELS}ə].*ə$", sound) and not re.search(f"{C}yə$", sound):
        sound = sound[:-1]
    while match := re.match(f"(.*[{VOWELS}ə]ñ?{C})ə({C}[{VOWELS}ə].*)", sound):
        # Ain after a spoken vowel keeps its own vowel (sā'atoñ), but for a'a, which is one long.
        if match[1].endswith("'") and not match[1].endswith("ə'"):
            sound = f"{match[1]}a{match[2]}"
        else:
            sound = match[1] + match[2]
    return sound.replace("ə", "a")


def _settle(sound: str) -> str:
    sound = sound.replace("i'e", "iye")
    sound = re.sub(f"^({C}?[iu][mn])h(?=[āeīo])", r"\1ʰ", sound)  # tumheñ, unhīñ
    sound = re.sub(f"e(?=h{C})", "ĕ", sound)  # mehr, ehsān
    return re.sub(f"o(?=h{C})", "ŏ", sound)


_FROM_ROMAN = {
    "chchh": "ccʰ", "cchh": "ccʰ", "chh": "cʰ", "cch": "ccʰ", "ch": "c", "sh": "ś", "zh": "ž",
    "ḳh": "x", "ġh": "ġ", "KH": "x", "ph": "pʰ", "aa": "ā", "ii": "ī", "ee": "ī", "uu": "ū",
    "oo": "ū", "ai": "ɛ", "ei": "e", "au": "ɔ", "ou": "ɔ", "T": "ṭ", "D": "ḍ", "Ḍ": "ṛ", "R": "ṛ",
    ".n": "ñ", "N": "ñ", "ṅ": "ñ", "ṁ": "ñ", "ṃ": "ñ", "w": "v", "c": "k", "ē": "e", "ō": "o",
    "ḳ": "x", ".": "'",
}  # fmt: skip
_ROMAN_UNIT = re.compile(
    "|".join(re.escape(unit) for unit in sorted(_FROM_ROMAN, key=len, reverse=True)) + "|."
)
_PHONEMES = set(VOWELS + "kgcjṭḍṇtdnpbmyrlvśṣshqxġzžfṛñʰ'")


def from_roman(word: str) -> str:
    """The sound that Rekhta's or everyday Roman spells. Vowels not marked long are left short."""
    if word.isupper() or (word[0] in "RN" and word[1:].islower()):
        word = word.lower()
    word = re.sub("KH|[^TDḌRN]", lambda m: m[0] if m[0] == "KH" else m[0].lower(), word)
    # Rekhta writes ain as `.a`: it lengthens a vowel (va.ada, sho.ala) or closes a word (sham.a).
    word = re.sub(r"(?<!a)a\.a(?=[^aeiouāīū.]h?(?:[aeiouāīū]|$))", "ā", word)
    word = re.sub(r"(?<=[eo])(?:\.a|')(?=[^aeiouāīū.](?:[aeiouāīū]|$))", "", word)
    word = re.sub(r"\.a$", "'", word)
    sound = "".join(_FROM_ROMAN.get(unit) or _phoneme(unit) for unit in _ROMAN_UNIT.findall(word))
    sound = re.sub("(?<=[kgjṭḍtdbṛ])h", "ʰ", sound)
    sound = re.sub(f"(?<={V})(?={V})", "'", sound).replace("'h", "h").lstrip("'")
    sound = re.sub("(?<=[aiu])ñ(?=[gj])", "n", sound)  # rañg
    if len(re.findall(V, sound)) > 1 or sound.endswith("ñ"):
        sound = re.sub("[aiu](?=ñ?$)", lambda m: lengthened(m[0]), sound)
    return _settle(sound)


def _phoneme(letter: str) -> str:
    bare = letter if letter in _PHONEMES else unicodedata.normalize("NFD", letter)[0]
    return bare if bare in _PHONEMES else ""


def lengthened(vowel: str) -> str:
    return vowel.translate(_LENGTHEN)


def shortened(vowel: str) -> str:
    return vowel.translate(_SHORTEN)


_LENGTHEN = str.maketrans("aiuĕŏ", "āīūeo")
_SHORTEN = str.maketrans("āīūeoɛɔ", "aiuĕŏĕŏ")
_TO_ROMAN = str.maketrans(
    {"c": "ch", "ś": "sh", "ṣ": "sh", "ž": "zh", "x": "ḳh", "ġ": "ġh", "ʰ": "h"}
    | {"ɛ": "ai", "ɔ": "au", "ĕ": "e", "ŏ": "o"}
)


@lru_cache(maxsize=1 << 16)
def to_roman(sound: str) -> str:
    """Roman with diacritics. A dot parts letters that would be read as one (ga.ī, sub.h)."""
    sound = re.sub("(?<=[kgcjṭḍtdbpsṛ])(?=h)", ".", sound)
    sound = re.sub(f"(?<=[aā])'(?=[aāiīuūe])|(?<=[^{VOWELS}])'(?={V})", ".", sound)
    return re.sub(f"'(?={V})", "", sound).translate(_TO_ROMAN)


def everyday(roman: str) -> str:
    """Roman with diacritics, as most people would type it."""
    return roman.replace("eñ", "ein").translate(_EVERYDAY).lower()


_EVERYDAY = str.maketrans("āīūñḳġṭḍḌṛṇv", "aiunkgtdrrnw", ".'")
_COARSE = str.maketrans("āīūĕŏɛɔṭḍṛṇṣqxġžñ", "aiueoeotddnśkkgzn", "ʰ'")


def coarse(sound: str) -> str:
    """What everyday Roman still shows of a sound."""
    return re.sub(r"(.)\1", r"\1", sound.replace("pʰ", "f").translate(_COARSE))


def loose_sound(sound: str) -> str:
    """A key shared by the ways people romanise a word: its firm consonants and vowel edges."""
    key = re.sub("(?<=[aeiou])[nhy]+$|(?<=[aeiou])n(?=[^aeiou])", "", coarse(sound))
    key = re.sub("(?<=.)[hy]", "", key).replace("d", "r").replace("c", "k")
    return re.sub("^[aeiou]+|[aeiou]+$", "_", re.sub("(?<=[^aeiou])[aeiou]+(?=[^aeiou])", "", key))
