# The hand-written terms of the evaluation. Each has a weight for the middlegame and one for the
# ending. The same code sums the weights for the search, and lists the terms for the trainer.

from libc.stdint cimport int16_t, int32_t

from tenfold._core.bits cimport count_bits, lowest_bit, pop_lowest_bit, swap_bytes
from tenfold._core.chess.board cimport (
    EMPTY, Board, game_phase, king_square, men, occupied_squares, officers, straight_sliders
)
from tenfold._core.chess.squares cimport (
    ALL_SQUARES, BISHOP, BLACK, DARK_SQUARES, FILE_A, KING, KNIGHT, PAWN, QUEEN, RANK_1, ROOK,
    WHITE, Squares, ahead, beside, bit, east, file_of, has, own_rank, pawn_attacks, seen_by,
    several, west
)

# From attacks.pxi: DISTANCE, KING_ATTACKS, officer_attacks

cdef enum:
    MATERIAL = 0  # by kind
    PLACEMENT = MATERIAL + 5  # by kind and square, mirrored to put the own king on files e to h
    TEMPO = PLACEMENT + 6 * 64
    ISOLATED = TEMPO + 1  # by whether the file is open
    BACKWARD = ISOLATED + 2  # likewise
    DOUBLED = BACKWARD + 2
    SUPPORTED = DOUBLED + 1  # by rank, as are the next seven
    PHALANX = SUPPORTED + 8
    CANDIDATE = PHALANX + 8
    PASSED = CANDIDATE + 8
    PASSER_BLOCKED = PASSED + 8
    PASSER_CAN_STEP = PASSER_BLOCKED + 8
    PASSER_CAN_RUN = PASSER_CAN_STEP + 8
    PASSER_ESCORTED = PASSER_CAN_RUN + 8
    PASSER_OWN_KING = PASSER_ESCORTED + 8  # by rank, for each square of distance
    PASSER_ENEMY_KING = PASSER_OWN_KING + 8  # likewise
    PASSER_UNSTOPPABLE = PASSER_ENEMY_KING + 8
    SHELTER = PASSER_UNSTOPPABLE + 1  # by the file's distance from the edge, and the pawn's rank
    STORM = SHELTER + 4 * 8  # by whether the enemy pawn is blocked, and its rank
    MOBILITY = STORM + 2 * 8  # by officer and safe squares
    BISHOP_PAIR = MOBILITY + 4 * 28
    BISHOP_PAWNS = BISHOP_PAIR + 1  # own pawns on its colour: any, and blocked
    OUTPOST = BISHOP_PAWNS + 2  # knight, bishop
    MINOR_BEHIND_PAWN = OUTPOST + 2
    ROOK_FILE = MINOR_BEHIND_PAWN + 1  # half open, open
    KING_ATTACK = ROOK_FILE + 2  # by having a queen and by attackers, for each attack on the zone
    KING_HOLES = KING_ATTACK + 2 * 5  # likewise, for each weak square of the zone
    SAFE_CHECK = KING_HOLES + 2 * 5  # by being on move, and officer
    RISKY_CHECK = SAFE_CHECK + 2 * 4
    THREAT = RISKY_CHECK + 1  # by being on move, the sort of threat, and the victim
    PUSH_THREAT = THREAT + 2 * 4 * 5
    CONTESTED = PUSH_THREAT + 1
    SPACE = CONTESTED + 1
    # The rest are tables. The code that counts one gives its axes, but for who is on move.
    TARGET = SPACE + 1
    PRIZES = TARGET + 2 * 5 * 5 * 4 * 2
    REFUGES = PRIZES + 2 * 6 * 6
    PIN = REFUGES + 2 * 4 * 2 * 12
    FORK = PIN + 2 * 2 * 3 * 12 * 3
    QUEEN_CHASE = FORK + 2
    KING_FLIGHTS = QUEEN_CHASE + 2 * 8
    KING_RING = KING_FLIGHTS + 2 * 3 * 2 * 9
    BESIEGERS = KING_RING + 2 * 3 * 3 * 9
    CHECKERS = BESIEGERS + 2 * 2 * 64
    PASSER_STOP = CHECKERS + 2 * 4 * 16
    PASSER_GUARDS = PASSER_STOP + 2 * 8 * 16
    INROADS = PASSER_GUARDS + 2 * 8 * 16
    PAWN_SETTING = INROADS + 2 * 4 * 10
    FIRST_PASSER = PAWN_SETTING + 6 * 256
    ARMIES = FIRST_PASSER + 2 * 8 * 8 * 8
    IMBALANCE = ARMIES + 8 * 8 * 5 * 5
    TERMS = IMBALANCE + 3 * 5 * 5 * 9 * 3

