"""Compose one Urdu or Hindi poem."""

from itertools import islice

import numpy as np

from sukhan.composing.hindustani.diction import Diction
from sukhan.composing.hindustani.planner import Planner
from sukhan.composing.hindustani.wishes import Wishes
from sukhan.composing.line import Originality
from sukhan.composing.plan import Plan
from sukhan.composing.poet import EFFORTS, Poet
from sukhan.composing.request import Composition, Request
from sukhan.errors import InputError, UnmetRequestError
from sukhan.languages.hindustani.reader import Reader
from sukhan.prosody.form import Form
from sukhan.ustad.transliterate import transliterate

_ATTEMPTS = 3


def compose(
    request: Request,
    form: Form,
    wishes: Wishes,
    seed: int,
    diction: Diction,
    reader: Reader,
    originality: Originality,
) -> Composition:
    if request.effort not in EFFORTS:
        raise InputError(f"--effort must be one of {', '.join(EFFORTS)}.")
    rng = np.random.default_rng(seed)
    planner = Planner(request, form, wishes, diction, reader, rng)

    def poet(plan: Plan) -> Poet:
        effort = EFFORTS[request.effort]
        return Poet(plan, diction.critic, originality, effort, request.temperature, rng)

    for attempt in range(1, _ATTEMPTS + 1):
        plan = planner.plan(lambda plan, rhymes, lines: poet(plan).audition(rhymes, lines))
        try:
            lines = [line for couplet in poet(plan).write() for line in couplet]
            break
        except UnmetRequestError:
            if attempt == _ATTEMPTS:
                raise

    def own(texts: list[str]) -> list[str]:
        return transliterate("\n".join(texts), wishes.script, reader).splitlines()

    plans = [line for couplet in plan.couplets for line in couplet if line]
    given = iter(own([line.text for line in (wishes.first, wishes.second) if line]))
    texts = (
        next(given) if planned.given else planner.words.write(line.words, wishes.script)
        for planned, line in zip(plans, lines, strict=True)
    )
    stanzas = [tuple(islice(texts, len(stanza))) for stanza in planner.stanzas]
    written = own(wishes.written)
    kept = [tuple(written[at : at + 2]) for at in range(0, len(written), 2)]
    # New couplets go before the poet's maqta, unless they bring one of their own.
    cut = len(kept) - (wishes.signed and len(kept) > 1 and not request.takhallus)
    rhyme = next((planned.rhyme for planned in plans if planned.rhyme), None)
    rhymed = [planned.rhyme_word(line) for planned, line in zip(plans, lines, strict=True)]
    return Composition(
        stanzas=(*kept[:cut], *stanzas, *kept[cut:]),
        form=form.name,
        language=form.language,
        script=wishes.script,
        metre=plan.metre,
        seed=seed,
        radif=planner.words.write(rhyme.radif, wishes.script) if rhyme and rhyme.radif else None,
        qafiyas=tuple(
            planner.words.write([word], wishes.script) for word in rhymed if word is not None
        ),
        poet=diction.poets[planner.poet] or None,
    )
