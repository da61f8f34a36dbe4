"""The evaluation's tables, square by square. Each function yields the entries of one side."""

import chess
from chess import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK

WORTH = {PAWN: 1, KNIGHT: 3, BISHOP: 3, ROOK: 5, QUEEN: 9, KING: 99}


def bits(*flags):
    return sum(bool(flag) << place for place, flag in enumerate(flags))


class Side:
    def __init__(self, board, colour):
        self.board, self.colour, self.on_move = board, colour, int(board.turn == colour)
        self.king, self.step = board.king(colour), 8 if colour else -8
        pieces = board.piece_map().items()
        self.men = {square: piece.piece_type for square, piece in pieces if piece.color == colour}
        self.pawns = [square for square, kind in self.men.items() if kind == PAWN]
        self.reach = {square: self._attacks(square) for square in self.men}
        self.on = {square: [] for square in chess.SQUARES}  # the kinds that attack it
        for square, targets in self.reach.items():
            for target in targets:
                self.on[target].append(self.men[square])

    def _attacks(self, square):
        """Bishops see through queens, and rooks through their fellows too."""
        board, kind = self.board.copy(), self.men[square]
        if kind in (BISHOP, ROOK):
            fellows = board.pieces(ROOK, self.colour) if kind == ROOK else []
            for other in {*chess.SquareSet(board.queens), *fellows} - {square}:
                board.remove_piece_at(other)
        return board.attacks(square)

    def rank(self, square):
        return square // 8 if self.colour else 7 - square // 8

    def line(self, square, way):
        return range(square + way * self.step, 64 if way * self.step > 0 else -1, way * self.step)

    def would_attack(self, kind, square, target):
        """Whether a piece of this kind reaches `square`, and would attack `target` from there."""
        if kind not in self.on[square]:
            return False
        board = self.board.copy()
        board.set_piece_at(square, chess.Piece(kind, self.colour))
        return target in board.attacks(square)

    def army(self):
        kinds = list(self.men.values())
        minors = [kind for kind in kinds if kind in (KNIGHT, BISHOP)]
        if QUEEN in kinds:
            return 7
        if ROOK in kinds:
            return 6 if kinds.count(ROOK) > 1 else 5 if minors else 4
        return 3 if len(minors) > 1 else minors[0] - 1 if minors else 0

    def force(self):
        kinds = self.men.values()
        return 2 if QUEEN in kinds else int(ROOK in kinds)


def target(us, them):
    for square, kind in us.men.items():
        attackers, defenders = them.on[square], us.on[square]
        if attackers and kind != KING:
            cheapest = (4, 3, 3, 2, 1, 0)[min(attackers) - 1]
            defence = 3 if PAWN in defenders else min(len(defenders), 2)
            yield us.on_move, kind - 1, cheapest, defence, int(len(attackers) > 1)


def _officers(us, them):
    """Yield each one's kind, whether it must move, and the squares on which it would be safe."""

    def is_unsafe(square, kind, defenders_needed):
        is_cheaper = any(WORTH[attacker] < WORTH[kind] for attacker in them.on[square])
        return is_cheaper or bool(them.on[square] and len(us.on[square]) < defenders_needed)

    for square, kind in us.men.items():
        if kind not in (PAWN, KING):
            free = [each for each in us.reach[square] if each not in us.men]
            safe = [each for each in free if not is_unsafe(each, kind, 2)]
            yield kind - KNIGHT, int(is_unsafe(square, kind, 1)), safe


def refuges(us, them):
    for kind, must_move, safe in _officers(us, them):
        yield us.on_move, kind, must_move, min(len(safe), 11)


def inroads(us, them):
    for kind, _, safe in _officers(us, them):
        yield us.on_move, kind, min(sum(us.rank(square) > 3 for square in safe), 9)


