# Principal-variation search.

from libc.math cimport log
from libc.stdlib cimport abs

from tenfold._core.bits cimport count_bits
from tenfold._core.chess.board cimport (
    NO_MOVE, Board, Move, is_noisy, kind_on, king_square, men, occupied_squares, officers,
    source_of, straight_sliders, target_of
)
from tenfold._core.chess.history cimport (
    HISTORY_LIMIT, Frame, history_bonus, learn_error, noisy_entry, nudge, quiet_entry, quiet_merit,
    reward, reward_continuation
)
from tenfold._core.chess.margins cimport Margins
from tenfold._core.chess.squares cimport KING, PAWN, Squares, bit
from tenfold._core.chess.transposition cimport (
    DECISIVE, EXACT, INFINITE, LOWER, MATE, MAX_PLY, NO_SCORE, UPPER, Stored, look_up, settles,
    store
)

# From attacks.pxi: KING_ATTACKS, PAWN_ATTACKS, officer_attacks
# From exchange.pxi: exchange_reaches
# From line.pxi: Search, extend_line, is_drawn, play, play_null, prefetch_child, probe_tablebase
# From making.pxi: make_null_move, threatened_squares
# From mate.pxi: mate_in_one
# From movegen.pxi: count_moves
# From picker.pxi: BAD_NOISY, Picker, keep_only_checks, next_move, start_picking
# From quiescence.pxi: estimate_of, quiesce

cdef enum:
    PLY = 1024  # reductions are summed in fractions of a ply
    MAX_PUNISHED = 32

cdef struct Node:
    int alpha
    int beta
    int depth
    int best
    int tried
    Move best_move
    bint on_pv
    bint expects_cutoff
    bint improving
    Stored stored
    int failure_count
    Move failures[MAX_PUNISHED]


cdef inline int usual_reduction(const Search *search, const Node *node) noexcept nogil:
    return search.reductions[min(node.depth, 63)][min(node.tried, 63)]


cdef inline bint is_improving(const Frame *frame) noexcept nogil:
    if (frame - 2).evaluation != NO_SCORE:
        return frame.evaluation > (frame - 2).evaluation
    return (frame - 4).evaluation == NO_SCORE or frame.evaluation > (frame - 4).evaluation


cdef inline bint is_besieged(const Frame *frame) noexcept nogil:
    """Whether the mover's king is so hemmed in that a lead in material may count for nothing."""
    cdef const Board *board = &frame.board
    cdef Squares ring = KING_ATTACKS[king_square(board, board.side)]
    return (
        (count_bits(ring & frame.threats) + (board.checkers != 0) >= 2)
        & (count_bits(ring & ~board.sides[board.side] & ~frame.threats) <= 2)
        & (straight_sliders(board) & board.sides[board.side ^ 1] != 0)
    )


cdef bint is_threatened_with_mate(const Board *board) noexcept nogil:
    cdef Board passed
    make_null_move(board, &passed)
    return mate_in_one(&passed) != NO_MOVE


cdef inline void judge_last_move(Search *search, Frame *frame, Node *node) noexcept nogil:
    """Learn from how the evaluation swung, and second-guess the reduction of that move."""
    cdef Frame *parent = frame - 1
    cdef int gain = -frame.evaluation - parent.evaluation, bonus
    if parent.evaluation == NO_SCORE or not parent.made_quiet_move:
        return
    bonus = min(max(search.margins.swing_bonus * (gain + 30), -800), 800)
    nudge(quiet_entry(&search.history, parent, parent.move), bonus, HISTORY_LIMIT)
    if parent.reduction >= 3 and gain > 0:
        node.depth += 1
    elif parent.reduction >= 1 and node.depth >= 2 and gain < -100:
        node.depth -= 1


