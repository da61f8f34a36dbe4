"""The optional part of a game whose search has numbers that only matches can settle."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Generic, NamedTuple

from tenfold.toolkit.protocol.player import Player, PlayerSpec
from tenfold.toolkit.protocol.position import P

# A value for each of a game's margins, within its bounds.
Margins = Mapping[str, int]


class Margin(NamedTuple):
    """The search is safe with any value from `low` to `high`. A `step` is worth a few Elo."""

    name: str
    value: int
    low: int
    high: int
    step: int
    needs_clock: bool = False


def usual_values(margins: Iterable[Margin]) -> dict[str, int]:
    return {margin.name: margin.value for margin in margins}


class Tunable(ABC, Generic[P]):
    """`tenfold tune` can fit the engine's margins, and `engine:margins=FILE` plays with them."""

    @abstractmethod
    def margins(self) -> Sequence[Margin]:
        """Return those of the search, and of the time manager if the engine has it."""

    @abstractmethod
    def tuned_player(self, spec: PlayerSpec, margins: Margins) -> Player[P]:
        """Make the player `engine` with these values. Two are made for each pair of games."""
