# The root of the search: several lines, each within an aspiration window.

from libc.stdint cimport uint64_t
from libc.stdlib cimport abs
from libc.string cimport memcpy, memmove, memset

from tenfold._core.chess.board cimport NO_MOVE, Board, Move
from tenfold._core.chess.history cimport PLACINGS, Frame, History
from tenfold._core.chess.transposition cimport (
    DECISIVE, INFINITE, MATE, MAX_PLY, NO_SCORE, TABLEBASE_WIN, Stored, look_up
)
from tenfold._core.deadline cimport Deadline
from tenfold._core.pages cimport release_pages

# From evaluation.pxi: evaluate
# From kernel.pyx: allocated
# From line.pxi: FRAMES_BEFORE_ROOT, MAX_PAST, RootMove, Search, evaluate_frame, extend_line,
#     note_move, play, poll, root_frame
# From making.pxi: threatened_squares
# From movegen.pxi: MoveList, add_move, is_legal
# From network.pxi: Network, refresh_side
# From picker.pxi: Picker, next_move, start_picking
# From search.pxi: Node, is_besieged, learn_from_cutoff, merit_of, open_node, search_move,
#     set_margins
# From state.pxi: State
# From table.pxi: HashTable

cdef enum:
    # The first iteration may overrun a limit by this many nodes, so that there is a sound move.
    GRACE_NODES = 30000


cdef void set_root(
    Search *search, const Board *board, const uint64_t *past, int past_count
) noexcept nogil:
    """`past` holds the keys of the positions before this one, oldest first."""
    cdef Frame *root = root_frame(search)
    cdef int index, known = min(past_count, <int>MAX_PAST)
    for index in range(FRAMES_BEFORE_ROOT + MAX_PLY + 3):
        search.frames[index].ply = index - FRAMES_BEFORE_ROOT
    for index in range(FRAMES_BEFORE_ROOT):
        search.frames[index].evaluation = NO_SCORE
        note_move(search, &search.frames[index], NO_MOVE, PLACINGS)
    root.board, root.threats = board[0], threatened_squares(board)
    root.board.reversible_plies = min(board.reversible_plies, known)
    root.killer, root.besieged = NO_MOVE, is_besieged(root)
    memcpy(search.keys + MAX_PAST - known, past + past_count - known, known * sizeof(uint64_t))
    search.keys[MAX_PAST] = board.key
    for index in range(2):
        refresh_side(&search.sums[0], search.weights, board, index)
    root.evaluation = NO_SCORE if board.checkers else evaluate_frame(search, root)
    search.nodes = search.tablebase_hits = search.root_count = search.deepest_ply = 0
    search.stopped, search.next_poll = False, GRACE_NODES


cdef void set_root_moves(Search *search, const MoveList *moves) noexcept nogil:
    cdef RootMove *entry
    cdef Stored stored
    cdef int index
    look_up(&stored, search.table, root_frame(search).board.key, 0)
    search.root_count = moves.count
    for index in range(moves.count):
        entry = &search.root_moves[index]
        entry.move = entry.line[0] = moves.moves[index]
        entry.score, entry.depth, entry.nodes, entry.line_length = 0, 0, 0, 1
        if entry.move == stored.move:
            promote(search, index, 0)


cdef void promote(Search *search, int index, int place) noexcept nogil:
    cdef RootMove entry = search.root_moves[index]
    memmove(
        &search.root_moves[place + 1], &search.root_moves[place], (index - place) * sizeof(RootMove)
    )
    search.root_moves[place] = entry


cdef int search_root(Search *search, int place, int alpha, int beta, int depth) noexcept nogil:
    """Bring the best of the root moves from `place` on to `place`, if it beats alpha."""
    cdef Frame *frame = root_frame(search)
    cdef RootMove *entry
    cdef Picker picker
    cdef Node node
    cdef Move move
    cdef uint64_t nodes_before
    cdef int index, score
    open_node(frame, &node, alpha, beta, depth, False)
    node.alpha, node.beta, node.improving = alpha, beta, True
    frame[1].cutoffs = 0
    node.stored.move, node.stored.was_pv = search.root_moves[place].move, True
    start_picking(&picker, node.stored.move, False)
    while node.best < beta:
        move = next_move(&picker, &search.history, frame)
        if move == NO_MOVE:
            return node.best
        index = place
        while index < search.root_count and search.root_moves[index].move != move:
            index += 1
        if index == search.root_count:
            continue
        entry, nodes_before = &search.root_moves[index], search.nodes
        node.tried += 1
        play(search, frame, move)
        score = search_move(search, frame, &node, depth - 1, merit_of(search, frame, move))
        entry.nodes += search.nodes - nodes_before
        if search.stopped:
            return 0
        node.best = max(node.best, score)
        if score > node.alpha:
            node.alpha, node.best_move = score, move
            extend_line(frame, move)
            entry.score, entry.depth = score, search.root_depth
            entry.line_length = frame.line_length
            memcpy(entry.line, frame.line, frame.line_length * sizeof(Move))
            promote(search, index, place)
    learn_from_cutoff(search, frame, &node)
    return node.best


