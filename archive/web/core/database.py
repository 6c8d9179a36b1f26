"""The store, borrowed on first use in a request and given back after it."""

import threading
from pathlib import Path

from flask import Flask, abort, current_app, g

from archive.store import Store, StoredRecord
from archive.store.records.stamps import stamp_of
from archive.web.core import rationing

# Seconds. Once the last connection closes, the database is one whole file again.
LINGER = 1.0


class Pool:
    """Requests in quick succession share connections, since opening one reads the whole schema."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._idle: list[Store] = []
        self._lock = threading.Lock()
        self._closing: threading.Timer | None = None

    def borrow(self) -> Store:
        with self._lock:
            if self._idle:
                return self._idle.pop()
        return Store(self._folder)

    def give_back(self, borrowed: Store) -> None:
        with self._lock:
            self._idle.append(borrowed)
            if self._closing is None:
                self._closing = threading.Timer(LINGER, self.close_idle)
                # A request's thread is a daemon, but the program must not end before this does.
                self._closing.daemon = False
                self._closing.start()

    def close_idle(self) -> None:
        with self._lock:
            if self._closing:
                self._closing.cancel()
            idle, self._idle, self._closing = self._idle, [], None
        for each in idle:
            each.close()


def store() -> Store:
    if "store" not in g:
        g.store = current_app.extensions["stores"].borrow()
        # Else `identify` is about to say who is asking. To change that twice would cost time.
        if "editor" in g:
            g.store.act_for(g.editor)
    borrowed: Store = g.store
    return borrowed


def live_record(record_id: str, revision: int | None = None) -> StoredRecord:
    """A long one waits for its turn before it is read, so that waiting takes no memory."""
    stamp = stamp_of(store().db, record_id)
    if stamp.deleted:
        abort(404, "That record has been deleted. An editor can bring it back from the records.")
    if stamp.size > rationing.MANY_STEPS:
        rationing.wait_for_turn()
    return store().records.get(record_id, revision)


def install(app: Flask) -> None:
    pool = app.extensions["stores"] = Pool(app.config["SETTINGS"].data)

    @app.teardown_appcontext
    def give_back(_: BaseException | None) -> None:
        if "store" in g:
            pool.give_back(g.pop("store"))
