"""Writing a word at a time: `suggest`, and the interactive desk."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from sukhan.composing.hindustani.diction import Diction
from sukhan.composing.hindustani.next_words import (
    Opening,
    next_scores,
    read_opening,
    remaining_places,
)
from sukhan.composing.hindustani.planner import Planner
from sukhan.composing.hindustani.wishes import read_wishes
from sukhan.composing.hindustani.wordlist import WordList
from sukhan.composing.plan import LinePlan, Plan
from sukhan.composing.request import Request
from sukhan.errors import InputError, UnmetRequestError
from sukhan.languages.forms import forms
from sukhan.languages.hindustani import bahr, writer
from sukhan.languages.hindustani.lexicon import IZAFAT, Word
from sukhan.languages.hindustani.reader import Reader
from sukhan.languages.hindustani.spelling import Script, script_of
from sukhan.languages.hindustani.vocabulary import word_key
from sukhan.prosody.align import reach
from sukhan.prosody.metre import Metre
from sukhan.prosody.reading import LINKS, Arc
from sukhan.ustad import draft
from sukhan.ustad.words import ScoredWord, weights


class Desk:
    """A planned poem being written. `lines` ends with the line in hand."""

    def __init__(self, planner: Planner, reader: Reader, seed: int) -> None:
        self._planner, self._reader, self._plan = planner, reader, planner.plan()
        self._plans = [line for couplet in self._plan.couplets for line in couplet if line]
        self.metre, self.script = self._plan.metre, planner.wishes.script
        self.form, self.seed = planner.form, seed
        rhyme = next((line.rhyme for line in self._plans if line.rhyme), None)
        self.radif = (
            planner.words.write(rhyme.radif, self.script) if rhyme and rhyme.radif else None
        )
        self._history: list[list[str]] = [self._begin([])]

    @property
    def lines(self) -> list[str]:
        return [*self._planner.wishes.written, *self._history[-1]]

    @property
    def done(self) -> bool:
        return len(self._history[-1]) > len(self._plans)

    @property
    def ending(self) -> str | None:
        """How the line in hand must end: a qafiya like this one, then the radif."""
        rhyme = None if self.done else self._plans[len(self._history[-1]) - 1].rhyme
        return (
            self._planner.words.write([rhyme.words[0], *rhyme.radif], self.script)
            if rhyme
            else None
        )

    def options(self, most: int = 9) -> list[ScoredWord]:
        *finished, text = self._history[-1]
        opening = None if self.done else self._open(text)
        if not opening:
            return []
        before = self._words(finished[-1]) if len(finished) % 2 else []
        line = self._plans[len(finished)]
        return _best(
            self._plan, line, opening, before, self._planner.words, self._spent(), self.script, most
        )

    def add(self, words: str) -> None:
        """Add an option or the poet's own words, unless the line could not then be ended."""
        *finished, text = self._history[-1]
        if self.done:
            raise InputError("The poem is finished.")
        if len(words) > draft.LONGEST_LINE or not (
            script_of(words) or words.strip() in _IZAFAT_SIGNS
        ):
            raise InputError("Type a word or a few, in Urdu, Devanagari or Roman.")
        longer = self._joined(text, words.strip())
        line, track = self._plans[len(finished)], self._plan.track("forward")
        opening = self._open(longer)
        ways = remaining_places(line, opening, self._planner.words) if opening else []
        states = list(opening.fits) if opening else []
        if track.end in states and any(all(place.words is None for place in way) for way in ways):
            self._history.append(self._begin([*finished, longer]))
        elif any(track.live(way)[0, states].any() for way in ways):
            self._history.append([*finished, longer])
        else:
            raise UnmetRequestError(
                f"After that the line could not end in {'rhyme' if opening else 'metre'}."
            )

    def back(self) -> None:
        """Undo the last addition."""
        if len(self._history) > 1:
            self._history.pop()

    def _begin(self, finished: list[str]) -> list[str]:
        """Start the next line, passing over any that the poet gave."""
        line = self._plans[len(finished)] if len(finished) < len(self._plans) else LinePlan()
        if line.given:
            return self._begin(
                [*finished, self._planner.words.write(line.given.words, self.script)]
            )
        return [*finished, self._planner.words.write(line.opening, self.script)]

    def _joined(self, text: str, words: str) -> str:
        if not text:
            return words
        last = self._words(text)[-1]
        if words in _IZAFAT_SIGNS:
            return (
                writer.with_izafat(text, last)
                if script_of(text[-3:]) == "urdu"
                else f"{text}{_izafat(self.script)}"
            )
        return (
            text
            + writer.joint(last, self._words(words)[0], self.script, self._reader.lexicon)
            + words
        )

    def _open(self, text: str) -> Opening | None:
        return read_opening(self._reader.read(text, open_ended=True), self._plan, self._reader)

    def _words(self, text: str) -> list[Word]:
        opening = self._open(text)
        words = (
            opening.words if opening else [arc.word for arc in self._reader.read(text).likeliest()]
        )
        return [self._reader.lexicon.spell(word) for word in words]

    def _spent(self) -> set[int]:
        rhymed = zip(self._plans, self._history[-1][:-1], strict=False)
        return {
            word_key(self._words(text)[-1 - len(line.rhyme.radif)])
            for line, text in rhymed
            if line.rhyme
        }


