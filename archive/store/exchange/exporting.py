"""Writing everything out. Earlier revisions, deleted things and editors are left to a backup."""

from collections.abc import Iterator

from archive.records.text.writer import write_record
from archive.store.exchange import diary, notes
from archive.store.store import Store
from archive.store.studies import files as studies


def export_files(store: Store, *, with_diary: bool = True) -> Iterator[tuple[str, bytes]]:
    """Each file's path and content, as they all were at one moment."""
    with store.snapshot():
        for name, text in _texts(store):
            yield name, text.encode()
        if with_diary:
            yield from diary.write(store)


def _texts(store: Store) -> Iterator[tuple[str, str]]:
    for record_id in store.records.own_ids():
        record = store.records.to_travel(record_id)
        yield f"records/{record.slug}/{record_id}.txt", write_record(record)
    for name, text in studies.write(store.db):
        yield f"studies/{name}", text
    yield from store.additions.export()
    if text := notes.write(store.db):
        yield notes.FILE_NAME, text
