"""A metre compiled against a stock of words, for writing in one direction."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sukhan.composing.stock import Flags, Shape, Stock
from sukhan.models.protocol import Direction, Floats, Ids
from sukhan.prosody.automaton import Automaton
from sukhan.prosody.metre import Metre
from sukhan.prosody.reading import LINKS

# A licence of the metre that costs more than this is too rare to write with.
ORDINARY_LICENCE = 1.5


class Place(NamedTuple):
    """Part of a line: one of `words`, or, where that is None, any run of free words."""

    words: Ids | None = None
    rhyme: bool = False


FREE = Place()


def fixed(words: Sequence[int]) -> list[Place]:
    return [Place(np.array([word])) for word in words]


class Moves(NamedTuple):
    """Ways on from (state, word) pairs: which pair, where it leads, and at what strain."""

    pair: Ids
    state: Ids
    strain: Floats


@lru_cache(maxsize=64)
def ordinary_automaton(metre: Metre) -> Automaton:
    return Automaton([metre], ORDINARY_LICENCE)


@lru_cache(maxsize=8192)
def _shape_edges(metre: Metre, shape: Shape) -> NDArray[np.float64]:
    """Rows of (source, target, licence)."""
    automaton = ordinary_automaton(metre)
    moves, states = automaton.moves(*shape), range(shape[1], len(automaton.edges) * LINKS, LINKS)
    return np.array([(state, *move) for state in states for move in moves[state]]).reshape(-1, 3)


class Track:
    """States are the automaton's. `before` and `after` give each one's matras from either end."""

    def __init__(self, metre: Metre, stock: Stock, direction: Direction) -> None:
        automaton = ordinary_automaton(metre)
        self.stock, self.direction = stock, direction
        self.before, self.after = np.repeat([automaton.before, automaton.after], LINKS, axis=1)
        (self.start,), (self.end,) = automaton.starts, automaton.ends
        self.room, size = self.after, len(self.after)
        by_shape = {shape: _shape_edges(metre, shape) for shape in set().union(*stock.kinds)}
        uses = [
            (k, r, by_shape[s])
            for k, shapes in enumerate(stock.kinds)
            for r, s in enumerate(shapes)
        ]
        kind, reading = np.repeat(
            [use[:2] for use in uses], [len(use[2]) for use in uses], axis=0
        ).T
        edges = np.concatenate([use[2] for use in uses])
        source, target = edges[:, :2].astype(np.int64).T
        if direction == "backward":
            source, target, self.room = target, source, self.before
            self.start, self.end = self.end, self.start
        # Edges sorted by (source, kind), so that each pair's moves are one run.
        runs = source * len(stock.kinds) + kind
        order = np.argsort(runs, kind="stable")
        self._source, self._kind, self._target = source[order], kind[order], target[order]
        self._reading, self._licence = reading[order], edges[order, 2].astype(np.float32)
        self._count = np.bincount(runs, minlength=size * len(stock.kinds))
        self._first = np.cumsum(self._count) - self._count

    def moves(self, states: Ids, words: Ids) -> Moves:
        runs = states * len(self.stock.kinds) + self.stock.kind[words]
        counts = self._count[runs]
        pair = np.repeat(np.arange(len(runs)), counts)
        edge = np.arange(len(pair)) + (self._first[runs] - np.cumsum(counts) + counts)[pair]
        strain = self._licence[edge] + self.stock.costs[words[pair], self._reading[edge]]
        return Moves(pair, self._target[edge], strain)

    def in_order(self, places: Sequence[Place]) -> list[Place]:
        """Places given in reading order, in the order that this track meets them."""
        return list(places if self.direction == "forward" else places[::-1])

    def live(self, places: Sequence[Place]) -> Flags:
        """[place, state]: whether a line can be finished from there. Places are in track order."""
        live = np.zeros((len(places) + 1, len(self.room)), bool)
        live[-1, self.end] = True
        for at in reversed(range(len(places))):
            source, target = self._edges(places[at])
            live[at] = self._spread(live[at + 1], target, source, places[at])
        return live

    def reached(self, places: Sequence[Place]) -> Flags:
        """The states that these first places can lead to."""
        states: Flags = np.arange(len(self.room)) == self.start
        for place in places:
            states = self._spread(states, *self._edges(place), place)
        return states

    def fits(self, places: Sequence[Place]) -> bool:
        """Whether a line with these places, in reading order, can be written at all."""
        return bool(self.reached(self.in_order(places))[self.end])

    def strains(self, states: Flags, tail: Sequence[Place]) -> Floats:
        """Each word's least strain from one of `states` with `tail` still to come, or infinity."""
        usable = states[self._source] & self.live(tail)[0, self._target]
        licences = np.full((len(self.stock.kinds), self.stock.costs.shape[1]), np.inf, np.float32)
        np.minimum.at(licences, (self._kind[usable], self._reading[usable]), self._licence[usable])
        least = np.full(len(self.stock), np.inf, np.float32)
        for reading in np.unique(self._reading[usable]):
            np.minimum(
                least, licences[self.stock.kind, reading] + self.stock.costs[:, reading], out=least
            )
        return least

    def _edges(self, place: Place) -> tuple[Ids, Ids]:
        allowed = np.zeros(len(self.stock.kinds), bool)
        allowed[self.stock.kind[self.stock.free if place.words is None else place.words]] = True
        return self._source[allowed[self._kind]], self._target[allowed[self._kind]]

    @staticmethod
    def _spread(states: Flags, source: Ids, target: Ids, place: Place) -> Flags:
        """One step along the edges, or for a free place any number of steps."""
        spread = states.copy() if place.words is None else np.zeros_like(states)
        spread[target[states[source]]] = True
        while place.words is None and (onward := spread[source] & ~spread[target]).any():
            spread[target[onward]] = True
        return spread
