"""Rebuild every bundled Urdu and Hindi file: `python -m sukhan.training WORK_FOLDER`.

Each stage is skipped if the work folder shows it done, so an interrupted build carries on.
"""

import multiprocessing
import os
import shutil
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from sukhan.composing.hindustani.diction import Diction
from sukhan.languages.hindustani import bundled
from sukhan.library.download import download
from sukhan.models.protocol import DIRECTIONS
from sukhan.training.bundle import export_networks, write_fingerprints, write_manifest
from sukhan.training.couplets import Examples, prepare, read_corpus
from sukhan.training.critic import judged_lines, read_judgements, train_critic
from sukhan.training.fit import fit_saved, show_progress
from sukhan.training.learn_words import learn_words
from sukhan.training.senses import build_senses
from sukhan.training.vocabulary import write_vocabulary

EPOCHS = 18


def build(
    work: Annotated[Path, typer.Argument(help="A folder for checkpoints, outside the checkout.")],
    epochs: int = EPOCHS,
) -> None:
    """Rebuild the bundled lexicon, sense table, verse model, critic and fingerprints in place."""
    show_progress()
    work.mkdir(parents=True, exist_ok=True)
    download()
    corpus, examples_file = work / "corpus.jsonl", work / "examples.npz"
    if not corpus.exists():
        learn_words(work / "lexicon.npz", work / "corpus.partial")
        (work / "corpus.partial").replace(corpus)
    shutil.copy(work / "lexicon.npz", bundled.FOLDER)
    lexicon, poems, folder = bundled.lexicon(), list(read_corpus(corpus)), bundled.FOLDER / "verse"
    if not examples_file.exists():
        np.savez(work / "partial.npz", **vars(prepare(poems, lexicon)))
        (work / "partial.npz").replace(examples_file)

    # Stops glibc from handing each large tensor back to the system, which is slow.
    os.environ.update(MALLOC_MMAP_THRESHOLD_="4000000000", MALLOC_TRIM_THRESHOLD_="4000000000")
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        for job in [pool.submit(fit_saved, work, direction, epochs) for direction in DIRECTIONS]:
            job.result()

    examples = Examples(**np.load(examples_file))
    export_networks(examples, work, folder)
    build_senses(lexicon, bundled.FOLDER / "senses.npz", work / "encoded.npz")
    write_vocabulary(examples, poems, lexicon, folder / "vocabulary.npz")
    diction = Diction(folder)
    judged = read_judgements(diction)
    train_critic(judged, diction, examples, folder / "critic.npz")
    write_fingerprints(
        poems, lexicon, judged_lines(judged, diction), bundled.FOLDER / "fingerprints.npz"
    )
    write_manifest(bundled.FOLDER)


if __name__ == "__main__":
    typer.run(build)
