import re

import pytest

RAID = '[Game "vassals"] d3-d2 (a1-b1) e2-e3'


def test_the_site_and_the_api_write_the_same_history(client, add_record):
    by_site, by_api = add_record(RAID), add_record(f'[Title "Twin"] {RAID}')
    client.post(f"/records/{by_site}/variations", data={"at": "1", "try": "h4-g4 h1-g1"})
    client.post(f"/api/records/{by_api}/steps", json={"at": "1", "steps": "h4-g4 h1-g1"})
    for record in (by_site, by_api):
        newest = client.get(f"/api/records/{record}/revisions").json["revisions"][0]
        assert newest["summary"] == "Added 2 steps after 1. d3-d2"


@pytest.mark.parametrize(
    ("path", "fields"),
    [
        ("variations", {"try": "h4-g4"}),
        ("variations/promote", {}),
        ("variations/delete", {}),
        ("glyph", {"glyph": "!"}),
    ],
)
def test_a_change_from_a_stale_page_is_refused(client, add_record, path, fields):
    record = add_record(RAID)
    page = client.post(
        f"/records/{record}/glyph", data={"at": "1", "glyph": "?"}, follow_redirects=True
    )
    assert (
        re.findall(r'data-swap hidden><input [^>]*"revision" value="(\d+)"', page.text) == ["2"] * 3
    )

    def send(revision):
        form = fields | {"at": "2", "revision": revision}
        return client.post(f"/records/{record}/{path}", data=form).status_code

    assert (send(1), send(2)) == (409, 303)
