"""A poem's theme: a lean toward words near its topic, and a few of them to build lines on."""

import numpy as np

from sukhan.composing.hindustani.wordlist import WordList
from sukhan.languages.hindustani import bundled
from sukhan.languages.hindustani.reader import Reader
from sukhan.languages.hindustani.topic import nearness, topic_vectors
from sukhan.models.protocol import Floats, Ids

_LEAN = 2.0
_THEMES = 6


def choose_theme(
    topic: str | None, themed: bool, words: WordList, reader: Reader, rng: np.random.Generator
) -> tuple[Floats, Ids]:
    """Each word's bias, and the theme words. A `themed` form with no topic draws one."""
    stock, diction = words.stock, words.diction
    bias = np.zeros(len(stock), np.float32)
    if topic is None and not themed:
        return bias, np.zeros(0, np.int64)
    senses, size = bundled.senses(), len(diction.ids)
    usable = (stock.free & stock.content)[:size]
    nouns = np.isin(diction.tags, ("m", "f"))
    if topic is None:
        common = np.flatnonzero(usable & nouns & (stock.rarity[:size] < 8.3))
        vectors = senses.vectors(diction.ids[rng.choice(common, 1)])
    else:
        vectors = topic_vectors(topic, reader, senses)
    near = nearness(vectors, senses, diction.ids) * usable
    # A topic far from the ghazal's world still has its nearest words.
    near /= max(0.3, near.max())
    bias[:size] = _LEAN * np.clip((near - 0.45) / 0.55, 0, 1)
    fitness = 9 * near - 0.7 * stock.rarity[:size] + 0.5 * nouns + 0.3 * rng.gumbel(size=size)
    themes = np.argsort(-np.where(near > 0.55, fitness, -np.inf))[:_THEMES]
    return bias, themes[near[themes] > 0.55]
