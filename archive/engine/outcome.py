"""How a game ended."""

from dataclasses import dataclass
from fractions import Fraction


@dataclass(frozen=True)
class Outcome:
    """Each player's share of the win, with the clause that ended the game and why, as a sentence.

    A game for one player has two shares: the player's, and the game's own.
    """

    shares: tuple[Fraction, ...]
    clause: str
    reason: str

    @classmethod
    def win(cls, winner: int, clause: str, reason: str, players: int = 2) -> "Outcome":
        return cls(tuple(Fraction(player == winner) for player in range(players)), clause, reason)

    @classmethod
    def draw(cls, clause: str, reason: str, players: int = 2) -> "Outcome":
        return cls((Fraction(1, players),) * players, clause, reason)

    @property
    def winner(self) -> int | None:
        return self.shares.index(Fraction(1)) if 1 in self.shares else None

    @property
    def result(self) -> str:
        """As a record writes it: `1-0`, `1/2-1/2`, `0-1-0-0`."""
        return "-".join(map(str, self.shares))
