"""Storing additions inside a transaction, and checking the catalogue that results."""

from collections.abc import Iterator
from dataclasses import replace

import tomli_w

from archive.journal import Catalogue, Day, Design, Person, SetUp, checks
from archive.journal.tables import TableError
from archive.store.catalogue.model import MODELS, OF_A_DESIGN, Addition, Table
from archive.store.catalogue.reading import mark_changed, overlay_of, select_additions
from archive.store.changes import log_change, signed
from archive.store.columns import checked_text, now
from archive.store.database import Database
from archive.store.errors import Invalid

MAX_ENTRY = 200_000


def with_table(addition: Addition, table: Table) -> Addition:
    """Raises Invalid unless the table has the shape of the addition's kind."""
    if addition.kind not in MODELS:
        raise Invalid(f"An addition's kind is one of: {', '.join(MODELS)}.")
    if bool(addition.design) != (addition.kind in OF_A_DESIGN):
        need = "belongs to no design" if addition.design else "needs the design that it belongs to"
        raise Invalid(f"An addition of the kind '{addition.kind}' {need}.")
    for text in _texts(table):
        checked_text(text, "The entry")
    shaped = replace(addition, entry=checked_text(tomli_w.dumps(table), "The entry", MAX_ENTRY))
    try:
        _ = shaped.thing
    except TableError as error:
        raise Invalid(f"{error}.") from error
    return shaped


def insert(db: Database, addition: Addition) -> None:
    columns = ("id", "kind", "design", "revision", "author", "created")
    db.insert("additions", {name: getattr(addition, name) for name in columns})
    _add_version(db, addition, addition.author, addition.created, "Added")


def rewrite(db: Database, addition: Addition, author: str, summary: str = "Revised") -> None:
    """`addition` has its new entry, and the revision that it had."""
    revised = replace(addition, revision=addition.revision + 1)
    db.run("UPDATE additions SET revision = ? WHERE id = ?", revised.revision, addition.id)
    _add_version(db, revised, signed(db, author), now(), summary)


def set_deleted(db: Database, addition: Addition, time: str, author: str) -> None:
    db.run("UPDATE additions SET deleted = ? WHERE id = ?", time, addition.id)
    if not time:
        _keep_one_default(db, addition, author)
    _log(db, addition, "Deleted" if time else "Brought back", author)


def check(db: Database, addition: Addition, *, whole: bool = True) -> None:
    """Puts a stored addition to the bundled catalogue's checks. If `whole`, all of it must show."""
    overlay = overlay_of(db)
    left_out = overlay.left_out.get(addition.id, []) if whole else []
    if problems := "; ".join(dict.fromkeys([*left_out, *_problems(addition, overlay.catalogue)])):
        raise Invalid(f"That {addition.kind} does not fit the catalogue: {problems}.")


def _problems(addition: Addition, catalogue: Catalogue) -> Iterator[str]:
    if isinstance(thing := addition.thing, Person):
        yield from checks.person_problems(thing, catalogue)
    elif isinstance(thing, Day):
        yield from checks.date_problems(thing.date)
    else:
        slug = thing.slug if isinstance(thing, Design) else addition.design
        yield from checks.slug_problems(slug)
        if slug in catalogue.designs:
            yield from checks.design_problems(catalogue.designs[slug], catalogue)


def _add_version(db: Database, addition: Addition, author: str, time: str, summary: str) -> None:
    columns = {"addition": addition.id, "revision": addition.revision, "entry": addition.entry}
    db.insert("addition_versions", columns | {"author": author, "created": time})
    _keep_one_default(db, addition, author)
    _log(db, addition, summary, author)


def _keep_one_default(db: Database, addition: Addition, author: str) -> None:
    if isinstance(addition.thing, SetUp) and addition.thing.default:
        rivals = "kind = 'set-up' AND design = ? AND id != ? AND deleted = ''"
        for other in select_additions(db, rivals, addition.design, addition.id):
            if (table := other.table).pop("default", False):
                rewrite(db, with_table(other, table), author, "No longer the default")


def _log(db: Database, addition: Addition, summary: str, author: str) -> None:
    mark_changed(db)
    subject = f"{addition.kind} of {addition.design}" if addition.design else addition.kind
    log_change(db, "addition", addition.id, f"{addition.title} ({subject})", summary, author)


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _texts(each)
