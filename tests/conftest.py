import shutil
from pathlib import Path

import pytest

from archive.store import Store, import_file, prepare
from archive.web import Settings, create_app


@pytest.fixture
def shared():
    """Reference material that is not ours to publish, if it lies beside the checkout."""
    folder = Path(__file__).parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("the reference material is not beside this checkout")
    return folder


@pytest.fixture(scope="session")
def _prepared(tmp_path_factory):
    folder = tmp_path_factory.mktemp("prepared")
    prepare(folder)
    return folder


@pytest.fixture
def data(_prepared, tmp_path):
    """A data folder as it is after a first start: samples, and nothing else."""
    return shutil.copytree(_prepared, tmp_path / "data")


@pytest.fixture
def app(data):
    app = create_app(Settings(data))
    app.testing = True
    yield app
    app.extensions["stores"].close_idle()


@pytest.fixture
def client(app):
    return app.test_client()


@pytest.fixture
def add_record(data):
    """Stores a record's text, and gives its id."""

    def add(text):
        with Store(data) as store:
            return import_file(store, text.encode()).records[0].id

    return add
