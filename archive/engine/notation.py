"""The shapes of step that games share, as people type them. Legality is not judged here."""

import re

from archive.engine.errors import UnreadableStep
from archive.engine.words import quoted

_SQUARE = r"([a-w][0-9]{1,2})"
_MOVE = re.compile(rf"{_SQUARE}[-x:×]?{_SQUARE}")
_DROP = re.compile(rf"@?{_SQUARE}")


def as_move(word: str) -> tuple[str, str] | None:
    """The two squares of `b1-b3`, `B1xB3`, `b1:b3` or `b1b3`."""
    match = _MOVE.fullmatch(word.lower())
    return (match[1], match[2]) if match else None


def as_drop(word: str) -> str | None:
    """The square of `@e5` or `e5`."""
    match = _DROP.fullmatch(word.lower())
    return match[1] if match else None


def unreadable(word: str, examples: str) -> UnreadableStep:
    return UnreadableStep(f"{quoted(word)} is not a step; steps look like {examples}")
