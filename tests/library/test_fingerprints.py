import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from sukhan.library.fingerprints import Fingerprints

keys = st.integers(1, 2**32 - 1)
verse = st.lists(keys, min_size=6, max_size=12, unique=True)


def has(known, line):
    return known.has_line(np.array(line, np.uint32))


@given(verse, st.integers(0, 5))
def test_one_word_changed_added_or_dropped_is_still_the_line(line, at):
    known = Fingerprints.of([line])
    assert has(known, line)
    assert has(known, [*line[:at], 7, *line[at + 1 :]])
    assert has(known, [*line[:at], 7, *line[at:]])
    assert has(known, line[:at] + line[at + 1 :])


def test_two_words_changed_is_another_line():
    assert not has(Fingerprints.of([[11, 22, 33, 44, 55, 66]]), [11, 7, 33, 44, 8, 66])


def test_a_spent_line_is_refused_but_not_its_neighbours():
    known = Fingerprints.of([], [np.array([11, 22, 33, 44], np.uint32)])
    assert has(known, [11, 22, 33, 44])
    assert not has(known, [11, 22, 7, 44])


def test_runs_survive_saving(tmp_path):
    Fingerprints.of([[11, 22, 33, 44, 55, 66]]).save(tmp_path / "known.npz")
    runs = np.array([[22, 33, 44, 55, 66], [66, 55, 44, 33, 22]], np.uint32)
    assert Fingerprints.load(tmp_path / "known.npz").has_runs(runs).tolist() == [True, False]
