from pathlib import Path

import pytest

from archive.web import Settings, create_app
from tests.journal.stand_in import picture

PAGE = (Path(__file__).parents[2] / "journal/made-up-pages/c-titled.txt").read_bytes()
PNG = picture(kind="PNG")
LINES = {"kind": "lines", "date": "1965-04-27", "first": 2}


@pytest.fixture
def record(add_record):
    return "/api/records/" + add_record('[Game "vassals"]\n1. d3-d2 (1. a1-b1) e2-e3 *')


@pytest.fixture
def note(client, record):
    body = {"step": 2, "text": "First.", "author": "Ann"}
    return client.post(f"{record}/notes", json=body).headers["Location"]


def test_a_note_by_step_number(client, record):
    body = '{"step": 1, "text": "<b>Zoë</b>", "author": "Ann", "drawings": ["Gd3d2", "Rd2"]}'
    added = client.post(
        f"{record}/notes", data=body, content_type="application/x-www-form-urlencoded"
    )
    expected = {"step": 1, "text": "<b>Zoë</b>", "author": "Ann", "state": "exact"}
    assert added.status_code == 201
    assert added.json.items() >= expected.items()
    assert added.json["drawings"] == ["Gd3d2", "Rd2"]
    assert client.get(f"{record}/notes").json == {"notes": [added.json]}


def test_every_kind_of_target_comes_back_as_it_can_be_sent(client, record):
    client.post("/api/pages", data=PAGE)
    variation = client.get(f"{record}/steps").json["tree"][2]["id"]
    clause = {"kind": "clause", "design": "vassals", "clause": "4"}
    for url, where, kind in [
        (f"{record}/notes", {"at": variation}, "step"),
        (f"{record}/notes", {"target": "record"}, "record"),
        ("/api/notes", {"target": clause}, "clause"),
        ("/api/notes", {"target": LINES}, "lines"),
    ]:
        first = client.post(url, json=where | {"text": "One."}).json
        assert (first["step"], first["target"]["kind"]) == (None, kind)
        again = client.post("/api/notes", json=first).json
        assert client.get(f"/api/notes?kind={kind}&size=2").json["notes"] == [again, first]
        assert again["target"] == first["target"]
    assert len(client.get("/api/games/vassals").json["notes"]) == 2


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ({"text": "x"}, "Say what the note is on"),
        ({"step": "1", "text": "x"}, '"step" must be a whole number'),
        ({"step": True, "text": "x"}, '"step" must be a whole number'),
        ({"step": 3, "text": "x"}, "from 0, the start, to 2"),
        ({"step": 1}, '"text" must be a string, and is missing'),
        ({"step": 1, "text": " "}, "needs some text"),
        ({"step": 1, "text": "x" * 20_001}, "20,000"),
        ({"step": 1, "text": "\ud800"}, "not text"),
        ({"step": 1, "drawings": ["Gz9"]}, "z9"),
        ({"target": LINES, "text": "x"}, "/api/notes"),
    ],
)
def test_a_refusal_says_what_is_wrong(client, record, body, words):
    refused = client.post(f"{record}/notes", json=body)
    assert refused.status_code == 422
    assert words in refused.json["error"]["message"]


def test_the_second_of_two_edits_gets_the_first(client, note):
    edited = client.patch(note, json={"revision": 1, "text": "Second."}).json
    assert (edited["revision"], edited["author"]) == (2, "Ann")
    refused = client.put(f"{note}?revision=1", json={"text": "Third."})
    assert (refused.status_code, refused.json["current"]) == (409, edited)
    assert client.put(note, json={"text": "Third."}).status_code == 422
    versions = client.get(f"{note}/versions").json["versions"]
    assert [each["text"] for each in versions] == ["Second.", "First."]


def test_deleting_can_be_undone(client, record, note):
    before = client.get(note).json
    client.delete(note)
    assert client.get(note).status_code == client.get(f"{note}/versions").status_code == 404
    assert client.get(f"{record}/notes").json["notes"] == []
    assert client.get("/api/notes?deleted=true").json["notes"][0]["id"] == before["id"]
    assert client.post(f"{note}/undelete").json == before
    client.delete(record)
    assert client.get(note).status_code == 404


def test_a_changed_note_is_confirmed_and_a_detached_one_is_moved(client, record, note):
    def where(response):
        return response.json["state"], response.json["step"]

    client.put(f"{record}?revision=1", data="a1-b1 e2-e3")
    assert where(client.get(note)) == ("changed", 2)
    assert where(client.post(f"{note}/reattach")) == ("exact", 2)
    client.put(f"{record}?revision=2", data="a1-b1")
    assert where(client.get(note)) == ("detached", None)
    assert where(client.post(f"{note}/reattach", json={"step": 1})) == ("exact", 1)


def test_pages_and_scans_go_in_and_out(client):
    first, again = (client.post("/api/pages", data=PAGE).json for _ in range(2))
    assert (first["date"], first["duplicate"], again["duplicate"]) == ("1965-04-27", False, True)
    page = client.get("/api/pages/1965-04-27").json
    assert (page["text"], page["lines"][4]["day"]) == (PAGE.decode(), "1965-04-28")
    assert client.post("/api/pages/1965-04-27/scan", data=PNG).status_code == 201
    assert client.get("/api/pages/1965-04-27/scan").data == PNG
    assert client.get("/api/pages").json["pages"] == [
        {"date": "1965-04-27", "copies": 1, "scans": 1}
    ]
    assert client.post("/api/pages", data="No page.").status_code == 422


@pytest.mark.parametrize(
    ("shared_out", "headers", "readable"),
    [(False, {}, False), (True, {}, True), (False, {"Authorization": "Bearer sesame"}, True)],
)
def test_who_may_read_the_diary(client, data, shared_out, headers, readable):
    client.post("/api/pages", data=PAGE)
    client.post("/api/pages/1965-04-27/scan", data=PNG)
    note = client.post("/api/notes", json={"target": LINES, "text": "Quixotic."}).json["id"]
    settings = Settings(data, "127.0.0.1", ("archive.test",), "sesame", shared_out)
    visitor = create_app(settings).test_client()
    paths = ["pages/1965-04-27", "notes", f"notes/{note}", "search?q=dragon", "search?q=quixotic"]
    for path in paths:
        assert ("VOLCANO" in visitor.get(f"/api/{path}", headers=headers).text) == readable, path
    scan = visitor.get("/api/pages/1965-04-27/scan", headers=headers)
    assert scan.status_code == (200 if readable else 401)