def queen_chase(us, them):
    def can_chase(kind, square, queen):
        ours, theirs = us.on[square], them.on[square]
        is_safe = len(theirs) <= 1 and PAWN not in theirs and len(ours) > 1
        is_safe |= kind == KNIGHT and not theirs
        return is_safe and square not in us.men and us.would_attack(kind, square, queen)

    for queen in us.board.pieces(QUEEN, them.colour):
        chases = (
            any(can_chase(kind, square, queen) for square in chess.SQUARES)
            for kind in (KNIGHT, BISHOP, ROOK)
        )
        yield us.on_move, bits(*chases)


def _safe_checks(us, them):
    def is_safe(square):
        is_weak = them.on[square] in ([KING], [QUEEN]) and len(us.on[square]) > 1
        return square not in us.men and (is_weak or not them.on[square])

    safe = list(filter(is_safe, chess.SQUARES))
    kinds = (KNIGHT, BISHOP, ROOK, QUEEN)
    return bits(*(any(us.would_attack(kind, each, them.king) for each in safe) for kind in kinds))


def _ring(us, them, least_ours, most_theirs):
    ring = them.reach[them.king]
    return sum(
        len(us.on[each]) >= least_ours and len(them.on[each]) <= most_theirs for each in ring
    )


def king_flights(us, them):
    flights = sum(each not in them.men and not us.on[each] for each in them.reach[them.king])
    yield us.on_move, us.force(), int(_safe_checks(us, them) > 0), flights


def king_ring(us, them):
    for row, (least_ours, most_theirs) in enumerate([(1, 1), (2, 99), (2, 1)]):
        yield us.on_move, us.force(), row, _ring(us, them, least_ours, most_theirs)


def besiegers(us, them):
    kinds = {kind for square in them.reach[them.king] for kind in us.on[square]}
    yield us.on_move, int(_safe_checks(us, them) > 0), bits(*(kind in kinds for kind in WORTH))


def checkers(us, them):
    yield us.on_move, min(_ring(us, them, 1, 1), 3), _safe_checks(us, them)


def _neighbours(square, pawns):
    return [pawn for pawn in pawns if abs(pawn % 8 - square % 8) == 1]


def _has_sentry(square, us, them):
    return any(us.rank(pawn) > us.rank(square) for pawn in _neighbours(square, them.pawns))


def pawn_setting(us, them):
    for square in us.pawns:
        stop, neighbours = square + us.step, _neighbours(square, us.pawns)
        setting = bits(
            any(pawn // 8 == square // 8 for pawn in neighbours),
            PAWN in us.on[square],
            not neighbours,
            stop in them.pawns,
            set(us.line(square, 1)).isdisjoint(them.pawns),
            not _has_sentry(square, us, them),
            PAWN in them.on[square],
            PAWN in them.on[stop],
        )
        yield us.rank(square) - 1, setting


def _passers(us, them):
    for square in us.pawns:
        is_clear = set(us.line(square, 1)).isdisjoint(us.pawns + them.pawns)
        if is_clear and not _has_sentry(square, us, them):
            yield square


def passer_guards(us, them):
    for square in _passers(us, them):
        behind = (
            any(side.men.get(each) in (ROOK, QUEEN) for each in us.line(square, -1))
            for side in (them, us)
        )
        yield us.on_move, us.rank(square), bits(them.on[square], us.on[square], *behind)


def first_passer(us, them):
    if ranks := list(map(us.rank, _passers(us, them))):
        yield us.on_move, max(ranks), us.army(), them.army()


AXES = {
    target: (2, 5, 5, 4, 2),
    refuges: (2, 4, 2, 12),
    inroads: (2, 4, 10),
    queen_chase: (2, 8),
    king_flights: (2, 3, 2, 9),
    king_ring: (2, 3, 3, 9),
    besiegers: (2, 2, 64),
    checkers: (2, 4, 16),
    pawn_setting: (6, 256),
    passer_guards: (2, 8, 16),
    first_passer: (2, 8, 8, 8),
}
