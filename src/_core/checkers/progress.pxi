# Making progress in a won ending whose length is not known.
#
# Moves that merely keep the win may go round in circles. But men never go back and pieces never
# return, so the game is won by forcing, again and again, a man's step or a capture by the winner,
# with the win kept. This search finds how soon that can be forced, by iterative deepening. The
# loser's captures do not count, or the winner would give pieces away whenever it could afford to.

cimport cython
from libc.stdint cimport uint8_t, uint32_t, uint64_t

from tenfold._core.checkers.board cimport Board, key_of
from tenfold._core.checkers.movegen cimport MAX_MOVES, Moves, generate, nth_move, play_move
from tenfold._core.deadline cimport Deadline
from tenfold._core.random cimport mix_bits

# From endgames.pxi: DRAWN, NO_ENTRY, Endgames, Tables, look_up, probe
# From kernel.pyx: Pages, board_from
# From search.pxi: POLL_NODES
# From state.pxi: name_of

cdef enum:
    NEVER = 255
    LONGEST_PROGRESS = 200
    PROGRESS_SLOTS = 1 << 21

# What is known of the plies that progress takes from a position.
cdef struct Bounds:
    uint32_t check
    uint8_t more_check
    uint8_t at_least
    uint8_t at_most  # 0 in an empty slot
    uint8_t move  # the index of the one that last decided the matter

cdef struct Prover:
    Bounds *slots
    Tables *tables
    void *deadline
    bint booklet
    bint stopped
    uint64_t nodes
    uint64_t node_limit


cdef inline uint64_t progress_key(const Board *board, bint winning) noexcept nogil:
    return mix_bits(key_of(board) + winning)


cdef inline bint is_lost(Prover *prover, const Board *board) noexcept nogil:
    return look_up(prover.tables, board) > DRAWN


cdef inline bint is_progress(const Board *board, const Board *after, bint winning) noexcept nogil:
    return after.quiet_plies == 0 and (winning or after.own == board.other)


cdef inline Bounds bounds_of(Prover *prover, const Board *board, bint winning) noexcept nogil:
    cdef uint64_t key = progress_key(board, winning)
    cdef Bounds *slot = &prover.slots[key % PROGRESS_SLOTS]
    cdef Bounds bounds = Bounds(key >> 32, key >> 24 & 255, 1, NEVER, 0)
    if slot.at_most and slot.check == bounds.check and slot.more_check == bounds.more_check:
        return slot[0]
    if not winning and not is_lost(prover, board):
        bounds.at_least = NEVER
    elif probe(prover.tables, board) != NO_ENTRY:  # a full table knows the way from here
        bounds.at_most = 1
    slot[0] = bounds
    return bounds


cdef int plies_by_move(
    Prover *prover, const Board *board, const Board *after, bint winning, int limit
) noexcept nogil:
    if is_progress(board, after, winning):
        return 1 if not winning or is_lost(prover, after) else NEVER
    if limit <= 1:
        return 2
    return min(1 + plies_to_progress(prover, after, not winning, limit - 1), <int>NEVER)


cdef int plies_to_progress(
    Prover *prover, const Board *board, bint winning, int limit
) noexcept nogil:
    """Return plies that are enough, if `limit` is; else more than `limit` that are needed."""
    cdef Bounds bounds = bounds_of(prover, board, winning)
    cdef Moves moves
    cdef Board after
    cdef int count, tried, index, plies, best = NEVER if winning else 1
    if bounds.at_most <= limit:
        return bounds.at_most
    if bounds.at_least > limit:
        return bounds.at_least
    prover.nodes += 1
    if prover.nodes % POLL_NODES == 0:
        prover.stopped = prover.nodes >= prover.node_limit or (<Deadline>prover.deadline).expired()
    count = generate(board, prover.booklet, &moves)
    for tried in range(count):
        index = (bounds.move + tried) % count
        play_move(board, &moves, nth_move(&moves, index), &after)
        plies = plies_by_move(prover, board, &after, winning, limit)
        if prover.stopped:
            return NEVER
        best = min(best, plies) if winning else max(best, plies)
        if (plies <= limit) == winning:
            bounds.move = index
            break
    if best <= limit:
        bounds.at_most = best
    else:
        bounds.at_least = best
    prover.slots[progress_key(board, winning) % PROGRESS_SLOTS] = bounds
    return best


@cython.final
cdef class Progress:
    """It keeps what it learns, so a search that ran out of time goes on at the next move."""

    cdef Pages memory

    def __cinit__(self):
        self.memory = Pages(PROGRESS_SLOTS * sizeof(Bounds))

    def plies(
        self, state, Endgames endgames not None, bint booklet, int patience, uint64_t node_limit,
        Deadline deadline not None,
    ):
        """Map moves to the plies in which they are proved to force progress.

        Unless the limits come first, it holds the soonest, and all that need at most `patience`.
        """
        cdef Prover prover = Prover(
            <Bounds *>self.memory.start, &endgames.tables, <void *>deadline, booklet, False, 0,
            node_limit,
        )
        cdef Board board = board_from(state), after
        cdef Moves moves
        cdef int found[MAX_MOVES]
        cdef int count = generate(&board, booklet, &moves), index, limit, plies, soonest = NEVER
        with nogil:
            for index in range(count):
                play_move(&board, &moves, nth_move(&moves, index), &after)
                found[index] = NEVER
                if not is_progress(&board, &after, True):
                    found[index] = min(bounds_of(&prover, &after, False).at_most + 1, <int>NEVER)
                soonest = min(soonest, found[index])
            for limit in range(1, LONGEST_PROGRESS):
                for index in range(count):
                    if found[index] > limit and not prover.stopped:
                        play_move(&board, &moves, nth_move(&moves, index), &after)
                        plies = plies_by_move(&prover, &board, &after, True, limit)
                        if plies <= limit:
                            found[index], soonest = plies, min(soonest, plies)
                if prover.stopped or limit >= max(soonest, patience):
                    break
        return {
            name_of(&board, &moves, nth_move(&moves, index)): found[index]
            for index in range(count)
            if found[index] != NEVER
        }
