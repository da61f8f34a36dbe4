"""The engine's side of UCI. Commands are read on one thread while a search runs on another."""

import re
import threading
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from tenfold import __version__
from tenfold.chess.engine.scores import mate_in, wins_draws_losses
from tenfold.chess.engine.search import Engine, Finding, Line
from tenfold.chess.engine.strength import strength_at
from tenfold.chess.fen import castles_as_usual
from tenfold.chess.notation import uci_name
from tenfold.chess.position import Position
from tenfold.chess.solver import OutOfTimeError, Prover
from tenfold.chess.squares import EMPTY
from tenfold.chess.uci.commands import OPTIONS, Go, read_go, read_option, read_position
from tenfold.errors import InputError, TenfoldError, quoted
from tenfold.toolkit.matches.perft import MAX_PERFT_DEPTH
from tenfold.toolkit.players.time_manager import TimeManager
from tenfold.toolkit.system.ranges import check_range

_ENGINE_OPTIONS = ("Hash", "Threads", "EvalFile", "SyzygyPath")
# `go mate` first tries for a proof, which misses nothing, for mates up to this length.
_LONGEST_PROVED_MATE = 5


class _Task:
    """One `go`. While it ponders or is endless, its move is held back until it is released."""

    def __init__(self, go: Go) -> None:
        self.go, self.timer, self.released = go, TimeManager(), threading.Event()
        self.thread: threading.Thread | None = None
        if not go.ponders:
            self.begin()

    def begin(self) -> None:
        if not self.go.is_endless:
            self.timer.begin(self.go.budget)
            self.released.set()

    def stop(self) -> None:
        self.timer.stop()
        self.released.set()


