"""Choosing a zameen: a radif, and a family of qafiyas that come naturally before it."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

import numpy as np

from sukhan.composing.hindustani.diction import Diction
from sukhan.composing.plan import Plan, Rhyme
from sukhan.languages.hindustani import qafiya
from sukhan.languages.hindustani.lexicon import Word
from sukhan.models.protocol import Floats

_MOST_QAFIYAS = 70
_WITHOUT_RADIF = 0.06


class Family(NamedTuple):
    """Qafiyas that fit before a radif, the readiest first, and how ready the last needed one is."""

    name: str
    members: list[int]
    ease: float


def draw_radifs(diction: Diction, rng: np.random.Generator, most: int) -> Iterator[tuple[int, ...]]:
    """Radifs that poets have used, the well-tried ones rather more often; now and then, none."""
    radifs = [*diction.radifs, ()]
    odds = np.array([*diction.radifs.values(), 0.0]) ** 0.7
    odds[-1] = _WITHOUT_RADIF * odds.sum()
    yield from (
        radifs[at] for at in rng.choice(len(radifs), most, replace=False, p=odds / odds.sum())
    )


def family(
    plan: Plan, diction: Diction, name: str, odds: Floats, needed: int, spent: Collection[int]
) -> Family:
    """The usable words of one family. `spent` holds the keys of words that may not rhyme again."""
    members, seen = [], set(spent)
    tokens = np.array(diction.families.get(name, []), np.int64)
    tokens = tokens[plan.stock.free[tokens] & np.isfinite(odds[tokens])]
    for token in tokens[np.argsort(-odds[tokens])][: 2 * _MOST_QAFIYAS].tolist():
        if (key := int(plan.stock.key[token])) not in seen:
            seen.add(key)
            members.append(token)
    ease = (
        float(odds[members[: needed + 3]][needed // 2 :].mean())
        if len(members) >= needed > 0
        else -np.inf
    )
    return Family(name, members[: max(_MOST_QAFIYAS, needed + 10)], ease)


def best_families(
    plan: Plan, diction: Diction, odds: Floats, needed: int, spent: Collection[int]
) -> list[Family]:
    """The families with words to spare, among those that the likeliest words belong to."""
    free = np.where(plan.stock.free, odds, -np.inf)
    likeliest = [int(token) for token in np.argsort(-free)[:150] if np.isfinite(free[token])]
    names = sorted({name for token in likeliest for name in qafiya.families(diction.word(token))})
    if plan.metre.counting:
        names = [name for name in names if len(name.rstrip("ñ")) > 1]
    found = (family(plan, diction, name, odds, needed, spent) for name in names)
    return [family for family in found if len(family.members) >= needed + 3]


def as_rhyme(
    chosen: Family,
    words: list[Word],
    tags: list[str],
    odds: Floats,
    radif: tuple[int, ...],
    must: int | None,
) -> Rhyme:
    """A matla's two qafiyas must differ just before the rhyme, and share more than an inflection."""
    leads = np.array([qafiya.lead(word, chosen.name) for word in words])
    stems = np.array([qafiya.stem_rhyme(word) for word in words])
    inflected = np.array(
        [bool(qafiya.suffix(word, tag)) for word, tag in zip(words, tags, strict=True)]
    )
    ita = inflected & inflected[:, None] & (stems != stems[:, None])
    members = np.array(chosen.members)
    return Rhyme(members, odds[members], (leads != leads[:, None]) & ~ita, radif, must)
