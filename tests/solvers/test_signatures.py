"""The nodes of `Game.signature`, as `tenfold bench` prints them: no refactoring may change one.

A number here changes only with a deliberate change to that search or to its network.
"""

import pytest

from tenfold import load_game

SIGNATURES = {
    "backgammon": 5_177,
    "chess": 37_539,
    "checkers": 39_006,
    "chinese-checkers": 930,
    "mancala": 226_838,
    "pachisi": 935,
    "rummikub": 639,
    "solitaire": 7_016,
}


@pytest.mark.parametrize("name", SIGNATURES)
def test_a_search_visits_the_pinned_number_of_nodes(name):
    assert load_game(name).signature() == SIGNATURES[name]
