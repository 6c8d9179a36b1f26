"""Compressing answers. A script or a style is compressed only once."""

from flask import Flask, request
from flask_compress import Compress

TYPES = (
    *("text/html", "text/css", "text/javascript", "text/plain", "text/markdown"),
    *("application/json", "application/ld+json", "image/svg+xml"),
)


class _KeptAssets:
    """The cache that Flask-Compress asks about every answer, and that keeps only the assets."""

    def __init__(self) -> None:
        self._kept: dict[str, bytes] = {}

    def get(self, key: str) -> bytes | None:
        return self._kept.get(key)

    def set(self, key: str, content: bytes) -> None:
        if request.endpoint == "static":
            self._kept[key] = content


def install(app: Flask) -> None:
    app.config.update(
        COMPRESS_MIMETYPES=TYPES,
        COMPRESS_ALGORITHM=["br", "gzip"],
        COMPRESS_ALGORITHM_STREAMING=["br", "deflate"],
        COMPRESS_BR_LEVEL=5,
        COMPRESS_CACHE_BACKEND=_KeptAssets,
        COMPRESS_CACHE_KEY=lambda asked: asked.path,
    )
    Compress(app)
