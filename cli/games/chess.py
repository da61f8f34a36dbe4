"""`analyze`, `solve`, `perft` and `train` for chess."""

import shutil
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import click

from tenfold import chess
from tenfold.chess.game import GAME
from tenfold.chess.perft import count_paths
from tenfold.cli import flags, training
from tenfold.cli.generic import moves_table, show_analysis
from tenfold.cli.request import Request, position_command
from tenfold.cli.terminal import wants_colour
from tenfold.errors import InputError
from tenfold.toolkit.matches.perft import PathCount
from tenfold.toolkit.protocol.limits import Limits

_hash_flag = click.option("--hash", type=int, metavar="MB", help="Table size. Default: up to 64.")
_syzygy_flag = click.option("--syzygy", metavar="DIR", help="A folder of Syzygy endgame tables.")
# Shallow depths pass too quickly to be read.
_SECONDS_BEFORE_SHOWING = 0.05


class _LiveLines:
    """The board and the latest lines, drawn over and over in one place on standard error."""

    def __init__(self) -> None:
        self._height = 0
        self.latest: chess.Analysis | None = None

    def show(self, analysis: chess.Analysis) -> None:
        self.latest = analysis
        if analysis.seconds < _SECONDS_BEFORE_SHOWING:
            return
        columns, rows = shutil.get_terminal_size()
        board = analysis.position.text(wants_colour()).splitlines()
        status = f"depth {analysis.depth}, {analysis.nodes:,} nodes, {analysis.seconds:.1f} s"
        below = ["", status, "", *moves_table(GAME, analysis).splitlines()]
        lines = [*board, *(line[: columns - 1] for line in below)][: rows - 1]
        self.clear()
        click.echo("\n".join(lines), err=True)
        self._height = len(lines)

    def clear(self) -> None:
        if self._height:
            click.echo(f"\x1b[{self._height}F\x1b[J", err=True, nl=False)
        self._height = 0


def _with_live_lines(search: Callable[..., chess.Analysis], position: Any) -> chess.Analysis:
    """On Ctrl-C, the lines of the last depth stay."""
    live = _LiveLines()
    try:
        return search(position, progress=live.show)
    except KeyboardInterrupt:
        live.clear()
        if live.latest is not None:
            click.echo(show_analysis(GAME, live.latest, wants_colour()))
        raise
    finally:
        live.clear()


@position_command(GAME)
@flags.search_flags
@flags.play_flag
@click.option("--nodes", type=int, metavar="N", help="How many positions to search.")
@_hash_flag
@_syzygy_flag
@flags.network_flag
def analyze(request: Request[chess.Position], seed: int, **options: Any) -> None:
    """Rank the moves of a position, for a second unless told otherwise."""
    Limits(**{name: options[name] for name in ("depth", "time", "nodes", "top")})
    search = partial(chess.analyze, threads=request.search_threads, **options)
    if request.for_people and sys.stderr.isatty():
        search = partial(_with_live_lines, search)
    request.answer(search, partial(show_analysis, GAME))


def _show_solution(solution: chess.Analysis, colour: bool) -> str:
    position = solution.position
    if position.outcome is not None or (solution.moves and solution.mate is None):
        return show_analysis(GAME, solution, colour)
    if solution.mate is None:
        verdict = f"has no mate in {(solution.depth + 1) // 2}"
    else:
        verdict = f"{'mates' if solution.mate > 0 else 'is mated'} in {abs(solution.mate)}"
    effort = f"proved in {solution.nodes:,} nodes, {solution.seconds:.2f} s"
    summary = f"{position.seats[position.to_move]} {verdict}; {effort}"
    return "\n\n".join([position.text(colour), summary, moves_table(GAME, solution)]).rstrip()


@position_command(GAME)
@click.option("--mate", type=int, metavar="N", help="Prove the shortest mate within N moves.")
@click.option("--time", type=float, metavar="SECONDS", help="Default: 10, or no limit with --mate.")
@click.option("--top", type=int, default=1, metavar="K", help="First moves to list; 0 for all.")
@_hash_flag
@_syzygy_flag
def solve(request: Request[chess.Position], **options: Any) -> None:
    """Prove the shortest mate, or that there is none in N; or ask the endgame tables."""
    request.answer(partial(chess.solve, **options), _show_solution)


@position_command(GAME)
@click.option("--depth", type=int, required=True, metavar="N", help="The length of a path.")
@click.option("--divide", is_flag=True, help="Give the count after each first move.")
def perft(request: Request[chess.Position], depth: int, divide: bool) -> None:
    """Count the paths of moves from a position. Only mate and stalemate end one."""

    def show(count: PathCount, colour: bool) -> str:
        lines = [f"{move}: {nodes}" for move, nodes in count.divide.items() if divide]
        return "\n".join([*lines, f"{count.nodes} paths of depth {depth} in {count.seconds:.3f} s"])

    request.answer(lambda start: count_paths(start, depth, request.search_threads), show)


@click.command("chess")
@click.option(
    "--folder",
    default="chess-training",
    show_default=True,
    metavar="DIR",
    help="Holds the games and each round's network. A run goes on from what is there.",
)
@click.option("--network", metavar="FILE", help="Start from this, and not from the shipped one.")
@click.option("--fresh", is_flag=True, help="Start from the hand-written evaluation.")
@training.number_flag("rounds", 10, "Rounds in all, with those that the folder has.")
@training.number_flag("games", 50_000, "Games in a round.")
@training.number_flag("nodes", 1_000, "Nodes after which a move's search starts no new depth.")
@training.number_flag("epochs", 2.0, "Passes over the positions after each round.")
@training.number_flag("rate", 0.001, "The network's peak learning rate.", metavar="X")
@training.number_flag("window", 30_000_000, "How many of the latest positions to learn from.")
@click.option("--king-zones", is_flag=True, help="Learn other weights for each zone of the king.")
@training.number_flag("stages", 2, "The fewest sets of output weights, from opening to ending.")
@click.option("--drop-terms", is_flag=True, help="Drop the hand-written terms, but for material.")
@training.run_flags
def train(folder: str, network: str | None, fresh: bool, as_json: bool, **plan: Any) -> None:
    """Learn the evaluation from self-play. Stop it at any time, and run it again to go on."""
    from tenfold.chess.engine.network import SHIPPED
    from tenfold.chess.training.trainer import ChessTrainer

    if fresh and network is not None:
        raise InputError("--fresh and --network each name a start; give one")
    options = training.take_run_options(plan)
    trainer = ChessTrainer(folder=Path(folder), start=None if fresh else network or SHIPPED, **plan)
    line = "{positions:,} positions, held-out error {error_before:.5f} to {error_after:.5f}"
    training.train_in_folder(trainer, Path(folder), options, as_json, line)
