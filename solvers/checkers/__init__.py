"""Checkers (English draughts): an alpha-beta engine with perfect endgames."""

from tenfold.checkers.analysis import Analysis, RankedMove, analyze
from tenfold.checkers.ballots import openings
from tenfold.checkers.batch import evaluate
from tenfold.checkers.engine.building import build_tables
from tenfold.checkers.position import Position
from tenfold.checkers.records.files import read_pdn
from tenfold.checkers.solver import solve
from tenfold.toolkit.system.arguments import check_exports

__all__ = [
    "Analysis",
    "Position",
    "RankedMove",
    "analyze",
    "build_tables",
    "evaluate",
    "openings",
    "read_pdn",
    "solve",
]
check_exports(__name__)
