"""The shapes of step that games share, as people type them. Legality is not judged here."""

import re

from archive.engine.errors import UnreadableStep
from archive.engine.grid import Grid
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


def read_move(grid: Grid, word: str, examples: str) -> tuple[int, int]:
    """The two squares of a move, however it is typed, or UnreadableStep."""
    # Nearly every word is already well written, and need not wait for the pattern.
    origin, target = grid.index.get(word[:2]), grid.index.get(word[3:])
    if origin is not None and target is not None and word[2] in "-x":
        return origin, target
    if names := as_move(word):
        return grid.read(names[0]), grid.read(names[1])
    raise unreadable(word, examples)


def write_move(grid: Grid, origin: int, target: int, enemies: int = 0) -> str:
    """`b1-b3`, or `b1xb3` if it lands on one of the enemies."""
    return f"{grid.names[origin]}{'x' if enemies >> target & 1 else '-'}{grid.names[target]}"


def move_squares(grid: Grid, step: str) -> tuple[int, int]:
    """The reverse of `write_move`."""
    origin, _, target = step.partition("-" if "-" in step else "x")
    return grid.index[origin], grid.index[target]


def write_drop(grid: Grid, square: int) -> str:
    return f"@{grid.names[square]}"


def drop_square(grid: Grid, step: str) -> int | None:
    """The reverse of `write_drop`; None for a step of another shape."""
    return grid.index[step[1:]] if step[0] == "@" else None


def unreadable(word: str, examples: str) -> UnreadableStep:
    return UnreadableStep(f"{quoted(word)} is not a step; steps look like {examples}")
