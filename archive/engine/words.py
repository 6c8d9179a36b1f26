"""Small pieces of English that captions and refusals share."""

from collections.abc import Iterable
from difflib import get_close_matches


def listed(items: Iterable[str], conjunction: str = "and") -> str:
    """`a`, `a and b`, `a, b and c`."""
    *others, last = list(items) or [""]
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def counted(number: int, noun: str, plural: str = "") -> str:
    """`1 card`, `2 cards`."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def suggestion(wrong: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known word, or all of them if none is near."""
    names = list(known)
    if nearest := get_close_matches(wrong.lower()[:60], names, n=1, cutoff=0.5):
        return f"Did you mean {nearest[0]}?"
    return f"Choose from {listed(names, 'or')}."


def quoted(text: str, limit: int = 40) -> str:
    """Someone's text for a message, cut short if it is long."""
    return f"“{text}”" if len(text) <= limit else f"“{text[:limit]}…”"
