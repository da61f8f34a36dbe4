"""Writing a file so that it is either all there or as it was."""

import contextlib
import os
import shutil
import sys
import time
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import BinaryIO

from tenfold.errors import StorageError

# A live draft has no lock for a moment after it is made, and on Windows before it is renamed.
_UNLOCKED_SECONDS = 2
# Windows replaces no file that is open, as one is while a virus scanner or a viewer reads it.
_RETRY_SECONDS = (0.01, 0.05, 0.2, 0.5, 1.0) if sys.platform == "win32" else ()


@contextlib.contextmanager
def atomic_writer(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """Give a file that takes the place of `path` when the block ends without an error."""
    try:
        if Path(path).exists() and not Path(path).is_file():
            # A device or a pipe must be written to, not replaced.
            with Path(path).open("wb") as file:
                yield file
        else:
            with _replacement(Path(os.path.realpath(path))) as file:
                yield file
    except BrokenPipeError:
        raise
    except OSError as error:
        raise StorageError(f"cannot write {path}: {error.strerror}") from error


@contextlib.contextmanager
def _replacement(target: Path) -> Iterator[BinaryIO]:
    _clear_stale_drafts(target.parent)
    draft = _draft_of(target)
    try:
        with draft.open("xb") as file:
            _lock(file)
            yield file
            file.flush()
            os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            if sys.platform == "win32":  # which renames no open file; others keep their lock
                file.close()
            _replace(draft, target)
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def _draft_of(target: Path) -> Path:
    return target.with_name(f".{target.name[:100]}.{os.urandom(4).hex()}.part")


def _replace(draft: Path, target: Path) -> None:
    for pause in _RETRY_SECONDS:
        with contextlib.suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(pause)
    draft.replace(target)


def discard(path: Path) -> None:
    """Delete a file that may be mapped.

    Windows refuses that, but lets it be renamed: as a stale draft, it goes with a later write.
    """
    with contextlib.suppress(FileNotFoundError):
        if sys.platform == "win32":
            draft = path.rename(_draft_of(path))
            with contextlib.suppress(PermissionError):
                draft.unlink()
        else:
            path.unlink()


def _lock(file: BinaryIO) -> bool:
    """Mark a draft as being written, until it is closed. Return False if another has done so."""
    if sys.platform != "win32":  # where an open file cannot be deleted anyway
        import fcntl

        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError:
            return False
    return True


@contextlib.contextmanager
def taking_turns(path: str | os.PathLike[str]) -> Iterator[None]:
    """Keep others from reading and rewriting `path` meanwhile, where its folder can be locked."""
    with contextlib.ExitStack() as stack:
        if sys.platform != "win32":
            import fcntl

            with contextlib.suppress(OSError):
                folder = os.open(Path(os.path.realpath(path)).parent, os.O_RDONLY)
                stack.callback(os.close, folder)
                fcntl.flock(folder, fcntl.LOCK_EX)
        yield


@cache
def _clear_stale_drafts(folder: Path) -> None:
    """Delete what killed commands left."""
    for draft in folder.glob(f".*.{'[0-9a-f]' * 8}.part"):
        with contextlib.suppress(OSError):
            with draft.open("rb") as file:
                found = os.fstat(file.fileno())
                may_be_live = not found.st_size or sys.platform == "win32"
                is_new = may_be_live and time.time() - found.st_mtime < _UNLOCKED_SECONDS
                is_stale = not is_new and _lock(file)
            if is_stale:
                draft.unlink()


def write_text(path: str | os.PathLike[str], text: str) -> None:
    with atomic_writer(path) as file:
        file.write(text.encode(errors="replace"))


def check_writable(path: str | os.PathLike[str]) -> None:
    """Refuse now, rather than after the long work whose result is to go to `path`."""
    target = Path(path)
    if target.is_dir():
        raise StorageError(f"cannot write {path}: it is a folder")
    if not target.parent.is_dir():
        raise StorageError(f"cannot write {path}: there is no folder {target.parent}")
    if not os.access(target if target.exists() else target.parent, os.W_OK):
        raise StorageError(f"cannot write {path}: permission denied")


def holds_data(path: str | os.PathLike[str]) -> bool:
    """Return whether writing to `path` would replace something."""
    try:
        return Path(path).is_file() and Path(path).stat().st_size > 0
    except OSError:
        return False
