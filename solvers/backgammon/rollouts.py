"""Replacing the values of an analysis by those of games played out."""

import os
from collections.abc import Callable, Mapping
from contextlib import ExitStack, closing
from dataclasses import replace
from time import perf_counter

from tenfold.backgammon import engine
from tenfold.backgammon.engine import Trials
from tenfold.backgammon.engine.intervals import Mean, mean_of
from tenfold.backgammon.judging import Question
from tenfold.backgammon.notation import PASS
from tenfold.backgammon.position import BEAVER, RACCOON, ROLL, TAKE
from tenfold.backgammon.reports import Analysis, RankedPlay, RolloutInterrupted
from tenfold.backgammon.settling import is_cube_clear, looks, still_running
from tenfold.errors import InputError
from tenfold.toolkit.protocol.plays import marked
from tenfold.toolkit.system.progress import progress_bar
from tenfold.toolkit.system.workers import Workers

# What each cube action is worth to the doubler, in games with the cube kept and with it taken.
_WEIGHTS = {ROLL: (1, 0), PASS: (0, 0), TAKE: (0, 1), BEAVER: (0, 2), RACCOON: (0, 4)}


class Contest:
    """Plays out each listed play, both sides of a cube decision, or else the position."""

    def __init__(
        self, question: Question, searched: Analysis, rollout: engine.Rollout, settle: bool
    ) -> None:
        self._question, self._searched, self._rollout = question, searched, rollout
        self._named = _candidates(searched)
        self._running = list(self._named.values())
        has_a_question = len(self._named) > 1 or (
            searched.position.dice and searched.legal_moves == 1
        )
        self._settles, self._is_settled = settle and bool(has_a_question), False

    def run(self, games: int, workers: Workers, path: str | os.PathLike[str] | None) -> Analysis:
        try:
            with ExitStack() as stack:
                keep: Callable[[], None] | None = None
                if path is not None:
                    from tenfold.backgammon.rollout_file import RolloutFile

                    file = RolloutFile(path, self._searched.position, self._rollout, self._named)
                    file.check_room(games)
                    stack.callback(file.save)
                    keep = file.save_if_due
                self._play(games, workers, keep)
        except KeyboardInterrupt:
            if not all(self._running):
                raise
            raise RolloutInterrupted(replace(self._report(), interrupted=True)) from None
        return self._report() if all(self._running) else self._searched

    def _play(self, games: int, workers: Workers, keep: Callable[[], None] | None) -> None:
        to_play = sum(max(0, games - len(own)) for own in self._running)
        with progress_bar("rollout", to_play, "games") as advance:
            for count in looks(games) if self._settles else [games]:
                with closing(self._rollout.extend(self._running, count, workers)) as units:
                    for played in units:
                        advance(played)
                        if keep:
                            keep()
                if min(map(len, self._running)) < count or (self._settles and self._look(count)):
                    return

    def _look(self, count: int) -> bool:
        if self._searched.cube:
            (kept, taken), terms = self._running, self._searched.position.terms
            self._is_settled = is_cube_clear(kept, taken, count, terms.may_beaver)
        else:
            self._running = still_running(self._running, count, len(self._named))
            self._is_settled = len(self._running) == 1
        return self._is_settled

    def _interval(self, mean: Mean) -> float | None:
        """A rollout that chooses when to stop needs the wider interval that allows for it."""
        return mean.running_interval() if self._settles and mean.freedom else mean.interval

    def _report(self) -> Analysis:
        searched = self._searched
        if searched.position.dice:
            analysis = self._of_plays()
        elif searched.cube:
            analysis = self._of_the_cube(*self._running)
        else:
            value, interval, probs = self._running[0].estimate()[1:4]
            analysis = replace(searched, value=value, probs=probs, interval=interval)
        return replace(
            analysis,
            nodes=searched.nodes + sum(own.nodes for own in self._named.values()),
            rollout=min(map(len, self._running)),
            rollout_depth=self._rollout.depth,
            truncate=self._rollout.truncate,
            settled=self._is_settled if self._settles else None,
            seconds=perf_counter() - self._question.started,
        )

    def _of_plays(self) -> Analysis:
        searched, named, count = self._searched, self._named, min(map(len, self._running))
        # Plays may differ in their number of games, so each is set beside the one with the most.
        yardstick = max(named.values(), key=lambda own: (len(own), own.mean().value))
        lags = {move: yardstick.mean(less=own).value for move, own in named.items()}
        best = min((move for move in named if len(named[move]) >= count), key=lags.__getitem__)
        plays = sorted(
            (
                self._rolled(play, named[best], lags[play.move] - lags[best])
                for play in searched.moves
            ),
            key=lambda play: (play.move != best, play.loss),
        )
        first = plays[0]
        analysis = replace(
            searched,
            moves=tuple(plays),
            value=first.value,
            result=first.result,
            probs=first.probs,
            interval=first.interval,
        )
        if not searched.played:
            return analysis
        # A play from outside the list that stays below it keeps the rank that the search gave it.
        ranks, top = {own.move: own.rank or 0 for own in searched.played}, self._question.top
        losses = {play.move: play.loss for play in plays}
        played = tuple(
            replace(
                own,
                rank=max(own.rank, ranks[own.move])
                if own.rank and own.rank > top > 0
                else own.rank,
                loss=losses[own.move],
            )
            for own in marked(analysis, list(ranks), 0).played
        )
        return replace(analysis, played=played)

    def _rolled(self, play: RankedPlay, best: Trials, loss: float) -> RankedPlay:
        own = self._named[play.move]
        estimate = own.estimate()
        return replace(
            play,
            value=estimate.value,
            probs=estimate.probs,
            interval=self._interval(own.mean()),
            loss=max(0.0, loss),
            loss_interval=self._interval(best.mean(less=own)),
            trials=len(own),
        )

    def _of_the_cube(self, kept: Trials, taken: Trials) -> Analysis:
        searched = self._searched
        position, count = searched.position, min(len(kept), len(taken))
        decision = engine.CubeDecision(
            kept.mean().value,
            taken.mean().value,
            kept.estimate().probs,
            may_beaver=position.terms.may_beaver,
        )
        analysis = self._question.report_cube(decision, searched.depth)
        assert analysis.cube is not None and searched.cube is not None

        def weights(move: RankedPlay) -> tuple[int, int]:
            # A double's line ends with the answer that fixes its value.
            is_beaver_taken = position.phase == "beaver" and move.move == TAKE
            return _WEIGHTS[BEAVER if is_beaver_taken else move.line[-1]]

        def interval(of_kept: int, of_taken: int) -> float | None:
            return self._interval(
                mean_of(of_kept * kept.first(count) + of_taken * taken.first(count))
            )

        moves = []
        for move in analysis.moves:
            own, best = weights(move), weights(analysis.best)
            margin = interval(best[0] - own[0], best[1] - own[1])
            moves.append(replace(move, interval=interval(*own), loss_interval=margin, trials=count))
        cube = replace(
            analysis.cube,
            no_double_interval=interval(1, 0),
            double_take_interval=interval(0, 1),
            market_losers=searched.cube.market_losers,
        )
        overall = moves[0].interval if moves else cube.no_double_interval
        return replace(
            searched,
            moves=tuple(moves),
            played=analysis.played,
            value=analysis.value,
            probs=analysis.probs,
            cube=cube,
            interval=overall,
        )


def _candidates(searched: Analysis) -> Mapping[str, Trials]:
    position = searched.position
    if position.dice:
        return {play.move: Trials(play.position.board, "play") for play in searched.moves}
    if searched.cube and not position.stakes.may_double:
        raise InputError("this double cannot be rolled out: the present stake wins the match")
    starts: list[engine.Start] = ["no_double", "double_take"] if searched.cube else ["no_double"]
    return {start: Trials(position.board, start) for start in starts}
