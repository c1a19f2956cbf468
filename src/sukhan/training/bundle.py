"""Export the trained networks, their vocabulary and the fingerprints of the corpus."""

from pathlib import Path

from sukhan.languages.hindustani.lexicon import Lexicon
from sukhan.languages.hindustani.vocabulary import word_key
from sukhan.library.fingerprints import Fingerprints
from sukhan.models.protocol import DIRECTIONS
from sukhan.training.couplets import CorpusPoem, Examples
from sukhan.training.export import export
from sukhan.training.fit import load_network, new_network


def export_networks(examples: Examples, work: Path, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for direction in DIRECTIONS:
        network = new_network(examples)
        load_network(work / f"{direction}.safetensors", network)
        export(network, folder / f"{direction}.onnx")


def write_fingerprints(poems: list[CorpusPoem], lexicon: Lexicon, path: Path) -> None:
    """All the verse, whatever its split: a test poet's line is no more ours than any other."""
    lines = (
        [key for said in line.words if (key := word_key(lexicon.spell(said.word)))]
        for poem in poems
        if poem.form != "prose"
        for line in poem.lines
    )
    Fingerprints.of(line for line in lines if len(line) > 2).save(path)
