# What a board is worth with a cube, by Janowski's model: a blend of the value with a dead cube and
# the value with one that is always turned at the ideal moment.
#
# Seat 0 is on roll at the root of a search. A cube is its level (the doubles since the root)
# times three, plus its holder: a seat, or MIDDLE. Values are scaled so that seat 0 gets +1 for
# winning the root's cube and -1 for losing it, and the two seats' values add up to zero.

from tenfold._core.backgammon.board cimport BAR, OFF, Board, is_over, rearmost
from tenfold._core.backgammon.chances cimport (
    LOSE_BACKGAMMON, LOSE_GAMMON, WIN, WIN_BACKGAMMON, WIN_GAMMON, Chances
)

# From bearoff.pxi: CENTRE, MOVER, RIVAL, Owner, TwoSided, find_two_sided, is_bearoff,
#     is_small_bearoff
# From eval.pxi: Knowledge
# From features.pxi: pips_to

cdef enum:
    MIDDLE = 2
    LEVELS = 10
    CUBES = 3 * LEVELS

cdef float SURE_EFFICIENCY = 0.97

cdef struct Payoffs:
    float wins[2][LEVELS][3]  # by seat and level: a single game, a gammon, a backgammon
    int live_levels[2]  # by seat: he may double from the levels below this
    int sure_level  # from here on a double costs nothing, so it is seldom mistimed
    int root_cube
    bint money
    bint jacoby

# The shares of each seat's wins that are gammons and backgammons.
cdef struct GammonRates:
    float gammons[2]
    float backgammons[2]


cdef class Terms:
    """The cube and the score, as a search needs them."""

    cdef Payoffs payoffs

    def __init__(self, wins, live_levels, int sure_level, int holder, bint money, bint jacoby):
        self.payoffs.wins = wins
        self.payoffs.live_levels = [min(levels, LEVELS - 1) for levels in live_levels]
        self.payoffs.sure_level = sure_level
        self.payoffs.root_cube = min(max(holder, 0), <int>MIDDLE)
        self.payoffs.money = money
        self.payoffs.jacoby = jacoby


cdef inline bint may_double(const Payoffs *payoffs, int seat, int cube) noexcept nogil:
    return cube % 3 != 1 - seat and cube // 3 < payoffs.live_levels[seat]


