"""The cards on the table, and the moves that they allow."""

from collections.abc import Iterator
from typing import NamedTuple

from archive.engine import Step
from archive.engine.cards import NUMBERS
from archive.engine.grid import Grid

GRID = Grid(8, 4)
BLACK, RED = 0, 1
SIDES = (GRID.rank_mask(0) | GRID.rank_mask(1), GRID.rank_mask(2) | GRID.rank_mask(3))

# Clause 2, from rank 1 up.
DECK = (
    *("7S", "8S", "9S", "10S", "10C", "9C", "8C", "7C"),
    *("4S", "3S", "2S", "AS", "AC", "2C", "3C", "4C"),
    *("4H", "3H", "2H", "AH", "AD", "2D", "3D", "4D"),
    *("7H", "8H", "9H", "10H", "10D", "9D", "8D", "7D"),
)

STEPS = [[f"{origin}-{target}" for target in GRID.names] for origin in GRID.names]
SQUARES = {STEPS[a][b]: (a, b) for a in GRID.squares for b in GRID.squares}
INSIDE = [[GRID.inside(a, b) for b in GRID.squares] for a in GRID.squares]


class Table(NamedTuple):
    mover: int
    # Each square's cards, bottom first.
    piles: tuple[tuple[str, ...], ...]
    occupied: int

    def number(self, square: int) -> int:
        """Clause 6: a pile's number is its top card's."""
        return NUMBERS[self.piles[square][-1]]

    def biggest_pile(self, player: int) -> int:
        """Clause 8: a side with no pile counts 0."""
        return max(map(len, self.piles[16:] if player else self.piles[:16]))


def matches(number: int, other: int) -> bool:
    """Clause 4."""
    return abs(number - other) <= 1 or number + other == 11


def moves(table: Table) -> Iterator[Step]:
    """Clauses 3 to 5."""
    occupied = table.occupied
    piles = [(square, NUMBERS[pile[-1]]) for square, pile in enumerate(table.piles) if pile]
    for target, number in piles:
        if SIDES[table.mover] >> target & 1:
            inside = INSIDE[target]
            for origin, other in piles:
                if not inside[origin] & occupied and origin != target and matches(number, other):
                    yield STEPS[origin][target]
