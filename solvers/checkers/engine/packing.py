"""Turning a full table into a compact one, with phrases learned from a sample of it."""

from collections.abc import Callable, Iterable
from functools import partial
from random import Random
from typing import NamedTuple

import numpy as np

from tenfold._core.checkers import kernel
from tenfold._core.deadline import Deadline
from tenfold.toolkit.system.workers import Workers

_SPAN, _PHRASES, _LAST_SPELLED, _ORDERS = (
    kernel.PACKING[name] for name in ("span", "phrases", "last_spelled", "orders")
)
_SPANS_AT_ONCE = 512
_SAMPLED_SHARE, _LEAST_SAMPLE = 64, 32
_GENERATIONS, _NEW_PHRASES = 16, 32


class Phrase(NamedTuple):
    """A run of entries, with a bit for each."""

    length: int
    wins: int
    losses: int

    def then(self, later: "Phrase") -> "Phrase":
        return Phrase(
            self.length + later.length,
            self.wins | later.wins << self.length,
            self.losses | later.losses << self.length,
        )

    @property
    def is_storable(self) -> bool:
        """The kernel keeps a phrase's first entries, and repeats the last of those."""
        alike = (0, (1 << max(self.length - _LAST_SPELLED, 0)) - 1)
        tails = (self.wins >> _LAST_SPELLED, self.losses >> _LAST_SPELLED)
        return self.length <= _SPAN and all(tail in alike for tail in tails)


def _runs(lengths: Iterable[int]) -> list[Phrase]:
    return [
        Phrase(length, won * (2**length - 1), lost * (2**length - 1))
        for length in lengths
        for won, lost in ((0, 0), (1, 0), (0, 1))
    ]


# With these, anything can be spelled, and no long run takes many tokens.
_ESSENTIAL = _runs((1, 16, 256))
_FIRST = _runs(2**power for power in range(_SPAN.bit_length()))


def _listed(phrases: list[Phrase]) -> list[tuple[int, int, int]]:
    listed = [(length, wins % 2**64, losses % 2**64) for length, wins, losses in phrases]
    return listed + listed[-1:] * (_PHRASES - len(listed))


def _sorted(phrases: Iterable[Phrase]) -> list[Phrase]:
    return sorted(set(phrases), reverse=True)


def _learn(sample: kernel.Pages) -> list[Phrase]:
    """As in byte-pair encoding, frequent pairs become phrases, in place of the least used."""
    phrases = best = _sorted(_FIRST)
    fewest = None
    for _ in range(_GENERATIONS):
        tokens = np.frombuffer(kernel.spell(sample, _listed(phrases))[0], np.uint8).astype(np.intp)
        if fewest is None or len(tokens) < fewest:
            best, fewest = phrases, len(tokens)
        uses = dict(zip(phrases, np.bincount(tokens, minlength=_PHRASES).tolist(), strict=False))
        pairs, counts = np.unique(tokens[:-1] * _PHRASES + tokens[1:], return_counts=True)
        new: dict[Phrase, int] = {}
        for at in np.argsort(-counts, kind="stable").tolist():
            first, second = divmod(int(pairs[at]), _PHRASES)
            joined = phrases[first].then(phrases[second])
            if joined.is_storable and joined not in uses:
                new.setdefault(joined, int(counts[at]))
            if len(new) == _NEW_PHRASES:
                break
        uses |= new | dict.fromkeys(_ESSENTIAL, len(tokens))
        phrases = _sorted(sorted(uses, key=uses.__getitem__, reverse=True)[:_PHRASES])
    return best


def _spell_from(
    packer: kernel.Packer, order: int, listed: list[tuple[int, int, int]], first: int
) -> tuple[bytes, bytes]:
    Deadline().raise_if_interrupted()
    spans = range(first, min(first + _SPANS_AT_ONCE, packer.spans))
    return kernel.spell(packer.planes(spans, order), listed)


def packed(packer: kernel.Packer, threads: int | None, advance: Callable[[int], object]) -> bytes:
    """Return the compact table. `advance` is given the entries as they are done."""
    count = min(packer.spans, max(packer.spans // _SAMPLED_SHARE, _LEAST_SAMPLE))
    random, step = Random(0), packer.spans / count
    spans = [int((nth + random.random()) * step) for nth in range(count)]
    samples = [packer.planes(spans, order) for order in range(_ORDERS)]
    plain = _listed(_sorted(_FIRST))
    order = min(range(_ORDERS), key=lambda order: len(kernel.spell(samples[order], plain)[0]))
    listed = _listed(_learn(samples[order]))

    tokens, counts = bytearray(), bytearray(2)
    firsts = range(0, packer.spans, _SPANS_AT_ONCE)
    workers = Workers(threads if len(firsts) > 1 else 1)
    for spelled, counted in workers.map(partial(_spell_from, packer, order, listed), firsts):
        tokens += spelled
        counts += counted
        advance(len(counted) // 2 * _SPAN)
    starts = np.cumsum(np.frombuffer(counts, np.uint16), dtype=np.uint32)
    return bytes(packer.sealed(order, listed, starts.view(np.uint8), tokens))