# Both weights of a term share a word, the ending's in the upper half, so that one add sums both.
cdef struct TermSum:
    const int32_t *weights
    int32_t total

cdef struct TermList:
    int sign
    int count
    int16_t *terms
    int16_t *amounts

ctypedef fused Tally:
    TermSum
    TermList

# What one side attacks.
cdef struct Reach:
    Squares by_kind[6]
    Squares up_to[5]  # by this kind or a lower one
    Squares cheaper[5]  # by pieces that are worth less than this kind
    Squares once
    Squares twice
    int king_attackers
    int king_attacks
    int officer_count
    int squares[32]  # of each officer
    Squares attacks[32]

cdef Squares IN_FRONT[2][64]
cdef Squares KING_ZONE[64]


cdef inline void count(Tally *tally, int term, int amount) noexcept nogil:
    if Tally is TermSum:
        tally.total += tally.weights[term] * amount
    else:
        tally.terms[tally.count] = term
        tally.amounts[tally.count] = amount * tally.sign
        tally.count += amount != 0


cdef inline void change_sides(Tally *tally) noexcept nogil:
    """Count for the other side from now on. After two calls all is as it was."""
    if Tally is TermSum:
        tally.total = -tally.total
    else:
        tally.sign = -tally.sign


cdef inline int view_of(const Board *board, int side) noexcept nogil:
    """Xor a square with this to see it from `side`, with that side's king on files e to h."""
    return 56 * side ^ (0 if king_square(board, side) & 4 else 7)


cdef inline Tally count_material(Tally tally, const Board *board) noexcept nogil:
    """Count all that is left in an evaluation that has dropped the other terms."""
    cdef int kind, lead
    for kind in range(KING):
        lead = count_bits(men(board, WHITE, kind)) - count_bits(men(board, BLACK, kind))
        count(&tally, MATERIAL + kind, lead)
    return tally


cdef inline void count_shelter(Tally *tally, const Board *board, int us) noexcept nogil:
    cdef int king = king_square(board, us), middle = min(max(king & 7, 1), 6), file, own, enemy
    cdef Squares pawns, ours, theirs
    for file in range(middle - 1, middle + 2):
        pawns = board.kinds[PAWN] & file_of(file) & ~IN_FRONT[us ^ 1][king & 56 | file]
        ours, theirs = pawns & board.sides[us], pawns & board.sides[us ^ 1]
        if us == BLACK:
            ours, theirs = swap_bytes(ours), swap_bytes(theirs)
        own = lowest_bit(ours | bit(63)) >> 3
        enemy = lowest_bit(theirs | bit(63)) >> 3
        count(tally, SHELTER + 8 * min(file, 7 - file) + own, 1)
        count(tally, STORM + 8 * ((enemy == own + 1) & (enemy < 7)) + enemy, 1)


