"""How often the scanner passes real verse, and how often it passes what is not.

A ghazal's metre is taken from its Devanagari version, which shows the vowels that Urdu hides.
"""

import csv
from collections.abc import Iterator
from pathlib import Path
from random import Random
from time import process_time

from sukhan.analysis.figure import Figure, share
from sukhan.errors import InputError
from sukhan.languages.hindustani import bahr, bundled, sounds
from sukhan.languages.hindustani.reader import Reader
from sukhan.languages.hindustani.spelling import SCRIPTS
from sukhan.library.poem import Poem
from sukhan.library.readers import read_poems
from sukhan.prosody.metre import Metre
from sukhan.prosody.reading import duration
from sukhan.ustad.hearing import hear
from sukhan.ustad.report import Scansion
from sukhan.ustad.scan import hear_text, scan_poem
from sukhan.ustad.words import weights

_LONG_WORD = 4  # matras


def with_metres(poems: list[Poem], reader: Reader) -> list[tuple[Poem, Metre | None]]:
    return [(poem, hear(poem.texts["devanagari"], reader).metre) for poem in poems]


def measure(poems: list[Poem], seed: int) -> list[Figure]:
    reader, rng = Reader(bundled.lexicon()), Random(seed)
    _scan(("دل غمستانیت",), reader)  # loads the tables, which is not scanning time
    began = process_time()
    for poem in poems:
        _scan(poem.texts["urdu"], reader)
    count = sum(len(poem.texts["urdu"]) for poem in poems)
    timing = Figure(
        "Time to scan a line of Urdu, every word new",
        (process_time() - began) / count * 1000,
        count,
        "ms",
    )
    known = with_metres(poems, reader)

    def fit(lines: tuple[str, ...] | list[str], metre: Metre | None) -> list[bool]:
        return [
            bool(metre and line.fit) for line in hear(lines, reader, [metre] if metre else []).lines
        ]

    def passing(name: str, cases: Iterator[tuple[str, Metre | None]]) -> Figure:
        return share(name, (fit([line], metre)[0] for line, metre in cases if metre))

    def real(script: str) -> Iterator[bool]:
        for poem, metre in known:
            lines = poem.texts.get(script) or tuple(map(sounds.everyday, poem.texts["roman"]))
            yield from fit(lines, metre)

    urdu = [(line, metre) for poem, metre in known for line in poem.texts["urdu"]]
    swaps = _words_by_length(reader)
    sentences = [
        s.strip()
        for poem in read_poems("hindi-prose")
        for s in poem.texts["devanagari"]
        if 7 <= len(s.split()) <= 11
    ]
    prose = rng.sample(sentences, 2000)
    return [
        *(
            share(f"Real lines that fit their ghazal's metre: {s}", real(s))
            for s in (*SCRIPTS, "everyday roman")
        ),
        share(
            "Right metre from one couplet in Urdu",
            (
                metre and hear(poem.texts["urdu"][at : at + 2], reader).metre == metre
                for poem, metre in known
                for at in range(0, len(poem.texts["urdu"]), 2)
            ),
        ),
        passing(
            "Lines with a long word cut out that still pass",
            ((cut, m) for line, m in urdu for cut in _cut(line, reader, rng)),
        ),
        passing(
            "Lines with a word one matra off that still pass",
            ((off, m) for line, m in urdu for off in _off(line, swaps, reader, rng)),
        ),
        passing(
            "Prose sentences that pass in a given ghazal's metre",
            ((line, rng.choice(known)[1]) for line in prose),
        ),
        share(
            "Prose sentences that pass in some metre",
            (hear([line], reader).metre for line in prose),
        ),
        timing,
    ]


