"""Colour, and input with a time limit, on Windows. Import it only there."""

# ruff: noqa: E402
import sys

assert sys.platform == "win32"  # which also tells mypy

import contextlib
import ctypes
import msvcrt
import threading
import time
from ctypes.wintypes import DWORD, HANDLE
from typing import TextIO

import click

from tenfold.toolkit.system.windows import kernel32

_ESCAPE_SEQUENCES = 4
_POLL_SECONDS = 0.02
_BEFORE_A_SPECIAL_KEY, _END_OF_INPUT = "\0\xe0", "\x04\x1a"


def _handle(stream: TextIO) -> HANDLE:
    try:
        return HANDLE(msvcrt.get_osfhandle(stream.fileno()))
    except OSError:  # a stream in memory
        return HANDLE()


def _mode(stream: TextIO) -> int | None:
    """Return None for what is no console. `isatty` would not do: it also holds for NUL."""
    mode = DWORD()
    return mode.value if kernel32.GetConsoleMode(_handle(stream), ctypes.byref(mode)) else None


def enable_colour(stream: TextIO) -> bool:
    """Have a console obey escape sequences. Return whether it will."""
    mode = _mode(stream)
    return mode is not None and bool(
        kernel32.SetConsoleMode(_handle(stream), mode | _ESCAPE_SEQUENCES)
    )


def read_line(seconds: float, limit: int) -> str | None:
    """Return a line of the standard input, "" at its end, or None when the time is up."""
    return (_from_pipe if _mode(sys.stdin) is None else _from_keys)(seconds, limit)


def _from_keys(seconds: float, limit: int) -> str | None:
    """Key by key, since a console that was asked for a line cannot be made to give up."""
    line, until = "", time.monotonic() + seconds
    while time.monotonic() < until:
        if not msvcrt.kbhit():
            time.sleep(_POLL_SECONDS)
        elif (key := msvcrt.getwch()) in _BEFORE_A_SPECIAL_KEY:
            msvcrt.getwch()
        elif key in "\r\n":
            click.echo()
            return f"{line}\n"
        elif key == "\x03":
            raise KeyboardInterrupt
        elif key in _END_OF_INPUT and not line:
            return ""
        elif key == "\b" and line:
            line = line[:-1]
            click.echo("\b \b", nl=False)
        elif key.isprintable() and len(line) < limit:
            line += key
            click.echo(key, nl=False)
    return None


def _from_pipe(seconds: float, limit: int) -> str | None:
    has_read, is_late = threading.Event(), threading.Event()

    def break_off() -> None:
        has_read.wait(seconds)
        while not has_read.is_set():  # again and again, as the read may not have begun
            is_late.set()
            kernel32.CancelIoEx(_handle(sys.stdin), None)
            has_read.wait(_POLL_SECONDS)

    timer = threading.Thread(target=break_off, daemon=True)
    timer.start()
    try:
        with contextlib.suppress(OSError):
            return sys.stdin.buffer.readline(limit).decode(errors="replace")
        return None if is_late.is_set() else ""
    finally:
        has_read.set()
        timer.join()
