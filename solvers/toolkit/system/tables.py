"""Computed tables, kept in the user's cache folder.

A file is a 64-byte header (see `_HEADER`) and then the table. One that is damaged, or is of
another version, counts as missing and is built again.
"""

import contextlib
import mmap
import os
import struct
import sys
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO

from tenfold.errors import StorageError
from tenfold.toolkit.system.atomic import atomic_writer, discard

Table = bytes | bytearray | memoryview

_MAGIC = b"TENFOLDT"
_FORMAT_VERSION = 1
# Magic, format version, the table's own version, its size in bytes, its CRC-32.
_HEADER = struct.Struct("<8sIIQI36x")
_SUFFIX = ".table"


def cache_folder() -> Path:
    if chosen := os.environ.get("TENFOLD_CACHE"):
        return Path(chosen).expanduser()
    from platformdirs import user_cache_path

    return user_cache_path("tenfold", appauthor=False)


def table_path(game: str, name: str) -> Path:
    return cache_folder() / game / (name + _SUFFIX)


def stored_tables(game: str = "*") -> list[Path]:
    return sorted(cache_folder().glob(f"{game}/*{_SUFFIX}"))


def _header(table: memoryview, version: int, checksum: int) -> bytes:
    return _HEADER.pack(_MAGIC, _FORMAT_VERSION, version, table.nbytes, checksum)


def _opened(path: Path) -> BinaryIO:
    if sys.platform == "win32":
        from tenfold.toolkit.system.windows import open_shared

        return open(path, "rb", opener=open_shared)
    return path.open("rb")


def open_table(game: str, name: str, version: int, verify: bool = True) -> memoryview | None:
    """Map a stored table into memory, or return None if there is no sound one.

    Without `verify` the checksum is not compared: for a huge table that checks each page it uses.
    """
    try:
        with _opened(table_path(game, name)) as file:
            mapped = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
    except (OSError, ValueError):
        return None
    table = mapped[_HEADER.size :]
    if len(mapped) < _HEADER.size:
        return None
    checksum = zlib.crc32(table) if verify else _HEADER.unpack_from(mapped)[-1]
    return table if mapped[: _HEADER.size] == _header(table, version, checksum) else None


def save_table(game: str, name: str, version: int, table: Table) -> None:
    path = table_path(game, name)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise StorageError(f"cannot make {path.parent}: {error.strerror}") from error
    checksum = zlib.crc32(table)

    def is_stored() -> bool:
        stored = open_table(game, name, version)
        return stored is not None and zlib.crc32(stored) == checksum

    # Windows replaces no file that a process has mapped, such as a rival that was quicker.
    in_the_way = sys.platform == "win32" and path.exists()
    if in_the_way and is_stored():
        return
    try:
        with atomic_writer(path) as file:
            if in_the_way:
                discard(path)
            file.write(_header(memoryview(table), version, checksum))
            file.write(table)
    except StorageError:
        if not is_stored():
            raise


def load_table(game: str, name: str, version: int, build: Callable[[], Table]) -> memoryview:
    """Return a table as bytes, building and storing it on first need."""
    stored = open_table(game, name, version)
    if stored is not None:
        return stored
    table = memoryview(build()).cast("B")
    # A cache that cannot be written costs time on the next run, not the answer.
    with contextlib.suppress(StorageError):
        save_table(game, name, version, table)
    return table
