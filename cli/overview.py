"""The commands that there are, and the help that lists them."""

GAME_COMMANDS = {
    "solve": "Give the exact answer, or say that it is out of reach.",
    "analyze": "Rank the moves of a position.",
    "perft": "Count move paths.",
    "train": "Learn a network from self-play.",
    "tune": "Tune the search of chess or checkers by self-play.",
    "match": "Play engine against engine, with a confidence interval.",
}
# Name: the module of `tenfold.cli` that holds its `command`, and its line in the help.
OTHER_COMMANDS = {
    "play": ("play", "Play in the terminal."),
    "serve": ("web.serve", "Play and analyse in the browser."),
    "bench": ("bench", "Measure each engine's speed."),
    "review": ("review", "Mark the errors in recorded games."),
    "tables": ("tables", "List, build and delete computed tables."),
    "uci": ("games.chess_uci", "Speak the UCI protocol, for chess programs."),
}
_HEAD = """\
Usage: tenfold [OPTIONS] COMMAND [ARGS]...

  Solve, analyse, review and play ten classic board games and Rummikub.

Options:
  --version   Show the version and exit.
  -h, --help  Show this message and exit.

Commands:"""


def help_text() -> str:
    summaries = GAME_COMMANDS | {name: line for name, (_, line) in OTHER_COMMANDS.items()}
    return "\n".join([_HEAD, *(f"  {name:8} {line}" for name, line in summaries.items())])
