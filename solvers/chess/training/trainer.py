"""Chess's self-play and model, for the training loop. Round 1 also leaves `network-0001.npz`."""

import math
import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from tenfold._core.chess import kernel
from tenfold.chess.engine import network
from tenfold.chess.training import fitting, growth
from tenfold.chess.training.selfplay import SAMPLE, SelfPlay
from tenfold.toolkit.system.progress import progress_bar
from tenfold.toolkit.system.ranges import check_range
from tenfold.toolkit.training.arrays import Arrays
from tenfold.toolkit.training.run_folder import make_folder
from tenfold.toolkit.training.samples import SampleFiles
from tenfold.toolkit.training.trainer import Contest, Fit, Stage, Trainer, check_width

# With fewer samples a new network would learn them by heart, so only the terms are fitted.
_SAMPLES_FOR_A_NETWORK = 1_000_000
_NEW_NETWORK_HASTE, _NEW_NETWORK_DECAY = 4, 8.0
_HELD_OUT_SHARE, _MOST_HELD_OUT = 0.05, 100_000


@dataclass(kw_only=True)
class ChessTrainer(Trainer):
    """A new run starts from the network `start`, or the hand-written terms.

    `window` is in positions.
    """

    folder: Path
    start: network.FilePath | None
    rounds: int
    games: int
    nodes: int
    epochs: float
    window: int
    rate: float = fitting.Recipe.network_rate
    width: int | None = None
    king_zones: bool = False
    stages: int = 2
    drop_terms: bool = False

    game = "chess"
    kinds = {"samples": SAMPLE}  # noqa: RUF012
    unit_size, file_size = 25, 1000

    def __post_init__(self) -> None:
        check_range("rounds", self.rounds, 1, 9999)
        check_range("games", self.games, 1, 9_000_000)
        check_range("nodes", self.nodes, 1, 10**9)
        check_range("epochs", self.epochs, 0.0, 1000.0)
        check_range("rate", self.rate, 0.0, 1.0)
        check_range("window", self.window, 1, 10**9)
        check_width(self.width, kernel.WIDTH_STEP, kernel.WIDEST)
        check_range("stages", self.stages, 2, network.MOST_STAGES)

    def owns(self, name: str) -> bool:
        return re.fullmatch(r"network-\d{4}\.npz", name) is not None

    def _network_of(self, round_number: int) -> Path:
        return self.folder / f"network-{round_number:04}.npz"

    def begin(self, files: SampleFiles) -> tuple[Arrays, Stage]:
        # A folder with networks but no checkpoint is the first release's.
        kept = sorted(path for path in self.folder.glob("*") if self.owns(path.name))
        start = kept[-1] if kept else self.start
        first = network.load_parameters(start) if start else network.handwritten_parameters()
        if not kept:
            make_folder(self.folder)
            network.save_parameters(self._network_of(0), first)
        return self.resume(first), Stage(int(kept[-1].stem[-4:]) if kept else 0)

    def resume(self, weights: Arrays) -> Arrays:
        zones = kernel.KING_ZONES if self.king_zones else 1
        least = network.Shape(self.width or 0, zones, self.stages)
        return growth.grown(network.checked(weights), least)

    def round_size(self, stage: Stage) -> int:
        return self.games if stage.rounds < self.rounds else 0

    def self_play(self, weights: Arrays, stage: Stage) -> SelfPlay:
        return SelfPlay(weights, self.nodes)

    def fit(self, weights: Arrays, files: SampleFiles, stage: Stage, seed: int) -> Fit:
        """The errors are on the round's last games, which the fit does not see."""
        recipe = fitting.Recipe(network_rate=self.rate)
        window = files.window("samples", range(stage.rounds + 1), self.window)
        kept = len(window) - min(int(len(window) * _HELD_OUT_SHARE), _MOST_HELD_OUT)
        seen, held_out = window.split(kept)
        start = weights
        if kept >= _SAMPLES_FOR_A_NETWORK and not growth.has_network(start):
            start = growth.with_new_network(start, seed)
            recipe = fitting.Recipe(
                network_rate=_NEW_NETWORK_HASTE * self.rate, input_decay=_NEW_NETWORK_DECAY
            )
        if self.drop_terms and growth.has_network(start):
            start = growth.without_terms(start)
        steps = math.ceil(self.epochs * kept / fitting.BATCH)
        batches = seen.batches(fitting.BATCH, steps, np.random.default_rng(seed))
        with progress_bar(f"round {stage.rounds}: fitting", steps, "batches") as advance:
            after, studied = fitting.fit(start, batches, steps, kept, recipe, advance)
        network.save_parameters(self._network_of(stage.rounds), after)
        figures = {
            "positions": len(window),
            "error_before": fitting.mean_error(weights, held_out.pools(), recipe),
            "error_after": fitting.mean_error(after, held_out.pools(), recipe),
            "network": str(self._network_of(stage.rounds)),
        }
        return Fit(after, studied, figures)

    def save_network(self, path: Path, weights: Arrays, stage: Stage) -> None:
        network.save_parameters(path, weights)

    def check_network(self, path: Path) -> None:
        network.load_parameters(path)

    def contest(self, played: int) -> Contest:
        return Contest(f"network:nodes={self.nodes},path={{path}}", min(played // 25 + 2, 4000))
