"""Beam search for lines along a metre.

Hypotheses that have filled equally much of the line compete for one beam, so that short words and
long ones are compared fairly. Several searches share each model call; each is a *group*.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

import numpy as np

from sukhan.composing import critic
from sukhan.composing.line import RUN, Line, Originality, Voice
from sukhan.composing.stock import Flags
from sukhan.composing.track import Place, Track
from sukhan.models.protocol import BREAK, NOTHING, START, Floats, Ids

# Plain likelihood prefers strings of little words, so each word gets back part of its rarity.
SUBSTANCE = 0.2
STRAIN = 0.6
HUNCH = 2.0
HABIT = 0.4
_MARGIN = 9.0  # a word this far below its group's best hypothesis is not tried
_ALIKE = 2  # how many hypotheses in a beam may end in the same two words
_REPEAT, _ECHO, _BORROWED = 2.0, 1.5, 4.0


class Group(NamedTuple):
    """One line wanted. `bias` rewards words, and forbids those at minus infinity."""

    bias: Floats
    rhymes: Sequence[int] = ()  # the words it may put in the rhyme's place
    partner: Line | None = None  # the couplet's other line, already written
    cue: int = NOTHING  # a token that the line should come to
    noise: Floats | None = None  # like bias, but only to vary the search: it earns the line nothing


class _Offers(NamedTuple):
    parent: Ids
    word: Ids
    state: Ids
    place: Ids
    score: Floats
    strain: Floats

    def only(self, rows: Ids) -> "_Offers":
        return _Offers._make(column[rows] for column in self)


@dataclass
class Search:
    """`places` are in reading order. No line ends in a word of `barred_ends`."""

    voice: Voice
    track: Track
    places: Sequence[Place]
    originality: Originality
    beam: int
    barred_ends: Flags | None = None
    taste: critic.Weights | None = None  # lets the critic steer, and fine the model's habits

    def run(self, groups: Sequence[Group], most: int) -> list[list[Line]]:
        """Each group's best original lines, the best first."""
        beams = _Beams(self, groups)
        for room in range(int(self.track.room[self.track.start]) - 1, -1, -1):
            if room in beams.waiting:
                beams.advance(room)
        return [list(islice(beams.lines(group), most)) for group in range(len(groups))]


