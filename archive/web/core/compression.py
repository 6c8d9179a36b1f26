"""Compressing answers. One that is sent again and again is compressed only once."""

import threading
from hashlib import blake2b

from cachetools import LRUCache
from flask import Flask, g
from flask_compress import Compress

TYPES = (
    *("text/html", "text/css", "text/javascript", "text/plain", "text/markdown"),
    *("application/json", "application/ld+json", "image/svg+xml"),
)
# In bytes, once compressed.
ROOM = 4_000_000


def keep(content: bytes) -> None:
    """Says that this is the answer to the request, and that it will be asked for again."""
    g.content_key = blake2b(content).hexdigest()


class _Kept:
    """The cache that Flask-Compress asks about every answer."""

    def __init__(self) -> None:
        self._kept: LRUCache[str, bytes] = LRUCache(ROOM, len)
        self._lock = threading.Lock()

    def get(self, key: str) -> bytes | None:
        with self._lock:
            return self._kept.get(key)

    def set(self, key: str, content: bytes) -> None:
        if "content_key" in g:
            with self._lock:
                self._kept[key] = content


def install(app: Flask) -> None:
    app.config.update(
        COMPRESS_MIMETYPES=TYPES,
        COMPRESS_ALGORITHM=["br", "gzip"],
        COMPRESS_ALGORITHM_STREAMING=["br", "deflate"],
        COMPRESS_BR_LEVEL=5,
        # A wider window is slow to set up, and makes few pages any smaller.
        COMPRESS_BR_WINDOW=18,
        COMPRESS_CACHE_BACKEND=_Kept,
        COMPRESS_CACHE_KEY=lambda _: g.get("content_key"),
    )
    Compress(app)
