"""Words from lines that exist in all three scripts."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from sukhan.languages.hindustani import sounds
from sukhan.languages.hindustani.lexicon import ATF, IZAFAT, Word
from sukhan.languages.hindustani.spelling import Token, skeleton, tokens

_skeleton = cache(skeleton)


class Triple(NamedTuple):
    """One word, with the keys that the line spelt it by."""

    word: Word
    roman: str
    takhallus: bool = False


def parallel_words(urdu: str, devanagari: str, roman: str) -> list[Triple] | None:
    """The line's words, or None if the versions disagree."""
    nagari, latin = tokens(devanagari), tokens(roman)
    if len(nagari) != len(latin) or not nagari:
        return None
    written = [at for at, token in enumerate(nagari) if not _is_clitic(token, "ए")]
    groups = _pair([token.key for token in tokens(urdu)], [nagari[at].key for at in written])
    if groups is None:
        return None
    triples: list[Triple] = []
    for spelling, first, count in groups:
        span = written[first : first + count]
        if span[-1] - span[0] >= count:
            return None
        izafat = span[-1] + 1 < len(nagari) and _is_clitic(nagari[span[-1] + 1], "ए")
        if izafat and nagari[span[-1]].key[-1] not in "एयै":
            spelling = spelling.removesuffix("ئے") or spelling
        if spelling == ATF.urdu and nagari[span[0]].key == ATF.devanagari:
            word = ATF
        else:
            sound = "".join(_sound(nagari[at].key, latin[at].written) for at in span)
            word = Word(spelling, "-".join(nagari[at].key for at in span), sound)
        roman_key = " ".join(latin[at].key for at in span)
        triples.append(Triple(word, roman_key, nagari[span[0]].takhallus))
        if izafat:
            triples.append(Triple(IZAFAT, "e"))
    return triples


def _is_clitic(token: Token, letter: str) -> bool:
    return token.key == letter and token.hyphenated


@cache
def _sound(devanagari: str, roman: str) -> str:
    """Devanagari has the vowels; Roman says which inherent ones are spoken."""
    heard = sounds.coarse(sounds.from_roman(roman))
    usual = sounds.from_devanagari(devanagari)
    if re.search(r"[aeo]\.a", roman) and not usual.endswith("a'"):
        return usual
    if usual.endswith("a'") and len(usual) > 4:
        return usual[:-2] + "'"
    return min(
        sounds.devanagari_sounds(devanagari),
        key=lambda sound: Levenshtein.distance(sounds.coarse(sound), heard),
    )


def _pair(urdu: Sequence[str], nagari: Sequence[str]) -> list[tuple[str, int, int]] | None:
    """Match words one to one, two to one or one to two: (Urdu, first Devanagari, how many)."""
    best: dict[tuple[int, int], tuple[float, list[tuple[str, int, int]]]] = {(0, 0): (0.0, [])}
    for i in range(len(urdu)):
        for j in range(max(0, i - 3), min(len(nagari), i + 4)):
            if (i, j) not in best:
                continue
            for took, gave in ((1, 1), (2, 1), (1, 2)):
                left, right = " ".join(urdu[i : i + took]), "".join(nagari[j : j + gave])
                if (
                    i + took > len(urdu)
                    or j + gave > len(nagari)
                    or _skeleton(left) != _skeleton(right)
                ):
                    continue
                mismatch = abs(len(left) - (took - 1) - _letters(right))
                cost = best[i, j][0] + mismatch + (took + gave - 2)
                if mismatch <= 2 and cost < best.get((i + took, j + gave), (1e9,))[0]:
                    best[i + took, j + gave] = (cost, [*best[i, j][1], (left, j, gave)])
    done = best.get((len(urdu), len(nagari)))
    return done[1] if done else None


@cache
def _letters(devanagari: str) -> int:
    """About how many letters the word has in Urdu script."""
    sound = sounds.from_devanagari(devanagari)
    return sum(c not in sounds.SHORT_VOWELS for c in sound) + (sound[:1] in "aiuīūeoɛɔ")