cdef inline Squares count_pawns(Tally *tally, const Board *board, int us) noexcept nogil:
    """Count what depends on pawns and kings alone. Return the passed pawns."""
    cdef Squares ours = men(board, us, PAWN), theirs = men(board, us ^ 1, PAWN)
    cdef Squares guarded = pawn_attacks(us, ours), feared = pawn_attacks(us ^ 1, theirs)
    cdef Squares left = ours, passers = 0, front, neighbours, helpers, sentries
    cdef int view = view_of(board, us), king = king_square(board, us), square, rank, stop
    cdef int setting
    cdef bint is_open
    count(tally, MATERIAL + PAWN, count_bits(ours))
    count(tally, PLACEMENT + 64 * KING + (king ^ view), 1)
    count_shelter(tally, board, us)
    while left:
        square = pop_lowest_bit(&left)
        rank, stop, front = seen_by(us, square) >> 3, square + 8 - 16 * us, IN_FRONT[us][square]
        neighbours = ours & beside(file_of(square))
        helpers, sentries = neighbours & ~beside(front), theirs & beside(front)
        is_open = front & theirs == 0
        count(tally, PLACEMENT + (square ^ view), 1)
        count(tally, ISOLATED + is_open, neighbours == 0)
        count(tally, BACKWARD + is_open, (neighbours != 0) & (helpers == 0) & has(feared, stop))
        count(tally, DOUBLED, front & ours != 0)
        count(tally, SUPPORTED + rank, has(guarded, square))
        count(tally, PHALANX + rank, has(beside(ours), square))
        # By rank, and a bit each: side by side, guarded, isolated, blocked, on an open file, with
        # no sentry, attacked, and attacked after a step.
        setting = has(beside(ours), square) + 2 * has(guarded, square) + 4 * (neighbours == 0)
        setting += 8 * has(theirs, stop) + 16 * is_open + 32 * (sentries == 0)
        setting += 64 * has(feared, square) + 128 * has(feared, stop)
        count(tally, PAWN_SETTING + 256 * (rank - 1) + setting, 1)
        if front & board.kinds[PAWN]:
            continue
        if sentries:
            count(tally, CANDIDATE + rank, count_bits(helpers) >= count_bits(sentries))
            continue
        passers |= bit(square)
        count(tally, PASSED + rank, 1)
        count(tally, PASSER_OWN_KING + rank, min(DISTANCE[king][stop], 5))
        count(tally, PASSER_ENEMY_KING + rank, min(DISTANCE[king_square(board, us ^ 1)][stop], 5))
    return passers


cdef inline void start_reach(Reach *reach, const Board *board, int us) noexcept nogil:
    cdef Squares advanced = ahead(us, men(board, us, PAWN))
    reach.by_kind[PAWN] = beside(advanced)
    reach.by_kind[KING] = KING_ATTACKS[king_square(board, us)]
    reach.once = reach.by_kind[PAWN] | reach.by_kind[KING]
    reach.twice = west(advanced) & east(advanced) | reach.by_kind[PAWN] & reach.by_kind[KING]
    reach.king_attackers = reach.king_attacks = reach.officer_count = 0


cdef inline void finish_reach(Reach *reach) noexcept nogil:
    cdef int kind
    reach.up_to[PAWN], reach.cheaper[PAWN] = reach.by_kind[PAWN], 0
    for kind in range(KNIGHT, KING):
        reach.up_to[kind] = reach.up_to[kind - 1] | reach.by_kind[kind]
        reach.cheaper[kind] = reach.up_to[PAWN if kind == BISHOP else kind - 1]


cdef inline void count_kind(
    Tally *tally, const Board *board, int us, int kind, Reach *reach, Squares roomy
) noexcept nogil:
    cdef Squares left = men(board, us, kind), zone = KING_ZONE[king_square(board, us ^ 1)]
    cdef Squares occupied = occupied_squares(board), attacks, all_attacks = 0, twice = 0
    cdef int view = view_of(board, us), king_attackers = 0, king_attacks = 0, square
    cdef int listed = reach.officer_count
    # A battery counts in full.
    if kind == BISHOP:
        occupied ^= board.kinds[QUEEN]
    elif kind == ROOK:
        occupied ^= board.kinds[QUEEN] | left
    count(tally, MATERIAL + kind, count_bits(left))
    while left:
        square = pop_lowest_bit(&left)
        attacks = officer_attacks(kind, square, occupied)
        count(tally, PLACEMENT + 64 * kind + (square ^ view), 1)
        count(tally, MOBILITY + 28 * (kind - KNIGHT) + count_bits(attacks & roomy), 1)
        king_attackers += attacks & zone != 0
        king_attacks += count_bits(attacks & zone)
        twice |= all_attacks & attacks
        all_attacks |= attacks
        reach.squares[listed], reach.attacks[listed] = square, attacks
        listed += 1
    reach.officer_count = listed
    reach.twice |= twice | reach.once & all_attacks
    reach.once |= all_attacks
    reach.king_attackers += king_attackers
    reach.king_attacks += king_attacks
    reach.by_kind[kind] = all_attacks


cdef inline Squares whole_files(Squares squares) noexcept nogil:
    squares |= squares >> 32
    squares |= squares >> 16
    return ((squares | squares >> 8) & RANK_1) * FILE_A


