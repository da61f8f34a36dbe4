"""`tenfold review`."""

import contextlib
import glob
import os
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

import click

from tenfold.cli import flags
from tenfold.cli.outputs import PAGE, sparing
from tenfold.cli.review_text import review_text, summary_text
from tenfold.cli.terminal import print_json, printable, wants_colour
from tenfold.errors import FileFormatError, InputError
from tenfold.toolkit.protocol.limits import Limits
from tenfold.toolkit.records.review_files import Selection, review_found, seats_of
from tenfold.toolkit.records.reviews import GameReview
from tenfold.toolkit.system.atomic import atomic_writer
from tenfold.toolkit.system.progress import progress_bar
from tenfold.toolkit.system.text import counted
from tenfold.toolkit.system.workers import Workers


class _UnwrittenError(Exception):
    """Leaves an atomic writer so that its file stays as it was."""


@dataclass(repr=False, eq=False)
class _Run:
    """One run of the command: where its answers go, and how it has fared."""

    as_json: bool
    html: str | None
    output: str | None
    player: str | None
    title: str
    reviewed: int = 0
    damaged: int = 0
    interrupted: bool = False

    def report(self, error: FileFormatError) -> None:
        self.damaged += 1
        click.echo(f"error: {printable(str(error))}", err=True)

    def summarize(self, paths: tuple[str, ...], **options: Any) -> None:
        from tenfold.toolkit.records.season import SummaryInterrupted, summarize_files

        try:
            summaries = summarize_files(paths, player=self.player, on_error=self.report, **options)
        except SummaryInterrupted as interruption:
            summaries, self.interrupted = interruption.summaries, True
        self.reviewed = len(summaries)
        if self.html and summaries:
            with atomic_writer(self.html) as page:
                _write(page, _page().head(self.title))
                _write(page, "".join(map(_page().summary_section, summaries)))
        for summary in summaries:
            if self.as_json:
                print_json(summary.to_json())
            else:
                click.echo(summary_text(summary, wants_colour()))

    def review(self, selection: Selection, limits: Limits, workers: Workers, forced: bool) -> None:
        names_files = not selection.is_one_file
        is_in_place = any(_same_file(name, self.output) for name, _ in selection.files)
        total, unit = (len(selection.files), "files") if names_files else (None, "games")
        with contextlib.suppress(_UnwrittenError), _writer(self.html) as page:
            with contextlib.suppress(_UnwrittenError), _writer(self.output) as notes:
                if page:
                    _write(page, _page().head(self.title))
                try:
                    with progress_bar("review", total, unit) as advance:
                        games = selection.games(self.player, advance if names_files else None)
                        with contextlib.closing(review_found(games, limits, workers)) as reviews:
                            for review in reviews:
                                advance(int(not names_files))
                                if isinstance(review, GameReview) and forced:
                                    review = review.with_forced()
                                self._show(review, page, notes, names_files)
                except KeyboardInterrupt:
                    self.interrupted = True
                # The only copy keeps its damaged games, and those that were not reached.
                if not self.reviewed or (is_in_place and (self.damaged or self.interrupted)):
                    self._say_unwritten(self.output)
                    raise _UnwrittenError
            if not self.reviewed:
                self._say_unwritten(self.html)
                raise _UnwrittenError
            if page and self.interrupted:
                _write(page, _page().note("Interrupted: these are the games that were finished."))

    def _show(
        self,
        review: GameReview | FileFormatError,
        page: BinaryIO | None,
        notes: BinaryIO | None,
        names_files: bool,
    ) -> None:
        if isinstance(review, FileFormatError):
            self.report(review)
            if self.as_json:
                file = {"file": getattr(review, "file", None)} if names_files else {}
                print_json({"line": review.line, "error": str(review), **file})
            return
        if self.output and review.annotated is None:
            raise InputError("only PGN and PDN files can be annotated; use --json or --html")
        seats = None if self.player is None else seats_of(self.player, review.players)
        annotated = (review.annotated or "").rstrip() + "\n"
        if page:
            _write(page, _page().section(review, self.reviewed + 1, seats))
        if notes:
            _write(notes, f"{annotated}\n")
        self.reviewed += 1
        if self.as_json:
            print_json(review.to_json())
        elif self.output == "-":
            click.echo(annotated)
        else:
            click.echo(
                review_text(review, wants_colour(), seats, review.file if names_files else None)
            )

    def _say_unwritten(self, path: str | None) -> None:
        if path and path != "-" and (self.damaged or self.interrupted):
            reason = f"{counted(self.damaged, 'game')} could not be read"
            reason = "the review was interrupted" if self.interrupted else reason
            advice = "; give --output another name to get the rest" if self.reviewed else ""
            click.echo(f"{printable(path)} was not written, as {reason}{advice}", err=True)


