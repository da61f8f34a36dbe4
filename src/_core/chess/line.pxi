# One thread's search state, and stepping along the line that it is searching.

from libc.stdint cimport int16_t, uint8_t, uint64_t
from libc.string cimport memcpy

from tenfold._core.bits cimport prefetch
from tenfold._core.chess.board cimport (
    CASTLING, NO_MOVE, Board, Move, is_noisy, king_square, lacks_mating_material, source_of,
    special_of, target_of
)
from tenfold._core.chess.history cimport PLACINGS, Frame, History, correction_entry, placing_of
from tenfold._core.chess.margins cimport Margins
from tenfold._core.chess.squares cimport (
    BISHOP, BLACK, KING, KNIGHT, PAWN, QUEEN, ROOK, WHITE, Squares
)
from tenfold._core.chess.transposition cimport MAX_PLY, NO_SCORE, TABLEBASE_WIN, Table, bucket_of
from tenfold._core.deadline cimport Deadline

# From evaluation.pxi: STRUCTURES, Structure, evaluate, structure_key
# From making.pxi: PIECE_KEYS, SIDE_KEY, make_move, make_null_move
# From movegen.pxi: MAX_MOVES, count_moves
# From network.pxi: Accumulator, Weights, outlook_of, refresh_side, update_sums

cdef enum:
    FRAMES_BEFORE_ROOT = 4
    MAX_PAST = 100  # earlier positions cannot repeat before the fifty-move rule draws
    NODES_PER_POLL = 1024

# A move at the root, with the latest that is known of it.
cdef struct RootMove:
    Move move
    int score
    int depth
    uint64_t nodes
    int line_length
    Move line[MAX_PLY + 2]

# Fathom's tb_probe_wdl_impl.
ctypedef unsigned (*Probe)(
    Squares, Squares, Squares, Squares, Squares, Squares, Squares, Squares, unsigned, uint8_t
) noexcept nogil

cdef struct Search:
    Accumulator sums[MAX_PLY + 2]
    History history
    Structure structures[STRUCTURES]
    Frame frames[FRAMES_BEFORE_ROOT + MAX_PLY + 3]
    uint64_t keys[MAX_PAST + MAX_PLY + 2]  # the root's is at MAX_PAST
    RootMove root_moves[MAX_MOVES]
    int16_t reductions[64][64]  # by depth and moves tried
    Margins margins
    int root_count
    int root_depth
    int deepest_ply
    int first_null_ply
    const Weights *weights
    Table *table
    void *deadline
    Probe probe
    int tablebase_men
    uint64_t tablebase_hits
    uint64_t nodes
    uint64_t node_limit
    uint64_t next_poll
    bint stopped


cdef inline Frame *root_frame(Search *search) noexcept nogil:
    return &search.frames[FRAMES_BEFORE_ROOT]


cdef void poll(Search *search) noexcept nogil:
    search.next_poll = min(search.nodes + NODES_PER_POLL, search.node_limit)
    if search.nodes >= search.node_limit or (<Deadline>search.deadline).expired():
        search.stopped = True


cdef inline void note_move(Search *search, Frame *frame, Move move, int placing) noexcept nogil:
    frame.move, frame.placing, frame.reduction = move, placing, 0
    frame.continuation = search.history.continuation[placing]


cdef inline void enter_child(Search *search, Frame *frame) noexcept nogil:
    cdef const Board *board = &frame[1].board
    cdef int part
    prefetch(bucket_of(search.table, board.key))
    if search.weights.has_terms:
        prefetch(&search.structures[structure_key(board) % STRUCTURES])
    for part in range(3):
        prefetch(correction_entry(&search.history, board, part))
    search.keys[MAX_PAST + frame.ply + 1] = board.key
    # Most positions will be evaluated, and this work is free while the bucket is on its way.
    if search.weights.block_count:
        carry_sums(search, frame)


