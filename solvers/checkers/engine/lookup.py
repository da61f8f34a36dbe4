"""Ranked moves, and what the rules and the tables say of them without a search."""

from dataclasses import dataclass, replace

from tenfold._core.checkers import kernel
from tenfold._core.deadline import Deadline
from tenfold.checkers.position import Position
from tenfold.toolkit.protocol.limits import Limits

WIN, TIMED, UNTIMED, DECIDED = (
    kernel.SCORES[name] for name in ("win", "timed", "untimed", "decided")
)

# For so many plies after a man's move or a capture, the search may choose a slower way to the next.
_PATIENCE = 12
_LEAST_PROGRESS_NODES, _USUAL_PROGRESS_NODES = 100_000, 2_000_000


@dataclass(frozen=True)
class Line:
    score: int  # the kernel's
    moves: tuple[str, ...]
    proved: bool


@dataclass(frozen=True)
class Ranking:
    lines: list[Line]  # best first
    depth: int = 0
    nodes: int = 0
    seconds: float = 0.0
    from_tables: bool = False
    from_compact_tables: bool = False


def plies_to_end(score: int) -> int | None:
    return WIN - abs(score) if abs(score) >= TIMED else None


def _sign(score: int) -> int:
    return (score > 0) - (score < 0)


def known_line(position: Position, move: str, endgames: kernel.Endgames) -> Line | None:
    """Return what the rules or the tables say of a move."""
    after = position.play(move)
    if after.outcome is not None:
        return Line(WIN - 1 if after.outcome.winners else 0, (move,), True)
    reply = endgames.probe(after._state)
    if reply is None:
        return None
    score = _sign(reply) - reply
    return Line(score, (move, *endgames.best_line(after._state, after._booklet)), True)


def _pitfalls(position: Position, endgames: kernel.Endgames) -> float:
    """Return the share of the mover's moves that lose."""
    scores = [endgames.probe(position.play(move)._state) or 0 for move in position.legal_moves()]
    return sum(score > 0 for score in scores) / max(1, len(scores))


def known_lines(position: Position, endgames: kernel.Endgames) -> list[Line]:
    """Rank the moves if all are known. Of equal ones, the hardest to answer comes first."""
    lines = []
    for move in position.legal_moves():
        if (line := known_line(position, move, endgames)) is None:
            return []
        lines.append(line)
    lines.sort(key=lambda line: (-line.score, -_pitfalls(position.play(line.moves[0]), endgames)))
    return lines


def lacks_distance(line: Line) -> bool:
    return line.score != 0 and plies_to_end(line.score) is None


def shown(lines: list[Line], top: int, wanted: str | None) -> list[Line]:
    top = top or len(lines)
    return lines[:top] + [line for line in lines[top:] if line.moves[0] == wanted]


def keeping_moves(known: list[Line]) -> list[str]:
    """Return the moves that keep the best result."""
    return [line.moves[0] for line in known if _sign(line.score) == _sign(known[0].score)]


def advancing_moves(
    position: Position, endgames: kernel.Endgames, progress: kernel.Progress, limits: Limits
) -> list[str]:
    """Return winning moves that bring the end nearer, if half of the time is enough to find any."""
    met = (*position._earlier, position._state)
    patience = _PATIENCE - len(position._earlier) if len(set(met)) == len(met) else 0
    nodes = max(limits.nodes or _USUAL_PROGRESS_NODES, _LEAST_PROGRESS_NODES)
    if limits.time is not None and limits.nodes is None:
        nodes = 2**63
    deadline = Deadline(limits.time and limits.time / 2)
    plies = progress.plies(position._state, endgames, position._booklet, patience, nodes, deadline)
    deadline.raise_if_interrupted()
    most = max(patience, min(plies.values(), default=0))
    return [move for move in plies if plies[move] <= most]


def _sound_moves(
    position: Position, line: Line, result: int, endgames: kernel.Endgames
) -> tuple[str, ...]:
    """Cut a line where the search, not knowing the results, let one side throw its own away."""
    state = position._state
    for ply, move in enumerate(line.moves):
        state, result = kernel.successors(state, position._booklet)[move], -result
        if ply and _sign(endgames.probe(state) or 0) != result:
            return line.moves[:ply]
    return line.moves


def with_results(
    position: Position, searched: Ranking, known: list[Line], endgames: kernel.Endgames
) -> Ranking:
    """The search gives the order, and any distances that it found. The tables give the results."""
    unsearched, lines = {line.moves[0]: line for line in known}, []
    for line in searched.lines:
        sure = unsearched.pop(line.moves[0])
        if lacks_distance(sure) and line.score * _sign(sure.score) >= TIMED:
            sure = line
        elif plies_to_end(sure.score) is None:
            sure = replace(sure, moves=_sound_moves(position, line, _sign(sure.score), endgames))
        lines.append(sure)
    # In a lost position the search has tried every move, and those that it left out lose sooner.
    others = unsearched.values() if known[0].score >= 0 else ()
    ranked = sorted([*lines, *others], key=lambda line: -line.score)
    return replace(searched, lines=ranked, from_compact_tables=True)
