"""The user's Syzygy endgame tables, probed by Fathom, a C library under the MIT licence."""

import contextlib
import ctypes
import ctypes.util
import os
import threading
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tenfold._core.chess import kernel
from tenfold.chess.squares import EMPTY, MoveParts
from tenfold.errors import EngineError, FileFormatError, InputError, StorageError, quoted
from tenfold.toolkit.protocol.reports import Result

_FAILED = 0xFFFFFFFF
_MOST_MOVES = 256
_PROMOTIONS = ("", "Q", "R", "B", "N")
# Fathom's five verdicts. The two beside the draw are what the fifty-move rule turns into one.
_RESULTS: tuple[Result, ...] = ("loss", "draw", "draw", "draw", "win")
_MAGIC = {".rtbw": b"\x71\xe8\x23\x5d", ".rtbz": b"\xd7\x66\x0c\xa5"}


class Verdict(NamedTuple):
    """`plies` lead to the next capture, pawn move or mate, with best play."""

    move: int
    result: Result
    plies: int


class _Fathom:
    """The library holds one set of folders for the whole process, so other sets wait their turn."""

    def __init__(self) -> None:
        self.library = _load_library()
        self.library.tb_init.argtypes = [ctypes.c_char_p]
        self.library.tb_probe_root_impl.restype = ctypes.c_uint
        self.library.tb_probe_root_impl.argtypes = [
            *[ctypes.c_uint64] * 8,
            *[ctypes.c_uint] * 2,
            ctypes.c_bool,
            ctypes.POINTER(ctypes.c_uint),
        ]
        self.turn = threading.Condition()
        self.folders, self.users = "", 0


def _load_library() -> ctypes.CDLL:
    with contextlib.suppress(OSError):
        return ctypes.CDLL("libfathom.so.1")
    if name := ctypes.util.find_library("fathom"):
        return ctypes.CDLL(name)
    where = "put fathom.dll on PATH" if os.name == "nt" else "Debian's package is libfathom1"
    raise EngineError(f"Syzygy tables need the Fathom library; {where}")


_fathom = cache(_Fathom)
_loading = threading.Lock()


def _check_folder(folder: Path) -> None:
    """Fathom ends the process, or reads past a file's end, where it should refuse the file."""
    try:
        tables = [path for path in folder.iterdir() if path.suffix in _MAGIC]
        for path in tables:
            with path.open("rb") as file:
                if file.read(4) != _MAGIC[path.suffix] or path.stat().st_size % 64 != 16:
                    raise FileFormatError(f"{path} is damaged, or is not a Syzygy table")
    except OSError as error:
        raise StorageError(f"cannot read {error.filename}: {error.strerror}") from error
    if not tables:
        raise InputError(f"{quoted(folder, 200)} holds no Syzygy table (.rtbw and .rtbz files)")


class Tablebase:
    """The tables of some folders, written as in PATH. Probe them only while `in_use`."""

    def __init__(self, folders: str | os.PathLike[str]) -> None:
        named = [folder for folder in os.fspath(folders).split(os.pathsep) if folder.strip()]
        if not named:
            raise InputError("name at least one folder of Syzygy tables")
        self._folders = os.pathsep.join(named)
        for folder in named:
            _check_folder(Path(folder))
        with _loading:
            self._fathom = _fathom()

    @contextlib.contextmanager
    def in_use(self) -> Iterator[None]:
        fathom = self._fathom
        with fathom.turn:
            fathom.turn.wait_for(lambda: fathom.folders == self._folders or not fathom.users)
            if fathom.folders != self._folders:
                fathom.library.tb_init(os.fsencode(self._folders))
                fathom.folders = self._folders
            fathom.users += 1
        try:
            yield
        finally:
            with fathom.turn:
                fathom.users -= 1
                fathom.turn.notify_all()

    @property
    def men(self) -> int:
        return ctypes.c_uint.in_dll(self._fathom.library, "TB_LARGEST").value

    @property
    def probe_address(self) -> int:
        return ctypes.cast(self._fathom.library.tb_probe_wdl_impl, ctypes.c_void_p).value or 0

    def verdicts(self, state: "kernel.State") -> list[Verdict]:
        """Return the mover's result after each move, best first; none if a table is missing."""
        if state.castlers or 64 - state.pieces.count(EMPTY) > self.men:
            return []
        moves = {}
        for move in state.moves():
            parts = MoveParts.of(move)
            moves[parts.source, parts.target, parts.promotion] = move
        found = []
        for word in self._probe_root(state):
            move = moves[word >> 10 & 63, word >> 4 & 63, _PROMOTIONS[word >> 16 & 7]]
            after = state.play(move)
            mates = after.in_check and not after.count_moves()
            found.append(
                Verdict(move, "win", 0) if mates else Verdict(move, _RESULTS[word & 15], word >> 20)
            )
        return sorted(found, key=table_score, reverse=True)

    def _probe_root(self, state: "kernel.State") -> list[int]:
        sides, kinds = [0, 0], [0] * 6
        for square, piece in enumerate(state.pieces):
            if piece != EMPTY:
                sides[piece % 2] |= 1 << square
                kinds[piece // 2] |= 1 << square
        words = (ctypes.c_uint * _MOST_MOVES)(_FAILED)
        with self._fathom.turn:  # this probe is not safe for threads
            status = self._fathom.library.tb_probe_root_impl(
                *sides, *kinds[::-1], state.quiet_plies, state.en_passant, not state.side, words
            )
        return [] if status == _FAILED else list(words)[: list(words).index(_FAILED)]


def table_score(verdict: Verdict) -> int:
    if verdict.result == "draw":
        return 0
    if verdict.result == "win" and verdict.plies == 0:
        return kernel.MATE_SCORE - 1
    score = max(kernel.TABLEBASE_SCORE - verdict.plies, kernel.DECISIVE_SCORE)
    return score if verdict.result == "win" else -score
