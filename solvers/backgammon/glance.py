"""A batch at depth 0 or 1. The kernel writes each line of JSON, just as `to_json` would."""

import json
from collections.abc import Callable
from dataclasses import MISSING, fields
from typing import Any

from tenfold._core.backgammon import kernel
from tenfold.backgammon import engine
from tenfold.backgammon.analysis import LISTED
from tenfold.backgammon.board import START
from tenfold.backgammon.engine.filters import FILTERS
from tenfold.backgammon.engine.search import EVERY_PLAY, new_search
from tenfold.backgammon.position import Position
from tenfold.backgammon.reports import Analysis, RankedPlay
from tenfold.toolkit.protocol.limits import Limits

_LABEL = "XGID="
_POINTS, _FIELDS = slice(len(_LABEL), len(_LABEL) + 26), slice(len(_LABEL) + 26, None)
_MOST_KEPT = 4096


class Glancer:
    """`read` gives a line's position. With `is_plain`, it has the board that the line has."""

    def __init__(
        self, read: Callable[[str], Position], depth: int, top: int | None, is_plain: bool
    ) -> None:
        Limits(top=top or 0)
        self._read, self._is_plain = read, is_plain
        self._listed = LISTED if top is None else top or EVERY_PLAY
        self._wanted = self._listed if top in (None, 1) and not depth else EVERY_PLAY
        self._contenders = (*FILTERS[0], 1 if top is None else self._listed) if depth else None
        self._network = engine.load_network()
        # By what follows the board on a line, and by all of a position but its board.
        self._by_text: dict[str, kernel.Glance] = {}
        self._by_terms: dict[object, kernel.Glance] = {}

    def __call__(self, line: str) -> str | None:
        """Return the JSON of a position with dice. Raises `InputError` as `read` does."""
        is_labelled = line.startswith(_LABEL)
        glance = self._by_text.get(line[_FIELDS]) if is_labelled else None
        if glance is not None:
            return glance.answer(line[_POINTS])
        position = self._read(line)
        if position.dice is None:
            return None
        if len(self._by_terms) + len(self._by_text) > _MOST_KEPT:
            self._by_terms.clear()
            self._by_text.clear()
        key, points = (position.turn, position.dice, position.terms), position.xgid[_POINTS]
        if (glance := self._by_terms.get(key)) is None:
            glance = self._by_terms[key] = self._glance(position, position.dice)
        if self._is_plain and is_labelled and line[_POINTS] == points and line.count(":") < 10:
            self._by_text[line[_FIELDS]] = glance
        return glance.answer(points)

    def _glance(self, position: Position, dice: tuple[int, int]) -> kernel.Glance:
        before, after = (each.xgid[_FIELDS].encode() for each in (position, position.after(START)))
        rests = _rest(Analysis, cubeless=position.terms.cubeless), _rest(RankedPlay)
        search, white = new_search(position.stakes, 0, self._network), position.turn == 0
        ends = before, after
        return kernel.Glance(
            search, white, dice, self._wanted, self._listed, START, ends, rests, self._contenders
        )


def _rest(report: type[Any], **known: object) -> bytes:
    """Return the end of a report's JSON: the fields that a shallow search leaves as they are."""
    defaults = {
        field.name: field.default
        for field in fields(report)
        if field.default is not MISSING and field.name not in ("result", "line", "loss")
    }
    return json.dumps(known | defaults, separators=(",", ":"))[1:].encode()
