"""Fit the weights of `context.py` on lines whose words and izafats are known."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_matrix

from sukhan.languages.hindustani import context, sounds
from sukhan.languages.hindustani.lexicon import ATF, IZAFAT, Word
from sukhan.languages.hindustani.reader import Reader

_PRIOR = 0.3  # strength of the pull of every weight toward zero


def fit_context(lines: Iterable[Sequence[Word]], reader: Reader) -> NDArray[np.float16]:
    """Softmax regression. Each choice is a run of rows, and the first row is the right one."""
    rows: list[list[int]] = []
    offsets: list[float] = []
    firsts: list[int] = []

    def choice(options: Sequence[tuple[list[int], float]]) -> None:
        firsts.append(len(rows))
        rows.extend(features for features, _ in options)
        offsets.extend(offset for _, offset in options)

    for number, line in enumerate(lines):
        places = [at for at, word in enumerate(line) if word != IZAFAT]
        names = [*context.PAD, *(line[at].urdu for at in places), *context.PAD]
        for index, at in enumerate(places):
            word, around = line[at], names[index : index + 5]
            if at + 1 < len(line) and ATF not in line[at : at + 2]:
                options = [(context.izafat_features(around), 0.0), ([], 0.0)]
                choice(options if line[at + 1] == IZAFAT else options[::-1])
            # Urdu script and everyday Roman confuse different words: learn from both, by turns.
            if number % 3:
                rivals = reader.candidates(word.urdu, "urdu", False, False)
            else:
                rivals = reader.candidates(sounds.everyday(word.roman), "roman", True, False)
            rivals = sorted(
                (c for c in rivals if not c.izafat), key=lambda c: c.word.sound != word.sound
            )
            if len(rivals) > 1 and rivals[0].word.sound == word.sound:
                choice(
                    [
                        (context.word_features(c.word.sound, around, names[-3]), -c.cost)
                        for c in rivals
                    ]
                )

    used, columns = np.unique([feature for row in rows for feature in row], return_inverse=True)
    ends = np.cumsum([0, *map(len, rows)])
    matrix = csr_matrix((np.ones(len(columns)), columns, ends), (len(rows), len(used)))
    right, base = np.array(firsts), np.array(offsets)
    sizes = np.diff([*firsts, len(rows)])

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        odds = np.exp(matrix @ weights + base)
        shares = odds / np.repeat(np.add.reduceat(odds, right), sizes)
        total = -np.log(shares[right]).sum() + _PRIOR / 2 * weights @ weights
        shares[right] -= 1
        return total, matrix.T @ shares + _PRIOR * weights

    fitted = minimize(
        loss, np.zeros(len(used)), jac=True, method="L-BFGS-B", options={"maxiter": 90}
    )
    weights = np.zeros(context.BUCKETS, np.float16)
    weights[used] = np.round(fitted.x * 32) / 32
    return weights
