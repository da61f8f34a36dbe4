"""Iterative deepening on one or more threads, with a memory that lasts from move to move."""

import contextlib
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import NamedTuple

from tenfold._core.chess import kernel
from tenfold._core.deadline import Deadline
from tenfold.chess.engine.margins import USUAL_MARGINS
from tenfold.chess.engine.scores import mate_in, result_of
from tenfold.chess.engine.tablebase import Tablebase, table_score
from tenfold.chess.position import Position
from tenfold.toolkit.players.time_manager import TimeManager
from tenfold.toolkit.protocol.margins import Margins
from tenfold.toolkit.protocol.reports import Result
from tenfold.toolkit.system.machine import threads_to_run
from tenfold.toolkit.system.ranges import MAX_THREADS, check_range
from tenfold.toolkit.system.workers import helped_by

DEFAULT_HASH, MAX_HASH = 64, 1 << 20  # megabytes
_NO_NODE_LIMIT = 1 << 63
_TABLE_LINE_PLIES = 10
_ASIDE_TABLE_BYTES, _ASIDE_NODES = 1 << 20, 20_000


@dataclass(frozen=True, kw_only=True)
class Goal:
    """What a search is to find, apart from its time. With no `moves`, it tries them all."""

    depth: int | None = None
    nodes: int | None = None
    mate: int | None = None
    lines: int = 1
    moves: Sequence[int] = ()


class Line(NamedTuple):
    score: int
    moves: tuple[int, ...]
    result: Result | None


class Finding(NamedTuple):
    """The best lines at one depth. They are `exact` when they come from the endgame tables."""

    lines: Sequence[Line]
    depth: int
    deepest_ply: int
    nodes: int
    tablebase_hits: int
    exact: bool = False


