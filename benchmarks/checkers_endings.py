"""The compact tables against the full ones: python -m benchmarks.checkers_endings --help"""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import combinations
from math import comb
from random import Random
from time import process_time

import click
import numpy as np

from tenfold._core.checkers import kernel
from tenfold.checkers import Position
from tenfold.checkers.engine.endgames import COMPACT, compact_materials, shelf
from tenfold.checkers.engine.lookup import WIN
from tenfold.checkers.engine.materials import Material
from tenfold.checkers.engine.players import SearchingPlayer
from tenfold.checkers.engine.search import Engine
from tenfold.toolkit.protocol.limits import Limits

# By Lake, Schaeffer and Lu, who also count the placings in which one side has every piece.
PUBLISHED_POSITIONS = {5: 148_688_232, 6: 2_503_611_964}
DRAWN, PAGE = 128, 4096


@cache
def placings(pieces: int, squares: int) -> list[tuple[int, ...]]:
    return sorted(combinations(range(squares), pieces), key=lambda placing: placing[::-1])


def position_at(half: Material, index: int) -> Position:
    """Black is the mover."""
    parts = {}
    for kind in (3, 1, 2, 0):
        listed = placings(half[kind], 32 if kind % 2 else 28)
        index, rank = divmod(index, len(listed))
        squares = (32 - square if kind >= 2 else square + 1 for square in listed[rank])
        parts[kind] = [f"{'K' * (kind % 2)}{square}" for square in squares]
    return Position.parse(f"B:W{','.join(parts[2] + parts[3])}:B{','.join(parts[0] + parts[1])}")


def full_tables(pieces: int) -> Iterator[tuple[Material, np.ndarray]]:
    tables = shelf("standard")
    for material in compact_materials(pieces):
        content = tables.full(material)
        if content is None or not tables.path(material, COMPACT).exists():
            raise click.ClickException(f"build the tables of {pieces} pieces in both forms first")
        for half in material.halves if sum(material) == pieces else ():
            size = kernel.table_bytes(half)
            yield half, np.frombuffer(content[: size // (PAGE + 8) * PAGE], np.uint8)
            content = content[size:]


def play_out(start: Position, limits: Limits) -> tuple[bool, int]:
    """Return whether Black, with compact tables, beats the full ones, and the game's plies."""
    winner = SearchingPlayer(Engine(full_tables=False), limits, limits)
    players = (winner, SearchingPlayer(Engine(), limits, limits))
    position, plies = start, 0
    while position.outcome is None:
        position = position.play(players[position.to_move].choose(position, Random(0)))
        plies += 1
    return position.outcome.winners == (0,), plies


@click.group()
def main() -> None:
    """Both forms of the tables must be in the cache."""


@main.command()
@click.option("--pieces", type=click.IntRange(5, 6), default=6, show_default=True)
@click.option("--samples", default=2000, show_default=True, help="From each table.")
def agreement(pieces: int, samples: int) -> None:
    """Count the positions, and compare the results of random ones."""
    compact, random = shelf("standard").endgames(full=False, compact=True), Random(0)
    positions = 2 * sum(comb(28, men) * comb(32 - men, pieces - men) for men in range(pieces + 1))
    agrees: Counter[bool] = Counter()
    for half, entries in full_tables(pieces):
        positions += np.count_nonzero(entries)
        for index in random.sample(range(len(entries)), samples):
            if entry := int(entries[index]):
                score = compact.probe(position_at(half, index)._state)
                agrees[score is not None and np.sign(score) == np.sign(DRAWN - entry)] += 1
    click.echo(f"{positions:,} positions; published: {PUBLISHED_POSITIONS[pieces]:,}")
    click.echo(f"{agrees[True]:,} of {agrees.total():,} random ones agree")


@main.command()
@click.option("--pieces", type=click.IntRange(5, 6), default=6, show_default=True)
@click.option("--samples", default=3, show_default=True, help="Random wins from each table.")
@click.option("--least", default=41, show_default=True, help="The plies of the shortest to play.")
@click.option("--time", default=0.1, show_default=True)
@click.option("--nodes", type=int, help="In place of --time, on a busy machine.")
def wins(pieces: int, samples: int, least: int, time: float, nodes: int | None) -> None:
    """Play each table's longest win, and random long ones, against the longest defence."""
    limits, random = Limits(nodes=nodes) if nodes else Limits(time=time), Random(0)
    full, started = shelf("standard").endgames(), process_time()
    tally: Counter[tuple[str, str]] = Counter()
    for half, entries in full_tables(pieces):
        long = np.flatnonzero(entries - np.uint8((least + 1) // 2) < DRAWN - (least + 1) // 2)
        if len(long) == 0:
            continue
        chosen = [("longest", long[entries[long].argmax()])]
        for kind, index in chosen + [("random", random.choice(long)) for _ in range(samples)]:
            start = position_at(half, int(index))
            won, plies = play_out(start, limits)
            shortest = WIN - (full.probe(start._state) or 0)
            tally.update({(kind, "games"): 1, (kind, "won"): won})
            tally.update({(kind, "plies"): won * plies, (kind, "shortest"): won * shortest})
            if not won:
                click.echo(f"not won: {start}, a win in {shortest}, after {plies} plies")
    for kind in ("longest", "random"):
        ratio = tally[kind, "plies"] / max(tally[kind, "shortest"], 1)
        click.echo(
            f"{kind}: won {tally[kind, 'won']} of {tally[kind, 'games']}, "
            f"in {ratio:.2f} times the fewest plies"
        )
    click.echo(f"{process_time() - started:.0f} CPU s")


if __name__ == "__main__":
    main()
