"""A measured figure, and the poems that figures are measured on."""

from collections.abc import Iterable
from typing import NamedTuple

from sukhan.library.poem import Poem
from sukhan.library.readers import read_poems
from sukhan.library.split import HELD_OUT_POETS


class Figure(NamedTuple):
    name: str
    value: float
    cases: int
    unit: str = "share"

    @property
    def shown(self) -> str:
        return (
            f"{self.value:.1%}" if self.unit == "share" else f"{self.value:.3g} {self.unit}".strip()
        )


def share(name: str, outcomes: Iterable[object]) -> Figure:
    results = list(map(bool, outcomes))
    return Figure(name, sum(results) / max(1, len(results)), len(results))


def held_out_ghazals(split: str) -> list[Poem]:
    """The ghazals, in all three scripts, of the poets who are held out whole."""
    return [
        poem
        for poem in read_poems("rekhta-ghazals")
        if HELD_OUT_POETS.get(poem.poet) == split
        and {"urdu", "devanagari", "roman"} <= poem.texts.keys()
    ]
