"""Sukhan's one file format for learned data: a versioned `.npz` of arrays and lists of text."""

import zipfile
import zlib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sukhan.errors import InputError

FORMAT = 1


class Tables:
    """A file's tables, each read when it is asked for."""

    def __init__(self, path: Path) -> None:
        self._path = path
        try:
            self._arrays = np.load(path, allow_pickle=False)
            version = int(self._arrays["format"])
        except (OSError, ValueError, KeyError, IndexError, EOFError, zipfile.BadZipFile) as error:
            raise InputError(f"{path} is missing, damaged or not one of Sukhan's files.") from error
        if version > FORMAT:
            raise InputError(f"{path} was written by a newer Sukhan. Upgrade to read it.")

    def array(self, name: str) -> NDArray[Any]:
        try:
            return np.asarray(self._arrays[name])
        except (KeyError, zipfile.BadZipFile, zlib.error) as error:
            raise InputError(f"{self._path} is damaged or out of date: {error}") from error

    def texts(self, name: str) -> list[str]:
        return self.array(name).tobytes().decode().split("\n")[:-1]


def write_tables(path: Path, tables: Mapping[str, NDArray[Any] | Iterable[str]]) -> None:
    """Write the file whole or not at all."""
    arrays: dict[str, Any] = {
        name: table
        if isinstance(table, np.ndarray)
        else np.frombuffer("".join(f"{text}\n" for text in table).encode(), np.uint8)
        for name, table in tables.items()
    }
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(".partial.npz")
    np.savez_compressed(partial, format=np.array(FORMAT), **arrays)
    partial.replace(path)
