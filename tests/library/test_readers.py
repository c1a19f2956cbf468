"""Each source's layout, filled with made-up lines."""

import json

import pytest

from sukhan.errors import InputError, SukhanError
from sukhan.library.download import download
from sukhan.library.poem import Poem
from sukhan.library.readers import read_poems, read_words
from sukhan.library.readers.endings import split_ghazals

GHAZAL = [
    ("صبح کا در کھلا ہے", "شام کا گھر کھلا ہے"),
    ("چائے ٹھنڈی ہوئی", "اور دفتر کھلا ہے"),
    ("دھوپ میں آ گئے", "دھوپ میں سر کھلا ہے"),
    ("کوئی آیا نہیں", "رات بھر پر کھلا ہے"),
]
OTHER = [("ہم نے بات کی", "تم نے رات کی"), ("دن گزر گیا", "ایک مات کی")]
SAME_LAST_WORD = [("یہ نئی بات ہوتی ہے", "وہ نئی رات ہوتی ہے"), ("کھیل میں", "مات ہوتی ہے")]
STANZA = tuple(f"ایک دو تین چار {end}" for end in ("رات", "بات", "مات", "گھات", "گھر", "در"))


def flat(couplets):
    return tuple(line for couplet in couplets for line in couplet)


@pytest.fixture
def read(publish):
    def read(source_id, files, reader=read_poems):
        publish(source_id, files)
        download([source_id])
        return list(reader(source_id))

    return read


def test_a_missing_source_names_the_command():
    with pytest.raises(SukhanError, match="sukhan library download iqbal"):
        read_poems("iqbal")


@pytest.mark.parametrize(("reader", "source_id"), [(read_poems, "wikipron"), (read_words, "iqbal")])
def test_the_wrong_kind_of_source(reader, source_id):
    with pytest.raises(InputError):
        reader(source_id)


def test_versions_must_be_parallel():
    with pytest.raises(ValueError):
        Poem("s", "", "t", "sher", {"urdu": ("a", "b"), "roman": ("a",)})


@pytest.mark.parametrize("following", [OTHER, SAME_LAST_WORD, GHAZAL])
def test_ghazals_are_parted_by_rhyme_and_matla(following):
    assert list(split_ghazals(GHAZAL + following)) == [GHAZAL, following]


def test_a_second_matla_stays_in_its_ghazal():
    ghazal = [GHAZAL[0], ("آج پھر پر کھلا ہے", "کل سے منظر کھلا ہے"), *GHAZAL[1:]]
    assert list(split_ghazals(ghazal)) == [ghazal]


def test_rekhta_ghazals_drop_a_version_that_disagrees(read, zipped):
    inner = {
        "dataset/meer-taqi-meer/ur/slug": "\nایک\n",
        "dataset/meer-taqi-meer/hi/slug": "एक \nदो\n",
        "dataset/meer-taqi-meer/en/slug": "ek\ndo",
        "dataset/meer-taqi-meer/en/.DS_Store": b"\xff",
        "__MACOSX/dataset/meer-taqi-meer/en/._slug": b"\xff",
    }
    texts = {"devanagari": ("एक", "दो"), "roman": ("ek", "do")}
    assert read("rekhta-ghazals", {"dataset/dataset.zip": zipped(inner)}) == [
        Poem("rekhta-ghazals", "Mir Taqi Mir", "slug", "ghazal", texts)
    ]


def test_rekhta_shers(read):
    shers = {"poets/unknown": [{"ur": "ایک \nدو", "en-rm": "ek \ndo"}, {}]}
    [sher] = read("rekhta-shers", {"data/rekhta_all_poets_shers.json": json.dumps(shers)})
    assert (sher.poet, sher.texts) == ("", {"urdu": ("ایک", "دو"), "plain": ("ek", "do")})


