"""Couplets for a judge to mark, drawn from what the search offers before the critic chooses.

`python -m sukhan.training.drafts FIRST_SEED POEMS` prints unmarked rows for `judgements.tsv`.
"""

import sys
from collections.abc import Iterator

import numpy as np

from sukhan.composing.hindustani.diction import bundled_diction
from sukhan.composing.hindustani.planner import Planner
from sukhan.composing.hindustani.wishes import read_wishes
from sukhan.composing.plan import Plan
from sukhan.composing.poet import Effort, Poet
from sukhan.composing.request import Request
from sukhan.languages.forms import forms
from sukhan.languages.hindustani import bundled
from sukhan.languages.hindustani.reader import Reader
from sukhan.library.fingerprints import catalogue_fingerprints

_EFFORT = Effort(beam=6, shortlist=4, auditions=3, spare=8, seconds=2, firsts=2)
_PEN_NAMES = ("sabā", "rāz", "anjum", "nadīm")
_FORMS = {"sher": 0.86, "rubai": 0.07, "doha": 0.06, "chaupai": 0.01}


def drafts(seed: int) -> Iterator[tuple[str, int, str, str]]:
    """Rows of metre, genre and two lines in Roman (Devanagari for matrik verse)."""
    rng, diction, reader = np.random.default_rng(seed), bundled_diction(), Reader(bundled.lexicon())
    form = forms()[rng.choice(list(_FORMS), p=list(_FORMS.values()))]
    script = "roman" if form.language == "ur" else "devanagari"
    signed = form.name == "sher" and rng.random() < 0.08
    request = Request(script=script, takhallus=str(rng.choice(_PEN_NAMES)) if signed else None)
    wishes = read_wishes(request, form, reader, diction)
    planner = Planner(request, form, wishes, diction, reader, rng)

    def poet_for(plan: Plan) -> Poet:
        return Poet(plan, diction.critic, catalogue_fingerprints(), _EFFORT, 1.0, rng)

    plan = planner.plan(lambda plan, rhymes, _: poet_for(plan).audition(rhymes, 8))
    poet = poet_for(plan)
    kind = plan.couplets[-1]
    pool = poet.second_lines(kind.second, 10)[:8]
    for seconds, couplets in zip(pool, poet.complete(kind, pool, []), strict=True):
        # Each second line once, with its own best first line if the critic left it one.
        unused = [draft.lines for draft in couplets]
        for second in (draft.lines[0] for draft in seconds):
            if unused:
                first = next((pair for pair in unused if pair[1] == second), unused[0])[0]
                unused = [pair for pair in unused if len({*pair[0].words} - {*first.words}) > 1]
                texts = [planner.words.write(line.words, wishes.script) for line in (first, second)]
                yield plan.metre.id, plan.voice.genre, texts[0], texts[1]


if __name__ == "__main__":
    start, poems = map(int, sys.argv[1:])
    for number in range(start, start + poems):
        for row in drafts(number):
            print(*row, sep="\t")
