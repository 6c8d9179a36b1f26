"""The replays lately written out, each with all that it was made from."""

import threading
from collections.abc import Callable
from contextlib import suppress

from cachetools import LRUCache
from flask import current_app, g, request
from markupsafe import Markup

# In characters.
ROOM = 4_000_000

_lock = threading.Lock()


def kept_or_written(sources: object, write: Callable[[], str]) -> Markup:
    """What was last written for this address and reader, if its sources are still the same."""
    key = request.url, g.get("editor")
    with _lock:
        pages: LRUCache[object, tuple[object, Markup]] | None = current_app.extensions.get("pages")
        if pages is None:
            pages = current_app.extensions["pages"] = LRUCache(ROOM, lambda kept: len(kept[1]))
        kept = pages.get(key)
    if kept is None or kept[0] != sources:
        kept = sources, Markup(write())
        # A page that is bigger than all the room is not kept.
        with _lock, suppress(ValueError):
            pages[key] = kept
    return kept[1]
