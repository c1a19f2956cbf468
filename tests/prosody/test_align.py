"""The scanner's search against an oracle that tries every combination of readings."""

from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sukhan.prosody.align import align, rank_metres
from sukhan.prosody.automaton import Automaton
from sukhan.prosody.breaks import BROKEN, align_broken
from sukhan.prosody.metre import Filling, Metre, Slot
from sukhan.prosody.reading import APART, ELIDED, Arc, Reading

costs = st.integers(0, 8).map(lambda quarters: quarters / 4)
links = st.sampled_from([APART, APART, APART, ELIDED])
# Every filling of a slot has the same number of matras.
FOOT = ["==", "=--", "-=-", "--=", "==,"]


def metre(id, *slots, cost=0.0):
    filled = tuple(Slot(tuple(Filling(*filling) for filling in slot)) for slot in slots)
    return Metre(id, id, " ".join(slot[0][0] for slot in slots), filled, cost=cost)


def line(*words):
    return [Arc(at, at + 1, at, 0.0, tuple(readings)) for at, readings in enumerate(words)]


@st.composite
def cases(draw):
    """A metre, and words cut from one way to fill it, each with other readings too."""
    slot = st.dictionaries(st.sampled_from(FOOT), costs, min_size=1, max_size=3)
    slots = [list(fillings.items()) for fillings in draw(st.lists(slot, min_size=1, max_size=3))]
    signs = "".join(draw(st.sampled_from(fillings))[0] for fillings in slots)
    other = st.builds(Reading, st.text("=-,", min_size=1, max_size=3), costs, links, links)
    words = []
    while signs:
        size = draw(st.integers(2, 3))
        own = Reading(signs[:size], draw(costs), draw(links), draw(links))
        words.append([own, *draw(st.lists(other, max_size=2))])
        signs = signs[size:]
    return slots, words


def cheapest(slots, words):
    totals = []
    for said, filled in product(product(*words), product(*slots)):
        spoken = "".join(reading.pattern for reading in said)
        wanted = "".join(pattern for pattern, _ in filled)
        linked = [APART, *(r.leaves for r in said)] == [*(r.enters for r in said), APART]
        fits = len(spoken) == len(wanted) and all(
            has == wants or (has, wants) == (",", "-")
            for has, wants in zip(spoken, wanted, strict=True)
        )
        if linked and fits:
            totals.append(sum(r.cost for r in said) + sum(cost for _, cost in filled))
    return min(totals, default=None)


@given(cases())
def test_the_alignment_is_the_cheapest_of_all_readings(case):
    slots, words = case
    fit = align(line(*words), Automaton([metre("m", *slots)])).get("m")
    best = cheapest(slots, words)
    if best is None:
        assert fit is None
    else:
        assert fit.cost == pytest.approx(best)
        paid = [step.reading.cost for step in fit.steps] + [f.cost for f in fit.fillings]
        assert sum(paid) == pytest.approx(best)


@pytest.mark.parametrize("order", [1, -1])
def test_of_two_layouts_of_one_metre_the_cheaper_is_kept(order):
    layouts = [metre("m", [("==", 0.0)]), metre("m", [("=--", 0.0)])][::order]
    fit = align(line([Reading("==", 2.0), Reading("=--", 1.0)]), Automaton(layouts))["m"]
    assert fit.pattern == "=--"


def test_the_poem_decides_between_metres_that_one_line_fits():
    automaton = Automaton([metre("common", [("==", 0)]), metre("rare", [("-=", 0)], cost=2)])
    either = align(line([Reading("=="), Reading("-=")]), automaton)
    only_rare = align(line([Reading("-=")]), automaton)
    assert rank_metres([either])[0].id == "common"
    assert rank_metres([either, only_rare])[0].id == "rare"


def test_a_broken_line_blames_the_one_word_that_is_out():
    words = line([Reading("-==")], [Reading("=-=")], [Reading("-==")])
    fit = align_broken(words, words, Automaton([metre("m", *[[("-==", 0)]] * 3)]))["m"]
    broken = [(s.arc.word, s.reading.pattern) for s in fit.steps if BROKEN in s.reading.licences]
    assert broken == [(1, "-==")]


def test_a_word_that_runs_over_the_end_of_a_slot_is_known():
    automaton = Automaton([metre("m", [("==", 0)], [("-=", 0)])])
    fit = align(line([Reading("=")], [Reading("=-")], [Reading("=")]), automaton)["m"]
    assert [(step.arc.word, over) for _, step, over in fit.slot_ends()] == [(1, True), (2, False)]
