"""`analyze backgammon`. `train` and `tables` are loaded from `backgammon_train` when asked for."""

from collections.abc import Callable
from dataclasses import replace
from importlib import import_module
from typing import Any

import click

from tenfold import backgammon
from tenfold.backgammon import Analysis, Position
from tenfold.backgammon.analysis import explained
from tenfold.backgammon.engine import load_network
from tenfold.backgammon.game import GAME
from tenfold.cli import flags
from tenfold.cli.main import INTERRUPTED
from tenfold.cli.request import Request, Shortcut, board_with_best_move, position_command
from tenfold.errors import InputError
from tenfold.toolkit.system.workers import Workers


def __getattr__(name: str) -> Any:
    if name not in ("train", "tables"):
        raise AttributeError(name)
    return getattr(import_module("tenfold.cli.games.backgammon_train"), name)


def _show(analysis: Analysis, colour: bool) -> str:
    from tenfold.cli.games.backgammon_text import show

    return show(explained(analysis), colour)


def _draw(analysis: Analysis) -> str:
    return backgammon.heat_map(analysis) if analysis.rolls else board_with_best_move(analysis)


_stakes_flags = flags.together(
    click.option(
        "--away", metavar="N,M", help="Points that the player on roll and the other need."
    ),
    click.option("--money", is_flag=True, help="Play for money, whatever the ID's score."),
    click.option("--cube", metavar="N:mine|theirs", help="The cube, for the player on roll; or 1."),
)
_rollout_flags = flags.together(
    click.option("--rollout", type=int, metavar="N", help="Play each candidate out N times."),
    click.option("--settle", is_flag=True, help="Stop before N games, once the best is clear."),
    click.option("--rollout-depth", type=int, metavar="D", help="Of play in it.  [default: 0]"),
    click.option("--truncate", type=int, metavar="PLIES", help="End each game after so many."),
    click.option(
        "--rollout-file", metavar="FILE", help="Keep the rollout; a later run extends it."
    ),
    flags.seed_flag,
)


@position_command(GAME)
@click.option("--dice", metavar="NN", help="The roll to play, such as 31; it follows any --moves.")
@_stakes_flags
@click.option(
    "--depth",
    type=int,
    metavar="N",
    help="0, the bare network, to 3; 4 is a short truncated rollout.  [default: 2]",
)
@flags.time_flag
@click.option(
    "--top",
    type=int,
    metavar="K",
    help="Plays to search to the full depth; 0 for all. Default: list 5, and filter as usual.",
)
@flags.play_flag
@click.option("--rolls", is_flag=True, help="Give each roll's best play; --svg draws a heat map.")
@click.option("--scores", is_flag=True, help="Give the action at every score up to 7-away.")
@flags.network_flag
@_rollout_flags
def analyze(
    request: Request[Position],
    dice: str | None,
    away: str | None,
    money: bool,
    cube: str | None,
    **search: Any,
) -> None:
    """Rank the plays of a roll or, with no dice, judge the cube."""
    if request.batch is not None and search["rollout_file"] is not None:
        raise InputError("a rollout's file is of one position, so it does not go with --batch")
    if search["network"] is not None:  # once, for a whole batch
        search["network"] = load_network(search["network"])
    rules = {name: request.settings[name] for name in ("jacoby", "beavers")}
    if money:  # they yield to no ID then
        typed = {name: value for name, value in request.typed.items() if name not in rules}
        request = replace(request, typed=typed)
    # A single rollout is independent work; a batch spends its workers on separate positions.
    workers = request.workers if request.batch is None else Workers(1)
    rolls_out = search["rollout"] is not None
    threads = workers.threads if rolls_out else request.search_threads
    scheduler, stopped = workers.scheduler, []

    def prepared(position: Position) -> Position:
        if money or away is not None or cube is not None:
            position = position.with_stakes(away=away, money=money, cube=cube, **rules)
        return position if dice is None else position.with_dice(dice)

    def compute(position: Position) -> Analysis:
        try:
            return backgammon.analyze(
                prepared(position), threads=threads, scheduler=scheduler, **search
            )
        except backgammon.RolloutInterrupted as interruption:
            if request.batch is not None:
                raise
            stopped.append(interruption.analysis)
            return interruption.analysis

    request.answer(compute, _show, _draw, _shortcut(request, prepared, search))
    if stopped:
        raise click.exceptions.Exit(INTERRUPTED)


def _shortcut(
    request: Request[Position], prepared: Callable[[Position], Position], search: dict[str, Any]
) -> Shortcut | None:
    """Return the quick way through a batch that asks only for plays, at depth 0 or 1."""
    asked = {name for name, value in search.items() if value is not None and value is not False}
    depth = search["depth"]
    is_bare = depth in (0, 1) and not search["play"] and asked <= {"depth", "top", "seed", "play"}
    if request.batch is None or request.workers.scheduler is not None or not is_bare:
        return None
    from tenfold.backgammon.glance import Glancer

    return Glancer(
        lambda line: prepared(request.position(line)), depth, search["top"], not request.moves
    )
