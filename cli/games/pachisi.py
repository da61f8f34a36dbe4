"""`analyze pachisi`, with rollouts, and `train pachisi`."""

from functools import partial
from typing import Any

import click

from tenfold import pachisi
from tenfold.cli import flags
from tenfold.cli.generic import show_analysis
from tenfold.cli.request import Request, position_command
from tenfold.cli.terminal import print_json, table
from tenfold.cli.training import round_games_flag, run_flags
from tenfold.errors import InputError
from tenfold.pachisi.game import GAME
from tenfold.toolkit.matches.scoring import Interval


def _show_interval(interval: Interval) -> str:
    return " to ".join(map(GAME.show_value, interval))


def _show_rollout(rollout: pachisi.Rollout, colour: bool) -> str:
    position = rollout.position
    if position.outcome is not None:
        return show_analysis(GAME, rollout, colour)
    summary = (
        f"{position.seats[position.to_move]}: {GAME.show_value(rollout.value)} "
        f"({GAME.value_unit}; 95% interval {_show_interval(rollout.interval)}); "
        f"{rollout.games:,} games, {rollout.seconds:.2f} s"
    )
    rows = [
        (str(rank), " ".join(move.line), GAME.show_value(move.value), _show_interval(move.interval))
        for rank, move in enumerate(rollout.moves, 1)
    ]
    ranking = [table(("#", "turn", "value", "95% interval"), rows, right={0, 2})] if rows else []
    return "\n\n".join([position.text(colour), summary, *ranking])


@position_command(GAME)
@flags.search_flags
@flags.play_flag
@click.option("--rollout", type=int, metavar="N", help="Play each of the top turns out N times.")
@flags.network_flag
def analyze(
    request: Request[pachisi.Position],
    rollout: int | None,
    network: str | None,
    seed: int,
    play: tuple[str, ...],
    **search: Any,
) -> None:
    """Rank the moves of a position by the chance of winning."""
    search["network"] = None if network is None else pachisi.Network.load(network)
    if rollout is None:
        compute = partial(pachisi.analyze, threads=request.search_threads, play=play, **search)
        request.answer(compute, partial(show_analysis, GAME))
        return
    if play:
        raise InputError("--play goes with a search; to roll out every turn, give --top 0")
    # A batch spends the workers on its positions.
    workers = vars(request.workers) if request.batch is None else {"threads": 1}
    request.answer(
        partial(pachisi.rollout, games=rollout, seed=seed, **workers, **search), _show_rollout
    )


@click.command(GAME.name)
@click.option("--output", required=True, metavar="FILE", help="The network; resumed if it exists.")
@click.option("--games", type=int, default=200_000, show_default=True, metavar="N", help="In all.")
@flags.setting_flags(GAME)
@round_games_flag
@run_flags
def train(output: str, games: int, as_json: bool, **arguments: Any) -> None:
    """Learn a network from self-play."""
    settings: dict[str, Any] = flags.take_settings(GAME, arguments)
    players, dice = int(settings["players"]), int(settings["dice"])
    training = pachisi.train(output, games, players=players, dice=dice, **arguments)
    if as_json:
        print_json(training.to_json())
        return
    click.echo(
        f"The run has {training.games:,} games. Against the hand-written player, {output} "
        f"scores {training.score:.1%} ({_show_interval(training.score_interval)})."
    )
    if training.accepted is not None:
        click.echo(
            f"The last round played {training.played_per_second:,.0f} samples a second and fitted "
            f"{training.fitted_per_second:,.0f}. Its network "
            + ("was accepted." if training.accepted else "lost its match, so an earlier one stays.")
        )
