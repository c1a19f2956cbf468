"""Couplets for a judge to mark, drawn from what the search offers before the critic chooses.

`python -m sukhan.training.drafts FIRST_SEED POEMS` prints unmarked rows for `judgements.tsv`.
"""

import sys
from collections.abc import Iterator

import numpy as np

from sukhan.composing.hindustani.diction import bundled_diction
from sukhan.composing.hindustani.planner import Planner
from sukhan.composing.hindustani.wishes import read_wishes
from sukhan.composing.poet import Effort, Poet
from sukhan.composing.request import Request
from sukhan.languages.forms import forms
from sukhan.languages.hindustani import bundled
from sukhan.languages.hindustani.reader import Reader
from sukhan.library.fingerprints import catalogue_fingerprints

_EFFORT = Effort(beam=6, searches=2, shortlist=4, spare=6)
_FORMS = {"sher": 0.9, "rubai": 0.05, "doha": 0.03, "chaupai": 0.02}


def drafts(seed: int) -> Iterator[tuple[str, int, str, str]]:
    """Rows of metre, genre and two lines in Roman (Devanagari for matrik verse)."""
    rng, diction, reader = np.random.default_rng(seed), bundled_diction(), Reader(bundled.lexicon())
    form = forms()[rng.choice(list(_FORMS), p=list(_FORMS.values()))]
    request = Request(script="roman" if form.language == "ur" else "devanagari")
    wishes = read_wishes(request, form, reader, diction)
    planner = Planner(request, form, wishes, diction, reader, rng)
    plan = planner.plan()
    poet = Poet(plan, diction.critic, catalogue_fingerprints(), _EFFORT, 1.0, rng)
    kind = plan.couplets[-1]
    for options in poet.complete(kind, poet.second_lines(kind.second, 1), []):
        seen: set[int] = set()
        for draft in options:
            first, second = (line.words for line in draft.lines)
            if len(set(first) - seen) > 2 and hash(second) not in seen:
                seen |= {*first, hash(second)}
                texts = [planner.words.write(words, wishes.script) for words in (first, second)]
                yield plan.metre.id, plan.voice.genre, texts[0], texts[1]


if __name__ == "__main__":
    start, poems = map(int, sys.argv[1:])
    for number in range(start, start + poems):
        for row in drafts(number):
            print(*row, sep="\t")
