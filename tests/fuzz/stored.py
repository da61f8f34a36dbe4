"""Targets for the stored files: networks, tables and benchmarks."""

import atexit
import json
import os
import shutil
import tempfile
from functools import cache
from pathlib import Path
from unittest import mock

import numpy as np

import tenfold
from tenfold import InputError, backgammon, checkers, chess, pachisi
from tenfold._core.checkers import kernel
from tenfold.checkers.engine import endgames
from tenfold.checkers.engine.materials import Material
from tenfold.checkers.engine.packing import packed
from tenfold.cli.bench_chart import draw_ratios
from tenfold.toolkit.matches.benchmark import (
    Benchmark,
    Figure,
    Run,
    Setup,
    load_benchmark,
    save_benchmark,
)
from tenfold.toolkit.players.margin_file import Tuning, save_tuning
from tenfold.toolkit.protocol.margins import Tunable
from tenfold.toolkit.system.tables import open_table, save_table, stored_tables, table_path
from tests.core.checkers import reference
from tests.fuzz.games import some_game
from tests.fuzz.mutation import mutated, mutated_array, mutated_bytes

PACKAGE = Path(tenfold.__file__).parent
# By game: its network, and a search that uses another.
NETWORKS = {
    "backgammon": (
        "backgammon/engine/network.npz",
        lambda position, path: backgammon.analyze(position, depth=1, network=path).to_json(),
    ),
    "chess": (
        "chess/engine/network.npz",
        lambda position, path: chess.analyze(position, nodes=2000, network=path).to_json(),
    ),
    "checkers": (
        "checkers/engine/network.npz",
        lambda position, path: checkers.evaluate([position], network=path).tolist(),
    ),
    "pachisi": (
        "pachisi/networks/2-players-2-dice.npz",
        lambda position, path: pachisi.analyze(
            position, depth=1, network=pachisi.Network.load(path)
        ).to_json(),
    ),
}
ENDINGS = ("W:WK14,K15:BK1", "B:W22:B10,K3", "W:W9,30:B21", "B:WK5:B18")


@cache
def scratch():
    folder = tempfile.mkdtemp(prefix="tenfold-fuzz-")
    atexit.register(shutil.rmtree, folder)
    return Path(folder)


@cache
def shipped_arrays(name):
    with np.load(PACKAGE / NETWORKS[name][0]) as archive:
        return dict(archive)


def networks(random, note):
    """The checksums of an archive stop most damage, so sound archives get wild arrays too."""
    name, path = random.choice(list(NETWORKS)), scratch() / "network.npz"
    position = random.choice(some_game(random, [name]).positions)
    arrays = dict(shipped_arrays(name))
    changed = random.sample(list(arrays), random.randint(1, 2))
    note((name, position, changed))
    if random.random() < 0.2:
        path.write_bytes(mutated_bytes((PACKAGE / NETWORKS[name][0]).read_bytes(), random))
    else:
        np.savez(path, **arrays | {key: mutated_array(arrays[key], random) for key in changed})
    try:
        json.dumps(NETWORKS[name][1](position, path), allow_nan=False)
    except InputError:
        return False
    return True


def _own_cache():
    return mock.patch.dict(os.environ, TENFOLD_CACHE=str(scratch() / "cache"))


def _replace(path, content):
    """A new file, since the old one may still be mapped."""
    path.unlink()
    path.write_bytes(content)


def table_headers(random, note):
    table = random.randbytes(random.randrange(200))
    with _own_cache():
        save_table("fuzz", "table", 1, table)
        path = table_path("fuzz", "table")
        _replace(path, note(mutated_bytes(path.read_bytes(), random)))
        opened = open_table("fuzz", "table", 1)
    assert opened is None or opened == table
    return opened is not None


def endgame_tables(random, note):
    """Damage never changes an answer, whether it came before the checksum was compared or after."""
    position = checkers.Position.parse(random.choice(ENDINGS))
    with _own_cache():
        right = checkers.solve(position, top=0).moves
        small = sorted(stored_tables("checkers"), key=lambda path: path.stat().st_size)[:9]
        path = random.choice(small)
        sound = path.read_bytes()
        note((position, path.name))
        _replace(path, damaged := mutated_bytes(sound, random))
        # A running process does without a table whose header or length goes bad.
        if random.random() < 0.5 or (damaged[:64], len(damaged)) != (sound[:64], len(sound)):
            endgames._SHELVES.clear()
        endgames.shelf("standard")._opened.clear()
        try:
            assert checkers.solve(position, top=0).moves == right
        finally:
            _replace(path, sound)
            endgames.shelf("standard")._opened.clear()
    return True


def margins(random, note):
    games = map(tenfold.load_game, ("chess", "checkers"))
    game, path = random.choice([g for g in games if isinstance(g, Tunable)]), scratch() / "m.json"
    values = {m.name: random.choice((m.low, m.value, m.high)) for m in game.margins()}
    save_tuning(path, Tuning(game.name, 64, values))
    if random.random() < 0.7:
        path.write_bytes(note(mutated(path.read_text(), random)).encode(errors="replace"))
    try:
        tenfold.run_match(game, f"engine:nodes=300,margins={path}", "random", games=2, threads=1)
    except InputError:
        return False
    return True


@cache
def _packed_kings():
    material, sources = Material(0, 2, 0, 2), kernel.Endgames()
    with _own_cache():
        endgames.shelf("standard").endgames()
        endgames.attach_full(
            sources, material, memoryview(bytes(endgames.shelf("standard").full(material)))
        )
    return material, sources, packed(kernel.Packer(material, sources, False), 1, lambda _: None)


def compact_tables(random, note):
    """A damaged one gives the right result or none."""
    (material, full, sound), tables = _packed_kings(), kernel.Endgames()
    tables.attach_compact(material, note(mutated_bytes(sound, random)) or b"\0", False)
    boards = [reference.random_board(random, 2, 2, 1.0) for _ in range(50)]
    scores = [(tables.probe(board), full.probe(board)) for board in boards]
    assert all(found is None or np.sign(found) == np.sign(right) for found, right in scores)
    return any(found is not None for found, _ in scores)


def benchmarks(random, note):
    runs = tuple(Run(1000, random.random(), random.random()) for _ in range(2))
    sound = Benchmark(Setup.here(1), (Figure("chess", "search", "nodes", 1, runs),), {"chess": 7})
    save_benchmark(path := scratch() / "bench.json", sound)
    text = note(mutated(path.read_text(), random))
    try:
        return bool(draw_ratios(load_benchmark(text.encode(errors="replace")), sound))
    except InputError:
        return False
