"""The catalogue as this archive has it."""

from archive.journal import Catalogue, load_catalogue
from archive.store.database import Database


def catalogue_of(db: Database) -> Catalogue:
    return load_catalogue()
