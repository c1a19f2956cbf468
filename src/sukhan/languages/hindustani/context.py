"""What the neighbours say about a word: which homograph it is, and whether an izafat follows.

Both are log-linear choices over hashed features. Neighbours are named by their Urdu spelling, which
needs no choice to be made first.
"""

from collections.abc import Sequence
from zlib import crc32

BUCKETS = 1 << 19
PAD = ("", "")


def izafat_features(around: Sequence[str]) -> list[int]:
    """`around` is five spellings: the word, and two neighbours on each side."""
    _, before, word, after, beyond = around
    return _hashed(
        "bias",
        f"w {word}",
        f"+1 {after}",
        f"w+1 {word} {after}",
        f"-1 {before}",
        f"-1w {before} {word}",
        f"+2 {beyond}",
        f"+1+2 {after} {beyond}",
        f"w1 {word[-1:]}",
        f"w2 {word[-2:]}",
        f"shape {_shape(word)}",
        f"+shape {_shape(after)}",
        f"+a {after[:2]}",
        f"+z {after[-2:]}",
    )


def word_features(sound: str, around: Sequence[str], last: str) -> list[int]:
    """`last` is the line's last word, where the verb usually shows its person."""
    earlier, before, word, after, beyond = around
    return _hashed(
        f"{sound} w {word}",
        f"{sound} -1 {before}",
        f"{sound} +1 {after}",
        f"{sound} -2 {earlier}",
        f"{sound} +2 {beyond}",
        f"{sound} -1z {before[-2:]}",
        f"{sound} +1z {after[-2:]}",
        f"{sound} -1+1 {before} {after}",
        f"{sound} last {last}",
    )


# Letters that mark a word as Indic, as Arabic, or as Persian, and the long vowels; the rest are C.
_SHAPES = str.maketrans(
    dict.fromkeys("ٹڈڑھ", "I") | dict.fromkeys("ثحذصضطظعق", "A") | dict.fromkeys("خزژشغف", "P")
    | dict.fromkeys("بپتجچدرسکگلمن", "C")
)  # fmt: skip


def _shape(word: str) -> str:
    return word.translate(_SHAPES)


def _hashed(*features: str) -> list[int]:
    return [crc32(feature.encode()) % BUCKETS for feature in features]
