"""The catalogue as this request sees it: ours, with this archive's additions."""

from flask import g

from archive.journal import Catalogue
from archive.store.catalogue.reading import catalogue_of
from archive.web.core.database import store


def catalogue() -> Catalogue:
    if "catalogue" not in g:
        g.catalogue = catalogue_of(store().db)
    seen: Catalogue = g.catalogue
    return seen
