"""Checkers, as the front ends know it."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from tenfold._core.checkers import kernel
from tenfold._core.deadline import Deadline
from tenfold.checkers.analysis import ANALYSIS_SECONDS, WON, WON_SOMETIME, Analysis, analyze_with
from tenfold.checkers.ballots import ballot
from tenfold.checkers.board import RULES
from tenfold.checkers.editor import Editor
from tenfold.checkers.engine.margins import MARGINS, USUAL_MARGINS
from tenfold.checkers.engine.players import DEFAULT_HASH, MAX_HASH, SearchingPlayer
from tenfold.checkers.engine.search import ALL_FEATURES, FEATURES, Engine
from tenfold.checkers.handling import Hands
from tenfold.checkers.narration import Words
from tenfold.checkers.position import Position
from tenfold.toolkit.players.standard import EnginePlayer
from tenfold.toolkit.protocol.game import Game, Progress, Settings
from tenfold.toolkit.protocol.limits import Limits
from tenfold.toolkit.protocol.margins import Margin, Margins, Tunable
from tenfold.toolkit.protocol.options import Option, choose
from tenfold.toolkit.protocol.parts import Openings
from tenfold.toolkit.protocol.player import Level, Player, PlayerSpec
from tenfold.toolkit.protocol.reports import Speed
from tenfold.toolkit.protocol.speed import timed
from tenfold.toolkit.records.formats import FileFormat
from tenfold.toolkit.system.ranges import check_range

if TYPE_CHECKING:
    from tenfold.toolkit.records.record import Record

# The lower levels judge by the textbook and know no endings, as their opponents do not.
_CASUAL = Engine(handwritten=True, table_pieces=0)
_CASUAL_LEVELS = 3
BENCH_POSITIONS = (
    "B:W21-32:B1-12",
    "W:W18,21,23,24,26,27,28,29,30,31,32:B1,2,3,4,6,7,8,9,10,12,16",
    "B:W17,19,21,22,23,27,28,30,32:B1,3,6,7,10,12,14,16,20",
    "W:W13,19,21,23,27,28,30:B1,6,7,10,12,14,20",
    "B:WK7,13,21,24,28:B1,5,12,18,K26",
)
_BENCH_DEPTH, _BENCH_PERFT_DEPTH = 21, 11


class Checkers(
    Game[Position], Editor, Words, Hands, Openings[Position], FileFormat, Tunable[Position]
):
    name = "checkers"
    options = (Option("rules", "standard", "With booklet, capturing is optional.", RULES),)
    levels = (
        Level(Limits(depth=1), slips=0.4),
        Level(Limits(depth=2), slips=0.08),
        Level(Limits(depth=5)),
        Level(Limits(nodes=2000)),
        Level(Limits(nodes=5_000_000)),
    )
    other_players: ClassVar[Mapping[str, str]] = {
        "handwritten": "the engine with a hand-written evaluation in place of its network",
    }
    value_unit = "men"
    error_sizes = (0.15, 0.3, 0.5)
    export_suffix = ".pdn"

    def start(self, settings: Settings) -> Position:
        return Position.start(**settings)

    def parse(self, notation: str, settings: Settings) -> Position:
        return Position.parse(notation, **settings)

    def analyze(
        self, position: Position, limits: Limits, progress: Progress | None = None
    ) -> Analysis:
        return analyze_with(Engine(), position, limits, progress)

    def standing(self, value: float) -> float:
        """The network is trained so that this is the expected score."""
        return math.tanh(value)

    def show_value(self, value: float) -> str:
        if abs(value) < WON_SOMETIME:
            return f"{value:+.2f}"
        result = "win" if value > 0 else "loss"
        return result if abs(value) == WON_SOMETIME else f"{result} in {WON - abs(value):.0f}"

    def split_moves(self, text: str) -> list[str]:
        """Move numbers, comments in braces and a result may be among the moves."""
        if not text:
            return []
        from tenfold.checkers.records import pdn

        return pdn.split_moves(text)

    def perft(self, position: Position, depth: int) -> int:
        check_range("depth", depth, 0, 64)
        deadline = Deadline()
        paths = kernel.perft(position._state, position._booklet, depth, deadline)
        deadline.raise_if_interrupted()
        return paths

    def play_out(
        self, position: Position, results: bytearray, seed: int, deadline: Deadline
    ) -> None:
        kernel.playouts(position._state, position._booklet, results, seed, deadline)

    def bench(self, threads: int) -> Sequence[Speed]:
        limits, engine = Limits(depth=_BENCH_DEPTH, top=1, threads=threads), Engine(table_pieces=0)
        searches = (engine.rank(Position.parse(fen), limits).nodes for fen in BENCH_POSITIONS)
        engine.evaluator()
        depth = _BENCH_PERFT_DEPTH
        return (
            timed(f"search to depth {_BENCH_DEPTH}", "nodes", lambda: sum(searches)),
            timed(f"perft {depth}", "paths", lambda: self.perft(Position.start(), depth)),
        )

    def signature(self) -> int:
        """Like `bench`, it uses no tables, so that the count depends on the search alone."""
        position = Position.parse(
            "B:W19,21,22,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,12,15"
        )
        return Engine(table_pieces=0).rank(position, Limits(depth=11, top=2)).nodes

    def own_player(self, spec: PlayerSpec) -> Player[Position] | None:
        for number, level in enumerate(self.levels, 1):
            if spec.name == f"level{number}":
                spec.allow()
                if number <= _CASUAL_LEVELS:
                    return EnginePlayer(partial(analyze_with, _CASUAL), level)
                return SearchingPlayer(Engine(megabytes=DEFAULT_HASH), level.limits, level.limits)
        if spec.name not in ("engine", "handwritten"):
            return None
        return self.tuned_player(spec, USUAL_MARGINS)

    def margins(self) -> Sequence[Margin]:
        return MARGINS

    def tuned_player(self, spec: PlayerSpec, margins: Margins) -> Player[Position]:
        handwritten = spec.name == "handwritten"
        files = [] if handwritten else ["path", "margins"]
        spec.allow("depth", "time", "nodes", "hash", "without", *files)
        megabytes = DEFAULT_HASH if (given := spec.number("hash")) is None else int(given)
        check_range("hash", megabytes, 1, MAX_HASH)
        engine = Engine(handwritten=handwritten, megabytes=megabytes, margins=margins)
        if "path" in spec.settings:
            engine = replace(engine, network=Path(spec.settings["path"]))
            engine.evaluator()
        if "without" in spec.settings:
            feature = FEATURES[choose("without", spec.settings["without"], tuple(FEATURES))]
            engine = replace(engine, features=ALL_FEATURES & ~feature)
        return SearchingPlayer(engine, spec.limits(Limits()), Limits(time=ANALYSIS_SECONDS))

    def opening(self, start: Position, pair: int, seed: int) -> Sequence[str]:
        return ballot(start, pair, seed)

    def export(self, records: Iterable["Record"]) -> str:
        from tenfold.checkers.records import pdn

        return pdn.export(records)


GAME = Checkers()
