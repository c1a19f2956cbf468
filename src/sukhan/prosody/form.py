"""A form: how many lines, which of them rhyme, and in what metres. Forms are TOML files."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sukhan.errors import InputError

UNRHYMED = "-"
MOST_COUPLETS = 50


@dataclass(frozen=True)
class Form:
    """See docs/forms.md for the meaning of each field."""

    name: str
    language: str
    stanzas: tuple[str, ...]
    metres: Mapping[str, float]
    about: str = ""
    couplets: int = 0
    radif: bool = True
    themed: bool = False

    def rhymes(self, couplets: int | None = None) -> list[list[str | None]]:
        """For each stanza, each line's rhyme: a name that rhyming lines share, or None."""
        if couplets is not None and not self.couplets:
            raise InputError(f"A {self.name} has a fixed length; leave out --couplets.")
        wanted = 2 * (self.couplets if couplets is None else couplets)
        if self.couplets and not 2 <= wanted <= 2 * MOST_COUPLETS:
            raise InputError(f"--couplets must be between 1 and {MOST_COUPLETS}.")
        stanzas = list(self.stanzas)
        if self.couplets:
            stanzas += [stanzas[-1]] * wanted
            while sum(map(len, stanzas[:-1])) >= wanted:
                stanzas.pop()
            if sum(map(len, stanzas)) != wanted:
                step = len(stanzas[-1]) / 2
                raise InputError(
                    f"A {self.name} grows by {step:g} couplets at a time; change --couplets."
                )
        return [
            [None if c == UNRHYMED else c if c.isupper() else f"{c}{number}" for c in stanza]
            for number, stanza in enumerate(stanzas)
        ]

    def to_json(self) -> dict[str, Any]:
        shown = ("name", "language", "about", "stanzas", "couplets", "radif")
        return {name: getattr(self, name) for name in shown} | {"metres": list(self.metres)}


_FIELDS = {"name": str, "language": str, "about": str, "stanzas": list, "metres": dict,
           "couplets": int, "radif": bool, "themed": bool}  # fmt: skip


def read_form(path: Path) -> Form:
    try:
        table = {"name": path.stem} | tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise InputError(
            f"{path} cannot be read as a form (TOML, saved as UTF-8): {error}"
        ) from error
    if problem := _problem(table):
        raise InputError(f"{path}: {problem}.")
    return Form(**table | {"stanzas": tuple(table["stanzas"])})


def _problem(table: dict[str, Any]) -> str:
    for key, value in table.items():
        if key not in _FIELDS:
            return f"a form has no field {key!r}; its fields are {', '.join(_FIELDS)}"
        if not isinstance(value, _FIELDS[key]):
            return f"{key} must be a {_FIELDS[key].__name__.replace('dict', 'table')}"
    if missing := [key for key in ("language", "stanzas", "metres") if not table.get(key)]:
        return f"it needs {' and '.join(missing)}"
    if not all(isinstance(s, str) and re.fullmatch("[A-Za-z-]+", s) for s in table["stanzas"]):
        return 'each stanza must be a rhyme scheme such as "AA" or "-A"'
    if sum(map(len, table["stanzas"])) > 2 * MOST_COUPLETS:
        return f"a form may have at most {2 * MOST_COUPLETS} lines"
    if not all(
        isinstance(share, int | float) and 0 < share < 1e9 for share in table["metres"].values()
    ):
        return "each of metres needs a weight above zero, as in { khafif = 1 }"
    return ""
