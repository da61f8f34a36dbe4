"""A backgammon analysis as text."""

from collections.abc import Iterator, Sequence

from tenfold.backgammon import Analysis, CubeDecision, RankedPlay, RollValue, ScoreAction
from tenfold.backgammon.engine import roller
from tenfold.cli.terminal import table
from tenfold.toolkit.drawing.ansi import paint
from tenfold.toolkit.protocol.plays import rank_labels
from tenfold.toolkit.system.text import counted

_CHANCES = ("win", "gammon", "bg", "lose g", "lose bg")
_ACTIONS = {
    "no_double": "No double",
    "double_take": "Double",
    "double_pass": "Double",
    "double_beaver": "Double",
    "too_good": "Too good to double",
}
_SHORT_ACTIONS = {"no_double": "ND", "double_take": "D/T", "double_pass": "D/P", "too_good": "TG"}
_EXCHANGES = 36 * 36
_NO_DIFFERENCE = 0.0001


def show(analysis: Analysis, colour: bool) -> str:
    return "\n\n".join(_parts(analysis, colour))


def _parts(analysis: Analysis, colour: bool) -> Iterator[str]:
    position = analysis.position
    yield f"{position.text(colour)}\n{position.xgid}\nGNU ID {position.gnubg_id}"
    if position.outcome:
        yield f"The game is over: {position.outcome.reason}."
        return
    if analysis.effective_pips:
        counts = zip(position.seats, analysis.effective_pips, position.pips, strict=True)
        yield "Effective pip count: " + ", ".join(
            f"{seat} {count:.1f} ({count - pips:.1f} wasted)" for seat, count, pips in counts
        )
    yield _summary(analysis)
    if position.dice:
        yield _plays(analysis)
    else:
        chances = _chances(analysis, analysis.probs)
        yield table(_CHANCES[: len(chances)], [chances], right=range(len(chances)))
    if analysis.cube:
        yield _cube(analysis, analysis.cube)
        yield _cube_figures(analysis, analysis.cube)
        yield paint(_verdict(analysis, analysis.cube), "bold", colour)
    if analysis.rolls:
        yield _rolls(analysis, analysis.rolls)
    elif position.phase in ("opening", "cube", "roll") and not analysis.scores:
        yield "To rank the plays of a roll, give it, as in --dice 31."
    if analysis.scores:
        yield _scores(analysis, analysis.scores)


def _equity(value: float, interval: float | None) -> str:
    return f"{value:+.3f}" + ("" if interval is None else f" ±{interval:.3f}")


def _chances(analysis: Analysis, probs: tuple[float, ...]) -> list[str]:
    return [f"{chance:.1%}" for chance in probs[: 1 if analysis.position.terms.booklet else None]]


def _summary(analysis: Analysis) -> str:
    position = analysis.position
    kind = "cubeless" if analysis.cubeless else "cubeful"
    return (
        f"{position.seats[position.to_move]}: {_equity(analysis.value, analysis.interval)} "
        f"({kind} equity); {_basis(analysis)}, {analysis.seconds:.2f} s"
    )


def _basis(analysis: Analysis) -> str:
    if analysis.rollout is None:
        short = f" ({roller.TRIALS} games of {roller.PLIES} plies)"
        return f"depth {analysis.depth}" + (short if analysis.depth == roller.ROLLER else "")
    words = [counted(analysis.rollout, "game"), "rolled out"]
    if analysis.rollout_depth:
        words.append(f"at depth {analysis.rollout_depth}")
    if analysis.truncate:
        words.append("for 1 ply" if analysis.truncate == 1 else f"for {analysis.truncate} plies")
    if analysis.interrupted:
        words.append("before it was stopped")
    verdicts = {True: ", settled", False: ", not settled", None: ""}
    return " ".join(words) + verdicts[analysis.settled]


def _plays(analysis: Analysis) -> str:
    def remark(play: RankedPlay) -> str:
        if play.trials is not None:
            return "" if play.trials == analysis.rollout else counted(play.trials, "game")
        return f"depth {play.depth}" if play.depth < analysis.depth else ""

    def row(rank: str, play: RankedPlay) -> tuple[str, ...]:
        loss = _equity(-play.loss, play.loss_interval) if play.loss else ""
        chances = _chances(analysis, play.probs)
        return rank, play.move, _equity(play.value, play.interval), loss, *chances, remark(play)

    rows = list(map(row, rank_labels(analysis), analysis.moves))
    chances = _CHANCES[: len(_chances(analysis, analysis.probs))]
    header = ("#", "play", "equity", "loss", *chances, "")
    return table(header, rows, right={0, *range(2, len(header) - 1)})


