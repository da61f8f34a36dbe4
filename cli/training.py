"""What the `train` commands share."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tenfold.cli import flags
from tenfold.cli.outputs import keep_old
from tenfold.cli.terminal import print_json, printable
from tenfold.toolkit.system.workers import Workers

if TYPE_CHECKING:
    from tenfold.toolkit.training.loop import Round, Run
    from tenfold.toolkit.training.trainer import Trainer

# The games' names for the options that choose the network of a new run.
_START_OPTIONS = ("network", "fresh", "start", "from_scratch")

run_flags = flags.together(
    click.option(
        "--width", type=int, metavar="N", help="Widen the network's first layer to at least this."
    ),
    click.option(
        "--match-games",
        type=int,
        metavar="N",
        help="The longest match in which a new network must hold its own; 0 accepts every one.",
    ),
    flags.seed_flag,
    flags.json_flag,
    flags.worker_flags,
)
round_games_flag = click.option(
    "--round-games", type=int, metavar="N", help="Games in a round. More keep more workers busy."
)


def number_flag(name: str, default: float, text: str, metavar: str = "N") -> flags.Decorator:
    """Return an option whose type is its default's."""
    return click.option(f"--{name}", default=default, show_default=True, metavar=metavar, help=text)


def take_run_options(arguments: dict[str, Any]) -> dict[str, Any]:
    """Remove the arguments that are the loop's and not the game's, and return them for `Run`."""
    return {
        "workers": Workers(arguments.pop("threads"), arguments.pop("scheduler")),
        "seed": arguments.pop("seed"),
        "match_games": arguments.pop("match_games"),
    }


def _warn_of_unused_start(run: "Run") -> None:
    given = click.get_current_context().params
    for name in filter(given.get, _START_OPTIONS):
        flag = "--" + name.replace("_", "-")
        warning = f"Going on with the run in {run.folder}; {flag} only starts a new one."
        click.echo(printable(warning), err=True)


@contextmanager
def rounds_of(run: "Run") -> Iterator[Iterator["Round"]]:
    """Give a run's rounds. A network that lies where it is to write its own is kept."""
    if run.inherits:
        keep_old(run.network)
    if run.is_resumed:
        _warn_of_unused_start(run)
    try:
        with closing(run.rounds()) as rounds:
            yield rounds
    except KeyboardInterrupt:
        click.echo("Stopped; run it again to go on.", err=True)
        raise


def train_in_folder(
    trainer: "Trainer", folder: Path, options: dict[str, Any], as_json: bool, line: str
) -> None:
    """Print each round: as JSON, or `line` with the game's figures in its braces."""
    from tenfold.toolkit.training.loop import Run

    run = Run(trainer, folder, folder / "network.npz", **options)
    if not (trainer.round_size(run.stage) or as_json):
        click.echo(f"{folder} already has {run.stage.rounds} rounds; ask for more with --rounds")
    verdicts = []
    with rounds_of(run) as rounds:
        for finished in rounds:
            verdicts.append(finished.accepted)
            if as_json:
                print_json(finished.to_json())
            else:
                figures = line.format_map(finished.figures)
                click.echo(f"round {finished.round}: {figures}; {finished.text()}")
    if as_json or not verdicts:
        return
    if any(verdicts):
        players = f"engine:path={run.network},time=0.02 engine:time=0.02"
        click.echo(f"Try it: tenfold match {trainer.game} {players}")
    else:
        click.echo(f"These rounds' networks were not accepted, so {run.network} is as it was.")
