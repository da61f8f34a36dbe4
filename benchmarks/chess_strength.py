"""How well the chess engine plays: test suites, and matches against other engines.

    python -m benchmarks.chess_strength [mates] [tactics] [ethereal] [stockfish] [--games 200]
    python -m benchmarks.chess_strength --against OTHER/bin/tenfold-uci --games 400

These go by the wall clock, so run them on a quiet machine. 200 games take about 40 minutes of one
core, and the tactics take 5.
"""

import argparse
import sysconfig
import time
from pathlib import Path

from benchmarks.measure import data_file, find_program
from tenfold import chess, load_game
from tenfold.chess.fen import read_operations
from tenfold.toolkit.matches.match import run_match

PEERS = {"glaurung": "glaurung", "ethereal": "ethereal-chess", "stockfish": "stockfish"}
CLOCK = (4.0, 0.04)
HASH = 16
# Both sides speak UCI, so that both pay for it on the clock.
OURS = Path(sysconfig.get_path("scripts"), "tenfold-uci")


def _suite(name: str) -> list[tuple[chess.Position, dict[str, str]]]:
    lines = data_file(f"chess/{name}").read_text().splitlines()
    return [(chess.Position.parse(line), read_operations(line.split(None, 4)[4])) for line in lines]


def mates() -> str:
    problems, started = _suite("mates.epd"), time.process_time()
    wrong = [
        operations["id"]
        for position, operations in problems
        if chess.solve(position, mate=5).mate != int(operations["dm"])
    ]
    return (
        f"mates: {len(problems) - len(wrong)} of {len(problems)} at the right length, in "
        f"{time.process_time() - started:.1f} CPU seconds; missed: {', '.join(wrong) or 'none'}"
    )


def tactics(seconds: float | None, nodes: int | None) -> str:
    problems = _suite("wac.epd")
    wrong = [
        operations["id"]
        for position, operations in problems
        if chess.analyze(position, time=seconds, nodes=nodes, top=1).best.move
        not in map(position.parse_move, operations["bm"].split())
    ]
    return (
        f"tactics: {len(problems) - len(wrong)} of {len(problems)} at "
        f"{f'{nodes:,} nodes' if nodes else f'{seconds} s'}; missed: {', '.join(wrong) or 'none'}"
    )


def match(program: str, games: int, threads: int) -> str:
    result = run_match(
        load_game("chess"),
        f"uci:path={OURS},hash={HASH}",
        f"uci:path={find_program(program)},hash={HASH}",
        games=games,
        openings=data_file("chess/openings.epd").read_text().splitlines(),
        clock=CLOCK,
        threads=threads,
    )
    low, high = result.score_interval
    rating = "no rating" if result.elo is None else f"{result.elo:+.0f} Elo"
    return (
        f"{program}: +{result.wins} ={result.draws} -{result.losses}, {result.score:.1%} "
        f"({low:.1%} to {high:.1%}), {rating}; "
        f"forfeits, ours: {dict(result.forfeits[0]) or 'none'}, "
        f"its: {dict(result.forfeits[1]) or 'none'}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.chess_strength")
    parser.add_argument("parts", nargs="*", help=f"mates, tactics, {', '.join(PEERS)}")
    parser.add_argument("--against", metavar="PROGRAM", help="any other UCI engine, to play alone")
    parser.add_argument("--games", type=int, default=200, help="of each match")
    parser.add_argument("--threads", type=int, default=1, help="games at once")
    parser.add_argument("--nodes", type=int, help="for each tactic, in place of one second")
    given = parser.parse_args()
    parts = {
        "mates": mates,
        "tactics": lambda: tactics(None if given.nodes else 1.0, given.nodes),
        **{
            peer: lambda peer=peer: match(PEERS[peer], given.games, given.threads) for peer in PEERS
        },
    }
    if given.against:
        parts = {"against": lambda: match(given.against, given.games, given.threads)}
    if unknown := set(given.parts) - set(parts):
        parser.error(f"there is no part {min(unknown)}")
    for name in given.parts or parts:
        print(parts[name](), flush=True)


if __name__ == "__main__":
    main()
