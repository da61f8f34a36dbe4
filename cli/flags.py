"""The options that many commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from tenfold.errors import InputError, quoted
from tenfold.toolkit.protocol.game import Game, Settings
from tenfold.toolkit.protocol.options import Option, Setting
from tenfold.toolkit.system.ranges import MAX_THREADS
from tenfold.toolkit.system.text import read_text

Command = TypeVar("Command", bound=Callable[..., Any])
Decorator = Callable[[Any], Any]

MAX_OPTION_FILE = 1_000_000


def together(*decorators: Decorator) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


json_flag = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
seed_flag = click.option("--seed", type=click.IntRange(0, 2**63 - 1), default=0, metavar="N")
threads_flag = click.option(
    "--threads",
    type=click.IntRange(1, MAX_THREADS),
    metavar="N",
    help="Default: one for a single search, every core for independent work.",
)
worker_flags = together(
    threads_flag,
    click.option("--scheduler", metavar="ADDRESS", help="Run independent work on a Dask cluster."),
)
depth_flag = click.option("--depth", type=int, metavar="N", help="How far to search.")
time_flag = click.option("--time", type=float, metavar="SECONDS", help="How long to search.")
top_flag = click.option(
    "--top", type=int, default=5, show_default=True, metavar="K", help="Moves to rank; 0 for all."
)
play_flag = click.option(
    "--play",
    multiple=True,
    metavar="MOVE",
    help="Your own move, to be searched in full and marked beside the best. May be repeated.",
)
network_flag = click.option(
    "--network", metavar="FILE", help="A network from `train`, in place of ours."
)
search_flags = together(depth_flag, time_flag, top_flag, seed_flag)
clock_flag = click.option(
    "--clock", metavar="S+S", help="Seconds for the game and for each move: 5+0.05."
)


def two_numbers(text: str | None, separator: str, example: str) -> tuple[float, float] | None:
    if text is None:
        return None
    first, _, second = text.partition(separator)
    try:
        return float(first), float(second or 0)
    except ValueError:
        raise InputError(f"{quoted(text)} should be written like {example}") from None


def read_clock(text: str | None) -> tuple[float, float] | None:
    return two_numbers(text, "+", "--clock 5+0.05")


def _setting_flag(option: Option) -> Decorator:
    flag = "--" + option.name.replace("_", "-")
    if isinstance(option.default, bool):
        spelling = f"{flag}/--no-{flag[2:]}" if option.default else flag
        return click.option(spelling, is_flag=True, default=option.default, help=option.help)
    metavar = "|".join([*option.choices, *(["FILE"] if option.from_file else [])]) or None
    default = "" if option.default is None else f"  [default: {option.default}]"
    return click.option(flag, metavar="N" if option.bounds else metavar, help=option.help + default)


def setting_flags(game: Game[Any]) -> Callable[[Command], Command]:
    """One flag for each of the game's options. `take_settings` collects them."""
    return together(*map(_setting_flag, game.options))


def take_settings(game: Game[Any], arguments: dict[str, Any]) -> dict[str, Setting]:
    """Remove the game's options from a command's arguments, and return them checked."""
    given = {option.name: _read(option, arguments.pop(option.name)) for option in game.options}
    return game.settings(**given)


def typed_settings(settings: Settings) -> Settings:
    """Keep the settings that are on the command line, and not left to their defaults."""
    source = click.get_current_context().get_parameter_source
    typed = click.core.ParameterSource.COMMANDLINE
    return {name: value for name, value in settings.items() if source(name) == typed}


def overruled(game: Game[Any], position: Any, asked: Settings) -> list[str]:
    """Return a warning for each setting that was asked for, but that the position has otherwise."""
    fixed = game.fixed_settings(position) if asked else {}
    return [
        f"warning: --{name.replace('_', '-')} is ignored, since the position has its own: "
        + {"True": "on", "False": "off"}.get(str(fixed[name]), str(fixed[name]))
        for name, value in asked.items()
        if fixed.get(name, value) != value
    ]


def _read(option: Option, value: Any) -> Any:
    if not option.from_file or value is None:
        return value
    if value.strip().lower() in option.choices:
        return value.strip().lower()
    if value != "-" and not Path(value).exists():
        names = ", ".join(option.choices)
        raise InputError(
            f"{option.name} must be {names} or a file; {quoted(value, 200)} is neither"
        )
    return read_text(value, MAX_OPTION_FILE)
