# The worth of a quiet position to the mover, in centipawns: the terms plus the network, scaled
# down where the material is known to draw.

from libc.stdint cimport int16_t, int32_t, uint64_t
from libc.stdlib cimport abs

from tenfold._core.bits cimport count_bits
from tenfold._core.chess.board cimport (
    FULL_PHASE, PAWN_PART, Board, game_phase, king_square, men, officers, straight_sliders
)
from tenfold._core.chess.squares cimport (
    BISHOP, BLACK, DARK_SQUARES, FILE_A, KING, KNIGHT, PAWN, QUEEN, ROOK, WHITE, Squares, bit,
    file_of, seen_by, several
)

# From attack_terms.pxi: count_play
# From attacks.pxi: DISTANCE
# From making.pxi: PIECE_KEYS
# From network.pxi: Accumulator, Weights, network_output
# From terms.pxi: TermSum, count_material, count_structure

cdef enum:
    FULL_SCALE = 64
    MAX_EVALUATION = 15000
    STRUCTURES = 8192

# The sum of the terms of one placing of pawns and kings.
cdef struct Structure:
    uint64_t key
    Squares passers
    int32_t total


cdef inline int officer_points(const Board *board, int side) noexcept nogil:
    return (
        3 * count_bits(men(board, side, KNIGHT) | men(board, side, BISHOP))
        + 5 * count_bits(men(board, side, ROOK))
        + 9 * count_bits(men(board, side, QUEEN))
    )


cdef inline int winning_scale(const Board *board, int strong) noexcept nogil:
    """How much of its advantage `strong` can hope to use, of FULL_SCALE."""
    cdef int pawns = count_bits(men(board, strong, PAWN)), ours, theirs
    cdef Squares bishops = board.kinds[BISHOP]
    if count_bits(officers(board, strong)) > 3:
        return FULL_SCALE
    ours, theirs = officer_points(board, strong), officer_points(board, strong ^ 1)
    if pawns == 0 and (ours <= 3 or ours == 6 and not men(board, strong, BISHOP)):
        return 1
    if pawns == 0 and ours - theirs <= 3:
        return 10
    if ours == 3 == theirs and count_bits(bishops) == 2 and count_bits(bishops & DARK_SQUARES) == 1:
        return min(16 + 5 * pawns, <int>FULL_SCALE)
    if ours <= 3 and theirs == 0 and holds_the_corner(board, strong):
        return 2
    return min(46 + 6 * pawns, <int>FULL_SCALE) if ours - theirs <= 3 else FULL_SCALE


cdef bint holds_the_corner(const Board *board, int strong) noexcept nogil:
    """Rook's pawns cannot drive a king from their corner without a bishop of its colour."""
    cdef Squares pawns = men(board, strong, PAWN)
    cdef int corner = seen_by(strong, 56 if pawns & FILE_A else 63)
    cdef Squares colour = DARK_SQUARES if DARK_SQUARES & bit(corner) else ~DARK_SQUARES
    if pawns & ~file_of(corner) or board.kinds[KNIGHT] or board.kinds[BISHOP] & colour:
        return False
    return DISTANCE[king_square(board, strong ^ 1)][corner] <= 1


cdef inline bint hunts_bare_king(const Board *board, int strong) noexcept nogil:
    cdef Squares bishops = board.kinds[BISHOP]
    if several(board.sides[strong ^ 1]):
        return False
    if straight_sliders(board) or bishops and board.kinds[KNIGHT]:
        return True
    return bishops & DARK_SQUARES != 0 and bishops & ~DARK_SQUARES != 0


cdef int hunt_value(const Board *board, int strong) noexcept nogil:
    """Self-play stops long before these mates, so the way to them is written out."""
    cdef int prey = king_square(board, strong ^ 1), file = prey & 7, rank = prey >> 3
    cdef int value = 600 + 120 * officer_points(board, strong)
    value += 100 * count_bits(board.kinds[PAWN]) - 40 * DISTANCE[king_square(board, strong)][prey]
    value += 10 * (abs(2 * file - 7) + abs(2 * rank - 7))
    if straight_sliders(board) or several(board.kinds[BISHOP]):
        return value + 1400
    # Bishop and knight mate only in a corner of the bishop's colour.
    if board.kinds[BISHOP] & DARK_SQUARES:
        rank = 7 - rank
    return value + 200 * abs(rank - file)


cdef inline uint64_t structure_key(const Board *board) noexcept nogil:
    return (
        board.part_keys[PAWN_PART]
        ^ PIECE_KEYS[2 * KING + WHITE][king_square(board, WHITE)]
        ^ PIECE_KEYS[2 * KING + BLACK][king_square(board, BLACK)]
    )


cdef inline int term_value(
    const Board *board, const Weights *weights, Structure *structures, int phase
) noexcept nogil:
    cdef uint64_t key = structure_key(board)
    cdef Structure *structure = &structures[key % STRUCTURES]
    cdef TermSum tally
    cdef int total, value
    tally.weights = &weights.terms[0]
    tally.total = 0
    if weights.has_terms:
        if structure.key != key:
            structure.key = key
            structure.total = count_structure(tally, board, &structure.passers).total
        total = structure.total + count_play(tally, board, structure.passers).total
    else:
        total = count_material(tally, board).total
    value = <int16_t>total * phase + ((total + 0x8000) >> 16) * (FULL_PHASE - phase)
    return (-value if board.side else value) // FULL_PHASE


cdef int evaluate(
    const Board *board, const Weights *weights, const Accumulator *sums, Structure *structures
) noexcept nogil:
    cdef int us = board.side, phase = game_phase(board), value
    if hunts_bare_king(board, us):
        return hunt_value(board, us)
    if hunts_bare_king(board, us ^ 1):
        return -hunt_value(board, us ^ 1)
    value = term_value(board, weights, structures, phase)
    if weights.block_count:
        value += network_output(sums, weights, us, phase)
    value = value * winning_scale(board, us ^ (value < 0)) // FULL_SCALE
    return min(max(value, -MAX_EVALUATION), <int>MAX_EVALUATION)
