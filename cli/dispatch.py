"""Finding the command for `COMMAND GAME`."""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

import click

from tenfold import InputError, load_game
from tenfold.toolkit.protocol.registry import GAMES, entries, find_entry

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

# The module of `tenfold.cli` whose `NAME_command(game)` serves a game with no command of its own.
_GENERIC = {
    "analyze": "generic",
    "perft": "generic",
    "match": "match",
    "play": "play",
    "tune": "tune",
}
_LACKS = {
    "solve": "has no exact solver; `analyze` ranks its moves",
    "train": "has no network to train",
    "tables": "has no tables to build",
}


def _refuse_clash(command: click.Command, game: str, job: str) -> None:
    """A plug-in's option with the name of one of the command's would take its value."""
    taken: set[str | None] = set()
    for parameter in command.params:
        words = {parameter.name, *parameter.opts}
        if words & taken:
            name = parameter.opts[0].lstrip("-")
            raise InputError(f"{game} must rename its option '{name}', which `{job}` has too")
        taken |= words


class GameGroup(click.Group):
    """A command whose subcommands are the games."""

    def __init__(self, name: str, job: str | None = None, **details: Any) -> None:
        super().__init__(name, subcommand_metavar="GAME [OPTIONS]", **details)
        self._job = job or name

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [entry.name for entry in entries()]

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list["CompletionItem"]:
        from click.shell_completion import CompletionItem

        fitting = (entry for entry in entries() if entry.name.startswith(incomplete))
        return [CompletionItem(entry.name, help=entry.title) for entry in fitting]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        entry = find_entry(cmd_name)
        module = f"tenfold.cli.games.{entry.package}"
        has_module = entry in GAMES and find_spec(module)
        own = getattr(import_module(module), self._job, None) if has_module else None
        if isinstance(own, click.Command):
            return own
        if self._job not in _GENERIC:
            raise InputError(f"{entry.name} {_LACKS[self._job]}")
        make = getattr(import_module(f"tenfold.cli.{_GENERIC[self._job]}"), f"{self._job}_command")
        command: click.Command = make(load_game(entry.name))
        _refuse_clash(command, entry.name, self._job)
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        try:
            return args[0], self.get_command(ctx, args[0]), args[1:]
        except InputError:
            if ctx.resilient_parsing:  # shell completion
                return None, None, args[1:]
            raise

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Games"):
            formatter.write_dl([(entry.name, entry.title) for entry in entries()])
