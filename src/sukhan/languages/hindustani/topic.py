"""How near words are to a topic given in Urdu, Hindi or English."""

import numpy as np
from numpy.typing import NDArray

from sukhan.errors import InputError
from sukhan.languages.hindustani.reader import Reader
from sukhan.languages.hindustani.senses import Senses, Vectors
from sukhan.languages.hindustani.spelling import Token


def topic_vectors(topic: str, reader: Reader, senses: Senses) -> Vectors:
    """A vector for each meaningful word of the topic."""
    rows = [
        row for token in reader.tokens(topic) if (row := _row(token, reader, senses)) is not None
    ]
    vectors = senses.vectors(rows)
    if not vectors.any():
        raise InputError(
            f"No word of the topic {topic[:60]!r} is one whose meaning I know. "
            "Try a commoner word, in Urdu, Hindi or English."
        )
    return np.asarray(vectors[vectors.any(axis=1)])


def nearness(topic: Vectors, senses: Senses, ids: NDArray[np.int64]) -> Vectors:
    """For each lexicon id, from 0 to 1: partly its nearest word of the topic, partly the whole."""
    vectors, whole = senses.vectors(ids), topic.sum(axis=0)
    near = 0.6 * (vectors @ topic.T).max(axis=1) + 0.4 * vectors @ whole / np.linalg.norm(whole)
    return np.asarray(np.clip(near, 0, 1) * (ids >= 0), np.float32)


def _row(token: Token, reader: Reader, senses: Senses) -> int | None:
    if token.script == "roman" and (row := senses.english_row(token.key)) is not None:
        return row
    found = reader.candidates(token.written, token.script, token.key.isascii(), False)
    known = [c.word for c in found if c.word.id >= 0 and c.cost < 3 and not c.before]
    meaningful = [word.id for word in known if senses.tag(word) not in ("g", "p")]
    return meaningful[0] if meaningful and senses.tag(known[0]) not in ("g", "p") else None
