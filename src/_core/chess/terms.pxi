# The hand-written terms of the evaluation. Each has a weight for the middlegame and one for the
# ending. The same code sums the weights for the search, and lists the terms for the trainer.

from libc.stdint cimport int16_t, int32_t

from tenfold._core.bits cimport count_bits, lowest_bit, pop_lowest_bit, swap_bytes
from tenfold._core.chess.board cimport (
    Board, king_square, men, occupied_squares, officers, straight_sliders
)
from tenfold._core.chess.squares cimport (
    ALL_SQUARES, BACK_RANKS, BISHOP, BLACK, DARK_SQUARES, FILE_A, KING, KNIGHT, PAWN, QUEEN, RANK_1,
    ROOK, WHITE, Squares, ahead, beside, bit, east, file_of, own_rank, pawn_attacks, seen_by, west
)

# From attacks.pxi: DISTANCE, KING_ATTACKS, KNIGHT_ATTACKS, bishop_attacks, officer_attacks,
#     rook_attacks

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
    TERMS = SPACE + 1

cdef enum:
    BY_PAWN, BY_MINOR, BY_ROOK, UNDEFENDED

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
    Squares once
    Squares twice
    int king_attackers
    int king_attacks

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
        count(tally, BACKWARD + is_open, (neighbours != 0) & (helpers == 0) & (feared >> stop))
        count(tally, DOUBLED, front & ours != 0)
        count(tally, SUPPORTED + rank, guarded >> square & 1)
        count(tally, PHALANX + rank, beside(ours) >> square & 1)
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
    reach.king_attackers = reach.king_attacks = 0


cdef inline void count_kind(
    Tally *tally, const Board *board, int us, int kind, Reach *reach, Squares roomy
) noexcept nogil:
    cdef Squares left = men(board, us, kind), zone = KING_ZONE[king_square(board, us ^ 1)]
    cdef Squares occupied = occupied_squares(board), attacks, all_attacks = 0, twice = 0
    cdef int view = view_of(board, us), king_attackers = 0, king_attacks = 0, square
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


cdef inline void count_king_attack(
    Tally *tally, const Board *board, int us, const Reach *ours, const Reach *theirs
) noexcept nogil:
    cdef int king = king_square(board, us ^ 1), checks = SAFE_CHECK + 4 * (us == board.side)
    cdef int force = 5 * (men(board, us, QUEEN) != 0) + min(ours.king_attackers, 4)
    cdef Squares weak = ours.once & ~theirs.twice & (
        ~theirs.once | theirs.by_kind[KING] | theirs.by_kind[QUEEN]
    )
    cdef Squares safe = ~board.sides[us] & (~theirs.once | weak & ours.twice)
    cdef Squares diagonal = bishop_attacks(king, occupied_squares(board))
    cdef Squares straight = rook_attacks(king, occupied_squares(board))
    cdef Squares by_knight = KNIGHT_ATTACKS[king] & ours.by_kind[KNIGHT]
    cdef Squares by_bishop = diagonal & ours.by_kind[BISHOP]
    cdef Squares by_rook = straight & ours.by_kind[ROOK]
    count(tally, KING_ATTACK + force, ours.king_attacks)
    count(tally, KING_HOLES + force, count_bits(weak & KING_ZONE[king]))
    count(tally, checks, count_bits(by_knight & safe))
    count(tally, checks + 1, count_bits(by_bishop & safe))
    count(tally, checks + 2, count_bits(by_rook & safe))
    count(tally, checks + 3, count_bits((diagonal | straight) & ours.by_kind[QUEEN] & safe))
    count(tally, RISKY_CHECK, count_bits((by_knight | by_bishop | by_rook) & ~safe))


cdef inline void count_victims(
    Tally *tally, const Board *board, int first_term, Squares victims
) noexcept nogil:
    cdef int kind
    for kind in range(KING):
        count(tally, first_term + kind, count_bits(victims & board.kinds[kind]))


