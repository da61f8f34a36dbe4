# The root of a search: several best lines, deepened one ply at a time.

cimport cython
from libc.stdint cimport UINT64_MAX, int32_t, uint8_t, uint64_t
from libc.stdlib cimport abs
from libc.string cimport memcpy

from tenfold._core.checkers.board cimport DRAWING_PLIES, Board, key_of
from tenfold._core.checkers.margins cimport Margins
from tenfold._core.checkers.movegen cimport MAX_MOVES, Moves, generate, nth_move, play_move
from tenfold._core.checkers.network cimport (
    HIDDEN, MAX_BLOCKS, PHASES, Accumulator, Network, NetworkBlock, clear_accumulator,
    evaluate_learned
)
from tenfold._core.checkers.transposition cimport Bucket
from tenfold._core.deadline cimport Deadline

# From endgames.pxi: Endgames
# From kernel.pyx: DECIDED, INFINITE, Pages, board_from
# From search.pxi: MAX_PLY, POLL_NODES, REDUCTIONS, Searcher, evaluate, fill_reductions, is_legal,
#     search, step_kind
# From state.pxi: name_of

cdef enum:
    MAX_DEPTH = 100

cdef struct RootMove:
    int move
    int score  # -INFINITE unless it is one of the best lines, or wanted
    bint wanted  # scored even if it is not among the best
    int line_length
    uint8_t line[MAX_PLY + 2]  # what follows the move

cdef struct Root:
    Board board
    Moves moves
    int count
    RootMove ranked[MAX_MOVES]


cdef void set_root(Searcher *searcher, Root *root, const Board *board) noexcept nogil:
    cdef int index
    root.board = board[0]
    root.count = generate(board, searcher.booklet, &root.moves)
    searcher.keys[DRAWING_PLIES] = key_of(board)
    for index in range(root.count):
        root.ranked[index].move = nth_move(&root.moves, index)
        root.ranked[index].score = -INFINITE
        root.ranked[index].wanted = False
        root.ranked[index].line_length = 0


cdef void limit_nodes(Searcher *searcher, uint64_t node_limit) noexcept nogil:
    searcher.node_limit = node_limit
    searcher.next_poll = min(searcher.nodes + POLL_NODES, node_limit)
    searcher.stopped = False


cdef int aspire(Searcher *searcher, const Board *after, int guess, int depth) noexcept nogil:
    """Score a move, with a window around `guess` that widens until the score lies within."""
    cdef bint is_steady = depth > 3 and abs(guess) < DECIDED
    cdef int width = searcher.margins.aspiration if is_steady else 2 * INFINITE
    cdef int alpha = max(guess - width, -<int>INFINITE), beta = min(guess + width, <int>INFINITE)
    cdef int score
    while True:
        score = -search(searcher, after, -beta, -alpha, depth - 1, 1)
        if searcher.stopped or alpha < score < beta:
            return score
        width *= 3
        if score <= alpha:
            alpha = max(score - width, -<int>INFINITE)
        else:
            beta = min(score + width, <int>INFINITE)


cdef void promote(Root *root, int index) noexcept nogil:
    cdef RootMove rising = root.ranked[index]
    while index and root.ranked[index - 1].score < rising.score:
        root.ranked[index] = root.ranked[index - 1]
        index -= 1
    root.ranked[index] = rising


cdef bint give_up(Root *root, int index, int lines, int earlier_best) noexcept nogil:
    """If the moves before `index` have just turned out to lose, the position may not.

    So the move that was being searched leads, with the best score of the last depth.
    """
    if index >= lines and root.ranked[0].score <= -DECIDED < earlier_best:
        root.ranked[index].score, root.ranked[index].line_length = min(earlier_best, 0), 0
        promote(root, index)
    return False


cdef bint deepen(Searcher *searcher, Root *root, int depth, int lines) noexcept nogil:
    """Rank the best `lines` moves. Return False if stopped first; the ranking is still sound."""
    cdef RootMove *ranked
    cdef Board after
    cdef int index, bar, score, reduction, earlier_best = root.ranked[0].score
    for index in range(root.count):
        ranked = &root.ranked[index]
        play_move(&root.board, &root.moves, ranked.move, &after)
        searcher.step_kinds[1] = step_kind(&root.board, ranked.move & 63)
        score = ranked.score
        if index >= lines and not ranked.wanted:
            bar = root.ranked[lines - 1].score
            reduction = depth > 3 and index > lines and searcher.features & REDUCTIONS != 0
            score = -search(searcher, &after, -bar - 1, -bar, depth - 1 - reduction, 1)
            if searcher.stopped:
                return give_up(root, index, lines, earlier_best)
            if score <= bar:
                ranked.score = -INFINITE
                continue
        score = aspire(searcher, &after, score, depth)
        if searcher.stopped:
            return give_up(root, index, lines, earlier_best)
        ranked.score, ranked.line_length = score, searcher.line_lengths[1]
        memcpy(ranked.line, searcher.lines[1], ranked.line_length)
        promote(root, index)
    return True


