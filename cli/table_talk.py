"""The conversation of a game in the terminal. It holds no rules."""

import contextlib
import os
import textwrap
from collections.abc import Callable
from functools import partial
from pathlib import Path
from time import monotonic
from typing import Any

import click

from tenfold.cli.generic import moves_table
from tenfold.cli.prompts import QuitError, TimeUpError, ask
from tenfold.cli.terminal import printable, wants_colour
from tenfold.errors import InputError, StorageError, TenfoldError, quoted
from tenfold.toolkit.matches.session import Session
from tenfold.toolkit.players.agents import PYTHON
from tenfold.toolkit.players.standard import make_player
from tenfold.toolkit.protocol.companion import Companion
from tenfold.toolkit.protocol.limits import Limits
from tenfold.toolkit.protocol.parts import (
    Drafting,
    SecretDraws,
    TurnTimer,
    narration_of,
)
from tenfold.toolkit.protocol.player import Player, PlayerFailedError, PlayerSpec
from tenfold.toolkit.protocol.position import Outcome
from tenfold.toolkit.protocol.registry import load_game
from tenfold.toolkit.protocol.resigning import RESIGN, read_resignation, resigning_of
from tenfold.toolkit.records.record import Record
from tenfold.toolkit.records.saved import save_games
from tenfold.toolkit.system.atomic import holds_data

HUMAN = "human"
_HELP = "Type a move, or: hint, undo, moves, board, rules, save [FILE], resign, quit."
_QUITS = ("quit", "exit")
_TAKES_BACK = dict.fromkeys(("", "y", "yes", "undo"), True) | dict.fromkeys(("n", "no"), False)
_HINT = Limits(top=3)


