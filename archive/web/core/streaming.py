"""Answers that are too long to hold in memory."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack

from flask import Response, current_app, g, stream_with_context

from archive.web.core.database import store
from archive.web.core.rationing import wait_for_turn


def streamed(parts: Iterable[str], content_type: str) -> Response:
    """Flask ends a request before it sends a stream, so the stream takes its store and its turn."""
    wait_for_turn()
    held = ExitStack()
    held.callback(g.pop("turn").turns.release)
    held.callback(current_app.extensions["stores"].give_back, store())
    del g.store

    def sent() -> Iterator[str]:
        with held:
            yield from parts

    response = Response(stream_with_context(sent()), content_type=content_type)
    # The stream may never be begun.
    response.call_on_close(held.close)
    return response
