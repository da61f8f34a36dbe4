# Principal-variation search below the root.
#
# A move or a node that is cut by the evaluation counts with a score that is not decided. So a win
# or a loss that the search reports is proved.

from libc.math cimport log
from libc.stdint cimport int16_t, int32_t, uint8_t, uint64_t
from libc.stdlib cimport abs
from libc.string cimport memcpy

from tenfold._core.bits cimport count_bits, pop_lowest_bit, prefetch
from tenfold._core.checkers.board cimport DRAWING_PLIES, Board, bit, key_of
from tenfold._core.checkers.handwritten cimport evaluate_handwritten
from tenfold._core.checkers.margins cimport Margins
from tenfold._core.checkers.movegen cimport (
    FIRST_CAPTURE, MAX_MOVES, NO_MOVE, Moves, find_jumps, find_steps, generate, is_deadlock,
    is_threatened, list_captures, play_move
)
from tenfold._core.checkers.network cimport Accumulator, Network, evaluate_learned
from tenfold._core.checkers.transposition cimport (
    EXACT, LOWER, UPPER, Bucket, Buckets, Entry, bucket_of, recall, remember
)
from tenfold._core.deadline cimport Deadline

# From endgames.pxi: DRAWN, LOST, NO_ENTRY, WON_SOMETIME, Tables, probe, probe_compact
# From kernel.pyx: DECIDED, HELD, INFINITE, WIN, table_score

cdef enum:
    MAX_PLY = 128
    POLL_NODES = 1024
    MAX_EVALUATION = 10000
    HISTORY_LIMIT = 8192
    STEP_KINDS = 128
    MOST_TRIED = 31
    # Larger full tables are too slow to read for every leaf.
    LEAF_TABLE_PIECES = 5

# `benchmarks.checkers_strength features` measures what each of these rules is worth.
cpdef enum Feature:
    REDUCTIONS = 1
    FUTILITY = 2
    PROBCUT = 4

cdef struct Searcher:
    Accumulator accumulators[2]
    const Network *network  # NULL for the hand-written evaluation
    Buckets buckets
    Tables *tables
    void *deadline
    bint booklet
    bint stopped
    int features
    Margins margins
    int age
    int draw_winner  # the side that a drawn ending counts as a win for, or -1
    uint64_t nodes
    uint64_t node_limit
    uint64_t next_poll
    uint64_t keys[DRAWING_PLIES + MAX_PLY + 1]  # the game before the root, then the current line
    uint8_t step_kinds[MAX_PLY + 2]  # of the move that led to each ply
    int16_t history[2][STEP_KINDS]
    int16_t reply_history[2][STEP_KINDS][STEP_KINDS]
    int16_t reductions[MAX_PLY][MOST_TRIED + 1]  # in hundredths, by depth and moves tried
    int line_lengths[MAX_PLY + 2]
    uint8_t lines[MAX_PLY + 2][MAX_PLY + 2]


cdef void fill_reductions(Searcher *searcher) noexcept:
    cdef double lateness[MOST_TRIED + 1]
    cdef double slope
    cdef int depth, tried, base = searcher.margins.reduction
    for tried in range(MOST_TRIED + 1):
        lateness[tried] = log(tried + 0.5)
    for depth in range(1, MAX_PLY):
        slope = searcher.margins.reduction_growth * log(depth)
        for tried in range(MOST_TRIED + 1):
            searcher.reductions[depth][tried] = <int>(base + slope * lateness[tried])


cdef inline int evaluate(Searcher *searcher, const Board *board) noexcept nogil:
    if searcher.network == NULL:
        return evaluate_handwritten(board)
    cdef int score = evaluate_learned(searcher.network, &searcher.accumulators[board.side], board)
    return min(max(score, -<int>MAX_EVALUATION), <int>MAX_EVALUATION)


cdef inline int faded(int evaluation, const Board *board) noexcept nogil:
    """An advantage shrinks as the forty-move draw comes near, which urges its holder on."""
    return evaluation * (128 - board.quiet_plies) // 128


cdef inline bint visit(Searcher *searcher, int ply) noexcept nogil:
    """Count a node. Return whether to go on."""
    searcher.line_lengths[ply] = 0
    searcher.nodes += 1
    if searcher.nodes >= searcher.next_poll:
        searcher.next_poll = min(searcher.nodes + POLL_NODES, searcher.node_limit)
        searcher.stopped = (
            searcher.nodes >= searcher.node_limit or (<Deadline>searcher.deadline).expired()
        )
    return not searcher.stopped


