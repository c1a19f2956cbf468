"""Tables of couplets in which nothing marks where a ghazal ends."""

import json
from collections.abc import Iterator
from itertools import chain, groupby

from sukhan.library.poem import Poem
from sukhan.library.poets import canonical
from sukhan.library.readers.common import Files, lines_of
from sukhan.library.readers.endings import Couplet, split_ghazals

FIRST_LOOSE_SHER = 13536  # from this row on, ghazal-couplets holds selected shers, not ghazals


def fifteen_poets(source: str, files: Files) -> Iterator[Poem]:
    rows = []
    for row in lines_of(files["dataset.csv"].decode("utf-16"))[1:]:
        text, poet = row.split("\t")
        first, second = text.split(";")
        rows.append((canonical(poet), (first.strip(), second.strip())))
    return _ghazals(source, rows)


def ghazal_couplets(source: str, files: Files) -> Iterator[Poem]:
    rows = [
        (canonical(row["poet"]), (row["misra1"].strip(), row["misra2"].strip()))
        for row in json.loads(files["Poetry.json"])
    ]
    yield from _ghazals(source, _verse_only(rows[:FIRST_LOOSE_SHER]))
    for number, (poet, couplet) in enumerate(_verse_only(rows[FIRST_LOOSE_SHER:]), 1):
        yield Poem(source, poet, f"sher-{number}", "sher", {"urdu": couplet})


def _verse_only(rows: list[tuple[str, Couplet]]) -> list[tuple[str, Couplet]]:
    """Without stray headers and half couplets."""
    return [row for row in rows if all(row[1]) and row[1] != ("misra1", "misra2")]


def _ghazals(source: str, rows: list[tuple[str, Couplet]]) -> Iterator[Poem]:
    found = (
        (poet, ghazal)
        for poet, run in groupby(rows, key=lambda row: row[0])
        for ghazal in split_ghazals(couplet for _, couplet in run)
    )
    for number, (poet, ghazal) in enumerate(found, 1):
        form = "ghazal" if len(ghazal) > 1 else "sher"
        yield Poem(source, poet, f"ghazal-{number}", form, {"urdu": tuple(chain(*ghazal))})
