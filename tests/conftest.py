import pytest
from hypothesis import settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=100, database=None
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def private_home(tmp_path, monkeypatch):
    monkeypatch.setenv("SUKHAN_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("SUKHAN_MIRROR", raising=False)
