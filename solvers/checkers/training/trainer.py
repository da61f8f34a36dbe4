"""Checkers' self-play and model, for the training loop."""

import math
import os
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from tenfold._core.checkers import kernel
from tenfold._core.deadline import Deadline
from tenfold.checkers.engine import network
from tenfold.checkers.engine.building import build_tables
from tenfold.checkers.engine.endgames import (
    COMPACT,
    MOST_PIECES,
    always_full,
    compact_materials,
    shelf,
)
from tenfold.checkers.engine.margins import USUAL_MARGINS
from tenfold.checkers.engine.materials import materials
from tenfold.checkers.engine.search import ALL_FEATURES
from tenfold.checkers.training import fitting
from tenfold.errors import FileFormatError
from tenfold.toolkit.system.progress import progress_bar
from tenfold.toolkit.system.ranges import check_range
from tenfold.toolkit.training.arrays import Arrays, check_arrays, load_arrays
from tenfold.toolkit.training.samples import SampleFiles
from tenfold.toolkit.training.trainer import Contest, Fit, SelfPlay, Stage, Trainer, check_width

_TRANSPOSITION_BYTES = 1 << 19
_MOST_TESTED = 100_000
# The first release kept a run's weights and its whole window in this one file.
_FIRST_CHECKPOINT = "checkpoint.npz"


