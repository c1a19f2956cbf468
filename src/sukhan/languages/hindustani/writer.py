"""Words written out in a script."""

from collections.abc import Collection, Mapping, Sequence

from sukhan.languages.hindustani.lexicon import CLITICS, IZAFAT, Lexicon, Word
from sukhan.languages.hindustani.spelling import TAKHALLUS_SIGN, ZER, Script


def write(
    words: Sequence[Word],
    script: Script,
    lexicon: Lexicon,
    names: Collection[int] = (),
    typed: Mapping[int, str] = {},
    marks: Mapping[int, str] = {},
) -> str:
    """The words at `names` are marked as a takhallus; those in `typed` keep the poet's spelling."""
    text = ""
    for at, word in enumerate(words):
        if word == IZAFAT and script == "urdu":
            text = with_izafat(text, words[at - 1])
            continue
        spelt = typed.get(at) or getattr(word, script)
        if at in names:
            spelt = marked_as_takhallus(spelt, script)
        text += (
            (joint(words[at - 1], word, script, lexicon) if at else "") + spelt + marks.get(at, "")
        )
    return text


def joint(first: Word, second: Word, script: Script, lexicon: Lexicon) -> str:
    """What stands between two words: a space, or the hyphen of an izafat or a compound."""
    if script == "urdu":
        return " "
    hyphens = lexicon.index("hyphens")
    compound = first.devanagari in hyphens or f"{first.devanagari} {second.devanagari}" in hyphens
    return "-" if compound or first in CLITICS or second in CLITICS else " "


def with_izafat(urdu: str, host: Word) -> str:
    """Urdu text that ends in `host`, with the sign of an izafat after it."""
    if host.sound[-1] in "āūo" and urdu.endswith(("ا", "آ", "و")):
        return urdu + "ئے"
    return urdu[:-1] + "ۂ" if urdu.endswith("ہ") and host.sound[-1] != "h" else urdu + ZER


def marked_as_takhallus(name: str, script: Script) -> str:
    return name + TAKHALLUS_SIGN if script == "urdu" else f"'{name}'"