cdef inline void extend_line(Searcher *searcher, int ply, int move) noexcept nogil:
    searcher.lines[ply][0] = move
    memcpy(&searcher.lines[ply][1], searcher.lines[ply + 1], searcher.line_lengths[ply + 1])
    searcher.line_lengths[ply] = searcher.line_lengths[ply + 1] + 1


cdef inline int ending_score(
    const Searcher *searcher, const Board *board, int entry, int ply
) noexcept nogil:
    if entry != DRAWN or searcher.draw_winner < 0:
        return table_score(entry, ply)
    return HELD - ply if board.side == searcher.draw_winner else ply - HELD


cdef inline int score_by_tables(
    Searcher *searcher, const Board *board, int alpha, int beta, int ply, bint reads_full
) noexcept nogil:
    """Return INFINITE where they have nothing to say.

    A compact table comes first, as it stays in the cache: its win is a bound that is mostly enough.
    A forced capture is left to the search, which may find a distance after it.
    """
    cdef int entry = NO_ENTRY, score = INFINITE
    if searcher.tables.compact_pieces and (searcher.booklet or not find_jumps(board)):
        entry = probe_compact(searcher.tables, board)
    if entry != NO_ENTRY:
        score = ending_score(searcher, board, entry, ply)
        if entry == DRAWN or (score >= beta if entry == WON_SOMETIME else score <= alpha):
            return score
        reads_full = True
    entry = probe(searcher.tables, board) if reads_full else NO_ENTRY
    return score if entry == NO_ENTRY else ending_score(searcher, board, entry, ply)


cdef inline int final_score(const Searcher *searcher, const Board *board, int ply) noexcept nogil:
    cdef int entry = DRAWN if is_deadlock(board, searcher.booklet) else LOST
    return ending_score(searcher, board, entry, ply)


cdef inline bint repeats(const Searcher *searcher, const Board *board, int ply) noexcept nogil:
    """One repetition counts as the draw: whoever allowed it can be made to allow another."""
    cdef const uint64_t *key = searcher.keys + DRAWING_PLIES + ply
    cdef int back
    for back in range(4, board.quiet_plies + 1, 2):
        if key[-back] == key[0]:
            return True
    return False


cdef int quiesce(
    Searcher *searcher, const Board *board, int alpha, int beta, int ply
) noexcept nogil:
    """Play the captures out. Only a side that could make a step may stand on the evaluation."""
    cdef uint64_t jumps = find_jumps(board)
    cdef int best = -INFINITE, pieces = count_bits(board.own | board.other), score, move
    cdef Moves moves
    cdef Board after
    if not visit(searcher, ply):
        return 0
    if pieces <= searcher.tables.pieces:
        score = score_by_tables(searcher, board, alpha, beta, ply, pieces <= LEAF_TABLE_PIECES)
        if score != INFINITE:
            return score
    if (not jumps or searcher.booklet) and find_steps(board) or ply >= MAX_PLY:
        best = faded(evaluate(searcher, board), board)
        if not jumps or best >= beta or ply >= MAX_PLY:
            return best
    elif not jumps:
        return final_score(searcher, board, ply)
    list_captures(board, jumps, &moves)
    for move in range(FIRST_CAPTURE, FIRST_CAPTURE + moves.capture_count):
        play_move(board, &moves, move, &after)
        score = -quiesce(searcher, &after, -beta, -max(alpha, best), ply + 1)
        if score > best:
            best = score
            if best >= beta:
                break
            if best > alpha:
                extend_line(searcher, ply, move)
    return best


cdef inline int step_kind(const Board *board, int step) noexcept nogil:
    """The edge, and the way that it is crossed."""
    return 2 * step + (board.own >> (step & 31) & 1)


cdef inline int order_moves(
    const Searcher *searcher, const Board *board, const Moves *moves, int first, int ply,
    int32_t *order,
) noexcept nogil:
    """List the moves but `first`, each in the low byte of its merit. Return how many."""
    cdef const int16_t *history = searcher.history[board.side]
    cdef const int16_t *replies = searcher.reply_history[board.side][searcher.step_kinds[ply]]
    cdef uint64_t steps = moves.steps & ~bit(first) if first < FIRST_CAPTURE else moves.steps
    cdef uint64_t captured
    cdef int count = 0, move, kind
    for move in range(FIRST_CAPTURE, FIRST_CAPTURE + moves.capture_count):
        captured = moves.captures[move - FIRST_CAPTURE].captured
        order[count] = (3 * count_bits(captured) + count_bits(captured & board.kings)) << 24 | move
        count += move != first
    while steps:
        move = pop_lowest_bit(&steps)
        kind = step_kind(board, move)
        order[count] = (history[kind] + replies[kind]) * 256 + move
        count += 1
    return count


