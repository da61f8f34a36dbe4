"""The one training loop: rounds of self-play and fitting, which meet only in sample files.

The first half of a round is played with the weights of the round before the last, so workers play
it while the last is fitted. That holds with one worker too: no result depends on their number.
"""

import contextlib
import shutil
import sys
from collections.abc import Callable, Generator, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

import numpy as np

from tenfold.errors import StorageError
from tenfold.toolkit.matches.match import run_match
from tenfold.toolkit.matches.tally import MatchResult
from tenfold.toolkit.protocol.registry import load_game
from tenfold.toolkit.protocol.reports import Report
from tenfold.toolkit.system.atomic import check_writable, holds_data
from tenfold.toolkit.system.machine import available_cores
from tenfold.toolkit.system.progress import progress_bar
from tenfold.toolkit.system.ranges import check_range
from tenfold.toolkit.system.workers import Deadline, Workers, unit_seed
from tenfold.toolkit.training.arrays import Arrays
from tenfold.toolkit.training.run_folder import Checkpoint, load_checkpoint, make_folder
from tenfold.toolkit.training.samples import SampleFiles
from tenfold.toolkit.training.trainer import Stage, Trainer

# The Elo differences between which a match stops early, once the answer is clear.
_SPRT = (-10.0, 10.0)


@dataclass(frozen=True, kw_only=True)
class Round(Report):
    """`accepted` is None for a round with no match. `figures` are the game's own."""

    round: int
    played: int
    accepted: bool | None
    match_games: int
    match_score: float | None
    played_per_second: float  # samples
    fitted_per_second: float
    seconds: float
    figures: Mapping[str, object] = field(repr=False)

    def to_json(self) -> dict[str, Any]:
        return {**super().to_json(), **self.figures}

    def text(self) -> str:
        speeds = f"{self.fitted_per_second:,.0f} samples a second fitted"
        if self.played_per_second:  # a resumed round may find all its games on disk
            speeds += f", {self.played_per_second:,.0f} played"
        if self.accepted is None:
            return speeds
        verdict = "accepted" if self.accepted else "not accepted"
        if self.match_score is not None:
            verdict += f", with {self.match_score:.1%} of {self.match_games:,} games"
        return f"{speeds}; {verdict}"


