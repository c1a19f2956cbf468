"""What the search asks of a language model."""

from typing import Literal, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

Ids = NDArray[np.int64]
Floats = NDArray[np.float32]
Direction = Literal["forward", "backward"]
DIRECTIONS: tuple[Direction, ...] = ("forward", "backward")

# Tokens that every vocabulary starts with. NAME stands for any pen name.
NOTHING, START, BREAK, NAME = range(4)
MARKERS = 4


class Hints(NamedTuple):
    """What the plan tells the model, for each hypothesis. A model may ignore any of it."""

    room: Ids  # how much of the line is still to be written, in the metre's units
    cue: Ids  # a token that the line should come to, or NOTHING
    genre: Ids
    poet: Ids


class Model(Protocol):
    """Writes a couplet in one direction: START, a line, BREAK, the other line, BREAK."""

    def blank(self, count: int) -> Floats:
        """States before any token: [count, state size]."""

    def step(self, states: Floats, tokens: Ids, hints: Hints) -> tuple[Floats, Floats]:
        """The states after one more token, and the log-probability of each next: [count, V]."""


ROOM_STEPS = 22


def room_step(room: Ids) -> Ids:
    """Room as the bundled models see it. The last few units look alike, so that whether a line may
    end is still judged from its grammar."""
    return np.clip(room // 2 - 2, 0, ROOM_STEPS - 1)
