import pytest

import sukhan

DOHA = "बादल बरसे रात भर, भीगा सारा गाँव।\nसूरज निकला भोर में, खोजें सब जन छाँव॥"
SORATHA = "भीगा सारा गाँव, बादल बरसे रात भर।\nखोजें सब जन छाँव, सूरज निकला भोर में॥"
CHAUPAI = "गरजत बरसत जलधर आए। मोर विपिन महँ नाच दिखाए॥\nसरित निकट बह पवन सुहानी। खेत खेत महँ पहुँचा पानी॥"
POEMS = {"doha": DOHA, "soratha": SORATHA, "chaupai": CHAUPAI}
LAYOUTS = {
    "two padas a line": lambda text: text,
    "one pada a line": lambda text: text.replace(", ", "\n").replace("। ", "\n"),
    "numbered": lambda text: text + "१२॥",
    "ascii dandas": lambda text: text.replace("।", " |").replace("॥", " ||1||"),
    "titled": lambda text: "वर्षा\n\n" + text,
    "labelled": lambda text: "दो०- " + text,
}


def faults(text, **options):
    (poem,) = sukhan.scan(text, **options)
    return [(fault.line, fault.kind, fault.message) for fault in poem.faults]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("name", POEMS)
def test_each_form_is_found_in_each_layout(name, layout):
    (poem,) = sukhan.scan(LAYOUTS[layout](POEMS[name]))
    assert (poem.form, poem.metre.id, poem.language, poem.faults) == (name, name, "hi", [])


def test_a_doha_on_one_row_is_two_lines():
    (poem,) = sukhan.scan(DOHA.replace("\n", " "))
    assert [line.fits for line in poem.lines] == [True, True]


@pytest.mark.parametrize(
    ("text", "line", "counts"),
    [
        (DOHA.replace("रात", "दिन"), 1, "12 + 11 where the dohā wants 13 + 11: 1 too few"),
        (CHAUPAI.replace("सरित", "सरिता"), 2, "17 + 16 where the chaupāī wants 16 + 16"),
        (DOHA.replace(", ", "\n").replace("सब जन", "सब"), 4, "9 where the dohā wants 11"),
    ],
)
def test_a_broken_line_has_its_padas_counted(text, line, counts):
    ((number, kind, message),) = faults(text)
    assert (number, kind) == (line, "metre")
    assert counts in message


def test_the_right_sum_with_the_wrong_cadence_breaks():
    assert faults(DOHA.replace("सारा गाँव", "गाँव हमरा"), form="doha")[0][:2] == (1, "metre")


@pytest.mark.parametrize("name", ["doha", "soratha"])
def test_the_elevens_should_rhyme(name):
    assert faults(POEMS[name].replace("छाँव", "धूप")) == [
        (2, "rhyme", "dhūp does not rhyme with gāñv.")
    ]


def test_a_broken_line_does_not_shift_the_rhymes_after_it():
    text = CHAUPAI.replace("गरजत", "गरजता").replace("पानी", "दाना")
    assert [fault[:2] for fault in faults(text)] == [(1, "metre"), (2, "rhyme")]


def test_a_doha_that_lacks_a_pada_is_unfinished():
    assert (2, "form") in [fault[:2] for fault in faults(DOHA.replace("भीगा सारा गाँव", ""))]
