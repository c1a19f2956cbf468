"""Train the critic on `judgements.tsv`: the search's own couplets, with model-labelled marks."""

import logging
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from sklearn.metrics import roc_auc_score
from torch import Tensor
from torch.nn import functional

from sukhan.composing import critic
from sukhan.composing.critic import Evidence
from sukhan.composing.hindustani.diction import Diction
from sukhan.composing.hindustani.wordlist import aligned_line
from sukhan.composing.line import Line, Voice
from sukhan.composing.stock import Keys
from sukhan.languages.hindustani import bahr, bundled
from sukhan.languages.hindustani.lexicon import IZAFAT
from sukhan.languages.hindustani.reader import Reader
from sukhan.models.protocol import NAME
from sukhan.prosody.align import align
from sukhan.prosody.metre import Metre
from sukhan.tables import write_tables
from sukhan.training.couplets import Examples
from sukhan.training.steering import count_habits, train_hunches
from sukhan.ustad.hearing import hear

log = logging.getLogger(__name__)

JUDGEMENTS = Path(__file__).with_name("judgements.tsv")
_WIDTH = 96
_OWN_VECTORS = 1200  # rarer words are known to the critic only by their class and ending
_BATCH = 48
_RATE = 2e-3
_DROPOUT = 0.4


class Marked(NamedTuple):
    """A batch of couplets. Couplet i has lines 2i and 2i + 1."""

    evidence: Evidence
    pulls: Tensor
    marks: Tensor  # [couplets, 3]: first line, second line, link
    held_out: bool
    ghazal: bool = True


