# Past the horizon: captures and ways out of check, until the position is quiet.

from libc.stdlib cimport abs

from tenfold._core.chess.board cimport NO_MOVE, Board, Move, target_of
from tenfold._core.chess.history cimport Frame, corrected
from tenfold._core.chess.transposition cimport (
    DECISIVE, INFINITE, LOWER, MATE, MAX_PLY, NO_SCORE, UPPER, Stored, keep_evaluation, look_up,
    settles, store
)

# From exchange.pxi: material_gain
# From line.pxi: Search, evaluate_frame, extend_line, is_drawn, play, prefetch_child
# From making.pxi: threatened_squares
# From mate.pxi: mate_in_one
# From picker.pxi: Picker, next_move, start_picking


cdef inline int estimate_of(Search *search, Frame *frame, Stored *stored) noexcept nogil:
    """Set the frame's evaluation. Return it, or the table's score where that is known better."""
    if stored.evaluation == NO_SCORE:
        stored.evaluation = evaluate_frame(search, frame)
        keep_evaluation(search.table, stored, frame.board.key)
    frame.evaluation = corrected(&search.history, &search.margins, frame, stored.evaluation)
    if settles(stored, frame.evaluation) and abs(stored.score) < DECISIVE:
        return stored.score
    return frame.evaluation


cdef inline int hopeful_guess(const Search *search, const Frame *frame) noexcept nogil:
    """Guess the evaluation, on the high side, from the parent's and what its move took."""
    cdef const Frame *parent = frame - 1
    cdef int taken
    if parent.evaluation == NO_SCORE or parent.made_quiet_move or parent.move == NO_MOVE:
        return INFINITE
    taken = material_gain(&parent.board, parent.move)
    return search.margins.lazy - parent.evaluation - taken * 7 // 8


cdef int quiesce(Search *search, Frame *frame, int alpha, int beta) noexcept nogil:
    cdef const Board *board = &frame.board
    cdef bint in_check = board.checkers != 0, on_pv = beta - alpha > 1
    cdef int best = frame.ply - MATE, tried = 0, score
    cdef Move move, best_move = NO_MOVE
    cdef Stored stored
    cdef Picker picker
    frame.line_length = 0
    if is_drawn(search, frame) or frame.ply >= MAX_PLY:
        return 0
    look_up(&stored, search.table, board.key, frame.ply)
    if not on_pv and settles(&stored, beta):
        return stored.score
    # A king that has just been chased may be one quiet move from mate.
    if (frame - 1).board.checkers and not in_check:
        move = mate_in_one(board)
        if move:
            frame.line[0], frame.line_length = move, 1
            return MATE - frame.ply - 1
    if in_check:
        frame.evaluation, frame.threats = NO_SCORE, threatened_squares(board)
    elif stored.evaluation == NO_SCORE and hopeful_guess(search, frame) <= alpha:
        # In the middle of an exchange, standing pat is out of the question.
        best = hopeful_guess(search, frame)
        frame.evaluation = best - search.margins.lazy
    else:
        best = estimate_of(search, frame, &stored)
        if best >= beta:
            return best
        alpha = max(alpha, best)

    start_picking(&picker, stored.move, not in_check)
    while True:
        move = next_move(&picker, &search.history, frame)
        if move == NO_MOVE:
            break
        if not in_check and target_of(move) != target_of((frame - 1).move):
            # Delta pruning: even with the piece won, the score would fall short.
            score = frame.evaluation + search.margins.delta + material_gain(board, move) * 5 // 4
            if score <= alpha:
                best = max(best, score)
                continue
            if tried >= 3:
                continue
        prefetch_child(search, board, move)
        play(search, frame, move)
        tried += 1
        score = -quiesce(search, frame + 1, -beta, -alpha)
        if search.stopped:
            return 0
        best = max(best, score)
        if score > alpha:
            alpha, best_move = score, move
            if on_pv:
                extend_line(frame, move)
            if score >= beta:
                break
        if best > -DECISIVE and frame.made_quiet_move:
            picker.skips_quiet = picker.skips_bad = True  # one way out shows that it is no mate
    store(
        search.table, &stored, board.key, frame.ply, best_move, best, 0,
        LOWER if best >= beta else UPPER,
    )
    return best
