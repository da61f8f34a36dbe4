"""Running the kernel's search: its limits, its threads, and the tables that it may use."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from tenfold._core.checkers import kernel
from tenfold._core.deadline import Deadline
from tenfold.checkers.engine import lookup
from tenfold.checkers.engine.endgames import MOST_PIECES, shelf
from tenfold.checkers.engine.lookup import DECIDED, Line, Ranking
from tenfold.checkers.engine.margins import USUAL_MARGINS
from tenfold.checkers.position import Position
from tenfold.toolkit.players.time_manager import TimeManager
from tenfold.toolkit.protocol.limits import Limits
from tenfold.toolkit.protocol.margins import Margins
from tenfold.toolkit.system.machine import threads_to_run
from tenfold.toolkit.system.workers import helped_by

MAN = kernel.SCORES["man"]
FEATURES = {feature.name.lower(): int(feature) for feature in kernel.Feature if feature.name}
ALL_FEATURES = sum(FEATURES.values())
MAX_DEPTH = 100

_NO_LIMIT = 2**63
# Once every line is decided, deeper searches can only shorten it. Stop when this many have not.
_SETTLED_DEPTHS = 4
# The search does not count nodes by root move, so the best is taken to have had this share.
_USUAL_EFFORT = 0.85
_NODES_A_SECOND = 10_000_000
_BYTES_A_NODE = 2
_LEAST_TABLE = 1 << 15


@dataclass
class Memory:
    """What lasts from move to move. In the table, what earlier searches stored gives way first."""

    table: kernel.Pages | None = None
    searches: int = 0
    last_search: kernel.Search | None = None
    progress: kernel.Progress | None = None


@dataclass(frozen=True)
class Engine:
    """How to search. All but the defaults are for measuring the engine against itself."""

    network: Path | None = None  # in place of the shipped one
    handwritten: bool = False
    features: int = ALL_FEATURES
    table_pieces: int = MOST_PIECES
    full_tables: bool = True  # else only the compact form is read, where there are two
    # The seat for which a drawn ending counts as a win, to prove that it cannot lose.
    draw_winner: int = -1
    megabytes: int = 512  # the most for the table
    margins: Margins = field(default_factory=USUAL_MARGINS.copy, hash=False)

    def evaluator(self) -> kernel.Evaluator | None:
        if self.handwritten:
            return None
        from tenfold.checkers.engine.network import SHIPPED, load_evaluator

        return load_evaluator(self.network or SHIPPED)

    def endgames(self, position: Position, compact: bool) -> kernel.Endgames:
        if not self.table_pieces:
            return kernel.Endgames()
        tables = shelf(position.rules)
        return tables.endgames(self.table_pieces, full=self.full_tables, compact=compact)

    def rank(
        self,
        position: Position,
        limits: Limits,
        wanted: str | None = None,
        progress: Callable[[Ranking], object] | None = None,
        memory: Memory | None = None,
        timer: TimeManager | None = None,
    ) -> Ranking:
        """Rank the best `limits.top` moves of an unfinished game, and `wanted` in any case."""
        tables, memory = shelf(position.rules), memory or Memory()
        while True:
            endgames = self.endgames(position, compact=True)
            ranking = _Request(self, position, wanted, progress, memory, timer).rank(
                limits, endgames
            )
            if not tables.mend(endgames):
                return ranking
            memory.table = memory.progress = None  # they may hold what a damaged table said


@dataclass(frozen=True)
class _Request:
    engine: Engine
    position: Position
    wanted: str | None
    progress: Callable[[Ranking], object] | None
    memory: Memory
    timer: TimeManager | None

    def rank(self, limits: Limits, endgames: kernel.Endgames) -> Ranking:
        clock, known = Deadline(), lookup.known_lines(self.position, endgames)
        if not known:
            return _Deepening(self, limits, endgames).run(self.progress)
        if any(map(lookup.lacks_distance, known)):
            return self._rank_by_results(limits, endgames, known)
        lines = lookup.shown(known, limits.top, self.wanted)
        return Ranking(lines, nodes=len(known), seconds=clock.elapsed, from_tables=True)

    def _rank_by_results(
        self, limits: Limits, endgames: kernel.Endgames, known: list[Line]
    ) -> Ranking:
        """To compact tables all wins are alike, so a search without them chooses among the best."""
        clock, position, allowed = Deadline(), self.position, lookup.keeping_moves(known)
        if known[0].score > 0 and len(allowed) > 1:
            self.memory.progress = self.memory.progress or kernel.Progress()
            advancing = lookup.advancing_moves(position, endgames, self.memory.progress, limits)
            allowed = [move for move in allowed if move in advancing] or allowed

        def completed(searched: Ranking) -> Ranking:
            ranking = lookup.with_results(position, searched, known, endgames)
            lines = lookup.shown(ranking.lines, limits.top, self.wanted)
            return replace(ranking, lines=lines, seconds=clock.elapsed)

        def report(searched: Ranking) -> None:
            if self.progress is not None:
                self.progress(completed(searched))

        full = self.engine.endgames(position, compact=False)
        left = replace(limits, time=limits.time and max(limits.time - clock.elapsed, 0.001))
        searched = _Deepening(self, left, full, allowed).run(report if self.progress else None)
        shelf(position.rules).mend(full)
        return completed(searched)


def _table_bytes(limits: Limits, megabytes: int) -> int:
    """Fresh memory has to be cleared, so a short search does best with a small table."""
    nodes = min(
        limits.nodes or _NO_LIMIT,
        _NO_LIMIT
        if limits.time is None
        else limits.time * threads_to_run(limits.threads) * _NODES_A_SECOND,
        _NO_LIMIT if limits.depth is None else 1000 * 1.6 ** min(limits.depth, MAX_DEPTH),
    )
    return int(min(max(nodes * _BYTES_A_NODE, _LEAST_TABLE), megabytes << 20))


class _Deepening:
    """One search. Further threads search the same tree, and help through the shared table."""

    def __init__(
        self,
        request: _Request,
        limits: Limits,
        endgames: kernel.Endgames,
        allowed: Collection[str] = (),
    ) -> None:
        engine, position, memory = request.engine, request.position, request.memory
        self._timer, self._has_no_choice = request.timer, len(allowed) == 1
        self._position, self._limits, self._endgames = position, limits, endgames
        self._lines = min(limits.top or _NO_LIMIT, len(allowed or position.legal_moves()))
        if memory.table is None:
            memory.table = kernel.Pages(_table_bytes(limits, engine.megabytes))
        evaluator, table = engine.evaluator(), memory.table
        self._deadline, self._helpers_deadline = Deadline(limits.time), Deadline(limits.time)
        self._searches = [
            kernel.Search(
                evaluator,
                endgames,
                table,
                self._helpers_deadline if thread else self._deadline,
                position._booklet,
                engine.features,
                engine.margins,
                engine.draw_winner,
                memory.searches,
            )
            for thread in range(threads_to_run(limits.threads))
        ]
        memory.searches += 1
        if memory.last_search is not None:
            self._searches[0].inherit(memory.last_search)
        memory.last_search = self._searches[0]
        for search in self._searches:
            search.start(position._state, position._earlier, request.wanted, allowed)

    def run(self, progress: Callable[[Ranking], object] | None) -> Ranking:
        search, limits, timer = self._searches[0], self._limits, self._timer
        last = MAX_DEPTH if limits.depth is None else min(max(limits.depth, 1), MAX_DEPTH)
        nodes = max(1, (limits.nodes or _NO_LIMIT) // len(self._searches))
        reached, settled, scores = 0, 0, [0]
        helpers = (partial(self._assist, thread, nodes) for thread in range(1, len(self._searches)))
        with helped_by(helpers, self._helpers_deadline):
            while reached < last and search.deepen(reached + 1, self._lines, nodes):
                reached += 1
                if progress is not None:
                    progress(self._ranking(reached))
                before, scores = scores, search.scores(self._lines)
                decided = scores == before and min(map(abs, scores)) >= DECIDED
                settled = settled + 1 if decided else 0
                if settled == _SETTLED_DEPTHS or self._deadline.has_expired():
                    break
                if timer is not None:
                    score, moves = search.ranking(1)[0]
                    lead = 100 * score // MAN
                    if timer.is_spent(moves[0], lead, _USUAL_EFFORT, self._has_no_choice):
                        break
        self._deadline.raise_if_interrupted()
        self._helpers_deadline.raise_if_interrupted()
        return self._ranking(reached)

    def _assist(self, thread: int, nodes: int) -> None:
        # Those that skip depths run ahead, and so search other nodes.
        for depth in range(1, MAX_DEPTH, 1 + thread % 2):
            if not self._searches[thread].deepen(depth, self._lines, nodes):
                return

    def _ranking(self, depth: int) -> Ranking:
        lines = [self._completed(*found) for found in self._searches[0].ranking(self._lines)]
        lines.sort(key=lambda line: -line.score)  # an unfinished depth leaves some scores older
        nodes = sum(search.nodes for search in self._searches)
        return Ranking(lines, depth, nodes, self._deadline.elapsed)

    def _completed(self, score: int, moves: list[str]) -> Line:
        """Go on through the tables, from where the search met them."""
        if abs(score) < DECIDED:
            known = lookup.known_line(self._position, moves[0], self._endgames)
            return Line(score, tuple(moves), known is not None and known.score == score)
        if lookup.plies_to_end(score) is None:
            return Line(score, tuple(moves), True)
        state = self._position._state
        for move in moves:
            state = kernel.successors(state, self._position._booklet)[move]
        ending = self._endgames.best_line(state, self._position._booklet)
        return Line(score, (*moves, *ending), True)
