"""Learn the lexicon from the training split: align, scan, re-estimate, and again.

Words start from lines that exist in three scripts. Verse in Devanagari and Roman, which shows its
vowels and izafats, then teaches readings and context; only then is unmarked Urdu read.
"""

import json
import logging
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from itertools import pairwise
from pathlib import Path
from zlib import crc32

import numpy as np

from sukhan.languages.hindustani import context, sounds
from sukhan.languages.hindustani.lexicon import (
    CLITICS,
    GUESSED,
    IZAFAT,
    READING_LIMIT,
    Lexicon,
    Word,
)
from sukhan.languages.hindustani.reader import Reader
from sukhan.languages.hindustani.spelling import Script, tokens
from sukhan.library.poem import Poem
from sukhan.library.readers import read_poems, read_words
from sukhan.library.split import split_verse
from sukhan.training.choices import fit_context
from sukhan.training.glossary import look_up
from sukhan.training.graphones import train_guesser
from sukhan.training.parallel import Triple, parallel_words
from sukhan.training.recite import Recited, Said, recite
from sukhan.training.wordbook import Table, Wordbook, guesser_tables, identity, index_tables

log = logging.getLogger(__name__)

MATRIK_SOURCES = ("kabir-rahim", "ramcharitmanas")
# While learning, readings far dearer than the usual limit are tried, so that they can be counted.
_EXPLORING = 9.5
# What a sighting in unmarked Urdu, or outside Urdu verse, is worth beside a marked one.
_UNMARKED = 0.25
_ELSEWHERE = 0.02

Recital = tuple[Poem, str, list[Recited]]


def learn_words(lexicon_file: Path, corpus_file: Path) -> None:
    """Write the lexicon, and every poem of every split as that lexicon's words."""
    verse = split_verse()
    training = [poem for poem, split in verse if split == "train"]
    urdu = [poem for poem in training if poem.source not in MATRIK_SOURCES]
    marked = [poem for poem in urdu if _is_marked(poem)]
    hindi = [poem for poem in training if poem.source in MATRIK_SOURCES]
    prose = list(read_poems("hindi-prose"))
    aligned = [
        triples
        for poem in marked
        if {"urdu", "devanagari", "roman"} <= poem.texts.keys()
        for texts in zip(*(poem.texts[s] for s in ("urdu", "devanagari", "roman")), strict=True)
        if (triples := parallel_words(*texts))
    ]
    log.info("%d lines agree in three scripts", len(aligned))

    book = Wordbook()
    for triples in aligned:
        for triple in triples:
            book.count(triple.word, 1.0)
            book.spell(triple.word, "roman", triple.roman, 1.0)
    extra = _guessers(book) | _joins(aligned) | _hyphens(marked)
    extra |= {"attested": _attested(urdu), "context": np.zeros(context.BUCKETS, np.float16)}
    book.write(lexicon_file, extra)

    recitals = _recite(marked, lexicon_file, _EXPLORING)
    _tally(recitals, aligned, []).write(lexicon_file, extra)
    reader = Reader(Lexicon(lexicon_file))
    others = _other_words([*hindi, *prose], reader)
    lines = [[said.word for said in line.words] for _, _, lines in recitals for line in lines]
    extra |= _pen_names(recitals) | {"context": fit_context(lines, reader)}
    _tally(recitals, aligned, others).write(lexicon_file, extra)

    recitals = _recite([poem for poem in urdu if poem.form != "marsiya"], lexicon_file, _EXPLORING)
    _tally(recitals, aligned, others).write(lexicon_file, extra)

    arooz = [poem for poem, _ in verse if poem.source not in MATRIK_SOURCES]
    recited = {id(recital[0]): recital for recital in _recite(arooz, lexicon_file, READING_LIMIT)}
    _tally([recited[id(poem)] for poem in urdu], aligned, others).write(lexicon_file, extra)
    reader = Reader(Lexicon(lexicon_file))
    with corpus_file.open("w", encoding="utf-8") as file:
        for poem, split in [*verse, *((poem, "train") for poem in prose)]:
            _, metre, said = recited.get(id(poem)) or (poem, "", list(_unscanned(poem, reader)))
            rows = [
                {"cost": line.cost, "words": [(*s.word[:3], *s[1:]) for s in line.words]}
                for line in said
            ]
            about = {"source": poem.source, "poet": poem.poet, "form": poem.form, "split": split}
            print(
                json.dumps(about | {"metre": metre, "lines": rows}, ensure_ascii=False), file=file
            )


