"""The players that every game has: `engine`, `level1` to `level5`, `mcts` and `random`."""

from collections.abc import Callable
from dataclasses import replace
from random import Random

from tenfold.errors import InputError, quoted
from tenfold.toolkit.players.noise import misjudged_best
from tenfold.toolkit.players.timing import seconds_for_move
from tenfold.toolkit.protocol.game import Game
from tenfold.toolkit.protocol.limits import Limits
from tenfold.toolkit.protocol.margins import Tunable
from tenfold.toolkit.protocol.player import Clock, Level, Player, PlayerSpec
from tenfold.toolkit.protocol.position import P
from tenfold.toolkit.protocol.reports import Analysis


class RandomPlayer(Player[P]):
    def choose(self, position: P, random: Random, clock: Clock | None = None) -> str:
        return random.choice(position.legal_moves())


class EnginePlayer(Player[P]):
    """Plays the best move of an analysis."""

    def __init__(
        self,
        analyze: Callable[[P, Limits], Analysis],
        level: Level,
        standing: Callable[[float], float] = float,
    ) -> None:
        self._standing = standing
        self._analyze = analyze
        self._level = level

    def choose(self, position: P, random: Random, clock: Clock | None = None) -> str:
        moves = position.legal_moves()
        if len(moves) == 1 or random.random() < self._level.slips:
            return random.choice(moves)
        noise = self._level.noise
        limits = replace(self._level.limits, top=0 if noise else 1, seed=random.getrandbits(63))
        if clock is not None:
            limits = replace(limits, time=seconds_for_move(clock, position.to_move))
        analysis = self._analyze(position, limits)
        if not noise:
            return analysis.best.move
        values = {ranked.move: self._standing(ranked.value) for ranked in analysis.moves}
        return misjudged_best(values, noise, random)


def _tuned_player(game: Tunable[P], name: str, spec: PlayerSpec) -> Player[P]:
    from tenfold.toolkit.players.margin_file import load_tuning

    others = dict(spec.settings)
    tuning = load_tuning(others.pop("margins"), name, game.margins())
    return game.tuned_player(PlayerSpec(spec.name, others), tuning.rounded())


def make_player(game: Game[P], spec: PlayerSpec) -> Player[P]:
    """Return the game's own player of that name, or else the standard one."""
    if isinstance(game, Tunable) and spec.name == "engine" and "margins" in spec.settings:
        return _tuned_player(game, game.name, spec)
    if (own := game.own_player(spec)) is not None:
        return own
    if spec.name == "mcts":
        from tenfold.toolkit.players.mcts import MctsPlayer

        return MctsPlayer(game, spec)
    if spec.name == "python":
        from tenfold.toolkit.players.agents import AgentPlayer, load_agent

        return AgentPlayer(load_agent(spec))
    levels = {f"level{number}": level for number, level in enumerate(game.levels, 1)}
    if spec.name == "engine":
        spec.allow("depth", "time", "nodes")
        return EnginePlayer(game.analyze, Level(spec.limits(game.levels[-1].limits)))
    if spec.name not in (*levels, "random"):
        known = ", ".join(
            [
                "engine",
                f"level1 to level{len(levels)}",
                "mcts",
                "random",
                "python",
                *game.other_players,
            ]
        )
        raise InputError(f"{game.name} has no player {quoted(spec.name)}; it has {known}")
    spec.allow()
    return (
        RandomPlayer()
        if spec.name == "random"
        else EnginePlayer(game.analyze, levels[spec.name], game.standing)
    )
