"""`tenfold tune`."""

from contextlib import closing
from pathlib import Path
from typing import Any

import click

from tenfold.cli import flags
from tenfold.cli.terminal import print_json, printable
from tenfold.errors import InputError
from tenfold.toolkit.protocol.game import Game
from tenfold.toolkit.protocol.margins import Tunable
from tenfold.toolkit.system.progress import progress_bar
from tenfold.toolkit.system.workers import Workers
from tenfold.toolkit.training.tuning import Tuner

_USUAL_NODES = 10_000


def _player(nodes: int | None, clock: str | None) -> str:
    if nodes is None and clock is not None:
        return "engine"
    return f"engine:nodes={_USUAL_NODES if nodes is None else nodes}"


def _trial(tuner: Tuner, clock: str | None) -> str:
    tuned = f"{tuner.player}{',' if ':' in tuner.player else ':'}margins={tuner.path}"
    if any(map(str.isspace, tuned)):
        tuned = f'"{tuned}"'
    timing = f" --clock {clock}" if clock else ""
    return (
        f"tenfold match {tuner.game.name} {tuned} {tuner.player}{timing} "
        f"--sprt 0,10 --games 10000 --seed {tuner.seed + 1}"
    )


def _margins_help(game: Tunable[Any]) -> str:
    lines = (
        f"  {margin.name:<24}{margin.value:>5}  {margin.low} to {margin.high}"
        + ", with --clock" * margin.needs_clock
        for margin in game.margins()
    )
    return "\n".join(["The margins, their usual values and their bounds:\n\n\b", *lines])


def tune_command(game: Game[Any]) -> click.Command:
    if not isinstance(game, Tunable):
        raise InputError(f"{game.name} has no margins to tune")

    @click.command(game.name, epilog=_margins_help(game))
    @click.option(
        "--output",
        default=f"{game.name}-margins.json",
        show_default=True,
        metavar="FILE",
        help="Holds the values. A run goes on from what is there.",
    )
    @click.option("--games", default=20_000, show_default=True, metavar="N", help="Games in all.")
    @click.option("--nodes", type=int, metavar="N", help=f"For a move.  [default: {_USUAL_NODES}]")
    @flags.clock_flag
    @click.option("--only", metavar="NAME,NAME", default="", help="Leave the other margins alone.")
    @flags.seed_flag
    @flags.json_flag
    @flags.worker_flags
    def tune(output: str, clock: str | None, only: str, as_json: bool, **given: Any) -> None:
        """Tune the search by self-play. Stop it at any time, and run it again to go on."""
        if "," in output:
            raise InputError("a player's settings could not name an --output with a comma")
        tuner = Tuner(
            game,
            Path(output),
            given["games"],
            _player(given["nodes"], clock),
            flags.read_clock(clock),
            only.lower().replace("-", "_").replace(",", " ").split(),
            given["seed"],
        )
        tuning, workers = tuner.so_far(), Workers(given["threads"], given["scheduler"])
        if tuning.games >= tuner.games:
            played = f"{output} already has {tuning.games:,} games; ask for more with --games"
            click.echo(printable(played), err=True)
        try:
            with (
                progress_bar("tuning", max(0, tuner.games - tuning.games), "games") as advance,
                closing(tuner.rounds(workers)) as rounds,
            ):
                for later in rounds:
                    advance(later.games - tuning.games)
                    tuning = later
        except KeyboardInterrupt:
            click.echo(f"Stopped after {tuning.games:,} games; run it again to go on.", err=True)
            raise
        values = tuning.rounded()
        if as_json:
            print_json({"game": game.name, "games": tuning.games, "margins": values})
            return
        click.echo(f"{'margin':<24}{'usual':>7}{'tuned':>7}")
        for margin in tuner.tuned_margins():
            click.echo(f"{margin.name:<24}{margin.value:>7}{values[margin.name]:>7}")
        click.echo(printable(f"After {tuning.games:,} games. Try it: {_trial(tuner, clock)}"))

    return tune
