"""Where Sukhan keeps what it ships and what it stores."""

import os
from pathlib import Path

BUNDLED = Path(__file__).parent / "data"


def home() -> Path:
    """The folder for everything stored on this machine. It may not exist yet."""
    if chosen := os.environ.get("SUKHAN_HOME"):
        return Path(chosen).expanduser()
    from platformdirs import user_data_path

    return user_data_path("sukhan", appauthor=False)
