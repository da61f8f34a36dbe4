# What one thread learns as it searches: which moves refute, and how the evaluation errs.

from libc.stdint cimport int16_t
from libc.stdlib cimport abs

from tenfold._core.chess.board cimport Board, Move, is_noisy, kind_on, source_of, target_of
from tenfold._core.chess.margins cimport Margins
from tenfold._core.chess.squares cimport Squares
from tenfold._core.chess.transposition cimport MAX_PLY

cdef enum:
    HISTORY_LIMIT = 16384
    PLACINGS = 12 * 64  # a piece on a square
    CORRECTIONS = 16384
    CORRECTION_LIMIT = 1024

cdef struct History:
    int16_t quiet[2][4][4096]  # by side, by which of its squares are threatened, and by move
    int16_t noisy[PLACINGS][8]  # by victim
    int16_t continuation[PLACINGS + 1][PLACINGS]  # by an earlier move; the last row is for none
    int16_t correction[3][CORRECTIONS][2]  # by each of `Board.part_keys`, and side
    int16_t move_correction[PLACINGS + 1]

# One ply of the line being searched.
cdef struct Frame:
    Board board
    Squares threats
    int16_t *continuation  # the row of the move made here
    int ply
    int evaluation
    int placing  # of the move made here
    int reduction  # likewise
    int double_extensions
    int cutoffs
    bint made_quiet_move
    bint besieged
    Move move
    Move killer
    Move excluded
    int line_length
    Move line[MAX_PLY + 2]


cdef inline int placing_of(const Board *board, Move move) noexcept nogil:
    return board.pieces[source_of(move)] << 6 | target_of(move)


cdef inline void nudge(int16_t *entry, int bonus, int limit) noexcept nogil:
    """Move an entry by `bonus`, but less the nearer it is to the limit on that side."""
    entry[0] += bonus - entry[0] * abs(bonus) // limit


cdef inline int history_bonus(const Margins *margins, int depth) noexcept nogil:
    return min(margins.bonus_per_ply * depth - 100, margins.most_bonus)


cdef inline int16_t *quiet_entry(History *history, const Frame *frame, Move move) noexcept nogil:
    cdef int danger = frame.threats >> source_of(move) & 1
    danger += 2 * (frame.threats >> target_of(move) & 1)
    return &history.quiet[frame.board.side][danger][move & 4095]


cdef inline int16_t *noisy_entry(History *history, const Board *board, Move move) noexcept nogil:
    return &history.noisy[placing_of(board, move)][kind_on(board, target_of(move))]


cdef inline int quiet_merit(History *history, const Frame *frame, Move move) noexcept nogil:
    cdef int placing = placing_of(&frame.board, move)
    return (
        quiet_entry(history, frame, move)[0]
        + (frame - 1).continuation[placing]
        + (frame - 2).continuation[placing]
        + ((frame - 4).continuation[placing] >> 1)
    )


cdef inline void reward_continuation(Frame *frame, int placing, int bonus) noexcept nogil:
    if (frame - 1).move:
        nudge(&(frame - 1).continuation[placing], bonus, HISTORY_LIMIT)
    if (frame - 2).move:
        nudge(&(frame - 2).continuation[placing], bonus, HISTORY_LIMIT)
    if (frame - 4).move:
        nudge(&(frame - 4).continuation[placing], bonus, HISTORY_LIMIT)


cdef inline void reward(History *history, Frame *frame, Move move, int bonus) noexcept nogil:
    if is_noisy(&frame.board, move):
        nudge(noisy_entry(history, &frame.board, move), bonus, HISTORY_LIMIT)
    else:
        nudge(quiet_entry(history, frame, move), bonus, HISTORY_LIMIT)
        reward_continuation(frame, placing_of(&frame.board, move), bonus)


cdef inline int16_t *correction_entry(
    History *history, const Board *board, int part
) noexcept nogil:
    return &history.correction[part][board.part_keys[part] % CORRECTIONS][board.side]


cdef inline int corrected(
    History *history, const Margins *margins, const Frame *frame, int evaluation
) noexcept nogil:
    """Fade an evaluation as the fifty moves run out, and add its usual error in like positions."""
    cdef int error = history.move_correction[(frame - 1).placing], part
    for part in range(3):
        error += correction_entry(history, &frame.board, part)[0]
    error = error * margins.correction // 1024
    return evaluation * (256 - min(frame.board.quiet_plies, 100)) // 256 + error


cdef inline void learn_error(
    History *history, const Frame *frame, int error, int depth
) noexcept nogil:
    cdef int bonus = min(max(error * depth // 6, -256), 256), part
    nudge(&history.move_correction[(frame - 1).placing], bonus, CORRECTION_LIMIT)
    for part in range(3):
        nudge(correction_entry(history, &frame.board, part), bonus, CORRECTION_LIMIT)
