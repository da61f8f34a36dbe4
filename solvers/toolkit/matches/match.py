"""A match: pairs of games shared out among workers, until they are played or the test decides."""

import contextlib
import threading
from collections.abc import Callable, Generator, Sequence
from typing import Any

from tenfold.errors import EngineError, InputError
from tenfold.toolkit.matches.referee import Pair, Players, Referee, check_clock
from tenfold.toolkit.matches.scoring import Sprt
from tenfold.toolkit.matches.tally import MatchResult as MatchResult
from tenfold.toolkit.matches.tally import Tally
from tenfold.toolkit.players.agents import Agent
from tenfold.toolkit.players.entrants import Entrant, is_users_code
from tenfold.toolkit.protocol.game import Game, Settings
from tenfold.toolkit.protocol.registry import load_game
from tenfold.toolkit.records.record import Record
from tenfold.toolkit.system.progress import progress_bar
from tenfold.toolkit.system.ranges import check_range
from tenfold.toolkit.system.workers import Workers

MAX_GAMES = 100_000_000
# On a cluster, players are made anew for each unit of work, and an external engine starts slowly.
_UNITS, _MOST_PAIRS_A_UNIT = 50, 100


class MatchInterrupted(KeyboardInterrupt):
    """Ctrl-C, with the result of the pairs that were finished."""

    def __init__(self, result: MatchResult) -> None:
        self.result = result


class MatchAbortedError(EngineError):
    """The cluster or an engine is lost, with the result of the pairs that were finished."""

    def __init__(self, message: str, result: MatchResult) -> None:
        super().__init__(message)
        self.result = result


def _on_threads(referee: Referee, pairs: int, workers: Workers) -> Generator[Pair, None, None]:
    """Each thread keeps its players, so a pair is a unit, and is reported as soon as it ends."""
    own = threading.local()
    with contextlib.ExitStack() as stack:

        def play(pair: int) -> Pair:
            players: Players | None = getattr(own, "players", None)
            if players is None:
                players = own.players = stack.enter_context(referee.players())
            return referee.play_pair(players, pair)

        yield from workers.map(play, range(pairs))


def _on_cluster(referee: Referee, pairs: int, workers: Workers) -> Generator[Pair, None, None]:
    size = max(1, min(pairs // _UNITS, _MOST_PAIRS_A_UNIT))
    units = (range(start, min(pairs, start + size)) for start in range(0, pairs, size))
    with contextlib.closing(workers.map(referee.play_pairs, units)) as answers:
        for answer in answers:
            yield from answer


def run_match(
    game: Game[Any] | str,
    first: str | Agent,
    second: str | Agent,
    *,
    games: int = 100,
    settings: Settings | None = None,
    openings: Sequence[str] = (),
    clock: tuple[float, float] | None = None,
    sprt: tuple[float, float] | None = None,
    seed: int = 0,
    threads: int | None = None,
    scheduler: str | None = None,
    on_game: Callable[[Record], object] = lambda record: None,
) -> MatchResult:
    """Play `games` (rounded up to pairs), or fewer if the sequential test decides.

    A player is a name such as "level3", a `Player`, or a function from a position to a move. With
    one of the last two the match runs on one thread; if `threads` asks for more, each gets a copy.

    With more than two seats, the players take every other one. With one seat, each plays a game
    of the pair alone, and the better result wins both. `clock` is the seconds for a game and those
    added by each move; `sprt` is the two Elo differences to tell apart. `on_game` is given each
    game's record, in order.

    Raises InputError for a bad argument, and EngineError if an engine cannot start or the cluster
    is lost. If games were finished by then, or by Ctrl-C, the exception has their `result`.
    """
    game = load_game(game) if isinstance(game, str) else game
    check_range("games", games, 1, MAX_GAMES)
    if isinstance(openings, str):
        raise InputError("openings must be a list of positions, not one")
    check_clock(clock)
    if threads is None and (is_users_code(first) or is_users_code(second)):
        threads = 1  # it may not be safe on more
    workers = Workers(threads, scheduler)
    shared = threads != 1 or scheduler is not None
    entrants = Entrant(first, shared), Entrant(second, shared)
    referee = Referee(game, game.settings(**(settings or {})), entrants, openings, clock, seed)
    tally, pairs = Tally(referee, Sprt(*sprt) if sprt else None), (games + 1) // 2
    finished = (_on_threads if scheduler is None else _on_cluster)(referee, pairs, workers)
    try:
        with contextlib.closing(finished), progress_bar("match", 2 * pairs, "games") as advance:
            for pair in finished:
                tally.add(pair)
                advance(2)
                for played in pair:
                    on_game(played.record)
                if tally.is_decided:
                    break
    except KeyboardInterrupt:
        raise MatchInterrupted(tally.result()) from None
    except EngineError as error:
        if not tally.shares.count:
            raise
        raise MatchAbortedError(str(error), tally.result()) from error
    return tally.result()
