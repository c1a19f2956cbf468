"""Repair, measured on real Urdu lines broken in the ways that a learner breaks them."""

from contextlib import suppress
from random import Random
from time import process_time

from sukhan.analysis.figure import Figure, share
from sukhan.analysis.scansion import with_metres
from sukhan.api.composing import repair, suggest
from sukhan.errors import UnmetRequestError
from sukhan.languages.hindustani import bundled
from sukhan.languages.hindustani.reader import Reader
from sukhan.languages.hindustani.spelling import tokens
from sukhan.library.poem import Poem
from sukhan.ustad.hearing import hear


def measure(poems: list[Poem], count: int, seed: int) -> list[Figure]:
    reader, rng = Reader(bundled.lexicon()), Random(seed)
    sound = [
        (line.text, metre)
        for poem, metre in with_metres(poems, reader)
        if metre
        for line in hear(poem.texts["urdu"], reader, [metre]).lines
        if line.fit
    ]
    vocabulary = [word for text, _ in sound for word in text.split()]
    mended, restored, foreseen, mending, suggesting = [], [], [], 0.0, 0.0
    for text, metre in rng.sample(sound, len(sound)):
        broken = _broken(text.split(), vocabulary, rng)
        if hear([broken], reader, [metre]).lines[0].fit:
            continue
        words = text.split()
        cut = rng.randrange(1, len(words))
        began = process_time()
        cures = repair(broken, metre=metre.id, most=3)[0].lines[0].suggestions
        between = process_time()
        offered = []
        with suppress(UnmetRequestError):
            offered = suggest(" ".join(words[:cut]), metre=metre.id)
        mending, suggesting = mending + between - began, suggesting + process_time() - between
        mended.append(any(line.fit for line in hear(cures, reader, [metre]).lines))
        restored.append(_keys(text) in map(_keys, cures))
        foreseen.append(_keys(words[cut]) in (_keys(word.word) for word in offered))
        if len(mended) == count:
            break
    return [
        share("Broken lines with a scanning repair in the top three", mended),
        share("Broken lines with the poet's own line in the top three", restored),
        share("The poet's next word among ten suggestions", foreseen),
        Figure("Time to repair a line", mending / len(mended) * 1000, len(mended), "ms"),
        Figure("Time to suggest next words", suggesting / len(mended) * 1000, len(mended), "ms"),
    ]


def _broken(words: list[str], vocabulary: list[str], rng: Random) -> str:
    """One word dropped, added, replaced or moved."""
    at, words = rng.randrange(len(words)), words.copy()
    slip = rng.choice(("drop", "add", "replace", "move"))
    old = words.pop(at) if slip != "add" else ""
    if slip == "move":
        words.insert(rng.randrange(len(words) + 1), old)
    elif slip != "drop":
        words.insert(at, rng.choice(vocabulary))
    return " ".join(words)


def _keys(text: str) -> list[str]:
    return [token.key for token in tokens(text)]
