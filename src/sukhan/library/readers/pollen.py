"""Ghalib's Kulliyat, in Pollen markup: ◊command[arguments]{text}, which may nest."""

import re
from collections.abc import Iterator

from sukhan.library.poem import Poem
from sukhan.library.readers.common import Files, lines_of

_FORMS = {
    "غزل": "ghazal",
    "شعر": "sher",
    "رباعی": "rubai",
    "قطعہ": "qita",
    "قصیدہ": "qasida",
    "سہرا": "sehra",
    "مثنوی": "masnavi",
    "مرثیہ": "marsiya",
    "مخمس": "mukhammas",
    "سلام": "salam",
}
_PART_OF_THE_VERSE = {"ق", "عربی"}  # any other command inside a poem is a note or a heading
_COMMAND = re.compile(r"◊([\w-]+)(?:\[[^\]]*\])?")
_BRACE = re.compile("[{}]")


def ghalib(source: str, files: Files) -> Iterator[Poem]:
    for path, content in files.items():
        title = path.rpartition("/")[2].removesuffix(".html.pm")
        for command, body in _pieces(content.decode().replace("\N{LEFT-TO-RIGHT MARK}", "")):
            if command in _FORMS and (lines := lines_of(re.sub("  +", " ", _verse(body)))):
                form = _FORMS[command] if len(lines) > 1 else "misra"
                yield Poem(source, "Mirza Ghalib", title, form, {"urdu": lines})


def _verse(markup: str) -> str:
    return "".join(
        _verse(text) if command else text
        for command, text in _pieces(markup)
        if not command or command in _PART_OF_THE_VERSE
    )


def _pieces(markup: str) -> Iterator[tuple[str, str]]:
    """The outermost commands with their text, and the plain text between under the name ""."""
    at = 0
    while command := _COMMAND.search(markup, at):
        yield "", markup[at : command.start()]
        at = command.end()
        if markup.startswith("{", at):
            end = _closing_brace(markup, at)
            yield command[1], markup[at + 1 : end]
            at = end + 1
    yield "", markup[at:]


def _closing_brace(markup: str, opening: int) -> int:
    depth = 0
    for brace in _BRACE.finditer(markup, opening):
        depth += 1 if brace[0] == "{" else -1
        if depth == 0:
            return brace.start()
    return len(markup)
