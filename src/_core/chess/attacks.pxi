# What each kind of piece attacks.

from libc.stdint cimport uint8_t, uint16_t
from libc.stdlib cimport abs

from tenfold._core.bits cimport HAS_BIT_GATHER, gather_bits, scatter_bits
from tenfold._core.chess.squares cimport (
    BACK_RANKS, BISHOP, FILE_A, FILE_H, KNIGHT, RANK_1, ROOK, Squares, bit, file_of
)

# Attacks are stored squeezed along the rays, which keeps the table within the cache.
cdef struct Slider:
    Squares blockers
    uint16_t *attacks

cdef Squares PAWN_ATTACKS[2][64]
cdef Squares KNIGHT_ATTACKS[64]
cdef Squares KING_ATTACKS[64]
cdef Squares BISHOP_RAYS[64]
cdef Squares ROOK_RAYS[64]
cdef Squares DIAGONALS[64][2]
cdef Squares BETWEEN[64][64]
cdef Squares LINE_THROUGH[64][64]
cdef uint8_t DISTANCE[64][64]
# By a slider's place in its line, and the line's six inner squares: the files that it attacks, and
# the squares that it attacks on the a-file.
cdef Squares ACROSS[8][64]
cdef Squares UP_AND_DOWN[8][64]
cdef Slider BISHOPS[64]
cdef Slider ROOKS[64]
cdef uint16_t SLIDER_ATTACKS[5248 + 102400]


cdef inline int file_index(Squares first_file) noexcept nogil:
    """Gather the six inner squares of the a-file, by a product with the diagonal c2 to h7."""
    return first_file * 0x0080402010080400ULL >> 58


cdef inline Squares slide_diagonally(int square, Squares occupied) noexcept nogil:
    """A product with the b-file gathers a diagonal into one rank (kindergarten bitboards)."""
    cdef const Squares *across = ACROSS[square & 7]
    cdef Squares falling = DIAGONALS[square][0], rising = DIAGONALS[square][1]
    return (
        across[(occupied & falling) * (FILE_A << 1) >> 58] & falling
        | across[(occupied & rising) * (FILE_A << 1) >> 58] & rising
    )


cdef inline Squares slide_straight(int square, Squares occupied) noexcept nogil:
    cdef int first = square & 56, file = square & 7
    return (
        ACROSS[file][occupied >> (first + 1) & 63] & RANK_1 << first
        | UP_AND_DOWN[square >> 3][file_index(occupied >> file & FILE_A)] << file
    )


cdef inline Squares look_along(const Slider *slider, Squares rays, Squares occupied) noexcept nogil:
    return scatter_bits(slider.attacks[gather_bits(occupied, slider.blockers)], rays)


cdef inline Squares bishop_attacks(int square, Squares occupied) noexcept nogil:
    if HAS_BIT_GATHER:
        return look_along(&BISHOPS[square], BISHOP_RAYS[square], occupied)
    return slide_diagonally(square, occupied)


cdef inline Squares rook_attacks(int square, Squares occupied) noexcept nogil:
    if HAS_BIT_GATHER:
        return look_along(&ROOKS[square], ROOK_RAYS[square], occupied)
    return slide_straight(square, occupied)


cdef inline Squares officer_attacks(int kind, int square, Squares occupied) noexcept nogil:
    """The attacks of a knight, bishop, rook or queen."""
    if kind == KNIGHT:
        return KNIGHT_ATTACKS[square]
    if kind == BISHOP:
        return bishop_attacks(square, occupied)
    if kind == ROOK:
        return rook_attacks(square, occupied)
    return bishop_attacks(square, occupied) | rook_attacks(square, occupied)


cdef void fill_steps(int source, int target) noexcept:
    cdef int files = (target & 7) - (source & 7), ranks = (target >> 3) - (source >> 3)
    DISTANCE[source][target] = max(abs(files), abs(ranks))
    if DISTANCE[source][target] == 1:
        KING_ATTACKS[source] |= bit(target)
    if abs(files * ranks) == 2:
        KNIGHT_ATTACKS[source] |= bit(target)
    if abs(files * ranks) == 1:
        PAWN_ATTACKS[ranks < 0][source] |= bit(target)
    if files != 0 and abs(files) == abs(ranks):
        DIAGONALS[source][files == ranks] |= bit(target)
        BISHOP_RAYS[source] |= bit(target)
    if (files == 0) != (ranks == 0):
        ROOK_RAYS[source] |= bit(target)


cdef void fill_slides(int inner_blockers, int place) noexcept:
    """Fill in what a slider attacks from one of a line's eight places."""
    cdef Squares first_file = 0
    cdef int step, target
    for target in range(1, 7):
        first_file |= <Squares>(inner_blockers >> (target - 1) & 1) << 8 * target
    for step in range(-1, 2, 2):
        target = place + step
        while 0 <= target < 8:
            ACROSS[place][inner_blockers] |= file_of(target)
            UP_AND_DOWN[place][file_index(first_file)] |= bit(8 * target)
            if inner_blockers << 1 & 1 << target:
                break
            target += step


cdef void fill_lines(int source, int target) noexcept:
    cdef Squares ends = bit(source) | bit(target)
    if BISHOP_RAYS[source] & bit(target):
        LINE_THROUGH[source][target] = BISHOP_RAYS[source] & BISHOP_RAYS[target] | ends
        BETWEEN[source][target] = slide_diagonally(source, ends) & slide_diagonally(target, ends)
    elif ROOK_RAYS[source] & bit(target):
        LINE_THROUGH[source][target] = ROOK_RAYS[source] & ROOK_RAYS[target] | ends
        BETWEEN[source][target] = slide_straight(source, ends) & slide_straight(target, ends)


cdef uint16_t *fill_slider(Slider *slider, int square, bint straight, uint16_t *table) noexcept:
    """Return the first entry of `table` that is still free."""
    cdef Squares rim = BACK_RANKS & ~(RANK_1 << (square & 56))
    cdef Squares rays = ROOK_RAYS[square] if straight else BISHOP_RAYS[square], occupied = 0
    rim |= (FILE_A | FILE_H) & ~file_of(square)
    slider.blockers = rays & ~rim
    slider.attacks = table
    while True:
        table[0] = gather_bits(
            slide_straight(square, occupied) if straight else slide_diagonally(square, occupied),
            rays,
        )
        table += 1
        occupied = (occupied - slider.blockers) & slider.blockers
        if occupied == 0:
            return table


cdef void fill_attack_tables() noexcept:
    cdef int index
    cdef uint16_t *table = SLIDER_ATTACKS
    for index in range(64 * 64):
        fill_steps(index >> 6, index & 63)
    for index in range(64 * 8):
        fill_slides(index >> 3, index & 7)
    for index in range(64 * 64):
        fill_lines(index >> 6, index & 63)
    if HAS_BIT_GATHER:
        for index in range(64):
            table = fill_slider(&BISHOPS[index], index, False, table)
            table = fill_slider(&ROOKS[index], index, True, table)


fill_attack_tables()
