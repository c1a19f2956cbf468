"""Export the trained networks, their vocabulary and the fingerprints of the corpus."""

import json
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path

from sukhan.languages.hindustani.lexicon import Lexicon
from sukhan.languages.hindustani.vocabulary import word_key
from sukhan.library import catalogue
from sukhan.library.fingerprints import Fingerprints, Keys
from sukhan.library.split import VERSE_SOURCES
from sukhan.models.protocol import DIRECTIONS
from sukhan.training.couplets import CorpusPoem, Examples
from sukhan.training.export import export
from sukhan.training.fit import load_network, new_network
from sukhan.training.senses import ENCODER, ENGLISH_WORDS


def export_networks(examples: Examples, work: Path, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for direction in DIRECTIONS:
        network = new_network(examples)
        load_network(work / f"{direction}.safetensors", network)
        export(network, folder / f"{direction}.onnx")


def write_fingerprints(
    poems: list[CorpusPoem], lexicon: Lexicon, judged: Iterable[Keys], path: Path
) -> None:
    """All the verse, whatever its split; prose of a line's length; and the critic's training lines.

    The last are the lines that the search reaches for first, and so would give to many poets.
    """
    lines = (
        [key for said in line.words if (key := word_key(lexicon.spell(said.word)))]
        for poem in poems
        for line in poem.lines
        if poem.form != "prose" or 4 < len(line.words) < 12
    )
    Fingerprints.of((line for line in lines if len(line) > 2), judged).save(path)


def write_manifest(folder: Path) -> None:
    """Record each file's digest and what it was made from."""
    words = [*VERSE_SOURCES, "hindi-prose", "wikipron", "urdu-word-counts"]
    model = [*VERSE_SOURCES, "hindi-prose", "lexicon.npz", "glossary.tsv"]
    inputs = {
        "lexicon.npz": [*words, "glossary.tsv"],
        "senses.npz": ["lexicon.npz", "glossary.tsv", ENCODER, ENGLISH_WORDS],
        "fingerprints.npz": [*VERSE_SOURCES, "hindi-prose", "lexicon.npz", "judgements.tsv"],
        "verse/vocabulary.npz": model,
        "verse/forward.onnx": model,
        "verse/backward.onnx": model,
        "verse/critic.npz": ["judgements.tsv", "verse/forward.onnx", "verse/backward.onnx"],
    }
    manifest = {
        "command": "python -m sukhan.training WORK_FOLDER",
        "files": {
            name: {"sha256": sha256((folder / name).read_bytes()).hexdigest(), "inputs": made_from}
            for name, made_from in inputs.items()
        },
        "sources": {id: f"{s.repo}@{s.commit}" for id in words for s in [catalogue.source(id)]},
    }
    (folder / "manifest.json").write_text(json.dumps(manifest, indent=1) + "\n", encoding="utf-8")
