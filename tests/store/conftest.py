import pytest

from archive.records.edit.entry import Entry
from archive.records.text.reader import read_record
from archive.store import OnStep, Store, prepare


@pytest.fixture
def samples(tmp_path):
    (tmp_path / "samples" / "vassals").mkdir(parents=True)
    return tmp_path / "samples"


@pytest.fixture
def folder(tmp_path, samples):
    prepare(tmp_path / "data", samples=samples)
    return tmp_path / "data"


@pytest.fixture
def store(folder):
    with Store(folder) as opened:
        yield opened


@pytest.fixture
def vassals():
    return lambda text, **options: read_record(text, game="vassals", **options)


@pytest.fixture
def add(store, vassals):
    return lambda text: store.edits.add(vassals(text)).id


@pytest.fixture
def record_id(add):
    """Four steps in four corners, so that either player's may be made in any order."""
    return add('[Title "Corners"]\nb1-a1 b4-a4 h1-g1 h4-g4')


@pytest.fixture
def correct(store):
    def save(record_id, text):
        revision = store.records.get(record_id).revision
        return store.edits.correct(record_id, revision, Entry(text))

    return save


@pytest.fixture
def note_on(store):
    def write(record_id, step, text="A note.", **details):
        target = OnStep(record_id, store.records.ply_at(record_id, step))
        return store.notes.add(target, text, **details)

    return write


@pytest.fixture
def page_text():
    """A made-up page for 11 February 1964, whose own lines count from 2."""
    return lambda *lines: "\n".join(
        ["TUESDAY 11 FEBRUARY 1964 42nd day - 324 days to come", *lines]
    )
