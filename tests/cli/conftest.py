"""The command line, in this process where that will do, and as a real process where not."""

import pytest
from click.testing import CliRunner

from archive.cli import main


@pytest.fixture(autouse=True)
def _apart_from_the_users_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SACKSON_ARCHIVE_DATA", str(tmp_path / "data"))
    monkeypatch.delenv("SACKSON_ARCHIVE_PASSWORD", raising=False)


@pytest.fixture
def run():
    def run(*args, stdin=None):
        return CliRunner().invoke(main, list(map(str, args)), stdin, catch_exceptions=False)

    return run


@pytest.fixture
def write(tmp_path):
    """Writes a file under the working folder, and gives its name."""

    def write(name, text):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return name

    return write


@pytest.fixture
def many_records():
    def text(count, name="Game"):
        record = '[Game "vassals"]\n[Title "{} {}"]\n1. d3-d2 {{Note.}} e2-e3 *\n\n'
        return "".join(record.format(name, number) for number in range(count))

    return text
