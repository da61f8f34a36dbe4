"""Proving a position's result."""

from dataclasses import replace

from tenfold.checkers.analysis import (
    Analysis,
    analysis_of,
    bounded,
    check_position,
    finished_analysis,
)
from tenfold.checkers.engine.endgames import shelf
from tenfold.checkers.engine.lookup import DECIDED, Line, Ranking
from tenfold.checkers.engine.materials import Material, materials_after
from tenfold.checkers.engine.search import Engine
from tenfold.checkers.position import Position
from tenfold.toolkit.protocol.limits import Limits

SOLVING_SECONDS = 10.0

# `solve` builds the tables of a position that has no more pieces than this.
_SOLVED_ON_DEMAND = 5
# Each round of `solve` tries for a win and then for a draw, with more nodes than the last.
_FIRST_NODES, _GROWTH = 200_000, 4
# Where compact tables give the result, only a short way to the end is still looked for.
_BRIEF_NODES, _DRAWN_NODES = 4_000_000, 200_000


def solve(
    position: Position,
    *,
    depth: int | None = None,
    time: float | None = None,
    nodes: int | None = None,
    top: int = 5,
    threads: int = 1,
) -> Analysis:
    """Prove the result, from the tables or by a search that ends in them.

    If the limits (by default ten seconds) allow no proof, `result` is None. A search proves only
    the best move; the tables rank `top` of them. Compact tables may leave `plies_to_end` None.
    """
    check_position(position)
    limits = Limits(depth=depth, time=time, nodes=nodes, top=top, threads=threads)
    if position.outcome is not None:
        return finished_analysis(position)
    if position.pieces <= _SOLVED_ON_DEMAND:
        shelf(position.rules).provide(materials_after(Material.of(position._board)), threads)
    glance = Engine().rank(position, replace(limits, depth=1, nodes=1))
    if glance.from_tables:
        return analysis_of(position, glance)
    if glance.from_compact_tables:
        if glance.lines[0].score == 0:  # a draw has no distance to look for
            limits = replace(limits, nodes=min(nodes or _DRAWN_NODES, _DRAWN_NODES))
        elif (depth, time, nodes) == (None, None, None):
            limits = replace(limits, nodes=_BRIEF_NODES)
        return analysis_of(position, Engine().rank(position, limits))
    return _Proof(position, replace(bounded(limits, SOLVING_SECONDS), top=1)).run()


class _Proof:
    """A draw takes two proofs, one for each side, that it can force a drawn ending or better."""

    def __init__(self, position: Position, limits: Limits) -> None:
        self._position, self._limits = position, limits
        self._nodes, self._seconds = 0, 0.0

    def run(self) -> Analysis:
        mover, nodes = self._position.to_move, _FIRST_NODES
        holds: dict[int, Ranking] = {}
        best = latest = self._search(-1, nodes)
        while abs(best.lines[0].score) < DECIDED and not self._spent():
            # The side that stands worse is the less likely to hold, so it is tried first.
            for seat in (mover, 1 - mover) if best.lines[0].score <= 0 else (1 - mover, mover):
                if seat not in holds:
                    attempt = self._search(seat, nodes)
                    if attempt.lines[0].score * (1 if seat == mover else -1) < DECIDED:
                        break
                    holds[seat] = attempt
            if len(holds) == 2:
                drawn = Line(0, holds[mover].lines[0].moves, proved=True)
                return self._answer(replace(holds[mover], lines=[drawn]), proved_draw=True)
            if latest.nodes < nodes // 2:  # it was the depth that ran out
                break
            nodes *= _GROWTH
            latest = self._search(-1, nodes)
            if latest.depth >= best.depth or abs(latest.lines[0].score) >= DECIDED:
                best = latest
        return self._answer(best)

    def _spent(self) -> bool:
        time, nodes = self._limits.time, self._limits.nodes
        return bool((time and self._seconds >= time) or (nodes and self._nodes >= nodes))

    def _search(self, draw_winner: int, nodes: int) -> Ranking:
        time, most = self._limits.time, self._limits.nodes
        limits = replace(
            self._limits,
            time=time and max(time - self._seconds, 0.001),
            nodes=max(1, min(nodes, most - self._nodes)) if most else nodes,
        )
        ranking = Engine(draw_winner=draw_winner).rank(self._position, limits)
        self._nodes += ranking.nodes
        self._seconds += ranking.seconds
        return ranking

    def _answer(self, ranking: Ranking, proved_draw: bool = False) -> Analysis:
        whole = replace(ranking, nodes=self._nodes, seconds=self._seconds)
        return analysis_of(self._position, whole, proved_draw)