cdef inline int doubled_by(int seat, int cube) noexcept nogil:
    return (cube // 3 + 1) * 3 + 1 - seat


cdef inline float cash(const Payoffs *payoffs, int seat, int cube) noexcept nogil:
    return payoffs.wins[seat][cube // 3][0]


cdef inline float mean_win(
    const Payoffs *payoffs, const GammonRates *rates, int seat, int level
) noexcept nogil:
    cdef const float *wins = payoffs.wins[seat][level]
    return (
        wins[0] + rates.gammons[seat] * (wins[1] - wins[0])
        + rates.backgammons[seat] * (wins[2] - wins[1])
    )


cdef float cash_point(
    const Payoffs *payoffs, const GammonRates *rates, int seat, int level
) noexcept nogil:
    """Return the chance of winning at which the other seat would as soon pass a double."""
    cdef int taker = 1 - seat
    cdef float win, loss, top, reach = 1
    if payoffs.money:
        win, loss = mean_win(payoffs, rates, seat, 0), mean_win(payoffs, rates, taker, 0)
        return (loss + 1) / (win + loss + <float>0.5)
    loss = mean_win(payoffs, rates, seat, level + 1)
    if level + 1 < payoffs.live_levels[taker]:
        top = payoffs.wins[taker][level + 1][0]
        reach = cash_point(payoffs, rates, taker, level + 1)
    else:
        top = mean_win(payoffs, rates, taker, level + 1)
    return 1 - reach * (loss - payoffs.wins[seat][level][0]) / max(loss + top, <float>1e-9)


cdef inline float between(
    float chance, float low, float low_value, float high, float high_value
) noexcept nogil:
    return low_value + (high_value - low_value) * (chance - low) / max(high - low, <float>1e-9)


cdef inline float cube_efficiency(const Board *board) noexcept nogil:
    """Return the live cube's share of the blend, with the figures that GNU Backgammon documents."""
    if rearmost(board.mover) + rearmost(board.rival) > BAR:
        return 0.68
    if is_bearoff(board):
        return 0.6
    return between(min(max(pips_to(board.mover, OFF), 40), 120), 40, 0.6, 120, 0.7)


cdef float value_without_double(
    const Payoffs *payoffs, const Chances *chances, float efficiency, int seat, int cube
) noexcept nogil:
    cdef int other = 1 - seat, level = cube // 3
    cdef float chance = chances.of[WIN], low = 0, high = 1
    cdef float per_win = 1 / max(chance, <float>1e-9), per_loss = 1 / max(1 - chance, <float>1e-9)
    cdef float win, loss, dead, live, usual, low_value, high_value
    cdef GammonRates rates
    rates.gammons[seat] = chances.of[WIN_GAMMON] * per_win
    rates.backgammons[seat] = chances.of[WIN_BACKGAMMON] * per_win
    rates.gammons[other] = min(chances.of[LOSE_GAMMON] * per_loss, <float>1)
    rates.backgammons[other] = min(chances.of[LOSE_BACKGAMMON] * per_loss, <float>1)
    if payoffs.jacoby and cube == MIDDLE:
        win, loss = 1, -1
    else:
        win, loss = mean_win(payoffs, &rates, seat, level), -mean_win(payoffs, &rates, other, level)
    dead = loss + chance * (win - loss)
    low_value, high_value = loss, win
    if may_double(payoffs, seat, cube):
        high, high_value = cash_point(payoffs, &rates, seat, level), cash(payoffs, seat, cube)
    if may_double(payoffs, other, cube):
        low, low_value = 1 - cash_point(payoffs, &rates, other, level), -cash(payoffs, other, cube)
    if chance < low:
        live = between(chance, 0, loss, low, low_value)
    elif chance > high:
        live = between(chance, high, high_value, 1, win)
    else:
        live = between(chance, low, low_value, high, high_value)
    usual = dead + efficiency * (live - dead)
    if level < payoffs.sure_level:
        return usual
    # Cashing is then as good as sure, but playing on for a gammon is as risky as ever.
    if chance < low:
        return min(usual, dead + SURE_EFFICIENCY * (low_value - dead))
    if chance > high:
        return max(usual, dead + SURE_EFFICIENCY * (high_value - dead))
    return dead + SURE_EFFICIENCY * (live - dead)


cdef inline float dead_value(
    const Payoffs *payoffs, const Chances *chances, int seat, int cube
) noexcept nogil:
    cdef const float *wins = payoffs.wins[seat][cube // 3]
    cdef const float *losses = payoffs.wins[1 - seat][cube // 3]
    cdef const float *of = &chances.of[0]
    cdef float single = of[WIN] * (wins[0] + losses[0]) - losses[0]
    if payoffs.jacoby and cube == MIDDLE:
        return single
    return (
        single + of[WIN_GAMMON] * (wins[1] - wins[0]) + of[WIN_BACKGAMMON] * (wins[2] - wins[1])
        - of[LOSE_GAMMON] * (losses[1] - losses[0])
        - of[LOSE_BACKGAMMON] * (losses[2] - losses[1])
    )


cdef inline bint is_dead(const Payoffs *payoffs, int cube) noexcept nogil:
    return not may_double(payoffs, 0, cube) and not may_double(payoffs, 1, cube)


cdef inline float guess_without_double(
    const Knowledge *knowledge, const Payoffs *payoffs, const Board *board, const Chances *chances,
    int seat, int cube
) noexcept nogil:
    """Return the value to the seat on roll, if he does not double on this turn."""
    cdef const TwoSided *exact
    cdef Owner owner
    if is_dead(payoffs, cube) or is_over(board):
        return dead_value(payoffs, chances, seat, cube)
    if payoffs.money and is_small_bearoff(board):
        owner = CENTRE if cube % 3 == MIDDLE else MOVER if cube % 3 == seat else RIVAL
        exact = find_two_sided(knowledge.two_sided, board)
        return cash(payoffs, seat, cube) * exact.equity[<int>owner]
    return value_without_double(payoffs, chances, cube_efficiency(board), seat, cube)


cdef inline float best_cube_action(float no_double, float take, float pass_) noexcept nogil:
    return max(no_double, min(take, pass_))


cdef inline float guess_value(
    const Knowledge *knowledge, const Payoffs *payoffs, const Board *board, const Chances *chances,
    int seat, int cube
) noexcept nogil:
    """Return the value to the seat on roll, who may double first."""
    cdef float value = guess_without_double(knowledge, payoffs, board, chances, seat, cube)
    if not may_double(payoffs, seat, cube) or is_over(board):
        return value
    return best_cube_action(
        value,
        guess_without_double(knowledge, payoffs, board, chances, seat, doubled_by(seat, cube)),
        cash(payoffs, seat, cube),
    )