def _is_marked(poem: Poem) -> bool:
    return "devanagari" in poem.texts or "roman" in poem.texts


def _recite(poems: Sequence[Poem], lexicon_file: Path, limit: float) -> list[Recital]:
    with ProcessPoolExecutor() as pool:
        done = pool.map(partial(_recite_one, lexicon_file, limit), poems, chunksize=200)
        recitals = [(poem, *result) for poem, result in zip(poems, done, strict=True)]
    fits = Counter((p.source, line.cost is not None) for p, _, lines in recitals for line in lines)
    shares = {
        source: f"{n / (n + fits[source, False]):.1%}" for (source, fit), n in fits.items() if fit
    }
    log.info("lines that scan: %s", shares)
    return recitals


def _recite_one(lexicon_file: Path, limit: float, poem: Poem) -> tuple[str, list[Recited]]:
    return recite(poem, _worker_reader(lexicon_file, limit))


@cache
def _worker_reader(lexicon_file: Path, limit: float) -> Reader:
    return Reader(Lexicon(lexicon_file, limit))


def _tally(
    recitals: list[Recital], aligned: list[list[Triple]], others: list[tuple[Word, float, bool]]
) -> Wordbook:
    book = Wordbook()
    scanned = Counter(
        identity(said.word)
        for _, _, lines in recitals
        for line in lines
        if line.cost is not None
        for said in line.words
    )
    for poem, _, lines in recitals:
        marked, scanned_only = _is_marked(poem), poem.form == "marsiya"
        weight = 1.0 if marked else _UNMARKED
        # A poem half of whose lines fail was given the wrong metre, or has none.
        trusted = 2 * sum(line.cost is not None for line in lines) > len(lines)
        for line in lines:
            if not marked and (line.cost is None or not trusted):
                continue
            for said in line.words:
                # The marsiyas were read by OCR, so a word that they have once is likely a slip.
                if scanned_only and said.word.id == GUESSED and scanned[identity(said.word)] < 3:
                    continue
                if not marked and look_up(said.word)[0] == "x":
                    continue
                book.count(said.word, weight)
                if said.reading and trusted and not scanned_only:
                    book.readings[identity(said.word)][said.reading] += 1
            for token, word in line.tokens:
                if token.script == "roman" and token.key != word.roman:
                    book.spell(word, "roman", token.key, weight)
        _tally_everyday(book, poem, lines)
    for triples in aligned:
        for word in (triple.word for triple in triples):
            book.spell(word, "urdu", word.urdu, 0.1)
            book.spell(word, "devanagari", word.devanagari.replace("-", ""), 0.1)
    for word, count, attested in others:
        scripts: list[Script] = ["devanagari", "urdu"] if attested else ["devanagari"]
        book.count(word, min(count * _ELSEWHERE, 2.0), scripts)
    return book


def _tally_everyday(book: Wordbook, poem: Poem, lines: list[Recited]) -> None:
    """Learn how people spell words in plain Roman, from lines that match word for word."""
    step = 2 if poem.joined else 1
    for at, text in enumerate(poem.texts.get("plain", ())):
        words = [said.word for line in lines[at * step : (at + 1) * step] for said in line.words]
        typed = tokens(text)
        if len(typed) == len(words):
            for token, word in zip(typed, words, strict=True):
                heard = sounds.loose_sound(sounds.from_roman(token.key))
                if token.key != word.roman and heard.strip("_") == sounds.loose_sound(
                    word.sound
                ).strip("_"):
                    book.spell(word, "roman", token.key, 1.0 if _is_marked(poem) else _UNMARKED)


