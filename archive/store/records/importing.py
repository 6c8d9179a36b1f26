"""Bringing in a file of records or a diary page: what the command line, form and API share."""

import pickle
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import IO, TypeAlias

from archive.journal import diary
from archive.records.model import MAX_BYTES
from archive.records.text.decoding import decode
from archive.records.text.reader import Problem, RecordError, read_records
from archive.store.arrival import Arrival
from archive.store.columns import digest
from archive.store.errors import Invalid, StorageError
from archive.store.model import Added
from archive.store.pages import AddedPage
from archive.store.records.adding import add_records
from archive.store.records.to_rows import Packed, pack_new
from archive.store.repeats import once
from archive.store.store import Store

# Called with how much is done, from 0 to 1. It may raise, to abandon the import.
Progress: TypeAlias = Callable[[float], None]

# Beyond this many bytes, packed records wait on the disk: they are many times their text.
_IN_MEMORY = 4 << 20
_READING_SHARE = 0.7


@dataclass(frozen=True)
class Imported:
    """The file's records, in order, or else its page."""

    records: list[Added] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    page: AddedPage | None = None


def import_file(
    store: Store,
    data: bytes,
    *,
    name: str = "",
    game: str = "",
    rules: str = "",
    keep_as_written: bool = False,
    draft: bool = False,
    author: str = "",
    pages: bool = True,
    progress: Progress | None = None,
) -> Imported:
    """Stores all of a file, or raises RecordError or Invalid and stores none of it.

    With `pages` off, it is read as records whatever it looks like.
    """
    if len(data) > MAX_BYTES:
        raise Invalid(f"The file is over the limit of {MAX_BYTES >> 20} MB. Split it in parts.")
    text = decode(data)
    if pages and diary.looks_like_page(text):
        return Imported(page=store.pages.add(text, name=name))

    report = progress or (lambda _: None)
    warnings: list[str] = []
    lines = max(text.count("\n"), text.count("\r")) + 1

    def records() -> Iterator[Packed]:
        for reading in read_records(text, game=game, rules=rules, keep_as_written=keep_as_written):
            if reading.error:
                raise RecordError(reading.error)
            assert reading.record
            reading.record.draft = reading.record.draft or draft
            warnings.extend(reading.warnings)
            try:
                packed = pack_new(reading.record)
            except Invalid as error:
                raise RecordError(Problem(reading.line, None, str(error))) from error
            yield packed
            report(_READING_SHARE * min(reading.end_line / lines, 1))

    try:
        with tempfile.SpooledTemporaryFile(_IN_MEMORY) as spool:
            count = 0
            for packed in records():
                pickle.dump(packed, spool)
                count += 1
            spool.seek(0)
            db, waiting = store.db, _take_back(spool, count, report)
            added = once(
                db,
                ("import", digest(data), game, rules, draft),
                lambda: add_records(db, waiting, Arrival(author), since_corrected=True),
            )
    except OSError as error:
        message = f"A temporary file could not be written, so nothing was saved: {error.strerror}."
        raise StorageError(message) from error
    return Imported([Added(*each) for each in added], warnings)


def _take_back(spool: IO[bytes], count: int, report: Progress) -> Iterator[Packed]:
    for done in range(1, count + 1):
        yield pickle.load(spool)
        report(1 - (1 - _READING_SHARE) * (count - done) / count)