class _Beams:
    """Every hypothesis kept so far, as rows of growing arrays, and the offers not yet taken up."""

    def __init__(self, search: Search, groups: Sequence[Group]) -> None:
        self.search, self.track, self.stock = search, search.track, search.track.stock
        self.places = self.track.in_order(search.places)
        self.live = self.track.live(self.places)
        self.waiting: dict[int, list[_Offers]] = defaultdict(list)
        self.finished: list[list[tuple[float, int]]] = [[] for _ in groups]
        self.bias = np.stack([group.bias for group in groups])
        self.appeal = self.bias + SUBSTANCE * self.stock.root_rarity
        self.rhymes = np.zeros(self.bias.shape, bool)
        for appeal, rhymes, group in zip(self.appeal, self.rhymes, groups, strict=True):
            appeal += 0 if group.noise is None else group.noise
            rhymes[list(group.rhymes)] = True

        room = int(self.track.room[self.track.start])
        capacity = len(groups) * (1 + (room + 1) * search.beam * len(self.places))
        blank = search.voice.models[self.track.direction].blank(1)
        self.memory = np.empty((capacity, blank.shape[1]), np.float32)
        self.words, self.path = np.zeros((2, capacity, room + 2), np.int32)
        self.keys = np.zeros(
            (capacity, room + RUN), np.uint32
        )  # of the last written words, the latest first
        self.group, self.length, self.cue = np.zeros((3, capacity), np.int64)
        self.strain, self.bonus, self.hunch = np.zeros((3, capacity), np.float32)
        self.partner_roots = np.zeros((len(groups), room), np.uint32)

        self.size = len(groups)
        rows = np.arange(self.size)
        self.group[rows], self.cue[rows] = rows, [group.cue for group in groups]
        self.path[rows, 0] = self.track.start
        memory, tokens = np.repeat(blank, self.size, axis=0), np.full(self.size, START)
        if paired := [(row, group.partner) for row, group in enumerate(groups) if group.partner]:
            partners = [[line] for _, line in paired]
            heard = search.voice.hear(self.track.direction, self.stock, partners)
            for (row, line), state_rows in zip(paired, heard.rows, strict=True):
                memory[row], tokens[row] = heard.states[state_rows[len(line.words)]], BREAK
                self.partner_roots[row, : len(line.words)] = self.stock.root[list(line.words)]
        state = np.full(self.size, self.track.start)
        self._extend(
            rows, memory, tokens, state, np.zeros_like(rows), np.zeros(self.size, np.float32)
        )

    def advance(self, room: int) -> None:
        """Keep the best offers that leave this much room, and extend them."""
        offers = _Offers(*map(np.concatenate, zip(*self.waiting.pop(room), strict=True)))
        # Ending lines all compete; before that, those that have met different places do not.
        lane = self.group[offers.parent] * (len(self.places) + 1) + offers.place * (room > 0)
        kept = _best(lane, offers.score, 4 * self.search.beam)
        offers, lane = offers.only(kept), lane[kept]
        fines = self._fines(offers)
        score = offers.score - fines
        ending = ((lane << 16) + offers.word << 32) + self.keys[offers.parent, 0]
        kept = _best(np.unique(ending, return_inverse=True)[1], score, _ALIKE)
        kept = kept[np.isfinite(score[kept])]
        kept = kept[_best(lane[kept], score[kept], self.search.beam)]
        if not len(kept):
            return
        parent, word, state, place, _, strain = offers.only(kept)

        rows = np.arange(self.size, self.size + len(kept))
        self.size += len(kept)
        for column in (self.words, self.path, self.keys, self.group, self.hunch):
            column[rows] = column[parent]
        self.length[rows] = self.length[parent] + 1
        self.words[rows, self.length[parent]], self.path[rows, self.length[rows]] = word, state
        written = self.stock.key[word] != 0
        self.keys[rows[written], 1:] = self.keys[parent[written], :-1]
        self.keys[rows[written], 0] = self.stock.key[word[written]]
        tokens = self.stock.token[word]
        self.cue[rows] = np.where(tokens == self.cue[parent], NOTHING, self.cue[parent])
        self.strain[rows] = self.strain[parent] + strain
        self.bonus[rows] = self.bonus[parent] + self.bias[self.group[rows], word] - fines[kept]
        self._extend(rows, self.memory[parent], tokens, state, place, score[kept])

    def _fines(self, offers: _Offers) -> Floats:
        """What each offered word pays for repeating the line, its partner or another poet."""
        key, earlier = self.stock.key[offers.word], self.keys[offers.parent]
        root, content = self.stock.root[offers.word][:, None], self.stock.content[offers.word]
        longest = self.length[offers.parent].max(initial=0)
        uses = (self.stock.root[self.words[offers.parent, :longest]] == root).sum(axis=1)
        echoed = (self.partner_roots[self.group[offers.parent]] == root).any(axis=1)
        # The model may double a word (dhīre dhīre); a weighty word may not come back later.
        doubled = earlier[:, 0] == key
        fines = _REPEAT * (doubled + (uses - doubled) * np.where(content, 4, 1))
        fines += 4 * _REPEAT * (uses > 1)
        fines += _ECHO * echoed * np.where(content, 2, 0.3)
        runs = np.column_stack([key, earlier])
        runs = runs[:, ::-1] if self.track.direction == "forward" else runs
        fines += _BORROWED * self.search.originality.has_runs(runs)
        fines *= key != 0
        if self.search.taste:
            last = np.maximum(self.length[offers.parent, None] - [2, 1], -1)  # -1 is always empty
            triples = np.column_stack([self.words[offers.parent[:, None], last], offers.word])
            tokens = self.stock.token[triples]
            fines += HABIT * critic.habit_fines(self.search.taste, tokens, self.track.direction)
        return np.asarray(fines, np.float32)

    def _extend(
        self, rows: Ids, memory: Floats, tokens: Ids, state: Ids, place: Ids, score: Floats
    ) -> None:
        """Run the model on these hypotheses, and offer each word that can follow."""
        memory, log_probs = self.search.voice.step(
            self.track.direction, memory, tokens, self.track.room[state], self.cue[rows]
        )
        self.memory[rows] = memory
        if self.search.taste:
            outputs = memory[:, : memory.shape[1] // 2]
            hunch = HUNCH * critic.hunches(self.search.taste, self.track.direction, outputs)
            score, self.hunch[rows] = score + hunch - self.hunch[rows], hunch
        if state[0] == self.track.end:
            for row, total in zip(rows, score + log_probs[:, BREAK], strict=True):
                self.finished[self.group[row]].append((-float(total), int(row)))
            return
        lane = self.group[rows] * (len(self.places) + 1) + place
        leaders = np.full(lane.max() + 1, -np.inf, np.float32)
        np.maximum.at(leaders, lane, score)
        for at, wanted in enumerate(self.places):
            if wanted.words is None:
                floor = np.where(place == at, leaders[lane] - score - _MARGIN, np.inf)
                if not np.isfinite(floor).any():
                    continue
                above = np.flatnonzero(log_probs > floor.astype(np.float32)[:, None])
                which, word = np.divmod(above, log_probs.shape[1])
                which, word, onward = which[self.stock.free[word]], word[self.stock.free[word]], at
            else:
                after_free = at > 0 and self.places[at - 1].words is None
                ready = np.flatnonzero((place == at) | (after_free & (place == at - 1)))
                which = np.repeat(ready, len(wanted.words))
                word, onward = np.tile(wanted.words, len(ready)), at + 1
                if wanted.rhyme:
                    allowed = self.rhymes[self.group[rows[which]], word]
                    which, word = which[allowed], word[allowed]
            pair, target, strain = self.track.moves(state[which], word)
            viable = self.live[onward, target]
            if self.search.barred_ends is not None:
                forward = self.track.direction == "forward"
                last = (
                    target == self.track.end if forward else state[which[pair]] == self.track.start
                )
                viable &= ~(last & self.search.barred_ends[word[pair]])
            which, word = which[pair[viable]], word[pair[viable]]
            gain = (
                log_probs[which, self.stock.token[word]]
                + self.appeal[self.group[rows[which]], word]
            )
            total = score[which] + gain - STRAIN * strain[viable]
            self._post(
                _Offers(
                    rows[which],
                    word,
                    target[viable],
                    np.full(len(word), onward),
                    total,
                    strain[viable],
                )
            )

    def _post(self, offers: _Offers) -> None:
        rooms = np.where(np.isfinite(offers.score), self.track.room[offers.state], -1)
        for room in np.flatnonzero(np.bincount(rooms + 1)[1:]):
            here = np.flatnonzero(rooms == room)
            self.waiting[int(room)].append(offers.only(here))

    def lines(self, group: int) -> Iterator[Line]:
        order, seen = 1 if self.track.direction == "forward" else -1, set()
        for _, row in sorted(self.finished[group]):
            words = tuple(self.words[row, : self.length[row]][::order].tolist())
            path = self.path[row, : self.length[row] + 1][::order]
            keys = self.stock.key[list(words)]
            if words not in seen and not self.search.originality.has_line(keys[keys != 0]):
                seen.add(words)
                before, after = self.track.before[path[1:]], self.track.after[path[:-1]]
                strain, bonus = float(self.strain[row]), float(self.bonus[row])
                yield Line(words, tuple(before.tolist()), tuple(after.tolist()), strain, bonus)


def _best(lanes: Ids, scores: Floats, most: int) -> Ids:
    """The indexes of the `most` highest scores in each lane."""
    order = np.argsort(lanes * 4096.0 - np.clip(scores, -2000, 2000))
    ranked = lanes[order]
    return order[np.arange(len(order)) - np.searchsorted(ranked, ranked) < most]
