"""Waiting for what a person types."""

import signal
import sys
from time import monotonic

import click

from tenfold.cli.terminal import printable
from tenfold.toolkit.system.text import MAX_NOTATION

_LONGEST_LINE = 4 * MAX_NOTATION


class QuitError(Exception):
    pass


class TimeUpError(Exception):
    pass


def ask(prompt: str, until: float | None = None) -> str:
    """Return a line. With `until`, a time of `monotonic`, raise TimeUpError if none has come."""
    seconds = None if until is None else until - monotonic()
    if seconds is not None and seconds <= 0:
        raise TimeUpError
    click.echo(f"{prompt}> ", nl=False)
    line = _read_line() if seconds is None else _read_line_within(seconds)
    if not sys.stdin.isatty() or not line:
        click.echo(printable(line.strip()))
    if not line:
        raise QuitError
    return line.lstrip("\ufeff").strip()


def _read_line() -> str:
    return sys.stdin.buffer.readline(_LONGEST_LINE).decode(errors="replace")


if sys.platform == "win32":

    def _read_line_within(seconds: float) -> str:
        from tenfold.cli.windows_console import read_line

        if (line := read_line(seconds, _LONGEST_LINE)) is None:
            raise TimeUpError
        return line

else:

    def _read_line_within(seconds: float) -> str:
        import termios

        def ring(*_: object) -> None:
            if sys.stdin.isatty():  # a half-typed move must not become the next turn's
                termios.tcflush(sys.stdin, termios.TCIFLUSH)
            raise TimeUpError

        previous = signal.signal(signal.SIGALRM, ring)
        try:
            signal.setitimer(signal.ITIMER_REAL, max(0.001, seconds))
            return _read_line()
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
            signal.signal(signal.SIGALRM, previous)
