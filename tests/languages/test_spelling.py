import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sukhan.languages.hindustani.spelling import loose, skeleton, tokens

URDU = "اآبپتجدرسشعکگلمنںوہھیے"
urdu_words = st.text(URDU, min_size=1, max_size=8)
nagari_words = st.lists(
    st.sampled_from(["क", "ज़", "\u095b", "ऩ", "दि", "माँ", "स्त", "आ", "हैं"]), min_size=1, max_size=5
).map("".join)
roman_words = st.text("adhkmnāīūñḳġṭ", min_size=1, max_size=8)
words = urdu_words | nagari_words | roman_words


def keys(text):
    return [token.key for token in tokens(text)]


@given(st.text() | st.text(URDU + "ئۂۓءَِّٔؔदिल्ँ़aāe.'- \u200c\u200d"))
def test_tokens_of_any_text_lie_in_order_within_it(text):
    end = 0
    for token in tokens(text):
        assert token.key
        assert end <= token.start < token.end <= len(text)
        end = token.end


@given(words)
def test_a_key_is_its_own_key(word):
    (key,) = keys(word)
    assert keys(key) == [key]


@given(words, st.sampled_from(["NFC", "NFD"]))
def test_composition_does_not_change_a_key(word, form):
    assert keys(unicodedata.normalize(form, word)) == keys(word)


@given(words, st.sampled_from("\u200b\u200d\u200e\u200f\u00ad\ufeff\u2066"))
def test_invisible_characters_do_not_change_a_key(word, invisible):
    assert keys(invisible.join(["", *word, ""])) == keys(word)


@given(urdu_words, st.sampled_from("\u064e\u064f\u0651\u0652\u0640"))
def test_marks_and_tatweel_do_not_change_a_key(word, mark):
    assert keys(mark.join(word)) == keys(word)


@given(urdu_words)
def test_an_arabic_keyboard_gives_the_same_words(word):
    assert keys(word.replace("ی", "ي").replace("ک", "ك")) == keys(word)
    assert loose(keys(word.replace("ہ", "ه").replace("ھ", "ه"))[0], "urdu") == loose(word, "urdu")


def test_presentation_forms_are_letters():
    assert keys("ﺩﻝ ﷲ") == keys("دل الله")


@pytest.mark.parametrize(("typed", "key"), [("دلِ", "دل"), ("جلوۂ", "جلوہ"), ("شوخیٔ", "شوخی")])
def test_a_written_izafat_is_noted_and_taken_off(typed, key):
    (token,) = tokens(typed)
    assert (token.key, token.izafat) == (key, True)


@pytest.mark.parametrize("name", ["غالبؔ", "'ग़ालिब'", "‘ġhālib’"])
def test_a_takhallus_is_known_by_its_mark(name):
    assert [token.takhallus for token in tokens(name)] == [True]


def test_a_dot_is_a_hiatus_unless_a_sentence_follows():
    assert keys("ga.ī sub.h hai.Tum") == ["ga.ī", "sub.h", "hai", "tum"]


def test_a_line_has_one_skeleton_in_every_script():
    assert skeleton("دل کی بات") == skeleton("दिल की बात") == skeleton("Dil ki baat")