class Session:
    def __init__(self, write: Callable[[str], object]) -> None:
        self._write, self._writing = write, threading.Lock()
        self._options: dict[str, Any] = {option.name: option.default for option in OPTIONS}
        self._position: Position | None = Position.start()
        self._engine: Engine | None = None
        self._task: _Task | None = None
        self._commands: dict[str, Callable[[str], None]] = {
            "uci": self._introduce,
            "isready": self._get_ready,
            "setoption": self._set_option,
            "ucinewgame": self._new_game,
            "position": self._set_position,
            "go": self._go,
            "stop": self._stop,
            "ponderhit": self._ponder_hit,
            "debug": lambda arguments: None,
            "register": lambda arguments: None,
        }

    def run(self, lines: Iterable[str]) -> None:
        """Serve until `quit`. At the end of the input, a search with a limit may still finish."""
        try:
            for line in lines:
                # The protocol has unknown words skipped, up to the first that is known.
                words = (word for word in re.finditer(r"\S+", line) if self._knows(word[0]))
                if (command := next(words, None)) is None:
                    if line.strip():
                        self._say(f"info string error: there is no command {quoted(line)}")
                elif command[0].lower() == "quit":
                    return
                else:
                    self._guarded(self._commands[command[0].lower()], line[command.end() :].strip())
            self._finish()
        finally:
            self._stop()
            self._finish()

    def _knows(self, word: str) -> bool:
        return word.lower() in (*self._commands, "quit")

    def _guarded(self, command: Callable[[str], None], arguments: str) -> None:
        try:
            command(arguments)
        except TenfoldError as error:
            self._say(f"info string error: {error}")
        except MemoryError:
            self._say("info string error: there is not enough memory")

    def _say(self, *lines: str) -> None:
        with self._writing:
            self._write("\n".join(lines))

    def _introduce(self, arguments: str) -> None:
        names = (f"id name Tenfold {__version__}", "id author the Tenfold project")
        self._say(*names, *(option.announcement() for option in OPTIONS), "uciok")

    def _get_ready(self, arguments: str) -> None:
        if self._engine is None:
            self._guarded(self._new_game, "")
        self._say("readyok")

    def _use_options(self, options: dict[str, Any]) -> None:
        """Options that the engine refuses leave it as it was."""
        self._engine = Engine(*(options[name] or None for name in _ENGINE_OPTIONS))  # type: ignore[arg-type]
        self._options = options

    def _set_option(self, arguments: str) -> None:
        name, value = read_option(arguments)
        self._finish()
        if name == "Clear Hash":
            self._new_game()
        elif name in _ENGINE_OPTIONS and value != self._options[name]:
            self._use_options(self._options | {name: value})
            self._new_game()
        else:
            self._options[name] = value

    def _new_game(self, arguments: str = "") -> None:
        self._finish()
        if self._engine is None:
            self._use_options(self._options)
        assert self._engine is not None
        self._engine.forget()

    def _set_position(self, arguments: str) -> None:
        # After a bad position there is none: a move for the one before would be worse.
        self._position = None
        self._position = read_position(arguments.split(), self._options["UCI_Chess960"])

    def _go(self, arguments: str) -> None:
        self._finish()
        try:
            if self._position is None:
                raise InputError("the last position was refused, so there is none to search")
            lines, overhead = self._options["MultiPV"], self._options["Move Overhead"] / 1000
            task = _Task(read_go(arguments.split(), self._position, lines, overhead))
            check_range("perft", task.go.perft, 1, MAX_PERFT_DEPTH)
            if self._engine is None:
                self._use_options(self._options)
        except TenfoldError as error:
            self._say(f"info string error: {error}", "bestmove 0000")
            return
        if task.go.perft:
            task.released.set()
        work = self._count_paths if task.go.perft else self._think
        task.thread = threading.Thread(target=self._work, args=(work, task, self._position))
        self._task = task
        task.thread.start()

    @staticmethod
    def _work(work: Callable[[_Task, Position], None], task: _Task, position: Position) -> None:
        try:
            work(task, position)
        except BrokenPipeError:
            task.stop()  # the other program has gone, and the input will end too

    def _stop(self, arguments: str = "") -> None:
        if self._task is not None:
            self._task.stop()

    def _ponder_hit(self, arguments: str) -> None:
        if self._task is not None and not self._task.released.is_set():
            self._task.begin()

    def _finish(self) -> None:
        """Wait for the search, after stopping it if it would not end by itself."""
        if self._task is not None and self._task.thread is not None:
            if not self._task.released.is_set():
                self._task.stop()
            self._task.thread.join()
        self._task = None

    def _names(self, position: Position, moves: Iterable[int]) -> list[str]:
        chess960 = self._options["UCI_Chess960"] or not castles_as_usual(position._state)
        return [uci_name(move, chess960) for move in moves]

    def _count_paths(self, task: _Task, position: Position) -> None:
        total, state, deadline = 0, position._state, task.timer.deadline
        for move, name in zip(state.moves(), self._names(position, state.moves()), strict=True):
            paths = state.play(move).perft((task.go.perft or 1) - 1, deadline)
            if deadline.has_expired():
                return
            self._say(f"{name}: {paths}")
            total += paths
        self._say("", f"Nodes searched: {total}")

    def _think(self, task: _Task, position: Position) -> None:
        if position._state.count_moves():
            best, *replies = self._names(position, self._best_line(task, position).moves[:2])
        else:
            best, replies = "0000", []
            self._say(f"info depth 0 score {'mate 0' if position.in_check else 'cp 0'}")
        task.released.wait()
        self._say(" ponder ".join([f"bestmove {best}", *replies]))

    def _best_line(self, task: _Task, position: Position) -> Line:
        assert self._engine is not None
        goal, report = task.go.goal, partial(self._report, task, position)
        if self._options["UCI_LimitStrength"]:
            strength = strength_at(self._options["UCI_Elo"]).facing(position)
            found = self._engine.search(position, strength.weakened(goal), task.timer, report)
            chosen = strength.choice(found, Random())
            report(found._replace(lines=[chosen]))
            return chosen
        if goal.mate and goal.mate <= _LONGEST_PROVED_MATE and not goal.moves and not goal.nodes:
            if proved := _proved_mate(position, goal.mate, task.timer):
                report(proved)
                return proved.lines[0]
            goal = replace(goal, depth=goal.depth or 2 * goal.mate)
        found = self._engine.search(position, goal, task.timer, report)
        if task.go.budget.most or task.go.is_endless or goal.nodes:
            report(found)  # the nodes and the time of the unfinished depth
        return found.lines[0]

    def _report(self, task: _Task, position: Position, found: Finding) -> None:
        assert self._engine is not None
        seconds = task.timer.deadline.elapsed
        counts = (
            f"nodes {found.nodes} nps {int(found.nodes / max(seconds, 1e-6))} "
            f"hashfull {self._engine.permille_full()} tbhits {found.tablebase_hits} "
            f"time {int(1000 * seconds)}"
        )
        self._say(
            *(
                f"info depth {found.depth} seldepth {found.deepest_ply} multipv {rank} "
                f"score {self._score(position, line)} {counts} "
                f"pv {' '.join(self._names(position, line.moves))}"
                for rank, line in enumerate(found.lines[: task.go.goal.lines], 1)
            )
        )

    def _score(self, position: Position, line: Line) -> str:
        score = f"cp {line.score}" if (mate := mate_in(line.score)) is None else f"mate {mate}"
        if not self._options["UCI_ShowWDL"]:
            return score
        men = 64 - position._state.pieces.count(EMPTY)
        shares = (0, 1000, 0) if line.result == "draw" else wins_draws_losses(line.score, men)
        return f"{score} wdl {' '.join(map(str, shares))}"


def _proved_mate(position: Position, most: int, timer: TimeManager) -> Finding | None:
    prover, state = Prover(16, timer.deadline), position._state
    try:
        if (moves := prover.shortest(state, most)) is None:
            return None
        line = next(prover.keys(state, moves, moves))
    except OutOfTimeError:
        return None
    return Finding([line], len(line.moves), len(line.moves), prover.kernel.nodes, 0, exact=True)
