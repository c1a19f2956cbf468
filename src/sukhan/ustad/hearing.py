"""Hearing a poem: which metre it is in, and how each line is read in it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from sukhan.languages.hindustani import bahr, bundled, matra, sounds
from sukhan.languages.hindustani.lexicon import CLITICS, GUESSED, TAUGHT, Word
from sukhan.languages.hindustani.reader import POINTS, Lattice, Reader
from sukhan.languages.hindustani.spelling import Token
from sukhan.prosody.align import Alignment, align, rank_metres
from sukhan.prosody.metre import Metre
from sukhan.prosody.reading import Arc

# A line does not scan if its unlikely readings cost more nats than this plus so much a syllable.
MOST_STRAIN = 4.6
_STRAIN_A_SYLLABLE = 0.12
# What a line that scans without strain says for its metre. A poem's lines must outweigh the metre's
# cost, since most prose can be forced into one metre or another.
_EVIDENCE = 7.5
# Once this many lines agree on a metre, the rest are tried only in the metres still in the running.
_WITNESSES = 4
_MOST_WORDS = 60
_MATRIK_WORD = 0.1  # so that a line that fits both ways is heard in its aruz metre

Fits = dict[str, Alignment[Word]]


@dataclass
class HeardLine:
    text: str
    lattice: Lattice
    fit: Alignment[Word] | None = None

    @cached_property
    def arcs(self) -> list[Arc[Word]]:
        """The words as the metre has them, or else the likeliest."""
        return [step.arc for step in self.fit.steps] if self.fit else self.lattice.likeliest()

    @property
    def words(self) -> list[Word]:
        return [arc.word for arc in self.arcs]

    def token(self, arc: Arc[Word]) -> Token:
        return self.lattice.tokens[arc.start // POINTS]

    def typed(self, first: Arc[Word], last: Arc[Word] | None = None) -> str:
        """The poet's own text for a word or a run of words."""
        return self.text[self.token(first).start : self.token(last or first).end]


@dataclass
class Hearing:
    """`others` are the metres that the same lines also fit."""

    metre: Metre | None
    others: list[Metre]
    lines: list[HeardLine]


def hear(texts: Sequence[str], reader: Reader, metres: Sequence[Metre] = ()) -> Hearing:
    """Choose among `metres`, or among all. A single metre is kept even if no line fits it."""
    lines = [HeardLine(text, reader.read(text)) for text in texts]
    fits = _aruz_poem(lines, metres)
    matrik = {metre.id for metre in metres if metre.counting} if metres else set(matra.NAMES)
    if matrik and (metres or _may_be_matrik(lines, fits)):
        for at, line in enumerate(lines):
            found = _matrik_fits(line.lattice, at % 2 == 0, reader)
            fits[at] |= {id: fit for id, fit in found.items() if id in matrik}
        if _is_printed_as_matrik(lines, fits):
            fits = [{id: f for id, f in found.items() if id in matrik} for found in fits]

    ranked = rank_metres(fits) or list(metres[:1] if len(metres) == 1 else ())
    if not ranked:
        return Hearing(None, [], lines)
    metre = ranked[0]
    for line, found in zip(lines, fits, strict=True):
        line.fit = found.get(metre.id)
        if not line.fit and not metre.counting and line.lattice.tokens:
            doubted = reader.read_tokens(line.lattice.tokens, doubt=True)
            line.fit = _aruz_fits(doubted, [metre], line.lattice).get(metre.id)
    scanning = [found for found in fits if metre.id in found]
    evidence = [max(0.0, _EVIDENCE - line.fit.cost) for line in lines if line.fit]
    if len(metres) != 1 and (sum(evidence) < metre.cost or len(lines) > 3 * len(evidence) + 1):
        return Hearing(None, [], [HeardLine(line.text, line.lattice) for line in lines])
    others = [other for other in ranked[1:] if all(other.id in found for found in scanning)]
    return Hearing(metre if not metre.counting else matra.metres()[metre.id], others, lines)


def matrik_arcs(lattice: Lattice, reader: Reader) -> list[Arc[Word]]:
    """Each token as Devanagari spells it."""
    likeliest = {
        arc.start // POINTS: arc.word for arc in lattice.likeliest() if arc.word not in CLITICS
    }
    arcs = []
    for at, token in enumerate(lattice.tokens):
        word = likeliest.get(at, CLITICS[0])
        if token.script == "devanagari":
            word = Word("", token.key, sounds.from_devanagari(token.key), word.id)
        else:
            word = reader.lexicon.spell(word)
        readings = matra.readings(word.devanagari)
        arcs.append(Arc(at * POINTS, (at + 1) * POINTS, word, _MATRIK_WORD, readings))
    return arcs


def is_strange(token: Token, word: Word) -> bool:
    """Whether a token is in Latin letters that no writer of Roman Urdu was seen to use."""
    if token.script != "roman" or word.id == TAUGHT:
        return False
    return word.id == GUESSED or not bundled.lexicon().spelt(token.key, "roman")


def _aruz_poem(lines: list[HeardLine], metres: Sequence[Metre]) -> list[Fits]:
    running = [metre for metre in metres if not metre.counting] if metres else None
    fits: list[Fits] = []
    for line in lines:
        fits.append(_aruz_fits(line.lattice, running))
        if running is None and len(fits) % _WITNESSES == 0:
            recent = fits[-_WITNESSES:]
            common = [fit.metre for id, fit in fits[-1].items() if all(id in f for f in recent)]
            if common:
                running = list(dict.fromkeys([*rank_metres(fits)[:3], *common]))
    return fits


def _matrik_fits(lattice: Lattice, even: bool, reader: Reader) -> Fits:
    if len(lattice.tokens) > _MOST_WORDS:
        return {}
    fits = align(matrik_arcs(lattice, reader), matra.automaton(even))
    allowance = _MATRIK_WORD * len(lattice.tokens)
    return {id: fit for id, fit in fits.items() if _is_natural(fit, allowance)}


def _is_natural(fit: Alignment[Word], allowance: float = 0.0) -> bool:
    excess = fit.cost - allowance - MOST_STRAIN
    return excess < 0 or excess < _STRAIN_A_SYLLABLE * len(fit.pattern)


def _aruz_fits(
    lattice: Lattice, metres: Sequence[Metre] | None, usual: Lattice | None = None
) -> Fits:
    """Costs are counted from the line's likeliest words, so that a guessed word is no strain."""
    if not 0 < len(lattice.tokens) <= _MOST_WORDS:
        return {}
    fits: Fits = {}
    for automaton in [bahr.automaton()] if metres is None else map(bahr.automaton, metres):
        fits |= align(lattice.arcs, automaton)
    least = sum(arc.cost for arc in (usual or lattice).likeliest()) if fits else 0.0
    for fit in fits.values():
        fit.cost -= least
    return {id: fit for id, fit in fits.items() if _is_natural(fit)}


def _is_printed_as_matrik(lines: list[HeardLine], fits: list[Fits]) -> bool:
    """A doha with a slip often fits a loose aruz metre; its double danda shows what was meant."""
    counted = sum(any(fit.metre.counting for fit in found.values()) for found in fits)
    return 2 * counted >= len(lines) and any("॥" in t.text or "||" in t.text for t in lines)


def _may_be_matrik(lines: list[HeardLine], fits: list[Fits]) -> bool:
    """Devanagari that is not plainly in one of the ghazal's common metres."""
    if not all(token.script == "devanagari" for line in lines for token in line.lattice.tokens[:1]):
        return False
    best = rank_metres(fits)[:1]
    return not best or best[0].cost >= 2 or any(best[0].id not in found for found in fits)
