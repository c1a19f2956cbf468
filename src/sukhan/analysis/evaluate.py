"""`sukhan evaluate`: the figures of docs/figures.md."""

from pathlib import Path

from sukhan.analysis import composition, repair, scansion, transliteration
from sukhan.analysis.figure import Figure, held_out_ghazals
from sukhan.errors import InputError

_MEASURES = ("scansion", "rhyme", "transliteration", "repair", "composition")


def evaluate(
    what: str,
    *,
    split: str = "test",
    labels: Path | None = None,
    count: int | None = None,
    seed: int = 0,
) -> list[Figure]:
    if what not in _MEASURES:
        raise InputError(f"Sukhan can evaluate {', '.join(_MEASURES)}; not {what!r}.")
    if split not in ("test", "validation"):
        raise InputError("--split must be test or validation.")
    if (labels and what != "scansion") or (count and what not in ("repair", "composition")):
        raise InputError("--labels belongs to scansion, and --count to repair and composition.")
    if what == "composition":
        return composition.measure(count or 200, seed)
    poems = held_out_ghazals(split)
    if what == "scansion":
        return scansion.measure(poems, seed) + (scansion.against_labels(labels) if labels else [])
    if what == "rhyme":
        return scansion.measure_rhyme(poems, seed)
    if what == "repair":
        return repair.measure(poems, count or 400, seed)
    return transliteration.measure(poems)
