"""The site."""

from archive.web.app import create_app
from archive.web.settings import Settings

__all__ = ["Settings", "create_app"]