def test_a_new_poet_starts_a_new_ghazal(read):
    poets = ["مرزا غالب"] * 2 + ["جون ایلیا"] * 2
    rows = [f"{a} ; {b}\t{poet}" for (a, b), poet in zip(GHAZAL, poets, strict=True)]
    table = "\n".join(["text\tlabel", *rows]).encode("utf-16")
    assert [
        (p.poet, p.texts["urdu"]) for p in read("ghazals-15-poets", {"dataset.csv": table})
    ] == [
        ("Mirza Ghalib", flat(GHAZAL[:2])),
        ("Jaun Eliya", flat(GHAZAL[2:])),
    ]


def test_ghazal_couplets_skip_the_header_and_end_in_shers(read, monkeypatch):
    monkeypatch.setattr("sukhan.library.readers.couplets.FIRST_LOOSE_SHER", 5)
    couplets = [*GHAZAL, ("misra1", "misra2"), *OTHER]
    rows = [{"misra1": a + " ", "misra2": b, "poet": "unknown"} for a, b in couplets]
    poems = read("ghazal-couplets", {"Poetry.json": json.dumps(rows)})
    assert [(p.form, p.texts["urdu"]) for p in poems] == [
        ("ghazal", flat(GHAZAL)),
        ("sher", OTHER[0]),
        ("sher", OTHER[1]),
    ]


def test_roman_sources_pair_their_two_spellings(read):
    table = 'Poet,Poetry Text\nUnknown,"kā kī \nka ki "\n' * 2
    [poem] = read("roman-ghazals", {"Dataset/ghazals.csv": table})
    assert poem.joined
    assert poem.texts == {"roman": ("kā kī",), "plain": ("ka ki",)}
    poems = read("roman-ghazals-2", {"updated_ghazals.txt": "\nkā\nkī\nka\nki\n\n" * 2})
    assert [p.texts for p in poems] == [{"roman": ("kā", "kī"), "plain": ("ka", "ki")}] * 2


def test_halves_that_are_not_parallel_are_not_paired(read):
    [poem] = read("roman-ghazals-2", {"updated_ghazals.txt": "kā\nka\nkī\nki"})
    assert poem.texts == {"roman": ("kā", "kī")}


def test_jaun_eliya(read):
    table = 'Poet,Ghazal,URL\njaun-eliya,"एक\nदो",ghazals/slug?lang=hi\n'
    [poem] = read("jaun-eliya", {"jaun-eliya_dataset.csv": table})
    assert (poem.title, poem.texts) == ("slug", {"devanagari": ("एक", "दो")})


def test_pollen_notes_are_removed_and_inline_verse_kept(read):
    page = (
        '#lang pollen\n◊(define-meta title "نام")\n'
        "◊غزل{\n◊ح['شروع]{شعر} ایک ◊ح{ایک} دو\nتین ◊عربی{چار}\n\n◊ق{پانچ\nچھ}\n}\n"
        '◊حاشیہ["شعر"]{نوٹ ◊شعر{\nسات\nآٹھ\n}}'
    )
    [poem] = read("ghalib-kulliyat", {"دیوان/نام.html.pm": page})
    assert (poem.title, poem.form) == ("نام", "ghazal")
    assert poem.texts == {"urdu": ("ایک دو", "تین چار", "پانچ", "چھ")}


@pytest.mark.parametrize(
    ("couplets", "form"), [(GHAZAL, "ghazal"), (GHAZAL[1:], "qita"), (GHAZAL + OTHER, "nazm")]
)
def test_iqbal_skips_headings_translations_and_partial_roman(read, couplets, form):
    shers = [{"meta": True, "sherContent": [{"lang": "ur", "text": "عنوان"}]}]
    shers += [{"sherContent": [{"lang": "ur", "text": " | ".join(c)}]} for c in couplets]
    shers[1]["sherContent"] += [{"lang": "ro", "text": "a | b"}, {"lang": "en", "text": "c | d"}]
    [poem] = read("iqbal", {"001_001.yaml": json.dumps({"sher": shers})})
    assert (poem.form, poem.texts) == (form, {"urdu": flat(couplets)})


