"""Checkers against another installed build: python -m benchmarks.checkers_builds --help"""

import os
import subprocess
import tempfile
from random import Random

import click

from benchmarks.checkers_strength import show
from tenfold import EngineError, checkers
from tenfold.checkers.game import Checkers
from tenfold.toolkit.matches.match import MatchInterrupted, MatchResult, run_match
from tenfold.toolkit.protocol.player import Clock, Player, PlayerSpec

# It reads a position and the moves since, and prints a move. An empty line begins a game.
# Release 0.1 has no player of its own: it plays the best move of an analysis.
_OPPONENT = """
import random, sys, tenfold
from tenfold import checkers
game, (limit, amount), player = tenfold.load_game("checkers"), sys.argv[1].split("="), None
limits = {limit: float(amount) if limit == "time" else int(amount)}
if hasattr(game, "own_player"):
    from tenfold.toolkit.protocol.player import PlayerSpec
    player = game.own_player(PlayerSpec.parse("engine:" + sys.argv[1]))
checkers.analyze(checkers.Position.start(), depth=1)
for line in sys.stdin:
    if not line.split():
        if player:
            player.new_game()
        print("ready", flush=True)
        continue
    start, *moves = line.split()
    position = checkers.Position.parse(start)
    for move in moves:
        position = position.play(move)
    if player:
        print(player.choose(position, random.Random(0)), flush=True)
    else:
        print(checkers.analyze(position, top=1, **limits).best.move, flush=True)
"""


def with_history(position: checkers.Position) -> str:
    """Spell the kings' moves that led here, so that the other build sees the drawing rules too."""
    states = (*position._earlier, position._state)
    replayed = checkers.Position._of(states[0], False)
    words = [str(replayed)]
    for state in states[1:]:
        move = next(move for move in replayed.legal_moves() if replayed.play(move)._state == state)
        replayed = replayed.play(move)
        words.append(move)
    return " ".join(words)


class OtherBuild(Player[checkers.Position]):
    def __init__(self, python: str, limit: str) -> None:
        # -I, so that it imports its own package and not this folder's.
        self._process = subprocess.Popen(
            [python, "-I", "-c", _OPPONENT, limit],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )

    def _ask(self, line: str) -> str:
        print(line, file=self._process.stdin, flush=True)
        if not (answer := self._process.stdout.readline().strip()):
            raise EngineError("the other build has stopped")
        return answer

    def new_game(self) -> None:
        self._ask("")

    def choose(
        self, position: checkers.Position, random: Random, clock: Clock | None = None
    ) -> str:
        moves = position.legal_moves()
        return moves[0] if len(moves) == 1 else self._ask(with_history(position))

    def close(self) -> None:
        self._process.kill()
        self._process.communicate()


class WithOtherBuild(Checkers):
    def __init__(self, python: str, limit: str) -> None:
        self._python, self._limit = python, limit

    def own_player(self, spec: PlayerSpec) -> Player[checkers.Position] | None:
        if spec.name == "other":
            return OtherBuild(self._python, self._limit)
        return super().own_player(spec)


def report(result: MatchResult) -> None:
    show(result)
    ours, theirs = result.seconds_per_move
    forfeits = " and ".join(str(sum(causes.values())) for causes in result.forfeits)
    click.echo(f"Lost {result.losses / max(result.games, 1):.1%} of {result.games} games")
    click.echo(f"Seconds a move: {ours:.3f} and {theirs:.3f}; forfeits: {forfeits}")


@click.command()
@click.argument("python", type=click.Path(exists=True, dir_okay=False))
@click.option("--games", default=348, show_default=True, help="348 has each opening both ways.")
@click.option("--time", default=0.1, show_default=True)
@click.option("--nodes", type=int, help="In place of --time, on a busy machine.")
@click.option("--pieces", type=click.IntRange(4, 5), default=4, show_default=True)
@click.option("--ours", default="", metavar="path=FILE,margins=FILE", help="Our further settings.")
@click.option("--threads", default=1, show_default=True, help="Games at a time.")
def main(
    python: str, games: int, time: float, nodes: int | None, pieces: int, ours: str, threads: int
) -> None:
    """Play the build that PYTHON has installed, from the three-move openings.

    Both sides read one new cache, with the full tables of up to --pieces. Ctrl-C gives the tally.
    """
    limit = f"nodes={nodes}" if nodes else f"time={time}"
    game, engine = WithOtherBuild(python, limit), f"engine:{limit},{ours}".rstrip(",")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as cache:
        os.environ["TENFOLD_CACHE"] = cache
        checkers.build_tables(pieces, threads=threads)
        try:
            report(run_match(game, engine, "other", games=games, threads=threads))
        except MatchInterrupted as interruption:
            report(interruption.result)


if __name__ == "__main__":
    main()
