"""A rollout that is kept, so that a later run can extend it. The manual gives the format."""

import os
from array import array
from collections.abc import Mapping
from pathlib import Path
from time import monotonic
from typing import Annotated

import msgspec

from tenfold.backgammon.engine import MAX_TRIALS, Rollout, Trials
from tenfold.backgammon.position import Position
from tenfold.errors import FileFormatError, InputError, StorageError, quoted
from tenfold.toolkit.system.atomic import atomic_writer, check_writable, holds_data, taking_turns
from tenfold.toolkit.system.text import read_text

FORMAT, VERSION = "tenfold-rollout", 1
_LARGEST_FILE, _MOST_GAMES = 500_000_000, 15_000_000
# A file is written this often, unless that would take more than a twentieth of the time.
_SECONDS, _PATIENCE = 1.0, 20

_Number = Annotated[float, msgspec.Meta(ge=-1e12, le=1e12)]


class _Candidate(msgspec.Struct):
    nodes: Annotated[int, msgspec.Meta(ge=0)]
    chances: Annotated[list[_Number], msgspec.Meta(min_length=5, max_length=5)]
    values: Annotated[list[_Number], msgspec.Meta(max_length=MAX_TRIALS)]


class _Header(msgspec.Struct):
    format: str
    version: int


class _File(_Header):
    position: str
    rules: str
    network: str
    seed: int
    depth: int
    truncate: int | None
    candidates: dict[str, _Candidate]


class RolloutFile:
    """Fills `named` from the file, if there is one. It must be of this very rollout."""

    def __init__(
        self,
        path: str | os.PathLike[str],
        position: Position,
        rollout: Rollout,
        named: Mapping[str, Trials],
    ) -> None:
        if os.fspath(path) in ("", "-") or (Path(path).exists() and not Path(path).is_file()):
            raise InputError(f"a rollout is kept in a plain file, which {quoted(path)} is not")
        check_writable(path)
        terms = position.terms
        rules = "booklet" if terms.booklet else "cubeless" if terms.cubeless else "cubeful"
        manner = rollout.seed, rollout.depth, rollout.truncate
        self._path, self._named, self._due = path, named, 0.0
        self._file = _File(
            FORMAT, VERSION, str(position), rules, rollout.network.digest, *manner, {}
        )
        self._seen: object = None
        self._catch_up()
        for name, trials in named.items():
            if kept := self._file.candidates.get(name):
                trials.values = array("d", kept.values)
                trials.chances, trials.nodes = kept.chances, kept.nodes
        self._saved = self._games()

    def _catch_up(self) -> None:
        """Read the file, unless it is as this run left it. Another run may be writing it too."""
        if holds_data(self._path) and (stamp := self._stamp()) != self._seen:
            self._file.candidates = self._checked(_read(self._path)).candidates
            self._seen = stamp

    def _stamp(self) -> object:
        found = Path(self._path).stat()
        return found.st_ino, found.st_size, found.st_mtime_ns

    def check_room(self, games: int) -> None:
        counts = {name: len(kept.values) for name, kept in self._file.candidates.items()}
        counts |= {name: max(games, len(trials)) for name, trials in self._named.items()}
        if (total := sum(counts.values())) > _MOST_GAMES:
            raise InputError(f"a rollout's file holds {_MOST_GAMES:,} games in all, not {total:,}")

    def _checked(self, found: _File) -> _File:
        if (found.position, found.network) == (self._file.position, self._file.network):
            for has, asked in zip(_manner(found), _manner(self._file), strict=True):
                if has != asked:
                    raise InputError(
                        f"{self._path} holds a rollout with {has}, but this one has {asked}; "
                        "ask for the same, or name another file"
                    )
            return found
        other = "by another network"
        if found.position != self._file.position:
            other = f"of another position, {quoted(found.position, 80)}"
        raise InputError(f"{self._path} holds a rollout {other}; name another file")

    def _games(self) -> int:
        return sum(map(len, self._named.values()))

    def save_if_due(self) -> None:
        if (started := monotonic()) >= self._due:
            self.save()
            self._due = monotonic() + max(_SECONDS, _PATIENCE * (monotonic() - started))

    def save(self) -> None:
        """Write the file, if there are new games. Candidates that this run left out stay in it."""
        if self._games() == self._saved:
            return
        with taking_turns(self._path):
            self._catch_up()
            kept = self._file.candidates
            for name, trials in self._named.items():
                # The dice are the same in every run, so the longer list holds the shorter.
                if name not in kept or len(trials) > len(kept[name].values):
                    kept[name] = _Candidate(trials.nodes, trials.chances, trials.values.tolist())
            with atomic_writer(self._path) as file:
                file.write(msgspec.json.format(msgspec.json.encode(self._file), indent=1) + b"\n")
            self._seen, self._saved = self._stamp(), self._games()


def _manner(file: _File) -> list[str]:
    cut = "no --truncate" if file.truncate is None else f"--truncate {file.truncate}"
    rules = f"the rules {quoted(file.rules)}"
    return [rules, f"--seed {file.seed}", f"--rollout-depth {file.depth}", cut]


def _read(path: str | os.PathLike[str]) -> _File:
    if Path(path).stat().st_size > _LARGEST_FILE:
        raise StorageError(f"{path} is no rollout: those have at most {_LARGEST_FILE:,} bytes")
    try:
        text = read_text(path, _LARGEST_FILE)
        header = msgspec.json.decode(text, type=_Header)
    except (msgspec.DecodeError, FileFormatError, RecursionError, UnicodeError):
        header = _Header("", 0)
    if header.format != FORMAT:
        raise FileFormatError(f"{path} is no rollout that Tenfold kept, or is damaged")
    if header.version != VERSION:
        raise FileFormatError(f"{path} has version {header.version}; this release reads {VERSION}")
    try:
        return msgspec.json.decode(text, type=_File)
    except msgspec.DecodeError as error:
        raise FileFormatError(f"{path} is damaged: {error}") from None
