"""The cheapest path of a line's words through each metre (Viterbi)."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import Any, Generic, NamedTuple

from sukhan.prosody.automaton import Automaton
from sukhan.prosody.metre import Filling, Metre, Slot
from sukhan.prosody.reading import BOUND, Arc, Reading, W

# (cost so far, the trail before this word, its arc, its reading, the state it reached)
Trail = tuple[float, Any, Any, Any, int]


class Step(NamedTuple, Generic[W]):
    """A word as it is read in a line, and the automaton's state after it."""

    arc: Arc[W]
    reading: Reading
    state: int


@dataclass
class Alignment(Generic[W]):
    """A line read in a metre."""

    metre: Metre
    cost: float
    _trail: Trail

    @cached_property
    def steps(self) -> list[Step[W]]:
        steps: list[Step[W]] = []
        trail = self._trail
        while trail[1] is not None:
            steps.append(Step(*trail[2:]))
            trail = trail[1]
        return steps[::-1]

    @property
    def words(self) -> list[W]:
        return [step.arc.word for step in self.steps]

    @property
    def pattern(self) -> str:
        return "".join(step.reading.pattern for step in self.steps)

    @cached_property
    def fillings(self) -> tuple[Filling, ...]:
        return self.metre.parse(self.pattern)

    def slot_ends(self) -> Iterator[tuple[Slot, Step[W], bool]]:
        """Each slot, the word in which it ends, and whether that word runs on into the next."""
        word_ends = list(accumulate(len(step.reading.pattern) for step in self.steps))
        slot_ends = accumulate(len(filling.signs) for filling in self.fillings)
        for slot, end in zip(self.metre.slots, slot_ends, strict=True):
            at = bisect_left(word_ends, end)
            step = self.steps[at]
            yield slot, step, word_ends[at] > end or step.reading.leaves == BOUND


def reach(arcs: Sequence[Arc[W]], automaton: Automaton) -> dict[int, dict[int, Trail]]:
    """For each point of a line, the cheapest way to each state. Arcs are sorted by start."""
    points: dict[int, dict[int, Trail]] = defaultdict(dict)
    points[0] = {state: (0.0, None, None, None, state) for state in automaton.starts}
    for arc in arcs:
        here, there = points[arc.start].items(), points[arc.end]
        if not here:
            continue
        for reading in arc.readings:
            moves = automaton.moves(reading.pattern, reading.enters, reading.leaves)
            spoken = arc.cost + reading.cost
            for state, trail in here:
                for target, licence in moves[state]:
                    cost = trail[0] + spoken + licence
                    if target not in there or cost < there[target][0]:
                        there[target] = (cost, trail, arc, reading, target)
    return points


def align(arcs: Sequence[Arc[W]], automaton: Automaton) -> dict[str, Alignment[W]]:
    """The best alignment in each metre that the line fits, by metre id."""
    if not arcs:
        return {}
    last = reach(arcs, automaton)[max(arc.end for arc in arcs)]
    best: dict[str, Alignment[W]] = {}
    for state, trail in last.items():
        metre = automaton.ends.get(state)
        if metre and (metre.id not in best or trail[0] < best[metre.id].cost):
            best[metre.id] = Alignment(metre, trail[0], trail)
    return best


# The evidence against a metre of one line that cannot be read in it.
MISFIT_COST = 9.0


def rank_metres(lines: Sequence[dict[str, Alignment[W]]]) -> list[Metre]:
    """The metres that any line fits, the likeliest for the whole poem first."""
    metres = {fit.metre.id: fit.metre for fits in lines for fit in fits.values()}

    def cost(metre: Metre) -> float:
        return metre.cost + sum(
            min(fits[metre.id].cost, MISFIT_COST) if metre.id in fits else MISFIT_COST + 2
            for fits in lines
        )

    return sorted(metres.values(), key=cost)