@dataclass
class Run:
    """`network` is the file of the best network so far. `folder` holds all else."""

    trainer: Trainer
    folder: Path
    network: Path
    workers: Workers = field(default_factory=Workers)
    seed: int = 0
    # None leaves the length of a match to the game, and 0 accepts every network.
    match_games: int | None = None

    def __post_init__(self) -> None:
        check_range("seed", self.seed, 0, 2**64 - 1)
        check_range("match games", self.match_games, 0, 100_000_000)
        self._files = SampleFiles(self.folder, self.trainer.game, self.trainer.kinds)
        self._new_samples, self._playing_seconds = 0, 0.0
        found = load_checkpoint(self.folder, self.trainer, self.network)
        self.is_resumed = found is not None
        # Whether the network that is there is one which this run did not make.
        self.inherits = found is None and holds_data(self.network)
        if holds_data(self.network):
            self.trainer.check_network(self.network)
        if self.network.parent != self.folder:
            check_writable(self.network)
        self._checkpoint = found or self._begin()
        if not holds_data(self.network):
            self.trainer.save_network(self.network, self._checkpoint.weights, self.stage)
        if found is None:
            self._checkpoint.save(self.folder, self.trainer.game, self.network)

    @property
    def stage(self) -> Stage:
        return self._checkpoint.stage

    def _begin(self) -> Checkpoint:
        weights, stage = self.trainer.begin(self._files)
        make_folder(self.folder)
        self._delete_samples(range(sys.maxsize))
        return Checkpoint(weights, weights, stage, stage.played)

    def _delete_samples(self, rounds: range) -> None:
        if not self.trainer.keeps_samples:
            for path in self._files.paths(rounds):
                path.unlink()

    def rounds(self) -> Generator[Round, None, None]:
        """Yield each round as it ends. A run that is stopped loses no finished file."""
        while size := self.trainer.round_size(self.stage):
            yield self._round(size)

    def _round(self, size: int) -> Round:
        started, before = perf_counter(), self._checkpoint
        stage = Stage(before.stage.rounds + 1, before.stage.played + size)
        label, measure = f"round {stage.rounds}: self-play", self.trainer.measure
        with progress_bar(label, size, measure) as advance:
            self._play(before.earlier, before.stage, early=True, advance=advance)
            self._play(before.weights, before.stage, early=False, advance=advance)
        played_per_second = self._new_samples / max(self._playing_seconds, 1e-9)
        self._new_samples, self._playing_seconds = 0, 0.0
        with self._meanwhile(partial(self._play, before.weights, stage, early=True)):
            fitting = perf_counter()
            seed = unit_seed(self.seed, stage.rounds, "fit")
            fit = self.trainer.fit(before.weights, self._files, stage, seed)
            fitted_per_second = fit.studied / (perf_counter() - fitting)
            after = Checkpoint(fit.weights, before.weights, stage, before.judged)
            accepted, games, score = self._judge(after)
            self._checkpoint = after if accepted is None else replace(after, judged=stage.played)
            self._checkpoint.save(self.folder, self.trainer.game, self.network)
        self._delete_samples(range(stage.rounds + 1))
        return Round(
            round=stage.rounds,
            played=stage.played,
            accepted=accepted,
            match_games=games,
            match_score=score,
            played_per_second=played_per_second,
            fitted_per_second=fitted_per_second,
            seconds=perf_counter() - started,
            figures=fit.figures,
        )

    @contextlib.contextmanager
    def _meanwhile(self, work: Callable[[], None]) -> Iterator[None]:
        """Do `work` beside the block, if there is more than one worker."""
        if self.workers.scheduler is None and (self.workers.threads or available_cores()) == 1:
            yield
            return
        scope = Deadline()
        with ThreadPoolExecutor(1) as executor:
            try:
                running = executor.submit(scope.run, work)
                yield
                running.result()
            finally:
                scope.cancel()

    def _missing_files(self, stage: Stage, early: bool) -> dict[Path, list[tuple[int, int]]]:
        """Return the units of each file still to be made, in one half of the next round."""
        number, size, unit = (
            stage.rounds + 1,
            self.trainer.round_size(stage),
            self.trainer.unit_size,
        )
        units = [
            (min(unit, size - first), unit_seed(self.seed, number, first // unit))
            for first in range(0, size, unit)
        ]
        in_a_file = max(1, min(self.trainer.file_size // unit, (len(units) + 1) // 2))
        files = [
            (self._files.path(number, part), units[first : first + in_a_file])
            for part, first in enumerate(range(0, len(units), in_a_file))
        ]
        half = files[: len(files) // 2] if early else files[len(files) // 2 :]
        return {path: own for path, own in half if not path.exists()}

    def _play(
        self,
        weights: Arrays,
        stage: Stage,
        early: bool,
        advance: Callable[[int], object] = lambda amount: None,
    ) -> None:
        if not (missing := self._missing_files(stage, early)):
            return
        started, kinds, deadline = perf_counter(), self.trainer.kinds, Deadline()
        units = (unit for own in missing.values() for unit in own)
        answers = self.workers.map(self.trainer.self_play(weights, stage), units)
        with contextlib.closing(answers):
            for path, own in missing.items():
                parts = []
                for amount, _ in own:
                    deadline.raise_if_interrupted()  # a cluster's units do not hear of it
                    parts.append(next(answers))
                    advance(amount)
                samples = {name: np.concatenate([part[name] for part in parts]) for name in kinds}
                self._files.save(path, samples)
                self._new_samples += len(samples[next(iter(kinds))])
        self._playing_seconds += perf_counter() - started

    def _judge(self, new: Checkpoint) -> tuple[bool | None, int, float | None]:
        """Play the match, if one is due. Return its verdict, its games and its score."""
        unjudged = new.stage.played - new.judged
        if unjudged < self.trainer.match_every and self.trainer.round_size(new.stage):
            return None, 0, None
        accepted, games, score = True, 0, None
        if self.match_games != 0:
            result = self._match(new, unjudged)
            points = result.points if result.adjusted_points is None else result.adjusted_points
            accepted, games, score = points >= 0, result.games, result.score
        if accepted:
            self.trainer.save_network(self.network, new.weights, new.stage)
        return accepted, games, score

    def _match(self, new: Checkpoint, unjudged: int) -> MatchResult:
        contest = self.trainer.contest(unjudged)
        # A player is named by text, in which a comma in the user's own path would end the path.
        with TemporaryDirectory(prefix="tenfold-") as folder:
            candidate, best = Path(folder, "candidate.npz"), Path(folder, "best.npz")
            self.trainer.save_network(candidate, new.weights, new.stage)
            try:
                shutil.copyfile(self.network, best)
            except OSError as error:
                raise StorageError(f"cannot copy {self.network}: {error.strerror}") from error
            return run_match(
                load_game(self.trainer.game),
                contest.player.format(path=candidate),
                contest.player.format(path=best),
                games=self.match_games or contest.games,
                settings=contest.settings,
                seed=unit_seed(self.seed, new.stage.rounds, "match"),
                # Here, since the workers of a cluster may not see these files.
                threads=self.workers.threads,
                **{"sprt": _SPRT, **contest.options},
            )
