# The search's tunable numbers. The library's margins.py has their values, bounds and units.

cdef struct Margins:
    int futility_depth
    int futility
    int futility_per_ply
    int probcut_depth
    int probcut
    int probcut_per_ply
    int unknown_depth
    int razoring_depth
    int razoring
    int reduction
    int reduction_growth
    int sacrifice
    int bonus_per_ply
    int aspiration
