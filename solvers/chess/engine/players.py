"""Our engine as a player that keeps its memory through a game, and manages a clock."""

from random import Random

from tenfold.chess.analysis import fitting_hash
from tenfold.chess.engine.search import DEFAULT_HASH, Engine, Goal
from tenfold.chess.engine.strength import STRONGEST, WEAKEST, Strength, strength_at
from tenfold.chess.position import Position
from tenfold.errors import InputError
from tenfold.toolkit.players.time_manager import Budget, TimeManager, clock_budget
from tenfold.toolkit.protocol.limits import Limits
from tenfold.toolkit.protocol.margins import Margins
from tenfold.toolkit.protocol.player import Clock, Player, PlayerSpec
from tenfold.toolkit.system.ranges import check_range

_SEARCH_SETTINGS = ("depth", "time", "nodes", "hash", "threads", "elo")


def _strength_of(spec: PlayerSpec) -> Strength | None:
    if (elo := spec.number("elo")) is None:
        return None
    check_range("elo", round(elo), WEAKEST, STRONGEST)
    return strength_at(round(elo))


class SearchingPlayer(Player[Position]):
    """`engine`, with the network in `path` if there is one; `network` insists on it."""

    def __init__(self, spec: PlayerSpec, without_clock: Limits, margins: Margins) -> None:
        spec.allow(*_SEARCH_SETTINGS, "path", *(["margins"] if spec.name == "engine" else []))
        if spec.name == "network" and "path" not in spec.settings:
            raise InputError("name the file, as in network:path=training/network-0001.npz")
        self._limits, self._without_clock = spec.limits(Limits()), without_clock
        self._strength = _strength_of(spec)
        if self._strength:  # its nodes end the search, so that a seed repeats a game
            self._without_clock = Limits()
        megabytes, threads = spec.number("hash"), spec.number("threads")
        if megabytes is None:
            work = Limits(nodes=self._strength.nodes) if self._strength else self._limits
            megabytes = min(4 * fitting_hash(work), DEFAULT_HASH)
        self._engine = Engine(
            int(megabytes),
            1 if threads is None else int(threads),
            spec.settings.get("path"),
            margins=margins,
        )
        self._margins = margins

    def new_game(self) -> None:
        self._engine.forget()

    def choose(self, position: Position, random: Random, clock: Clock | None = None) -> str:
        if len(moves := position._state.moves()) == 1:
            return position._state.name(moves[0])
        limits = self._without_clock if clock is None and self._limits == Limits() else self._limits
        budget = Budget(most=limits.time)
        if clock is not None:
            usual, most = clock_budget(
                clock.remaining[position.to_move], clock.increment, margins=self._margins
            )
            budget = Budget(usual, min(filter(None, (most, limits.time))))
        goal = Goal(depth=limits.depth, nodes=limits.nodes)
        if strength := self._strength and self._strength.facing(position):
            goal = strength.weakened(goal)
        found = self._engine.search(position, goal, TimeManager(self._margins).begin(budget))
        line = strength.choice(found, random) if strength else found.lines[0]
        return position._state.name(line.moves[0])
