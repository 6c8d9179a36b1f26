"""The cards, and a position."""

from typing import NamedTuple

from archive.engine import PASS, Step
from archive.engine.cards import RANKS
from archive.games.equal.finder import equations

# Clause 1: each rank with its number, in the order in which a deal is written.
NUMBERS = {rank: number for number, rank in enumerate(RANKS, 1)} | {"J": 0}
NAMES = {rank: rank for rank in NUMBERS} | {"1": "A", "0": "J"}
SUIT_COUNT, DEAL_SIZE = 4, 6


class Table(NamedTuple):
    mover: int
    score: tuple[int, ...]
    # How many deals have been scored.
    deals: int = 0
    # The cards, and each player's step so far. They stay on show until the next deal.
    cards: tuple[str, ...] = ()
    written: tuple[Step, ...] = ()

    @property
    def equations(self) -> dict[int, Step]:
        return equations(tuple(sorted(NUMBERS[card] for card in self.cards)))

    @property
    def best(self) -> Step:
        return self.equations[max(self.equations)] if self.equations else PASS