cdef inline void count_threats(
    Tally *tally, const Board *board, int us, const Reach *ours, const Reach *theirs
) noexcept nogil:
    cdef int threats = THREAT + 20 * (us == board.side)
    cdef Squares enemies = board.sides[us ^ 1], empty = ~occupied_squares(board)
    cdef Squares firm = theirs.by_kind[PAWN] | theirs.twice & ~ours.twice
    cdef Squares by_minor = ours.by_kind[KNIGHT] | ours.by_kind[BISHOP]
    cdef Squares loose = enemies & (~firm | straight_sliders(board))
    cdef Squares pushes = ahead(us, men(board, us, PAWN)) & empty & ~BACK_RANKS
    cdef Squares centre = FILE_A * 0x3C & (own_rank(us, 2) | own_rank(us, 3) | own_rank(us, 4))
    count_victims(tally, board, threats + 5 * BY_PAWN, enemies & ours.by_kind[PAWN])
    count_victims(tally, board, threats + 5 * BY_MINOR, loose & by_minor)
    count_victims(tally, board, threats + 5 * BY_ROOK, loose & ours.by_kind[ROOK])
    count_victims(tally, board, threats + 5 * UNDEFENDED, enemies & ours.once & ~theirs.once)
    pushes |= ahead(us, pushes & own_rank(us, 2)) & empty
    pushes &= ~theirs.by_kind[PAWN] & (ours.once | ~theirs.once)
    count(tally, PUSH_THREAT, count_bits(pawn_attacks(us, pushes) & officers(board, us ^ 1)))
    count(tally, CONTESTED, count_bits(ours.once & theirs.once & ~firm))
    count(tally, SPACE, count_bits(centre & ours.once & ~theirs.once))


cdef inline void count_passers(
    Tally *tally, const Board *board, int us, Squares passers, Squares ours, Squares theirs
) noexcept nogil:
    cdef Squares occupied = occupied_squares(board), stop, path
    cdef int square, rank, lead
    while passers:
        square = pop_lowest_bit(&passers)
        rank, stop, path = seen_by(us, square) >> 3, ahead(us, bit(square)), IN_FRONT[us][square]
        count(tally, PASSER_BLOCKED + rank, stop & occupied != 0)
        count(tally, PASSER_CAN_STEP + rank, stop & (occupied | theirs) == 0)
        count(tally, PASSER_CAN_RUN + rank, path & (board.sides[us ^ 1] | theirs) == 0)
        count(tally, PASSER_ESCORTED + rank, stop & ours != 0)
        if not officers(board, us ^ 1):
            lead = DISTANCE[king_square(board, us ^ 1)][seen_by(us, 56 | square & 7)]
            count(tally, PASSER_UNSTOPPABLE, lead - (us != board.side) > min(7 - rank, 5))


cdef Tally count_structure(Tally tally, const Board *board, Squares *passers) noexcept nogil:
    """Count, for White, the terms of pawns and kings. By value, a tally stays in registers."""
    cdef int us
    passers[0] = 0
    for us in range(2):
        passers[0] |= count_pawns(&tally, board, us)
        change_sides(&tally)
    return tally


cdef Tally count_play(Tally tally, const Board *board, Squares passers) noexcept nogil:
    """Count, for White, all the other terms."""
    cdef Reach reach[2]
    cdef int us
    for us in range(2):
        start_reach(&reach[us], board, us)
    for us in range(2):
        count_officers(&tally, board, us, &reach[us], reach[us ^ 1].by_kind[PAWN])
        change_sides(&tally)
    for us in range(2):
        count(&tally, TEMPO, us == board.side)
        count_king_attack(&tally, board, us, &reach[us], &reach[us ^ 1])
        count_threats(&tally, board, us, &reach[us], &reach[us ^ 1])
        count_passers(
            &tally, board, us, passers & board.sides[us], reach[us].once, reach[us ^ 1].once
        )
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
    "push_threat": PUSH_THREAT, "contested": CONTESTED, "space": SPACE,
}
TERM_COUNT = TERMS
