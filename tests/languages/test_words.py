"""From spelling to sound to weight."""

import re

import pytest

from sukhan.languages.hindustani import bundled, lookup, matra, sounds, wazn
from sukhan.languages.hindustani.lexicon import Word
from sukhan.prosody.reading import plain
from sukhan.ustad.words import weights


def heard(written, script="urdu"):
    found = lookup.candidates(bundled.lexicon(), written, script, written.isascii())
    return [candidate.word for candidate in found]


@pytest.mark.parametrize(
    ("word", "roman", "pattern"),
    [
        ("उसका", "uskā", "=="),
        ("धड़कन", "dhaṛkan", "=="),
        ("दोस्त", "dost", "=-"),
        ("दोस्ती", "dostī", "=-="),
        ("सत्य", "satya", "=-"),
        ("समझना", "samajhnā", "-=="),
        ("रंग", "rang", "=-"),
        ("नींद", "nīñd", "=-"),
        ("प्यार", "pyār", "=-"),
    ],
)
def test_devanagari_is_weighed_as_it_is_said(word, roman, pattern):
    sound = sounds.from_devanagari(word)
    assert sounds.to_roman(sound) == roman
    assert plain(wazn.syllables(sound)[0]) == pattern


@pytest.mark.parametrize(("word", "pattern"), [("जगत", "---"), ("सत्य", "=-"), ("तुम्हें", "-=")])
def test_matrik_verse_counts_every_akshara(word, pattern):
    assert matra.readings(word)[0].pattern == pattern


@pytest.mark.parametrize(
    ("word", "pattern"),
    [("نظر", "-="), ("درد", "=-"), ("محبت", "-=="), ("خواب", "=-"), ("گھر", "="), ("آنکھ", "=-")],
)
def test_unmarked_urdu_gets_its_weight_from_the_lexicon(word, pattern):
    assert weights(heard(word)[0])[0] == pattern


@pytest.mark.parametrize("typed", ["chaaNd", "chaa.nd", "chāñd", "Chaand"])
def test_a_nasal_vowel_in_any_roman_is_one_word(typed):
    word = heard(typed, "roman")[0]
    assert (word.devanagari, weights(word)[0]) == ("चाँद", "=-")


@pytest.mark.parametrize(
    ("marked", "sound"),
    [("گُل", "gul"), ("گِل", "gil"), ("اُس", "us"), ("اِس", "is"), ("عَلَم", "alam"), ("دَل", "dal")],
)
def test_vowel_marks_are_obeyed(marked, sound):
    assert heard(marked)[0].sound == sound


def test_both_readings_of_a_homograph_are_kept():
    assert {"क्या", "किया"} <= {word.devanagari for word in heard("کیا")}


def test_a_word_is_found_without_its_nuktas():
    assert heard("जिंदगी", "devanagari")[0].roman == "zindagī"


@pytest.mark.parametrize(("sound", "letters"), [("kriṣṇ", "کرشن"), ("satya", "س[تط]ی")])
def test_a_guessed_urdu_spelling_keeps_every_consonant(sound, letters):
    assert re.match(letters, bundled.lexicon().spell(Word("", "", sound)).urdu)
