"""One name for each poet, however a source spells it."""

import re
import tomllib
from functools import cache
from pathlib import Path

_LINK = re.compile(r"(?<=\w\w) (E|Ul) ")  # as in Ibn-e-Insha


def canonical(name: str) -> str:
    """The display name for a name, Urdu label or slug; "" if it stands for an unknown poet.

    >>> canonical("meer-taqi-meer")
    'Mir Taqi Mir'
    """
    key = _key(name)
    return _aliases().get(key, _LINK.sub(lambda link: f"-{link[1].lower()}-", key.title()))


def _key(name: str) -> str:
    """Letters only, so that case, hyphens, takhallus marks and a slug's number do not count."""
    return " ".join(re.findall(r"[^\W\d_]+", name.casefold().replace("\u0614", "")))


@cache
def _aliases() -> dict[str, str]:
    table = tomllib.loads(Path(__file__).with_name("poets.toml").read_text(encoding="utf-8"))
    return {_key(alias): name for name, aliases in table.items() for alias in (name, *aliases)}