cdef inline int take_best(int32_t *order, int count) noexcept nogil:
    cdef int32_t best = order[count - 1], merit
    cdef int index
    for index in range(count - 1):
        merit = order[index]
        order[index] = min(best, merit)
        best = max(best, merit)
    return best & 255


cdef inline void learn_order(
    Searcher *searcher, const Board *board, int ply, int step, int bonus
) noexcept nogil:
    cdef int kind = step_kind(board, step)
    cdef int16_t *merit = &searcher.history[board.side][kind]
    merit[0] += bonus - merit[0] * abs(bonus) // HISTORY_LIMIT
    merit = &searcher.reply_history[board.side][searcher.step_kinds[ply]][kind]
    merit[0] += bonus - merit[0] * abs(bonus) // HISTORY_LIMIT


cdef inline void reward_cutoff(
    Searcher *searcher, const Board *board, int ply, int depth, int step, uint64_t failures
) noexcept nogil:
    cdef int bonus = min(searcher.margins.bonus_per_ply * depth, 1024)
    learn_order(searcher, board, ply, step, bonus)
    while failures:
        learn_order(searcher, board, ply, pop_lowest_bit(&failures), -bonus)


cdef inline int shifted(int score, int plies) noexcept nogil:
    """Count a decided score's distance from `plies` further down the line."""
    return score + plies if score >= DECIDED else score - plies if score <= -DECIDED else score


cdef inline int search(
    Searcher *searcher, const Board *board, int alpha, int beta, int depth, int ply
) noexcept nogil:
    cdef uint64_t key = key_of(board)
    searcher.keys[DRAWING_PLIES + ply] = key
    if board.quiet_plies >= 4 and (
        repeats(searcher, board, ply)
        or board.quiet_plies >= DRAWING_PLIES and find_steps(board) | find_jumps(board)
    ):
        visit(searcher, ply)
        return 0
    if depth <= 0 or ply >= MAX_PLY:
        return quiesce(searcher, board, alpha, beta, ply)
    prefetch(bucket_of(&searcher.buckets, key))
    return search_node(searcher, board, alpha, beta, depth, ply)


