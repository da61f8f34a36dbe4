"""Another program, spoken to in lines. It may hang, die or print without end."""

import contextlib
import os
import queue
import shutil
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence

from tenfold._core.deadline import Deadline
from tenfold.errors import EngineError, InputError, quoted
from tenfold.toolkit.protocol.player import PlayerFailedError, PlayerSpec

# A move that comes this long after the clock has run out is no longer waited for.
GRACE_SECONDS = 1.0
LONGEST_LINE = 1 << 16
POLL_SECONDS = 0.1
# Of one answer. Stockfish's thoughts on a move are some thousand lines an hour.
_MOST_LINES, _MOST_CHARACTERS = 100_000, 20_000_000
_QUEUED_LINES = 256
_NEW_GROUP = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)


def find_program(name: str) -> str | None:
    # Debian keeps engines in a folder that is often not on PATH.
    return shutil.which(os.path.expanduser(name)) or shutil.which(name, path="/usr/games")  # noqa: PTH111


def timeout_of(spec: PlayerSpec) -> float | None:
    """Return the seconds that the user allows an engine for a move that no time limit bounds."""
    seconds = spec.number("timeout")
    if seconds is not None and seconds <= 0:
        raise InputError(f"timeout must be above 0 seconds, not {seconds:g}")
    return seconds


def _group_killer(process_id: int) -> Callable[[], None]:
    if sys.platform == "win32":
        from tenfold.toolkit.system.windows import Job

        return Job(process_id).kill
    return lambda: os.killpg(process_id, signal.SIGKILL)


class Program:
    """With `own_group`, closing it also ends what it has started, as a wrapper script does."""

    def __init__(
        self,
        command: Sequence[str],
        environment: Mapping[str, str] | None = None,
        own_group: bool = False,
    ) -> None:
        self.name = quoted(command[0], 200)
        try:
            self.process = subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                encoding="utf-8",
                errors="replace",
                env={**os.environ, **(environment or {})},
                start_new_session=own_group,
                creationflags=_NEW_GROUP if own_group else 0,
            )
        except OSError as error:
            raise EngineError(f"cannot run {self.name}: {error.strerror}") from error
        self._kill_group = _group_killer(self.process.pid) if own_group else None
        self._closed = False
        self._lines: queue.Queue[str] = queue.Queue(_QUEUED_LINES)
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        assert self.process.stdout is not None
        with self.process.stdout as output:
            while not self._closed:
                self._lines.put(line := output.readline(LONGEST_LINE))
                if not line:
                    return

    def failure(self, cause: str, detail: str = "") -> PlayerFailedError:
        """End the program, and return the error to raise."""
        self.close()
        return PlayerFailedError(f"the engine {self.name} {cause}{detail}", cause)

    def send(self, *lines: str) -> None:
        assert self.process.stdin is not None
        try:
            self.process.stdin.write("".join(f"{line}\n" for line in lines))
            self.process.stdin.flush()
        except (OSError, ValueError):
            raise self.failure("quit") from None

    def lines(self, awaited: str, seconds: float) -> Iterator[str]:
        """Yield what it says, and "" for each moment of silence, until the caller has enough."""
        deadline, lines, characters = Deadline(seconds), 0, 0
        while not deadline.has_expired():
            try:
                line = self._lines.get(timeout=POLL_SECONDS)
            except queue.Empty:
                if self.process.poll() is None or not self._lines.empty():
                    yield ""
                    continue
                line = ""
            if not line:
                raise self.failure("quit", f" before it said {awaited}")
            lines, characters = lines + 1, characters + len(line)
            if lines > _MOST_LINES or characters > _MOST_CHARACTERS:
                raise self.failure("printed without end")
            yield line
        deadline.raise_if_interrupted()
        raise self.failure("stopped answering", f": no {awaited} in {seconds:.3g} s")

    def close(self, farewell: str = "") -> None:
        if self._closed:
            return
        self._closed = True
        with contextlib.suppress(OSError, subprocess.TimeoutExpired):
            assert self.process.stdin is not None
            with self.process.stdin as commands:
                commands.write(farewell)
            self.process.wait(0.15 if farewell else 0)
        if self._kill_group:
            with contextlib.suppress(OSError):
                self._kill_group()
        self.process.kill()
        self.process.wait()
        while not self._lines.empty():  # the listener may be waiting for room
            self._lines.get()
