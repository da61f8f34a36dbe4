# Sets of squares, colours and kinds of piece. Square 0 is a1, 7 is h1 and 63 is h8.

from libc.stdint cimport uint64_t

ctypedef uint64_t Squares

cdef extern from *:
    const Squares ALL_SQUARES "0xFFFFFFFFFFFFFFFFULL"
    const Squares FILE_A "0x0101010101010101ULL"
    const Squares FILE_H "0x8080808080808080ULL"
    const Squares RANK_1 "0xFFULL"
    const Squares BACK_RANKS "0xFF000000000000FFULL"
    const Squares DARK_SQUARES "0xAA55AA55AA55AA55ULL"

cdef enum:
    WHITE, BLACK

cdef enum:
    PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING, NO_KIND


cdef inline Squares bit(int square) noexcept nogil:
    return (<Squares>1) << square


cdef inline int has(Squares squares, int square) noexcept nogil:
    return squares >> square & 1


cdef inline bint several(Squares squares) noexcept nogil:
    return squares & (squares - 1) != 0


cdef inline int seen_by(int side, int square) noexcept nogil:
    """Turn the board over for Black."""
    return square ^ (56 * side)


cdef inline Squares own_rank(int side, int rank) noexcept nogil:
    return RANK_1 << seen_by(side, 8 * rank)


cdef inline Squares file_of(int square) noexcept nogil:
    return FILE_A << (square & 7)


cdef inline Squares ahead(int side, Squares squares) noexcept nogil:
    """Step forward, with no branch. It is a rotation, so no square may be on the last rank."""
    cdef int turn = 8 + 48 * side
    return squares << turn | squares >> (64 - turn)


cdef inline Squares west(Squares squares) noexcept nogil:
    return (squares & ~FILE_A) >> 1


cdef inline Squares east(Squares squares) noexcept nogil:
    return (squares & ~FILE_H) << 1


cdef inline Squares beside(Squares squares) noexcept nogil:
    return west(squares) | east(squares)


cdef inline Squares pawn_attacks(int side, Squares pawns) noexcept nogil:
    return beside(ahead(side, pawns))
