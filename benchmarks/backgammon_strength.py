"""How strong the backgammon networks are: against peers, and on the scoring sets.

python -m benchmarks.backgammon_strength [MEASURE...] [--network FILE] [--share 0.1]

The duels are cubeless, with the luck taken out. Open Sage is the package `bgsage`.
"""

import argparse
import contextlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random
from time import process_time
from typing import Any

from benchmarks.measure import find_program
from benchmarks.versus_backgammon import scoring_set
from benchmarks.versus_sage import sage_board
from tenfold import backgammon
from tenfold.backgammon import engine
from tenfold.backgammon.board import START, Board, Dice, is_finished, size_of_loss, turned
from tenfold.backgammon.gnubg import Connection
from tenfold.backgammon.luck import luck_by_roll
from tenfold.backgammon.terms import Terms
from tenfold.toolkit.matches.scoring import Sample

Player = Callable[[Board, Dice], Board]

CUBELESS = engine.Stakes(cubeful=False)
ROLLOUT_TRIALS = 324


def positions_in(name: str) -> list[backgammon.Position]:
    return [backgammon.Position.parse(row["xgid"], cubeless=True) for row in scoring_set(name)]


def mean_of(values: Iterator[float], form: str = ".4f") -> str:
    """Return the mean with its 95% interval."""
    sample = Sample()
    for value in values:
        sample.add(value)
    low, high = sample.interval() or (0, float("inf"))
    return f"{sample.mean:{form}} ± {(high - low) / 2:{form.lstrip('+')}}"


@contextlib.contextmanager
def sage(depth: int) -> Iterator[Player]:
    import bgsage

    bot = bgsage.BgBotAnalyzer(eval_level=f"{depth + 1}ply", cubeful=False, parallel_threads=1)

    def play(board: Board, dice: Dice) -> Board:
        plays = bot.checker_play(sage_board(board), *dice, jacoby=False).moves
        if not plays:
            return turned(board)
        after = plays[0].board
        theirs = [*(max(-count, 0) for count in after[24:0:-1]), after[0]]
        return bytes([*theirs, *(max(count, 0) for count in after[1:])])

    yield play


@contextlib.contextmanager
def gnubg(depth: int) -> Iterator[Player]:
    with contextlib.closing(Connection(find_program("gnubg"), depth)) as connection:
        connection.open(cubeful=False, jacoby=False)

        def play(board: Board, dice: Dice) -> Board:
            position = backgammon.Position(board, 0, "play", dice, Terms(cubeless=True))
            plays = position.legal_moves()
            return position.play(plays[0] if len(plays) == 1 else connection.ask(position)).board

        yield play


@dataclass
class Timed:
    """A player, and the CPU time that it has taken in this process."""

    play: Player
    seconds: float = 0.0

    def __call__(self, board: Board, dice: Dice) -> Board:
        started = process_time()
        after = self.play(board, dice)
        self.seconds += process_time() - started
        return after


def adjusted_points(board: Board, first: Player, second: Player, seed: int) -> float:
    """Play a game, and return the first player's points less his luck."""
    cup, sign, luck = Random(seed), -1, 0.0
    while not is_finished(board):
        sign = -sign
        low, high = sorted((cup.randint(1, 6), cup.randint(1, 6)))
        luck += sign * luck_by_roll(board, CUBELESS)[high, low]
        board = (first if sign > 0 else second)(board, (high, low))
    return sign * size_of_loss(board[:25]) - luck


def duel(
    peer: Callable[[int], contextlib.AbstractContextManager[Player]],
    depth: int,
    starts: str | None,
    network: engine.Network,
    games: int,
) -> str:
    boards = [position.board for position in positions_in(starts)] if starts else [START]
    ours = Timed(partial(engine.best_play, stakes=CUBELESS, depth=depth, network=network))
    with peer(depth) as play:
        theirs = Timed(play)

        def pair(number: int) -> float:
            game = partial(adjusted_points, boards[number % len(boards)], seed=number)
            return (game(ours, theirs) - game(theirs, ours)) / 2

        points = mean_of(map(pair, range(games // 2)), "+.4f")
    speed = f", {theirs.seconds / ours.seconds:.1f} times as fast" if peer is sage else ""
    return f"{points} points a game over {games:,} games{speed}"


def rollout_gap(network: engine.Network, count: int) -> str:
    def gap(position: backgammon.Position) -> float:
        searched = engine.evaluate(position.board, CUBELESS, 2, network=network)
        rolled = backgammon.analyze(position, rollout=ROLLOUT_TRIALS, threads=1, network=network)
        return abs(searched.value - rolled.value)

    positions = positions_in("containment")[:count]
    return f"{mean_of(map(gap, positions))} in {len(positions)}, at {ROLLOUT_TRIALS} trials each"


def equity(chances: Sequence[float]) -> float:
    return 2 * chances[0] - 1 + chances[1] + chances[2] - chances[3] - chances[4]


def back_game_error(network: engine.Network, count: int) -> str:
    ours = backgammon.evaluate(positions_in("back_games")[:count], network=network.path).tolist()
    labelled = zip(ours, scoring_set("back_games"), strict=False)
    errors = (abs(equity(chances) - equity(row["probs"])) for chances, row in labelled)
    return f"{mean_of(errors)} in {len(ours):,}"


def tournament_loss(depth: int, network: engine.Network, count: int) -> str:
    def loss(row: dict[str, Any]) -> float:
        position, plays = backgammon.Position.parse(row["xgid"]), row["plays"]
        chosen = backgammon.analyze(position, depth=depth, threads=1, network=network).best.move
        listed = (play for play in plays if position.parse_move(play["move"]) == chosen)
        return float(max(0, plays[0]["equity"] - next(listed, plays[-1])["equity"]))

    rows = scoring_set("tournament_plays")[:count]
    return f"{mean_of(map(loss, rows), '.5f')} in {len(rows):,}"


# Each measure, and the games or positions that it takes in full.
MEASURES: dict[str, tuple[Callable[[engine.Network, int], str], int]] = {
    "sage-0": (partial(duel, sage, 0, None), 3000),
    "sage-1": (partial(duel, sage, 1, None), 3000),
    "gnubg-0": (partial(duel, gnubg, 0, None), 3000),
    "sage-1-containment": (partial(duel, sage, 1, "containment"), 2000),
    "sage-1-back-games": (partial(duel, sage, 1, "back_games"), 2000),
    "containment-gap": (rollout_gap, 200),
    "back-game-error": (back_game_error, 2000),
    "tournament-0": (partial(tournament_loss, 0), 1762),
    "tournament-2": (partial(tournament_loss, 2), 1762),
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.backgammon_strength")
    parser.add_argument("measures", nargs="*", metavar="MEASURE", help=", ".join(MEASURES))
    parser.add_argument("--network", metavar="FILE", help="in place of the one that is shipped")
    parser.add_argument("--share", type=float, default=1, help="of the full number of games")
    arguments = parser.parse_args()
    if unknown := set(arguments.measures) - set(MEASURES):
        parser.error(f"there is no measure {unknown.pop()}")
    network = engine.load_network(arguments.network)
    for name in arguments.measures or MEASURES:
        measure, count = MEASURES[name]
        print(f"{name:<20}{measure(network, max(4, round(count * arguments.share)))}", flush=True)


if __name__ == "__main__":
    main()
