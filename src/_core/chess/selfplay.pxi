# Games of the engine against itself, as training samples.

from libc.math cimport expf, lrintf
from libc.stdint cimport uint8_t, uint16_t, uint64_t
from libc.stdlib cimport abs
from libc.string cimport memset

from tenfold._core.bits cimport count_bits, pop_lowest_bit
from tenfold._core.chess.board cimport (
    EMPTY, Board, Move, is_noisy, lacks_mating_material, men, occupied_squares
)
from tenfold._core.chess.squares cimport BACK_RANKS, BLACK, KING, PAWN, WHITE, Squares, bit
from tenfold._core.chess.transposition cimport AGE_STEP
from tenfold._core.deadline cimport Deadline
from tenfold._core.random cimport Random, random_below, seeded

# From exchange.pxi: exchange_reaches
# From line.pxi: Search
# From making.pxi: make_move
# From movegen.pxi: MoveList, list_moves
# From root.pxi: Searcher, deepen, set_root, set_root_moves
# From state.pxi: State

cdef enum:
    MAX_GAME_PLIES = 400
    CENTIPAWNS_PER_LOGIT = 170  # fixes the scale of the evaluation
    RESIGN_SCORE = 900
    DRAW_SCORE = 12

# A quiet position. The three targets are the mover's expected points, of 65535.
cdef struct Sample:
    Squares occupied
    uint8_t pieces[16]  # two to a byte, in the order of their squares
    uint16_t searched  # by its own search
    uint16_t outlook  # by the searches that followed it: the TD(lambda) return
    uint16_t result  # by how the game ended
    uint16_t side

cdef struct SelfPlay:
    Board boards[MAX_GAME_PLIES + 1]
    uint64_t keys[MAX_GAME_PLIES + 1]
    float expected[MAX_GAME_PLIES]  # White's points
    bint is_quiet[MAX_GAME_PLIES]
    int plies

cdef float LAMBDA = 0.88


cdef inline float expected_points(float centipawns) noexcept nogil:
    return 1 / (1 + expf(-centipawns / <float>CENTIPAWNS_PER_LOGIT))


cdef void pack(Sample *sample, const Board *board) noexcept nogil:
    cdef Squares left = occupied_squares(board)
    cdef int index = 0
    memset(sample, 0, sizeof(Sample))
    sample.occupied, sample.side = left, board.side
    while left:
        sample.pieces[index >> 1] |= board.pieces[pop_lowest_bit(&left)] << 4 * (index & 1)
        index += 1


cdef bint unpack(const Sample *sample, Board *board) noexcept nogil:
    """Fill in what the evaluation reads. Return False for a damaged sample."""
    cdef Squares left = sample.occupied
    cdef int index, square, piece
    if count_bits(left) > 32:
        return False
    memset(board, 0, sizeof(Board))
    memset(board.pieces, EMPTY, sizeof(board.pieces))
    board.side = sample.side & 1
    for index in range(count_bits(left)):
        square, piece = pop_lowest_bit(&left), sample.pieces[index >> 1] >> 4 * (index & 1) & 15
        if piece >= EMPTY:
            return False
        board.pieces[square] = piece
        board.kinds[piece >> 1] |= bit(square)
        board.sides[piece & 1] |= bit(square)
    if board.kinds[PAWN] & BACK_RANKS:
        return False
    return count_bits(men(board, WHITE, KING)) == 1 == count_bits(men(board, BLACK, KING))


cdef void play_random_opening(Board *board, Random *random) noexcept nogil:
    """Some random moves, of which few give material away."""
    cdef MoveList moves
    cdef Board before
    cdef Move move
    for _ in range(6 + random_below(random, 8)):
        list_moves(&moves, board)
        if moves.count == 0:
            return
        move = moves.moves[random_below(random, moves.count)]
        if not exchange_reaches(board, move, 0):
            move = moves.moves[random_below(random, moves.count)]
        before = board[0]
        make_move(&before, board, move)


cdef inline bint is_third_occurrence(const SelfPlay *game) noexcept nogil:
    cdef int ply, seen = 0
    for ply in range(max(0, game.plies - game.boards[game.plies].quiet_plies), game.plies):
        seen += game.keys[ply] == game.keys[game.plies]
    return seen >= 2


cdef float play_game(Search *search, SelfPlay *game, uint64_t nodes) noexcept nogil:
    """Play from the first board, ending each search with the iteration that passes `nodes`.

    Return White's points.
    """
    cdef int depth, score, decided = 0, level = 0
    cdef const Board *board
    cdef MoveList moves
    cdef Move move
    game.plies = 0
    while game.plies < MAX_GAME_PLIES and level < 10:
        board = &game.boards[game.plies]
        game.keys[game.plies] = board.key
        list_moves(&moves, board)
        if moves.count == 0:
            return board.side if board.checkers else 0.5
        if board.quiet_plies >= 100 or lacks_mating_material(board) or is_third_occurrence(game):
            return 0.5
        search.table.age += AGE_STEP
        set_root(search, board, game.keys, game.plies)
        set_root_moves(search, &moves)
        for depth in range(1, 32):
            if not deepen(search, depth, 1) or search.nodes >= nodes:
                break
        move, score = search.root_moves[0].move, search.root_moves[0].score
        game.expected[game.plies] = expected_points(min(max(score, -3000), 3000))
        if board.side == BLACK:
            game.expected[game.plies] = 1 - game.expected[game.plies]
        game.is_quiet[game.plies] = not (
            board.checkers or is_noisy(board, move) or abs(score) >= 2 * RESIGN_SCORE
        )
        make_move(board, &game.boards[game.plies + 1], move)
        game.plies += 1
        decided = decided + 1 if abs(score) >= RESIGN_SCORE else 0
        level = level + 1 if abs(score) <= DRAW_SCORE and game.plies > 60 else 0
        if decided == 4:
            return game.expected[game.plies - 1] > 0.5
    return 0.5


cdef inline uint16_t mover_points(float white_points, int side) noexcept nogil:
    return lrintf(65535 * (1 - white_points if side else white_points))


cdef int write_samples(const SelfPlay *game, float result, Sample *samples) noexcept nogil:
    cdef float outlook = result
    cdef int ply, count = 0
    cdef Sample *sample
    for ply in range(game.plies - 1, -1, -1):
        outlook = LAMBDA * outlook + (1 - LAMBDA) * game.expected[ply]
        if game.is_quiet[ply]:
            sample = &samples[count]
            pack(sample, &game.boards[ply])
            sample.searched = mover_points(game.expected[ply], sample.side)
            sample.outlook = mover_points(outlook, sample.side)
            sample.result = mover_points(result, sample.side)
            count += 1
    return count


def self_play(
    Searcher searcher not None,
    State start not None,
    uint64_t nodes,
    uint64_t seed,
    Deadline deadline not None,
):
    """Play one game from `start`, after a random opening. Return its samples."""
    cdef Random random = seeded(seed)
    cdef Sample samples[MAX_GAME_PLIES]
    cdef SelfPlay game
    cdef int count
    searcher.limit(deadline, 8 * nodes)
    game.boards[0] = start.board
    with nogil:
        play_random_opening(&game.boards[0], &random)
        count = write_samples(&game, play_game(searcher.search, &game, nodes), samples)
    return (<char *>samples)[:count * sizeof(Sample)]


SAMPLE_BYTES = sizeof(Sample)
LOGIT_CENTIPAWNS = CENTIPAWNS_PER_LOGIT
