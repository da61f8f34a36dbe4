"""Tuning a search's margins by SPSA (Spall, 1992).

In each pair of games every margin is a step too high for one player and a step too low for the
other, by a coin toss. All of them then move a little towards the winner's.
"""

import contextlib
import math
from collections.abc import Generator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from tenfold.errors import InputError, quoted
from tenfold.toolkit.matches.match import MAX_GAMES
from tenfold.toolkit.matches.referee import Referee, check_clock
from tenfold.toolkit.players.entrants import Entrant
from tenfold.toolkit.players.margin_file import Tuning, load_tuning, save_tuning
from tenfold.toolkit.protocol.game import Game
from tenfold.toolkit.protocol.margins import Margin, Tunable, usual_values
from tenfold.toolkit.protocol.player import PlayerSpec
from tenfold.toolkit.system.atomic import check_writable, holds_data
from tenfold.toolkit.system.ranges import check_range
from tenfold.toolkit.system.workers import Workers, unit_seed

# Played with the same values, so that the result does not depend on the number of workers.
_PAIRS_A_ROUND = 32
# Over a whole run, luck alone then moves a margin that has no effect by less than a step.
_RATE = 1.3
_FEWEST_PAIRS = 300  # a shorter run has little evidence, and moves less


@dataclass(frozen=True)
class Tuner:
    """Plays `games` in all, counting those in the file at `path`. `only` names some margins."""

    game: Game[Any]
    path: Path
    games: int
    player: str
    clock: tuple[float, float] | None = None
    only: Sequence[str] = ()
    seed: int = 0

    def __post_init__(self) -> None:
        check_range("games", self.games, 1, MAX_GAMES)
        check_clock(self.clock)
        check_writable(self.path)
        known = {margin.name: margin for margin in self._engine.margins()}
        for name in self.only:
            if name not in known:
                raise InputError(f"there is no margin {quoted(name)}; there are {', '.join(known)}")
            if known[name].needs_clock and not self.clock:
                raise InputError(f"{name} shares out a clock, so it is tuned with --clock")

    @property
    def _engine(self) -> Tunable[Any]:
        if not isinstance(self.game, Tunable):
            raise InputError(f"{self.game.name} has no margins to tune")
        return self.game

    def tuned_margins(self) -> list[Margin]:
        return [
            margin
            for margin in self._engine.margins()
            if margin.name in (self.only or [margin.name])
            and (self.clock or not margin.needs_clock)
        ]

    def so_far(self) -> Tuning:
        if holds_data(self.path):
            return load_tuning(self.path, self.game.name, self._engine.margins())
        return Tuning(self.game.name, 0, usual_values(self._engine.margins()))

    def rounds(self, workers: Workers) -> Generator[Tuning, None, None]:
        """Save and yield the values after each round."""
        tuning, all_pairs = self.so_far(), (self.games + 1) // 2
        for first in range(tuning.games // 2, all_pairs, _PAIRS_A_ROUND):
            pairs = range(first, min(first + _PAIRS_A_ROUND, all_pairs))
            leads = list(workers.map(partial(self._lead, tuning), pairs))
            values = dict(tuning.margins)
            for pair, lead in zip(pairs, leads, strict=True):
                rate = _RATE / math.sqrt(max(all_pairs, _FEWEST_PAIRS)) * (1 - pair / all_pairs)
                values = self._moved(values, pair, rate * lead)
            tuning = replace(tuning, games=2 * pairs.stop, margins=values)
            save_tuning(self.path, tuning)
            yield tuning

    def _moved(self, values: dict[str, float], pair: int, steps: float) -> dict[str, float]:
        """Move each margin by some steps, the way that its coin for this pair says."""
        coins, moved = Random(unit_seed(self.seed, "coins", pair)), dict(values)
        for margin in self.tuned_margins():
            value = values[margin.name] + coins.choice((-1, 1)) * steps * margin.step
            moved[margin.name] = min(max(value, margin.low), margin.high)
        return moved

    def _lead(self, tuning: Tuning, pair: int) -> float:
        """Return the wins less the losses of the player whose margins follow the coins."""
        entrant, spec = Entrant(self.player, False), PlayerSpec.parse(self.player)
        referee = Referee(
            self.game, self.game.settings(), (entrant, entrant), (), self.clock, self.seed
        )
        with contextlib.ExitStack() as stack:
            players = []
            for steps in (1, -1):
                tried = replace(tuning, margins=self._moved(dict(tuning.margins), pair, steps))
                player = self._engine.tuned_player(spec, tried.rounded())
                players.append(stack.enter_context(contextlib.closing(player)))
            return sum(2 * played.share - 1 for played in referee.play_pair(players, pair))
