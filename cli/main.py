"""The entry points. Commands and games are imported only when they are run."""

import errno
import gc
import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

import click

from tenfold import TenfoldError, __version__
from tenfold.cli.dispatch import GameGroup
from tenfold.cli.overview import GAME_COMMANDS, OTHER_COMMANDS, help_text

BAD_INPUT, INTERRUPTED, CLOSED_PIPE, TERMINATED = 2, 130, 141, 143
_CONTEXT = {
    "help_option_names": ["-h", "--help"],
    "max_content_width": 100,
    # Click would take a joker `*` or a hidden tile `?` for a pattern of file names.
    "windows_expand_args": False,
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*GAME_COMMANDS, *OTHER_COMMANDS]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        name = cmd_name.lower().replace("analyse", "analyze")
        if name in GAME_COMMANDS:
            return GameGroup(name, help=GAME_COMMANDS[name])
        if name not in OTHER_COMMANDS:
            return None
        command: click.Command = import_module(f"tenfold.cli.{OTHER_COMMANDS[name][0]}").command
        return command

    def get_help(self, ctx: click.Context) -> str:
        return help_text()


@click.group("tenfold", cls=_Commands)
@click.version_option(__version__, message="tenfold %(version)s")
def root() -> None:
    """Its help is in `overview`."""


def run(command: click.Command, arguments: Sequence[str] | None = None) -> int:
    """Run a command, turn what goes wrong into one line, and return the exit status."""
    try:
        status = command.main(arguments, command.name, standalone_mode=False, **_CONTEXT)  # type: ignore[call-overload]
        sys.stdout.flush()
    except click.exceptions.NoArgsIsHelpError as request:
        click.echo(request.format_message())
        return BAD_INPUT
    except click.ClickException as error:
        return _fail(error.format_message())
    except TenfoldError as error:
        return _fail(str(error))
    except MemoryError:
        return _fail("there is not enough memory")
    except (click.Abort, KeyboardInterrupt):
        return INTERRUPTED
    except OSError as error:
        # Python would fail again when it flushes the output at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        return CLOSED_PIPE if _is_closed_pipe(error) else _fail(str(error))
    return status if isinstance(status, int) else 0


def _is_closed_pipe(error: OSError) -> bool:
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return on_windows or isinstance(error, BrokenPipeError)


def _fail(message: str) -> int:
    click.echo(f"error: {' '.join(message.splitlines())}", err=True)
    return BAD_INPUT


def _start(command: click.Command) -> NoReturn:
    # Our matrices are small: a pool of BLAS threads only slows the start and fights our own.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # A standard stream that was closed, as by `>&-`, is None.
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, os.fdopen(os.open(os.devnull, os.O_RDWR), mode))
    # Windows would write to a file or a pipe in a code page that lacks our boards' characters.
    encoding = "utf-8" if sys.platform == "win32" and not os.getenv("PYTHONIOENCODING") else None
    for stream, errors in ((sys.stdout, "replace"), (sys.stderr, "backslashreplace")):
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(encoding=encoding, errors=errors)
    terminated = False

    def terminate(number: int, frame: object) -> None:
        nonlocal terminated
        terminated = True
        raise KeyboardInterrupt

    signal.signal(signal.SIGTERM, terminate)
    if sys.platform == "win32":
        signal.signal(signal.SIGBREAK, terminate)
    status = run(command)
    # Python would search every module for garbage as it ends: a sixth of a short run.
    gc.freeze()
    sys.exit(TERMINATED if terminated else status)


def tenfold() -> NoReturn:
    _start(root)


def solve() -> NoReturn:
    _start(GameGroup("solve", help=GAME_COMMANDS["solve"]))


def analyze() -> NoReturn:
    _start(GameGroup("analyze", help=GAME_COMMANDS["analyze"]))


def uci() -> NoReturn:
    _start(import_module(f"tenfold.cli.{OTHER_COMMANDS['uci'][0]}").command)
