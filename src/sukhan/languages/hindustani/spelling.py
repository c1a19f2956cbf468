"""Text in any of the three scripts, cut into words whose spelling is normalised."""

import re
import unicodedata
from functools import lru_cache
from typing import Literal, NamedTuple

from sukhan.errors import InputError

Script = Literal["urdu", "devanagari", "roman"]
SCRIPTS: tuple[Script, ...] = ("urdu", "devanagari", "roman")

# Whatever stores normalised words records this, and is rebuilt when it changes.
NORMALISATION = 1

ZER = "\u0650"
TAKHALLUS_SIGN = "\u0614"
QUOTES = "'‘’ʼʻʿ`´"
_INVISIBLE = "\u00ad\u200b\u200d-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff\u061c"
_URDU = "\u0621-\u063f\u0641-\u064a\u0671-\u06d3\u06d5\ufb50-\ufd3d\ufdf2\ufe70-\ufefc"
_URDU_MARKS = "\u0610-\u061a\u0640\u064b-\u065f\u0670\u06d6-\u06ed"
_NAGARI = "\u0900-\u0963\u0971-\u097f"
_LATIN = "A-Za-z\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u024f\u1e00-\u1eff"
# A dot inside a Roman word marks a hiatus (ga.ī), unless a new sentence starts after it.
_INNER_DOT = r"(?:(?<![a-z])\.|\.(?![A-Z]))"
_WORD = re.compile(
    rf"(?P<urdu>[{_URDU}](?:[{_INVISIBLE}]*[{_URDU}{_URDU_MARKS}])*)"
    rf"|(?P<devanagari>[{_NAGARI}](?:[{_INVISIBLE}\u200c{QUOTES}]*[{_NAGARI}])*)"
    rf"|(?P<roman>[{_LATIN}](?:[{_INVISIBLE}{QUOTES}]*{_INNER_DOT}?[{_LATIN}\u0300-\u036f])*)"
)
_UNSEEN = re.compile(f"[{_INVISIBLE}\u200c\u0610-\u061a\u0640]")
_MARKS = re.compile(f"[{_URDU_MARKS}]")
_QUOTE = re.compile(f"[{QUOTES}]+")
_LOOKALIKES = str.maketrans(
    {"ي": "ی", "ى": "ی", "ك": "ک", "ڪ": "ک", "ة": "ۃ", "ۀ": "ۂ", "ە": "ہ", "ۓ": "ئے"}
    | {"أ": "ا", "إ": "ا", "ٱ": "ا", "ې": "ی"}
)
HYPHENS = "-‐‑–"


class Token(NamedTuple):
    """A written word. `key` is its normal spelling; `written` also keeps vowel marks and case."""

    key: str
    written: str
    script: Script
    start: int
    end: int
    izafat: bool = False
    hyphenated: bool = False
    takhallus: bool = False


def tokens(line: str) -> list[Token]:
    """The words of a line. `hyphenated` says that a hyphen ties a word to the one before."""
    found: list[Token] = []
    for match in _WORD.finditer(line):
        script: Script = match.lastgroup  # type: ignore[assignment]
        start, end = match.span()
        key, written, izafat = normalise(match[0], script)
        if not key:
            continue
        gap = line[found[-1].end : start].strip(QUOTES) if found else ""
        quoted = start > 0 and line[start - 1] in QUOTES and line[end : end + 1] in tuple(QUOTES)
        takhallus = quoted or TAKHALLUS_SIGN in match[0]
        hyphenated = len(gap) == 1 and gap in HYPHENS
        found.append(Token(key, written, script, start, end, izafat, hyphenated, takhallus))
    return found


@lru_cache(maxsize=1 << 17)
def normalise(word: str, script: Script) -> tuple[str, str, bool]:
    """A word's key, its form with marks and case kept, and whether it shows an izafat."""
    written = unicodedata.normalize("NFKC", _UNSEEN.sub("", word))
    if script == "roman":
        written = _QUOTE.sub("'", written)
        return written.lower(), written, False
    if script == "devanagari":
        written = _QUOTE.sub("", written)
        return written, written, False
    written = written.replace(" ", "").translate(_LOOKALIKES).replace("ه\u0654", "ۂ")
    written = re.sub("ئہ$", "ۂ", written)
    izafat = len(written) > 2 and written.endswith((ZER, "ۂ", "\u0654", ZER + "\u0651", "ہء"))
    if izafat:
        written = re.sub(f"[{ZER}\u0654]+(?=\u0651?$)|(?<=ہ)ء$", "", written)
    written = written.replace("ۂ", "ہ").replace("ی\u0654", "ئ")
    if len(written) > 2 and written.endswith("ئ") and written[-2] not in "اوگآ":
        written, izafat = written[:-1] + "ی", True
    return _MARKS.sub("", written), written, izafat


def find_script(name: str, option: str = "--script") -> Script:
    for script in SCRIPTS:
        if script == name.lower():
            return script
    raise InputError(f"{option} must be one of {', '.join(SCRIPTS)}.")


def script_of(text: str) -> Script | None:
    """The script that most of the words are in."""
    scripts = [match.lastgroup for match in _WORD.finditer(text)]
    return max(SCRIPTS, key=scripts.count) if scripts else None


_LOOSE_URDU = str.maketrans("ھهۃںےئؤآ", "ہہہنییوا", "ء ")
_LOOSE_NAGARI = str.maketrans("ँॉऑषण", "ंाआशन", "़ ऽ")


def loose(key: str, script: Script) -> str:
    """An Urdu or Devanagari key without the distinctions that writers often neglect."""
    if script == "urdu":
        return key[:-1].translate(_LOOSE_URDU) + key[-1].translate(_LOOSE_URDU | _KEPT_AT_END)
    key = re.sub("[नमणङञ]्(?=[क-धप-भसशव])", "ं", key.translate(_LOOSE_NAGARI))
    key = re.sub("(?<=.)ये", "ए", re.sub("(?<=.)यी", "ई", key))
    return key.replace("्", "").replace("-", "")


_KEPT_AT_END = str.maketrans("ےں", "ےں")

_CONSONANT_CLASSES = {
    "k": "کقخ कख kqxḳ",
    "g": "گغ गघ gġ",
    "j": "جزذضظژ जझ jz",
    "c": "چ चछ c",
    "t": "تطٹۃ तथटठ tṭ",
    "d": "دڈڑر दधडढरृऋ dḍṛr",
    "p": "پف पफ pf",
    "b": "ب बभ b",
    "m": "م म m",
    "l": "ل ल l",
    "s": "سصثش सशष sśṣ",
}
_CLASS_OF = {
    letter: name
    for name, letters in _CONSONANT_CLASSES.items()
    for letter in letters
    if letter != " "
}


def skeleton(text: str) -> str:
    """The consonants that every script writes, so that a line matches its transliterations."""
    classes = "".join(
        [
            _CLASS_OF.get(c, "")
            for c in unicodedata.normalize("NFKC", text).lower().translate(_LOOKALIKES)
        ]
    )
    return re.sub(r"(.)\1+", r"\1", re.sub("m(?=[bp])", "", classes))