@dataclass(kw_only=True)
class CheckersTrainer(Trainer):
    """A new run starts from the network `start`, or from nothing."""

    folder: Path
    start: str | os.PathLike[str] | None = network.SHIPPED
    rounds: int  # in all, counting those of the run that is resumed
    positions: int  # played in each round
    nodes: int  # for each move
    window: int  # how many of the latest positions are learned from
    passes: int  # over the window, in each round
    rate: float
    table_pieces: int | None  # by default six, if those tables exist in either form
    width: int | None = None
    seed: int = 0

    game = "checkers"
    # `games` counts those of each unit.
    kinds = {"samples": fitting.SAMPLE, "games": np.dtype("<i8")}  # noqa: RUF012
    measure = "positions"
    unit_size, file_size = 2000, 100_000

    def __post_init__(self) -> None:
        check_range("rounds", self.rounds, 1, 1_000_000)
        check_range("positions", self.positions, 100, 100_000_000)
        check_range("nodes", self.nodes, 10, 10_000_000)
        check_range("window", self.window, 100, 10**10)
        check_range("passes", self.passes, 1, 1000)
        check_range("rate", self.rate, 1e-7, 0.1)
        check_range("table pieces", self.table_pieces, 4, 6)
        check_width(self.width, kernel.WIDTH_STEP, kernel.WIDEST)

    def owns(self, name: str) -> bool:
        return name == _FIRST_CHECKPOINT

    def begin(self, files: SampleFiles) -> tuple[Arrays, Stage]:
        if (self.folder / _FIRST_CHECKPOINT).exists():
            return self._take_over(files)
        if self.start is None:
            weights = fitting.random_weights(self.width or kernel.WIDTH_STEP, self.seed)
        else:
            weights = fitting.real_weights(network.load_network(self.start))
        return self.resume({"weights": weights}), Stage()

    def _take_over(self, files: SampleFiles) -> tuple[Arrays, Stage]:
        arrays = load_arrays(self.folder / _FIRST_CHECKPOINT, "checkers training", 1)
        samples = np.zeros(np.size(arrays.get("targets", ())), fitting.SAMPLE)
        columns = {"own": np.uint64, "other": np.uint64, "targets": np.float32}
        check_arrays(arrays, {name: (kind, samples.shape) for name, kind in columns.items()})
        check_arrays(arrays, {"rounds": (np.int64, ())})
        weights, rounds = self.resume(arrays), max(0, int(arrays["rounds"]))
        samples["own"], samples["other"], samples["target"] = map(arrays.__getitem__, columns)
        for part, first in enumerate(range(0, len(samples), self.file_size)):
            rows = {"samples": samples[first : first + self.file_size], "games": np.zeros(0, "<i8")}
            files.save(files.path(rounds, part), rows)
        return weights, Stage(rounds, len(samples))

    def resume(self, weights: Arrays) -> Arrays:
        flat = weights.get("weights", np.zeros(0))
        check_arrays(weights, {"weights": (np.float32, (flat.size,))})
        if (
            flat.size not in fitting.WIDTHS_BY_SIZE
            or (np.abs(flat) > fitting.bounds_of(flat)).any()
        ):
            raise FileFormatError(f"the run in {self.folder} has weights that are out of range")
        return {"weights": fitting.widened(flat, self.width or 0)}

    def round_size(self, stage: Stage) -> int:
        return self.positions if stage.rounds < self.rounds else 0

    def self_play(self, weights: Arrays, stage: Stage) -> SelfPlay:
        pieces = self.table_pieces or (MOST_PIECES if _has_tables(COMPACT, "") else 5)
        return partial(_play, fitting.quantized(weights["weights"]), self.nodes, pieces)

    def fit(self, weights: Arrays, files: SampleFiles, stage: Stage, seed: int) -> Fit:
        """The errors are mean squares: on new positions before the fit, then on its last pass."""
        newest, start = range(stage.rounds, stage.rounds + 1), weights["weights"]
        tested = np.concatenate(list(files.window("samples", newest, _MOST_TESTED).pools()))
        window = files.window("samples", range(stage.rounds + 1), self.window)
        steps_a_pass = math.ceil(len(window) / fitting.BATCH)
        steps = self.passes * steps_a_pass
        batches = window.batches(fitting.BATCH, steps, np.random.default_rng(seed))
        with progress_bar(f"round {stage.rounds}: fitting", steps, "batches") as advance:
            fitted, errors = fitting.fit(start, batches, steps, self.rate, advance)
        last_error, last_size = np.sum(errors[-steps_a_pass:], axis=0).tolist()
        figures = {
            "games": sum(int(pool.sum()) for pool in files.window("games", newest).pools()),
            "window": len(window),
            "new_error": fitting.error_and_gradient(start, tested)[0] / len(tested),
            "fitted_error": last_error / last_size,
        }
        return Fit({"weights": fitted}, sum(size for _, size in errors), figures)

    def save_network(self, path: Path, weights: Arrays, stage: Stage) -> None:
        network.save_network(path, fitting.quantized(weights["weights"]))

    def check_network(self, path: Path) -> None:
        network.load_network(path)

    def contest(self, played: int) -> Contest:
        return Contest(f"engine:nodes={self.nodes},path={{path}}", min(played // 1400 + 2, 4000))


def _has_tables(*forms: str) -> bool:
    path = shelf("standard").path
    return all(
        any(path(material, form).exists() for form in forms)
        for material in compact_materials(MOST_PIECES)
    )


def _endgames(pieces: int) -> kernel.Endgames:
    """Return just the tables that are asked for, so that the games do not depend on the cache."""
    tables = shelf("standard")
    if pieces < MOST_PIECES:
        tables.provide(materials(pieces))
        return tables.endgames(pieces)
    if not _has_tables(COMPACT):
        build_tables(pieces, compact=True)
    tables.provide(always_full(pieces))
    endgames = tables.endgames(pieces, full=False, compact=True)
    tables.mend(endgames)
    return endgames


def _play(arrays: Arrays, nodes: int, table_pieces: int, unit: tuple[int, int]) -> Arrays:
    count, seed = unit
    deadline, samples = Deadline(), np.zeros(count, fitting.SAMPLE)
    search = kernel.Search(
        network.evaluator_of(arrays),
        _endgames(table_pieces),
        kernel.Pages(_TRANSPOSITION_BYTES),
        deadline,
        False,
        ALL_FEATURES,
        USUAL_MARGINS,
    )
    games = kernel.self_play(search, samples.view(np.uint8), nodes, seed)
    deadline.raise_if_interrupted()
    return {"samples": samples, "games": np.array([games], "<i8")}