cdef void search_line(Search *search, int place) noexcept nogil:
    cdef int alpha = -INFINITE, beta = INFINITE, depth = search.root_depth
    cdef int score = search.root_moves[place].score
    cdef int margin = search.margins.aspiration + score * score // 12000
    if depth >= 4 and abs(score) < DECISIVE:
        alpha, beta = max(score - margin, -INFINITE), min(score + margin, <int>INFINITE)
    while True:
        score = search_root(search, place, alpha, beta, depth)
        if search.stopped or alpha < score < beta:
            return
        margin += margin // 2
        if score <= alpha:
            alpha, beta = max(score - margin, -INFINITE), (alpha + beta) // 2 + 1
            depth = search.root_depth
        else:
            beta = min(score + margin, <int>INFINITE)
            if score < DECISIVE:
                depth = max(depth - 1, search.root_depth - 3, 1)


cdef bint deepen(Search *search, int depth, int lines) noexcept nogil:
    """Rank the best `lines` root moves at one depth. Return whether that was finished."""
    cdef int place, better
    search.root_depth = depth
    if depth > 1:
        poll(search)
    for place in range(min(lines, search.root_count)):
        search_line(search, place)
        if search.stopped:
            return False
        better = place
        while better and search.root_moves[better - 1].score < search.root_moves[place].score:
            better -= 1
        promote(search, place, better)
    return True


cdef class Searcher:
    """One thread of an engine. It learns from search to search."""

    cdef Search *search
    cdef Network network
    cdef HashTable table
    cdef Deadline deadline

    def __cinit__(self, Network network not None, HashTable table not None, dict margins not None):
        self.network, self.table = network, table
        self.search = <Search *>allocated(sizeof(Search))
        self.search.weights, self.search.table = network.weights, &table.table
        set_margins(self.search, margins)

    def __dealloc__(self):
        release_pages(self.search, sizeof(Search))

    cdef void limit(self, Deadline deadline, uint64_t nodes) noexcept:
        self.deadline = deadline
        self.search.deadline, self.search.node_limit = <void *>deadline, nodes

    def start(self, State state not None, past, moves, Deadline deadline not None, uint64_t nodes):
        """Prepare to search some legal `moves`. `past` has the earlier keys, oldest first."""
        cdef uint64_t keys[MAX_PAST]
        cdef MoveList allowed
        cdef int count = 0
        for key in past[-MAX_PAST:]:
            keys[count] = key
            count += 1
        allowed.count = 0
        for move in dict.fromkeys(moves):
            add_move(&allowed, state.checked(move))
        self.limit(deadline, nodes)
        set_root(self.search, &state.board, keys, count)
        set_root_moves(self.search, &allowed)

    def forget(self):
        memset(&self.search.history, 0, sizeof(History))
        memset(self.search.frames, 0, sizeof(self.search.frames))

    def use_tablebase(self, size_t probe_address, int men):
        self.search.probe, self.search.tablebase_men = <Probe>probe_address, men

    def deepen(self, int depth, int lines):
        cdef bint finished = False
        if self.search.root_count:
            with nogil:
                finished = deepen(self.search, min(max(depth, 1), MAX_PLY - 1), lines)
        return finished

    def lines(self, int count):
        """Return the first root moves, each as its score, depth, nodes and line."""
        cdef RootMove *entry
        cdef int index
        found = []
        for index in range(min(count, self.search.root_count)):
            entry = &self.search.root_moves[index]
            line = tuple([move for move in entry.line[:entry.line_length]])
            found.append((entry.score, entry.depth, entry.nodes, line))
        return found

    def evaluate(self, State state not None, moves=()):
        """Return the static evaluation after `moves`, reached by updates as in a search."""
        cdef Frame *frame = root_frame(self.search)
        set_root(self.search, &state.board, self.search.keys, 0)
        for move in moves[:MAX_PLY]:
            if not is_legal(&frame.board, move):
                raise ValueError("illegal move")
            play(self.search, frame, move)
            frame += 1
        return evaluate_frame(self.search, frame)

    @property
    def nodes(self):
        return self.search.nodes

    @property
    def deepest_ply(self):
        return self.search.deepest_ply

    @property
    def tablebase_hits(self):
        return self.search.tablebase_hits


MATE_SCORE = MATE
TABLEBASE_SCORE = TABLEBASE_WIN
DECISIVE_SCORE = DECISIVE
MAX_DEPTH = MAX_PLY - 1
