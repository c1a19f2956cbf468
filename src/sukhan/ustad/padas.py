"""Hindi matrik verse pada by pada: how many matras each has, and which of them rhyme."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from sukhan.languages.hindustani import matra, qafiya
from sukhan.languages.hindustani.lexicon import Word
from sukhan.languages.hindustani.reader import Reader
from sukhan.prosody.metre import Metre
from sukhan.prosody.reading import Arc, duration
from sukhan.ustad.hearing import HeardLine, matrik_arcs
from sukhan.ustad.report import Fault

# Of the padas that make one rhyme, how many there are and which two carry it.
_RHYMES = {"doha": (4, 1, 3), "soratha": (4, 0, 2), "chaupai": (2, 0, 1)}
_PAUSES = ",،;।|۔."


class _Pada(NamedTuple):
    """`last` is its last word, which is not known if the line breaks."""

    number: int
    last: Arc[Word] | None


def miscount(line: HeardLine, metre: Metre, number: int, reader: Reader) -> str:
    """How the line's matras differ from the metre's; empty if the sum is right."""
    counts = _counts(line, reader)
    wanted = _nearest_layout(sum(counts), metre, number)
    if not (gap := sum(counts) - sum(wanted)):
        return ""
    has = counts if len(counts) == len(wanted) else [sum(counts)]
    return (
        f"The line's matras are {' + '.join(map(str, has))} where the {metre.name} wants "
        f"{' + '.join(map(str, wanted))}: {abs(gap)} too {'many' if gap > 0 else 'few'}."
    )


def rhyme_faults(lines: Mapping[int, HeardLine], metre: Metre, reader: Reader) -> Iterator[Fault]:
    padas = [pada for number in lines for pada in _padas(lines[number], metre, number, reader)]
    size, first, second = _RHYMES[metre.id]
    for start in range(0, len(padas) - size + 1, size):
        (_, call), (number, answer) = padas[start + first], padas[start + second]
        if call and answer and qafiya.ending(call.word) != qafiya.ending(answer.word):
            message = f"{answer.word.roman} does not rhyme with {call.word.roman}."
            yield Fault("rhyme", "advice", lines[number].typed(answer), message, number)
    if len(lines) > 1 and len(padas) % size:
        message = f"The {metre.name} is unfinished: its padas come in sets of {size}."
        yield Fault("form", "advice", "", message, len(lines))


def _padas(line: HeardLine, metre: Metre, number: int, reader: Reader) -> list[_Pada]:
    if line.fit:
        return [_Pada(number, step.arc) for _, step, _ in line.fit.slot_ends()]
    return [_Pada(number, None) for _ in _nearest_layout(sum(_counts(line, reader)), metre, number)]


def _counts(line: HeardLine, reader: Reader) -> list[int]:
    """The matras, as written, between the line's punctuation marks."""
    tokens = line.lattice.tokens
    gaps = ["", *(line.text[first.end : second.start] for first, second in pairwise(tokens))]
    counts = [0]
    for arc, gap in zip(matrik_arcs(line.lattice, reader), gaps, strict=False):
        if any(mark in gap for mark in _PAUSES):
            counts.append(0)
        counts[-1] += duration(arc.readings[0].pattern) if arc.readings else 0
    return counts


def _nearest_layout(matras: int, metre: Metre, number: int) -> list[int]:
    """The matras of each pada that a line of about this length is meant to hold."""
    layouts = [
        [duration(slot.fillings[0].signs) for slot in layout.slots]
        for layout in matra.automaton(number % 2 == 1).starts.values()
        if layout.id == metre.id
    ]
    return min(layouts, key=lambda layout: abs(sum(layout) - matras))
