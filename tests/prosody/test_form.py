import pytest

from sukhan import InputError
from sukhan.prosody.form import Form, read_form

FIELDS = {"language": '"ur"', "stanzas": '["AA", "-A"]', "metres": "{ khafif = 1 }"}


def write(tmp_path, **changes):
    path = tmp_path / "mine.toml"
    rows = [f"{key} = {value}" for key, value in (FIELDS | changes).items() if value]
    path.write_text("\r\n".join(rows), encoding="utf-8-sig")
    return path


def test_a_form_saved_on_windows_is_named_after_its_file(tmp_path):
    form = read_form(write(tmp_path))
    assert (form.name, form.rhymes()) == ("mine", [["A", "A"], [None, "A"]])


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"stanzas": None}, "needs stanzas"),
        ({"stanzas": '"AA"'}, "must be a list"),
        ({"stanzas": '["A A"]'}, "rhyme scheme"),
        ({"stanzas": f'["{"A" * 101}"]'}, "at most 100 lines"),
        ({"metres": "{ khafif = 0 }"}, "above zero"),
        ({"metres": "{ khafif = nan }"}, "above zero"),
        ({"couplets": "true"}, "whole number"),
        ({"couplets": "-1"}, "between 0 and 50"),
        ({"couplets": "2", "stanzas": '["aaa"]'}, "whole stanzas"),
        ({"rhyme": '"AA"'}, "no field 'rhyme'"),
        ({"about": "no quotes"}, "cannot be read"),
    ],
)
def test_a_bad_form_file_is_told_what_is_wrong(tmp_path, changes, message):
    with pytest.raises(InputError, match=message):
        read_form(write(tmp_path, **changes))


def test_capitals_rhyme_across_stanzas_and_small_letters_within_one():
    first, second = Form("f", "ur", ("aaB-",), {}, couplets=4).rhymes()
    assert first[0] == first[1] != second[0]
    assert first[2] == second[2]
    assert first[3] is None


def test_a_form_grows_only_by_whole_stanzas():
    musaddas = Form("musaddas", "ur", ("aaaabb",), {}, couplets=3)
    assert len(musaddas.rhymes(9)) == 3
    with pytest.raises(InputError, match="3 couplets at a time"):
        musaddas.rhymes(4)
    with pytest.raises(InputError, match="fixed length"):
        Form("rubai", "ur", ("AA-A",), {}).rhymes(3)
