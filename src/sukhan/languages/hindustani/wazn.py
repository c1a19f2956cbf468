"""The weight (wazn) of a word: every way it can be said in verse, from its sound.

The rules here only propose. What each licence costs, in general and for each word, is counted from
the corpus, so `aur` may be one long while `daur` may not.
"""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from math import exp, inf, log

from sukhan.languages.hindustani.sounds import (
    LONG_VOWELS,
    SHORT_VOWELS,
    VOWELS,
    C,
    V,
    shortened,
    to_roman,
)
from sukhan.prosody.reading import APART, BOUND, ELIDED, LONG, SHORT, TAIL, Reading

_S = f"[{SHORT_VOWELS}]"
_L = f"[{LONG_VOWELS}]"

# Another way to say the inside of a word: its name, starting cost, place and change.
_VARIANTS = [
    (name, cost, re.compile(place), change)
    for name, cost, place, change in (
        ("short e or o", 2.0, "[eo](?=[h'])", None),
        ("long e or o", 4.1, "ĕ", "e"),
        ("long e or o", 4.1, "ŏ", "o"),
        ("short vowel before -gā", 2.5, "[eū](?=ñ?g[āeī]$)", None),
        ("inner vowel shortened", 7.5, f"{_L}(?=.*{V})", None),
        ("nasal unsounded", 5.0, f"(?<={_S})[nm](?={C})", "ñ"),
        ("nasal sounded", 4.5, f"(?<={V})ñ(?={C})", "n"),
        ("vowel dropped", 5.5, f"({V}ñ?{C}){_S}ñ?(?={C})", r"\1"),
        ("vowel added", 5.5, f"({_S}{C})(?={C})", r"\1a"),
        ("consonant doubled", 5.5, f"(?<={_S})([^{VOWELS}ñʰ'])(?=ʰ?{V})", r"\1\1"),
        ("consonant undoubled", 6.0, f"([^{VOWELS}])\\1", r"\1"),
        ("y sounded", 5.5, f"^({C})(?=[yvr])", r"\1i"),
        ("y merged", 5.5, f"^({C})[ai](?=y{V})", r"\1"),
        ("h unsounded", 5.5, "(?<=[mnl])h", "ʰ"),
        ("h sounded", 5.5, "(?<=[mn])ʰ", "h"),
        ("overlong shortened", 8.5, f"{_L}(?=ñ?{C}$)", None),
    )
]
GRAFT = "grafted to the next word"
STARTING_COSTS = {name: cost for name, cost, _, _ in _VARIANTS} | {
    "last he shortened": 0.2,
    "last ī shortened": 1.0,
    "last e shortened": 0.7,
    "last o shortened": 1.3,
    "last ā shortened": 1.8,
    "last āñ shortened": 6.0,
    "monosyllable shortened": 4.5,
    "last vowel lengthened": 5.0,
    "ain sounded": 0.5,
    "doubled before izafat": 4.0,
    "long before izafat": 3.0,
    "short before izafat": 2.5,
}
_GRAFT_COST = 1.2
# How many uses of a word it takes to outweigh the rules.
_TRUST = 2.0
# Of a licence dearer than this, one sighting and this share of the rest are put down to slips.
_DOUBTFUL = 4.0
_SLIPS = 0.012

_SYLLABLE = re.compile(f"({C}*?)({V})(ñ?)({C}*?)(?=(?:xv|{C})?{V}|$)")
_CONSONANT = re.compile(C)
_LAST_VOWEL = re.compile(f"({V})(ñ?)$")
_LAST_CONSONANT = re.compile(f"{C}$")
_GLIDE = re.compile(f"{_L}['y][ĕŏu]ñ?$")

Saying = tuple[str, tuple[str, ...]]


@lru_cache(maxsize=1 << 14)
def syllables(sound: str) -> tuple[str, tuple[str, ...]]:
    """The pattern of a sound and its syllables. An overlong syllable gives a long and a short."""
    pattern = ""
    parts: list[str] = []
    for onset, vowel, nasal, coda in _SYLLABLE.findall(sound):
        closing = _CONSONANT.findall(coda)
        kept = 0 if vowel in LONG_VOWELS else 1
        pattern += LONG if closing or not kept else SHORT
        parts.append(onset + vowel + nasal + "".join(closing[:kept]))
        if closing[kept:]:
            pattern += SHORT
            parts.append("".join(closing[kept:]))
    if pattern.endswith(SHORT) and (not _LAST_VOWEL.search(sound) or _GLIDE.search(sound)):
        pattern = pattern[:-1] + TAIL
    return pattern, tuple(parts)


