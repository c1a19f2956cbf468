"""One line's taqti: its syllables under the feet, its licences, and where it breaks."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import accumulate, pairwise
from math import exp

from sukhan.languages.hindustani import bahr, matra, sounds, wazn
from sukhan.languages.hindustani.lexicon import CLITICS, GUESSED, Word
from sukhan.languages.hindustani.reader import POINTS, Reader
from sukhan.prosody.align import Alignment, Step
from sukhan.prosody.automaton import Automaton
from sukhan.prosody.breaks import BROKEN, align_broken, own_reading
from sukhan.prosody.metre import Filling, Metre
from sukhan.prosody.reading import APART, BOUND, SHORT, TAIL, Arc, Reading, duration, plain
from sukhan.ustad.hearing import HeardLine, matrik_arcs
from sukhan.ustad.report import Fault, Foot, ScannedLine, ScannedWord

_MOST_BREAKS = 2
_MOST_WORDS = 40


def taqti(line: HeardLine, metre: Metre | None, number: int, reader: Reader) -> ScannedLine:
    if not line.fit:
        return _broken(line, metre, number, reader)
    steps, fillings = line.fit.steps, line.fit.metre.parse(line.fit.pattern)
    licences = [f"{step.arc.word.roman}: {name}" for step in steps for name in _licences(step)]
    licences += [name for filling in fillings for name in filling.licences]
    strain = sum(step.reading.cost for step in steps) + sum(filling.cost for filling in fillings)
    return ScannedLine(
        line.text,
        True,
        plain(line.fit.pattern),
        _words(line, [(step.arc, step.reading) for step in steps], bool(line.fit.metre.counting)),
        _feet(line.fit, fillings),
        licences,
        round(100 * exp(-((2 * strain / len(line.fit.pattern)) ** 2) / 3)),
        [
            *_shikast(line, line.fit, fillings, number),
            *_tanafur(line, () if line.fit.metre.counting else steps, number),
        ],
    )


def broken_alignment(
    line: HeardLine, metre: Metre | None, number: int, reader: Reader
) -> Alignment[Word] | None:
    """The line in its metre, or in the nearest common one, with its fewest words broken."""
    if not 0 < len(line.lattice.tokens) <= _MOST_WORDS:
        return None
    if metre and metre.counting:
        arcs = matrik_arcs(line.lattice, reader)
        return align_broken(arcs, arcs, matra.automaton(number % 2 == 1)).get(metre.id)
    words = [
        arc._replace(start=arc.start // POINTS * POINTS, end=(arc.start // POINTS + 1) * POINTS)
        for arc in line.arcs
        if arc.word not in CLITICS
    ]
    found = align_broken(line.lattice.arcs, words, bahr.automaton(metre) if metre else _common())
    return min(found.values(), key=lambda fit: fit.cost + fit.metre.cost, default=None)


@cache
def _common() -> Automaton:
    return Automaton([m for m in bahr.metres().values() if m.cost <= 2 and m.id != "hindi"])


def _broken(line: HeardLine, metre: Metre | None, number: int, reader: Reader) -> ScannedLine:
    nearest = broken_alignment(line, metre, number, reader)
    steps = nearest.steps if nearest else []
    breaks = [step for step in steps if BROKEN in step.reading.licences]
    matrik = bool(metre and metre.counting)
    arcs = matrik_arcs(line.lattice, reader) if matrik else line.arcs
    own = {arc.start // POINTS: own_reading(arc) for arc in arcs if arc.word not in CLITICS}
    said = [(s.arc, own[s.arc.start // POINTS] if s in breaks else s.reading) for s in steps]
    said = said or [(arc, own_reading(arc)) for arc in arcs]
    pattern = plain("".join(reading.pattern for _, reading in said))

    lead = "" if metre else "This fits no metre I know. "
    if nearest and not metre and len(breaks) <= _MOST_BREAKS:
        lead += f"The nearest is {nearest.metre.id} ({nearest.metre.pattern}): "
    if not nearest or len(breaks) > _MOST_BREAKS:
        wanted = f", far from the metre's {metre.pattern}" if metre else ""
        faults = [Fault("metre", "error", "", f"{lead}The line reads {pattern}{wanted}.", number)]
    elif not breaks:
        worst = max(steps, key=lambda step: step.arc.cost + step.reading.cost)
        message = f"{lead}It scans only if forced, above all {worst.arc.word.roman} as {plain(worst.reading.pattern)}."
        faults = [Fault("metre", "error", line.typed(worst.arc), message, number)]
    else:
        faults = [
            Fault(
                "metre",
                "error",
                line.typed(s.arc),
                lead + _how(s, own[s.arc.start // POINTS], matrik),
                number,
            )
            for s in breaks
        ]
    feet = []
    if nearest and metre and len(breaks) <= _MOST_BREAKS:
        feet = _feet(nearest, nearest.metre.parse(nearest.pattern))
    return ScannedLine(
        line.text, False, pattern, _words(line, said, matrik), feet, [], None, faults
    )


def _how(step: Step[Word], own: Reading, matrik: bool) -> str:
    word, has, wanted = step.arc.word, plain(own.pattern), step.reading.pattern
    doubt = " Its reading was guessed; `sukhan teach` can correct it." * (
        word.id == GUESSED and not matrik
    )
    if not wanted:
        return f"The metre has no room for {word.roman} ({has}).{doubt}"
    gap = duration(wanted) - duration(has)
    size = f"{abs(gap)} matra{'s' * (abs(gap) > 1)} too {'short' if gap > 0 else 'long'}"
    if gap > 0 and has in (wanted[: len(has)], wanted[-len(has) :]):
        side, missing = (
            ("after", wanted[len(has) :])
            if wanted.startswith(has)
            else ("before", wanted[: -len(has)])
        )
        return f"The line is {size}: {missing} is missing {side} {word.roman}.{doubt}"
    return f"{word.roman} weighs {has} where the metre wants {wanted}{f' ({size})' * bool(gap)}.{doubt}"


def _licences(step: Step[Word]) -> list[str]:
    """The word's licences. A last vowel said short counts as one even where that is its habit."""
    said = "".join(step.reading.syllables)
    dropped = step.reading.leaves == APART and re.search(f"[{sounds.SHORT_VOWELS}]ñ?$", said)
    if (
        dropped
        and not step.reading.licences
        and re.search(f"[{sounds.LONG_VOWELS}]ñ?$", step.arc.word.sound)
    ):
        return ["last vowel shortened"]
    return [
        re.sub("last (?:he|[īeoā]ñ?) |monosyllable ", "last vowel ", name)
        for name in step.reading.licences
    ]


