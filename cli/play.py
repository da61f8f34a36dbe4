"""`tenfold play`: who sits where, and where the game is kept."""

import os
import secrets
from datetime import datetime
from pathlib import Path
from typing import Any

import click
from platformdirs import user_data_path

from tenfold.cli import flags
from tenfold.cli.dispatch import GameGroup
from tenfold.cli.match import players_help
from tenfold.cli.table_talk import HUMAN, TableTalk
from tenfold.errors import InputError, StorageError
from tenfold.toolkit.protocol.game import Game
from tenfold.toolkit.protocol.parts import preset
from tenfold.toolkit.records.record import Record
from tenfold.toolkit.records.saved import SUFFIX, check_suffix, load_games
from tenfold.toolkit.system.atomic import holds_data

DEFAULT_LEVEL = 3

_session_flags = flags.together(
    click.option(
        "--resume",
        is_flag=False,
        flag_value="",
        metavar="[FILE]",
        help="Go on with a saved game; by default the last one played without --save.",
    ),
    click.option("--save", metavar="FILE", help="Where to keep the game after every move."),
    click.option("--manual-dice", is_flag=True, help="Type in the rolls of a real board."),
    click.option("--tutor", is_flag=True, help="Stop at an error, and offer to take it back."),
    click.option(
        "--timer",
        type=click.FloatRange(0.1, 86_400),
        metavar="SECONDS",
        help="A person's time for a turn, where the rules have a penalty for overstepping it.",
    ),
)


def _games_folder() -> Path:
    if chosen := os.environ.get("TENFOLD_GAMES"):
        return Path(chosen).expanduser()
    return user_data_path("tenfold", appauthor=False) / "games"


def _new_path(game: str) -> Path:
    folder = _games_folder()
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise StorageError(f"cannot make {folder}: {error.strerror}; give --save FILE") from error
    return folder / f"{game}-{datetime.now():%Y%m%d-%H%M%S}-{secrets.token_hex(2)}{SUFFIX}"


def _unused(save: str, game: str) -> Path:
    if check_suffix(game, save):
        raise InputError(f"--save keeps a {SUFFIX} file; type `save {save}` in the game to export")
    if holds_data(save):
        raise InputError(f"{save} exists; go on with it by --resume, or choose another name")
    return Path(save)


def _resume(game: str | None, resume: str, save: str | None, **manner: Any) -> None:
    if resume == "-":
        raise InputError("--resume takes a file, since the moves come from standard input")
    if not resume:
        kept = list(_games_folder().glob(f"{game or '*'}-[0-9]*{SUFFIX}"))
        if not kept:
            raise InputError(f"there is no saved game in {_games_folder()}; name a file")
        resume = str(max(kept, key=lambda path: path.stat().st_mtime))
    record, *others = load_games(resume)
    if game not in (None, record.game):
        raise InputError(f"{resume} is a game of {record.game}, not of {game}")
    if others:
        raise InputError(f"{resume} holds {len(others) + 1} games; --resume takes a file of one")
    path = Path(resume) if save in (None, resume) else _unused(str(save), record.game)
    TableTalk(record, path, resumed=True, **manner).run()


def play_command(game: Game[Any]) -> click.Command:
    explanation = (
        "Play in the terminal. Name a PLAYER for each seat; by default you have the first, and "
        f"the engine the others.\n\n{players_help(game)}\n"
        f"  {HUMAN:<18}a person, or {HUMAN}:name=Ann"
    )

    @click.command(game.name, help=explanation)
    @click.argument("seated", metavar="[PLAYER]...", nargs=-1)
    @click.option(
        "--level",
        type=click.IntRange(1, len(game.levels)),
        metavar="N",
        help=f"The engine's strength in the seats left over.  [default: {DEFAULT_LEVEL}]",
    )
    @click.option("--position", "-p", metavar="P", help="Default: the start.")
    @flags.setting_flags(game)
    @click.option("--seed", type=click.IntRange(0, 2**63 - 1), metavar="N", help="Fix the dice.")
    @_session_flags
    def play(
        seated: tuple[str, ...], level: int | None, position: str | None, **given: Any
    ) -> None:
        if len(seated) > 1 and given.get("players", "") is None:
            given["players"] = len(seated)
        settings, seed = flags.take_settings(game, given), given.pop("seed")
        if given["resume"] is not None:
            if seated or (level, position, seed) != (None,) * 3 or settings != game.settings():
                raise InputError("a resumed game keeps its players, position, rules and dice")
            _resume(game.name, **given)
            return
        if position is None:
            settings = game.settings(**preset(game, settings))
            start = game.start(settings)
        else:
            start = game.parse(position, settings)
            for warning in flags.overruled(game, start, flags.typed_settings(settings)):
                click.echo(warning, err=True)
        seats = len(start.seats)
        if len(seated) > seats:
            raise InputError(f"{len(seated)} players are named, but the seats number {seats}")
        record = Record(
            game=game.name,
            settings=settings,
            start=str(start),
            players=(*(seated or [HUMAN]), *[f"level{level or DEFAULT_LEVEL}"] * seats)[:seats],
            seed=secrets.randbits(48) if seed is None else seed,
        )
        path = _unused(given["save"], game.name) if given["save"] else _new_path(game.name)
        TableTalk(
            record,
            path,
            manual_dice=given["manual_dice"],
            timer=given["timer"],
            tutor=given["tutor"],
        ).run()

    return play


@click.group("play", cls=GameGroup, invoke_without_command=True, no_args_is_help=True)
@_session_flags
@click.pass_context
def command(context: click.Context, /, **given: Any) -> None:
    """Play in the terminal."""
    if context.invoked_subcommand is not None:
        if any(value not in (None, False) for value in given.values()):
            raise InputError("options go after the game's name")
    elif given["resume"] is None:
        raise InputError("name a game, or give --resume")
    else:
        _resume(None, **given)
