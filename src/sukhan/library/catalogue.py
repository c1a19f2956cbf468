"""The corpora that can be downloaded, as listed in sources.toml."""

import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path

from sukhan.errors import InputError
from sukhan.paths import home

_HERE = Path(__file__).parent


@dataclass(frozen=True)
class Source:
    """Some files of one GitHub repository at one commit."""

    id: str
    language: str
    kind: str  # verse, prose, lexicon, or gold for labels made by people
    repo: str
    commit: str
    archive: str  # the file name in a mirror
    paths: tuple[str, ...]
    digest: str
    licence: str
    credit: str
    rights: str

    @property
    def file(self) -> Path:
        """Where it is stored. The digest is in the name, so a re-pinned source is fetched anew."""
        return home() / "corpora" / f"{self.id}.{self.digest[:12]}.zip"

    def select(self, names: Iterable[str]) -> list[str]:
        """Those of a repository's file names that belong to this source, sorted."""
        exact = set(self.paths)
        patterns = [path for path in self.paths if set(path) & set("*?[")]
        return sorted(
            name
            for name in names
            if name in exact or any(fnmatchcase(name, pattern) for pattern in patterns)
        )


@cache
def sources() -> dict[str, Source]:
    """Every source, by id."""
    table = tomllib.loads((_HERE / "sources.toml").read_text(encoding="utf-8"))
    found = {}
    for source_id, entry in table.items():
        paths = entry.pop("paths", None) or _listed_files(source_id)
        entry.setdefault("archive", entry["repo"].replace("/", "__") + ".zip")
        found[source_id] = Source(id=source_id, paths=tuple(paths), **entry)
    return found


def source(source_id: str) -> Source:
    """The source with this id, or an InputError that offers the nearest ids."""
    known = sources()
    if source_id in known:
        return known[source_id]
    typed = source_id.casefold()
    near = [name for name in known if typed and typed in name] or get_close_matches(typed, known)
    hint = f"Did you mean {' or '.join(near)}?" if near else f"Choose from: {', '.join(known)}."
    raise InputError(f"There is no source called {source_id!r}. {hint}")


def _listed_files(source_id: str) -> list[str]:
    return (_HERE / "file_lists" / f"{source_id}.txt").read_text(encoding="utf-8").splitlines()
