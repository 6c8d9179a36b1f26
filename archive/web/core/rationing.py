"""Slow work is done one request at a time, so that it never keeps readers from their pages."""

import threading
from dataclasses import dataclass, field

from flask import Flask, current_app, g, request
from werkzeug.exceptions import TooManyRequests

# A record of more steps, or a request of more bytes, is slow work.
MANY_STEPS = 200
LONG_REQUEST = 4000
# How many may wait for their turn, and for how many seconds.
WAITING, PATIENCE = 32, 20.0


@dataclass
class Queue:
    """A request that waits costs nothing, while one that is refused comes straight back."""

    turns: threading.Semaphore
    places: threading.Semaphore = field(default_factory=lambda: threading.Semaphore(WAITING))

    def enter(self) -> bool:
        if not self.places.acquire(blocking=False):
            return False
        try:
            return self.turns.acquire(timeout=PATIENCE)
        finally:
            self.places.release()


def wait_for_turn() -> None:
    """Call it before slow work. The turn lasts to the end of the request."""
    if "turn" in g:
        return
    # Editors have a queue of their own, so that visitors cannot keep them from their work.
    queue: Queue = current_app.extensions["queues"][g.get("editor") is not None]
    if not queue.enter():
        message = "The archive is busy with other long requests. Try again in a moment."
        raise TooManyRequests(message, retry_after=5)
    g.turn = queue


def install(app: Flask) -> None:
    app.extensions["queues"] = {
        False: Queue(threading.Semaphore(1)),
        True: Queue(threading.Semaphore(2)),
    }

    @app.before_request
    def ration_long_requests() -> None:
        size = len(request.query_string) + (request.content_length or 0)
        if size > LONG_REQUEST and g.get("editor") is None:
            wait_for_turn()

    @app.teardown_request
    def end_turn(_: BaseException | None) -> None:
        if "turn" in g:
            g.pop("turn").turns.release()
