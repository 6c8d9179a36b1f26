"""The catalogue as this request sees it."""

from archive.journal import Catalogue, load_catalogue


def catalogue() -> Catalogue:
    return load_catalogue()
