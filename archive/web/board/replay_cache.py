"""The records lately shown. Studying one asks for it again at each note, trial and window."""

import threading

from cachetools import LRUCache
from flask import Flask, current_app

from archive.records.model import MAX_STEPS
from archive.store import StoredRecord
from archive.web.board.frames import Reel

# Memory is counted in steps: what a record takes besides its own, and room for the longest.
OVERHEAD = 20
ROOM = MAX_STEPS + 2 * OVERHEAD

_lock = threading.Lock()


def reel_of(stored: StoredRecord) -> Reel:
    """Other requests share it, so never change it."""
    reels: LRUCache[str, Reel] = current_app.extensions["reels"]
    with _lock:
        reel = reels.get(stored.id)
    if reel is None or reel.replay.record != stored.record:
        reel = Reel(stored.record)
        with _lock:
            reels[stored.id] = reel
    return reel


def install(app: Flask) -> None:
    app.extensions["reels"] = LRUCache(ROOM, lambda reel: len(reel.replay.nodes) + OVERHEAD)
