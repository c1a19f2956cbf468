"""Composing with the bundled model. Every poem is checked by scanning its printed text."""

import json
import os
import subprocess
import sys

import pytest

import sukhan
from sukhan.languages.hindustani.spelling import SCRIPTS, script_of, skeleton

OWN = "ghar se nikle to raasta na mila\nshahr mein koi aashna na mila"


def compose(form="ghazal", **options):
    return sukhan.compose(form, **{"seed": 1, "effort": "quick"} | options)


def scanned(poem):
    (found,) = sukhan.scan(str(poem), metre=poem.metre.id, form=poem.form)
    assert [fault for fault in found.faults if fault.severity == "error"] == []
    assert len(found.lines) == len(poem.lines)
    return found


@pytest.mark.parametrize(("seed", "script"), list(enumerate(SCRIPTS * 2)))
def test_a_ghazal_has_a_matla_one_radif_and_distinct_qafiyas(seed, script):
    poem = compose(seed=seed, script=script)
    found = scanned(poem)
    assert len(poem.lines) == 14
    assert {script_of(line) for line in poem.lines} == {script}
    assert found.matla
    assert len(set(poem.qafiyas)) == 8
    assert all(line.endswith(poem.radif or "") for line in (poem.lines[0], *poem.lines[1::2]))
    assert not [fault for fault in found.faults if fault.kind in ("ita", "sauti-qafiya")]


@pytest.mark.parametrize(
    ("form", "lines"),
    [
        ("misra", 1),
        ("sher", 2),
        ("rubai", 4),
        ("qita", 4),
        ("masnavi", 10),
        ("musaddas", 6),
        ("doha", 2),
        ("chaupai", 4),
    ],
)
def test_each_form_scans(form, lines):
    poem = compose(form)
    assert len(scanned(poem).lines) == lines


def test_a_seed_repeats_a_poem_in_any_script_and_another_seed_does_not():
    poem = compose("sher", seed=5, script="roman")
    assert compose("sher", seed=5, script="roman") == poem
    assert skeleton(str(compose("sher", seed=5, script="urdu"))) == skeleton(str(poem))
    assert compose("sher", seed=6, script="roman").lines != poem.lines
    unseeded = compose("sher", seed=None)
    assert compose("sher", seed=unseeded.seed) == unseeded


@pytest.mark.parametrize("metre", ["hindi", "kamil", "2122 2122 212", "=-== =-= =-=="])
def test_the_metre_asked_for_is_kept(metre):
    poem = compose("sher", metre=metre)
    assert all(line.fits for line in sukhan.scan(str(poem), metre=metre)[0].lines)


@pytest.mark.parametrize("radif", ["نہیں آتا", "नहीं", "zarfishaan", "ٹماٹر میں"])
def test_a_radif_comes_out_as_typed_even_if_new(radif):
    poem = compose(radif=radif, couplets=3)
    assert poem.radif == radif
    assert all(
        line.endswith(f" {radif}") or line.endswith(f"-{radif}") for line in poem.lines[1::2]
    )
    scanned(poem)


def test_no_radif():
    poem = compose(radif="none", couplets=3)
    assert poem.radif is None
    assert scanned(poem).radif is None


def test_the_qafiya_is_used_and_rhymed_with():
    poem = compose(qafiya="बहार", couplets=3)
    assert "बहार" in poem.qafiyas
    assert all(word.endswith(("ार", "आर")) for word in poem.qafiyas)


@pytest.mark.parametrize("name", ["صبا", "Zubairaan", "निर्झर"])
def test_the_takhallus_is_in_the_last_couplet(name):
    poem = compose(takhallus=name, couplets=3)
    assert scanned(poem).takhallus == name
    assert name not in "".join(poem.lines[:-2])


@pytest.mark.parametrize("form", ["misra", "sher", "ghazal"])
def test_the_poem_starts_with_the_prefix(form):
    poem = compose(form, prefix="کل رات")
    assert poem.lines[0].startswith("کل رات ")
    scanned(poem)


def test_like_takes_metre_radif_and_rhyme_from_one_line():
    poem = compose(like="dil-e-nādāñ tujhe huā kyā hai", couplets=3)
    assert (poem.metre.id, poem.radif, scanned(poem).qafiya) == ("khafif", "kyā hai", "ā")


@pytest.mark.parametrize("topic", ["mirror", "آئینہ", "आईना"])
def test_a_topic_in_any_language_brings_its_words(topic):
    text = str(compose(topic=topic, couplets=4, script="roman"))
    assert any(word in text for word in ("ā.in", "ā.īn"))


def test_a_poet_is_found_in_any_script_and_changes_the_poem():
    poems = [compose("sher", poet=name, script="roman") for name in ("ghalib", "غالب", "ग़ालिब")]
    assert {poem.poet for poem in poems} == {"Mirza Ghalib"}
    assert poems[0].lines != compose("sher", poet="mir", script="roman").lines


