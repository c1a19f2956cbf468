"""Choosing among finished lines and couplets."""

from collections.abc import Sequence

from sukhan.composing.line import Line, Voice
from sukhan.composing.stock import Stock


class Critic:
    def __init__(self, path): ...

    pass


class Judge:
    def __init__(self, critic: Critic, voice: Voice, stock: Stock) -> None:
        self.critic, self.voice, self.stock = critic, voice, stock

    def lines(self, lines: Sequence[Line]) -> list[float]:
        if not lines:
            return []
        total = (
            sum(
                self.voice.hear(d, self.stock, [[n] for n in lines]).log_probs.sum(1)
                for d in ("forward", "backward")
            )
            / 2
        )
        return [
            float(
                (t + 0.55 * self.stock.rarity[list(n.words)].sum() + n.bonus - 0.5 * n.strain)
                / n.before[-1]
                * 6
            )
            for t, n in zip(total, lines)
        ]

    def couplets(self, couplets):
        if not couplets:
            return []
        seconds = list(dict.fromkeys(b for _, b in couplets))
        own = dict(zip(seconds, self.lines(seconds)))
        firsts = self.lines([a for a, _ in couplets])
        ranked = sorted(((s + own[c[1]], c) for s, c in zip(firsts, couplets)), reverse=True)[:10]
        heard = self.voice.hear(
            "forward", self.stock, [c for _, c in ranked] + [[c[1]] for _, c in ranked]
        ).log_probs
        return [
            (
                s
                + 0.2 * float(heard[i, len(c[0].words) + 1 :].sum() - heard[i + len(ranked)].sum()),
                c,
            )
            for i, (s, c) in enumerate(ranked)
        ]
