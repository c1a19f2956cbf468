"""Where a line leaves its metre: the cheapest path on which a word may take any pattern."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import product

from rapidfuzz.distance import Levenshtein

from sukhan.prosody.align import Alignment, align
from sukhan.prosody.automaton import Automaton
from sukhan.prosody.reading import APART, Arc, Reading, W, plain

BROKEN = "broken"
_BREAK_COST = 12.0
_PER_SYLLABLE = 2.0
_LONGEST = 5


def align_broken(
    arcs: Sequence[Arc[W]], words: Sequence[Arc[W]], automaton: Automaton
) -> dict[str, Alignment[W]]:
    """Any of `words` may break. Its step then has the wanted pattern, and the licence BROKEN."""
    signs = "".join(sorted({plain(sign) for edges in automaton.edges for sign, _, _ in edges}))
    wild = [word._replace(readings=_stand_ins(own_reading(word).pattern, signs)) for word in words]
    return align(sorted([*arcs, *wild], key=lambda arc: arc.start), automaton)


def own_reading(arc: Arc[W]) -> Reading:
    """The word said in full: of its usual readings, the one with no licence if there is one."""
    readings = [r for r in arc.readings if r.enters == r.leaves == APART] or list(arc.readings)
    return min(
        readings, key=lambda r: (r.cost > 2.5, r.pattern.endswith("-"), r.cost), default=Reading("")
    )


@lru_cache(maxsize=512)
def _stand_ins(own: str, signs: str) -> tuple[Reading, ...]:
    return tuple(
        Reading(
            p, _BREAK_COST + _PER_SYLLABLE * Levenshtein.distance(p, plain(own)), licences=(BROKEN,)
        )
        for p in _patterns(signs)
    )


@cache
def _patterns(signs: str) -> list[str]:
    return ["".join(p) for length in range(_LONGEST + 1) for p in product(signs, repeat=length)]
