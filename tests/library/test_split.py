from sukhan.library.poem import Poem
from sukhan.library.split import split_verse

URDU = ("گھر سے نکلے تو راستہ نہ ملا", "شہر میں کوئی آشنا نہ ملا")
NAGARI = ("घर से निकले तो रास्ता न मिला", "शहर में कोई आश्ना न मिला")
MORE = ("रात भर जागते रहे हम लोग", "ख़्वाब का फिर भी कुछ पता न मिला")


def poem(script, lines, poet=""):
    return Poem("made-up", poet, "", "ghazal", {script: lines})


def test_a_copy_in_another_script_keeps_only_its_new_couplets():
    kept = split_verse([poem("urdu", URDU), poem("devanagari", NAGARI + MORE)])
    assert [found.texts for found, _ in kept] == [{"urdu": URDU}, {"devanagari": MORE}]
    assert len({split for _, split in kept}) == 1


def test_an_unsigned_copy_of_a_held_out_poet_is_held_out_too():
    kept = split_verse([poem("devanagari", NAGARI + MORE), poem("urdu", URDU, "Habib Jalib")])
    assert [split for _, split in kept] == ["test"]