cdef inline void count_officers(
    Tally *tally, const Board *board, int us, Reach *reach, Squares feared
) noexcept nogil:
    cdef Squares pawns = men(board, us, PAWN), bishops = men(board, us, BISHOP)
    cdef Squares blocked = pawns & ~ahead(us ^ 1, ~occupied_squares(board) & ~own_rank(us, 0))
    cdef Squares roomy = ~(feared | blocked | men(board, us, KING))
    cdef Squares colours = DARK_SQUARES if bishops & DARK_SQUARES else 0
    cdef Squares minors = bishops | men(board, us, KNIGHT)
    cdef Squares rooks = men(board, us, ROOK) & ~whole_files(pawns)
    cdef Squares outposts = own_rank(us, 3) | own_rank(us, 4) | own_rank(us, 5)
    count_kind(tally, board, us, KNIGHT, reach, roomy)
    count_kind(tally, board, us, BISHOP, reach, roomy)
    count_kind(tally, board, us, ROOK, reach, roomy)
    count_kind(tally, board, us, QUEEN, reach, roomy)
    colours |= ~DARK_SQUARES if bishops & ~DARK_SQUARES else 0
    count(tally, BISHOP_PAIR, colours == ALL_SQUARES)
    count(tally, BISHOP_PAWNS, count_bits(pawns & colours))
    count(tally, BISHOP_PAWNS + 1, count_bits(blocked & colours))
    feared &= ~own_rank(us, 0)
    feared |= ahead(us ^ 1, feared) & ~own_rank(us, 0)
    outposts &= reach.by_kind[PAWN] & ~(feared | ahead(us ^ 1, feared))
    count(tally, OUTPOST, count_bits(outposts & minors & ~bishops))
    count(tally, OUTPOST + 1, count_bits(outposts & bishops))
    count(tally, MINOR_BEHIND_PAWN, count_bits(minors & ahead(us ^ 1, board.kinds[PAWN])))
    count(tally, ROOK_FILE, count_bits(rooks))
    count(tally, ROOK_FILE + 1, count_bits(rooks & ~whole_files(board.kinds[PAWN])))


cdef inline int count_passers(
    Tally *tally, const Board *board, int us, Squares passers, Squares ours, Squares theirs
) noexcept nogil:
    """Return the rank of the one that has come furthest, or 0."""
    cdef Squares occupied = occupied_squares(board), stop, path, rear
    cdef int square, rank, lead, row, blocker, state, furthest = 0
    while passers:
        square = pop_lowest_bit(&passers)
        rank, stop, path = seen_by(us, square) >> 3, ahead(us, bit(square)), IN_FRONT[us][square]
        furthest = max(furthest, rank)
        count(tally, PASSER_BLOCKED + rank, stop & occupied != 0)
        count(tally, PASSER_CAN_STEP + rank, stop & (occupied | theirs) == 0)
        count(tally, PASSER_CAN_RUN + rank, path & (board.sides[us ^ 1] | theirs) == 0)
        count(tally, PASSER_ESCORTED + rank, stop & ours != 0)
        # By the piece on the next square, or else by who attacks that square.
        row, blocker = 16 * (8 * (us == board.side) + rank), board.pieces[lowest_bit(stop)]
        state = EMPTY + (stop & theirs != 0) + 2 * (stop & ours != 0)
        count(tally, PASSER_STOP + row + (state if blocker == EMPTY else blocker ^ us), 1)
        # By who attacks the pawn, and who has a rook or a queen behind it.
        rear = IN_FRONT[us ^ 1][square] & straight_sliders(board)
        state = has(theirs, square) + 2 * has(ours, square)
        state += 4 * (rear & board.sides[us ^ 1] != 0) + 8 * (rear & board.sides[us] != 0)
        count(tally, PASSER_GUARDS + row + state, 1)
        if not officers(board, us ^ 1):
            lead = DISTANCE[king_square(board, us ^ 1)][seen_by(us, 56 | square & 7)]
            count(tally, PASSER_UNSTOPPABLE, lead - (us != board.side) > min(7 - rank, 5))
    return furthest


cdef inline int army_of(const Board *board, int us) noexcept nogil:
    """No officer, a knight, a bishop, minor pieces, a rook, one with those, rooks, or a queen."""
    cdef Squares minors = board.sides[us] & (board.kinds[KNIGHT] | board.kinds[BISHOP])
    cdef int rooks = count_bits(men(board, us, ROOK))
    cdef int army = 3 if several(minors) else (minors != 0) + (men(board, us, BISHOP) != 0)
    army = army if rooks == 0 else 4 + (minors != 0) if rooks == 1 else 6
    return 7 if men(board, us, QUEEN) else army


