"""How far each running import has got, under a token that its page made up."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from flask import current_app


def _running() -> dict[str, float]:
    running: dict[str, float] = current_app.extensions.setdefault("imports", {})
    return running


@contextmanager
def tracked(token: str) -> Iterator[Callable[[float], None]]:
    running = _running()
    try:
        yield lambda done: running.update({token: done})
    finally:
        running.pop(token, None)


def of(token: str) -> float | None:
    """From 0 to 1, or None before it starts and after it ends."""
    return _running().get(token)
