"""Targets for chess's networks of every shape, and for a run's samples and checkpoint."""

import json
from functools import cache

import numpy as np

from tenfold import InputError, chess
from tenfold._core.chess import kernel
from tenfold.chess.engine import network
from tenfold.chess.training.trainer import ChessTrainer
from tenfold.toolkit.training.run_folder import CHECKPOINT, Checkpoint, load_checkpoint
from tenfold.toolkit.training.samples import SampleFiles
from tenfold.toolkit.training.trainer import Stage
from tests.fuzz.games import some_game
from tests.fuzz.mutation import mutated_array
from tests.fuzz.stored import scratch


def _trainer():
    folder = scratch() / "chess-run"
    folder.mkdir(exist_ok=True)
    return ChessTrainer(
        folder=folder, start=None, rounds=1, games=1, nodes=20, epochs=1, window=1000
    )


def _weights(random):
    width, zones = kernel.WIDTH_STEP * random.randint(1, 3), random.choice([1, kernel.KING_ZONES])
    shape = network.Shape(width, zones, random.choice([2, 3, 8, network.MOST_STAGES]))
    noise = np.random.default_rng(random.getrandbits(32))
    return {name: noise.random(size, np.float32) / 20 for name, size in shape.layout().items()}


def _damage(path, random, note):
    with np.load(path) as archive:
        arrays = dict(archive)
    name = note(random.choice(list(arrays)))
    np.savez(path, **arrays | {name: mutated_array(arrays[name], random)})


def chess_shapes(random, note):
    network.save_parameters(path := scratch() / "shaped.npz", _weights(random))
    if random.random() < 0.7:
        _damage(path, random, note)
    position = random.choice(some_game(random, ["chess"]).positions)
    try:
        json.dumps(chess.analyze(position, nodes=500, network=path).to_json(), allow_nan=False)
    except InputError:
        return False
    return True


def checkpoints(random, note):
    trainer, weights = _trainer(), _weights(random)
    output = trainer.folder / "network.npz"
    Checkpoint(weights, weights, Stage(1, 1), 0).save(trainer.folder, trainer.game, output)
    _damage(trainer.folder / CHECKPOINT, random, note)
    try:
        kernel.Network(load_checkpoint(trainer.folder, trainer, output).weights)
    except InputError:
        return False
    return True


@cache
def _sound_samples():
    return _trainer().self_play(network.handwritten_parameters(), Stage(0))((1, 0))["samples"]


def chess_samples(random, note):
    trainer, rows = _trainer(), _sound_samples().copy()
    content = rows.view(np.uint8)
    for _ in range(random.choice([1, 3, 30])):
        content[note(random.randrange(len(content)))] = random.choice((0, 1, 16, 127, 255))
    files = SampleFiles(trainer.folder, trainer.game, trainer.kinds)
    files.save(files.path(1, 0), {"samples": rows})
    try:
        fit = trainer.fit(_weights(random), files, Stage(1, 1), 0)
    except InputError:
        return False
    assert all(np.isfinite(matrix).all() for matrix in fit.weights.values())
    return True
