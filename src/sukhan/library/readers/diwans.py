"""One poet's works, kept as one structured file a poem."""

import json
from collections.abc import Iterator

from sukhan.library.poem import Poem
from sukhan.library.readers.common import Files, Lines, lines_of, stem
from sukhan.library.readers.endings import shared


def iqbal(source: str, files: Files) -> Iterator[Poem]:
    import yaml

    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    for path, content in files.items():
        urdu: list[Lines] = []
        plain: list[Lines] = []
        for sher in yaml.load(content, loader).get("sher") or ():
            by_code = {entry["lang"]: entry.get("text") or "" for entry in sher["sherContent"]}
            if not sher.get("meta") and (misras := _misras(by_code.get("ur", ""))):
                urdu.append(misras)
                plain.append(_misras(by_code.get("ro", "")))
        if urdu:
            texts = {"urdu": sum(urdu, ())}
            if list(map(len, plain)) == list(map(len, urdu)):
                texts["plain"] = sum(plain, ())
            yield Poem(source, "Allama Iqbal", stem(path), _form(urdu), texts)


def yakta(source: str, files: Files) -> Iterator[Poem]:
    for path, content in files.items():
        couplets = [
            (c["line1"].strip(), c["line2"].strip()) for c in json.loads(content)["couplets"]
        ]
        lines = tuple(line for couplet in couplets if all(couplet) for line in couplet)
        yield Poem(source, "Yakta", stem(path), "ghazal", {"urdu": lines})


def _misras(text: str) -> Lines:
    return lines_of(text.replace("|", "\n"))


def _form(shers: list[Lines]) -> str:
    """The source names no forms, so go by the rhyme: a ghazal has a matla and keeps its rhyme."""
    if any(len(sher) != 2 for sher in shers):
        return "nazm"
    if len(shers) == 1:
        return "sher"
    seconds = [second for _, second in shers]
    if not shared(seconds):
        return "nazm"
    return "ghazal" if len(shers) > 2 and shared([shers[0][0], *seconds]) else "qita"
