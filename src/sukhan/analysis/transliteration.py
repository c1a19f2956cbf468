"""Transliteration against Rekhta's own versions of the same lines.

Words are what stands between spaces and hyphens. Vowel marks, the apostrophe for ain and the izafat
(which is scored apart) are left out; every other letter must match.
"""

from itertools import permutations

from rapidfuzz.distance import LCSseq

from sukhan.analysis.figure import Figure
from sukhan.languages.hindustani import bundled
from sukhan.languages.hindustani.reader import Reader
from sukhan.languages.hindustani.spelling import SCRIPTS, Script, tokens
from sukhan.library.poem import Poem
from sukhan.ustad.transliterate import transliterate

# Rekhta's Roman has two spellings for each long vowel, and capitals for retroflex consonants.
_ROMAN = (
    ("aa", "ā"),
    ("ii", "ī"),
    ("uu", "ū"),
    ("Ḍ", "ṛ"),
    ("T", "ṭ"),
    ("D", "ḍ"),
    ("a.a", "ā"),
    (".", ""),
    ("'", ""),
)


def measure(poems: list[Poem]) -> list[Figure]:
    reader, figures = Reader(bundled.lexicon()), []
    for source, target in permutations(SCRIPTS, 2):
        right = total = agreed = ours = theirs = 0
        for poem in poems:
            written = transliterate("\n".join(poem.texts[source]), target, reader).splitlines()
            for line, reference in zip(written, poem.texts[target], strict=True):
                (got, got_izafats), (wanted, izafats) = (
                    _words(line, target),
                    _words(reference, target),
                )
                right, total = right + LCSseq.similarity(got, wanted), total + len(wanted)
                agreed += LCSseq.similarity(got_izafats, izafats)
                ours, theirs = ours + len(got_izafats), theirs + len(izafats)
        figures.append(Figure(f"Words right, {source} to {target}", right / total, total))
        if (source, target) == ("urdu", "devanagari"):
            figures.append(
                Figure(
                    "Izafat restored from unmarked Urdu, F1",
                    2 * agreed / (ours + theirs),
                    theirs,
                    "",
                )
            )
    return figures


def _words(line: str, script: Script) -> tuple[list[str], list[str]]:
    """The line's words, and those that an izafat follows."""
    words: list[str] = []
    hosts = []
    for token in tokens(line):
        if token.hyphenated and token.key in ("ए", "e"):
            hosts += words[-1:]
            continue
        word = token.written if script == "roman" else token.key
        for theirs, ours in _ROMAN if script == "roman" else ():
            word = word.replace(theirs, ours)
        words.append(word)
    return words, hosts