cdef inline int try_null_move(
    Search *search, Frame *frame, const Node *node, int estimate
) noexcept nogil:
    """If passing holds beta, so will some move. Deep down, a real search rules out zugzwang."""
    cdef int beta = node.beta, score
    cdef int depth = node.depth - search.margins.null_move_plies - node.depth // 3
    depth -= min((estimate - beta) // search.margins.null_move_lead, 3)
    if frame.besieged:
        depth = node.depth - 3 - node.depth // 4
    play_null(search, frame)
    score = -search_node(search, frame + 1, -beta, 1 - beta, depth, not node.expects_cutoff)
    if score < beta:
        return NO_SCORE
    if node.depth >= 12 and search.first_null_ply == 0:
        search.first_null_ply = frame.ply + 1 + 3 * depth // 4
        score = search_node(search, frame, beta - 1, beta, depth, False)
        search.first_null_ply = 0
        if score < beta:
            return NO_SCORE
    return beta if score >= DECISIVE else score


cdef int try_probcut(Search *search, Frame *frame, const Node *node) noexcept nogil:
    """A capture that beats beta by far in a shallow search would beat it in a deep one."""
    cdef const Margins *margins = &search.margins
    cdef int bar = node.beta + margins.probcut - margins.probcut_improving * node.improving, score
    cdef Picker picker
    cdef Move move
    if node.stored.bound and node.stored.depth >= node.depth - 3 and node.stored.score < bar:
        return NO_SCORE
    start_picking(&picker, node.stored.move, True)
    while True:
        move = next_move(&picker, &search.history, frame)
        if move == NO_MOVE:
            return NO_SCORE
        if not exchange_reaches(&frame.board, move, bar - frame.evaluation):
            continue
        play(search, frame, move)
        score = -quiesce(search, frame + 1, -bar, 1 - bar)
        if score >= bar:
            score = -search_node(
                search, frame + 1, -bar, 1 - bar, node.depth - 4, not node.expects_cutoff
            )
        if search.stopped:
            return 0
        if score >= bar:
            store(
                search.table, &node.stored, frame.board.key, frame.ply, move, score,
                node.depth - 3, LOWER,
            )
            return score


cdef inline int prune_node(
    Search *search, Frame *frame, const Node *node, int estimate
) noexcept nogil:
    """Return a score that makes searching the moves needless, or NO_SCORE."""
    cdef const Margins *margins = &search.margins
    cdef int depth = node.depth, beta = node.beta, score
    cdef int shortfall = margins.razoring + margins.razoring_per_ply * depth
    cdef bint hunting = (frame - 1).besieged or (frame - 1).board.checkers != 0
    if frame.besieged and estimate >= beta and is_threatened_with_mate(&frame.board):
        return NO_SCORE
    # Reverse futility: so far above beta that the few plies left will not bring it down.
    if depth <= (3 if frame.besieged else margins.reverse_futility_depth):
        if estimate - max(margins.reverse_futility * (depth - node.improving), 25) >= beta:
            return (estimate + beta) // 2
    # Razoring: so far below alpha that only a capture could help, unless a king is being hunted.
    if depth <= 3 and estimate + shortfall <= node.alpha and not hunting:
        score = quiesce(search, frame, node.alpha, beta)
        if score <= node.alpha:
            return score
    if (
        depth >= 3
        and estimate >= beta
        and frame.evaluation >= beta + margins.null_move - margins.null_move_per_ply * depth
        and (frame - 1).move != NO_MOVE
        and frame.ply >= search.first_null_ply
        and officers(&frame.board, frame.board.side)
    ):
        score = try_null_move(search, frame, node, estimate)
        if score != NO_SCORE:
            return score
    return try_probcut(search, frame, node) if depth >= 5 else NO_SCORE


cdef inline bint checks_directly(const Board *board, Move move) noexcept nogil:
    cdef int kind = kind_on(board, source_of(move)), target = target_of(move)
    cdef Squares king = men(board, board.side ^ 1, KING)
    if kind == PAWN:
        return PAWN_ATTACKS[board.side][target] & king != 0
    return kind != KING and officer_attacks(kind, target, occupied_squares(board)) & king != 0


cdef inline bint prunes_move(
    const Search *search, const Frame *frame, const Node *node, Picker *picker, Move move, int merit
) noexcept nogil:
    cdef const Margins *margins = &search.margins
    cdef const Board *board = &frame.board
    cdef int depth = node.depth, hope
    cdef int enough = (margins.late_moves + depth * depth) >> (1 - node.improving)
    # Late-move pruning: well-ordered moves this far down the list hardly ever matter.
    if node.tried >= enough and not picker.only_checks:
        keep_only_checks(picker, board)
    if is_noisy(board, move) and picker.stage != BAD_NOISY:
        return False
    # A sacrifice with check is cheap to refute, and is how most combinations begin.
    if checks_directly(board, move):
        return depth <= 1 and not exchange_reaches(board, move, -margins.noisy_exchange)
    if is_noisy(board, move):
        return not exchange_reaches(board, move, -margins.noisy_exchange * depth - merit // 64)
    # History pruning: the move has failed wherever it was tried.
    if depth <= 5 and merit < -margins.history_pruning * depth:
        return True
    depth = max(depth - usual_reduction(search, node) // PLY + merit // 8192, 0)
    # Futility: a quiet move will not make up this much.
    hope = margins.futility + margins.futility_per_ply * depth
    if depth <= 8 and not board.checkers and frame.evaluation + hope <= node.alpha:
        keep_only_checks(picker, board)
        return True
    return frame.threats & bit(target_of(move)) != 0 and not exchange_reaches(
        board, move, -margins.quiet_exchange * depth * depth
    )


cdef inline bint may_be_singular(
    const Search *search, const Frame *frame, const Node *node
) noexcept nogil:
    return (
        node.depth >= search.margins.singular_depth
        and not frame.excluded
        and frame.ply < 2 * search.root_depth
        and node.stored.bound & LOWER != 0
        and node.stored.depth >= node.depth - 3
        and abs(node.stored.score) < DECISIVE
    )


cdef inline int singular_extension(Search *search, Frame *frame, Node *node) noexcept nogil:
    """Extend the stored move if all others fall well short of it.

    If another move also beats beta, the node is as good as cut off: `node.best` says so.
    """
    cdef int bar = node.stored.score - (search.margins.singular * node.depth >> 4), score
    frame.excluded = node.stored.move
    score = search_node(search, frame, bar - 1, bar, (node.depth - 1) // 2, node.expects_cutoff)
    frame.excluded = NO_MOVE
    if score < bar:
        bar -= search.margins.double_extension
        return 1 + (not node.on_pv and score < bar and (frame - 1).double_extensions < 6)
    if score >= node.beta and abs(score) < DECISIVE and not node.on_pv:
        node.best = score
    return -2 if node.stored.score >= node.beta else -node.expects_cutoff


cdef inline int late_reduction(
    const Search *search, const Frame *frame, const Node *node, int merit
) noexcept nogil:
    """In plies, for the move just made."""
    cdef const Margins *margins = &search.margins
    cdef int reduction = usual_reduction(search, node)
    cdef Move best = node.stored.move
    if frame.made_quiet_move:
        reduction -= merit * margins.quiet_merit >> 10
        reduction += margins.after_noisy_best * (best != 0 and is_noisy(&frame.board, best))
        reduction -= margins.killer_relief * (frame.move == frame.killer)
    else:
        reduction -= margins.noisy_relief + (merit * margins.noisy_merit >> 10)
    reduction += margins.cut_node * node.expects_cutoff
    reduction += margins.not_improving * (not node.improving)
    reduction -= margins.pv_relief * node.on_pv + margins.former_pv_relief * node.stored.was_pv
    reduction -= margins.check_relief * (frame[1].board.checkers != 0)
    reduction += margins.many_cutoffs * (frame[1].cutoffs > 3)
    return reduction // PLY


cdef inline int search_move(
    Search *search, Frame *frame, const Node *node, int depth, int merit
) noexcept nogil:
    """Search the move just made: reduced, then in full, then with an open window, as needed."""
    cdef int alpha = node.alpha, score = alpha + 1, reduced, bonus
    cdef Frame *child = frame + 1
    if node.depth >= 2 and node.tried > 1 + (frame.ply == 0):
        reduced = max(min(depth - late_reduction(search, frame, node, merit), depth), 1)
        frame.reduction = depth - reduced
        score = -search_node(search, child, -alpha - 1, -alpha, reduced, True)
        frame.reduction = 0
        if score > alpha and reduced < depth:
            depth += score > node.best + search.margins.deeper + 2 * depth
            depth -= score < node.best + search.margins.shallower
            if reduced < depth:
                score = -search_node(
                    search, child, -alpha - 1, -alpha, depth, not node.expects_cutoff
                )
            if frame.made_quiet_move and score >= node.beta:
                bonus = history_bonus(&search.margins, node.depth)
                reward_continuation(frame, frame.placing, bonus)
    elif not node.on_pv or node.tried > 1:
        score = -search_node(search, child, -alpha - 1, -alpha, depth, not node.expects_cutoff)
    if node.on_pv and score > alpha:
        score = -search_node(search, child, -node.beta, -alpha, depth, False)
    return score


cdef inline int merit_of(Search *search, const Frame *frame, Move move) noexcept nogil:
    if is_noisy(&frame.board, move):
        return noisy_entry(&search.history, &frame.board, move)[0]
    return quiet_merit(&search.history, frame, move)


cdef inline void search_moves(Search *search, Frame *frame, Node *node) noexcept nogil:
    cdef bint may_prune = officers(&frame.board, frame.board.side) != 0
    cdef int merit, extension, score
    cdef Picker picker
    cdef Move move
    start_picking(&picker, node.stored.move, False)
    while node.best < node.beta:
        move = next_move(&picker, &search.history, frame)
        if move == NO_MOVE:
            return
        if move == frame.excluded:
            continue
        prefetch_child(search, &frame.board, move)
        node.tried += 1
        merit, extension = merit_of(search, frame, move), 0
        if may_prune and node.best > -DECISIVE:
            if prunes_move(search, frame, node, &picker, move, merit):
                continue
        if move == node.stored.move and may_be_singular(search, frame, node):
            extension = singular_extension(search, frame, node)
            if node.best >= node.beta:
                return
        frame.double_extensions = (frame - 1).double_extensions + (extension == 2)
        play(search, frame, move)
        score = search_move(search, frame, node, node.depth - 1 + extension, merit)
        if search.stopped:
            return
        node.best = max(node.best, score)
        if score > node.alpha:
            node.alpha, node.best_move = score, move
            if node.on_pv:
                extend_line(frame, move)
        elif node.failure_count < MAX_PUNISHED:
            node.failures[node.failure_count] = move
            node.failure_count += 1


cdef inline void learn_from_cutoff(Search *search, Frame *frame, const Node *node) noexcept nogil:
    cdef int bonus = history_bonus(&search.margins, node.depth + (node.best > node.beta + 60))
    cdef int index
    cdef bint quiet = not is_noisy(&frame.board, node.best_move)
    frame.cutoffs += 1
    if quiet:
        frame.killer = node.best_move
    reward(&search.history, frame, node.best_move, bonus)
    for index in range(node.failure_count):
        if quiet or is_noisy(&frame.board, node.failures[index]):
            reward(&search.history, frame, node.failures[index], -bonus)


cdef inline void conclude(Search *search, Frame *frame, const Node *node) noexcept nogil:
    cdef int bound = LOWER if node.best >= node.beta else EXACT if node.best_move else UPPER
    cdef int error = node.best - frame.evaluation, bonus
    if bound == LOWER:
        learn_from_cutoff(search, frame, node)
    if frame.excluded:
        return
    if bound == UPPER and (frame - 1).made_quiet_move and (node.expects_cutoff or node.on_pv):
        bonus = history_bonus(&search.margins, node.depth) // 2
        reward(&search.history, frame - 1, (frame - 1).move, bonus)
    store(
        search.table, &node.stored, frame.board.key, frame.ply, node.best_move, node.best,
        node.depth, bound,
    )
    if frame.board.checkers or node.best_move and is_noisy(&frame.board, node.best_move):
        return
    if bound & (LOWER if error > 0 else UPPER):
        learn_error(&search.history, frame, error, node.depth)


cdef inline void open_node(
    Frame *frame, Node *node, int alpha, int beta, int depth, bint expects_cutoff
) noexcept nogil:
    node.on_pv, node.expects_cutoff, node.improving = beta - alpha > 1, expects_cutoff, False
    # Mate-distance pruning: nothing here beats a mate that is nearer the root.
    node.alpha, node.beta = max(alpha, frame.ply - MATE), min(beta, MATE - frame.ply - 1)
    node.depth, node.best, node.best_move = min(depth, MAX_PLY - 1), -INFINITE, NO_MOVE
    node.tried = node.failure_count = frame.line_length = frame[2].cutoffs = 0
    frame[1].killer = NO_MOVE
    frame.double_extensions = (frame - 1).double_extensions


cdef int search_node(
    Search *search, Frame *frame, int alpha, int beta, int depth, bint expects_cutoff
) noexcept nogil:
    cdef const Board *board = &frame.board
    cdef int score
    cdef Node node
    if depth <= 0 and not board.checkers:
        return quiesce(search, frame, alpha, beta)
    open_node(frame, &node, alpha, beta, max(depth, 1), expects_cutoff)
    if search.stopped or is_drawn(search, frame) or frame.ply >= MAX_PLY:
        return 0
    if node.alpha >= node.beta:
        return node.alpha
    search.deepest_ply = max(search.deepest_ply, frame.ply)
    frame.threats = threatened_squares(board)
    frame.besieged = is_besieged(frame)

    look_up(&node.stored, search.table, board.key, frame.ply)
    node.stored.was_pv |= node.on_pv
    if not node.on_pv and not frame.excluded and node.stored.depth >= node.depth:
        # Near the fifty-move limit a stored score may belong to a younger count.
        if settles(&node.stored, node.beta) and board.quiet_plies < 90:
            return node.stored.score
    if count_bits(occupied_squares(board)) <= search.tablebase_men and not frame.excluded:
        score = probe_tablebase(search, frame)
        if score != NO_SCORE:
            return score

    if board.checkers:
        frame.evaluation = NO_SCORE
        # A forced reply takes nothing from the depth.
        if not frame.excluded and frame.ply < 2 * search.root_depth and depth > 0:
            node.depth += count_moves(board) == 1
    elif frame.excluded:
        node.improving = is_improving(frame)
    else:
        score = estimate_of(search, frame, &node.stored)
        node.improving = is_improving(frame)
        judge_last_move(search, frame, &node)
        if not node.on_pv and abs(node.beta) < DECISIVE:
            score = prune_node(search, frame, &node, score)
            if score != NO_SCORE:
                return score
    # Without a stored move the ordering is poor: search less now, and find one for next time.
    if node.depth >= 4 and not node.stored.move and (node.on_pv or expects_cutoff):
        node.depth -= 1

    search_moves(search, frame, &node)
    if search.stopped:
        return 0
    if node.tried == 0:
        return node.alpha if frame.excluded else frame.ply - MATE if board.checkers else 0
    if node.best < node.beta or node.best_move:
        conclude(search, frame, &node)
    return node.best


cdef void set_margins(Search *search, Margins margins) noexcept:
    cdef int depth, tried
    cdef double growth
    search.margins = margins
    for depth in range(1, 64):
        growth = margins.reduction_growth * log(depth)
        for tried in range(1, 64):
            search.reductions[depth][tried] = margins.reduction + <int>(growth * log(tried))
