"""Backgammon's self-play and model, for the training loop."""

import os
from collections import deque
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

import numpy as np

from tenfold.backgammon.engine.weights import (
    MAX_WIDTH,
    WIDTH_STEP,
    Weights,
    load_weights,
    save_weights,
    weights_in,
)
from tenfold.backgammon.position import Position
from tenfold.backgammon.terms import Terms
from tenfold.backgammon.training.growth import random_weights, widened
from tenfold.backgammon.training.learner import Boards, Learner
from tenfold.backgammon.training.pairing import paired
from tenfold.backgammon.training.selfplay import DRILL, SAMPLE, SelfPlay, check_stored, whole_turns
from tenfold.backgammon.training.starts import starting_board
from tenfold.toolkit.system.ranges import check_range
from tenfold.toolkit.system.workers import unit_seed
from tenfold.toolkit.training.arrays import Arrays, check_arrays, load_arrays
from tenfold.toolkit.training.samples import SampleFiles, Window
from tenfold.toolkit.training.trainer import Contest, Fit, Stage, Trainer, check_width

MAX_GAMES = 1_000_000_000
# The games that a network to start from is taken to be worth.
_TRAINED_HEAD_START = 200_000
# Early rounds are short, because values travel back a few turns a round.
_ROUNDS_TO_DOUBLE, _LEAST_ROUND, _MOST_ROUND = 64, 16, 2048
_LEAST_TURNS_PER_STUDY, _DRILLS_PER_STUDY = 1024, 512
# Labels age as the network improves, so the window is a share of all the games so far.
# It widens as the rate falls: the network then changes little, and more labels have less noise.
_WINDOW_PER_GAME, _MOST_WIDENING = 7, 4
_PEAK_RATE, _LAST_RATE_SHARE, _LEAST_NOVELTY = 0.002, 0.01, 0.1
# Self-play uses a running mean of the weights, which is free of the last steps' noise.
_AVERAGING, _STUDIES_PER_AVERAGING = 0.02, 4
_STUDIES_TO_PAIR_BY = 12
_GAMES_PER_MATCH, _GAMES_PER_MATCH_GAME = 100_000, 25