def test_yaktas_placeholder_is_not_a_metre(read):
    ghazal = {"meter": "آزاد", "couplets": [{"line1": a, "line2": b} for a, b in OTHER]}
    [poem] = read("yakta-diwan", {"a.json": json.dumps(ghazal)})
    assert (poem.metre, poem.texts) == ("", {"urdu": flat(OTHER)})


def test_marsiya_stanzas_are_found_with_or_without_breaks(read):
    page = ["www.example.com", "جلد اول", "1", *STANZA, "", "2", *STANZA[1:], "", *STANZA, *STANZA]
    poems = read("anis-marsiyas", {"a.pdf.json.txt": "\n".join(page)})
    assert [p.texts["urdu"] for p in poems] == [STANZA] * 3


def test_gold_metres(read):
    table = "001.01.0, ek,G1\n001.01.1, do,G1\n002.01.0, tiin,G2\n002.01.1, chaar,G2\n"
    poems = read("ghalib-metres", {"input/verses.csv": table})
    assert [(p.title, p.metre, p.texts["pritchett"]) for p in poems] == [
        ("1", "G1", ("ek", "do")),
        ("2", "G2", ("tiin", "chaar")),
    ]


def test_miraji(read):
    rows = ",type,,,\n0,TITLE,,نام,\n1,LINE,,ایک دو ,\n2,TOKEN, ek,,\n3,TOKEN, do,,\n4,LINE,,,\n"
    files = {
        "data/miraji_nazmen.csv": rows.encode("utf-16"),
        "data/miraji_nazmen_meta.csv": ",urdu,meter\n0,نام,Hindi[16]\n".encode("utf-16"),
    }
    [poem] = read("miraji", files)
    assert (poem.metre, poem.texts) == ("Hindi[16]", {"urdu": ("ایک دو",), "pritchett": ("ek do",)})


def test_prose_keeps_its_double_spaces(read):
    [poem] = read("hindi-prose", {"Corpus/a.txt": "\n एक  दो \n तीन "})
    assert poem.texts == {"devanagari": ("एक  दो", "तीन")}


def test_ramcharitmanas_forms(read):
    blocks = [
        ("श्लोक", "एकम्।।1।।"),
        ("चौपाई", "एक आया। दो पाया।।"),
        ("दोहा/सोरठा", "एक रात।\n\nदो बात।।1(क)।।\n\nरात एक मन।\n\nबात दो धन।।2।।(च)"),
    ]
    book = json.dumps([{"type": t, "content": c, "kaand": "एक"} for t, c in blocks])
    assert [(p.form, p.texts["devanagari"]) for p in read("ramcharitmanas", {"1.json": book})] == [
        ("chaupai", ("एक आया", "दो पाया")),
        ("doha", ("एक रात", "दो बात")),
        ("sortha", ("रात एक मन", "बात दो धन")),
    ]


def test_dohas_keep_their_caesura(read):
    doha = "एक, दो रात ।\nतीन, चार बात ॥ 1 ॥\n\n"
    files = {"Kabeera/main.txt": doha, "Rahima/main.txt": f"और\nछंद\n\nरहीम के दोहे\n{doha}सोरठा\n"}
    lines = ("एक, दो रात", "तीन, चार बात")
    poems = read("kabir-rahim", files)
    assert [(p.poet, p.texts["devanagari"]) for p in poems] == [("Kabir", lines), ("Rahim", lines)]


@pytest.mark.parametrize(
    ("source_id", "files", "pairs"),
    [
        ("urdu-vowelled-words", {"data/lughat.txt": "\ufeffدل,دِل,10\nدل\n"}, [("دل", "دِل")]),
        ("wikipron", {"h": "न\tn ə\n", "u": "ن\tn\n"}, [("न", "n ə"), ("ن", "n")]),
        ("urdu-word-counts", {"stats/wordFrequency": '{"دل": 7}'}, [("دل", "7")]),
    ],
)
def test_word_lists(read, source_id, files, pairs):
    assert read(source_id, files, read_words) == pairs