def _words(
    line: HeardLine, said: Sequence[tuple[Arc[Word], Reading]], matrik: bool
) -> list[ScannedWord]:
    return [
        ScannedWord(
            line.typed(arc) if arc.start % POINTS == 0 else "",
            arc.word.roman,
            plain(reading.pattern),
            arc.word.id == GUESSED and not matrik,
        )
        for arc, reading in said
    ]


def _feet(fit: Alignment[Word], fillings: Sequence[Filling]) -> list[Foot]:
    syllables: list[str] = []
    given = ""  # the consonant that the last word handed on
    for step in fit.steps:
        parts = wazn.spell_syllables(step.reading) or ["?"] * len(step.reading.pattern)
        syllables += [given + part if at == 0 else part for at, part in enumerate(parts)]
        last = re.search(f"{sounds.C}$", step.arc.word.sound)
        given = sounds.to_roman(last[0]) if last and step.reading.leaves != APART else ""
    patterns = [foot for filling in fillings for foot in filling.pattern.split()]
    ends = pairwise([0, *accumulate(map(len, patterns))])
    return [
        Foot(
            f"{duration(p)} matras" if fit.metre.counting else bahr.foot_name(p),
            plain(p),
            tuple(syllables[a:b]),
        )
        for p, (a, b) in zip(patterns, ends, strict=True)
    ]


def _shikast(
    line: HeardLine, fit: Alignment[Word], fillings: Sequence[Filling], number: int
) -> list[Fault]:
    ends = accumulate(len(filling.signs) for filling in fillings)
    pauses = [end for end, slot in zip(ends, fit.metre.slots, strict=True) if slot.caesura]
    spans = pairwise([0, *accumulate(len(step.reading.pattern) for step in fit.steps)])
    return [
        Fault(
            "shikast-e-narawa",
            "advice",
            line.typed(step.arc),
            f"The metre pauses in the middle of the line, and {step.arc.word.roman} runs across the pause.",
            number,
        )
        for step, (start, end) in zip(fit.steps, spans, strict=True)
        for pause in pauses
        if start < pause < end
        or (pause == end and (step.reading.leaves == BOUND or step.arc.word in CLITICS))
    ]


def _tanafur(line: HeardLine, steps: Sequence[Step[Word]], number: int) -> list[Fault]:
    """One consonant ends a word and begins the next. Before a particle (us se) nobody minds."""
    faults = []
    for first, second in pairwise(steps):
        before, after = first.arc.word, second.arc.word
        clipped = first.reading.pattern.endswith(SHORT) and first.reading.leaves == APART
        ending = re.search(f"({sounds.C}){f'{sounds.V}?' * clipped}$", before.sound)
        onset = re.match(sounds.C, after.sound)
        jarring = first.reading.pattern.endswith(TAIL) or len(after.sound) > 3 or before == after
        if (
            ending
            and onset
            and ending[1] == onset[0]
            and jarring
            and (not clipped or len(before.sound) > 2)
        ):
            message = f"{before.roman} {after.roman} runs two {sounds.to_roman(onset[0])} sounds together."
            faults.append(
                Fault("tanafur", "advice", line.typed(first.arc, second.arc), message, number)
            )
    return faults