def _izafat(script: Script) -> str:
    return "ـِ" if script == "urdu" else "-" + getattr(IZAFAT, script)


_IZAFAT_SIGNS = ("ـِ", "-ए", "-e")


def suggest(
    text: str, request: Request, diction: Diction, reader: Reader, most: int
) -> list[ScoredWord]:
    """The last line of `text` is the one in hand; an empty one is begun."""
    draft.check_size(text)
    *earlier, last = f"{text}\n".splitlines()
    rows = (
        [row.text for poem in draft.poems("\n".join(earlier))[-1:] for row in poem]
        if script_of(" ".join(earlier))
        else []
    )
    if len(last) > draft.LONGEST_LINE:
        raise InputError(
            f"A line of verse may have {draft.LONGEST_LINE} characters; this has {len(last):,}."
        )
    if not (rows or request.like or request.metre or script_of(last)):
        raise InputError("Give the words of the line so far, or --metre or --like to begin one.")
    rhymed = len(rows) % 2 == 1 and len(rows) > 1 if rows else request.like is not None
    if request.like is not None and rows:
        rhymed = len(rows) % 2 == 1
    script = script_of(text) or script_of(request.like or "") or "urdu"
    request = replace(request, like=request.like or "\n".join(rows) or None, script=script)
    lattice = reader.read(last, open_ended=True)
    wishes = read_wishes(request, forms()["misra"], reader, diction, rhymed=rhymed)
    form = replace(
        forms()["doha" if wishes.metre and wishes.metre.counting else "misra"],
        name="line",
        stanzas=("A" if rhymed else "-",),
    )
    for metre in [wishes.metre] if wishes.metre else _open_metres(lattice.arcs):
        planner = Planner(
            request, form, replace(wishes, metre=metre), diction, reader, np.random.default_rng(0)
        )
        plan = planner.plan()
        if opening := read_opening(lattice, plan, reader):
            before = (
                [arc.word for arc in reader.read(rows[-1]).likeliest()] if len(rows) % 2 else []
            )
            if found := _best(
                plan,
                plan.couplets[0].second,
                opening,
                before,
                planner.words,
                wishes.spent,
                script,
                most,
            ):
                return found
            if plan.track("forward").end in opening.fits:
                return []
    where = f"{wishes.metre.id} ({wishes.metre.pattern})" if wishes.metre else "any common metre"
    raise UnmetRequestError(
        f"These words cannot begin a line of {where}{' with this rhyme' * rhymed}. "
        "Take the last word back."
    )


def _open_metres(arcs: Sequence[Arc[Word]]) -> list[Metre]:
    """The metres that the words can begin, the most natural first."""
    costs = {}
    for metre in bahr.metres().values():
        if metre.cost <= 2.5:
            automaton = bahr.automaton(metre)
            last = reach(arcs, automaton)[max(arc.end for arc in arcs)]
            if going := [
                trail[0] for state, trail in last.items() if automaton.after[state // LINKS] > 1
            ]:
                costs[metre] = min(going) + metre.cost
    return sorted(costs, key=costs.__getitem__)


def _best(
    plan: Plan,
    line: LinePlan,
    opening: Opening,
    before: Sequence[Word],
    words: WordList,
    spent: Collection[int],
    script: Script,
    most: int,
) -> list[ScoredWord]:
    """Scores are shares of one, over all the words that fit."""
    scores = next_scores(plan, line, opening, before, words, spent)
    fitting = np.flatnonzero(np.isfinite(scores))
    shares = np.exp(scores - np.logaddexp.reduce(scores[fitting])) if len(fitting) else scores
    found: dict[str, ScoredWord] = {}
    for index in fitting[np.argsort(-scores[fitting])][: 2 * most].tolist():
        word = words[index]
        text = _izafat(script) if word == IZAFAT else words.write([index], script)
        found.setdefault(
            text,
            ScoredWord(
                text, round(float(shares[index]), 4), "".join(weights(word)[:1]), word.roman
            ),
        )
    return list(found.values())[:most]
