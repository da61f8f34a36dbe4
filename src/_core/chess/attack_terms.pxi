# The terms for what each side attacks and threatens.

from tenfold._core.bits cimport count_bits, lowest_bit, pop_lowest_bit
from tenfold._core.chess.board cimport (
    Board, kind_on, king_square, men, occupied_squares, officers, straight_sliders
)
from tenfold._core.chess.squares cimport (
    ALL_SQUARES, BACK_RANKS, BISHOP, FILE_A, KING, KNIGHT, PAWN, QUEEN, ROOK, Squares, ahead, east,
    has, own_rank, pawn_attacks, west
)

# From attacks.pxi: BETWEEN, BISHOP_RAYS, KNIGHT_ATTACKS, ROOK_RAYS, bishop_attacks, rook_attacks
# From terms.pxi: BESIEGERS, CHECKERS, CONTESTED, FIRST_PASSER, FORK, INROADS, KING_ATTACK,
#     KING_FLIGHTS, KING_HOLES, KING_RING, KING_ZONE, PIN, PRIZES, PUSH_THREAT, QUEEN_CHASE,
#     REFUGES, RISKY_CHECK, SAFE_CHECK, SPACE, TARGET, TEMPO, THREAT, Reach, Tally, army_of,
#     change_sides, count, count_balance, count_officers, count_passers, finish_reach, start_reach

cdef enum:
    BY_PAWN, BY_MINOR, BY_ROOK, UNDEFENDED


cdef inline Squares count_targets(
    Tally *tally, const Board *board, int us, const Reach *ours, const Reach *theirs
) noexcept nogil:
    """Count our attacked pieces. Return those that cannot stay where they are."""
    cdef Squares left = board.sides[us] & ~board.kinds[KING] & theirs.once, prizes = 0
    cdef int square, kind, attacker, defence, index, first = 0, second = 0
    cdef bint on_move = us == board.side, is_prize
    while left:
        square = pop_lowest_bit(&left)
        kind = kind_on(board, square)
        # The cheapest: a king, queen, rook, minor piece or pawn.
        attacker = has(theirs.up_to[PAWN], square) + has(theirs.up_to[BISHOP], square)
        attacker += has(theirs.up_to[ROOK], square) + has(theirs.up_to[QUEEN], square)
        # None, one piece, several, or a pawn.
        defence = has(ours.once, square) + has(ours.twice | ours.by_kind[PAWN], square)
        defence += has(ours.by_kind[PAWN], square)
        index = ((on_move * 5 + kind) * 5 + attacker) * 4 + defence
        count(tally, TARGET + 2 * index + has(theirs.twice, square), 1)
        is_prize = has(theirs.cheaper[kind] | ~ours.once, square)
        prizes |= <Squares>is_prize << square
        kind = (kind + 1) * is_prize
        first, second = max(first, kind), max(second, min(first, kind))
    count(tally, PRIZES + (on_move * 6 + first) * 6 + second, 1)
    return prizes


cdef inline void count_refuges(
    Tally *tally, const Board *board, int us, const Reach *ours, const Reach *theirs, Squares prizes
) noexcept nogil:
    """By officer, whether it must move, and the squares on which it would be safe."""
    cdef Squares tenable = ~board.sides[us] & (~theirs.once | ours.twice)
    cdef Squares their_half = ALL_SQUARES << 32 >> 32 * us, refuges
    cdef int index, kind, row
    for index in range(ours.officer_count):
        kind = kind_on(board, ours.squares[index])
        row = 4 * (us == board.side) + kind - KNIGHT
        refuges = ours.attacks[index] & tenable & ~theirs.cheaper[kind]
        count(tally, INROADS + 10 * row + min(count_bits(refuges & their_half), 9), 1)
        row = 2 * row + has(prizes, ours.squares[index])
        count(tally, REFUGES + 12 * row + min(count_bits(refuges), 11), 1)


cdef inline void count_pins(
    Tally *tally, const Board *board, int us, const Reach *ours, int victim, Squares sliders
) noexcept nogil:
    """By king or queen, our slider, the one piece between them, and our attacks on that piece."""
    cdef Squares between
    cdef int table = 2 * (us == board.side) + (kind_on(board, victim) == KING)
    cdef int square, shield, row, pressure
    sliders &= (
        BISHOP_RAYS[victim] & ~board.kinds[ROOK] | ROOK_RAYS[victim] & ~board.kinds[BISHOP]
    )
    while sliders:
        square = pop_lowest_bit(&sliders)
        between = BETWEEN[victim][square] & occupied_squares(board)
        shield = lowest_bit(between | <Squares>(between == 0) << square)
        row = (3 * table + kind_on(board, square) - BISHOP) * 12 + (board.pieces[shield] ^ us)
        pressure = has(ours.twice, shield) + has(ours.by_kind[PAWN], shield)
        count(tally, PIN + 3 * row + pressure, count_bits(between) == 1)


cdef inline Squares forking_squares(Squares victims) noexcept nogil:
    """Return the squares from which a knight attacks two of them."""
    cdef Squares left = west(victims), right = east(victims)
    cdef Squares far_left = west(left), far_right = east(right)
    cdef Squares near = left | right, both_near = left & right
    cdef Squares far = far_left | far_right, both_far = far_left & far_right
    return (
        both_near << 16 | both_near >> 16 | both_far << 8 | both_far >> 8
        | near << 16 & near >> 16 | far << 8 & far >> 8
        | (near << 16 | near >> 16) & (far << 8 | far >> 8)
    )


