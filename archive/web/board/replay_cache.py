"""The records lately shown. Studying one asks for it again at each note, trial and window."""

import threading

from cachetools import LRUCache
from flask import Flask, current_app

from archive.records.model import MAX_STEPS
from archive.store import StoredRecord
from archive.web.board.frames import FramedReplay

# Memory is counted in steps: what a record takes besides its own, and room for the longest.
OVERHEAD = 20
ROOM = MAX_STEPS + 2 * OVERHEAD

_lock = threading.Lock()


def replay_of(stored: StoredRecord) -> FramedReplay:
    """Other requests share it, so never change it."""
    replays: LRUCache[str, FramedReplay] = current_app.extensions["replays"]
    with _lock:
        replay = replays.get(stored.id)
    if replay is None or replay.record != stored.record:
        replay = FramedReplay(stored.record)
        with _lock:
            replays[stored.id] = replay
    return replay


def install(app: Flask) -> None:
    app.extensions["replays"] = LRUCache(ROOM, lambda replay: len(replay.nodes) + OVERHEAD)
