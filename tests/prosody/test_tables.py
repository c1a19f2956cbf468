import numpy as np
import pytest

from sukhan import InputError
from sukhan.tables import FORMAT, Tables, write_tables


def test_texts_and_arrays_come_back(tmp_path):
    write_tables(tmp_path / "t.npz", {"words": ["دل", "", "दिल"], "counts": np.arange(3)})
    tables = Tables(tmp_path / "t.npz")
    assert tables.texts("words") == ["دل", "", "दिल"]
    assert tables.array("counts").tolist() == [0, 1, 2]
    with pytest.raises(InputError, match="out of date"):
        tables.array("absent")


def test_a_damaged_or_newer_file_is_refused(tmp_path):
    (tmp_path / "bad.npz").write_bytes(b"PK\x03\x04 cut short")
    with pytest.raises(InputError, match="damaged"):
        Tables(tmp_path / "bad.npz")
    np.savez(tmp_path / "new.npz", format=np.array(FORMAT + 1))
    with pytest.raises(InputError, match="newer"):
        Tables(tmp_path / "new.npz")
