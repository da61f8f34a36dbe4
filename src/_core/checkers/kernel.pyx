# tenfold: vector paths
"""Checkers: moves, search, endgame tables and self-play.

A state is (black, white, kings, side to move), with square n on bit n - 1.
"""

cimport cython
from cpython.buffer cimport PyBuffer_FillInfo
from libc.stdint cimport uint8_t, uint32_t, uint64_t

from tenfold._core.bits cimport count_bits, pop_lowest_bit
from tenfold._core.checkers.board cimport DRAWING_PLIES, Board, key_of, play, spread, squeezed
from tenfold._core.checkers.movegen cimport (
    FIRST_CAPTURE, Moves, find_jumps, find_steps, generate, is_deadlock, may_jump_twice, nth_move,
    play_move, step_ends
)
from tenfold._core.checkers.network cimport (
    BLOCK, HIDDEN, HIDDEN_ONE, HIDDEN_WEIGHT_ONE, INPUTS, MAN, MAX_BLOCKS, OUTPUT_WEIGHT_ONE,
    PHASES, SUM_ONE
)
from tenfold._core.deadline cimport Deadline
from tenfold._core.pages cimport allocate_pages, release_pages
from tenfold._core.playouts cimport Playouts, playouts_in, record
from tenfold._core.random cimport Random, seeded

# From endgames.pxi: DRAWN, LOST_SOMETIME, WON_SOMETIME, plies_of
# From selfplay.pxi: play_at_random
# From state.pxi: name_of

cdef enum:
    # A score is in MAN to the man, or WIN less the plies to the end.
    INFINITE = 31000
    WIN = 30000
    HELD = 29500  # a drawn ending, for the side that is trying to prove the draw
    TIMED = 29400  # a score from here up says how long the win takes
    UNTIMED = 29300  # a win by a compact table, less the plies to that table
    DECIDED = 29000
    PERFT_POLL_DEPTH = 5

SCORES = {"man": MAN, "win": WIN, "timed": TIMED, "untimed": UNTIMED, "decided": DECIDED}
SHAPE = {"inputs": INPUTS, "hidden": HIDDEN, "phases": PHASES}
WIDTH_STEP, WIDEST = BLOCK, MAX_BLOCKS * BLOCK
SCALES = {
    "input_weights": SUM_ONE,
    "input_biases": SUM_ONE,
    "hidden_weights": HIDDEN_WEIGHT_ONE,
    "hidden_biases": HIDDEN_ONE,
    "output_weights": OUTPUT_WEIGHT_ONE,
}


@cython.final
cdef class Pages:
    """Zeroed memory."""

    cdef uint8_t *start
    cdef size_t size

    def __cinit__(self, size_t size):
        self.start, self.size = <uint8_t *>allocate_pages(size), size
        if self.start == NULL:
            raise MemoryError(f"no room for {size:,} bytes")

    def __dealloc__(self):
        release_pages(self.start, self.size)

    def __getbuffer__(self, Py_buffer *view, int flags):
        PyBuffer_FillInfo(view, self, self.start, self.size, True, flags)


cdef Board board_from(state) except *:
    cdef uint32_t black, white, kings
    cdef bint side
    black, white, kings, side = state
    return Board(
        spread(white if side else black), spread(black if side else white), spread(kings), side, 0
    )


cdef tuple state_of(const Board *board):
    cdef uint32_t own = squeezed(board.own), other = squeezed(board.other)
    if board.side:
        return other, own, squeezed(board.kings), 1
    return own, other, squeezed(board.kings), 0


cdef inline int table_score(int entry, int ply) noexcept nogil:
    if entry == DRAWN:
        return 0
    if entry == WON_SOMETIME or entry == LOST_SOMETIME:
        return (DRAWN - entry) * (UNTIMED - ply)
    return WIN - ply - plies_of(entry) if entry < DRAWN else ply + plies_of(entry) - WIN


include "state.pxi"
include "endgames.pxi"
include "retrograde.pxi"
include "packing.pxi"
include "search.pxi"
include "progress.pxi"
include "root.pxi"
include "selfplay.pxi"
include "gradient.pxi"
include "environment.pxi"


def successors(state, bint booklet):
    """Map each legal move to the state after it."""
    cdef Board board = board_from(state), after
    cdef Moves moves
    cdef int index, move
    found = {}
    for index in range(generate(&board, booklet, &moves)):
        move = nth_move(&moves, index)
        play_move(&board, &moves, move, &after)
        found[name_of(&board, &moves, move)] = state_of(&after)
    return found


cdef inline uint64_t count_moves(const Board *board, bint booklet) noexcept nogil:
    """Most positions need no list, and so no branch that is hard to predict."""
    cdef Moves moves
    cdef uint64_t jumps = find_jumps(board), compelled = -<uint64_t>((jumps != 0) & (not booklet))
    if may_jump_twice(board):
        return generate(board, booklet, &moves)
    return count_bits(jumps | find_steps(board) & ~compelled)


cdef uint64_t count_paths(
    const Board *board, bint booklet, int depth, Deadline deadline
) noexcept nogil:
    cdef Moves moves
    cdef Board after
    cdef uint64_t paths = 0, steps
    cdef int index
    if depth >= PERFT_POLL_DEPTH and deadline.expired():
        return 0
    generate(board, booklet, &moves)
    for index in range(moves.capture_count):
        play_move(board, &moves, FIRST_CAPTURE + index, &after)
        paths += count_below(&after, booklet, depth - 1, deadline)
    steps = moves.steps
    while steps:
        play(board, step_ends(pop_lowest_bit(&steps)), 0, &after)
        paths += count_below(&after, booklet, depth - 1, deadline)
    return paths


cdef inline uint64_t count_below(
    const Board *board, bint booklet, int depth, Deadline deadline
) noexcept nogil:
    if depth == 1:
        return count_moves(board, booklet)
    return count_paths(board, booklet, depth, deadline)


def perft(state, bint booklet, int depth, Deadline deadline not None):
    """Count move paths. As in the published counts, the drawing rules end none."""
    cdef Board board = board_from(state)
    cdef uint64_t paths = 1
    if depth > 0:
        with nogil:
            paths = count_below(&board, booklet, depth, deadline)
    return paths


cdef void play_out(Board board, bint booklet, Random *random, Playouts *games) noexcept nogil:
    cdef uint64_t keys[DRAWING_PLIES]
    cdef int earlier, seen, plies = 0, winners = 0
    while board.quiet_plies < DRAWING_PLIES:
        keys[board.quiet_plies], seen = key_of(&board), 1
        for earlier in range(board.quiet_plies - 4, -1, -2):
            seen += keys[earlier] == keys[board.quiet_plies]
        if seen == 3 or not play_at_random(&board, booklet, random):
            break
        plies += 1
    if count_moves(&board, booklet) == 0 and not (board.own and is_deadlock(&board, booklet)):
        winners = 2 >> board.side
    record(games, plies, winners, 1)


def playouts(
    state, bint booklet, bytearray results not None, uint64_t seed, Deadline deadline not None
):
    cdef Board board = board_from(state)
    cdef Random random = seeded(seed)
    cdef Playouts games = playouts_in(results)
    with nogil:
        while games.left and (games.left % 64 or not deadline.expired()):
            play_out(board, booklet, &random, &games)