def _cube(analysis: Analysis, cube: CubeDecision) -> str:
    position, taken = analysis.position, cube.double_take_interval
    choices = {
        "no double": (cube.no_double, cube.no_double_interval),
        "double, take": (cube.double_take, taken),
        "double, pass": (cube.double_pass, None),
    }
    if cube.double_beaver is not None:
        choices["double, beaver"] = cube.double_beaver, taken and 2 * taken
    proper = max(cube.no_double, choices[f"double, {cube.answer}"][0])
    header = [f"for {position.seats[position.turn]}", "equity", ""]
    rows = [
        [name, _equity(value, interval), "" if value == proper else f"{value - proper:+.3f}"]
        for name, (value, interval) in choices.items()
    ]
    if cube.match_chances:
        header.append("wins match")
        for row, chance in zip(rows, vars(cube.match_chances).values(), strict=True):
            row.append(f"{chance:.2%}")
    return table(header, rows, right={1, 2, 3})


def _cube_figures(analysis: Analysis, cube: CubeDecision) -> str:
    position, stake = analysis.position, analysis.position.terms.cube
    doubler, taker = position.seats[position.turn], position.seats[1 - position.turn]
    lines = [
        f"Cubeless equity: {cube.cubeless_equity:+.3f}",
        f"{taker}'s take point, gammons aside: {cube.take_point:.1%} with a dead cube, "
        f"{cube.live_take_point:.1%} with a live one",
    ]
    for level, values in enumerate((cube.gammon_values, cube.doubled_gammon_values)):
        if values:
            both = f"{doubler} {values[0]:.2f}, {taker} {values[1]:.2f}"
            lines.append(f"Gammon values with the cube on {stake << level}: {both}")
    if cube.market_losers is not None:
        share = cube.market_losers / _EXCHANGES
        lines.append(f"Market losers: {cube.market_losers:,} of {_EXCHANGES:,} ({share:.1%})")
    return "\n".join(lines)


def _verdict(analysis: Analysis, cube: CubeDecision) -> str:
    verdict = f"{_ACTIONS[cube.action]}, {cube.answer}"
    if cube.answer == "take" and _is_optional(cube.no_double, cube.double_take):
        verdict += " (the double is optional)"
    if analysis.position.phase == "beaver":
        verdict += f". Now that it is beavered: {analysis.best.move}"
    rival = analysis.moves[1] if len(analysis.moves) > 1 else None
    if rival and rival.loss_interval is not None:
        verdict += f"; to {rival.move} loses {rival.loss:.3f} ±{rival.loss_interval:.3f}"
    return verdict


def _is_optional(no_double: float | None, double_take: float | None) -> bool:
    if no_double is None or double_take is None:
        return False
    return double_take < 1 and abs(no_double - double_take) < _NO_DIFFERENCE


def _rolls(analysis: Analysis, rolls: Sequence[RollValue]) -> str:
    position = analysis.position
    rows = [(roll.roll, roll.move, f"{roll.value:+.3f}", f"{roll.luck:+.3f}") for roll in rolls]
    rows.append(("mean", "", f"{rolls[0].value - rolls[0].luck:+.3f}", ""))
    taken = ", after a take and for the new stake" if position.phase in ("take", "beaver") else ""
    searched = "" if analysis.rollout is None else ", searched and not rolled out"
    listed = table(("roll", "best play", "equity", "luck"), rows, right={2, 3})
    return f"{position.seats[position.turn]}'s rolls{taken}{searched}:\n{listed}"


def _scores(analysis: Analysis, scores: Sequence[ScoreAction]) -> str:
    position = analysis.position
    if position.dice:
        plays = dict.fromkeys(score.action for score in scores)
        short = {play: str(number) for number, play in enumerate(plays, 1)}
        key = "\n".join(f"{number}: {play}" for play, number in short.items())
        crawford = position.terms.crawford_rule and position.terms.cube == 1
        key += "\n1-away is the Crawford game." if crawford else ""
    else:
        short = _SHORT_ACTIONS
        key = "ND no double, D/T double and take, D/P double and pass, TG too good."
        key += "\nopt: to double makes no difference. 1-away is post-Crawford."
    cells = {
        score.away: "opt"
        if _is_optional(score.no_double, score.double_take)
        else short[score.action]
        for score in scores
    }
    own, others = (sorted(set(points)) for points in zip(*cells, strict=True))
    rows = [[f"{mine}-away", *(cells[mine, theirs] for theirs in others)] for mine in own]
    corner = f"{position.seats[position.turn]} \\ {position.seats[1 - position.turn]}"
    header = [corner, *(f"{points}-away" for points in others)]
    return f"{table(header, rows, right=range(1, len(header)))}\n{key}"
