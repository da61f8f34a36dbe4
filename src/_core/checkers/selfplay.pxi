# Games against itself, as training samples.
#
# A position's target mixes its search score with the targets that follow it, as in TD(lambda), and
# is discounted a little, so that the network prefers the quicker of two wins.

from libc.math cimport copysign, pow, tanh
from libc.stdint cimport UINT64_MAX, uint8_t, uint64_t
from libc.stdlib cimport abs

from tenfold._core.checkers.board cimport DRAWING_PLIES, Board, key_of, spread, turned
from tenfold._core.checkers.movegen cimport (
    Moves, find_jumps, find_steps, generate, nth_move, play_move
)
from tenfold._core.checkers.network cimport MAN, inputs_of
from tenfold._core.deadline cimport Deadline
from tenfold._core.random cimport Random, random_below, random_fraction, seeded

# From endgames.pxi: NO_ENTRY, look_up
# From kernel.pyx: DECIDED, TIMED, UNTIMED, WIN, table_score
# From root.pxi: MAX_DEPTH, Root, Search, deepen, limit_nodes, set_root
# From search.pxi: Searcher

cdef enum:
    MAX_GAME_PLIES = 300
    LONGEST_SHUFFLE = 24  # quiet plies, after which a game teaches nothing more
    ENDING_PLIES = 6  # of random play within the tables
    HOPELESS = 5 * MAN
    USUAL_WIN_PLIES = 50  # for a win whose length the tables do not give

cdef double TRACE = 0.7
cdef double DISCOUNT = 0.998
cdef double SLIP_RATE = 0.04

# The network's inputs, and the expected score from -1 to 1. All are the mover's.
cdef packed struct Sample:
    uint64_t own
    uint64_t other
    float target

cdef struct Turn:
    Board board
    double value
    bint followed_best  # else what came after says nothing of this position


cdef inline double expectation(int score) noexcept nogil:
    if abs(score) < DECIDED:
        return tanh(<double>score / MAN)
    cdef int plies = (WIN if abs(score) >= TIMED else UNTIMED + USUAL_WIN_PLIES) - abs(score)
    return copysign(pow(DISCOUNT, plies / 4.0), score)


cdef bint play_at_random(Board *board, bint booklet, Random *random) noexcept nogil:
    """Return False if there is no move."""
    cdef Moves moves
    cdef Board before = board[0]
    cdef int count = generate(board, booklet, &moves)
    if count:
        play_move(&before, &moves, nth_move(&moves, random_below(random, count)), board)
    return count != 0


cdef int think(Searcher *searcher, Root *root, const Board *board, int nodes) noexcept nogil:
    """Deepen until about `nodes` are spent, and return the score."""
    cdef uint64_t started = searcher.nodes
    cdef int depth
    set_root(searcher, root, board)
    searcher.age = (searcher.age + 1) & 255
    limit_nodes(searcher, UINT64_MAX)
    for depth in range(1, MAX_DEPTH):
        if not deepen(searcher, root, depth, 1) or abs(root.ranked[0].score) >= DECIDED:
            break
        if 3 * (searcher.nodes - started) > 2 * <uint64_t>nodes:
            break
    return root.ranked[0].score


cdef Board random_opening(Searcher *searcher, Root *root, Random *random) noexcept nogil:
    """Long random starts bring kings and endings. Most lopsided ones are thrown back."""
    cdef Board board
    cdef int plies
    while True:
        board = Board(spread(0xFFFU), spread(0xFFF00000U), 0, 0, 0)
        plies = 3 + random_below(random, 10 if random_below(random, 3) else 50)
        while plies and play_at_random(&board, False, random):
            plies -= 1
        if plies or not find_steps(&board):
            continue
        if random_below(random, 16) == 0 or abs(think(searcher, root, &board, 60)) < 3 * MAN // 4:
            return board
        if searcher.stopped:
            return board


cdef int play_game(
    Searcher *searcher, Root *root, Random *random, int nodes, Turn *turns
) noexcept nogil:
    """Return the number of turns."""
    cdef Board board = random_opening(searcher, root, random)
    cdef Turn *turn
    cdef int played, back, entry, score, endgame_plies = 0
    for played in range(MAX_GAME_PLIES):
        turn = &turns[played]
        turn.board, turn.followed_best = board, False
        if not find_steps(&board) | find_jumps(&board):
            turn.value = -1
            return played + 1
        entry = look_up(searcher.tables, &board)
        if entry != NO_ENTRY:
            turn.value = expectation(table_score(entry, 0))
            endgame_plies += 1
            if endgame_plies == ENDING_PLIES:
                return played + 1
            play_at_random(&board, False, random)
            continue
        for back in range(1, min(played, board.quiet_plies) + 1):
            searcher.keys[DRAWING_PLIES - back] = key_of(&turns[played - back].board)
        score = think(searcher, root, &board, nodes // 4 if find_jumps(&board) else nodes)
        turn.value = expectation(score)
        if searcher.stopped or board.quiet_plies >= LONGEST_SHUFFLE:
            return played + 1
        if HOPELESS < abs(score) < DECIDED:
            return played + 1
        if root.count > 1 and random_fraction(random) < SLIP_RATE:
            play_at_random(&board, False, random)
        else:
            turn.followed_best = True
            play_move(&turn.board, &root.moves, root.ranked[0].move, &board)
    turns[MAX_GAME_PLIES - 1].followed_best = False
    return MAX_GAME_PLIES


cdef Sample sample_of(const Board *board, double target) noexcept nogil:
    cdef Board seen = board[0]
    if board.side:
        seen = Board(turned(board.own), turned(board.other), turned(board.kings), 0, 0)
    return Sample(inputs_of(seen.own, seen.kings), inputs_of(seen.other, seen.kings), target)


def self_play(Search search, uint8_t[::1] buffer, int nodes, uint64_t seed):
    """Fill `buffer` with samples: the positions with a move and no capture. Return the games."""
    cdef Sample *samples = <Sample *>&buffer[0]
    cdef size_t filled = 0, wanted = buffer.shape[0] // sizeof(Sample), games = 0
    cdef Random random = seeded(seed)
    cdef Turn turns[MAX_GAME_PLIES]
    cdef Turn *turn
    cdef double target = 0
    cdef int played, index
    with nogil:
        while filled < wanted and not (<Deadline>search.searcher.deadline).expired():
            games += 1
            played = play_game(search.searcher, search.root, &random, nodes, turns)
            for index in reversed(range(played)):
                turn = &turns[index]
                if turn.followed_best:
                    target = (1 - TRACE) * turn.value - TRACE * DISCOUNT * target
                else:
                    target = turn.value
                if filled < wanted and find_steps(&turn.board) and not find_jumps(&turn.board):
                    samples[filled] = sample_of(&turn.board, target)
                    filled += 1
    return games
