"""The functions that need the verse model."""

import secrets
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from sukhan.api.reading import check_language, check_most
from sukhan.composing.hindustani import compose as hindustani
from sukhan.composing.hindustani import suggest as next_words
from sukhan.composing.hindustani.desk import Desk
from sukhan.composing.hindustani.diction import bundled_diction
from sukhan.composing.hindustani.planner import Planner
from sukhan.composing.hindustani.repair import Repair, repair_poem
from sukhan.composing.hindustani.wishes import read_wishes
from sukhan.composing.request import Composition, Request
from sukhan.errors import InputError
from sukhan.languages.forms import find_form
from sukhan.languages.hindustani.bahr import find_metre
from sukhan.library.fingerprints import catalogue_fingerprints
from sukhan.ustad import taught
from sukhan.ustad.scan import hear_text
from sukhan.ustad.words import ScoredWord


def compose(
    form: str | Path = "ghazal",
    *,
    topic: str | None = None,
    prefix: str | None = None,
    metre: str | None = None,
    like: str | None = None,
    radif: str | None = None,
    qafiya: str | None = None,
    takhallus: str | None = None,
    poet: str | None = None,
    first: str | None = None,
    second: str | None = None,
    continuing: str | None = None,
    couplets: int | None = None,
    script: str | None = None,
    temperature: float = 1.0,
    effort: str = "normal",
    seed: int | None = None,
) -> Composition:
    """Write one poem. The options are those of `sukhan compose`; `continuing` is a poem's text."""
    request = Request(
        **{name: value for name, value in locals().items() if name not in ("form", "seed")}
    )
    shape, reader, diction = find_form(form), taught.reader(), bundled_diction()
    check_language(shape.language)
    wishes = read_wishes(request, shape, reader, diction)
    with ThreadPoolExecutor(1) as pool:
        known = pool.submit(catalogue_fingerprints)  # unpacks while the models load
        diction.load()
    return hindustani.compose(
        request, shape, wishes, settle_seed(seed), diction, reader, known.result()
    )


def open_desk(
    form: str | Path = "ghazal", request: Request | None = None, seed: int | None = None
) -> Desk:
    """Plan a poem, to be written a word at a time."""
    request, shape, reader, diction = (
        request or Request(),
        find_form(form),
        taught.reader(),
        bundled_diction(),
    )
    check_language(shape.language)
    wishes = read_wishes(request, shape, reader, diction)
    seed = settle_seed(seed)
    return Desk(
        Planner(request, shape, wishes, diction, reader, np.random.default_rng(seed)), reader, seed
    )


def suggest(
    text: str,
    *,
    metre: str | None = None,
    like: str | None = None,
    topic: str | None = None,
    most: int = 10,
) -> list[ScoredWord]:
    """The best next words for the text's last line. Lines before it set the metre and the rhyme."""
    request = Request(metre=metre, like=like, topic=topic)
    return next_words.suggest(text, request, bundled_diction(), taught.reader(), check_most(most))


def repair(text: str, *, metre: str | None = None, most: int = 5) -> list[Repair]:
    """For each poem, the smallest changes that make its broken lines scan, the best first."""
    reader, metres = taught.reader(), [] if metre is None else [find_metre(metre)]
    return [
        repair_poem(poem, bundled_diction, reader, check_most(most))
        for poem in hear_text(text, reader, metres)
    ]


def settle_seed(seed: int | None) -> int:
    if seed is not None and seed < 0:
        raise InputError("--seed must be 0 or more.")
    return secrets.randbelow(1_000_000) if seed is None else seed