cdef inline void count_blows(
    Tally *tally, const Board *board, int us, const Reach *ours, const Reach *theirs
) noexcept nogil:
    """Count pins, and the forks and the attacks on the queen that are one move away."""
    cdef Squares safe = ~board.sides[us] & ~theirs.by_kind[PAWN] & (
        ~theirs.once | ours.twice & ~theirs.twice
    )
    cdef Squares jumps = ours.by_kind[KNIGHT] & safe, occupied = occupied_squares(board)
    cdef Squares queens = men(board, us ^ 1, QUEEN)
    cdef Squares sliders = board.sides[us] & (board.kinds[BISHOP] | board.kinds[ROOK])
    cdef Squares victims = board.sides[us ^ 1] & (
        board.kinds[KING] | straight_sliders(board) | board.kinds[BISHOP] & ~theirs.once
    )
    cdef int square, chasers
    cdef bint on_move = us == board.side
    count_pins(tally, board, us, ours, king_square(board, us ^ 1), sliders | men(board, us, QUEEN))
    count(tally, FORK + on_move, forking_squares(victims) & jumps != 0)
    safe &= ours.twice
    while queens:
        square = pop_lowest_bit(&queens)
        count_pins(tally, board, us, ours, square, sliders)
        chasers = KNIGHT_ATTACKS[square] & jumps != 0
        chasers += 2 * (bishop_attacks(square, occupied) & ours.by_kind[BISHOP] & safe != 0)
        chasers += 4 * (rook_attacks(square, occupied) & ours.by_kind[ROOK] & safe != 0)
        count(tally, QUEEN_CHASE + 8 * on_move + chasers, 1)


cdef inline void count_siege(
    Tally *tally, const Board *board, int us, const Reach *ours, const Reach *theirs, int checkers
) noexcept nogil:
    """Count the squares next to their king. `checkers` has a bit for each kind's safe check."""
    cdef Squares ring = theirs.by_kind[KING]
    cdef bint on_move = us == board.side
    cdef int flights = count_bits(ring & ~board.sides[us ^ 1] & ~ours.once)
    cdef int holes = count_bits(ring & ours.once & ~theirs.twice), besiegers = 0, kind
    # By our heaviest piece: neither a rook nor a queen, a rook, or a queen.
    cdef int force = 3 * on_move + (straight_sliders(board) & board.sides[us] != 0)
    force += men(board, us, QUEEN) != 0
    for kind in range(KING + 1):
        besiegers |= (ours.by_kind[kind] & ring != 0) << kind
    count(tally, KING_FLIGHTS + (2 * force + (checkers != 0)) * 9 + flights, 1)
    count(tally, KING_RING + 27 * force + holes, 1)
    count(tally, KING_RING + 27 * force + 9 + count_bits(ring & ours.twice), 1)
    count(tally, KING_RING + 27 * force + 18 + count_bits(ring & ours.twice & ~theirs.twice), 1)
    count(tally, BESIEGERS + (2 * on_move + (checkers != 0)) * 64 + besiegers, 1)
    count(tally, CHECKERS + (4 * on_move + min(holes, 3)) * 16 + checkers, 1)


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
    cdef Squares by_queen = (diagonal | straight) & ours.by_kind[QUEEN]
    cdef int checkers = (by_knight & safe != 0) + 2 * (by_bishop & safe != 0)
    checkers += 4 * (by_rook & safe != 0) + 8 * (by_queen & safe != 0)
    count_siege(tally, board, us, ours, theirs, checkers)
    count(tally, KING_ATTACK + force, ours.king_attacks)
    count(tally, KING_HOLES + force, count_bits(weak & KING_ZONE[king]))
    count(tally, checks, count_bits(by_knight & safe))
    count(tally, checks + 1, count_bits(by_bishop & safe))
    count(tally, checks + 2, count_bits(by_rook & safe))
    count(tally, checks + 3, count_bits(by_queen & safe))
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


cdef Tally count_play(Tally tally, const Board *board, Squares passers) noexcept nogil:
    """Count, for White, all the other terms."""
    cdef Reach reach[2]
    cdef Squares prizes
    cdef int armies[2]
    cdef int us, row
    for us in range(2):
        start_reach(&reach[us], board, us)
        armies[us] = army_of(board, us)
    count_balance(&tally, board, armies)
    for us in range(2):
        count_officers(&tally, board, us, &reach[us], reach[us ^ 1].by_kind[PAWN])
        finish_reach(&reach[us])
        change_sides(&tally)
    for us in range(2):
        count(&tally, TEMPO, us == board.side)
        count_king_attack(&tally, board, us, &reach[us], &reach[us ^ 1])
        count_threats(&tally, board, us, &reach[us], &reach[us ^ 1])
        prizes = count_targets(&tally, board, us, &reach[us], &reach[us ^ 1])
        count_refuges(&tally, board, us, &reach[us], &reach[us ^ 1], prizes)
        count_blows(&tally, board, us, &reach[us], &reach[us ^ 1])
        row = 8 * (us == board.side) + count_passers(
            &tally, board, us, passers & board.sides[us], reach[us].once, reach[us ^ 1].once
        )
        count(&tally, FIRST_PASSER + (8 * row + armies[us]) * 8 + armies[us ^ 1], row & 7 != 0)
        change_sides(&tally)
    return tally
