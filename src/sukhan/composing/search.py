"""Beam search for lines along a metre.

Hypotheses that have filled equally much of the line compete for one beam, so that short words and
long ones are compared fairly. Several searches share each model call; each is a *group*.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from sukhan.composing.line import RUN, Line, Originality, Voice
from sukhan.composing.stock import Flags
from sukhan.composing.track import Place, Track
from sukhan.models.protocol import BREAK, NOTHING, START, Floats, Ids

# Plain likelihood prefers strings of little words, so each word gets back part of its rarity.
SUBSTANCE = 0.35
STRAIN = 0.6
_MARGIN = 9.5  # a word this far below its group's best hypothesis is not tried
_ALIKE = 3  # how many hypotheses in a beam may end in the same two words
_REPEAT, _ECHO, _BORROWED = 2.0, 1.5, 4.0


class Start(NamedTuple):
    """What a line sets out from: the couplet's other line, and a token that it should come to."""

    partner: Line | None = None
    cue: int = NOTHING


class Group(NamedTuple):
    """One line wanted. `bias` rewards words, and forbids those at minus infinity."""

    bias: Floats
    rhymes: Sequence[int] = ()  # the words it may put in the rhyme's place
    starts: Sequence[Start] = (Start(),)
    noise: Floats | None = None  # like bias, but only to vary the search: it earns the line nothing


class _Offers(NamedTuple):
    parent: Ids
    word: Ids
    state: Ids
    place: Ids
    score: Floats
    strain: Floats


@dataclass
class Search:
    """`places` are in reading order. No line ends in a word of `barred_ends`."""

    voice: Voice
    track: Track
    places: Sequence[Place]
    originality: Originality
    beam: int
    barred_ends: Flags | None = None

    def run(self, groups: Sequence[Group]) -> list[list[tuple[Line, Line | None]]]:
        """For each group, its lines (best first), each with the partner it was written for."""
        beams = _Beams(self, groups)
        for room in range(int(self.track.room[self.track.start]) - 1, -1, -1):
            if room in beams.waiting:
                beams.advance(room)
        return [[found[1:] for found in sorted(lines, reverse=True)] for lines in beams.finished]


