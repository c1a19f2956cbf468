"""Text from one script into another, word by word, with everything between the words kept."""

import re
from itertools import groupby

from sukhan.languages.hindustani import bundled, writer
from sukhan.languages.hindustani.lexicon import CLITICS, GUESSED, IZAFAT, Word
from sukhan.languages.hindustani.reader import POINTS, Reader
from sukhan.languages.hindustani.spelling import QUOTES, Script, Token, script_of
from sukhan.ustad import draft
from sukhan.ustad.hearing import HeardLine, hear

_PUNCTUATION = {
    "urdu": str.maketrans(",?;।", "،؟؛۔"),
    "devanagari": str.maketrans("،؟؛۔", ",?;।"),
    "roman": str.maketrans("،؟؛۔।", ",?;.."),
}
_ADDRESS = re.compile(r"(?:https?://|www\.)\S+|(?<!\S)[^\s@]+@\S+")
_LONGEST_WORD = 60
# How strained a lone line may be before its metre is put down to chance.
_LONE_LINE_STRAIN = 6.0


def transliterate(text: str, script: Script, reader: Reader) -> str:
    draft.check_size(text)
    rows = text.removeprefix("\ufeff").splitlines(keepends=True)
    written: list[str] = []
    for _, poem in groupby(rows, key=lambda row: row.strip().startswith("---")):
        written += _poem(list(poem), script, reader)
    return "".join(written)


def _poem(rows: list[str], script: Script, reader: Reader) -> list[str]:
    source = script_of("".join(rows))
    verse = [at for at, row in enumerate(rows) if script_of(row)]
    hearing = hear([_unaddressed(rows[at]) for at in verse], reader)
    for at, line in zip(verse, hearing.lines, strict=True):
        by_chance = (
            line.fit and len(verse) == 1 and line.fit.cost + line.fit.metre.cost > _LONE_LINE_STRAIN
        )
        if by_chance or (line.fit and line.fit.metre.counting):
            line = HeardLine(line.text, line.lattice)
        rows[at] = _line(rows[at], line, source, script, reader)
    return rows


def _unaddressed(row: str) -> str:
    """The row with web and mail addresses and endless words blanked, so that they are left alone."""
    row = re.sub(f"\\S{{{_LONGEST_WORD},}}", lambda match: " " * len(match[0]), row)
    return _ADDRESS.sub(lambda match: " " * len(match[0]), row)


def _line(row: str, line: HeardLine, source: Script | None, script: Script, reader: Reader) -> str:
    text, done = "", 0
    previous: Word | None = None
    for place, arcs in groupby(line.arcs, key=lambda arc: arc.start // POINTS):
        token, words = line.lattice.tokens[place], [arc.word for arc in arcs]
        gap = row[done : token.start]
        if token.script == script or _is_foreign(token, words[0], source):
            gap = _between(gap, script) if previous else gap
            text, done, previous = text + gap + row[token.start : token.end], token.end, None
            continue
        words, done = [reader.lexicon.spell(word) for word in words], token.end
        if token.takhallus and token.script != "urdu":
            gap, done = gap[:-1], done + 1
        elif (
            token.script == "devanagari"
            and row[done : done + 1] in tuple(QUOTES)
            and "'" in words[0].sound
        ):
            done += 1  # the mark of a last ain
        if words == [IZAFAT] and previous and script == "urdu":
            text = writer.with_izafat(text, previous)
        else:
            # Urdu script has spaces where the others have hyphens.
            may_join = gap == " " and (token.script == "urdu" or {previous, words[0]} & {*CLITICS})
            if previous and (may_join or (token.hyphenated and script == "urdu")):
                gap = writer.joint(previous, words[0], script, reader.lexicon)
            names = [0] if token.takhallus else []
            text += _between(gap, script) + writer.write(words, script, reader.lexicon, names)
        previous = words[-1]
    return text + (_between(row[done:], script) if previous else row[done:])


def _between(gap: str, script: Script) -> str:
    return gap if _ADDRESS.search(gap) else gap.translate(_PUNCTUATION[script])


def _is_foreign(token: Token, word: Word, source: Script | None) -> bool:
    """Any Latin word among Urdu or Devanagari, and an English one among Roman Urdu."""
    if token.script != "roman":
        return False
    strange = word.id == GUESSED or not bundled.lexicon().spelt(token.key, "roman")
    return source != "roman" or (strange and bundled.senses().is_english(token.key))
