"""Seeing to it that a command's output costs the user no file."""

import contextlib
import os
import shutil
import sys
from collections.abc import Iterator
from itertools import count
from pathlib import Path

import click

from tenfold.cli.terminal import printable
from tenfold.errors import InputError, StorageError
from tenfold.toolkit.system.atomic import check_writable, holds_data

# Options whose value may be a file that the command reads.
_INPUTS = ("batch", "board", "layout", "network", "openings", "rollout_file")
_PLAYERS = ("first", "second")
# By which the first bytes of a drawing or a page show that Tenfold made it, and can make it again.
DRAWING = b'font-family="system-ui, sans-serif">'
PAGE = b'<meta name="generator" content="Tenfold">'
_HEAD = 1000


@contextlib.contextmanager
def sparing(path: str | None, flag: str, made_by_us: bytes | None = None) -> Iterator[None]:
    """Refuse an output that is also an input. If the block replaces a file, keep the old one."""
    if path is None or path == "-":
        yield
        return
    check_writable(path)
    _refuse_input(path, flag)
    if not holds_data(path):
        yield
        return
    target = Path(os.path.realpath(path))
    with _keeping(path):
        with target.open("rb") as file:
            is_ours = made_by_us is not None and made_by_us in file.read(_HEAD)
        # Made beforehand, so that a kill cannot come between the replacing and the keeping.
        before, kept = target.stat(), None if is_ours else _second_name(target)
    try:
        yield
    finally:
        if kept and os.path.samestat(before, target.stat()):
            kept.unlink()
        elif kept:
            click.echo(printable(f"note: the old {path} is now {kept.name}"), err=True)


def keep_old(path: Path) -> None:
    """Give a second name to a file that this command, or a later one, may replace."""
    with _keeping(path):
        kept = _second_name(Path(os.path.realpath(path)))
    click.echo(printable(f"note: the old {path} is kept as {kept.name}"), err=True)


@contextlib.contextmanager
def _keeping(path: str | Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StorageError(f"cannot keep the old {path}: {error.strerror}") from error


def _refuse_input(path: str, flag: str) -> None:
    given = click.get_current_context().params
    inputs = [(f"--{name.replace('_', '-')}", given.get(name)) for name in _INPUTS]
    for player in filter(None, map(given.get, _PLAYERS if holds_data(path) else ())):
        inputs += [("a player", pair.partition("=")[2].strip()) for pair in player.split(",")]
    for name, source in inputs:
        if source and _is_same_file(source, path):
            raise InputError(
                f"{flag} would replace {path}, which {name} reads; choose another name"
            )


def _is_same_file(source: str, path: str) -> bool:
    try:
        if not Path(path).exists():
            return source != "-" and os.path.realpath(source) == os.path.realpath(path)
        if not holds_data(path):  # a device may serve twice
            return False
        read = os.fstat(sys.stdin.fileno()) if source == "-" else Path(source).stat()
        return os.path.samestat(read, Path(path).stat())
    except (OSError, ValueError, AttributeError):  # no such file, or no standard input
        return False


def _second_name(target: Path) -> Path:
    names = (target.with_stem(f"{target.stem}.old{number or ''}") for number in count())
    kept = next(name for name in names if not os.path.lexists(name))
    try:
        os.link(target, kept)
    except OSError:  # a file system with no links
        shutil.copy2(target, kept)
    return kept
