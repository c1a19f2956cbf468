"""Read the corpus aloud: each poem's metre, and each line's words as that metre has them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from typing import NamedTuple

from sukhan.languages.hindustani import bahr, wazn
from sukhan.languages.hindustani.lexicon import CLITICS, IZAFAT, Word
from sukhan.languages.hindustani.reader import POINTS, Lattice, Reader
from sukhan.languages.hindustani.spelling import Token
from sukhan.library.poem import Poem
from sukhan.prosody.align import Alignment, align, rank_metres
from sukhan.prosody.metre import Metre
from sukhan.prosody.reading import ELIDED, LINKS, Arc
from sukhan.training.parallel import parallel_words

_SAMPLE = 6  # lines that decide a poem's metre


class Said(NamedTuple):
    """A word in a line. `reading` is its tally key; `before` and `after` count matras around it."""

    word: Word
    takhallus: bool = False
    reading: str = ""
    before: int = 0
    after: int = 0


@dataclass
class Recited:
    """A line. `cost` is None if it does not scan; its words are then the likeliest ones."""

    words: list[Said]
    cost: float | None
    tokens: list[tuple[Token, Word]] = field(default_factory=list)


def recite(poem: Poem, reader: Reader) -> tuple[str, list[Recited]]:
    """The poem's metre id (empty if it has none) and its lines, with joined couplets parted."""
    version = next(v for v in ("devanagari", "roman", "urdu", "plain") if v in poem.texts)
    rows = [reader.tokens(line) for line in poem.texts[version]]
    if poem.joined:
        rows = _parted(rows, reader)
    lattices = [reader.read_tokens(row) for row in rows]
    if {"urdu", "devanagari", "roman"} <= poem.texts.keys():
        versions = zip(
            poem.texts["urdu"], poem.texts["devanagari"], poem.texts["roman"], strict=True
        )
        lattices = [
            _known(texts, reader) or old for texts, old in zip(versions, lattices, strict=True)
        ]
    sample = lattices[: 3 if poem.form == "marsiya" else _SAMPLE]
    ranked = rank_metres([align(line.arcs, bahr.automaton()) for line in sample])
    metre = ranked[0] if ranked else None
    doubt = version == "urdu" and poem.form != "marsiya"
    return metre.id if metre else "", [_line(line, metre, reader, doubt) for line in lattices]


def _known(texts: tuple[str, str, str], reader: Reader) -> Lattice | None:
    """The lattice of the one row of words that all three scripts agree on."""
    triples = parallel_words(*texts)
    if not triples:
        return None
    arcs, tokens = [], []
    for at, (word, roman, takhallus) in enumerate(triples):
        if word not in CLITICS:
            found = map(reader.lexicon.__getitem__, reader.lexicon.spelt(word.urdu, "urdu"))
            word = next((known for known in found if known.sound == word.sound), word)
        arcs.append(Arc(at * POINTS, (at + 1) * POINTS, word, 0.0, reader.lexicon.readings(word)))
        tokens.append(Token(roman, roman, "roman", 0, 0, takhallus=takhallus))
    return Lattice(tokens, arcs)


def _line(lattice: Lattice, metre: Metre | None, reader: Reader, doubt: bool) -> Recited:
    if not lattice.arcs:
        return Recited([], None)
    fit = _fit(lattice, metre) if metre else None
    if metre and not fit and doubt:
        doubted = reader.read_tokens(lattice.tokens, doubt=True)
        fit = _fit(doubted, metre)
    arcs = [step.arc for step in fit.steps] if fit else lattice.likeliest()
    said = [
        Said(
            reader.lexicon.spell(a.word),
            lattice.tokens[a.start // POINTS].takhallus and a.word != IZAFAT,
        )
        for a in arcs
    ]
    if fit:
        automaton = bahr.automaton(metre)
        nodes = [0, *(step.state // LINKS for step in fit.steps)]
        said = [
            one._replace(
                reading="" if step.reading.leaves == ELIDED else wazn.tally_key(step.reading),
                before=automaton.before[nodes[at + 1]],
                after=automaton.after[nodes[at]],
            )
            for at, (one, step) in enumerate(zip(said, fit.steps, strict=True))
        ]
    whole = [
        (lattice.tokens[arc.start // POINTS], one.word)
        for arc, one in zip(arcs, said, strict=True)
        if arc.start % POINTS == 0 and arc.end - arc.start == POINTS
    ]
    return Recited(said, fit.cost if fit else None, whole)


def _fit(lattice: Lattice, metre: Metre) -> Alignment[Word] | None:
    return align(lattice.arcs, bahr.automaton(metre)).get(metre.id)


def _parted(couplets: list[list[Token]], reader: Reader) -> list[list[Token]]:
    """Cut each couplet, near its middle, where both halves scan."""

    def costs(row: Sequence[Token], metre: Metre | None) -> dict[Metre, tuple[float, int]]:
        best: dict[Metre, tuple[float, int]] = {}
        for cut in _cuts(row):
            first = align(reader.read_tokens(row[:cut]).arcs, bahr.automaton(metre))
            second = (
                align(reader.read_tokens(row[cut:]).arcs, bahr.automaton(metre)) if first else {}
            )
            for id in first.keys() & second.keys():
                option = (first[id].cost + second[id].cost, cut)
                best[first[id].metre] = min(best.get(first[id].metre, option), option)
        return best

    sample = [costs(row, None) for row in couplets[: _SAMPLE // 2]]
    metre = min(
        (metre for found in sample for metre in found),
        key=lambda m: (m.cost + sum(min(30.0, found.get(m, (30.0,))[0]) for found in sample), m.id),
        default=None,
    )
    lines = []
    for row in couplets:
        found = costs(row, metre) if metre else {}
        cut = found[metre][1] if metre in found else next(iter(_cuts(row)), len(row))
        lines += [row[:cut], row[cut:]]
    return lines


def _cuts(row: Sequence[Token]) -> list[int]:
    lengths = list(accumulate(len(token.key) for token in row))
    spaces = [at for at in range(1, len(row)) if not row[at].hyphenated]
    return sorted(spaces, key=lambda at: abs(2 * lengths[at - 1] - lengths[-1]))[:3]