@dataclass
class BackgammonTrainer(Trainer):
    """Its weights are the running mean of the learner's, and the run's `head_start` in games."""

    output: Path
    games: int
    start: str | os.PathLike[str] | None = None
    seed: int = 0
    width: int | None = None
    round_games: int | None = None
    # How often a sample is studied, on average, before it leaves the window; a drill half as often.
    passes: float = 8.0
    _head_start: int = field(default=0, init=False)
    _learner: Learner | None = field(default=None, init=False)
    _latest_boards: deque[Boards] = field(
        default_factory=lambda: deque(maxlen=_STUDIES_TO_PAIR_BY), init=False
    )

    game = "backgammon"
    kinds = {"samples": SAMPLE, "drills": DRILL}  # noqa: RUF012
    unit_size, file_size = 4, 256

    def __post_init__(self) -> None:
        check_range("games", self.games, 1, MAX_GAMES)
        check_range("round games", self.round_games, 1, MAX_GAMES)
        check_range("passes", self.passes, 0.001, 1000.0)
        check_width(self.width, WIDTH_STEP, MAX_WIDTH)
        self.match_every = _GAMES_PER_MATCH

    def begin(self, files: SampleFiles) -> tuple[Arrays, Stage]:
        lone = self.output.with_name(f"{self.output.name.removesuffix('.npz')}.checkpoint.npz")
        if lone.exists():  # a run from before there were folders
            arrays = load_arrays(lone, "backgammon checkpoint", 1)
            check_arrays(arrays, {"games": (np.uint32, (2,))})
            played, head_start = arrays["games"].tolist()
            return self._ready(weights_in(arrays, np.float32), head_start), Stage(0, played)
        if self.start is None:
            weights = random_weights(np.random.default_rng(self.seed), self.width)
            return self._ready(weights, 0), Stage()
        return self._ready(load_weights(self.start), _TRAINED_HEAD_START), Stage()

    def resume(self, weights: Arrays) -> Arrays:
        check_arrays(weights, {"head_start": (np.uint32, ())})
        return self._ready(weights_in(weights, np.float32), int(weights["head_start"]))

    def _ready(self, weights: Weights, head_start: int) -> Arrays:
        self._head_start = head_start
        random = np.random.default_rng(unit_seed(self.seed, "neurons"))
        return {
            **widened(weights, self.width or WIDTH_STEP, random),
            "head_start": np.array(head_start, "u4"),
        }

    def round_size(self, stage: Stage) -> int:
        usual = min(_LEAST_ROUND + self._experience(stage) // _ROUNDS_TO_DOUBLE, _MOST_ROUND)
        return max(0, min(self.round_games or usual, self.games - stage.played))

    def _experience(self, stage: Stage) -> int:
        return self._head_start + stage.played

    def self_play(self, weights: Arrays, stage: Stage) -> SelfPlay:
        # A weak network gains from hearing of the distant future, a strong one from quiet labels.
        return SelfPlay(_matrices(weights), 0.76 + 0.17 / (1 + self._experience(stage) / 8000))

    def _rate(self, stage: Stage) -> float:
        """It falls all through a run. The more a network knows, the lower it begins."""
        left = max(1 - stage.played / self.games, _LAST_RATE_SHARE)
        novelty = self.games / (self.games + 2 * self._head_start)
        return _PEAK_RATE * left * max(novelty, _LEAST_NOVELTY)

    def fit(self, weights: Arrays, files: SampleFiles, stage: Stage, seed: int) -> Fit:
        mean = {name: matrix.copy() for name, matrix in _matrices(weights).items()}
        learner = self._learner = self._learner or Learner(mean)
        random, experience = np.random.default_rng(seed), self._experience(stage)
        rate = self._rate(stage)
        averaging = max(_AVERAGING, 1 - experience / 10_000)
        batch = min(512 + experience // 8, 3500)
        # A study has a fixed cost, so there are only two to a step of the contact network.
        turns = max(_LEAST_TURNS_PER_STUDY, 2 * batch // 3)

        widening = 1 / max(1 - stage.played / self.games, 1 / _MOST_WIDENING)
        window, new = _latest(
            files, "samples", stage, int(widening * _WINDOW_PER_GAME * experience)
        )
        errors, studied = [], 0
        self._latest_boards.clear()
        for samples in whole_turns(window, turns, random):
            errors.append(learner.study(samples, rate, batch))
            self._latest_boards.append(samples["board"])
            studied += len(samples)
            if len(errors) % _STUDIES_PER_AVERAGING == 0:
                learner.blend_into(mean, averaging)
            if studied >= self.passes * new:
                break

        window, new = _latest(files, "drills", stage, experience)
        losses: list[float] = []
        studies = 1 + int(self.passes / 2 * new / _DRILLS_PER_STUDY)
        for drills in window.batches(_DRILLS_PER_STUDY, studies, random):
            check_stored(drills["boards"], drills["equities"])
            losses.append(learner.drill(drills, 2 * rate))
            if len(losses) % (8 * _STUDIES_PER_AVERAGING) == 0:
                learner.blend_into(mean, averaging)
        learner.blend_into(mean, averaging)

        error, sibling_error = np.sqrt(np.mean(errors or [(0, 0)], axis=0)).tolist()
        pruner_loss = sum(losses) / max(1, len(losses))
        figures = {"error": error, "sibling_error": sibling_error, "pruner_loss": pruner_loss}
        return Fit(weights | mean, studied, figures)

    def save_network(self, path: Path, weights: Arrays, stage: Stage) -> None:
        matrices = _matrices(weights)
        if self._latest_boards:
            matrices = paired(matrices, np.concatenate(self._latest_boards))
        save_weights(path, matrices)

    def check_network(self, path: Path) -> None:
        load_weights(path)

    def contest(self, played: int) -> Contest:
        """The games start as those of self-play do, and the luck is taken out of their points."""
        pairs = min(max(played // _GAMES_PER_MATCH_GAME // 2, 5), 5000)
        random, terms = Random(unit_seed(self.seed, played)), Terms(cubeless=True)
        starts = (Position(starting_board(random), 0, "roll", None, terms) for _ in range(pairs))
        options = {"openings": [str(start) for start in starts], "sprt": None}
        return Contest("engine:depth=0,path={path}", 2 * pairs, {"cubeless": True}, options)


def _matrices(weights: Arrays) -> Weights:
    return {name: array for name, array in weights.items() if name != "head_start"}


def _latest(files: SampleFiles, kind: str, stage: Stage, most: int) -> tuple[Window, int]:
    """Return the rows to study, and how many the last round added."""
    new = len(files.window(kind, range(stage.rounds, stage.rounds + 1)))
    return files.window(kind, range(stage.rounds + 1), max(most, 2 * new)), new
