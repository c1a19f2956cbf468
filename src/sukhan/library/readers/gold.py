"""Verse whose metre was labelled by scholars."""

from collections import defaultdict
from collections.abc import Iterator

from sukhan.library.poem import Poem
from sukhan.library.readers.common import Files, csv_rows


def ghalib(source: str, files: Files) -> Iterator[Poem]:
    """Titles are Pritchett's ghazal numbers, and metres her labels G1 to G19."""
    ghazals: dict[tuple[int, str], list[str]] = defaultdict(list)
    for place, text, metre in csv_rows(files["input/verses.csv"].decode()):
        ghazals[int(place.partition(".")[0]), metre.strip()].append(text.strip())
    for (number, metre), lines in ghazals.items():
        texts = {"pritchett": tuple(lines)}
        yield Poem(source, "Mirza Ghalib", str(number), "ghazal", texts, metre=metre)


def miraji(source: str, files: Files) -> Iterator[Poem]:
    """A TITLE row opens a nazm and a LINE row a line; TOKEN rows transcribe the line's words."""
    nazms: list[tuple[str, list[tuple[str, list[str]]]]] = []
    words: list[str] = []
    for _, kind, transcribed, urdu, _ in csv_rows(files["data/miraji_nazmen.csv"].decode("utf-16")):
        if kind == "TOKEN":
            words.append(transcribed.strip())
        elif kind == "LINE":
            words = []
            if urdu.strip():  # a blank line parts stanzas
                nazms[-1][1].append((urdu.strip(), words))
        elif kind == "TITLE":
            words = []
            nazms.append((urdu.strip(), []))

    _, *labels = csv_rows(files["data/miraji_nazmen_meta.csv"].decode("utf-16"))
    for (title, lines), label in zip(nazms, labels, strict=True):
        texts = {
            "urdu": tuple(line for line, _ in lines),
            "pritchett": tuple(" ".join(filter(None, tokens)) for _, tokens in lines),
        }
        yield Poem(source, "Miraji", title, "nazm", texts, metre=label[2].strip())
