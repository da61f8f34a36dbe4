"""Playing one pair of games: the same dice and opening, with the seats swapped."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random
from statistics import fmean
from time import perf_counter
from typing import Any, NamedTuple

from tenfold._core.deadline import Deadline
from tenfold.errors import InputError, quoted
from tenfold.toolkit.matches.luck import luck_in
from tenfold.toolkit.matches.scoring import Sample
from tenfold.toolkit.matches.session import Session
from tenfold.toolkit.players.entrants import Entrant
from tenfold.toolkit.protocol.game import Game, Settings
from tenfold.toolkit.protocol.parts import LongGames, Openings
from tenfold.toolkit.protocol.player import Clock, Player, PlayerFailedError
from tenfold.toolkit.protocol.position import Outcome
from tenfold.toolkit.records.record import Record
from tenfold.toolkit.system.ranges import MAX_SECONDS, check_range
from tenfold.toolkit.system.workers import unit_seed

Players = Sequence[Player[Any]]


class Forfeit(NamedTuple):
    side: int
    cause: str
    detail: str


@dataclass(frozen=True)
class Played:
    record: Record
    sides: tuple[int, ...]  # the player in each seat
    thinking: tuple[Sample, Sample]
    forfeit: Forfeit | None
    luck: float | None = None  # the first seat's
    # In a game for one: the first player's score less the second's, from the same start.
    lead: float | None = None

    @property
    def outcome(self) -> Outcome:
        assert self.record.outcome is not None
        return self.record.outcome

    @property
    def share(self) -> float:
        if self.lead is not None:
            return float(self.lead > 0) if self.lead else 0.5
        winners = {self.sides[seat] for seat in self.outcome.winners}
        return 1.0 - winners.pop() if len(winners) == 1 else 0.5

    @property
    def points(self) -> float:
        if self.lead is not None:
            return self.lead / 2
        by_seat = list(zip(self.sides, self.outcome.scores, strict=True))
        first, second = (fmean(score for side, score in by_seat if side == own) for own in (0, 1))
        return (first - second) / 2

    @property
    def adjusted_points(self) -> float:
        luck = self.luck or 0.0
        return self.points + (luck if self.sides[0] else -luck)


Pair = tuple[Played, Played]


def check_clock(clock: tuple[float, float] | None) -> None:
    if clock:
        check_range("the clock", clock[0], 0.001, MAX_SECONDS)
        check_range("the increment", clock[1], 0.0, MAX_SECONDS)


@dataclass(frozen=True)
class Referee:
    game: Game[Any]
    settings: Settings
    entrants: tuple[Entrant, Entrant]
    openings: Sequence[str]
    clock: tuple[float, float] | None
    seed: int

    @property
    def names(self) -> tuple[str, str]:
        return self.entrants[0].name, self.entrants[1].name

    @contextlib.contextmanager
    def players(self) -> Iterator[Players]:
        """Give the two players for one thread."""
        first, second = self.entrants
        with (
            contextlib.closing(first.player(self.game)) as one,
            contextlib.closing(second.player(self.game)) as other,
        ):
            yield one, other

    def play_pairs(self, pairs: range) -> list[Pair]:
        """Do a cluster's unit of work."""
        with self.players() as players:
            return [self.play_pair(players, pair) for pair in pairs]

    def play_pair(self, players: Players, pair: int) -> Pair:
        first, second = self._play(players, pair, 0), self._play(players, pair, 1)
        if len(first.sides) > 1:
            return first, second
        lead = first.outcome.scores[0] - second.outcome.scores[0]
        return replace(first, lead=lead), replace(second, lead=lead)

    def _seated(self, pair: int, swapped: int) -> tuple[Session[Any], tuple[int, ...]]:
        moves: Sequence[str] = ()
        if self.openings:
            start = self.game.parse(self.openings[pair % len(self.openings)], self.settings)
        else:
            start = self.game.start(self.settings)
            if isinstance(self.game, Openings):
                moves = self.game.opening(start, pair, self.seed)
        if isinstance(self.game, LongGames):
            self.game.check_length(start)
        sides = tuple((seat + swapped) % 2 for seat in range(len(start.seats)))
        record = Record(
            game=self.game.name,
            settings=self.settings,
            start=str(start),
            players=tuple(self.names[side] for side in sides),
            moves=tuple(moves),
            seed=unit_seed(self.seed, pair),
        )
        return Session(self.game, record), sides

    def _play(self, players: Players, pair: int, swapped: int) -> Played:
        session, sides = self._seated(pair, swapped)
        random, thinking = Random(unit_seed(self.seed, pair, swapped)), (Sample(), Sample())
        forfeit = _prepare(players, sides) or self._finish(
            session, players, sides, random, thinking
        )
        record = session.record
        if forfeit is not None:
            scores = tuple(-1.0 if side == forfeit.side else 1.0 for side in sides)
            record = replace(record, outcome=Outcome(scores, forfeit.cause))
        return Played(record, sides, thinking, forfeit, luck_in(self.game, session.positions))

    def _finish(
        self,
        session: Session[Any],
        players: Players,
        sides: tuple[int, ...],
        random: Random,
        thinking: tuple[Sample, Sample],
    ) -> Forfeit | None:
        """Play until the game ends, or a player forfeits it."""
        base, increment = self.clock or (float("inf"), 0.0)
        remaining, deadline = [base] * len(sides), Deadline()
        while session.outcome is None:
            deadline.raise_if_interrupted()
            if session.roll() is not None:
                continue
            position = session.position
            seat, side = position.to_move, sides[position.to_move]
            clock = Clock((*remaining,), increment) if self.clock else None
            started = perf_counter()
            try:
                move = session.ask(players[side], random, clock)
            except PlayerFailedError as failure:
                return Forfeit(side, failure.cause, f"{failure}, at {position}")
            spent = perf_counter() - started
            if len(position.legal_moves()) > 1:
                thinking[side].add(spent)
            if spent > remaining[seat]:
                detail = f"a move took {spent:.3f} s, with {remaining[seat]:.3f} s left"
                return Forfeit(side, "loss on time", detail)
            remaining[seat] += increment - spent
            try:
                session.play(move)
            except InputError as error:
                return Forfeit(side, "illegal move", f"{quoted(move)} at {position}: {error}")
        return None


def _prepare(players: Players, sides: tuple[int, ...]) -> Forfeit | None:
    for side in sorted(set(sides)):
        try:
            players[side].new_game()
        except PlayerFailedError as failure:
            return Forfeit(side, failure.cause, str(failure))
    return None
