"""Finding words: qafiyas, words of near meaning, and likelier spellings."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import islice
from typing import NamedTuple

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import DamerauLevenshtein

from sukhan.errors import InputError
from sukhan.languages.hindustani import bundled, qafiya, sounds
from sukhan.languages.hindustani.bahr import read_signs
from sukhan.languages.hindustani.lexicon import CLITICS, Word
from sukhan.languages.hindustani.reader import Reader
from sukhan.languages.hindustani.senses import SHUNNED_TAGS
from sukhan.languages.hindustani.spelling import Script, Token, script_of
from sukhan.languages.hindustani.topic import nearness, topic_vectors
from sukhan.prosody.reading import APART, plain

# From best to weakest: the same sound and letters; the same sound in other Urdu letters; only the
# last vowel, which is enough once a matla has set so loose a rhyme.
KINDS = ("exact", "sauti", "vowel")
_USUAL = 2.5
_LONGEST = 200


class RhymeWord(NamedTuple):
    word: str
    kind: str
    pattern: str
    roman: str
    rhymes_with: str  # the reading of the given word that it answers


class ScoredWord(NamedTuple):
    word: str
    score: float
    pattern: str
    roman: str


def rhymes(
    text: str,
    weight: str | None,
    topic: str | None,
    script: Script | None,
    most: int,
    reader: Reader,
) -> list[RhymeWord]:
    tokens = reader.tokens(_short(text))
    if len(tokens) != 1:
        raise InputError("Give one Urdu or Hindi word to find qafiyas for.")
    token, wanted = tokens[0], _weight(weight)
    options = reader.candidates(token.written, token.script, token.key.isascii(), False)
    ways = [
        reader.lexicon.spell(c.word)
        for c in options
        if not c.izafat and c.cost < options[0].cost + 2.5
    ]
    found: dict[Word, tuple[int, Word]] = {}
    for way in ways:
        deep = qafiya.stem_rhyme(way)
        for word in _by_ending()[qafiya.ending(way)]:
            if all(word.sound != other.sound for other in ways):
                same_letters = qafiya.letters(word, deep) == qafiya.letters(way, deep)
                one_syllable = deep == qafiya.ending(way)
                kind = (not same_letters) if one_syllable or qafiya.stem_rhyme(word) == deep else 2
                found[word] = min(found.get(word, (kind, way)), (int(kind), way))
    words = sorted(found, key=lambda word: (found[word][0], word.id))
    if topic is not None:
        vectors = topic_vectors(_short(topic), reader, bundled.senses())
        near = dict(
            zip(
                words,
                nearness(vectors, bundled.senses(), np.array([w.id for w in words], int)),
                strict=True,
            )
        )
        words.sort(key=lambda word: 0.15 * found[word][0] - near[word])
    return [
        RhymeWord(
            getattr(word, script or token.script),
            KINDS[found[word][0]],
            pattern,
            word.roman,
            found[word][1].roman,
        )
        for word, pattern in islice(_weighing(words, wanted), most)
    ]


def related(
    topic: str, weight: str | None, script: Script | None, most: int, reader: Reader
) -> list[ScoredWord]:
    senses, lexicon, wanted = bundled.senses(), reader.lexicon, _weight(weight)
    ids = np.array(
        [id for id, tag in enumerate(senses.tags) if tag not in ("", "g", "b", *SHUNNED_TAGS)]
    )
    near = dict(
        zip(
            ids.tolist(),
            nearness(topic_vectors(_short(topic), reader, senses), senses, ids).tolist(),
            strict=True,
        )
    )
    own = {
        arc.word for arc in reader.read(topic).likeliest() if not senses.is_english(arc.word.roman)
    }
    ranked = sorted(
        (id for id in near if near[id] > 0.2), key=lambda id: 0.03 * np.log(id) - near[id]
    )
    words = (word for word in map(lexicon.__getitem__, ranked) if word not in own)
    return [
        ScoredWord(
            getattr(word, script or script_of(topic) or "roman"),
            round(near[word.id], 3),
            pattern,
            word.roman,
        )
        for word, pattern in islice(_weighing(words, wanted), most)
    ]


def spellings(token: Token, reader: Reader, most: int = 3) -> list[str]:
    """Known words a slip or two away, the nearest and commonest first."""
    lexicon, senses = reader.lexicon, bundled.senses()
    near = process.extract(
        token.key,
        _keys(token.script),
        scorer=DamerauLevenshtein.distance,
        score_cutoff=1 + (len(token.key) > 4),
        limit=200,
    )
    ranked = sorted(
        (4 * distance - np.log(lexicon.counts[id]), id)
        for key, distance, _ in near
        for id in islice(lexicon.spelt(key, token.script), 1)
        if senses.tags[id] not in SHUNNED_TAGS and id >= len(CLITICS)
    )
    spelt = dict.fromkeys(getattr(lexicon[id], token.script) for _, id in ranked)
    return [spelling for spelling in spelt if spelling != token.key][:most]


def weights(word: Word) -> list[str]:
    """The word's usual patterns, the fullest first."""
    readings = [
        r
        for r in bundled.lexicon().readings(word)
        if r.enters == r.leaves == APART and r.cost < _USUAL
    ]
    return [
        plain(r.pattern) for r in sorted(readings, key=lambda r: (r.pattern.endswith("-"), r.cost))
    ]


def _weighing(words: Iterable[Word], wanted: str | None) -> Iterable[tuple[Word, str]]:
    seen = set()
    for word in words:
        patterns = weights(word)
        if (wanted is None or wanted in patterns) and word.sound not in seen:
            seen.add(word.sound)
            yield word, wanted or patterns[0]


@cache
def _by_ending() -> dict[str, list[Word]]:
    """Words that verse has used, or that Urdu and Hindi prose share."""
    lexicon, tags = bundled.lexicon(), bundled.senses().tags
    index = defaultdict(list)
    for id in range(len(CLITICS), len(lexicon)):
        if tags[id] not in ("b", *SHUNNED_TAGS) and (tags[id] or lexicon.counts[id] >= 1):
            word = lexicon[id]
            if re.search(sounds.V, word.sound) and (tags[id] or lexicon.attested(word.urdu)):
                index[qafiya.ending(word)].append(word)
    return index


@cache
def _keys(script: Script) -> list[str]:
    return list(bundled.lexicon().index(script))


def _weight(weight: str | None) -> str | None:
    if weight is None:
        return None
    if not re.fullmatch("[-=]+", signs := read_signs(weight).replace(" ", "")):
        raise InputError(
            "--weight is a pattern of = (long) and - (short), or of 2 and 1, such as -== or 122."
        )
    return signs


def _short(text: str) -> str:
    if len(text) > _LONGEST:
        raise InputError(f"A word or topic may have {_LONGEST} characters; this has {len(text):,}.")
    return text
