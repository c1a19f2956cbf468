"""Which words a written token may be."""

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from math import exp, log
from pathlib import Path
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from sukhan.languages.hindustani import sounds
from sukhan.languages.hindustani.lexicon import CLITICS, Lexicon, Word
from sukhan.languages.hindustani.spelling import Script, loose, normalise

MOST_CANDIDATES = 5
GUESS_COST = 1.5
_MARGIN = 7.5


class Candidate(NamedTuple):
    """A word that a token may be. `before` is another word run together with it."""

    word: Word
    cost: float
    izafat: bool = False
    before: Word | None = None


def candidates(
    lexicon: Lexicon, written: str, script: Script, everyday: bool = False, doubt: bool = False
) -> list[Candidate]:
    """The likely words, cheapest first.

    `everyday` Roman need not mark long vowels. With `doubt`, even a known spelling gets guesses.
    """
    if everyday and written.istitle():
        written = written.lower()  # this capital marks no retroflex
    key = " ".join(normalise(part, script)[0] for part in written.split())
    found = _known(lexicon, key, written, script, everyday)
    text = written if script == "roman" else key
    stem = _izafat_stem(key, script)
    if stem and (script == "urdu" or not found):
        stems = _known(lexicon, stem, stem, script, everyday)
        if not stems and not found and script == "urdu":
            stems = _guessed(lexicon, stem, script, False)
        found += [candidate._replace(izafat=True) for candidate in stems]
    if not any(candidate.cost < 2 and not candidate.izafat for candidate in found):
        extra = 2.0 * any(candidate.izafat for candidate in found)
        found += _guessed(lexicon, text, script, everyday, extra)
        found += _run_together(lexicon, key, script)
    elif doubt and lexicon.counts[found[0].word.id] < 30:
        found += _guessed(lexicon, text, script, everyday, 2.0)
    if written != key and script == "urdu":
        found = _obey_marks(lexicon, found, key, written)
    best: dict[tuple[str, str, bool], Candidate] = {}
    for candidate in sorted(found, key=lambda candidate: candidate.cost):
        best.setdefault((candidate.word.sound, candidate.word.urdu, candidate.izafat), candidate)
    return list(best.values())[: MOST_CANDIDATES + 3 * doubt]


@cache
def _respellings() -> dict[str, dict[str, str]]:
    return tomllib.loads(Path(__file__).with_name("respellings.toml").read_text(encoding="utf-8"))


def _known(
    lexicon: Lexicon, key: str, written: str, script: Script, everyday: bool
) -> list[Candidate]:
    key = _respellings()["same"].get(key, key)
    odds = lexicon.spelt(key, script)
    unfamiliar = 0.0
    if script == "roman":
        distances = _sounding_like(lexicon, sounds.from_roman(written), everyday)
        if not odds:
            unfamiliar = max(0.0, min(distances.values(), default=0.0) - (1.5 if everyday else 0.0))
        for id, distance in distances.items():
            odds[id] = odds.get(id, 0.0) + 0.3 * lexicon.counts[id] ** 0.8 * exp(-1.3 * distance)
            if not everyday:
                odds[id] *= exp(-min(distance, 3.0))
    elif script == "devanagari" or not odds:
        near = lexicon.resembling(loose(key, script), script)
        if script == "devanagari" and not odds:
            # Halants are often left off, but prakār is not therefore parkār.
            ways = set(map(sounds.coarse, sounds.devanagari_sounds(key.replace("़", ""))))
            bare = (sounds.from_devanagari(lexicon[id].devanagari.replace("़", "")) for id in near)
            unfamiliar = 3.0 * ways.isdisjoint(map(sounds.coarse, bare))
        for id in near:
            spelling = getattr(lexicon[id], script)
            # A nukta is often left off, but seldom added by mistake.
            added_nukta = key.count("़") > spelling.count("़")
            distance = Levenshtein.distance(key, spelling) + 4 * added_nukta
            odds[id] = odds.get(id, 0.0) + lexicon.counts[id] * exp(-2.0 * distance)
    if not odds or unfamiliar > 4:
        return []
    for id in list(lexicon.spelt(_respellings()["may_be"].get(key, ""), script))[:1]:
        odds[id] = 0.15 * max((odd for other, odd in odds.items() if other != id), default=1.0)
    most = max(odds.values())
    costs = sorted((log(most / odd), id) for id, odd in odds.items() if odd > most * exp(-_MARGIN))
    return [Candidate(lexicon[id], cost + unfamiliar) for cost, id in costs]


def _sounding_like(lexicon: Lexicon, typed: str, everyday: bool) -> dict[int, float]:
    """The ids of the words that Roman letters may mean, each with its distance."""
    distances: dict[int, float] = {}
    # Before b, everyday Roman writes a nasal vowel with m: sambhālā, sañbhālā.
    for sound in dict.fromkeys((typed, typed.replace("mb", "ñb") if everyday else typed)):
        for id in lexicon.resembling(sounds.loose_sound(sound), "roman"):
            distances.setdefault(id, _distance(sound, lexicon[id].sound, everyday))
    return distances


def _distance(typed: str, sound: str, everyday: bool) -> float:
    """How unlikely it is that someone who meant `sound` typed what sounds like `typed`."""
    rough = Levenshtein.distance(sounds.coarse(typed), sounds.coarse(sound))
    fine = Levenshtein.distance(typed, sound)
    vague = Levenshtein.distance(*(sounds.coarse(s).translate(_VAGUE) for s in (typed, sound)))
    too_long = sum(typed[:-1].count(vowel) > sound.count(vowel) for vowel in "āīū")
    ends_apart = sounds.coarse(typed)[-1:] != sounds.coarse(sound)[-1:] and typed[-1:] in "āīūo"
    return (
        2.5 * ends_apart
        + (0.4 if everyday else 1.5) * fine
        + 1.2 * rough
        + 1.8 * vague
        + 2.5 * too_long
    )


