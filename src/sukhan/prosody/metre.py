"""A metre: a row of slots, each filled in one of a few ways."""

from dataclasses import dataclass, field
from typing import NamedTuple

from sukhan.prosody.reading import SHORT, TAIL


class Filling(NamedTuple):
    """One way to fill a slot. Spaces in the pattern part its feet."""

    pattern: str
    cost: float = 0.0
    licences: tuple[str, ...] = ()

    @property
    def signs(self) -> str:
        return self.pattern.replace(" ", "")


class Slot(NamedTuple):
    """A foot, or a run of feet that vary together. The first filling is the regular one."""

    fillings: tuple[Filling, ...]
    caesura: bool = False


@dataclass(frozen=True)
class Metre:
    """A named rhythm. `cost` is how much evidence it needs to beat a common metre."""

    id: str
    name: str
    pattern: str
    slots: tuple[Slot, ...] = field(repr=False, compare=False)
    feet: str = ""
    cost: float = 0.0
    # How the language weighs words for this metre, where it has more than one way.
    counting: str = ""

    def parse(self, pattern: str) -> tuple[Filling, ...]:
        """How a line's pattern, which must be in this metre, fills each slot."""
        parses: dict[int, tuple[float, tuple[Filling, ...]]] = {0: (0.0, ())}
        for slot in self.slots:
            longer: dict[int, tuple[float, tuple[Filling, ...]]] = {}
            for start, (cost, taken) in parses.items():
                for filling in slot.fillings:
                    end = start + len(filling.signs)
                    if end <= len(pattern) and all(map(fills, pattern[start:end], filling.signs)):
                        parse = (cost + filling.cost, (*taken, filling))
                        longer[end] = min(longer.get(end, parse), parse)
            parses = longer
        return parses[len(pattern)][1]

    def to_json(self) -> dict[str, str]:
        return {"id": self.id, "name": self.name, "pattern": self.pattern, "feet": self.feet}


def fills(spoken: str, wanted: str) -> bool:
    """Whether a spoken syllable can stand where the metre wants another."""
    return spoken == wanted or (spoken == TAIL and wanted == SHORT)