class _Beams:
    """Every hypothesis kept so far, as rows of growing arrays, and the offers not yet taken up."""

    def __init__(self, search: Search, groups: Sequence[Group]) -> None:
        self.search, self.track, self.stock = search, search.track, search.track.stock
        self.places = self.track.in_order(search.places)
        self.live = self.track.live(self.places)
        self.waiting: dict[int, list[_Offers]] = defaultdict(list)
        self.finished: list[list[tuple[float, Line, Line | None]]] = [[] for _ in groups]
        self.bias = np.stack([group.bias for group in groups])
        self.appeal = self.bias + SUBSTANCE * self.stock.rarity
        self.rhymes = np.zeros(self.bias.shape, bool)
        for appeal, rhymes, group in zip(self.appeal, self.rhymes, groups, strict=True):
            appeal += 0 if group.noise is None else group.noise
            rhymes[list(group.rhymes)] = True
        starts = [(g, start) for g, group in enumerate(groups) for start in group.starts]
        self.partners = [start.partner for _, start in starts]

        room = int(self.track.room[self.track.start])
        capacity = len(starts) + (room + 1) * len(groups) * search.beam * len(self.places)
        blank = search.voice.models[self.track.direction].blank(1)
        self.memory = np.empty((capacity, blank.shape[1]), np.float32)
        self.words, self.path = np.zeros((2, capacity, room + 2), np.int32)
        self.keys = np.zeros(
            (capacity, room + RUN), np.uint32
        )  # of written words, the latest first
        self.group, self.origin, self.length, self.cue = np.zeros((4, capacity), np.int64)
        self.strain, self.bonus = np.zeros((2, capacity), np.float32)
        self.partner_keys = np.zeros((len(starts), 2 * room), np.uint32)

        self.size = len(starts)
        rows = np.arange(self.size)
        self.group[rows], self.origin[rows] = [g for g, _ in starts], rows
        self.cue[rows] = [start.cue for _, start in starts]
        self.path[rows, 0] = self.track.start
        memory, tokens = np.repeat(blank, self.size, axis=0), np.full(self.size, START)
        if paired := [(row, line) for row, line in enumerate(self.partners) if line]:
            heard = search.voice.hear(
                self.track.direction, self.stock, [[line] for _, line in paired]
            )
            for (row, line), state_rows in zip(paired, heard.rows, strict=True):
                memory[row], tokens[row] = heard.states[state_rows[len(line.words)]], BREAK
                keys = self.stock.key[list(line.words)][: 2 * room]
                self.partner_keys[row, : len(keys)] = keys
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
        offers, lane = _Offers(*(column[kept] for column in offers)), lane[kept]
        fines = self._fines(offers)
        score = offers.score - fines
        ending = ((lane << 16) + offers.word << 32) + self.keys[offers.parent, 0]
        kept = _best(np.unique(ending, return_inverse=True)[1], score, _ALIKE)
        kept = kept[np.isfinite(score[kept])]
        kept = kept[_best(lane[kept], score[kept], self.search.beam)]
        if not len(kept):
            return
        parent, word, state, place, _, strain = (column[kept] for column in offers)

        rows = np.arange(self.size, self.size + len(kept))
        self.size += len(kept)
        for column in (self.words, self.path, self.keys, self.group, self.origin):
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
        content = self.stock.content[offers.word]
        # The model may double a word (dhīre dhīre); a weighty word may not come back later.
        again = (earlier[:, 1:] == key[:, None]).any(axis=1)
        doubled = earlier[:, 0] == key
        echoed = (self.partner_keys[self.origin[offers.parent]] == key[:, None]).any(axis=1)
        fines = np.where(
            content, 8 * again + 2 * echoed * _ECHO, again * _REPEAT + echoed * _ECHO / 3
        )
        fines = fines + doubled * _REPEAT
        runs = np.column_stack([key, earlier[:, : RUN - 1]])
        runs = runs[:, ::-1] if self.track.direction == "forward" else runs
        fines += _BORROWED * self.search.originality.has_runs(runs)
        return (fines * (key != 0)).astype(np.float32)

    def _extend(
        self, rows: Ids, memory: Floats, tokens: Ids, state: Ids, place: Ids, score: Floats
    ) -> None:
        """Run the model on these hypotheses, and offer each word that can follow."""
        self.memory[rows], log_probs = self.search.voice.step(
            self.track.direction, memory, tokens, self.track.room[state], self.cue[rows]
        )
        if state[0] == self.track.end:
            for row, total in zip(rows, score + log_probs[:, BREAK], strict=True):
                self._finish(int(row), float(total))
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
            self.waiting[int(room)].append(_Offers(*(column[here] for column in offers)))

    def _finish(self, row: int, score: float) -> None:
        order = 1 if self.track.direction == "forward" else -1
        words = self.words[row, : self.length[row]][::order]
        path = self.path[row, : self.length[row] + 1][::order]
        keys = self.stock.key[words]
        if not self.search.originality.has_line(keys[keys != 0]):
            line = Line(
                tuple(words.tolist()),
                tuple(self.track.before[path[1:]].tolist()),
                tuple(self.track.after[path[:-1]].tolist()),
                float(self.strain[row]),
                float(self.bonus[row]),
            )
            self.finished[self.group[row]].append((score, line, self.partners[self.origin[row]]))


def _best(lanes: Ids, scores: Floats, most: int) -> Ids:
    """The indexes of the `most` highest scores in each lane."""
    order = np.argsort(lanes * 4096.0 - np.clip(scores, -2000, 2000))
    ranked = lanes[order]
    return order[np.arange(len(order)) - np.searchsorted(ranked, ranked) < most]
