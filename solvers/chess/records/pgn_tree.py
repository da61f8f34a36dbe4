"""A game as PGN holds it: tags, and a tree of moves with their comments. `str` writes it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Self

from tenfold.chess.fen import start_fen
from tenfold.chess.position import Position
from tenfold.chess.squares import NULL_MOVE
from tenfold.toolkit.records.movetext import tag_line
from tenfold.toolkit.records.record import Record, known_date, tag_date

_WIDTH = 79
_ROSTER = {
    "Event": "?",
    "Site": "?",
    "Date": "????.??.??",
    "Round": "?",
    "White": "?",
    "Black": "?",
    "Result": "*",
}
RESULTS = ("1-0", "0-1", "1/2-1/2", "*")
_TERMINATIONS = {
    "loss on time": "time forfeit",
    "illegal move": "rules infraction",
    **dict.fromkeys(("quit", "stopped answering", "printed without end", "raised"), "abandoned"),
}


@dataclass
class Ply:
    """A move, and what is written after it. Its `variations` are played in its place."""

    before: Position
    after: Position
    glyphs: list[int] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    variations: list["Variation"] = field(default_factory=list)

    @property
    def move(self) -> str:
        """In SAN, or -- for a null move."""
        move = self.after._last_move
        return "--" if move == NULL_MOVE else self.before._state.name(move)

    @property
    def label(self) -> str:
        return f"{self.before.move_number}{'...' if self.before.to_move else '.'}"


@dataclass
class Variation:
    """A line of play. Its own `comments` come before the first move."""

    start: Position
    plies: list[Ply] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)

    @property
    def end(self) -> Position:
        return self.plies[-1].after if self.plies else self.start

    def count_all_plies(self) -> int:
        """Count the moves, with those of all variations."""
        nested = (variation for ply in self.plies for variation in ply.variations)
        return len(self.plies) + sum(variation.count_all_plies() for variation in nested)

    def _add(self, move: int) -> None:
        self.plies.append(Ply(self.end, self.end._after(move)))


@dataclass
class PgnGame:
    """A game's tags, and its main line with the variations in it. `str` gives its PGN."""

    tags: dict[str, str]
    main_line: Variation

    @property
    def result(self) -> str:
        return self.tags.get("Result", "*")

    @property
    def players(self) -> tuple[str, ...]:
        """White's name and Black's, or where one is not known the colour."""
        named = ((self.tags.get(seat, ""), seat) for seat in self.main_line.start.seats)
        return tuple(name if name.strip("? ") else seat for name, seat in named)

    @property
    def date(self) -> str | None:
        """As much of it as is known: 2024-03-17, 2024-03 or 2024."""
        dates = (known_date(self.tags.get(name, "")) for name in ("Date", "UTCDate"))
        return next(filter(None, dates), None)

    @property
    def title(self) -> str:
        white, black = (self.tags.get(side, "?") for side in ("White", "Black"))
        known = [self.tags.get(name, "").strip("?. ") for name in ("Event", "Date")]
        return ", ".join(filter(None, [f"{white} - {black} {self.result}", *known]))

    @classmethod
    def _of_record(cls, record: Record, number: int) -> Self:
        start, *later = record.positions()
        line = Variation(start, list(map(Ply, [start, *later], later)))
        tags = {"Round": str(number), "White": record.players[0], "Black": record.players[1]}
        tags["Date"] = tag_date(record.date)
        if outcome := record.outcome or line.end.outcome:
            tags["Result"] = RESULTS[outcome.winners[0] if outcome.winners else 2]
            tags["Termination"] = next(
                (tag for cause, tag in _TERMINATIONS.items() if cause in outcome.reason), "normal"
            )
            (line.plies[-1] if line.plies else line).comments.append(outcome.reason)
        if start.chess960:
            tags["Variant"] = "Chess960"
        if start.chess960 or str(start) != start_fen():
            tags |= {"SetUp": "1", "FEN": str(start)}
        # The standard puts the tags beyond its roster in ASCII order.
        return cls(dict(sorted(tags.items())), line)

    def __str__(self) -> str:
        tags = [tag_line(name, value) for name, value in (_ROSTER | self.tags).items()]
        result = self.result if self.result in RESULTS else "*"
        return "\n".join([*tags, "", *_wrapped([*_words(self.main_line), result]), ""])


def _comment_words(comments: list[str]) -> Iterator[str]:
    """A comment is never broken, so that it reads back as it was. Braces cannot hold a brace."""
    for comment in comments:
        yield f"; {comment}\n" if "}" in comment else f"{{ {comment} }}"


def _words(variation: Variation) -> Iterator[str]:
    yield from _comment_words(variation.comments)
    interrupted = True
    for ply in variation.plies:
        yield f"{ply.label} {ply.move}" if interrupted or not ply.before.to_move else ply.move
        yield from (f"${glyph}" for glyph in ply.glyphs)
        yield from _comment_words(ply.comments)
        for alternative in ply.variations:
            yield from ("(", *_words(alternative), ")")
        interrupted = bool(ply.comments or ply.variations)


def _wrapped(words: list[str]) -> Iterator[str]:
    line = ""
    for word in words:
        if line and (line.endswith("\n") or len(line) + 1 + len(word) > _WIDTH):
            yield line.rstrip("\n")
            line = ""
        line = f"{line} {word}" if line else word
    yield line
