"""Printing for people."""

import json
import os
import re
import sys
from collections.abc import Collection, Sequence

_STYLE = re.compile(r"\x1b\[[0-9;]*m")


def wants_colour() -> bool:
    wanted = sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.getenv("TERM") != "dumb"
    if sys.platform == "win32" and wanted:
        from tenfold.cli.windows_console import enable_colour

        return enable_colour(sys.stdout)
    return wanted


def print_json(value: object) -> None:
    """Print a line of ASCII at once, since a program may be waiting for it."""
    # Here, so that only `--json` loads it. `json` would take longer than many an analysis.
    import orjson

    try:
        line = orjson.dumps(value, option=orjson.OPT_APPEND_NEWLINE).decode("ascii")
    except (TypeError, UnicodeDecodeError):  # a count beyond 64 bits, or a name to escape
        line = json.dumps(value, separators=(",", ":")) + "\n"
    sys.stdout.write(line)
    sys.stdout.flush()


def printable(text: str) -> str:
    """Keep a name from a file from sending control codes to the terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def table(header: Sequence[str], rows: Sequence[Sequence[str]], right: Collection[int] = ()) -> str:
    """Align columns: to the left, but for those numbered in `right`."""
    lines = [header, *rows]
    widths = [max(map(_width, column)) for column in zip(*lines, strict=True)]

    def padded(column: int, cell: str) -> str:
        padding = " " * (widths[column] - _width(cell))
        return padding + cell if column in right else cell + padding

    return "\n".join("  ".join(map(padded, range(len(line)), line)).rstrip() for line in lines)


def _width(cell: str) -> int:
    return len(_STYLE.sub("", cell))
