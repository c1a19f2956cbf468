"""Hindi verse and prose. Dandas and verse numbers are taken off the verse."""

import json
import re
from collections.abc import Iterator

from sukhan.library.poem import Poem
from sukhan.library.readers.common import Files, Lines, lines_of, stem

_DANDA = re.compile(r"[।॥|]")
_NUMBER = re.compile(r"\d+(?: ?[क-ज](?=[\s।॥)]|$))?\)?|\( ?[क-ज] ?(?:\)|(?=[।॥\n]|$))")  # 14, 14(क)
_LINE_END = re.compile(r"\s*[।॥|][\s।॥|(!]*$")
_DEVANAGARI_LETTER = re.compile("[अ-ह]")
# A heavy syllable, then a light one: how a doha's line ends and a sortha's does not.
_DOHA_CADENCE = re.compile(r"(?:[आईऊएऐओऔाीूेैोौं][ँं]?|[क-ह]्)(?:[क-ह]़?्)*(?:[क-ह]़?[िुृ]?|[अइउए])[ँं]?\W*$")
_RAHIM_DOHAS_HEADING = "रहीम के दोहे"


def prose(source: str, files: Files) -> Iterator[Poem]:
    """One sentence a line. A double space stands where a comma was."""
    for path, content in files.items():
        yield Poem(source, "", stem(path), "prose", {"devanagari": lines_of(content.decode())})


def ramcharitmanas(source: str, files: Files) -> Iterator[Poem]:
    """The Sanskrit shlokas are left out."""
    for path, content in files.items():
        book = stem(path).removesuffix("_data")
        found = (verse for block in json.loads(content) for verse in _verses(**block))
        for number, (form, lines) in enumerate(found, 1):
            yield Poem(source, "Tulsidas", f"{book}-{number}", form, {"devanagari": lines})


def kabir_and_rahim(source: str, files: Files) -> Iterator[Poem]:
    kabir = files["Kabeera/main.txt"].decode()
    for number, lines in enumerate(_two_line_blocks(kabir), 1):
        yield Poem(source, "Kabir", f"kabir-{number}", "doha", {"devanagari": lines})
    # The poems above the heading are in assorted longer metres.
    rahim = files["Rahima/main.txt"].decode().partition(_RAHIM_DOHAS_HEADING)[2]
    for number, lines in enumerate(_two_line_blocks(rahim), 1):
        form = _doha_or_sortha(lines)
        yield Poem(source, "Rahim", f"rahim-{number}", form, {"devanagari": lines})


def _verses(type: str, content: str, **_: str) -> Iterator[tuple[str, Lines]]:
    lines = _bare_lines(content)
    if type == "चौपाई":
        padas = (_bare_lines(_DANDA.sub("\n", line)) for line in lines)
        if whole := tuple(pada for pair in padas if len(pair) == 2 for pada in pair):
            yield "chaupai", whole
    elif type == "दोहा/सोरठा":
        for pair in zip(lines[::2], lines[1::2], strict=False):
            yield _doha_or_sortha(pair), pair
    elif type == "छंद":
        yield "chhand", lines


def _two_line_blocks(text: str) -> Iterator[Lines]:
    for block in re.split(r"\n\s*\n", text):
        lines = _bare_lines(block)
        if len(lines) % 2 == 0:
            yield from zip(lines[::2], lines[1::2], strict=True)


def _doha_or_sortha(lines: Lines) -> str:
    unjoined = (line.replace("\N{ZERO WIDTH JOINER}", "") for line in lines)
    return "doha" if all(map(_DOHA_CADENCE.search, unjoined)) else "sortha"


def _bare_lines(text: str) -> Lines:
    lines = (_LINE_END.sub("", line) for line in lines_of(_NUMBER.sub("", text)))
    return tuple(line for line in lines if _DEVANAGARI_LETTER.search(line))
