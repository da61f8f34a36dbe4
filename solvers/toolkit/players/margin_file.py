"""The file of a tuning run: each margin's value, and the games that led to it."""

import json
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tenfold.errors import FileFormatError, quoted
from tenfold.toolkit.protocol.margins import Margin
from tenfold.toolkit.system.atomic import write_text
from tenfold.toolkit.system.text import read_text

FORMAT, VERSION = "tenfold-margins", 1
_MAX_FILE = 100_000


@dataclass(frozen=True)
class Tuning:
    """The values keep their fractions, since one pair of games moves them by less than one."""

    game: str
    games: int
    margins: Mapping[str, float]

    def rounded(self) -> dict[str, int]:
        return {name: round(value) for name, value in self.margins.items()}


def save_tuning(path: str | os.PathLike[str], tuning: Tuning) -> None:
    fields = {"format": FORMAT, "version": VERSION, **vars(tuning)}
    write_text(path, json.dumps(fields, indent=2) + "\n")


def load_tuning(path: str | os.PathLike[str], game: str, margins: Sequence[Margin]) -> Tuning:
    """A margin that the file lacks has its usual value."""
    text = read_text(path, _MAX_FILE)
    try:
        fields = json.loads(text)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise FileFormatError(f"{path} is damaged: it is not JSON at {place}") from None
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict) or fields.get("format") != FORMAT:
        raise FileFormatError(f"{path} is damaged, or is not a file from `tenfold tune`")
    if fields.get("version") != VERSION:
        found = quoted(str(fields.get("version")))
        raise FileFormatError(f"{path} has version {found}; this release reads {VERSION}")
    if fields.get("game") != game:
        raise FileFormatError(f"{path} is for {quoted(str(fields.get('game')))}, not for {game}")
    games, given = fields.get("games"), fields.get("margins")
    if type(games) is not int or games < 0 or not isinstance(given, dict):
        raise FileFormatError(f"{path} is damaged: it needs a count of games, and its margins")
    if unknown := set(given) - {margin.name for margin in margins}:
        raise FileFormatError(f"{path}: {game} has no margin {quoted(min(unknown))}")
    return Tuning(game, games, {each.name: _value_of(each, given, path) for each in margins})


def _value_of(margin: Margin, given: Mapping[str, float], path: object) -> float:
    value = given.get(margin.name, margin.value)
    if type(value) not in (int, float) or not margin.low <= value <= margin.high:
        raise FileFormatError(
            f"{path}: {margin.name} must be a number from {margin.low} to {margin.high}"
        )
    return value
