"""The cards, and a position."""

from typing import NamedTuple, TypeAlias

FIRST, SECOND = 0, 1
# Clause 1: each card's playing value, with its counting value.
COUNTS = {3: 3, 4: 4, 5: 3, 6: 4, 12: 1, 16: 4, 18: 4, 20: 6}

Hand: TypeAlias = tuple[int, ...]
# First's card and Second's, whoever led.
Trick: TypeAlias = tuple[int, int]


class Table(NamedTuple):
    mover: int
    hands: tuple[Hand, Hand] = ((), ())
    # The card that the mover must answer.
    led: int | None = None
    # The finished tricks of this deal, which stay until the next.
    tricks: tuple[Trick, ...] = ()
    score: tuple[int, int] = (0, 0)

    def unspent(self, player: int) -> Hand:
        """A player's hand, with the card that he has led if he has."""
        led = (self.led,) if self.led and player != self.mover else ()
        return tuple(sorted(self.hands[player] + led))
