"""Building the tables ahead of time, in full or in compact form."""

from collections.abc import Callable
from pathlib import Path

from tenfold._core.checkers import kernel
from tenfold._core.deadline import Deadline
from tenfold.checkers.board import RULES
from tenfold.checkers.engine.endgames import (
    COMPACT,
    MOST_PIECES,
    VERSION,
    Shelf,
    always_full,
    attach_full,
    compact_materials,
    shelf,
)
from tenfold.checkers.engine.materials import Material, materials, sources_of
from tenfold.errors import InputError, StorageError
from tenfold.toolkit.protocol.options import choose
from tenfold.toolkit.system.atomic import discard
from tenfold.toolkit.system.progress import progress_bar
from tenfold.toolkit.system.ranges import check_range
from tenfold.toolkit.system.tables import open_table, save_table

# Ends the name of a full table that is kept only until those that depend on it are solved.
_SCAFFOLD = "-scaffold"


def _turn(material: Material) -> tuple[int, ...]:
    """An order in which each balance follows its sources, and few are needed at a time."""
    fewer, more = sorted((material[:2], material[2:]), key=lambda side: (sum(side), side))
    return sum(material), -sum(more), more[0], fewer[0]


class _Compaction:
    """Compact tables are made from full ones: the user's own, or ones solved in passing."""

    def __init__(self, tables: Shelf, pieces: int, threads: int | None) -> None:
        self._tables, self._threads = tables, threads
        self._wanted = sorted(compact_materials(pieces), key=_turn)
        self._forms: dict[Material, str | None] = {}

    def run(self) -> int:
        missing = [material for material in self._wanted if not self._is_sound(material)]
        unsolved = self._unsolved(missing)
        jobs = [material for material in self._wanted if material in {*missing, *unsolved}]
        total = sum(material.file_bytes for material in [*missing, *unsolved])
        with progress_bar("checkers endgames", total, "positions") as advance:
            for done, material in enumerate(jobs, 1):
                needed = {source for later in jobs[done:] for source in self._reads(later)}
                self._make(material, material in missing, material in needed, advance)
                self._keep_scaffold(needed.union(jobs[done:]))
        self._keep_scaffold(set())
        return len(missing)

    def _is_sound(self, material: Material) -> bool:
        Deadline().raise_if_interrupted()
        endgames = kernel.Endgames()
        attached = self._tables.attach_compact(endgames, material)
        endgames.check_compact()
        return attached and not endgames.damaged_compact

    def _form(self, material: Material) -> str | None:
        """Return the end of the name under which a sound full table is stored."""
        if material not in self._forms:
            Deadline().raise_if_interrupted()
            self._forms[material] = None
            for form in ("", _SCAFFOLD):
                stored = open_table("checkers", self._tables.name(material, form), VERSION)
                if stored is not None and len(stored) == material.file_bytes:
                    self._forms[material] = form
                    break
        return self._forms[material]

    def _find(self, material: Material) -> memoryview | None:
        if (form := self._form(material)) is None:
            return None
        return open_table("checkers", self._tables.name(material, form), VERSION, verify=False)

    def _after_captures(self, material: Material) -> list[Material]:
        """Where capturing is optional, packing has to know whether a capture wins."""
        smaller = [source for source in sources_of(material) if sum(source) < sum(material)]
        return smaller if self._tables.booklet else []

    def _reads(self, material: Material) -> list[Material]:
        if self._form(material) is None:
            return list(sources_of(material))
        return self._after_captures(material)

    def _unsolved(self, missing: list[Material]) -> list[Material]:
        needed = set(missing)
        for material in reversed(self._wanted):
            if material in needed:
                needed.update(self._reads(material))
        return [material for material in needed if self._form(material) is None]

    def _make(
        self, material: Material, packs: bool, is_needed: bool, advance: Callable[[int], object]
    ) -> None:
        from tenfold.checkers.engine.packing import packed

        tables, content = self._tables, self._find(material)
        if content is None:
            content = tables.solve(material, self._threads, advance, self._find)
            if is_needed:
                save_table("checkers", tables.name(material, _SCAFFOLD), VERSION, content)
                self._forms[material] = _SCAFFOLD
        if packs:
            sources = tables.sources(self._after_captures(material), self._find)
            attach_full(sources, material, content)
            packers = (kernel.Packer(half, sources, tables.booklet) for half in material.halves)
            compact = b"".join(packed(packer, self._threads, advance) for packer in packers)
            tables.close()
            save_table("checkers", tables.name(material, COMPACT), VERSION, compact)

    def _keep_scaffold(self, kept: set[Material]) -> None:
        for material in set(self._wanted) - kept:
            _delete(self._tables.path(material, _SCAFFOLD))


def _delete(path: Path) -> None:
    try:
        discard(path)
    except OSError as error:
        raise StorageError(f"cannot delete {path}: {error.strerror}") from error


def compact_files(pieces: int, rules: str) -> list[Path]:
    """Return the files that a compact build leaves."""
    packed = compact_materials(pieces)
    return [shelf(rules).path(m, COMPACT if m in packed else "") for m in materials(pieces)]


def build_tables(
    pieces: int = 5,
    *,
    rules: str = "standard",
    threads: int | None = None,
    compact: bool = False,
    delete_full: bool = False,
) -> int:
    """Build the tables of up to `pieces`, and return how many files were missing or damaged.

    Each file is saved as it is finished, so an interrupted build goes on where it stopped.
    With `compact`, those of five and six pieces say who wins but not how soon, in a small share of
    the space. Full ones that exist are converted; `delete_full` then deletes them.
    """
    check_range("pieces", pieces, 2, MOST_PIECES)
    tables = shelf(choose("rules", rules, RULES))
    if not compact:
        if delete_full:
            raise InputError("the full tables can be deleted only in a build of compact ones")
        return tables.build(materials(pieces), threads, must_save=True)
    with tables.lock:
        built = tables.build(always_full(pieces), threads, must_save=True)
        built += _Compaction(tables, pieces, threads).run()
        if delete_full:
            tables.close()
            for material in compact_materials(pieces):
                _delete(tables.path(material))
        return built