def proposals(
    sound: str, urdu: str, costs: Mapping[str, float], limit: float = inf
) -> list[Reading]:
    """Every reading the rules allow, the cheapest of each pattern and link, at its rule cost."""
    best: dict[tuple[str, int], Reading] = {}
    for inner, inner_licences in _insides(sound, urdu, limit):
        for leaves, endings in ((APART, _endings(inner, urdu)), (BOUND, _stems(inner, urdu))):
            for said, last_licences in endings:
                licences = inner_licences + last_licences
                cost = sum(costs[licence] for licence in licences)
                pattern, parts = syllables(said)
                if leaves == BOUND:
                    pattern = pattern.replace(TAIL, SHORT)
                known = best.get((pattern, leaves))
                if pattern and (known is None or cost < known.cost):
                    best[pattern, leaves] = Reading(pattern, cost, APART, leaves, parts, licences)
    return list(best.values())


def readings(
    sound: str, urdu: str, costs: Mapping[str, float], seen: Mapping[str, int], limit: float
) -> tuple[Reading, ...]:
    """The word's readings, priced by the rules and by how often each was `seen` in verse."""
    proposed = proposals(sound, urdu, costs, limit)
    if seen.keys() - map(tally_key, proposed):
        proposed = proposals(sound, urdu, costs)
    found: list[Reading] = []
    for leaves in (APART, BOUND):
        group = [reading for reading in proposed if reading.leaves == leaves]
        slips = 1 + _SLIPS * sum(seen.get(tally_key(reading), 0) for reading in group)
        odds = [
            max(0, seen.get(tally_key(r), 0) - slips * (r.cost > _DOUBTFUL)) + _TRUST * exp(-r.cost)
            for r in group
        ]
        for reading, odd in zip(group, odds, strict=True):
            if (cost := log(max(odds) / odd)) <= limit:
                licences = reading.licences if cost else ()
                found.append(reading._replace(cost=cost, licences=licences))
    found += _grafted(found)
    if sound[:1] in VOWELS and not urdu.startswith("ع"):
        found += [reading._replace(enters=ELIDED) for reading in found]
    return tuple(sorted(found, key=lambda reading: reading.cost))


def tally_key(reading: Reading) -> str:
    """What the corpus counts a reading under."""
    return reading.pattern + ("e" if reading.leaves == BOUND else "")


def spell_syllables(reading: Reading) -> list[str]:
    return [to_roman(part) or "'" for part in reading.syllables]


def _grafted(found: list[Reading]) -> list[Reading]:
    """Readings that give their last consonant to a following vowel (alif-e-vasl)."""
    grafts = []
    for reading in found:
        said = "".join(reading.syllables)
        if reading.leaves == APART and reading.cost < _DOUBTFUL and _LAST_CONSONANT.search(said):
            pattern, parts = syllables(_LAST_CONSONANT.sub("", said))
            cost, licences = reading.cost + _GRAFT_COST, (*reading.licences, GRAFT)
            grafts.append(
                Reading(pattern.replace(TAIL, SHORT), cost, APART, ELIDED, parts, licences)
            )
    return grafts


def _insides(sound: str, urdu: str, limit: float) -> Iterator[Saying]:
    yield sound, ()
    if urdu.endswith("ع") and sound[-1] in LONG_VOWELS:
        yield sound + "'", ("ain sounded",)
    for name, cost, place, change in _VARIANTS:
        for match in place.finditer(sound) if cost <= limit else ():
            new = shortened(match[0]) if change is None else match.expand(change)
            yield sound[: match.start()] + new + sound[match.end() :], (name,)


def _endings(sound: str, urdu: str) -> Iterator[Saying]:
    yield sound, ()
    if not (last := _LAST_VOWEL.search(sound)):
        return
    stem, vowel, nasal = sound[: last.start()], last[1], last[2]
    if vowel in SHORT_VOWELS:
        yield stem + "āīūeo"[SHORT_VOWELS.index(vowel)] + nasal, ("last vowel lengthened",)
        return
    if not re.search(V, stem):
        licence = "monosyllable shortened"
    elif urdu.endswith("ہ"):
        licence = "last he shortened"
    elif vowel == "ā":
        licence = f"last ā{nasal} shortened"
    else:
        licence = f"last {'ī' if vowel == 'ī' else 'e' if vowel in 'eɛ' else 'o'} shortened"
    yield stem + shortened(vowel) + nasal, (licence,)


def _stems(sound: str, urdu: str) -> Iterator[Saying]:
    """What is left of a word before izafat or vāo-e-atf, which takes its last consonant."""
    if not (last := _LAST_VOWEL.search(sound)):
        yield _LAST_CONSONANT.sub("", sound), ()
        if re.fullmatch(f"{C}?{_S}{C}", sound):
            yield sound, ("doubled before izafat",)
        return
    short = sound[: last.start()] + shortened(last[1])
    if last[2]:
        yield sound[:-1], ()
    elif last[1] in "āūo" and not urdu.endswith("ہ"):
        yield sound, ()
        yield short, ("short before izafat",)
    else:
        yield short, ()
        yield sound, ("long before izafat",)
