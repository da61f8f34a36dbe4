"""What the ratings of `engine:elo=N`, UCI_Elo and the levels are worth.

    python -m benchmarks.chess_levels [RATING]... [--games 100]

A rating plays Stockfish at the same UCI_Elo. Stockfish goes no lower than 1350, so a lower rating
plays our own that is 400 higher, and is measured from there.
"""

import argparse

from benchmarks.measure import find_program
from tenfold import run_match
from tenfold.toolkit.matches.scoring import elo

RATINGS = (600, 1000, 1400, 1800, 2200, 2600)
STOCKFISH_LEAST, RUNG = 1350, 400
# A weakened Stockfish picks its move at a fixed depth. Searching on would only fill its table.
_LEVEL_ZERO, _LEVEL_WIDTH, _LEVEL_POWER = 1346.6, 143.4, 0.806


def stockfish_at(rating: int) -> str:
    depth = 1 + int(((rating - _LEVEL_ZERO) / _LEVEL_WIDTH) ** (1 / _LEVEL_POWER))
    limited = f"uci_limitstrength=true,uci_elo={rating},depth={depth}"
    return f"uci:path={find_program('stockfish')},hash=4,{limited}"


def row(rating: int, games: int) -> str:
    has_peer = rating >= STOCKFISH_LEAST
    theirs = rating if has_peer else rating + RUNG
    rival = stockfish_at(theirs) if has_peer else f"engine:elo={theirs}"
    result = run_match("chess", f"engine:elo={rating}", rival, games=games, threads=1)
    leads = (elo(share) for share in (result.score, *result.score_interval))
    found, low, high = ("-" if lead is None else f"{theirs + lead:.0f}" for lead in leads)
    name = f"{'Stockfish' if has_peer else 'ours'} at {theirs}"
    return f"| {rating} | {name} | {result.score:.0%} | {found} ({low} to {high}) |"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.chess_levels")
    parser.add_argument("ratings", nargs="*", type=int, default=RATINGS)
    parser.add_argument("--games", type=int, default=100, help="of each match")
    given = parser.parse_args()
    print("| Rating | Against | Score | Plays like |\n|--:|---|--:|--:|")
    for rating in given.ratings:
        print(row(rating, given.games), flush=True)


if __name__ == "__main__":
    main()
