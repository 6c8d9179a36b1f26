"""The catalogue of the 1964-65 diaries, and a reader for transcriptions of their pages."""

from archive.journal.catalogue import CREDIT, SCOPE, Catalogue, Document, Event, Link
from archive.journal.loader import CatalogueError, load_catalogue
from archive.journal.model import (
    Change,
    ChangeKind,
    Clause,
    Day,
    Design,
    Diagram,
    Entry,
    EntryKind,
    Fact,
    Gap,
    Kind,
    LineRange,
    Person,
    Relation,
    RelationKind,
    Source,
    Standing,
    Status,
    Term,
    Version,
    long_date,
)

__all__ = [
    "CREDIT", "SCOPE", "Catalogue", "CatalogueError", "Change", "ChangeKind", "Clause", "Day",
    "Design", "Diagram", "Document", "Entry", "EntryKind", "Event", "Fact", "Gap", "Kind",
    "LineRange", "Link", "Person", "Relation", "RelationKind", "Source", "Standing", "Status",
    "Term", "Version", "load_catalogue", "long_date",
]  # fmt: skip
