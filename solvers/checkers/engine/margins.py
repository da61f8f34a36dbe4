"""The search's margins, in 200ths of a man unless a heading says otherwise.

The kernel's search.pxi and root.pxi use them.
"""

from tenfold.toolkit.players.time_manager import TIME_MARGINS
from tenfold.toolkit.protocol.margins import Margin, usual_values

SEARCH_MARGINS = (
    # Whole nodes
    Margin("futility_depth", 4, 0, 12, 1),
    Margin("futility", 0, -10, 150, 10),
    Margin("futility_per_ply", 30, 10, 150, 7),
    Margin("probcut_depth", 5, 4, 16, 1),
    Margin("probcut", 30, 0, 200, 10),
    Margin("probcut_per_ply", 4, 0, 30, 2),
    Margin("unknown_depth", 4, 2, 16, 1),
    # Single moves; the second is for each ply
    Margin("razoring_depth", 3, 0, 8, 1),
    Margin("razoring", 25, 5, 150, 7),
    # Reductions, in hundredths of a ply
    Margin("reduction", 60, 0, 250, 25),
    Margin("reduction_growth", 60, 0, 200, 12),
    Margin("sacrifice", 100, 0, 300, 40),
    # History, and the root
    Margin("bonus_per_ply", 64, 4, 512, 25),
    Margin("aspiration", 30, 4, 200, 8),
)
MARGINS = (*SEARCH_MARGINS, *TIME_MARGINS)
USUAL_MARGINS = usual_values(MARGINS)
