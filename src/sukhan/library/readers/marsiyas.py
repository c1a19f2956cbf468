"""Marsiyas read by OCR, with page furniture among the stanzas."""

import re
from collections.abc import Iterator

from sukhan.library.poem import Poem
from sukhan.library.readers.common import Files, Lines, lines_of
from sukhan.library.readers.endings import shared

_STANZA_BREAK = re.compile(r"^[\W\d]*$", re.MULTILINE)  # a blank line or a stanza number
_EDGE_NUMBER = re.compile(r"^\(?\d+[\s.)۔-]*|\s*\(?\d+\)?$")
_NOT_VERSE = re.compile(r"[A-Za-z\d]")
_FEWEST_WORDS = 5  # page headers are shorter


def anis(source: str, files: Files) -> Iterator[Poem]:
    for path, content in files.items():
        name = path.rpartition("/")[2].removesuffix(".pdf.json.txt")
        for number, stanza in enumerate(_stanzas(content.decode()), 1):
            yield Poem(source, "Mir Anis", f"{name} {number}", "marsiya", {"urdu": stanza})


def _stanzas(text: str) -> Iterator[Lines]:
    """Six lines set apart are a stanza. Elsewhere, stanzas are known by their rhyme."""
    loose: Lines = ()
    for block in _STANZA_BREAK.split(text):
        lines = tuple(filter(_is_verse, (_EDGE_NUMBER.sub("", line) for line in lines_of(block))))
        if len(lines) == 6:
            yield from _by_rhyme(loose)
            yield lines
            loose = ()
        else:
            loose += lines
    yield from _by_rhyme(loose)


def _by_rhyme(lines: Lines) -> Iterator[Lines]:
    """Runs that rhyme aaaabb. A stanza that lost a line is left out."""
    at = 0
    while at + 6 <= len(lines):
        stanza = lines[at : at + 6]
        if shared(stanza[:4]) > shared(stanza) < shared(stanza[4:]):
            yield stanza
            at += 6
        else:
            at += 1


def _is_verse(line: str) -> bool:
    return len(line.split()) >= _FEWEST_WORDS and not _NOT_VERSE.search(line)
