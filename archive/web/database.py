"""The store, opened on first use in a request and closed after it."""

from flask import Flask, g

from archive.store import Store
from archive.web.settings import settings


def store() -> Store:
    if "store" not in g:
        g.store = Store(settings().data)
    opened: Store = g.store
    return opened


def install(app: Flask) -> None:
    @app.teardown_appcontext
    def close(_: BaseException | None) -> None:
        if "store" in g:
            g.pop("store").close()