class TableTalk:
    def __init__(
        self,
        record: Record,
        path: Path,
        *,
        manual_dice: bool,
        timer: float | None,
        tutor: bool = False,
        resumed: bool = False,
    ) -> None:
        self._game = load_game(record.game)
        self._session = Session(self._game, record)
        self._specs = [PlayerSpec.parse(player) for player in record.players]
        self._people = [seat for seat, spec in enumerate(self._specs) if spec.name == HUMAN]
        self._path, self._manual_dice, self._timer = path, manual_dice, timer
        self._tutor = tutor
        self._companion = self._game if isinstance(self._game, Companion) else None
        # The seats whose hands are not seen, so that a person reports their moves.
        self._followed: set[int] = set()
        self._engines: dict[int, Player[Any]] = {}
        self._viewer = self._people[0] if self._people else None
        self._turn_ends: float | None = None
        self._last_seat: int | None = None
        self._written = {os.path.realpath(path)}
        for seat, spec in enumerate(self._specs):
            if seat in self._people:
                spec.allow("name")
            elif resumed and "path" in spec.settings:
                # A file from someone else must not choose a program for us to run.
                raise InputError("a game against an external program cannot be resumed")

    def run(self) -> None:
        with contextlib.ExitStack() as stack:
            for seat, spec in enumerate(self._specs):
                if seat not in self._people:
                    engine = self._engines[seat] = make_player(self._game, spec)
                    stack.callback(engine.close)
                    engine.new_game()
            save_games(self._path, [self._session.record])
            stack.callback(lambda: click.echo(f"The game is saved in {self._path}"))
            if self._people or self._manual_dice:
                self._help()
            with contextlib.suppress(QuitError):
                while (outcome := self._session.outcome) is None:
                    played = len(self._session.moves)
                    self._next_event()
                    self._keep()
                    if len(self._session.moves) > played:
                        self._tell()
                self._announce(outcome)

    def _keep(self) -> None:
        try:
            save_games(self._path, [self._session.record])
        except StorageError as error:
            click.echo(f"warning: {error}; type `save FILE` to keep the game elsewhere", err=True)

    def _tell(self) -> None:
        """Say what the last move or chance event did."""
        words, (before, after) = narration_of(self._game), self._session.positions[-2:]
        names = [self._name(seat) for seat in range(len(before.seats))]
        if sentence := words.tell(before, self._session.moves[-1], names, self._viewer):
            click.echo(sentence)
        if words.ends_game(before, after) and not isinstance(self._game, SecretDraws):
            self._show_board()
        if remark := words.remark(before, after):
            click.echo(f"\n{remark}\n")

    def _rules(self) -> None:
        rules = narration_of(self._game).rules_in_short(self._session.record.settings)
        paragraphs = (textwrap.fill(paragraph, 90) for paragraph in rules)
        click.echo("\n\n".join(paragraphs) or "This game does not give its rules.")

    def _name(self, seat: int) -> str:
        spec = self._specs[seat]
        who = spec.settings.get("name") if seat in self._people else spec.name
        who = spec.settings.get("name") if seat in self._followed else who
        return printable(self._session.position.seats[seat] + (f" ({who})" if who else ""))

    def _help(self) -> None:
        click.echo(f"{_HELP}\n{self._game.move_help}".rstrip())

    def _next_event(self) -> None:
        session, seat = self._session, self._session.position.to_move
        if seat != self._last_seat:
            self._last_seat, self._turn_ends = seat, None
        self._followed.discard(seat)
        if self._companion and self._companion.is_unseen(session.position):
            self._follow(self._companion, seat)
        elif session.position.chances() and self._manual_dice and self._companion:
            self._converse(f"{self._name(seat)}, {self._companion.ask_draws(session.position)}")
        elif session.position.chances() and self._manual_dice:
            self._converse(f"{self._name(seat)}, what came up")
        elif session.position.chances():
            session.roll()
        elif seat in self._people:
            self._human_turn(seat)
        elif self._specs[seat].name == PYTHON:
            self._agent_turn(seat)
        else:
            session.play(session.ask(self._engines[seat]))

    def _agent_turn(self, seat: int) -> None:
        """A user's agent that fails forfeits, as in a match."""
        try:
            self._session.play(move := self._session.ask(self._engines[seat]))
        except PlayerFailedError as failure:
            click.echo(printable(str(failure)))
            self._session.forfeit(failure.cause)
        except InputError as error:
            click.echo(printable(f"{self._name(seat)} played {quoted(move)}: {error}"))
            self._session.forfeit("illegal move")

    def _follow(self, companion: Companion[Any], seat: int) -> None:
        """Take the turn of someone at a real table whose hand we do not see."""
        self._followed.add(seat)
        self._viewer = None if self._viewer == seat else self._viewer
        if self._session.position.chances():
            self._session.play(companion.read_draws(self._session.position, "")[0])
        else:
            self._show_board()
            self._converse(f"What did {self._name(seat)} do")

    def _human_turn(self, seat: int) -> None:
        position = self._session.position
        if seat != self._viewer:
            was_viewed, self._viewer = self._viewer is not None, seat
            if was_viewed and isinstance(self._game, SecretDraws):
                click.clear()
                ask(f"Pass the screen to {self._name(seat)}, and press Enter")
        if list(position.legal_moves()) == ["pass"]:
            self._session.play("pass")
            return
        self._show_board()
        penalty = self._game.timeout_move(position) if isinstance(self._game, TurnTimer) else None
        if self._timer is not None and penalty is None:
            click.echo("warning: these rules have no time penalty, so --timer is off", err=True)
            self._timer = None
        if self._timer is None or penalty is None:
            self._converse(self._name(seat))
            return
        self._turn_ends = self._turn_ends or monotonic() + self._timer
        try:
            self._converse(self._name(seat), timed=True)
        except TimeUpError:
            click.echo(f"\nTime is up: {self._session.play(penalty)}")

    def _show_board(self) -> None:
        position = self._session.position
        if self._viewer is not None and position.outcome is None:
            position = position.seen_by(self._viewer)
        click.echo(f"\n{position.text(wants_colour())}\n")

    def _announce(self, outcome: Outcome) -> None:
        self._show_board()
        winners = " and ".join(map(self._name, outcome.winners))
        verdict = (
            f"{winners} {'win' if len(outcome.winners) > 1 else 'wins'}" if winners else "No winner"
        )
        click.echo(printable(f"Game over: {outcome.reason}. {verdict}."))
        if any(abs(score) > 1 for score in outcome.scores):
            scores = (f"{self._name(seat)} {score:+g}" for seat, score in enumerate(outcome.scores))
            click.echo("Score: " + ", ".join(scores))

    def _converse(self, prompt: str, timed: bool = False) -> None:
        """Answer what is typed, until the position changes."""
        commands: dict[str, Callable[[], object]] = {
            "hint": self._hint,
            "undo": self._undo,
            "moves": self._list_moves,
            "board": self._show_board,
            "rules": self._rules,
            "help": self._help,
        }
        played, legal = len(self._session.moves), self._session.position.legal_moves()
        # Where a move is drafted, finding that there is none is part of the game.
        forced = legal[0] if len(legal) == 1 and not isinstance(self._game, Drafting) else ""
        prompt += f" [Enter: {forced}]" if forced else ""
        while len(self._session.moves) == played and self._session.outcome is None:
            until = self._turn_ends if timed else None
            left = "" if until is None else f" [{max(0.0, until - monotonic()):.0f} s]"
            typed = ask(prompt + left, until) or forced
            word, _, rest = typed.partition(" ")
            try:
                if typed.lower() in _QUITS:
                    raise QuitError
                if word.lower() in ("save", "save!"):
                    self._save_as(rest.strip().strip("\"'"), overwrite=word.endswith("!"))
                elif typed.lower() in commands:
                    commands[typed.lower()]()
                elif word.lower() == RESIGN:
                    self._resign(typed)
                elif self._companion and self._session.position.chances():
                    for event in self._companion.read_draws(self._session.position, typed):
                        self._session.play(event)
                elif typed and not self._is_taken_back(typed):
                    self._session.play(typed)
            except TenfoldError as error:
                click.echo(f"error: {error}")

    def _resign(self, typed: str) -> None:
        position = self._session.position
        if position.to_move not in self._people:
            raise InputError("only a person resigns, and on his or her own turn")
        way = read_resignation(self._game, position, typed)
        if self._engines and (objection := resigning_of(self._game).objection(position, way)):
            click.echo(objection)
        else:
            self._session.resign(way)

    def _is_taken_back(self, typed: str) -> bool:
        """Let the tutor stop a move that is an error, and ask whether it is to stand."""
        position = self._session.position
        if not self._tutor or position.chances() or position.to_move in self._followed:
            return False
        from tenfold.toolkit.records.tutor import find_error

        asked = monotonic()
        error = find_error(self._game, self._session.record.settings, position, typed)
        if error is None:
            return False
        named = partial(narration_of(self._game).show_move, position)
        click.echo(
            f"Tutor: {named(error.move)} is {'an' if error.mark == 'inaccuracy' else 'a'} "
            f"{error.mark}; it loses {error.loss:.3f}."
        )
        prompt = "Take it back? yes [Enter], no, or hint"
        while (answer := ask(prompt).lower()) not in _TAKES_BACK:
            if answer in _QUITS:
                raise QuitError
            if answer == "hint":
                click.echo(f"Better is {named(error.best)}")
        if self._turn_ends is not None:  # the tutor's time is not the player's
            self._turn_ends += monotonic() - asked
        if _TAKES_BACK[answer]:
            click.echo(f"Took back {named(error.move)}")
        return _TAKES_BACK[answer]

    def _hint(self) -> None:
        position = self._session.position
        analysis = self._game.analyze(position.seen_by(position.to_move), _HINT)
        click.echo(moves_table(self._game, analysis) or "Chance decides this.")

    def _list_moves(self) -> None:
        position = self._session.position
        events = position.legal_moves() or [event for event, _ in position.chances()]
        if any("," in event for event in events):
            click.echo("\n".join(events))
        else:
            unbroken = (event.replace(" ", "\xa0") for event in events)
            click.echo(
                textwrap.fill(", ".join(unbroken), 90, break_on_hyphens=False).replace("\xa0", " ")
            )

    def _undo(self) -> None:
        """Go back to the last thing that a person typed."""
        for index, position in reversed(list(enumerate(self._session.positions[:-1]))):
            chose = position.to_move in self._people and list(position.legal_moves()) != ["pass"]
            is_unseen = self._companion is not None and self._companion.is_unseen(position)
            if self._manual_dice and not is_unseen if position.chances() else chose or is_unseen:
                click.echo(f"Took back {self._session.moves[index]}")
                self._session.rewind(index)
                return
        raise InputError("there is no move to take back")

    def _save_as(self, name: str, overwrite: bool) -> None:
        if "\0" in name:
            raise InputError(f"{quoted(name)} is no file name")
        # pathlib raises where this function does not: on an unknown ~user.
        path = Path(os.path.expanduser(name)) if name else self._path  # noqa: PTH111
        if not overwrite and os.path.realpath(path) not in self._written and holds_data(path):
            raise InputError(f"{path} exists; type `save! {name}` to replace it")
        save_games(path, [self._session.record])
        self._written.add(os.path.realpath(path))
        click.echo(f"Saved in {path}")
