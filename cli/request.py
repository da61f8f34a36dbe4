"""What all commands about a position share: --position, --moves, --batch, --json and --svg."""

import functools
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar, cast

import click

from tenfold.cli import flags
from tenfold.cli.outputs import DRAWING, sparing
from tenfold.cli.terminal import print_json, wants_colour
from tenfold.errors import InputError, TenfoldError
from tenfold.toolkit.protocol.game import Game, Settings
from tenfold.toolkit.protocol.position import P
from tenfold.toolkit.protocol.reports import Analysis, Answer
from tenfold.toolkit.system.atomic import write_text
from tenfold.toolkit.system.progress import progress_bar
from tenfold.toolkit.system.text import read_lines, tidy
from tenfold.toolkit.system.workers import Workers

A = TypeVar("A", bound=Answer)
# From a line of a batch straight to its line of JSON, or to None for the usual way.
Shortcut = Callable[[str], str | None]


def board_with_best_move(answer: Answer) -> str:
    has_move = isinstance(answer, Analysis) and answer.moves
    return answer.position.svg(answer.best.move if has_move else None)  # type: ignore[attr-defined]


def _verdicts(game: Game[Any], analysis: Analysis) -> Iterator[str]:
    """Say how each of the user's own moves compares with the best."""
    from tenfold.toolkit.protocol.parts import narration_of

    named, best = functools.partial(narration_of(game).show_move, analysis.position), analysis.best
    intervals = {each.move: getattr(each, "loss_interval", None) for each in analysis.moves}
    for played in analysis.played:
        own = f"Your move, {named(played.move)},"
        if played.move == best.move:
            yield f"* {own} is the best."
        elif not played.loss:
            yield f"* {own} is as good as the best."
        elif (interval := intervals[played.move]) is not None:
            yield f"* {own} loses {played.loss:.3f} ±{interval:.3f} against {named(best.move)}."
        else:
            yield (
                f"* {own} ranks {played.rank or 'lower'}: {game.show_value(played.value)}, "
                f"against {game.show_value(best.value)} for {named(best.move)}."
            )


@dataclass(frozen=True)
class Request(Generic[P]):
    game: Game[P]
    settings: Settings
    notation: str | None
    moves: str | None
    batch: str | None
    as_json: bool
    svg: str | None
    workers: Workers
    typed: Settings = field(default_factory=dict, kw_only=True)  # those on the command line
    _warned: set[str] = field(default_factory=set, kw_only=True)

    @property
    def for_people(self) -> bool:
        return not self.as_json and self.batch is None

    @property
    def search_threads(self) -> int:
        """The threads of one search. A batch spends its threads on separate positions."""
        return 1 if self.batch is not None else self.workers.threads or 1

    def position(self, notation: str | None) -> P:
        game = self.game
        start = (
            game.start(self.settings) if notation is None else game.parse(notation, self.settings)
        )
        if self.typed and notation is not None:
            self._warn(flags.overruled(game, start, self.typed))
        for move in game.split_moves(tidy(self.moves)) if self.moves else ():
            start = start.play(move)
        return start

    def _warn(self, warnings: list[str]) -> None:
        for warning in warnings:
            if warning not in self._warned:
                self._warned.add(warning)
                click.echo(warning, err=True)

    def answer(
        self,
        compute: Callable[[P], A],
        show: Callable[[A, bool], str],
        draw: Callable[[A], str] = board_with_best_move,
        shortcut: Shortcut | None = None,
    ) -> None:
        """Compute and print each position's answer. `show` is told whether to use colour."""
        if self.batch is not None:
            self._answer_batch(self.batch, compute, shortcut)
            return
        with sparing(self.svg, "--svg", DRAWING):
            answer = compute(self.position(self.notation))
            if self.svg is not None:
                write_text(self.svg, draw(answer))
        if self.as_json:
            print_json(answer.to_json())
        else:
            click.echo(show(answer, wants_colour()))
            if isinstance(answer, Analysis) and answer.played:
                click.echo("\n" + "\n".join(_verdicts(self.game, answer)))

    def _answer_batch(
        self, source: str, compute: Callable[[P], A], shortcut: Shortcut | None
    ) -> None:
        if self.notation is not None or self.svg is not None:
            raise InputError("--batch goes with neither --position nor --svg")

        def answer_line(line: tuple[int, str]) -> dict[str, Any]:
            try:
                return compute(self.position(line[1])).to_json()
            except TenfoldError as error:
                return {"line": line[0], "error": str(error)}

        failed = False
        with progress_bar(self.game.name, None, "positions") as advance:
            if shortcut is None:
                answers = self.workers.map(answer_line, _numbered_lines(source))
            else:
                answers = (answer_line(line) for line in _left_over(source, shortcut, advance))
            for answer in answers:
                failed |= "error" in answer
                print_json(answer)
                advance(1)
        if failed:
            raise click.exceptions.Exit(2)


def _left_over(
    source: str, shortcut: Shortcut, advance: Callable[[int], object]
) -> Iterator[tuple[int, str]]:
    """Print what the shortcut answers, many lines at a time, and yield the other lines."""
    held: list[str] = []

    def write() -> None:
        text, count = "".join(held), len(held)
        held.clear()
        try:
            sys.stdout.write(text)
            sys.stdout.flush()
        except OSError as error:
            raise _CannotWriteError from error
        advance(count)

    try:
        for number, line in enumerate(read_lines(source, before_waiting=write), 1):
            try:
                answer = shortcut(line)
            except TenfoldError:
                answer = None
            if answer is not None:
                held.append(answer)
            elif line.strip():
                write()
                yield number, line
        write()
    except _CannotWriteError as error:
        raise cast(OSError, error.__cause__) from None


class _CannotWriteError(Exception):
    """Carries an error of the output past the reader, which would take it for its own."""


def _numbered_lines(source: str) -> Iterator[tuple[int, str]]:
    return ((number, line) for number, line in enumerate(read_lines(source), 1) if line.strip())


def position_command(game: Game[Any]) -> Callable[[Callable[..., None]], click.Command]:
    """Make a command of `function(request, **its own options)`."""

    def decorate(function: Callable[..., None]) -> click.Command:
        @functools.wraps(function)
        def command(**arguments: Any) -> None:
            settings = flags.take_settings(game, arguments)
            request = Request(
                game,
                settings,
                notation=arguments.pop("position"),
                workers=Workers(arguments.pop("threads"), arguments.pop("scheduler")),
                typed=flags.typed_settings(settings),
                **{name: arguments.pop(name) for name in ("moves", "batch", "as_json", "svg")},
            )
            function(request, **arguments)

        shared = flags.together(
            click.option("--position", "-p", metavar="P", help="Default: the start."),
            click.option("--moves", metavar="MOVES", help="Moves to play from the position first."),
            flags.setting_flags(game),
            click.option("--batch", metavar="FILE", help="A position a line; - is standard input."),
            flags.json_flag,
            click.option("--svg", metavar="FILE", help="Draw the answer."),
            flags.worker_flags,
        )
        return click.command(game.name)(shared(command))

    return decorate
