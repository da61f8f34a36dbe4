"""`tenfold tables`."""

from pathlib import Path

import click

from tenfold.cli import flags
from tenfold.cli.dispatch import GameGroup
from tenfold.cli.terminal import print_json, table
from tenfold.toolkit.protocol.registry import find_entry
from tenfold.toolkit.system.atomic import discard
from tenfold.toolkit.system.tables import cache_folder, stored_tables


@click.group("tables", invoke_without_command=True)
@click.pass_context
def command(context: click.Context) -> None:
    """List, build and delete computed tables."""
    if context.invoked_subcommand is None:
        context.invoke(list_tables)


def _tables_of(game: str | None) -> list[Path]:
    return stored_tables("*" if game is None else find_entry(game).name)


@command.command("list")
@click.argument("game", required=False)
@flags.json_flag
def list_tables(game: str | None, as_json: bool) -> None:
    """List the tables in the cache folder."""
    found = [(path.parent.name, path.stem, path.stat().st_size) for path in _tables_of(game)]
    if as_json:
        for owner, name, size in found:
            print_json({"game": owner, "table": name, "bytes": size})
        return
    if found:
        rows = [(owner, name, f"{size:,}") for owner, name, size in found]
        click.echo(table(("game", "table", "bytes"), rows, right={2}))
    click.echo(f"{len(found)} tables in {cache_folder()}")


@command.command("delete")
@click.argument("game", required=False)
@click.option("--all", "every_game", is_flag=True, help="Delete the tables of every game.")
def delete_tables(game: str | None, every_game: bool) -> None:
    """Delete a game's tables."""
    if (game is None) != every_game:
        raise click.UsageError("name one game, or give --all")
    paths = _tables_of(game)
    for path in paths:
        discard(path)
    click.echo(f"Deleted {len(paths)} tables.")


command.add_command(GameGroup("build", help="Build a game's tables now.", job="tables"))
