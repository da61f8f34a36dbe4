"""`tenfold train backgammon` and `tenfold tables build backgammon`."""

from pathlib import Path
from time import perf_counter
from typing import Any

import click

from tenfold.cli import training
from tenfold.cli.terminal import print_json
from tenfold.errors import InputError

USUAL_GAMES = 200_000


@click.command()
@click.option(
    "--games",
    type=int,
    default=USUAL_GAMES,
    show_default=True,
    metavar="N",
    help="Games of self-play in all, those of the checkpoint included.",
)
@click.option(
    "--output",
    default="backgammon-network.npz",
    show_default=True,
    metavar="FILE",
    help="The network to write. The run's folder goes beside it.",
)
@click.option(
    "--from", "start", metavar="shipped|FILE", help="Improve a network. Default: random weights."
)
@click.option(
    "--passes",
    type=float,
    default=8.0,
    show_default=True,
    metavar="X",
    help="Studies of each sample. Fewer let the fitter keep up with more workers.",
)
@training.round_games_flag
@training.run_flags
def train(output: str, as_json: bool, **arguments: Any) -> None:
    """Learn the networks from self-play. Run it again to go on from its checkpoint."""
    from tenfold.backgammon.engine.network import SHIPPED
    from tenfold.backgammon.training.trainer import BackgammonTrainer
    from tenfold.toolkit.training.loop import Run
    from tenfold.toolkit.training.run_folder import folder_beside

    started, path, options = perf_counter(), Path(output), training.take_run_options(arguments)
    if (arguments["start"] or "").strip().lower() == "shipped":
        arguments["start"] = SHIPPED
    trainer = BackgammonTrainer(path, seed=options["seed"], **arguments)
    run = Run(trainer, folder_beside(path), path, **options)
    if not trainer.round_size(run.stage):
        raise InputError(f"{output} already has {run.stage.played:,} games; ask for more to go on")
    with training.rounds_of(run) as rounds:
        for last in rounds:
            if last.accepted is not None and not as_json:
                click.echo(f"{last.played:,} games: {last.text()}")
    if as_json:
        whole = {"games": last.played, "seconds": perf_counter() - started}
        print_json({"game": "backgammon", "network": output, **last.to_json(), **whole})
        return
    verdict = f"Wrote {output}" if last.accepted else f"{output} keeps an earlier network"
    click.echo(
        f"{verdict} after {last.played:,} games. Equity error against the labels: "
        f"{last.figures['error']:.4f}, and {last.figures['sibling_error']:.4f} among the plays "
        "of a roll."
    )


@click.command()
def tables() -> None:
    """Build the one-sided and two-sided bearoff tables."""
    from tenfold.backgammon.engine.tables import store_tables

    for path in store_tables():
        click.echo(f"{path} ({path.stat().st_size:,} bytes)")
