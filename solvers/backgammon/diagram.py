"""The board in a terminal. White is O and sits at the bottom; the numbers are the mover's."""

from tenfold.backgammon.board import BAR, CHECKERS, SEATS, pips, sides
from tenfold.backgammon.state import State
from tenfold.toolkit.drawing.ansi import paint
from tenfold.toolkit.system.text import counted

_MARKS = (("O", "bold yellow"), ("X", "bold blue"))
_ROWS = 5
_TOP, _BOTTOM = range(13, 25), range(12, 0, -1)


def status(position: State) -> str:
    """Say what happens next."""
    mover = SEATS[position.to_move]
    if outcome := position.outcome:
        return outcome.reason
    if win := position.win:
        return f"{SEATS[win.seat]} wins {win.points} by {win.manner}"
    if position.dice:
        return f"{mover} to play {position.dice[0]}{position.dice[1]}"
    if position.phase == "take":
        return f"{SEATS[position.turn]} doubles to {2 * position.terms.cube}: take or pass?"
    if position.phase == "beaver":
        return f"{SEATS[1 - position.turn]} beavers to {4 * position.terms.cube}"
    if position.phase == "opening":
        return "Opening roll"
    return f"{mover} to roll or double" if position.phase == "cube" else f"{mover} to roll"


def conditions(position: State) -> str:
    """Say what is played for."""
    terms = position.terms
    if terms.booklet:
        return "One game, no gammons"
    if not terms.match_length:
        rules = {", Jacoby rule": terms.jacoby, ", beavers": terms.beavers}
        return "Money game" + "".join(rule for rule in rules if rules[rule] and not terms.cubeless)
    return f"Match to {terms.match_length}" + (", Crawford game" if terms.crawford_game else "")


def standing(position: State, seat: int) -> str:
    side, terms = sides(position.board, position.turn)[seat], position.terms
    score = f", score {terms.score[seat]}" if terms.match_length or any(terms.score) else ""
    return f"{counted(pips(side), 'pip')}{score}"


def diagram(position: State, colour: bool) -> str:
    checkers = sides(position.board, position.turn)

    def spot(seat: int, count: int, row: int, empty: str = " ") -> str:
        mark, style = _MARKS[seat]
        if count <= row:
            return f" {empty} "
        return paint(f"{count if row == _ROWS - 1 < count - 1 else mark:>2} ", style, colour)

    def line(points: range, bar_seat: int, row: int) -> str:
        spots = []
        for point in points:
            white, black = checkers[0][point - 1], checkers[1][BAR - 1 - point]
            spots.append(spot(int(black > 0), white + black, row, " " if row else "."))
        bar = spot(bar_seat, checkers[bar_seat][BAR - 1], row)
        return f"|{''.join(spots[:6])}|{bar}|{''.join(spots[6:])}|"

    def edge(points: range) -> str:
        numbers = [f"{BAR - point if position.turn else point:->2}-" for point in points]
        return f"+{''.join(numbers[:6])}+---+{''.join(numbers[6:])}+"

    lines = [
        edge(_TOP),
        *(line(_TOP, 0, row) for row in range(_ROWS)),
        f"|{' ' * 18}|BAR|{' ' * 18}|",
        *(line(_BOTTOM, 1, row) for row in reversed(range(_ROWS))),
        edge(_BOTTOM),
    ]
    notes = {5: conditions(position), 6: _cube(position), 7: status(position)}
    for seat, row in enumerate((len(lines) - 2, 1)):
        off = CHECKERS - sum(checkers[seat])
        mark = paint(*_MARKS[seat], colour)
        notes[row] = f"{mark} {SEATS[seat]}: {standing(position, seat)}" + (
            f", {off} off" if off else ""
        )
    return "\n".join(f"{text}  {notes.get(row, '')}".rstrip() for row, text in enumerate(lines))


def _cube(position: State) -> str:
    terms = position.terms
    if terms.cubeless:
        return "Cubeless"
    owner = "centred" if terms.owner is None else f"owned by {SEATS[terms.owner]}"
    return f"Cube {terms.cube}, {owner}"