def _page() -> Any:
    """Most runs write no page, and should not wait for its code."""
    from tenfold.cli import review_page

    return review_page


def _writer(path: str | None) -> contextlib.AbstractContextManager[BinaryIO | None]:
    return atomic_writer(path) if path and path != "-" else contextlib.nullcontext()


def _write(file: BinaryIO, text: str) -> None:
    file.write(text.encode(errors="replace"))


def _expanded(context: object, parameter: object, paths: tuple[str, ...]) -> tuple[str, ...]:
    """Windows' shells leave `*.pgn` and `~` to the program."""
    if sys.platform != "win32":
        return paths
    found: list[str] = []
    for path in map(os.path.expanduser, paths):
        found += [path] if os.path.lexists(path) else sorted(glob.glob(path)) or [path]  # noqa: PTH207
    return tuple(found)


@click.command("review")
@click.argument("path", metavar="FILE...", nargs=-1, required=True, callback=_expanded)
@click.option("--player", metavar="NAME", help="Only this player's games and errors.")
@click.option("--game", type=int, metavar="N", help="Only game N of each file or match.")
@click.option("--summary", is_flag=True, help="One report over all the games.")
@click.option("--worst", type=int, metavar="N", help="Errors that a summary shows.  [default: 10]")
@click.option("--forced", is_flag=True, help="List forced moves too, in the JSON and the graph.")
@click.option("--kind", metavar="SUFFIX", help="The kind of file, where nothing else tells.")
@flags.depth_flag
@click.option("--time", type=float, metavar="SECONDS", help="How long to search each move.")
@flags.json_flag
@click.option("--html", metavar="FILE", help="Write one page with boards and graphs.")
@click.option("--output", "-o", metavar="FILE", help="Write annotated PGN or PDN; - prints it.")
@flags.worker_flags
def command(
    path: tuple[str, ...],
    player: str | None,
    summary: bool,
    worst: int | None,
    forced: bool,
    as_json: bool,
    html: str | None,
    output: str | None,
    **options: Any,
) -> None:
    """Mark the errors in recorded games, from files or whole folders.

    Reads .pgn, .pdn, backgammon's .mat, .txt, .sgf, .xg, .xgp and .bgf, and Tenfold's own .json.
    """
    if as_json and output == "-":
        raise InputError("--json and --output - would both write to standard output")
    if summary and output:
        raise InputError("--summary annotates no games; leave out --output, or use --html")
    if worst is not None and not summary:
        raise InputError("--worst is for --summary")
    selection = Selection(path, options["kind"], options["game"])
    is_whole = selection.is_one_file and player is None and options["game"] is None
    _check_targets([name for name, _ in selection.files], html, output, is_whole)
    title = (
        Path(path[0]).resolve().name if len(path) == 1 else counted(len(selection.files), "file")
    )
    run = _Run(as_json, html, output, player, title)
    is_in_place = any(_same_file(name, output) for name, _ in selection.files)
    with sparing(html, "--html", PAGE), sparing(None if is_in_place else output, "--output"):
        if summary:
            run.summarize(path, **options, **({} if worst is None else {"worst": worst}))
        else:
            limits = Limits(depth=options["depth"], time=options["time"])
            run.review(selection, limits, Workers(options["threads"], options["scheduler"]), forced)
    if run.interrupted:
        raise KeyboardInterrupt
    if run.damaged:
        raise click.exceptions.Exit(2)
    if not run.reviewed:
        raise FileFormatError(f"{path[0]} holds no game")


def _same_file(one: str | None, other: str | None) -> bool:
    if not one or not other or "-" in (one, other):
        return False
    try:
        return Path(one).samefile(other)
    except OSError:
        return os.path.realpath(one) == os.path.realpath(other)


def _check_targets(paths: list[str], html: str | None, output: str | None, is_whole: bool) -> None:
    """A whole PGN or PDN file may be annotated in place. Nothing else may replace the games."""
    for path in paths:
        is_saved_game = Path(path).suffix.lower().startswith(".json")
        if _same_file(path, html) or (_same_file(path, output) and (is_saved_game or not is_whole)):
            raise InputError(f"that would replace the games in {path}; choose another name")
    if _same_file(html, output):
        raise InputError("--html and --output name the same file")
