"""Another program as a player, over UCI."""

import re
from random import Random
from time import monotonic

from tenfold.chess.notation import uci_name
from tenfold.chess.position import Position
from tenfold.errors import EngineError, InputError, quoted
from tenfold.toolkit.players.program import GRACE_SECONDS, Program, find_program, timeout_of
from tenfold.toolkit.protocol.limits import Limits
from tenfold.toolkit.protocol.player import Clock, Player, PlayerFailedError, PlayerSpec

# For an engine to get ready, and for one that is asked whether it is alive.
PATIENCE = 20.0
# Past a fixed time for the move, and for a move that only depth or nodes bound.
_OVERTIME, _LONGEST_MOVE = 5.0, 600.0
_OPTION = re.compile(r"option\s+name\s+(?P<name>.+?)\s+type\s+(?P<kind>\S*)(?P<rest>.*)")
_BOUNDS = re.compile(r"\smin\s+(-?\d{1,18})\s+max\s+(-?\d{1,18})\b")
_COMPLAINT = re.compile(r"info\s+string\s+error\W*(.*)", re.IGNORECASE)
# For a fair match, where the engine has them and the user has not set them.
_FAIR_OPTIONS = {"threads": "1", "ponder": "false", "ownbook": "false"}
_OWN_SETTINGS = ("path", "depth", "time", "nodes", "timeout")


class UciPlayer(Player[Position]):
    """Settings other than the path, the limits and `timeout` are the engine's own options.

    An engine that fails is ended, and started again for the next game.
    """

    def __init__(self, spec: PlayerSpec, without_clock: Limits) -> None:
        if not (path := spec.settings.get("path")):
            raise InputError("name the engine's program, as in uci:path=stockfish")
        self._limits, self._without_clock = spec.limits(Limits()), without_clock
        self._settings, self._timeout = spec.settings, timeout_of(spec)
        if (found := find_program(path)) is None:
            raise EngineError(f"there is no program {quoted(path, 200)} to run")
        self._path = found
        self._start()

    def _start(self) -> None:
        self._program, self._chess960 = Program([self._path], own_group=True), False
        try:
            self._program.send("uci")
            announced = filter(None, map(_OPTION.match, self._lines_through("uciok", PATIENCE)))
            self._options = {found["name"].lower(): found for found in announced}
            fair = {key: value for key, value in _FAIR_OPTIONS.items() if key in self._options}
            for key, value in {**fair, **self._settings}.items():
                if key not in _OWN_SETTINGS:
                    self._set_option(key, value)
            if self._settings.keys() - _OWN_SETTINGS:
                self._hear_complaints()
        except BaseException:
            self.close()
            raise

    def _lines_through(self, word: str, seconds: float, probing: bool = False) -> list[str]:
        """Return what the engine says, but for its thoughts, up to the line that starts `word`.

        With `probing`, a silent engine is asked whether it is ready, which UCI has it answer even
        in a search. That tells a hang from a long search.
        """
        said, heard_at, asked = [], monotonic(), False
        for line in self._program.lines(word, seconds):
            if line:
                heard_at, asked = monotonic(), False
                if not line.startswith("info"):
                    said.append(line)
                if line.split()[:1] == [word]:
                    break
            elif probing and monotonic() - heard_at > PATIENCE:
                detail = f" for {PATIENCE:g} s; timeout=SECONDS allows longer"
                raise self._program.failure("stopped answering", detail)
            elif probing and not asked and monotonic() - heard_at > PATIENCE / 4:
                self._program.send("isready")
                asked = True
        return said

    def _set_option(self, key: str, value: str) -> None:
        if key not in self._options:
            raise EngineError(f"the engine {self._program.name} has no option {quoted(key)}")
        option, value = self._options[key], " ".join(value.split())
        if wanted := _unless_suitable(option, value):
            raise EngineError(
                f"{option['name']} of the engine {self._program.name} must be {wanted}, "
                f"not {quoted(value)}"
            )
        value = value.lower() if option["kind"] == "check" else value
        self._program.send(f"setoption name {option['name']} value {value}")

    def _hear_complaints(self) -> None:
        self._program.send("isready")
        for line in self._program.lines("readyok", self._timeout or PATIENCE):
            if complaint := _COMPLAINT.match(line):
                said = quoted(complaint[1], 200)
                raise EngineError(f"the engine {self._program.name} refuses its options: {said}")
            if line.split()[:1] == ["readyok"]:
                return

    def new_game(self) -> None:
        try:
            self._get_ready()
        except PlayerFailedError:  # in the last game, or since
            self._start()
            self._get_ready()

    def _get_ready(self) -> None:
        self._program.send("ucinewgame", "isready")
        self._lines_through("readyok", self._timeout or PATIENCE)

    def choose(self, position: Position, random: Random, clock: Clock | None = None) -> str:
        if position.chess960 and not self._chess960:
            self._set_option("uci_chess960", "true")
            self._chess960 = True
        first, moves = position._history()
        played = ["moves", *(uci_name(move, self._chess960) for move in moves)] if moves else []
        limits = self._without_clock if clock is None and self._limits == Limits() else self._limits
        self._program.send(" ".join([f"position fen {first}", *played]), _go_command(limits, clock))
        if clock is not None:
            allowed: float | None = clock.remaining[position.to_move] + GRACE_SECONDS
        elif limits.time is not None:
            allowed = limits.time + (self._timeout or _OVERTIME)
        else:
            allowed = self._timeout
        said = self._lines_through("bestmove", allowed or _LONGEST_MOVE, probing=allowed is None)
        return "".join(said[-1].split()[1:2])

    def close(self) -> None:
        self._program.close("stop\nquit\n")


def _unless_suitable(option: re.Match[str], value: str) -> str | None:
    """Return what the value should be. Most engines would ignore a wrong one without a word."""
    if option["kind"] == "check" and value.lower() not in ("true", "false"):
        return "true or false"
    if option["kind"] == "spin" and (bounds := _BOUNDS.search(option["rest"])):
        low, high = map(int, bounds.groups())
        if not (re.fullmatch(r"[-+]?[0-9]{1,18}", value) and low <= int(value) <= high):
            return f"a whole number from {low} to {high}"
    if option["kind"] == "combo":
        choices = re.split(r"\s+var\s+", option["rest"].rstrip())[1:]
        if choices and value.lower() not in map(str.lower, choices):
            return f"one of {', '.join(choices)}"
    return None


def _go_command(limits: Limits, clock: Clock | None) -> str:
    seconds = {"movetime": limits.time}
    if clock is not None:
        seconds |= {"wtime": clock.remaining[0], "btime": clock.remaining[1]}
        seconds |= {"winc": clock.increment, "binc": clock.increment}
    numbers = {word: max(1, int(1000 * value)) for word, value in seconds.items() if value}
    if limits.depth is not None:
        numbers["depth"] = max(1, limits.depth)
    if limits.nodes is not None:
        numbers["nodes"] = limits.nodes
    return " ".join(["go", *(f"{word} {number}" for word, number in numbers.items())])