def against_labels(path: Path) -> list[Figure]:
    """The file has a row for each ghazal of `rekhta-ghazals`: its `slug` and `pattern`."""
    try:
        rows = csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines(), delimiter="\t")
        labels = {row["slug"]: bahr.find_metre(row["pattern"]) for row in rows}
    except (OSError, UnicodeError, KeyError, AttributeError) as error:
        raise InputError(
            f"{path} must be a UTF-8 TSV file with the columns slug and pattern."
        ) from error
    reader = Reader(bundled.lexicon())
    poems = [poem for poem in read_poems("rekhta-ghazals") if poem.title in labels]
    scripts = ((poem, next(s for s in SCRIPTS if s in poem.texts)) for poem in poems)
    return [
        share(
            "Labelled ghazals given the right metre",
            (hear(p.texts[s], reader).metre == labels[p.title] for p, s in scripts),
        )
    ]


def measure_rhyme(poems: list[Poem], seed: int) -> list[Figure]:
    reader, rng = Reader(bundled.lexicon()), Random(seed)

    def errors(lines: tuple[str, ...] | list[str]) -> set[int]:
        faults = _scan(lines, reader).faults
        return {f.line for f in faults if f.severity == "error" and f.kind in ("radif", "qafiya")}

    def spoilt(part: str) -> Iterator[bool]:
        """Put another ghazal's qafiya, or last word, into one second line."""
        scans = [
            scan
            for poem in poems
            if (scan := _scan(poem.texts["urdu"], reader)).radif and len(scan.lines) >= 8
        ]
        for scan in scans:
            other = rng.choice(
                [s for s in scans if s.qafiya != scan.qafiya and s.radif != scan.radif]
            )
            lines, at = [line.text for line in scan.lines], rng.randrange(3, len(scan.lines), 2)
            words = lines[at].split()
            words[-1 - len((scan.radif or "").split()) * (part == "qafiya")] = rng.choice(
                other.qafiyas
            )
            yield at + 1 in errors([*lines[:at], " ".join(words), *lines[at + 1 :]])

    return [
        *(
            share(
                f"Published ghazals given a radif or qafiya error: {s}",
                (errors(p.texts[s]) for p in poems),
            )
            for s in SCRIPTS
        ),
        share(
            "Published ghazals recognised as ghazals: urdu",
            (_scan(p.texts["urdu"], reader).form == "ghazal" for p in poems),
        ),
        *(
            share(f"A spoilt {part} found, on the right line", spoilt(part))
            for part in ("qafiya", "radif")
        ),
    ]


def _scan(lines: tuple[str, ...] | list[str], reader: Reader) -> Scansion:
    return scan_poem(next(hear_text("\n".join(lines), reader)), None, None, reader)


def _lengths(word: str, reader: Reader) -> set[int]:
    found = reader.candidates(word, "urdu", False, False) if len(reader.tokens(word)) == 1 else []
    return {duration(pattern) for candidate in found[:1] for pattern in weights(candidate.word)}


def _cut(line: str, reader: Reader, rng: Random) -> Iterator[str]:
    words = line.split()
    if long := [
        at for at, word in enumerate(words) if max(_lengths(word, reader), default=0) >= _LONG_WORD
    ]:
        del words[rng.choice(long)]
        yield " ".join(words)


def _words_by_length(reader: Reader) -> dict[int, list[str]]:
    """Common words whose weight has no licence in it."""
    by_length: dict[int, list[str]] = {}
    for word in map(reader.lexicon.__getitem__, range(2, 2000)):
        if len(lengths := _lengths(word.urdu, reader)) == 1:
            by_length.setdefault(min(lengths), []).append(word.urdu)
    return by_length


def _off(line: str, swaps: dict[int, list[str]], reader: Reader, rng: Random) -> Iterator[str]:
    """The line with one word, not its last, swapped for one a matra longer or shorter."""
    words = line.split()
    firm = [at for at, word in enumerate(words[:-1]) if _lengths(word, reader) in ({3}, {4}, {5})]
    if firm:
        at = rng.choice(firm)
        words[at] = rng.choice(swaps[min(_lengths(words[at], reader)) + rng.choice((-1, 1))])
        yield " ".join(words)
