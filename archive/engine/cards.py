"""Ordinary playing cards, ace to ten. A card is its rank and its suit's letter: `AH`, `10S`."""

from archive.engine.scene import SUITS

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10")
NUMBERS = {rank + suit: number for number, rank in enumerate(RANKS, 1) for suit in SUITS}

# Outline suits, and the selectors that phones add to make a suit an emoji, are typed too.
_SUIT_LETTERS = str.maketrans("♠♥♦♣♤♡♢♧", "SHDCSHDC", "\ufe0e\ufe0f")


def as_card(word: str) -> str | None:
    """The card that `AH`, `a♥`, `1h`, `10c` or `Tc` names."""
    card = word.upper().translate(_SUIT_LETTERS)
    card = {"1": "A", "T": "10"}.get(card[:-1], card[:-1]) + card[-1:]
    return card if card in NUMBERS else None


def shown(card: str) -> str:
    """`A♥` for `AH`."""
    return card[:-1] + SUITS[card[-1]]