cdef inline int lead_in(const Board *board, Squares pieces, int most) noexcept nogil:
    """Return how many more the mover has, within `most` either way, and counted from -`most`."""
    cdef int lead = 2 * count_bits(pieces & board.sides[board.side]) - count_bits(pieces)
    return min(max(lead, -most), most) + most


cdef inline void count_balance(Tally *tally, const Board *board, const int *armies) noexcept nogil:
    """Count, for White, what the mover's material is worth against just this of the other's."""
    cdef int us = board.side, phase = game_phase(board)
    cdef int index = 8 * armies[us] + armies[us ^ 1]
    index = 5 * index + min(count_bits(men(board, us, PAWN)), 4)
    count(tally, ARMIES + 5 * index + min(count_bits(men(board, us ^ 1, PAWN)), 4), 1 - 2 * us)
    index = 5 * lead_in(board, board.kinds[QUEEN], 1) + lead_in(board, board.kinds[ROOK], 2)
    index = 5 * index + lead_in(board, board.kinds[KNIGHT] | board.kinds[BISHOP], 2)
    index = 9 * index + lead_in(board, board.kinds[PAWN], 4)
    count(tally, IMBALANCE + 3 * index + (phase >= 5) + (phase >= 13), 1 - 2 * us)


cdef Tally count_structure(Tally tally, const Board *board, Squares *passers) noexcept nogil:
    """Count, for White, the terms of pawns and kings. By value, a tally stays in registers."""
    cdef int us
    passers[0] = 0
    for us in range(2):
        passers[0] |= count_pawns(&tally, board, us)
        change_sides(&tally)
    return tally


cdef void fill_term_tables() noexcept:
    cdef int square, centre
    for square in range(64):
        IN_FRONT[WHITE][square] = file_of(square) & ~(bit(square) | bit(square) - 1)
        IN_FRONT[BLACK][square] = file_of(square) & bit(square) - 1
        centre = 8 * min(max(square >> 3, 1), 6) + min(max(square & 7, 1), 6)
        KING_ZONE[square] = KING_ATTACKS[centre] | bit(centre)


fill_term_tables()

# Name: first term, in order.
TERM_STARTS = {
    "material": MATERIAL, "placement": PLACEMENT, "tempo": TEMPO, "isolated": ISOLATED,
    "backward": BACKWARD, "doubled": DOUBLED, "supported": SUPPORTED, "phalanx": PHALANX,
    "candidate": CANDIDATE, "passed": PASSED, "passer_blocked": PASSER_BLOCKED,
    "passer_can_step": PASSER_CAN_STEP, "passer_can_run": PASSER_CAN_RUN,
    "passer_escorted": PASSER_ESCORTED, "passer_own_king": PASSER_OWN_KING,
    "passer_enemy_king": PASSER_ENEMY_KING, "passer_unstoppable": PASSER_UNSTOPPABLE,
    "shelter": SHELTER, "storm": STORM, "mobility": MOBILITY, "bishop_pair": BISHOP_PAIR,
    "bishop_pawns": BISHOP_PAWNS, "outpost": OUTPOST, "minor_behind_pawn": MINOR_BEHIND_PAWN,
    "rook_file": ROOK_FILE, "king_attack": KING_ATTACK, "king_holes": KING_HOLES,
    "safe_check": SAFE_CHECK, "risky_check": RISKY_CHECK, "threat": THREAT,
    "push_threat": PUSH_THREAT, "contested": CONTESTED, "space": SPACE, "target": TARGET,
    "prizes": PRIZES, "refuges": REFUGES, "pin": PIN, "fork": FORK, "queen_chase": QUEEN_CHASE,
    "king_flights": KING_FLIGHTS, "king_ring": KING_RING, "besiegers": BESIEGERS,
    "checkers": CHECKERS, "passer_stop": PASSER_STOP, "passer_guards": PASSER_GUARDS,
    "inroads": INROADS, "pawn_setting": PAWN_SETTING, "first_passer": FIRST_PASSER,
    "armies": ARMIES, "imbalance": IMBALANCE,
}
TERM_COUNT = TERMS
