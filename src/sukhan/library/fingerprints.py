"""Hashes of known verse, which tell whether a line or run of words is somebody else's.

A line is stored whole and with each one word left out. Two lines then share a hash exactly when
they are equal or one word apart (changed, added or dropped), as in symmetric-delete search.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from sukhan.paths import BUNDLED
from sukhan.tables import Tables, write_tables

Keys = NDArray[np.uint32]
RUN = 5
_LONGEST = 64
_NEVER_EMPTY = np.ones(1, np.uint32)
_POWERS = np.cumprod(np.full(_LONGEST, 0x9E3779B97F4A7C15, np.uint64))


class Fingerprints:
    """Lines are arrays of word keys."""

    def __init__(self, runs: Keys, lines: Keys) -> None:
        self._runs, self._lines = runs, lines

    @classmethod
    def of(cls, lines: Iterable[Sequence[int]], spent: Iterable[Keys] = ()) -> "Fingerprints":
        """`spent` lines are nobody's, but have been written before. They are stored only whole."""
        runs, wholes = [_NEVER_EMPTY], [_NEVER_EMPTY]
        wholes += [_hashes(keys[None]) for keys in spent]
        for line in lines:
            keys = np.array(line, np.uint32)
            wholes.append(_neighbourhood(keys))
            if len(keys) >= RUN:
                runs.append(_hashes(sliding_window_view(keys, RUN)))
        return cls(np.unique(np.concatenate(runs)), np.unique(np.concatenate(wholes)))

    @classmethod
    def load(cls, path: Path) -> "Fingerprints":
        tables = Tables(path)
        return cls(*(_unpacked(tables.array(name)) for name in ("runs", "lines")))

    def save(self, path: Path) -> None:
        write_tables(path, {"runs": _packed(self._runs), "lines": _packed(self._lines)})

    def has_runs(self, runs: Keys) -> NDArray[np.bool_]:
        return _among(_hashes(runs), self._runs)

    def has_line(self, keys: Keys) -> bool:
        return bool(_among(_neighbourhood(keys), self._lines).any())


@cache
def catalogue_fingerprints() -> Fingerprints:
    """All the Urdu and Hindi verse of the catalogue."""
    return Fingerprints.load(BUNDLED / "hindustani" / "fingerprints.npz")


def _hashes(rows: Keys) -> Keys:
    return ((rows.astype(np.uint64) @ _POWERS[: rows.shape[1]]) >> np.uint64(32)).astype(np.uint32)


def _neighbourhood(keys: Keys) -> Keys:
    keys = keys[:_LONGEST]
    return np.concatenate([_hashes(keys[None]), _hashes(keys[_all_but_one(len(keys))])])


@cache
def _all_but_one(length: int) -> NDArray[np.int64]:
    return np.nonzero(~np.eye(length, dtype=bool))[1].reshape(length, max(0, length - 1))


def _among(hashes: Keys, known: Keys) -> NDArray[np.bool_]:
    return np.asarray(known[np.searchsorted(known, hashes) % len(known)] == hashes)


def _packed(hashes: Keys) -> NDArray[np.uint8]:
    """The gaps between sorted hashes, byte plane by byte plane: the high planes compress away."""
    return (
        np.diff(hashes, prepend=np.uint32(0)).astype("<u4").view(np.uint8).reshape(-1, 4).T.copy()
    )


def _unpacked(planes: NDArray[np.uint8]) -> Keys:
    return np.cumsum(np.stack(list(planes), axis=1).view("<u4"), dtype=np.uint32)
