"""The named blemishes of a line that scans: shikast-e-narawa and tanafur."""

import re
from collections.abc import Iterator
from itertools import pairwise

from sukhan.languages.hindustani import sounds
from sukhan.languages.hindustani.lexicon import CLITICS, Word
from sukhan.prosody.align import Alignment, Step
from sukhan.prosody.reading import APART, SHORT, TAIL
from sukhan.ustad.hearing import HeardLine
from sukhan.ustad.report import Fault


def blemishes(line: HeardLine, fit: Alignment[Word], number: int) -> Iterator[Fault]:
    for slot, step, runs_on in fit.slot_ends():
        if slot.caesura and (runs_on or step.arc.word in CLITICS):
            word = step.arc.word.roman
            message = f"The metre pauses in mid-line, and {word} runs across the pause."
            yield Fault("shikast-e-narawa", "advice", line.typed(step.arc), message, number)
    if fit.metre.counting:
        return
    for first, second in pairwise(fit.steps):
        if consonant := _clash(first, second):
            words = f"{first.arc.word.roman} {second.arc.word.roman}"
            message = f"{words} runs two {sounds.to_roman(consonant)} sounds together."
            yield Fault("tanafur", "advice", line.typed(first.arc, second.arc), message, number)


def _clash(first: Step[Word], second: Step[Word]) -> str:
    """A consonant that ends one word and begins the next, where that jars."""
    before, after = first.arc.word.sound, second.arc.word.sound
    onset = re.match(sounds.C, after)
    # Before a particle (us se) nobody minds.
    jarring = first.reading.pattern.endswith(TAIL) or len(after) > 3 or before == after
    if not onset or not jarring:
        return ""
    if first.reading.pattern.endswith(SHORT) and first.reading.leaves == APART:
        if len(before) <= 2:
            return ""
        before = re.sub(f"{sounds.V}$", "", before)  # a clipped vowel hardly parts the two
    return onset[0] if before.endswith(onset[0]) else ""