cdef int search_node(
    Searcher *searcher, const Board *board, int alpha, int beta, int depth, int ply
) noexcept nogil:
    cdef uint64_t key = searcher.keys[DRAWING_PLIES + ply]
    cdef Bucket *bucket = bucket_of(&searcher.buckets, key)
    cdef bint on_best_line = beta - alpha > 1
    cdef const Margins *margins = &searcher.margins
    cdef Moves moves
    cdef Entry entry
    cdef int score, count, raised
    if not visit(searcher, ply):
        return 0
    if count_bits(board.own | board.other) <= searcher.tables.pieces:
        score = score_by_tables(searcher, board, alpha, beta, ply, True)
        if score != INFINITE:
            return score
    count = generate(board, searcher.booklet, &moves)
    if count == 0:
        return final_score(searcher, board, ply)
    # A faster win is already in hand.
    if WIN - ply <= alpha:
        return alpha
    # A forced capture is no choice: it costs no depth, and needs no slot.
    if count == 1 and moves.capture_count:
        return search_only_move(searcher, board, &moves, alpha, beta, depth, ply)

    cdef bint may_prune = not on_best_line and moves.steps != 0 and abs(beta) < MAX_EVALUATION
    # Futility: near the leaves, a side that is far ahead and under no threat stays ahead. This
    # comes before the table, whose slot is still on its way from memory.
    if may_prune and depth <= margins.futility_depth and searcher.features & FUTILITY:
        if not is_threatened(board):
            score = faded(evaluate(searcher, board), board) - margins.futility
            score -= margins.futility_per_ply * depth
            if score >= beta:
                return score

    if not recall(bucket, key, &entry):
        entry.move = NO_MOVE
    elif entry.depth >= depth and not on_best_line:
        score = shifted(entry.score, -ply)
        if entry.bound & (LOWER if score >= beta else UPPER):
            return score

    # A node that no earlier depth found a move for is seldom an important one.
    if entry.move == NO_MOVE and depth >= margins.unknown_depth and searcher.features & REDUCTIONS:
        depth -= 1

    # ProbCut (Buro): a shallow search that clears beta by a margin predicts the deep one.
    if may_prune and depth >= margins.probcut_depth and searcher.features & PROBCUT:
        raised = beta + margins.probcut + margins.probcut_per_ply * depth
        score = search_node(searcher, board, raised - 1, raised, depth // 2 - 1, ply)
        if score >= raised:
            return score if score >= DECIDED else score - (raised - beta)

    score = search_moves(searcher, board, &moves, &entry, alpha, beta, depth, ply)
    if not searcher.stopped:
        entry.score, entry.depth, entry.age = shifted(score, ply), depth, searcher.age
        entry.bound = LOWER if score >= beta else EXACT if score > alpha else UPPER
        remember(bucket, key, entry)
    return score


cdef inline int search_only_move(
    Searcher *searcher, const Board *board, const Moves *moves, int alpha, int beta, int depth,
    int ply,
) noexcept nogil:
    cdef Board after
    play_move(board, moves, FIRST_CAPTURE, &after)
    searcher.step_kinds[ply + 1] = searcher.step_kinds[ply - 1]
    cdef int score = -search(searcher, &after, -beta, -alpha, depth, ply + 1)
    if alpha < score < beta:
        extend_line(searcher, ply, FIRST_CAPTURE)
    return score


cdef inline bint is_legal(const Moves *moves, int move) noexcept nogil:
    if move < FIRST_CAPTURE:
        return moves.steps >> move & 1
    return move < FIRST_CAPTURE + moves.capture_count


cdef inline int search_moves(
    Searcher *searcher, const Board *board, const Moves *moves, Entry *entry, int alpha, int beta,
    int depth, int ply,
) noexcept nogil:
    """Try `entry.move` first, and leave the best move there."""
    cdef int32_t order[MAX_MOVES]
    cdef int left = -1, tried, move = entry.move, best = -INFINITE, score, reduction
    cdef uint64_t failures = 0
    cdef Board after
    cdef int hope = INFINITE
    cdef bint may_razor = (
        depth <= searcher.margins.razoring_depth and beta - alpha == 1
        and abs(alpha) < MAX_EVALUATION and searcher.features & FUTILITY
    )
    for tried in range(moves.capture_count + count_bits(moves.steps)):
        if tried or not is_legal(moves, move):
            if left < 0:
                left = order_moves(searcher, board, moves, move, ply, order)
            move = take_best(order, left)
            left -= 1
        play_move(board, moves, move, &after)
        searcher.step_kinds[ply + 1] = step_kind(board, move & 63)

        # Razoring: near the leaves, a side that is far behind catches up only by a shot.
        if tried and may_razor and move < FIRST_CAPTURE:
            if hope == INFINITE:
                hope = faded(evaluate(searcher, board), board) + searcher.margins.razoring * depth
            if hope <= alpha and not find_jumps(&after):
                best = max(best, hope)
                continue

        score = alpha + 1
        if tried:
            # Late moves are seldom best, least of all those that offer a piece. One that surprises
            # is searched again in full.
            reduction = 0
            if move < FIRST_CAPTURE and depth > 1 and searcher.features & REDUCTIONS:
                reduction = searcher.reductions[depth][min(tried, <int>MOST_TRIED)]
                reduction += searcher.margins.sacrifice * (find_jumps(&after) != 0)
                reduction = max(0, reduction // 100 - (beta - alpha > 1))
            score = -search(searcher, &after, -alpha - 1, -alpha, depth - 1 - reduction, ply + 1)
            if score > alpha and reduction:
                score = -search(searcher, &after, -alpha - 1, -alpha, depth - 1, ply + 1)
        if not tried or alpha < score < beta:
            score = -search(searcher, &after, -beta, -alpha, depth - 1, ply + 1)
        if searcher.stopped:
            return 0

        best = max(best, score)
        if score > alpha:
            entry.move = move
            if score >= beta:
                if move < FIRST_CAPTURE:
                    reward_cutoff(searcher, board, ply, depth, move, failures)
                break
            alpha = score
            extend_line(searcher, ply, move)
        if move < FIRST_CAPTURE:
            failures |= bit(move)
    return best
