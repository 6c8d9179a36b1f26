import pytest

from archive.journal.portal import guest
from tests.journal.stand_in import StandIn


@pytest.fixture
def portal(monkeypatch):
    monkeypatch.setattr(guest, "FIRST_WAIT", 0)
    with StandIn() as server:
        yield server
