"""The search's margins, in centipawns unless a heading says otherwise.

Most are fitted by `tenfold tune chess`. The kernel's search.pxi and quiescence.pxi use them.
"""

from tenfold.toolkit.protocol.margins import Margin, usual_values

SEARCH_MARGINS = (
    # Whole nodes
    Margin("reverse_futility", 76, 20, 200, 12),
    Margin("reverse_futility_depth", 8, 2, 14, 2),
    Margin("razoring", 167, 0, 500, 50),
    Margin("razoring_per_ply", 170, 50, 500, 40),
    Margin("null_move", 60, 0, 300, 35),
    Margin("null_move_per_ply", 30, 0, 50, 6),
    Margin("null_move_plies", 6, 2, 8, 1),
    Margin("null_move_lead", 133, 50, 500, 40),
    Margin("probcut", 185, 80, 400, 30),
    Margin("probcut_improving", 50, 0, 80, 20),
    # Single moves
    Margin("late_moves", 6, 2, 10, 1),
    Margin("futility", 60, 0, 300, 30),
    Margin("futility_per_ply", 86, 20, 250, 18),
    Margin("history_pruning", 3644, 500, 10000, 800),
    Margin("noisy_exchange", 91, 20, 250, 22),
    Margin("quiet_exchange", 33, 2, 80, 7),
    # Extensions; the first is in sixteenths of a centipawn a ply
    Margin("singular", 14, 4, 64, 5),
    Margin("singular_depth", 6, 4, 10, 1),
    Margin("double_extension", 16, 0, 100, 8),
    Margin("deeper", 40, 0, 150, 16),
    Margin("shallower", 8, 0, 40, 5),
    # Reductions, in 1,024ths of a ply
    Margin("reduction", 1122, 0, 2000, 200),
    Margin("reduction_growth", 510, 150, 800, 45),
    Margin("quiet_merit", 92, 0, 400, 25),
    Margin("noisy_merit", 143, 0, 400, 35),
    Margin("noisy_relief", 1029, 0, 3000, 280),
    Margin("after_noisy_best", 820, 0, 2500, 280),
    Margin("killer_relief", 1220, 0, 2500, 280),
    Margin("cut_node", 1375, 0, 3000, 280),
    Margin("not_improving", 980, 0, 2000, 250),
    Margin("pv_relief", 223, 0, 2000, 280),
    Margin("former_pv_relief", 520, 0, 2000, 280),
    Margin("check_relief", 1042, 0, 2500, 280),
    Margin("many_cutoffs", 1178, 0, 2000, 250),
    # History
    Margin("bonus_per_ply", 307, 100, 600, 45),
    Margin("most_bonus", 2000, 500, 4000, 400),
    Margin("swing_bonus", 10, 0, 30, 3),
    Margin("correction", 42, 0, 120, 9),
    # Past the horizon, and at the root
    Margin("delta", 147, 0, 400, 35),
    Margin("lazy", 70, 0, 300, 25),
    Margin("aspiration", 11, 4, 60, 4),
)
USUAL_MARGINS = usual_values(SEARCH_MARGINS)