_VAGUE = str.maketrans("eiod", "aaur", "y")


def _izafat_stem(key: str, script: Script) -> str:
    """The word that is left if the token's ending is an izafat: havā-e, or darde for dard-e."""
    ending = {"urdu": "(?<=[اوآ])[ئی]ے$", "devanagari": "(?<=..)[ेए]$", "roman": r"(?<=..)[.'y]?e$"}
    stem, changes = re.subn(ending[script], "", key)
    return stem if changes else ""


def _guessed(
    lexicon: Lexicon, text: str, script: Script, everyday: bool, extra: float = 0.0
) -> list[Candidate]:
    if script == "urdu":
        text = re.sub("(?<=[بپتٹجچدڈڑکگ])ه(?=.)", "ھ", text).replace("ه", "ہ")
        guesses = lexicon.guess("urdu-sound", text.replace(" ", ""))
        words = [(Word(text, "", sound), cost) for sound, cost in guesses]
    elif script == "devanagari":
        words = [(Word("", text, sounds.from_devanagari(text)), 0.0)]
    else:
        sound = sounds.from_roman(text.replace(" ", ""))
        sayings = [(sound, 0.0), *(_other_lengths(sound) if everyday or text.isascii() else ())]
        words = [(Word("", "", said), cost) for said, cost in sayings]
    return [
        Candidate(word, GUESS_COST + extra + cost)
        for word, cost in words
        if re.search(sounds.V, word.sound)
    ]


def _other_lengths(sound: str) -> Iterator[tuple[str, float]]:
    """The sound with its vowels at the lengths that everyday Roman leaves unmarked."""
    for at, vowel in enumerate(sound):
        if vowel in "aiu":
            yield sound[:at] + sounds.lengthened(vowel) + sound[at + 1 :], 1.5
    closed = re.sub(f"[eo](?={sounds.C}({sounds.C}|$))", lambda m: sounds.shortened(m[0]), sound)
    yield closed, 1.0
    yield re.sub("[iu]", lambda m: sounds.lengthened(m[0]), closed, count=1), 1.0


def _run_together(lexicon: Lexicon, key: str, script: Script) -> list[Candidate]:
    """The likeliest cut of an unknown token into two common words."""
    cuts = []
    for at in range(2, len(key) - 1):
        first, second = lexicon.spelt(key[:at], script), lexicon.spelt(key[at:], script)
        if first and second:
            (before, n), (after, m) = next(iter(first.items())), next(iter(second.items()))
            if min(n, m) >= 5 and before >= len(CLITICS) <= after:
                cost = max(0.5, 8.0 - 0.5 * log(n * m) - 0.5 * min(at, len(key) - at))
                cuts.append(Candidate(lexicon[after], cost, before=lexicon[before]))
    return sorted(cuts, key=lambda candidate: candidate.cost)[:1]


_LETTER_SOUNDS = dict(
    zip(
        "بپتٹثجچحخدڈذرڑزژسشصضطظغفقکگلمنوہی",
        "b p t ṭ s j c h x d ḍ z r ṛ z ž s śṣ s z t z ġ f q k g l m nmṇ v h y".split(),
        strict=True,
    )
)
_MARK_SOUNDS = {"\u064e": "aāɛɔ", "\u0650": "iīĕe", "\u064f": "uūŏ"}
_MARKED = re.compile("(^[اع]|[^\u064b-\u0652ھ])ھ?(\u0651?)([\u064e-\u0650\u0652]?)(\u0651?)")
_JAZM = "\u0652"
_CONTRADICTION = 9.0
# A known word stays in the running against a guess, since the marks may be conventional (ḳhvāb).
_OVERRULED = 3.0


def _obey_marks(
    lexicon: Lexicon, found: list[Candidate], key: str, written: str
) -> list[Candidate]:
    """Charge for each mark that a candidate contradicts. If all do, guess a word that does not."""
    wanted = list(_marked_sounds(written))

    def misses(candidate: Candidate) -> int:
        return sum(not re.search(part, candidate.word.sound) for part in wanted)

    least = min(map(misses, found), default=0)
    found = [c._replace(cost=c.cost + _CONTRADICTION * (misses(c) - least)) for c in found]
    obedient = [c for c in _guessed(lexicon, key, "urdu", False) if not misses(c)] if least else []
    if obedient:
        return [obedient[0]._replace(cost=0.0)] + [
            c._replace(cost=c.cost + _OVERRULED) for c in found
        ]
    return found


def _marked_sounds(written: str) -> Iterator[str]:
    """For each zabar, zer, pesh, jazm and tashdid, a pattern that the word's sound should hold."""
    for match in _MARKED.finditer(written):
        letter, mark, doubled = match[1], match[3], match[2] or match[4]
        if letter not in _LETTER_SOUNDS and match.start() > 0:
            continue
        onset = f"[{_LETTER_SOUNDS[letter]}]" if letter in _LETTER_SOUNDS else "^"
        if doubled and letter not in "یو":
            yield onset * 2
        if mark in _MARK_SOUNDS:
            yield f"{onset}ʰ?[{_MARK_SOUNDS[mark]}]"
        elif mark == _JAZM and letter not in "ایونعہ":
            yield f"{onset}(?!ʰ?{sounds.V})"
