"""GNU Backgammon as a player: a child process, asked over a socket on loopback."""

import contextlib
import socket
import sys
import weakref
from random import Random

from tenfold._core.deadline import Deadline
from tenfold.backgammon.board import BAR, CHECKERS, SIDE, opponents_on
from tenfold.backgammon.notation import PASS
from tenfold.backgammon.position import DOUBLE, ROLL, TAKE, Position
from tenfold.errors import EngineError, InputError, quoted
from tenfold.toolkit.players.program import (
    GRACE_SECONDS,
    LONGEST_LINE,
    POLL_SECONDS,
    Program,
    find_program,
    timeout_of,
)
from tenfold.toolkit.protocol.player import Clock, Player, PlayerFailedError, PlayerSpec

_LOOPBACK = "127.0.0.1"
_DEFAULT_PLIES, _MOST_PLIES = 2, 4
_SECONDS_TO_START = 30
# By plies, and far above what a move takes.
_SECONDS_TO_ANSWER = (20, 20, 30, 120, 600)
_CUBE_REPLIES = {"roll": ROLL, "double": DOUBLE, "take": TAKE, "beaver": TAKE, "drop": PASS}


def board_line(position: Position) -> str:
    """Describe a position as the FIBS server does, to the player on roll."""
    board, terms, turn = position.board, position.terms, position.turn
    points = [board[point - 1] - opponents_on(board, point) for point in range(1, BAR)]
    length = 1 if terms.booklet else terms.match_length
    # gnubg takes the first score for that of the player who is not being asked.
    score = (terms.score[1 - position.to_move], terms.score[position.to_move]) if length else (0, 0)
    dice = position.dice or (0, 0)
    access = [int(terms.owner in (None, seat)) for seat in (turn, 1 - turn)]
    bars = board[BAR - 1], board[-1]
    off = CHECKERS - sum(board[:SIDE]), CHECKERS - sum(board[SIDE:])
    after_crawford = max(score) == length - 1 and not terms.crawford_game
    fields = (
        *(length, *score, -bars[1], *points, bars[0], 1, *dice, *dice),
        *(terms.cube, *access, int(position.phase == "take")),
        *(1, -1, 0, BAR),  # colour, direction, home and bar
        *(*off, *bars, 0, 0, int(after_crawford), 0),
    )
    return "board:a:b:" + ":".join(map(str, fields))


class Connection:
    """One running gnubg, on one thread, with pruning and without noise. `open` it, then `ask`."""

    def __init__(self, program: str, plies: int) -> None:
        self._patience = _SECONDS_TO_ANSWER[plies]
        # In English, since we wait for its messages.
        self._program = Program([program, "--tty", "--quiet", "--no-rc"], {"LC_ALL": "C"})
        self.process = self._program.process
        self._resources = contextlib.ExitStack()
        self._resources.callback(self._program.close)
        self.close = weakref.finalize(self, self._resources.close)
        commands = ["set threads 1"]
        for decision in ("chequerplay", "cubedecision"):
            prefix = f"set evaluation {decision} evaluation"
            commands += [f"{prefix} plies {plies}", f"{prefix} prune on"]
        try:
            self._command([*commands, "set beavers 0"], "beavers")
        except PlayerFailedError as error:
            raise EngineError(f"{program} does not answer as GNU Backgammon does") from error

    def open(self, cubeful: bool, jacoby: bool) -> None:
        """Fix the kind of game, for which the protocol has no field, and connect."""
        with socket.socket() as probe:
            probe.bind((_LOOPBACK, 0))
            port = probe.getsockname()[1]
        commands = [
            f"set jacoby {'on' if jacoby else 'off'}",
            f"set evaluation chequerplay evaluation cubeful {'on' if cubeful else 'off'}",
            f"external {_LOOPBACK}:{port}",
        ]
        self._command(commands, "Waiting for a connection")
        try:
            link = socket.create_connection((_LOOPBACK, port), _SECONDS_TO_START)
        except OSError as error:
            raise self._program.failure("stopped answering", f": {error}") from error
        link.settimeout(POLL_SECONDS)
        self._link = self._resources.enter_context(link)

    def _command(self, commands: list[str], awaited: str) -> None:
        self._program.send(*commands)
        for line in self._program.lines(quoted(awaited), _SECONDS_TO_START):
            if awaited in line:
                return

    def ask(self, position: Position, seconds: float | None = None) -> str:
        """Return gnubg's move, as it writes it."""
        try:
            self._link.sendall(f"{board_line(position)}\n".encode())
            reply = self._reply(seconds or self._patience)
        except OSError as error:
            raise self._program.failure("quit") from error
        if "Error" in reply:
            raise self._program.failure("gave no move", f": {quoted(reply)}")
        return reply

    def _reply(self, seconds: float) -> str:
        deadline, reply = Deadline(seconds), b""
        while b"\n" not in reply:
            if deadline.has_expired():
                deadline.raise_if_interrupted()
                raise self._program.failure("stopped answering", f": no move in {seconds:.3g} s")
            if len(reply) > LONGEST_LINE:
                raise self._program.failure("printed without end")
            with contextlib.suppress(TimeoutError):
                if not (received := self._link.recv(LONGEST_LINE)):
                    raise self._program.failure("quit")
                reply += received
        return reply.partition(b"\n")[0].decode("ascii", "replace").strip("\0\r ")


class GnubgPlayer(Player[Position]):
    """`gnubg:plies=1,path=/usr/games/gnubg`. It searches to its depth whatever the clock says.

    If it fails it is ended, and started again for the next game.
    """

    def __init__(self, spec: PlayerSpec) -> None:
        spec.allow("plies", "depth", "path", "timeout")
        plies = spec.number("plies" if "plies" in spec.settings else "depth")
        if plies is not None and plies not in range(_MOST_PLIES + 1):
            raise InputError(f"plies must be a whole number from 0 to {_MOST_PLIES}, not {plies:g}")
        self._plies = _DEFAULT_PLIES if plies is None else int(plies)
        name = spec.settings.get("path", "gnubg-cli" if sys.platform == "win32" else "gnubg")
        program = find_program(name)
        if program is None:
            raise EngineError(
                f"there is no program {quoted(name, 200)}; install GNU Backgammon, "
                "or name it as gnubg:path=FILE"
            )
        self._program, self._timeout = program, timeout_of(spec)
        self._connection: Connection | None = None
        self._kind: tuple[bool, bool] | None = None

    def new_game(self) -> None:
        """Start the program now, so that its first move is not charged with that."""
        if self._connection and self._connection.process.poll() is not None:
            self.close()
        self._connection = self._connection or Connection(self._program, self._plies)

    def choose(self, position: Position, random: Random, clock: Clock | None = None) -> str:
        moves = position.legal_moves()
        if len(moves) == 1:
            return moves[0]
        kind = (not position.terms.cubeless, position.terms.jacoby and not position.terms.cubeless)
        if self._kind not in (None, kind):
            self.close()
        self.new_game()
        assert self._connection is not None
        seconds = clock.remaining[position.to_move] + GRACE_SECONDS if clock else self._timeout
        try:
            if self._kind is None:
                self._connection.open(*kind)
                self._kind = kind
            reply = self._connection.ask(position, seconds)
        except PlayerFailedError:
            self.close()
            raise
        return _CUBE_REPLIES.get(reply, reply)

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = self._kind = None
