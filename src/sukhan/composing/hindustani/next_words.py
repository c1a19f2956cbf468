"""The best next words from which a line can still end in metre and rhyme."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from sukhan.composing.hindustani.wordlist import WordList
from sukhan.composing.plan import LinePlan, Plan
from sukhan.composing.search import STRAIN, SUBSTANCE
from sukhan.composing.track import FREE, Place, ordinary_automaton
from sukhan.languages.hindustani.lexicon import CLITICS, IZAFAT, Word
from sukhan.languages.hindustani.reader import Lattice, Reader
from sukhan.languages.hindustani.spelling import Script
from sukhan.languages.hindustani.vocabulary import word_key
from sukhan.models.protocol import BREAK, NAME, NOTHING, START, Floats
from sukhan.prosody.align import Alignment, reach
from sukhan.ustad.hearing import MOST_STRAIN, matrik_arcs
from sukhan.ustad.words import ScoredWord, weights

_CLOSE = 3.0  # readings of the opening this near the best are all kept in play
_RHYME_PULL = 2.0
IZAFAT_SIGNS = {"urdu": "ـِ", "devanagari": "-ए", "roman": "-e"}


class Opening(NamedTuple):
    """The words so far: their best alignment for each state they can reach, the cheapest first."""

    fits: dict[int, Alignment[Word]]
    words: list[Word]
    rivals: list[list[Word]]  # for each word, all that its spelling may be


def read_opening(lattice: Lattice, plan: Plan, reader: Reader) -> Opening | None:
    """None if the words cannot begin a line of the metre."""
    arcs = lattice.arcs
    if plan.metre.counting:
        arcs = matrik_arcs(lattice, reader)
    elif arcs and arcs[-1].word not in CLITICS:
        # The last word may yet be bound to an izafat, which is offered like any other next word.
        end = max(arc.end for arc in arcs)
        arcs = [
            a._replace(readings=reader.lexicon.readings(a.word)) if a.end == end else a
            for a in arcs
        ]
    last = reach(arcs, ordinary_automaton(plan.metre))[max((arc.end for arc in arcs), default=0)]
    live = plan.track("forward").live([FREE])[0]
    trails = sorted(
        (trail for state, trail in last.items() if live[state]), key=lambda trail: trail[0]
    )
    least = sum(arc.cost for arc in lattice.likeliest())
    if not trails or trails[0][0] - least > MOST_STRAIN:
        return None
    close = [trail for trail in trails if trail[0] < trails[0][0] + _CLOSE]
    fits: dict[int, Alignment[Word]] = {
        trail[4]: Alignment(plan.metre, trail[0], trail) for trail in close
    }
    best, spell = fits[close[0][4]], reader.lexicon.spell
    rivals = [[spell(a.word) for a in arcs if a.start == step.arc.start] for step in best.steps]
    return Opening(fits, list(map(spell, best.words)), rivals)


def is_whole(plan: Plan, ways: list[list[Place]], opening: Opening) -> bool:
    """Whether the words fill the metre and leave nothing of the plan undone."""
    undone = (any(place.words is not None for place in way) for way in ways)
    return plan.track("forward").end in opening.fits and not all(undone)


def remaining_places(line: LinePlan, opening: Opening, words: WordList) -> list[list[Place]]:
    """Each way that what is written may stand against the plan, as the places still to fill."""
    places, stock = line.places(), words.stock

    def skipping(at: set[int]) -> set[int]:
        return at | {p + 1 for p in at if p < len(places) and places[p].words is None}

    def holds(place: Place, word: Word) -> bool:
        assert place.words is not None
        if place.rhyme and line.rhyme:
            return words.rhymes_like(word, place.words)
        return word_key(word) in stock.key[place.words]

    at = skipping({0})
    for rivals in opening.rivals:
        inside = [(p, places[p]) for p in at if p < len(places)]
        at = skipping(
            {
                p + (place.words is not None)
                for p, place in inside
                if place.words is None or any(holds(place, word) for word in rivals)
            }
        )
    # Once the pen name is written, it is not wanted again.
    signed = {p for p in at if p > len(line.opening) + len(line.name)} if line.name else set()
    return [places[p:] for p in sorted(signed or at)]


def best_words(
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
    scores = _scores(plan, line, opening, before, words, spent)
    fitting = np.flatnonzero(np.isfinite(scores))
    shares = np.exp(scores - np.logaddexp.reduce(scores[fitting])) if len(fitting) else scores
    found: dict[str, ScoredWord] = {}
    for index in fitting[np.argsort(-scores[fitting])][: 2 * most].tolist():
        word = words[index]
        text = IZAFAT_SIGNS[script] if word == IZAFAT else words.write([index], script)
        found.setdefault(
            text,
            ScoredWord(
                text, round(float(shares[index]), 4), "".join(weights(word)[:1]), word.roman
            ),
        )
    return list(found.values())[:most]


def _scores(
    plan: Plan,
    line: LinePlan,
    opening: Opening,
    before: Sequence[Word],
    words: WordList,
    spent: Collection[int],
) -> Floats:
    """A log score for each word of the stock; minus infinity where it would strand the line."""
    track, stock = plan.track("forward"), plan.stock
    states = np.isin(np.arange(len(track.room)), list(opening.fits))
    strain = np.full(len(stock), np.inf, np.float32)
    pull = np.zeros(len(stock), np.float32)
    for places in remaining_places(line, opening, words):
        if places and (wanted := places[0].words) is None:
            strain = np.where(stock.free, np.minimum(strain, track.strains(states, places)), strain)
        elif places and wanted is not None:
            wanted = wanted[~np.isin(stock.key[wanted], list(spent))] if places[0].rhyme else wanted
            here = track.strains(states, places[1:])[wanted]
            strain[wanted], pull[wanted] = (
                np.minimum(strain[wanted], here),
                _RHYME_PULL * np.isfinite(here),
            )
    said = [word_key(word) for word in (*before, *opening.words)]
    repeated = np.isin(stock.key, said) * np.where(stock.content, 3.0, 0.5) * (stock.key != 0)
    log_probs = _predict(plan, opening, before, words, line)[stock.token]
    return np.asarray(
        log_probs + SUBSTANCE * stock.root_rarity + plan.bias + pull - STRAIN * strain - repeated,
        np.float32,
    )


def _predict(
    plan: Plan, opening: Opening, before: Sequence[Word], words: WordList, line: LinePlan
) -> Floats:
    """Run the forward model over the couplet's first line, if there is one, and the opening."""
    track, fit = plan.track("forward"), next(iter(opening.fits.values()))
    full = int(track.room[track.start])
    tokens = [START, *map(words.diction.token, before), BREAK][: len(before) + 1 + bool(before)]
    rooms = [*np.linspace(full, 0, len(before) + 1).astype(int)[: len(tokens) - 1], full]
    tokens += map(words.diction.token, opening.words)
    rooms += [track.room[step.state] for step in fit.steps]
    cue = (
        NAME
        if line.name
        and not {word_key(words[i]) for i in line.name} <= set(map(word_key, opening.words))
        else NOTHING
    )
    states = plan.voice.models["forward"].blank(1)
    for token, room in zip(tokens, rooms, strict=True):
        states, log_probs = plan.voice.step(
            "forward", states, np.array([token]), np.array([room]), np.array([cue])
        )
    return np.asarray(log_probs[0])