def _guessers(book: Wordbook) -> dict[str, Table]:
    words = sorted({word._replace(id=GUESSED) for word, _ in book.words()[len(CLITICS) :]})
    whole = [word for word in words if "-" not in word.devanagari]
    hindi = {text for text, _ in read_words("wikipron") if "\u0900" <= text[0] <= "\u097f"}
    nagari = {(word.sound, word.devanagari) for word in whole}
    nagari |= {(sounds.from_devanagari(text), text) for text in sorted(hindi)[::6]}
    pairs = {
        "urdu-sound": ([(word.urdu.replace(" ", ""), word.sound) for word in whole], 3),
        "sound-urdu": ([(word.sound, word.urdu) for word in whole], 2),
        "sound-devanagari": (sorted(nagari), 3),
    }
    with ProcessPoolExecutor() as pool:
        jobs = {direction: pool.submit(train_guesser, *job) for direction, job in pairs.items()}
    return {
        name: table
        for direction, job in jobs.items()
        for name, table in guesser_tables(direction, job.result()).items()
    }


def _joins(aligned: list[list[Triple]]) -> dict[str, Table]:
    """Pairs of Urdu tokens that are more often one word than two."""
    votes: Counter[str] = Counter()
    for triples in aligned:
        spellings = [triple.word.urdu for triple in triples if triple.word != IZAFAT]
        votes.update(spelling for spelling in spellings if " " in spelling)
        votes.subtract(f"{first} {second}" for first, second in pairwise(spellings))
    return index_tables("joins", {pair: "" for pair, lead in votes.items() if lead >= 2})


def _hyphens(marked: list[Poem]) -> dict[str, Table]:
    """Pairs of words, and first halves (be-, ham-), that Devanagari more often hyphenates."""
    votes: Counter[str] = Counter()
    for poem in marked:
        for line in poem.texts.get("devanagari", ()):
            for first, second in pairwise(tokens(line)):
                if not {first.key, second.key} & {clitic.devanagari for clitic in CLITICS}:
                    for key in (f"{first.key} {second.key}", first.key):
                        votes[key] += 1 if second.hyphenated else -1
    kept = {key: "" for key, lead in votes.items() if lead >= (1 if " " in key else 8)}
    return index_tables("hyphens", kept)


def _pen_names(recitals: list[Recital]) -> dict[str, Table]:
    """Words that are nearly always marked as a takhallus."""
    votes: Counter[str] = Counter()
    for said in (said for _, _, lines in recitals for line in lines for said in line.words):
        votes[said.word.urdu] += 1 if said.takhallus else -2
    return index_tables("pen-names", {name: "" for name, lead in votes.items() if lead >= 5})


def _attested(poems: list[Poem]) -> Table:
    spellings = {
        token.key
        for word, count in read_words("urdu-word-counts")
        if int(count) >= 3
        for token in tokens(word)
    }
    for poem in poems:
        if poem.form != "marsiya":
            spellings.update(t.key for line in poem.texts.get("urdu", ()) for t in tokens(line))
    return np.unique(np.array([crc32(spelling.encode()) for spelling in spellings], np.uint32))


def _other_words(poems: list[Poem], reader: Reader) -> list[tuple[Word, float, bool]]:
    """Words of Hindi prose, verse and Wiktionary that Urdu verse lacks, and if Urdu has them."""
    counts = Counter(
        token.key for poem in poems for line in poem.texts["devanagari"] for token in tokens(line)
    )
    counts.update(token.key for text, _ in read_words("wikipron") for token in tokens(text) * 2)
    words = []
    for key, count in counts.items():
        if count >= 2 and "\u0900" <= key[0] <= "\u097f":
            options = reader.candidates(key, "devanagari", False, False)
            if options and all(o.word.id == GUESSED or o.before or o.izafat for o in options):
                word = reader.lexicon.spell(Word("", key, sounds.from_devanagari(key)))
                attested = reader.lexicon.attested(word.urdu)
                if word.urdu and (attested or count >= 4):
                    words.append((word, float(count), attested))
    log.info("%d words from outside Urdu verse", len(words))
    return words


def _unscanned(poem: Poem, reader: Reader) -> Iterator[Recited]:
    """Prose and matrik verse, word by word. A new word keeps only its Devanagari."""
    for line in poem.texts["devanagari"]:
        for clause in line.split("  ") if poem.form == "prose" else [line]:
            options = [reader.candidates(t.key, t.script, False, False) for t in tokens(clause)]
            words = [
                next((o.word for o in found if not o.izafat and not o.before), found[0].word)
                for found in options
                if found
            ]
            yield Recited([Said(word) for word in words], None)
