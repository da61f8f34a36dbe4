"""Checkers' own commands: `analyze`, `solve`, `tables` and `train`."""

import textwrap
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import Any

import click

from tenfold import InputError, checkers
from tenfold.checkers.engine.building import compact_files
from tenfold.checkers.engine.endgames import MOST_PIECES
from tenfold.checkers.engine.materials import materials
from tenfold.checkers.game import GAME
from tenfold.cli import flags, training
from tenfold.cli.generic import show_analysis
from tenfold.cli.request import Request, position_command
from tenfold.cli.terminal import print_json
from tenfold.toolkit.system.tables import cache_folder

_BUILD_ALL = f"tenfold tables build checkers --pieces {MOST_PIECES}"


def _verdict(solution: checkers.Analysis) -> str:
    position = solution.position
    if solution.result is None:
        advice = "A longer --time may prove it"
        if isinstance(position, checkers.Position) and position.pieces <= MOST_PIECES + 4:
            advice += f", or larger tables: {_BUILD_ALL} --compact"
        return f"Result: unknown. The values above are estimates.\n{advice}"
    basis = "from the endgame tables" if solution.from_tables else "proved by search"
    if solution.from_compact_tables:
        basis = "from the compact endgame tables"
    if solution.result == "draw":
        return f"Result: a draw ({basis})."
    winner = position.seats[position.to_move ^ (solution.result == "loss")]
    bound = "" if solution.from_tables else "at most "
    plies = f"{solution.plies_to_end} {'ply' if solution.plies_to_end == 1 else 'plies'}"
    line = textwrap.fill(" ".join(solution.best.line), 100, break_on_hyphens=False)
    if solution.plies_to_end is None:
        return (
            f"Result: {winner} wins ({basis}).\n{line}\n"
            f"How long it takes is unknown. The full tables have distances: {_BUILD_ALL}"
        )
    return f"Result: {winner} wins in {bound}{plies} ({basis}).\n{line}"


def _show_analysis(analysis: checkers.Analysis, colour: bool) -> str:
    names = [f"This is the {analysis.opening}."] if analysis.opening else []
    names += [f"{move.move} forms the {move.opening}." for move in analysis.moves if move.opening]
    return "\n".join([show_analysis(GAME, analysis, colour), "", *names]).rstrip()


@position_command(GAME)
@flags.search_flags
@flags.play_flag
@click.option("--nodes", type=int, metavar="N", help="How many positions to search.")
@flags.network_flag
def analyze(request: Request[checkers.Position], seed: int, **options: Any) -> None:
    """Rank the moves of a position, for a second unless told otherwise."""
    search = partial(checkers.analyze, threads=request.search_threads, **options)
    request.answer(search, _show_analysis)


def _show_solution(solution: checkers.Analysis, colour: bool) -> str:
    shown = show_analysis(GAME, solution, colour)
    return f"{shown}\n\n{_verdict(solution)}" if solution.moves else shown


@position_command(GAME)
@flags.depth_flag
@click.option("--time", type=float, metavar="SECONDS", help="How long to try.  [default: 10]")
@flags.top_flag
def solve(request: Request[checkers.Position], **limits: Any) -> None:
    """Prove a position's result, with its distance and a best line, or say "unknown"."""
    threads = request.search_threads
    request.answer(lambda start: checkers.solve(start, threads=threads, **limits), _show_solution)


@click.command("checkers")
@click.option(
    "--pieces",
    type=int,
    default=5,
    show_default=True,
    metavar="N",
    help="The most pieces on the board: 5 takes 0.2 GB of disk, and 6 takes 3.7 GB.",
)
@click.option(
    "--compact",
    is_flag=True,
    help="Keep who wins but not how soon: 6 pieces take 64 MB. Converts full tables that exist.",
)
@click.option("--delete-full", is_flag=True, help="With --compact: then delete those full tables.")
@flags.setting_flags(GAME)
@flags.threads_flag
@flags.json_flag
def tables(
    pieces: int,
    compact: bool,
    delete_full: bool,
    threads: int | None,
    as_json: bool,
    **arguments: Any,
) -> None:
    """Build the endgame tables. An interrupted build goes on where it stopped."""
    rules, started = str(flags.take_settings(GAME, arguments)["rules"]), perf_counter()
    built = checkers.build_tables(
        pieces, rules=rules, threads=threads, compact=compact, delete_full=delete_full
    )
    seconds, files = perf_counter() - started, materials(pieces)
    size = sum(material.file_bytes for material in files)
    if compact:
        size = sum(path.stat().st_size for path in compact_files(pieces, rules))
    if as_json:
        counts = {"pieces": pieces, "files": len(files), "built": built, "bytes": size}
        print_json({"game": GAME.name, "rules": rules, **counts, "seconds": seconds})
    else:
        click.echo(
            f"Built {built} of the {len(files)} files for up to {pieces} pieces "
            f"in {seconds:.1f} s. They take {size / 1e6:,.0f} MB in {cache_folder() / GAME.name}."
        )


@click.command("checkers")
@click.option(
    "--output",
    "--folder",
    "-o",
    "output",
    default="checkers-training",
    show_default=True,
    metavar="FOLDER",
    help="For the network, the games and the checkpoint. A run already there is resumed.",
)
@click.option(
    "--start", metavar="FILE", help="The network to begin with. Default: the shipped one."
)
@click.option("--from-scratch", is_flag=True, help="Begin with material alone.")
@training.number_flag("rounds", 10, "Rounds in all, with those already done.")
@training.number_flag("positions", 500_000, "Positions to play in each round.")
@training.number_flag("nodes", 2000, "Nodes to search for each move.")
@training.number_flag("window", 8_000_000, "Latest positions to learn from.")
@training.number_flag("passes", 3, "Passes over them in each round.")
@training.number_flag("rate", 0.002, "The peak learning rate.", metavar="X")
@click.option(
    "--table-pieces",
    type=int,
    metavar="N",
    help="Size of the endgame tables to use: 4 to 6. Default: 6 if those exist, else 5.",
)
@training.run_flags
def train(output: str, start: str | None, from_scratch: bool, as_json: bool, **plan: Any) -> None:
    """Learn the evaluation network from self-play."""
    from tenfold.checkers.engine.network import SHIPPED
    from tenfold.checkers.training.trainer import CheckersTrainer

    if from_scratch and start is not None:
        raise InputError("--from-scratch does not go with --start")
    options = training.take_run_options(plan)
    trainer = CheckersTrainer(
        folder=Path(output),
        start=None if from_scratch else start or SHIPPED,
        seed=options["seed"],
        **plan,
    )
    line = (
        "{games:,} games, error {new_error:.4f} on them and {fitted_error:.4f} after fitting "
        "{window:,} positions"
    )
    training.train_in_folder(trainer, Path(output), options, as_json, line)
