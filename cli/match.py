"""`tenfold match`."""

import contextlib
import sys
from typing import Any

import click

from tenfold.cli import flags
from tenfold.cli.outputs import sparing
from tenfold.cli.terminal import print_json, printable
from tenfold.errors import FileFormatError, InputError
from tenfold.toolkit.matches.match import (
    MatchAbortedError,
    MatchInterrupted,
    MatchResult,
    run_match,
)
from tenfold.toolkit.matches.saving import GameSaver
from tenfold.toolkit.protocol.game import Game, Settings
from tenfold.toolkit.records.formats import export_suffix
from tenfold.toolkit.system.text import counted, read_lines


def players_help(game: Game[Any]) -> str:
    players = {
        "level1 to level5": "from a child's opponent to full strength",
        "engine": "full strength, or as in engine:depth=2 and engine:time=0.1",
        "mcts": "plain Monte Carlo tree search, as in mcts:nodes=1000",
        "random": "any legal move",
        "python": "your own function or Player: python:path=agent.py,name=choose",
        **game.other_players,
    }
    return "\b\n" + "\n".join(f"  {name:<18}{what}" for name, what in players.items())


def _read_openings(game: Game[Any], settings: Settings, path: str) -> list[str]:
    openings = []
    for number, line in enumerate(read_lines(path), 1):
        if line.strip():
            try:
                openings.append(str(game.parse(line, settings)))
            except InputError as error:
                raise FileFormatError(f"{path}: line {number}: {error}") from None
    if not openings:
        raise FileFormatError(f"{path} holds no position")
    return openings


def _show(result: MatchResult) -> str:
    def elo(value: float | None, endless: str) -> str:
        return endless if value is None else f"{value:+.0f}"

    low, high = result.score_interval
    lines = [
        f"{' against '.join(result.players)}, {result.games:,} games of {result.game}: "
        f"{result.wins:,} won, {result.draws:,} drawn, {result.losses:,} lost",
        f"score   {result.score:.1%}  (95% interval {low:.1%} to {high:.1%})",
        f"Elo     {elo(result.elo, '+inf' if result.wins else '-inf')}  "
        f"({elo(result.elo_interval[0], '-inf')} to {elo(result.elo_interval[1], '+inf')})",
    ]
    if result.points_interval and abs(result.points - (2 * result.score - 1)) > 1e-9:
        low, high = result.points_interval
        lines.append(f"points  {result.points:+.4f} a game  ({low:+.4f} to {high:+.4f})")
    if result.adjusted_points_interval:
        low, high = result.adjusted_points_interval
        lines.append(
            f"skill   {result.adjusted_points:+.4f} points a game with the luck taken out  "
            f"({low:+.4f} to {high:+.4f})"
        )
    ours, theirs = (1000 * seconds for seconds in result.seconds_per_move)
    lines.append(f"time    {ours:,.2f} ms a move against {theirs:,.2f} ms")
    for side, name in enumerate(result.players):
        for cause, count in result.forfeits[side].items():
            lines.append(printable(f"forfeit {name}: {cause}, {counted(count, 'time')}"))
            lines.append(printable(f"        first: {result.forfeit_examples[side][cause]}"))
    if result.sprt:
        lines.append(
            f"SPRT    {result.sprt}  (log-likelihood ratio {result.log_likelihood_ratio:+.2f})"
        )
    return "\n".join(lines)


def match_command(game: Game[Any]) -> click.Command:
    @click.command(game.name, help=f"Play A against B. A player is one of:\n\n{players_help(game)}")
    @click.argument("first", metavar="A")
    @click.argument("second", metavar="B")
    @click.option("--games", type=int, default=100, show_default=True, metavar="N")
    @flags.setting_flags(game)
    @click.option("--position", "-p", metavar="P", help="Start every game here.")
    @click.option("--openings", metavar="FILE", help="A position a line, for a pair of games each.")
    @flags.clock_flag
    @click.option("--sprt", metavar="ELO0,ELO1", help="Stop once one of the two is accepted: 0,10.")
    @click.option(
        "--save", metavar="FILE", help=f"Keep the games: {export_suffix(game) or '.json'}."
    )
    @flags.seed_flag
    @flags.json_flag
    @flags.worker_flags
    def match(first: str, second: str, as_json: bool, save: str | None, **given: Any) -> None:
        settings = flags.take_settings(game, given)
        position, path = given.pop("position"), given.pop("openings")
        if position is not None and path is not None:
            raise InputError("give --position or --openings, not both")
        openings = _read_openings(game, settings, path) if path else list(filter(None, [position]))
        if position is not None:
            start = game.parse(position, settings)
            for warning in flags.overruled(game, start, flags.typed_settings(settings)):
                click.echo(warning, err=True)
        given["clock"] = flags.read_clock(given["clock"])
        given["sprt"] = flags.two_numbers(given["sprt"], ",", "--sprt 0,10")

        def report(result: MatchResult) -> None:
            if as_json:
                print_json(result.to_json())
            else:
                click.echo(_show(result))

        with contextlib.ExitStack() as stack:
            if save:
                stack.enter_context(sparing(save, "--save"))
                given["on_game"] = stack.enter_context(GameSaver(game.name, save)).add
            try:
                with contextlib.redirect_stdout(sys.stderr):  # what an agent prints is no result
                    result = run_match(
                        game, first, second, settings=settings, openings=openings, **given
                    )
            except (MatchInterrupted, MatchAbortedError) as stop:
                if stop.result.games:
                    report(stop.result)
                raise
            report(result)

    return match
