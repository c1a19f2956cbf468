"""Collections taken from Rekhta that keep each poem apart."""

import io
import json
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator

from sukhan.library.poem import Poem
from sukhan.library.poets import canonical
from sukhan.library.readers.common import Files, Lines, csv_rows, lines_of, parallel

_VERSIONS = {"ur": "urdu", "hi": "devanagari", "en": "roman", "en-rm": "plain"}
_DIACRITIC = re.compile("[āīūñ]")
_GHAZAL_FILE = re.compile(r"dataset/([^/]+)/(ur|hi|en)/([^./][^/]*)")


def ghazals(source: str, files: Files) -> Iterator[Poem]:
    found: dict[tuple[str, str], dict[str, str]] = defaultdict(dict)
    with zipfile.ZipFile(io.BytesIO(files["dataset/dataset.zip"])) as inner:
        for path in sorted(inner.namelist()):
            if match := _GHAZAL_FILE.fullmatch(path):
                poet, code, slug = match.groups()
                found[poet, slug][code] = inner.read(path).decode()
    for (poet, slug), by_code in found.items():
        if texts := _versions(by_code):
            whole = {name: lines[: len(lines) // 2 * 2] for name, lines in texts.items()}
            yield Poem(source, canonical(poet), slug, "ghazal", whole)


def shers(source: str, files: Files) -> Iterator[Poem]:
    for url, entries in json.loads(files["data/rekhta_all_poets_shers.json"]).items():
        slug = url.rpartition("/")[2]
        for number, by_code in enumerate(entries, 1):
            texts = _versions(by_code)
            if set(map(len, texts.values())) == {2}:
                yield Poem(source, canonical(slug), f"{slug}-{number}", "sher", texts)


def devanagari_ghazals(source: str, files: Files) -> Iterator[Poem]:
    _, *rows = csv_rows(files["jaun-eliya_dataset.csv"].decode())
    for poet, text, url in rows:
        slug = url.partition("?")[0].rpartition("/")[2]
        yield Poem(source, canonical(poet), slug, "ghazal", {"devanagari": lines_of(text)})


def roman_couplets(source: str, files: Files) -> Iterator[Poem]:
    rows = csv_rows(files["Dataset/ghazals.csv"].decode())
    distinct = dict.fromkeys((poet, lines_of(text)) for poet, text in rows if poet != "Poet")
    for number, (poet, lines) in enumerate(distinct, 1):
        texts = _roman_then_plain(lines)
        yield Poem(source, canonical(poet), f"ghazal-{number}", "ghazal", texts, joined=True)


def roman_misras(source: str, files: Files) -> Iterator[Poem]:
    blocks = re.split(r"\n\s*\n", files["updated_ghazals.txt"].decode().strip())
    for number, block in enumerate(blocks, 1):
        yield Poem(source, "", f"ghazal-{number}", "ghazal", _roman_then_plain(lines_of(block)))


def _versions(by_code: dict[str, str]) -> dict[str, Lines]:
    return parallel({name: lines_of(by_code.get(code, "")) for code, name in _VERSIONS.items()})


def _roman_then_plain(lines: Lines) -> dict[str, Lines]:
    """A poem stands twice, with diacritics and then without, unless the scraper slipped."""
    half = len(lines) // 2
    marked = [at for at, line in enumerate(lines) if _DIACRITIC.search(line)]
    if not marked:
        return {"plain": lines[half:]}
    if marked[-1] >= half:
        return {"roman": tuple(lines[at] for at in marked)}
    return parallel({"roman": lines[:half], "plain": lines[half:]})
