"""The search's margins, in centipawns unless a heading says otherwise.

They have the sizes usual in the field. The kernel's search.pxi and quiescence.pxi use them.
"""

from tenfold.toolkit.protocol.margins import Margin, usual_values

SEARCH_MARGINS = (
    # Whole nodes
    Margin("reverse_futility", 75, 20, 200, 12),
    Margin("reverse_futility_depth", 8, 2, 14, 2),
    Margin("razoring", 120, 0, 500, 50),
    Margin("razoring_per_ply", 200, 50, 500, 40),
    Margin("null_move", 100, 0, 300, 35),
    Margin("null_move_per_ply", 20, 0, 50, 6),
    Margin("null_move_plies", 4, 2, 6, 1),
    Margin("null_move_lead", 180, 50, 500, 40),
    Margin("probcut", 190, 80, 400, 30),
    Margin("probcut_improving", 50, 0, 80, 20),
    # Single moves
    Margin("late_moves", 3, 2, 10, 1),
    Margin("futility", 90, 0, 300, 30),
    Margin("futility_per_ply", 90, 20, 250, 18),
    Margin("history_pruning", 3500, 500, 10000, 800),
    Margin("noisy_exchange", 110, 20, 250, 22),
    Margin("quiet_exchange", 22, 2, 80, 7),
    # Extensions; the first is in sixteenths of a centipawn a ply
    Margin("singular", 16, 4, 64, 5),
    Margin("singular_depth", 6, 4, 10, 1),
    Margin("double_extension", 16, 0, 100, 8),
    Margin("deeper", 40, 0, 150, 16),
    Margin("shallower", 8, 0, 40, 5),
    # Reductions, in 1,024ths of a ply
    Margin("reduction", 819, 0, 2000, 200),
    Margin("reduction_growth", 427, 150, 800, 45),
    Margin("quiet_merit", 114, 0, 400, 25),
    Margin("noisy_merit", 128, 0, 400, 35),
    Margin("noisy_relief", 1024, 0, 3000, 280),
    Margin("after_noisy_best", 1024, 0, 2500, 280),
    Margin("killer_relief", 1024, 0, 2500, 280),
    Margin("cut_node", 1536, 0, 3000, 280),
    Margin("not_improving", 682, 0, 2000, 250),
    Margin("pv_relief", 512, 0, 2000, 280),
    Margin("former_pv_relief", 768, 0, 2000, 280),
    Margin("check_relief", 1024, 0, 2500, 280),
    Margin("many_cutoffs", 768, 0, 2000, 250),
    # History
    Margin("bonus_per_ply", 220, 100, 600, 45),
    Margin("most_bonus", 2000, 500, 4000, 400),
    Margin("swing_bonus", 8, 0, 30, 3),
    Margin("correction", 43, 0, 120, 9),
    # Past the horizon, and at the root
    Margin("delta", 140, 0, 400, 35),
    Margin("lazy", 70, 0, 300, 25),
    Margin("aspiration", 14, 4, 60, 4),
)
USUAL_MARGINS = usual_values(SEARCH_MARGINS)