def read_judgements(diction: Diction, path: Path = JUDGEMENTS) -> list[Marked]:
    """Runs of rows come from one zameen, so every twelfth run of a hundred is held out whole."""
    reader, kinds = Reader(bundled.lexicon()), defaultdict(list)
    rows = [
        row.split("\t") for row in path.read_text(encoding="utf-8").splitlines() if row[0] != "#"
    ]
    for number, (marks, metre_id, genre, *texts) in enumerate(rows):
        metre = bahr.find_metre(metre_id)
        if len(lines := list(_lines(texts, metre, diction, reader))) == 2:
            kind = (metre.counting, int(genre), number // 100 % 12 == 11)
            kinds[kind].append(((lines[0], lines[1]), list(map(int, marks))))
    batches = []
    for (counting, genre_id, held_out), couplets in kinds.items():
        voice, stock = Voice(diction.models, genre_id), diction.stock(counting)
        np.random.default_rng(0).shuffle(couplets)
        couplets.sort(key=lambda row: max(len(line.words) for line in row[0]))
        for start in range(0, len(couplets), _BATCH):
            pairs, given = zip(*couplets[start : start + _BATCH], strict=True)
            evidence = critic.gather([line for pair in pairs for line in pair], voice, stock)
            tensors = Evidence(*map(torch.from_numpy, evidence))
            tensors = tensors._replace(
                forward=tensors.forward.bfloat16(), backward=tensors.backward.bfloat16()
            )
            pulls = torch.from_numpy(critic.pulls(pairs, voice, stock))
            batches.append(Marked(tensors, pulls, torch.tensor(given), held_out, not counting))
    return batches


def train_critic(
    batches: list[Marked], diction: Diction, examples: Examples, path: Path, epochs: int = 5
) -> None:
    torch.manual_seed(0)
    rng = np.random.default_rng(0)
    kinds = [
        f"{tag} {diction.word(t).sound[-2:]}" if tag else "" for t, tag in enumerate(diction.tags)
    ]
    rows = [
        diction.tag_numbers,
        np.unique(kinds, return_inverse=True)[1],
        np.minimum(np.arange(len(kinds)), _OWN_VECTORS),
    ]
    parts = torch.from_numpy(
        np.stack(rows, axis=1) + np.cumsum([0, *(r.max() + 1 for r in rows[:-1])])
    )
    weights = _new_weights(batches[0].evidence.forward.shape[-1], int(parts.max()) + 1)
    training = [batch for batch in batches if not batch.held_out]
    optimiser = torch.optim.AdamW(weights.values(), _RATE, weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, _RATE, epochs * len(training), pct_start=0.1
    )

    def logits(batch: Marked, dropout: float) -> tuple[Tensor, Tensor]:
        evidence = batch.evidence
        # Looking up only the batch's own words keeps the step small.
        used, tokens = evidence.tokens.unique(return_inverse=True)
        w = weights | {"words": weights["words"][parts[used]].sum(dim=1)}
        forward, backward = (
            s * functional.dropout(s.new_ones(len(s), 1, s.shape[2]), dropout)
            for s in evidence[2:4]
        )
        with torch.autocast("cpu", torch.bfloat16):
            lines, summary = critic.mark_lines(
                w, evidence._replace(tokens=tokens, forward=forward, backward=backward), torch
            )
            summary = functional.dropout(summary, dropout)
            return lines.float(), critic.mark_links(
                w, summary[::2], summary[1::2], batch.pulls
            ).float()

    for epoch in range(1, epochs + 1):
        for at in rng.permutation(len(training)):
            lines, links = logits(training[at], _DROPOUT)
            marks = training[at].marks
            loss = _ordinal_loss(lines, marks[:, :2].flatten()) + 0.3 * _ordinal_loss(
                links, marks[:, 2]
            )
            optimiser.zero_grad()
            (loss * len(marks) / _BATCH).backward()
            optimiser.step()
            schedule.step()
        with torch.no_grad():
            held = [(*logits(batch, 0.0), batch.marks) for batch in batches if batch.held_out]
        lines, links, marks = map(torch.cat, zip(*held, strict=True))
        log.info(
            "critic epoch %d: held-out AUC %.3f for a line's sense, %.3f for a couplet's",
            epoch,
            roc_auc_score(marks[:, :2].flatten() >= 2, lines[:, 1]),
            roc_auc_score(marks[:, 2] >= 2, links[:, 1]),
        )
    with torch.no_grad():
        taught = [(batch.evidence, logits(batch, 0.0)[0][:, 1]) for batch in training]
    weights |= train_hunches(taught, rng) | {"words": weights["words"][parts].sum(dim=1)}
    tables: dict[str, Any] = {
        name: weight.detach().half().numpy() for name, weight in weights.items()
    }
    tables |= count_habits(
        [batch.evidence.tokens.numpy() for batch in batches if batch.ghazal], examples
    )
    write_tables(path, tables | {"names": list(tables)})


def judged_lines(batches: list[Marked], diction: Diction) -> Iterator[Keys]:
    for batch in batches:
        for keys in diction.stock("").key[batch.evidence.tokens.numpy()]:
            yield keys[keys != 0]


def _lines(texts: list[str], metre: Metre, diction: Diction, reader: Reader) -> Iterator[Line]:
    for line in hear(texts, reader, [metre]).lines:
        if line.fit and (fit := align(line.arcs, bahr.automaton(metre)).get(metre.id)):
            named = [line.token(arc).takhallus and arc.word != IZAFAT for arc in line.arcs]
            tokens = map(diction.token, fit.words)
            yield aligned_line(fit, [NAME if n else t for n, t in zip(named, tokens, strict=True)])


def _new_weights(hidden: int, word_parts: int) -> dict[str, Tensor]:
    square = (_WIDTH, _WIDTH)
    shapes = {
        "forward": (hidden, _WIDTH), "backward": (hidden, _WIDTH), "words": (word_parts, _WIDTH),
        "numbers": (critic.NUMBERS, _WIDTH), "mean": square, "peak": square,
        "marks": (_WIDTH, critic.LINE_MARKS), "mark_bias": (critic.LINE_MARKS,),
        "first": square, "second": square, "left": square, "right": square,
        "links": (_WIDTH, critic.LINK_MARKS), "pull": (critic.LINK_MARKS,),
        "link_bias": (critic.LINK_MARKS,),
    }  # fmt: skip
    for layer in range(critic.LAYERS):
        shapes[f"attend{layer}"] = (_WIDTH, 3 * _WIDTH)
        shapes |= {f"widen{layer}": square, f"narrow{layer}": square}
    return {
        name: (torch.randn(shape) * 0.5 * shape[0] ** -0.5).requires_grad_()
        for name, shape in shapes.items()
    }


def _ordinal_loss(logits: Tensor, marks: Tensor) -> Tensor:
    above = marks[:, None] > torch.arange(logits.shape[1])
    return functional.binary_cross_entropy_with_logits(logits, above.float())
