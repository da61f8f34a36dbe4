"""The balances of material, each of which has a table, and which of them lead to which."""

from functools import cache
from itertools import product
from typing import NamedTuple

from tenfold._core.checkers import kernel
from tenfold.checkers.board import Board


class Material(NamedTuple):
    """The mover's pieces, then the other side's."""

    men: int
    kings: int
    other_men: int
    other_kings: int

    @classmethod
    def of(cls, board: Board) -> "Material":
        own, other = board[board.side], board[1 - board.side]
        parts = (own & ~board.kings, own & board.kings, other & ~board.kings, other & board.kings)
        return cls(*(part.bit_count() for part in parts))

    @property
    def mirror(self) -> "Material":
        return Material(*self[2:], *self[:2])

    @property
    def halves(self) -> list["Material"]:
        """The tables that share a file: one for each side to move."""
        return sorted({self, self.mirror}, reverse=True)

    @property
    def file_bytes(self) -> int:
        return sum(map(kernel.table_bytes, self.halves))

    def leads_to(self, later: "Material") -> bool:
        return any(
            half.men <= self.men
            and half.other_men <= self.other_men
            and sum(half[:2]) <= sum(self[:2])
            and sum(half[2:]) <= sum(self[2:])
            for half in later.halves
        )


@cache
def materials(pieces: int) -> tuple[Material, ...]:
    """Return a balance for each file of up to `pieces`, after all those that it leads to."""
    every = (Material(*counts) for counts in product(range(pieces), repeat=4))
    files = (
        material
        for material in every
        if sum(material) <= pieces and any(material[:2]) and any(material[2:])
        if material >= material.mirror
    )
    return tuple(sorted(files, key=lambda m: (sum(m), m.men + m.other_men, m)))


def materials_after(material: Material) -> list[Material]:
    """Return the files that a game can reach from a balance, in order. Its own is the last."""
    return [later for later in materials(sum(material)) if material.leads_to(later)]


@cache
def sources_of(material: Material) -> tuple[Material, ...]:
    """Return the files that solving a balance reads: those after a capture or one crowning."""
    men = material.men + material.other_men
    return tuple(
        later
        for later in materials_after(material)
        if sum(later) < sum(material) or later.men + later.other_men == men - 1
    )
