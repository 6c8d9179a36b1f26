"""The cards, and a position."""

from typing import NamedTuple, TypeAlias

FIRST, SECOND = 0, 1
CARDS = range(1, 11)


class Added(NamedTuple):
    player: int
    card: int


# The cards added in one hand, after the starters.
Row: TypeAlias = tuple[Added, ...]


class Table(NamedTuple):
    mover: int
    starters: tuple[int, ...] = ()
    row: Row = ()
    # The first hand's row, once that hand is over.
    earlier: Row = ()

    def last(self, count: int) -> tuple[int, ...]:
        return (*self.starters, *[card for _, card in self.row[-count:]])[-count:]

    def holds(self, player: int, card: int) -> bool:
        return (player, card) not in self.row

    @property
    def alone(self) -> bool:
        """Clause 3: the mover added the last card too, so the other has lost the hand."""
        return bool(self.row) and self.row[-1].player == self.mover