def test_a_line_is_given_its_partner():
    line = OWN.splitlines()[0]
    after, before = compose("sher", first=line), compose("sher", second=line)
    assert (after.lines[0], before.lines[1]) == (line, line)
    assert scanned(after).metre.id == scanned(before).metre.id == "khafif"


def test_continuing_keeps_the_poets_lines_and_zameen():
    poem = compose(continuing=f"My ghazal\n\n{OWN}\n", couplets=2)
    assert poem.lines[:2] == OWN.splitlines()
    assert len(poem.lines) == 6
    assert scanned(poem).radif == "na mila"
    assert not {"rāsta", "āshnā"} & set(poem.qafiyas)


def test_continuing_answers_a_dangling_line():
    dangling = "raat bhar jaagte rahe hum log"
    poem = compose(continuing=f"{OWN}\n{dangling}", couplets=1)
    assert poem.lines[2] == dangling
    assert poem.lines[3].endswith("na mila")


def test_a_form_file(tmp_path):
    path = tmp_path / "salasi.toml"
    path.write_text('language = "ur"\nstanzas = ["A-A"]\nmetres = { khafif = 1 }\n')
    poem = compose(path)
    (found,) = sukhan.scan(str(poem), form=path)
    assert (poem.form, len(found.lines), found.has_errors) == ("salasi", 3, False)


@pytest.mark.parametrize(
    ("form", "options", "says"),
    [
        ("ghazal", {"radif": "zindagi", "metre": "hazaj"}, "cannot end.*These metres would do"),
        ("ghazal", {"qafiya": "ishq"}, "Too few rhymes.*fewer couplets"),
        ("ghazal", {"prefix": "zindagi", "metre": "hazaj"}, "cannot open"),
        (
            "ghazal",
            {"like": "dil-e-nādāñ tujhe huā kyā hai", "metre": "hazaj"},
            "does not scan in hazaj",
        ),
        ("ghazal", {"qafiya": "do lafz"}, "one word"),
        ("ghazal", {"radif": "123"}, "needs Urdu"),
        ("ghazal", {"topic": "qqqzzz"}, "topic"),
        ("ghazal", {"poet": "Wordsworth"}, "no poet called"),
        ("ghazal", {"couplets": 0}, "between 1 and"),
        ("ghazal", {"temperature": float("nan")}, "temperature"),
        ("ghazal", {"effort": "heroic"}, "quick, normal, best"),
        ("ghazal", {"script": "greek"}, "urdu, devanagari, roman"),
        ("ghazal", {"seed": -1}, "seed"),
        ("ghazal", {"prefix": "dil " * 500}, "longer than"),
        ("ghazal", {"first": "dil"}, "complete a sher"),
        ("sher", {"couplets": 3}, "fixed length"),
        ("rubai", {"metre": "khafif"}, "cannot be in"),
        ("doha", {"radif": "है"}, "no radif"),
        ("gazal", {}, "Did you mean ghazal"),
    ],
)
def test_what_cannot_be_met_says_what_to_change(form, options, says):
    with pytest.raises(sukhan.InputError, match=says):
        compose(form, **options)


def test_the_command_prints_utf8_json_without_torch_whatever_the_console():
    program = (
        "import sys, sukhan.cli\ntry: sukhan.cli.main()\nfinally: assert 'torch' not in sys.modules"
    )
    command = [sys.executable, "-c", program, "compose", "sher", "--json", "--count=2", "--seed=4"]
    done = subprocess.run(
        command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, check=True
    )
    poems = [json.loads(row) for row in done.stdout.decode().splitlines()]
    assert [poem["seed"] for poem in poems] == [4, 5]
    assert poems[1]["lines"] == sukhan.compose("sher", seed=5).lines
    assert {"lines", "form", "language", "metre", "seed", "radif"} <= poems[0].keys()
    assert {"id", "name", "pattern"} <= poems[0]["metre"].keys()


def test_continuing_keeps_title_and_signature_and_leaves_the_maqta_last():
    maqta = ["raat bhar jaagte rahe hum log", "ai 'saba' ghar ka kuchh pata na mila"]
    text = "Shaam\n\n" + "\n".join([OWN, *maqta]) + "\n\n— Saba"
    poem = compose(continuing=text, couplets=1, metre="khafif")
    assert (poem.title, poem.signature, poem.lines[-2:]) == ("Shaam", "Saba", maqta)
    assert str(poem).startswith("Shaam\n") and str(poem).endswith("Saba")


def test_the_poets_punctuation_is_kept():
    poem = compose("sher", prefix="ai dil, zara", radif="kya hai?")
    assert poem.lines[0].startswith("ai dil, zara ")
    assert poem.lines[1].endswith(" kya hai?")


@pytest.mark.parametrize("options", [{"qafiya": "Zyvan"}, {"takhallus": "Dil-e-Zar"}])
def test_odd_words_still_scan_as_typed(options):
    scanned(compose("sher", **options))


def test_a_doha_is_not_signed_by_kabir_or_rahim():
    text = " ".join(str(compose("doha", seed=seed)) for seed in range(6))
    assert not any(name in text for name in ("कबीर", "कबिरा", "रहीम", "रहिमन"))