class Engine:
    """For one search at a time."""

    def __init__(
        self,
        megabytes: int = DEFAULT_HASH,
        threads: int = 1,
        network: str | os.PathLike[str] | None = None,
        syzygy: str | os.PathLike[str] | None = None,
        margins: Margins = USUAL_MARGINS,
    ) -> None:
        from tenfold.chess.engine.network import load_network

        check_range("hash", megabytes, 1, MAX_HASH)
        check_range("threads", threads, 1, MAX_THREADS)
        self._tablebase = None if syzygy is None else Tablebase(syzygy)
        weights, self._table = load_network(network), kernel.HashTable(megabytes << 20)
        self._searchers = [
            kernel.Searcher(weights, self._table, dict(margins))
            for _ in range(threads_to_run(threads))
        ]
        self._weights = weights

    def forget(self) -> None:
        """This also makes the system hand over the memory, which a game's clock should not pay."""
        self._table.clear()
        for searcher in self._searchers:
            searcher.forget()

    def permille_full(self) -> int:
        return self._table.permille_full()

    def search(
        self,
        position: Position,
        goal: Goal,
        timer: TimeManager,
        report: Callable[[Finding], object] = lambda finding: None,
    ) -> Finding:
        """Search a position that has a move to make, and `report` each depth."""
        moves = goal.moves or position._state.moves()
        goal = replace(goal, moves=moves, lines=min(goal.lines or len(moves), len(moves)))
        with self._tablebase.in_use() if self._tablebase else contextlib.nullcontext():
            if self._tablebase and (found := _from_tables(self._tablebase, position, goal)):
                if found.lines[0].result != "draw" or goal.lines > 1:
                    report(found)
                    return found
                return self._best_draw(position, goal, timer, report)
            return self._search(position, goal, timer, report)

    def _best_draw(
        self,
        position: Position,
        goal: Goal,
        timer: TimeManager,
        report: Callable[[Finding], object],
    ) -> Finding:
        """The tables hold all draws equal. A search picks one that the opponent may yet lose."""
        assert self._tablebase
        verdicts = self._tablebase.verdicts(position._state)
        draws = [move for move, result, _ in verdicts if result == "draw" and move in goal.moves]
        brief = replace(goal, moves=draws, depth=min(goal.depth or 8, 8))
        found = self._search(position, brief, timer, lambda finding: None)
        found = found._replace(lines=[Line(0, found.lines[0].moves[:1], "draw")], exact=True)
        report(found)
        return found

    def _search(
        self,
        position: Position,
        goal: Goal,
        timer: TimeManager,
        report: Callable[[Finding], object],
    ) -> Finding:
        share = -(-goal.nodes // len(self._searchers)) if goal.nodes else _NO_NODE_LIMIT
        helping = Deadline()
        self._table.grow_older()
        for searcher in self._searchers:
            deadline = timer.deadline if searcher is self._searchers[0] else helping
            searcher.start(position._state, position._past_keys, goal.moves, deadline, share)
            if self._tablebase:
                searcher.use_tablebase(self._tablebase.probe_address, self._tablebase.men)
        helpers = (partial(_assist, helper, goal.lines) for helper in self._searchers[1:])
        with helped_by(helpers, helping):
            found = self._deepen(position, goal, timer, report)
        timer.deadline.raise_if_interrupted()
        return self._finding(found.lines, found.depth)

    def _deepen(
        self,
        position: Position,
        goal: Goal,
        timer: TimeManager,
        report: Callable[[Finding], object],
    ) -> Finding:
        main, found = self._searchers[0], None
        last = kernel.MAX_DEPTH if goal.depth is None else min(max(goal.depth, 1), kernel.MAX_DEPTH)
        for depth in range(1, last + 1):
            finished = main.deepen(depth, goal.lines)
            ranked = main.lines(goal.lines)
            lines = [
                self._to_the_mate(position, Line(score, moves, result_of(score)))
                if reached
                else self._unsearched(position, moves)
                for score, reached, _, moves in ranked
            ]
            if not finished:
                # A better move counts as soon as it is found, but lines of two depths do not rank.
                if found is None or (goal.lines == 1 and lines[0].moves[0] != _best(found)):
                    lines.sort(key=lambda line: -line.score)
                    report(found := self._finding(lines, ranked[0][1]))
                break
            report(found := self._finding(lines, depth))
            mate = mate_in(lines[0].score)
            if goal.mate and mate and 0 < mate <= goal.mate:
                break
            settled = len(goal.moves) == 1 or (mate is not None and depth >= 4 * abs(mate) + 4)
            if timer.is_spent(_best(found), lines[0].score, ranked[0][2] / main.nodes, settled):
                break
        assert found is not None
        return found

    @cached_property
    def _aside(self) -> "kernel.Searcher":
        """A searcher for small questions, which leaves the others and their table as they are."""
        return kernel.Searcher(self._weights, kernel.HashTable(_ASIDE_TABLE_BYTES), USUAL_MARGINS)

    def _unsearched(self, position: Position, moves: tuple[int, ...]) -> Line:
        """Value a move that the limits left no time for, by the position that it leads to."""
        return Line(-self._aside.evaluate(position._state, moves[:1]), moves[:1], None)

    def _to_the_mate(self, position: Position, line: Line) -> Line:
        """A line ends where captures or the table take over. Play a mate out from there."""
        if mate_in(line.score) is None:
            return line
        plies, moves, state = kernel.MATE_SCORE - abs(line.score), line.moves, position._state
        for move in moves:
            state = state.play(move)
        while len(moves) < plies and (rest := self._mating_line(state, plies - len(moves))):
            moves += rest
            for move in rest:
                state = state.play(move)
        return line._replace(moves=moves)

    def _mating_line(self, state: "kernel.State", plies: int) -> tuple[int, ...]:
        if not state.count_moves():
            return ()
        self._aside.start(state, (), state.moves(), Deadline(), _ASIDE_NODES)
        for depth in range(1, min(3 * plies, kernel.MAX_DEPTH) + 1):
            if not self._aside.deepen(depth, 1):
                break
            ((score, _, _, moves),) = self._aside.lines(1)
            if kernel.MATE_SCORE - abs(score) <= plies:
                return moves
        return ()

    def _finding(self, lines: Sequence[Line], depth: int) -> Finding:
        return Finding(
            lines,
            depth,
            max(self._searchers[0].deepest_ply, depth),
            sum(searcher.nodes for searcher in self._searchers),
            sum(searcher.tablebase_hits for searcher in self._searchers),
        )


def _best(found: Finding) -> int:
    return found.lines[0].moves[0]


def _assist(helper: "kernel.Searcher", lines: int) -> None:
    """Lazy SMP: other threads search the same position, and help only by what they store."""
    for depth in range(1, kernel.MAX_DEPTH + 1):
        if not helper.deepen(depth, lines):
            return


def _from_tables(tablebase: Tablebase, position: Position, goal: Goal) -> Finding | None:
    verdicts = [each for each in tablebase.verdicts(position._state) if each.move in goal.moves]
    lines = []
    for verdict in verdicts[: goal.lines]:
        moves, state = [verdict.move], position._state.play(verdict.move)
        while verdict.result != "draw" and len(moves) < _TABLE_LINE_PLIES:
            if not (replies := tablebase.verdicts(state)):
                break
            moves.append(replies[0].move)
            state = state.play(moves[-1])
        lines.append(Line(table_score(verdict), tuple(moves), verdict.result))
    return Finding(lines, 1, 1, len(verdicts), len(verdicts), exact=True) if lines else None
