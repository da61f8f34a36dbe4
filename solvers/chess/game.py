"""Chess, as the front ends know it."""

from collections.abc import Iterable, Mapping, Sequence
from functools import reduce
from random import Random
from typing import TYPE_CHECKING, ClassVar

from tenfold._core.deadline import Deadline
from tenfold.chess.analysis import Analysis, analyze
from tenfold.chess.editor import Editor
from tenfold.chess.engine import scores
from tenfold.chess.engine.margins import SEARCH_MARGINS
from tenfold.chess.engine.strength import strength_at
from tenfold.chess.handling import Hands
from tenfold.chess.narration import Words
from tenfold.chess.position import RULES, Position
from tenfold.toolkit.players.time_manager import TIME_MARGINS
from tenfold.toolkit.protocol.game import Game, Progress, Settings
from tenfold.toolkit.protocol.limits import Limits
from tenfold.toolkit.protocol.margins import Margin, Margins, Tunable, usual_values
from tenfold.toolkit.protocol.options import Option
from tenfold.toolkit.protocol.parts import Openings
from tenfold.toolkit.protocol.player import Level, Player, PlayerSpec
from tenfold.toolkit.protocol.reports import Speed
from tenfold.toolkit.protocol.speed import timed
from tenfold.toolkit.records.formats import FileFormat
from tenfold.toolkit.system.workers import unit_seed

if TYPE_CHECKING:
    from tenfold.toolkit.records.record import Record

_OPENING_PLIES = 8
# An opening takes any of the best few moves that is within this many pawns of the best.
_OPENING_SLACK = 0.4
_LEVEL_RATINGS = {"level1": 600, "level2": 1100, "level3": 1600, "level4": 2200}
BENCH_DEPTH = 15
_BENCH_GAMES = (
    "",
    "d4 Nf6 c4 e6 Nc3 Bb4 e3 O-O Bd3 d5 Nf3 c5 O-O Nc6 a3 Bxc3 bxc3 dxc4 Bxc4 Qc7",
    "e4 e5 Nf3 Nc6 Bb5 Nf6 O-O Nxe4 d4 Nd6 Bxc6 dxc6 dxe5 Nf5 Qxd8+ Kxd8",
)


class Chess(
    Game[Position], Editor, Words, Hands, Openings[Position], Tunable[Position], FileFormat
):
    name = "chess"
    options = (
        Option("rules", "standard", "chess960 castles with any rook.", choices=RULES),
        Option("start", None, "Begin from this Chess960 start, 0 to 959.", bounds=(0, 959)),
    )
    levels = (
        *(Level(Limits(nodes=strength_at(elo).nodes)) for elo in _LEVEL_RATINGS.values()),
        Level(Limits(time=1.0)),
    )
    other_players: ClassVar[Mapping[str, str]] = {
        "uci": "any UCI engine, with its own options: uci:path=stockfish,hash=64",
        "network": "our engine with a network from `train`: network:path=FILE",
    }
    value_unit = "pawns"
    pinned_search = (
        "r1bqkbnr/pppp1ppp/2n5/1B2p3/4P3/5N2/PPPP1PPP/RNBQK2R b KQkq - 3 3",
        Limits(depth=11, top=2),
    )
    export_suffix = ".pgn"

    def start(self, settings: Settings) -> Position:
        return Position.start(rules=settings.get("rules", "standard"), start=settings.get("start"))

    def parse(self, notation: str, settings: Settings) -> Position:
        numbered = settings.get("start") is not None
        rules = "chess960" if numbered else settings.get("rules", "standard")
        return Position.parse(notation, rules=rules)

    def analyze(
        self, position: Position, limits: Limits, progress: Progress | None = None
    ) -> Analysis:
        return analyze(
            position,
            depth=limits.depth,
            time=limits.time,
            nodes=limits.nodes,
            top=limits.top,
            threads=limits.threads,
            progress=progress,
        )

    def standing(self, value: float) -> float:
        return scores.standing(value)

    def show_value(self, value: float) -> str:
        return scores.show_value(value)

    def split_moves(self, text: str) -> list[str]:
        """Move numbers, glyphs, comments in braces and a result may be among the moves."""
        if not text:
            return []
        from tenfold.chess.records.pgn_tokens import line_tokens

        tokens = line_tokens(text.replace(";", " "), 1)
        notes = ("number", "glyph", "comment", "result")
        return [token.text for token in tokens if token.kind not in notes]

    def perft(self, position: Position, depth: int) -> int:
        """As is the custom, only mate and stalemate end a path."""
        deadline = Deadline()
        paths = position._state.perft(depth, deadline)
        deadline.raise_if_interrupted()
        return paths

    def play_out(
        self, position: Position, results: bytearray, seed: int, deadline: Deadline
    ) -> None:
        position._state.playouts(results, seed, deadline)

    def bench(self, threads: int) -> Sequence[Speed]:
        return [
            timed("perft 6", "paths", lambda: self.perft(Position.start(), 6)),
            self.time_search(BENCH_DEPTH, threads),
        ]

    def time_search(self, depth: int, threads: int) -> Speed:
        """On one thread, the count changes only when the search or the network does."""
        positions = [
            reduce(Position.play, moves.split(), Position.start()) for moves in _BENCH_GAMES
        ]
        analyze(positions[0], depth=1)  # loads the network
        searches = (
            analyze(each, depth=depth, top=1, threads=threads, hash=16) for each in positions
        )
        return timed(f"search to depth {depth}", "nodes", lambda: sum(s.nodes for s in searches))

    def own_player(self, spec: PlayerSpec) -> Player[Position] | None:
        if spec.name in _LEVEL_RATINGS:
            spec.allow()
            spec = PlayerSpec("engine", {"elo": str(_LEVEL_RATINGS[spec.name])})
        if spec.name in ("engine", "network"):
            return self.tuned_player(spec, usual_values(self.margins()))
        if spec.name == "uci":
            from tenfold.chess.engine.external import UciPlayer

            return UciPlayer(spec, self.levels[-1].limits)
        return None

    def margins(self) -> Sequence[Margin]:
        return (*SEARCH_MARGINS, *TIME_MARGINS)

    def tuned_player(self, spec: PlayerSpec, margins: Margins) -> Player[Position]:
        from tenfold.chess.engine.players import SearchingPlayer

        return SearchingPlayer(spec, self.levels[-1].limits, margins)

    def opening(self, start: Position, pair: int, seed: int) -> Sequence[str]:
        random, position = Random(unit_seed(seed, "opening", pair)), start
        moves: list[str] = []
        while len(moves) < _OPENING_PLIES:
            ranked = analyze(position, depth=2, top=6).moves
            sound = [move for move in ranked if move.value >= ranked[0].value - _OPENING_SLACK]
            if not sound or (chosen := random.choice(sound)).position.outcome is not None:
                break
            moves.append(chosen.move)
            position = position.play(chosen.move)
        return moves

    def export(self, records: Iterable["Record"]) -> str:
        from tenfold.chess.records.pgn_tree import PgnGame

        games = (PgnGame._of_record(record, number) for number, record in enumerate(records, 1))
        return "".join(f"{game}\n" for game in games)


GAME = Chess()
