"""Mending a broken line: the smallest changes that make it scan and keep its sense.

Every single change is tried: a word moved, dropped, added or swapped. Only if few work are pairs of
changes tried. What scans is ranked by the verse model, less a price for what was changed.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass, field
from itertools import combinations, permutations
from typing import Any, NamedTuple

import numpy as np
from rapidfuzz.distance import Levenshtein

from sukhan.composing.hindustani.diction import TOLERABLE, Diction, ordinary_readings
from sukhan.composing.hindustani.wishes import Given, phrase
from sukhan.composing.hindustani.wordlist import WordList, aligned_line
from sukhan.composing.line import Line, Voice
from sukhan.composing.track import FREE, Track, fixed
from sukhan.languages.hindustani import bahr, bundled, qafiya
from sukhan.languages.hindustani.lexicon import CLITICS, GUESSED, IZAFAT
from sukhan.languages.hindustani.reader import Reader
from sukhan.languages.hindustani.spelling import script_of
from sukhan.languages.hindustani.vocabulary import GENRES
from sukhan.models.protocol import DIRECTIONS, NAME, START, Direction, Floats
from sukhan.prosody.align import align
from sukhan.prosody.metre import Metre
from sukhan.prosody.reading import Arc
from sukhan.ustad.hearing import HeardLine, hear
from sukhan.ustad.scan import HeardPoem
from sukhan.ustad.shape import find_shape
from sukhan.ustad.taqti import broken_alignment
from sukhan.ustad.words import spellings

_MOST_WORDS = 30
_FILLERS = 6  # words tried in each gap
_READ = 160  # edits that the model reads in full
# The price of each kind of change, in nats.
_MOVE, _DROP, _ADD, _SWAP, _WEIGHTY, _SENSE, _RHYME = 2.5, 4.0, 1.5, 1.0, 3.0, 9.0, 12.0


@dataclass
class RepairedLine:
    """`changes[i]` says what `suggestions[i]` did. `spellings` are for unknown words."""

    text: str
    fits: bool
    suggestions: list[str] = field(default_factory=list)
    changes: list[str] = field(default_factory=list)
    spellings: dict[str, list[str]] = field(default_factory=dict)


@dataclass
class Repair:
    title: str | None
    metre: Metre | None
    lines: list[RepairedLine]

    def to_json(self) -> dict[str, Any]:
        metre = self.metre.to_json() if self.metre else None
        return {"title": self.title, "metre": metre, "lines": [asdict(line) for line in self.lines]}


class Edit(NamedTuple):
    price: float
    words: tuple[int, ...]
    change: str


def repair_poem(
    poem: HeardPoem, diction: Callable[[], Diction], reader: Reader, most: int
) -> Repair:
    hearing, lines = poem.hearing, []
    metre = hearing.metre
    if not metre:
        nearest = [broken_alignment(line, None, 1, reader) for line in hearing.lines[:8]]
        metres = [fit.metre for fit in nearest if fit]
        if metres:
            metre = max(metres, key=metres.count)
            hearing = hear([line.text for line in hearing.lines], reader, [metre])
    zameen = (
        find_shape(hearing, None, reader).zameen
        if not all(line.fit for line in hearing.lines)
        else None
    )
    for number, line in enumerate(hearing.lines, 1):
        unknown = [
            line.token(arc)
            for arc in line.arcs
            if arc.word.id == GUESSED and not (metre and metre.counting)
        ]
        mended = RepairedLine(line.text, line.fit is not None)
        mended.spellings = {t.written: found for t in unknown if (found := spellings(t, reader))}
        if metre and not line.fit and 0 < len(line.arcs) <= _MOST_WORDS:
            kept = zameen.length + 1 if zameen and number in zameen.qafiyas else 0
            for text, change in _Mender(line, number, metre, kept, diction(), reader).mend(most):
                mended.suggestions.append(text)
                mended.changes.append(change)
        lines.append(mended)
    return Repair(poem.title, metre, lines)


class _Mender:
    """`kept` is how many of the line's last words are its qafiya and radif."""

    def __init__(
        self,
        line: HeardLine,
        number: int,
        metre: Metre,
        kept: int,
        diction: Diction,
        reader: Reader,
    ) -> None:
        self.metre, self.kept, self.diction, self.reader = metre, kept, diction, reader
        self.script = script_of(line.text) or "urdu"
        self.words = WordList(diction, metre.counting)
        # The nearest path knows better than the bare text where the izafats are.
        nearest = None if metre.counting else broken_alignment(line, metre, number, reader)
        arcs = [step.arc for step in nearest.steps] if nearest else line.arcs
        given = phrase(line.lattice, line.text, arcs, self.script, reader)
        # The line's last punctuation stays at its end, whichever word comes to be there.
        self._stop = given[-1].marks
        given = (*given[:-1], given[-1]._replace(marks=""))
        self.own = tuple(
            self.words.add(
                (word,),
                NAME if line.token(arc).takhallus and word.word != IZAFAT else None,
                loose=True,
            )[0]
            for word, arc in zip(given, arcs, strict=True)
        )
        self._respelt = [
            (at, self.words.add((Given(candidate.word),), loose=True)[0])
            for at, arc in enumerate(arcs)
            if arc.word.id == GUESSED
            for text in spellings(line.token(arc), reader, 5)
            for candidate in reader.candidates(text, self.script, False, False)[:1]
        ]
        self.stock = self.words.stock
        genre = GENRES.index("doha" if metre.counting else "mixed")
        self.voice = Voice(diction.models, genre)
        self.tracks = {direction: Track(metre, self.stock, direction) for direction in DIRECTIONS}
        self._senses = diction.sense_vectors

    def mend(self, most: int) -> Iterator[tuple[str, str]]:
        whole = Edit(0.0, self.own, "")
        plain = list(self._rearranged(whole))
        scanning = self._scanning([*plain, *self._filled(whole, 1), *self._respellings()])
        if len(scanning) < 3:
            drops = [edit for edit in plain if len(edit.words) < len(self.own)]
            twice = [second for first in drops for second in self._rearranged(first)]
            for first in drops + self._filled(whole, 1, finish=False)[:10]:
                twice += self._filled(first, 1)
            scanning |= self._scanning([*twice, *self._filled(whole, 2)])
        edits = sorted(scanning, key=lambda edit: edit.price + scanning[edit].strain)[:_READ]
        if not edits:
            return
        lines = [[scanning[edit]] for edit in edits]
        likelihood = (
            sum(self.voice.hear(d, self.stock, lines).log_probs.sum(axis=1) for d in DIRECTIONS) / 2
        )
        scores = [
            total
            + 0.5 * self.stock.rarity[list(edit.words)].sum()
            - edit.price
            - 0.7 * scanning[edit].strain
            for total, edit in zip(np.asarray(likelihood), edits, strict=True)
        ]
        seen: set[str] = set()
        for at in np.argsort(scores)[::-1]:
            text = self.words.write(edits[at].words, self.script) + self._stop
            if text not in seen and hear([text], self.reader, [self.metre]).lines[0].fit:
                seen.add(text)
                yield text, edits[at].change
                if len(seen) == most:
                    return

    def _scanning(self, edits: Sequence[Edit]) -> dict[Edit, Line]:
        automaton, found, tried = bahr.automaton(self.metre), {}, set()
        for edit in sorted(edits):
            if edit.words not in tried:
                tried.add(edit.words)
                words = map(self.words.__getitem__, edit.words)
                arcs = [
                    Arc(
                        at,
                        at + 1,
                        word,
                        0.0,
                        ordinary_readings(word, self.metre.counting, TOLERABLE),
                    )
                    for at, word in enumerate(words)
                ]
                if fit := align(arcs, automaton).get(self.metre.id):
                    found[edit._replace(price=edit.price + self._rhyme_price(edit))] = aligned_line(
                        fit, edit.words
                    )
        return found

    def _rhyme_price(self, edit: Edit) -> float:
        if not self.kept or len(edit.words) < self.kept:
            return 0.0
        (old, *radif), (new, *now) = self.own[-self.kept :], edit.words[-self.kept :]
        return _RHYME * (
            radif != now or qafiya.ending(self.words[old]) != qafiya.ending(self.words[new])
        )

    def _rearranged(self, edit: Edit) -> Iterator[Edit]:
        """The same words with one dropped, two exchanged, or one or two moved."""
        words, size = edit.words, len(edit.words)
        for at, word in enumerate(words):
            yield self._then(
                edit,
                _DROP + self._weight(word),
                words[:at] + words[at + 1 :],
                f"drop {self._name(word)}",
            )
        units = self._units(words)
        for a, b in combinations(range(len(units)), 2):
            order = [*units[:a], units[b], *units[a + 1 : b], units[a], *units[b + 1 :]]
            yield self._then(edit, _MOVE + (b - a > 1), sum(order, ()), "reorder")
        for (start, to), count in (
            (pair, n) for pair in permutations(range(len(units)), 2) for n in (1, 2, 3)
        ):
            rest = units[:start] + units[start + count :]
            if start + count <= len(units) and to <= len(rest) < size:
                order = rest[:to] + units[start : start + count] + rest[to:]
                yield self._then(edit, _MOVE + 0.15 * abs(to - start), sum(order, ()), "reorder")

    def _units(self, words: tuple[int, ...]) -> list[tuple[int, ...]]:
        """Words, with those bound by izafat or vāo kept together."""
        units: list[tuple[int, ...]] = []
        for at, word in enumerate(words):
            bound = at > 0 and (self.words[word] in CLITICS or self.words[words[at - 1]] in CLITICS)
            units.append((units.pop() if bound else ()) + (word,))
        return units

    def _filled(self, edit: Edit, taken: int, finish: bool = True) -> list[Edit]:
        """A new word in each gap, or in place of `taken` words; the most promising first.

        Unless it must `finish` the cure, the word need only keep the metre so far.
        """
        words, track, size = edit.words, self.tracks["forward"], len(self._senses)
        ahead, behind = self._expected(words, "forward"), self._expected(words, "backward")[::-1]
        found = []
        for start in range(len(words) + 1):
            states = track.reached(fixed(words[:start]))
            for end in (start, start + 1) if taken == 1 else (start + taken,):
                if end > len(words) or not states.any():
                    continue
                tail = fixed(words[end:]) if finish else [*fixed(words[end : end + 2]), FREE]
                tails = [tail] if finish else [tail, [FREE, *fixed(words[end:])]]
                strains = np.min([track.strains(states, tail)[:size] for tail in tails], axis=0)
                if not (
                    fitting := np.flatnonzero(np.isfinite(strains) & self.stock.free[:size])
                ).size:
                    continue
                prices, old = (
                    self._prices(words[start:end]),
                    " ".join(map(self._name, words[start:end])),
                )
                fit = (
                    0.5 * (ahead[start] + behind[end])
                    + 0.3 * self.stock.rarity[:size]
                    - strains
                    - prices
                )
                for word in fitting[
                    np.argsort(-fit[fitting])[: _FILLERS if finish else 1]
                ].tolist():
                    change = f"{self._name(word)} for {old}" if old else f"add {self._name(word)}"
                    new = (*words[:start], word, *words[end:])
                    found.append((fit[word], self._then(edit, float(prices[word]), new, change)))
        return [edit for _, edit in sorted(found, reverse=True)]

    def _respellings(self) -> Iterator[Edit]:
        for at, word in self._respelt:
            yield Edit(
                0.0, (*self.own[:at], word, *self.own[at + 1 :]), f"spell {self._name(word)}"
            )

    def _expected(self, words: tuple[int, ...], direction: Direction) -> Floats:
        """What the model expects after each run of the words from one end: [words + 1, V]."""
        track = self.tracks[direction]
        tokens = [START, *self.stock.token[list(words if direction == "forward" else words[::-1])]]
        rooms = np.linspace(track.room[track.start], 0, len(tokens)).astype(np.int64)
        states, rows = self.voice.models[direction].blank(1), []
        for token, room in zip(tokens, rooms, strict=True):
            states, log_probs = self.voice.step(
                direction, states, np.array([token]), np.array([room]), np.zeros(1, np.int64)
            )
            rows.append(log_probs[0])
        return np.array(rows)

    def _prices(self, old: tuple[int, ...]) -> Floats:
        """The price of each word of the vocabulary in place of `old`: the sense it loses."""
        size = len(self._senses)
        if not old:
            return np.asarray(_ADD + _WEIGHTY * self.stock.content[:size], np.float32)
        main = max(old, key=lambda word: self.stock.rarity[word])
        word = self.words[main]
        near = (
            self._senses @ bundled.senses().vectors([word.id])[0]
            if word.id >= 0
            else np.zeros(size)
        )
        prices = _SWAP + (_SENSE if self.stock.content[main] else _SENSE * 0.6) * (
            1 - np.clip(near, 0, 1)
        )
        # A word of another class or gender would leave the rest of the line disagreeing with it.
        prices += 3.5 * (
            self.diction.tag_numbers != self.diction.tag_numbers[self.stock.token[main]]
        )
        for twin in np.flatnonzero(near > 0.6).tolist():
            # Another spelling of the same word: mirā for merā, ik for ek, jāñ for jān.
            if Levenshtein.distance(self.words[twin].urdu, word.urdu) <= 1 + (near[twin] > 0.95):
                prices[twin] = min(prices[twin], 4 * (1 - near[twin]))
        return np.asarray(prices + (len(old) - 1) * _DROP, np.float32)

    def _weight(self, word: int) -> float:
        return float(
            _WEIGHTY
            * (2 * self.stock.content[word] + (self.words[word].sound in ("na", "nahīñ", "mat")))
        )

    def _name(self, word: int) -> str:
        return "izafat" if self.words[word] == IZAFAT else self.words[word].roman

    @staticmethod
    def _then(edit: Edit, price: float, words: tuple[int, ...], change: str) -> Edit:
        return Edit(edit.price + price, words, f"{edit.change}, {change}".lstrip(", "))