@cython.final
cdef class Evaluator:
    """A network, from its arrays in the order of the struct."""

    cdef Pages memory

    def __init__(self, const uint8_t[::1] weights):
        cdef size_t head = 3 * PHASES * HIDDEN * sizeof(int32_t)
        cdef size_t blocks = (weights.shape[0] - head) // sizeof(NetworkBlock)
        if not 0 < blocks <= MAX_BLOCKS or (weights.shape[0] - head) % sizeof(NetworkBlock):
            raise ValueError("the network has the wrong size")
        self.memory = Pages(sizeof(Network))
        memcpy(self.memory.start, &weights[0], weights.shape[0])
        (<Network *>self.memory.start).block_count = blocks

    def evaluate(self, state):
        cdef Board board = board_from(state)
        cdef Accumulator accumulator
        clear_accumulator(&accumulator, <Network *>self.memory.start)
        return evaluate_learned(<Network *>self.memory.start, &accumulator, &board)


@cython.final
cdef class Search:
    """One thread's search. Several can share `transpositions`."""

    cdef Searcher *searcher
    cdef Root *root
    cdef tuple held

    def __init__(
        self, Evaluator evaluator, Endgames endgames not None, Pages transpositions not None,
        Deadline deadline not None, bint booklet, int features, Margins margins, int draw_winner=-1,
        int age=0,
    ):
        cdef Pages memory = Pages(sizeof(Searcher) + sizeof(Root))
        cdef Searcher *searcher = <Searcher *>memory.start
        self.searcher, self.root = searcher, <Root *>(searcher + 1)
        self.held = (memory, evaluator, endgames, transpositions, deadline)
        searcher.buckets.first = <Bucket *>transpositions.start
        searcher.buckets.count = transpositions.size // sizeof(Bucket)
        searcher.tables, searcher.deadline = &endgames.tables, <void *>deadline
        searcher.booklet, searcher.features, searcher.draw_winner = booklet, features, draw_winner
        searcher.age, searcher.margins = age & 255, margins
        fill_reductions(searcher)
        if evaluator is not None:
            searcher.network = <Network *>evaluator.memory.start
            clear_accumulator(&searcher.accumulators[0], searcher.network)
            clear_accumulator(&searcher.accumulators[1], searcher.network)

    def inherit(self, Search earlier not None):
        """Go on with what an earlier search of the game learned of the order of moves."""
        self.searcher.history = earlier.searcher.history
        self.searcher.reply_history = earlier.searcher.reply_history

    def start(self, state, earlier, wanted=None, allowed=()):
        """`earlier` are the positions since a man moved or a piece was taken, oldest first.

        If any legal move is in `allowed`, no others are searched.
        """
        cdef Board board
        cdef int index, kept = 0
        earlier = earlier[-(DRAWING_PLIES - 1):]
        for index, before in enumerate(earlier, DRAWING_PLIES - len(earlier)):
            board = board_from(before)
            self.searcher.keys[index] = key_of(&board)
        board = board_from(state)
        board.quiet_plies = len(earlier)
        set_root(self.searcher, self.root, &board)
        for index in range(self.root.count if wanted or allowed else 0):
            name = name_of(&board, &self.root.moves, self.root.ranked[index].move)
            self.root.ranked[index].wanted = name == wanted
            if name in allowed:
                self.root.ranked[kept] = self.root.ranked[index]
                kept += 1
        self.root.count = kept or self.root.count

    def deepen(self, int depth, int lines, uint64_t node_limit):
        """Depth 1 always finishes, so that every move has a score."""
        cdef bint finished
        limit_nodes(self.searcher, node_limit)
        if depth == 1:
            self.searcher.next_poll = UINT64_MAX
        with nogil:
            finished = deepen(self.searcher, self.root, min(depth, <int>MAX_DEPTH), lines)
        return finished

    @property
    def nodes(self):
        return self.searcher.nodes

    def scores(self, int lines):
        return [self.root.ranked[index].score for index in range(min(lines, self.root.count))]

    def ranking(self, int lines):
        """Return the score and the moves of each best or wanted line."""
        return [
            (self.root.ranked[index].score, self.named_line(&self.root.ranked[index]))
            for index in range(self.root.count)
            if index < lines or self.root.ranked[index].wanted
        ]

    cdef list named_line(self, const RootMove *ranked):
        cdef Board board = self.root.board, after
        cdef Moves moves
        cdef int ply, move
        names = []
        for ply in range(ranked.line_length + 1):
            move = ranked.line[ply - 1] if ply else ranked.move
            generate(&board, self.searcher.booklet, &moves)
            if not is_legal(&moves, move):
                break
            names.append(name_of(&board, &moves, move))
            play_move(&board, &moves, move, &after)
            board = after
        return names
