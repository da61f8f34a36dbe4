"""Ranking the moves of a position."""

import os
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import cast

from tenfold.checkers.engine.lookup import DECIDED, Line, Ranking, plies_to_end
from tenfold.checkers.engine.search import MAN, Engine
from tenfold.checkers.opening_names import opening_name
from tenfold.checkers.position import Position
from tenfold.errors import InputError
from tenfold.toolkit.protocol import reports
from tenfold.toolkit.protocol.limits import Limits
from tenfold.toolkit.protocol.plays import Plays, with_plays
from tenfold.toolkit.protocol.reports import Result

# The value of a win, less one for each ply to the end.
WON = 1000
# The value of a win whose length is not known.
WON_SOMETIME = 500
ANALYSIS_SECONDS = 1.0


@dataclass(frozen=True, kw_only=True)
class RankedMove(reports.RankedMove):
    """`value` is in men. `plies_to_end` is the length of a proved win or loss, if known.

    `opening` is the classic name of the position that the move makes, if it has one.
    """

    plies_to_end: int | None = None
    opening: str | None = None


@dataclass(frozen=True, kw_only=True)
class Analysis(reports.Analysis):
    """`exact` says that `result` is proved.

    `plies_to_end` is the length of a win or a loss. It is exact where `from_tables` is set;
    otherwise the winner needs at most so many. It is None where the proof rests on compact tables,
    which have no distances; `from_compact_tables` says that they gave every move's result.
    `opening` is the position's classic name, if any.
    """

    moves: tuple[RankedMove, ...]
    plies_to_end: int | None = None
    from_tables: bool = False
    opening: str | None = None
    from_compact_tables: bool = False

    @property
    def best(self) -> RankedMove:
        return cast(RankedMove, super().best)


def value_of(score: int) -> float:
    if abs(score) < DECIDED:
        return score / MAN
    plies = plies_to_end(score)
    return float((WON_SOMETIME if plies is None else WON - plies) * (1 if score > 0 else -1))


def _ranked(position: Position, line: Line) -> RankedMove:
    result: Result = "win" if line.score > 0 else "loss" if line.score else "draw"
    return RankedMove(
        move=line.moves[0],
        position=(after := position.play(line.moves[0])),
        opening=opening_name(after),
        value=value_of(line.score),
        result=result if line.proved else None,
        line=line.moves,
        plies_to_end=plies_to_end(line.score),
    )


def analysis_of(position: Position, ranking: Ranking, proved_draw: bool = False) -> Analysis:
    moves = tuple(_ranked(position, line) for line in ranking.lines)
    # One drawn move does not show that no other wins.
    all_known = ranking.from_tables or ranking.from_compact_tables
    unproved = moves[0].result == "draw" and not (all_known or proved_draw)
    result = None if unproved else moves[0].result
    return Analysis(
        game="checkers",
        position=position,
        seconds=ranking.seconds,
        exact=result is not None,
        depth=ranking.depth,
        nodes=ranking.nodes,
        legal_moves=len(position.legal_moves()),
        value=moves[0].value,
        result=result,
        moves=moves,
        plies_to_end=moves[0].plies_to_end,
        from_tables=ranking.from_tables,
        from_compact_tables=ranking.from_compact_tables,
        opening=opening_name(position),
    )


def finished_analysis(position: Position) -> Analysis:
    lost = position.outcome is not None and bool(position.outcome.winners)
    return Analysis(
        game="checkers",
        position=position,
        seconds=0.0,
        exact=True,
        depth=0,
        nodes=0,
        legal_moves=0,
        value=-float(WON) if lost else 0.0,
        result="loss" if lost else "draw",
        moves=(),
        plies_to_end=0 if lost else None,
    )


def check_position(position: object) -> None:
    if not isinstance(position, Position):
        raise InputError(f"expected a checkers Position, not {type(position).__name__}")


def bounded(limits: Limits, seconds: float) -> Limits:
    unbounded = limits.depth is None and limits.time is None and limits.nodes is None
    return replace(limits, time=seconds) if unbounded else limits


def analyze_with(
    engine: Engine,
    position: Position,
    limits: Limits,
    progress: Callable[[Analysis], object] | None = None,
) -> Analysis:
    if position.outcome is not None:
        return finished_analysis(position)

    def report_stage(ranking: Ranking) -> None:
        if progress is not None:
            progress(analysis_of(position, ranking))

    limits = bounded(limits, ANALYSIS_SECONDS)
    ranking = engine.rank(position, limits, progress=report_stage if progress else None)
    if ranking.from_tables:
        report_stage(ranking)
    return analysis_of(position, ranking)


def analyze(
    position: Position,
    *,
    depth: int | None = None,
    time: float | None = None,
    nodes: int | None = None,
    top: int = 5,
    threads: int = 1,
    progress: Callable[[Analysis], object] | None = None,
    play: Plays = (),
    network: str | os.PathLike[str] | None = None,
) -> Analysis:
    """Rank the best `top` moves, or all for 0. With no limit, search for a second.

    `progress` is called with each depth, and the moves of `play` are marked beside the best.
    `network` is a file from training. Raises `InputError` for a bad limit or an illegal move.
    """
    check_position(position)
    limits = Limits(depth=depth, time=time, nodes=nodes, top=top, threads=threads)
    engine = Engine(None if network is None else Path(network))
    return with_plays(
        lambda within: analyze_with(engine, position, within, progress), position, limits, play
    )
