"""The engine as a player that keeps its table through a game, and manages a clock."""

from dataclasses import replace
from random import Random

from tenfold.checkers.engine.search import Engine, Memory
from tenfold.checkers.position import Position
from tenfold.toolkit.players.time_manager import Budget, TimeManager, clock_budget
from tenfold.toolkit.protocol.limits import Limits
from tenfold.toolkit.protocol.player import Clock, Player

DEFAULT_HASH, MAX_HASH = 64, 1 << 16  # megabytes


class SearchingPlayer(Player[Position]):
    def __init__(self, engine: Engine, limits: Limits, without_clock: Limits) -> None:
        self._engine, self._limits, self._without_clock = engine, limits, without_clock
        self._memory = Memory()

    def new_game(self) -> None:
        self._memory = Memory()
        # The clock is not yet running, so this is the time to open the network and the tables.
        self._engine.evaluator()
        self._engine.endgames(Position.start(), compact=True)

    def choose(self, position: Position, random: Random, clock: Clock | None = None) -> str:
        if len(moves := position.legal_moves()) == 1:
            return moves[0]
        limits, timer = self._limits, None
        if clock is not None:
            margins, remaining = self._engine.margins, clock.remaining[position.to_move]
            usual, most = clock_budget(remaining, clock.increment, margins=margins)
            limits = replace(limits, time=max(min(filter(None, (most, limits.time))), 0.001))
            timer = TimeManager(margins).begin(Budget(usual))
        elif limits == Limits():
            limits = self._without_clock
        found = self._engine.rank(
            position, replace(limits, top=1), memory=self._memory, timer=timer
        )
        return found.lines[0].moves[0]
