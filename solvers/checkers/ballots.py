"""The three-move openings, or ballots, with which matches begin."""

from functools import cache, lru_cache, reduce
from random import Random

from tenfold.checkers.engine.search import MAN, Engine
from tenfold.checkers.position import Position
from tenfold.toolkit.protocol.limits import Limits
from tenfold.toolkit.system.workers import unit_seed

_PLIES = 3
_FURTHER_PLIES, _TRIES = 3, 20
_VETTING = Limits(depth=9, top=1)
_LOST = int(0.75 * MAN)


@cache
def _every_opening(start: Position) -> tuple[tuple[str, ...], ...]:
    reached: dict[Position, tuple[str, ...]] = {start: ()}
    for _ in range(_PLIES):
        later: dict[Position, tuple[str, ...]] = {}
        for position, moves in reached.items():
            for move in position.legal_moves():
                later.setdefault(position.play(move), (*moves, move))
        reached = later
    return tuple(moves for position, moves in reached.items() if position.outcome is None)


@lru_cache(maxsize=4096)
def _is_playable(start: Position, moves: tuple[str, ...]) -> bool:
    """The hand-written evaluation judges, so that the list does not change with the network."""
    for move in moves:
        start = start.play(move)
    judge = Engine(handwritten=True, table_pieces=0)
    return abs(judge.rank(start, _VETTING).lines[0].score) < _LOST


def openings(*, rules: str = "standard") -> list[tuple[str, ...]]:
    """Return a way to each position three moves from the start, but those that lose a man."""
    start = Position.start(rules=rules)
    return [moves for moves in _every_opening(start) if _is_playable(start, moves)]


def _extended(start: Position, moves: tuple[str, ...], random: Random) -> tuple[str, ...]:
    position = reduce(Position.play, moves, start)
    for _ in range(_FURTHER_PLIES):
        moves = (*moves, random.choice(position.legal_moves()))
        position = position.play(moves[-1])
    return moves


def ballot(start: Position, pair: int, seed: int) -> tuple[str, ...]:
    """Draw from a shuffled deck, so that no opening comes twice until all have come once.

    From then on each goes a few random moves further, or a match at fixed nodes would repeat games.
    """
    if start != Position.start(rules=start.rules):
        return ()
    deck = openings(rules=start.rules)
    Random(seed).shuffle(deck)
    opening = deck[pair % len(deck)]
    if pair < len(deck):
        return opening
    random = Random(unit_seed(seed, "opening", pair))
    tries = (_extended(start, opening, random) for _ in range(_TRIES))
    return next((moves for moves in tries if _is_playable(start, moves)), opening)
