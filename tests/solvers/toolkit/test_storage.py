"""Faults lose nothing: atomic files, cached tables and array archives."""

import os
import subprocess
import sys

import numpy as np
import pytest

from tenfold import FileFormatError, StorageError
from tenfold.toolkit.system.atomic import atomic_writer, write_text
from tenfold.toolkit.system.tables import load_table, open_table, save_table, table_path
from tenfold.toolkit.training.arrays import check_arrays, load_arrays, save_arrays
from tests.systems import WINDOWS, not_on_windows

TABLE = bytes(range(256)) * 40


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("TENFOLD_CACHE", str(tmp_path))
    return tmp_path


@pytest.fixture
def kept(tmp_path):
    path = tmp_path / "kept"
    path.write_text("old")
    return path


def python(script, *arguments):
    return subprocess.Popen([sys.executable, "-c", script, *map(str, arguments)])


def test_a_failed_write_leaves_the_old_file_and_no_litter(kept):
    with pytest.raises(KeyboardInterrupt), atomic_writer(kept) as file:
        file.write(b"new")
        raise KeyboardInterrupt
    assert (kept.read_text(), list(kept.parent.iterdir())) == ("old", [kept])


def test_a_kill_during_a_write_leaves_the_old_file(kept):
    script = """import os, sys; from tenfold.toolkit.system.atomic import atomic_writer
with atomic_writer(sys.argv[1]) as file:
    file.write(b"new"); file.flush(); os.kill(os.getpid(), 9)"""
    assert python(script, kept).wait() == (9 if WINDOWS else -9)
    assert kept.read_text() == "old"


@not_on_windows("limit on the size of a process's files")
def test_a_disk_that_fills_up_leaves_the_old_file(kept):
    script = """import resource, sys; from tenfold import StorageError
from tenfold.toolkit.system import atomic
resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
try:
    atomic.write_text(sys.argv[1], "new" * 1000)
except StorageError:
    sys.exit(7)"""
    assert python(script, kept).wait() == 7
    assert (kept.read_text(), list(kept.parent.iterdir())) == ("old", [kept])


@not_on_windows("file modes")
def test_writing_keeps_a_link_and_the_files_mode(kept):
    kept.chmod(0o600)
    link = kept.with_name("link")
    link.symlink_to(kept)
    write_text(link, "new")
    assert (link.is_symlink(), kept.read_text(), kept.stat().st_mode & 0o777) == (
        True,
        "new",
        0o600,
    )


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(StorageError, match=r"cannot write .*No such file"):
        write_text(tmp_path / "absent/file", "")


def test_a_table_is_built_once(cache):
    assert load_table("game", "table", 1, lambda: TABLE) == TABLE
    assert load_table("game", "table", 1, lambda: pytest.fail("built again")) == TABLE
    assert open_table("game", "table", 2) is None


@pytest.mark.parametrize(
    "damage",
    [lambda old: b"", lambda old: old[:30], lambda old: old[:-1], lambda old: old[:-1] + b"x"],
)
def test_a_damaged_table_is_built_again(cache, damage):
    load_table("game", "table", 1, lambda: TABLE)
    path = table_path("game", "table")
    path.write_bytes(damage(path.read_bytes()))
    assert open_table("game", "table", 1) is None
    assert load_table("game", "table", 1, lambda: TABLE) == open_table("game", "table", 1) == TABLE


def test_a_table_in_use_can_be_replaced_and_deleted(cache, tenfold):
    save_table("mancala", "table", 1, TABLE)
    first = open_table("mancala", "table", 1)
    save_table("mancala", "table", 2, b"newer")
    second = open_table("mancala", "table", 2)
    assert tenfold("tables", "delete", "mancala").out == "Deleted 1 tables.\n"
    assert (first, second, open_table("mancala", "table", 2)) == (TABLE, b"newer", None)


def test_a_cache_that_cannot_be_written_costs_only_time(kept, monkeypatch):
    monkeypatch.setenv("TENFOLD_CACHE", str(kept / "not a folder"))
    assert load_table("game", "table", 1, lambda: TABLE) == TABLE


def test_two_processes_may_build_one_table_at_once(cache):
    script = """from tenfold.toolkit.system.tables import open_table, save_table
for _ in range(30):
    save_table("game", "table", 1, bytes(100_000))
    assert open_table("game", "table", 1) == bytes(100_000)"""
    assert [process.wait() for process in [python(script), python(script)]] == [0, 0]
    assert os.listdir(cache / "game") == ["table.table"]  # noqa: PTH208


def test_arrays_carry_their_kind_and_version(kept):
    save_arrays(kept, "network", 1, {"weights": np.arange(3, dtype=np.int16)})
    arrays = load_arrays(kept, "network", 1)
    assert arrays["weights"].tolist() == [0, 1, 2]
    with pytest.raises(FileFormatError, match=r"should be int16 of shape \(4,\)"):
        check_arrays(arrays, {"weights": (np.int16, (4,))})
    assert load_arrays(kept, "network", 2).keys() == arrays.keys()
    with pytest.raises(FileFormatError, match="not a checkpoint file"):
        load_arrays(kept, "checkpoint", 1)
    save_arrays(kept, "network", 3, arrays)
    with pytest.raises(FileFormatError, match="has version 3; this release reads 2"):
        load_arrays(kept, "network", 2)


def test_pickled_and_truncated_arrays_are_refused(kept):
    save_arrays(kept, "network", 1, {"weights": np.array([{}], dtype=object)})
    for content in (kept.read_bytes(), kept.read_bytes()[:200]):
        kept.write_bytes(content)
        with pytest.raises(FileFormatError, match="damaged"):
            load_arrays(kept, "network", 1)