cdef inline void prefetch_child(Search *search, const Board *board, Move move) noexcept nogil:
    """Start to fetch the child's bucket. Its key is right unless the move is special."""
    cdef int source = source_of(move), target = target_of(move), piece = board.pieces[source]
    cdef uint64_t key = board.key ^ SIDE_KEY ^ PIECE_KEYS[piece][source] ^ PIECE_KEYS[piece][target]
    prefetch(bucket_of(search.table, key ^ PIECE_KEYS[board.pieces[target]][target]))


cdef void play(Search *search, Frame *frame, Move move) noexcept nogil:
    make_move(&frame.board, &frame[1].board, move)
    note_move(search, frame, move, placing_of(&frame.board, move))
    frame.made_quiet_move = not is_noisy(&frame.board, move)
    enter_child(search, frame)
    search.nodes += 1
    if search.nodes >= search.next_poll:
        poll(search)


cdef inline void play_null(Search *search, Frame *frame) noexcept nogil:
    make_null_move(&frame.board, &frame[1].board)
    note_move(search, frame, NO_MOVE, PLACINGS)
    frame.made_quiet_move = False
    enter_child(search, frame)


cdef inline void carry_sums(Search *search, const Frame *frame) noexcept nogil:
    cdef const Weights *weights = search.weights
    cdef const Board *board = &frame[1].board
    cdef Accumulator *old = &search.sums[frame.ply]
    cdef int block, side, outlook
    if frame.move == NO_MOVE:
        memcpy(old[1].sums, old.sums, weights.block_count * sizeof(old.sums[0]))
        return
    for side in range(2):
        outlook = outlook_of(board, side, weights.zones)
        if special_of(frame.move) == CASTLING or (
            king_square(board, side) == target_of(frame.move)
            and outlook != outlook_of(&frame.board, side, weights.zones)
        ):
            refresh_side(old + 1, weights, board, side)
            continue
        for block in range(weights.block_count):
            update_sums(
                old[1].sums[block][side], old.sums[block][side], &weights.blocks[block],
                &frame.board, board, frame.move, side, outlook,
            )


cdef inline int evaluate_frame(Search *search, Frame *frame) noexcept nogil:
    return evaluate(&frame.board, search.weights, &search.sums[frame.ply], search.structures)


cdef inline bint is_drawn(const Search *search, const Frame *frame) noexcept nogil:
    """A position that repeats within the search can be repeated again, so once is enough."""
    cdef const Board *board = &frame.board
    cdef const uint64_t *key = &search.keys[MAX_PAST + frame.ply]
    cdef int back = 4, seen = 0
    if board.quiet_plies >= 100:
        return not board.checkers or count_moves(board) != 0
    while back <= board.reversible_plies:
        if key[-back] == board.key:
            seen += 1
            if back < frame.ply or seen == 2:
                return True
        back += 2
    return lacks_mating_material(board)


cdef inline void extend_line(Frame *frame, Move move) noexcept nogil:
    frame.line[0] = move
    memcpy(frame.line + 1, frame[1].line, frame[1].line_length * sizeof(Move))
    frame.line_length = frame[1].line_length + 1


cdef inline int probe_tablebase(Search *search, const Frame *frame) noexcept nogil:
    """Return NO_SCORE if the tables do not tell. They presume a fresh count of fifty moves."""
    cdef const Board *board = &frame.board
    cdef unsigned verdict
    if board.quiet_plies or board.castlers:
        return NO_SCORE
    verdict = search.probe(
        board.sides[WHITE], board.sides[BLACK], board.kinds[KING], board.kinds[QUEEN],
        board.kinds[ROOK], board.kinds[BISHOP], board.kinds[KNIGHT], board.kinds[PAWN],
        board.en_passant, board.side == WHITE,
    )
    if verdict > 4:
        return NO_SCORE
    search.tablebase_hits += 1
    return (TABLEBASE_WIN - frame.ply) * ((verdict == 4) - (verdict == 0))
