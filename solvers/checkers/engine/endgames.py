"""The endgame tables: which exist, opening them, and solving the full ones."""

import threading
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from tenfold._core.checkers import kernel
from tenfold._core.deadline import Deadline
from tenfold.checkers.engine.materials import Material, materials, materials_after, sources_of
from tenfold.errors import StorageError
from tenfold.toolkit.system.machine import available_cores
from tenfold.toolkit.system.progress import progress_bar
from tenfold.toolkit.system.tables import cache_folder, open_table, save_table, table_path
from tenfold.toolkit.system.workers import Workers

VERSION = 1
FIRST_NEED_PIECES = 4
MOST_PIECES = 6
COMPACT = "-compact"  # ends the name of a table that has no distances

# Below this size, starting threads costs more than they save.
_SHARED_BYTES = 2_000_000


class Shelf:
    """One rule set's tables in one cache folder."""

    def __init__(self, rules: str) -> None:
        self._rules = rules
        self.booklet = rules == "booklet"
        self.lock = threading.RLock()
        self._unsaved: dict[Material, memoryview] = {}
        self._sound: set[Material] = set()
        self._opened: dict[tuple[int, bool, bool], kernel.Endgames] = {}
        self._warned_of: set[Material] = set()

    def name(self, material: Material, form: str = "") -> str:
        return "{}-{}m{}k-{}m{}k".format(self._rules, *material) + form

    def path(self, material: Material, form: str = "") -> Path:
        return table_path("checkers", self.name(material, form))

    def close(self) -> None:
        """Let go of the files, so that they can be replaced. The next search opens them again."""
        self._opened.clear()

    def endgames(
        self, pieces: int = MOST_PIECES, *, full: bool = True, compact: bool = False
    ) -> kernel.Endgames:
        """Return the tables of up to `pieces` that exist. The small ones always do.

        `full` and `compact` choose the forms, for the balances that have two.
        """
        opened = self._opened.get((pieces, full, compact))
        if opened is not None:
            return opened
        with self.lock:
            self.provide(materials(FIRST_NEED_PIECES))
            opened = self._opened[pieces, full, compact] = self._open(pieces, full, compact)
            return opened

    def provide(self, wanted: Iterable[Material], threads: int | None = 1) -> None:
        """Build what is missing. A cache that cannot be written costs time, not the answer."""
        with self.lock:
            unknown = [
                material
                for material in wanted
                if material not in self._sound or not self.path(material).exists()
            ]
            self.build(unknown, threads, must_save=False)

    def mend(self, endgames: kernel.Endgames) -> bool:
        """Rebuild any full table in which a search met a damaged page. Return whether it had."""
        for half in endgames.damaged_compact:
            self._warn_of(Material(*half).halves[0])
        damaged = {Material(*half).halves[0] for half in endgames.damaged}
        for material in damaged:
            with self.lock:
                self.build(materials_after(material)[:-1], None, must_save=False)
                self._save(material, self.solve(material, None, lambda _: None), must_save=False)
                self.close()
        return bool(damaged)

    def build(self, wanted: Iterable[Material], threads: int | None, must_save: bool) -> int:
        """Build the files that are missing or damaged, and return how many."""
        with self.lock:
            missing = [material for material in wanted if not self._check(material, must_save)]
            total = sum(material.file_bytes for material in missing)
            with progress_bar("checkers endgames", total, "positions") as advance:
                for material in missing:
                    self.close()
                    self._save(material, self.solve(material, threads, advance), must_save)
                    self._sound.add(material)
            return len(missing)

    def _check(self, material: Material, must_save: bool) -> bool:
        Deadline().raise_if_interrupted()
        stored = open_table("checkers", self.name(material), VERSION)
        if stored is None or len(stored) != material.file_bytes:
            return material in self._unsaved and not must_save
        if material not in self._sound:  # perhaps another process built it
            self._sound.add(material)
            self.close()
        return True

    def _save(self, material: Material, content: memoryview, must_save: bool) -> None:
        try:
            save_table("checkers", self.name(material), VERSION, content)
        except StorageError:
            if must_save:
                raise
            self._unsaved[material] = content

    def full(self, material: Material) -> memoryview | None:
        """Return a full table's file, if there is one. Its pages are not yet checked."""
        content = self._unsaved.get(material) or open_table(
            "checkers", self.name(material), VERSION, verify=False
        )
        return content if content is not None and len(content) == material.file_bytes else None

    def attach_compact(self, endgames: kernel.Endgames, material: Material) -> bool:
        """Add a compact table's file, and return whether it was there with sound headers."""
        content = open_table("checkers", self.name(material, COMPACT), VERSION, verify=False)
        for half in material.halves:
            if not content or not (size := endgames.attach_compact(half, content, self.booklet)):
                return False
            content = content[size:]
        return True

    def _open(self, pieces: int, full: bool, compact: bool) -> kernel.Endgames:
        endgames = kernel.Endgames()
        for material in materials(pieces) if full else always_full(pieces):
            if (content := self.full(material)) is not None:
                attach_full(endgames, material, content)
        for material in compact_materials(pieces) if compact else ():
            if self.path(material, COMPACT).exists() and not self.attach_compact(
                endgames, material
            ):
                self._warn_of(material)
        return endgames

    def _warn_of(self, material: Material) -> None:
        """Building one compact table can take minutes, so a search does without it."""
        if material not in self._warned_of:
            import logging

            self._warned_of.add(material)
            logging.getLogger("tenfold").warning(
                "warning: %s is damaged, and is left out; to mend it, run: "
                "tenfold tables build checkers --pieces %d --compact --rules %s",
                self.path(material, COMPACT),
                sum(material),
                self._rules,
            )

    def sources(
        self, wanted: Iterable[Material], find: Callable[[Material], memoryview | None]
    ) -> kernel.Endgames:
        """They are mapped anew for each job, so that what the last one read is not resident."""
        endgames = kernel.Endgames()
        for material in wanted:
            if (content := find(material)) is None:
                path = self.path(material)
                raise StorageError(f"{path} went missing during the build; run the command again")
            attach_full(endgames, material, content)
        return endgames

    def solve(
        self,
        material: Material,
        threads: int | None,
        advance: Callable[[int], object],
        find: Callable[[Material], memoryview | None] | None = None,
    ) -> memoryview:
        """Return a full table's file. `find` gives those that it depends on."""
        sources = self.sources(sources_of(material), find or self.full)
        job = kernel.Retrograde(material, sources, self.booklet)
        shares = (threads or available_cores()) if material.file_bytes > _SHARED_BYTES else 1
        for level in reversed(range(job.levels)):
            for _ in Workers(shares).map(partial(_solve_share, job, level, shares), range(shares)):
                pass
            advance(material.file_bytes // job.levels)
        job.seal()
        return memoryview(job.content)


def attach_full(endgames: kernel.Endgames, material: Material, content: memoryview) -> None:
    for half in material.halves:
        size = kernel.table_bytes(half)
        endgames.attach(half, content[:size])
        content = content[size:]


def always_full(pieces: int) -> list[Material]:
    """Return the balances that have no compact form.

    Five kings take little room, and their wins are too long and too wide for a search to find.
    """
    return [
        material
        for material in materials(pieces)
        if sum(material) <= FIRST_NEED_PIECES or sum(material) == sum(material[1::2]) == 5
    ]


def compact_materials(pieces: int) -> list[Material]:
    full = set(always_full(pieces))
    return [material for material in materials(pieces) if material not in full]


def _solve_share(job: kernel.Retrograde, level: int, shares: int, share: int) -> None:
    deadline = Deadline()
    job.solve(level, share, shares, deadline)
    deadline.raise_if_interrupted()


_SHELVES: dict[tuple[Path, str], Shelf] = {}


def shelf(rules: str) -> Shelf:
    return _SHELVES.setdefault((cache_folder(), rules), Shelf(rules))
