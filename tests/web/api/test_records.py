import pytest

from archive.records.text.reader import read_record

GOOD = '[Game "vassals"]\n[Black "Zoë"]\n\n1. d3-d2 {An ace & 100% a=b.} e2-e3 *\n'
BAD = '[Game "vassals"]\n\n1. d3-d2 e2-e3\n2. a1-c1 *\n'


@pytest.fixture
def record(add_record):
    return f"/api/records/{add_record(GOOD)}"


def own(client, **filters):
    query = {"sample": "false"} | filters
    return [
        each["title"] for each in client.get("/api/records", query_string=query).json["records"]
    ]


def tree(response):
    return [(node["step"], node["depth"]) for node in response.json["tree"][1:]]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "kind", [None, "application/x-www-form-urlencoded", "application/json", "multipart/form-data"]
)
def test_the_body_is_record_text_whatever_its_type(client, kind, encoding):
    added = client.post("/api/records", data=GOOD.encode(encoding), content_type=kind)
    assert added.status_code == 201
    url = f"/api/records/{added.json['records'][0]['id']}"
    longer = GOOD.replace("*", "c2-d2").encode(encoding)
    assert client.put(f"{url}?revision=1", data=longer, content_type=kind).status_code == 200
    shown = client.get(url).json
    assert (shown["revision"], shown["steps"]) == (2, ["d3-d2", "e2-e3", "c2-d2"])
    assert shown["tags"] == {"Black": "Zoë"}
    assert shown["notes"] == [{"step": 1, "text": "An ace & 100% a=b."}]


def test_a_duplicate_gives_the_stored_id(client):
    first, second = (client.post("/api/records?game=vassals", data="d3-d2") for _ in range(2))
    assert (second.status_code, second.json["records"]) == (201, first.json["records"])
    assert first.json["duplicates"] == []
    assert second.json["duplicates"] == [first.json["records"][0]["id"]]


def test_one_bad_record_stores_none(client):
    refused = client.post("/api/records", data=GOOD + BAD)
    assert refused.status_code == 422
    assert (refused.json["error"]["line"], refused.json["error"]["step"]) == (8, 3)
    assert own(client) == []


def test_keep_as_written(client):
    added = client.post("/api/records?keep_as_written=true", data=BAD).json
    url = f"/api/records/{added['records'][0]['id']}"
    assert "kept as written" in added["warnings"][0]
    assert client.get(url).json["unplayed"] == ["a1-c1"]
    assert "rule 4" in client.get(f"{url}/steps").json["tree"][3]["error"]
    assert client.get(f"{url}/judgement?step=3").status_code == 422


def test_check_stores_nothing(client):
    good, bad = client.post("/api/check", data=GOOD + BAD).json["records"]
    assert (good["error"], bad["error"]["step"], own(client)) == (None, 3, [])
    assert client.post("/api/check", data='[Game "vassals"] *\n' * 1001).status_code == 422


def test_filters_and_paging(client, add_record):
    add_record(GOOD)
    add_record('[Game "focus"]\n[Title "Other"]\n[Origin "analysis"]\n1-0')
    assert own(client) == ["Other", "Zoë v ?"]
    assert own(client, game="vassals") == own(client, player="zoe") == ["Zoë v ?"]
    assert own(client, result="1-0") == own(client, origin="analysis") == ["Other"]
    assert own(client, size=1, page=2) == ["Zoë v ?"]
    first = client.get("/api/records?sample=false&size=1").json
    assert (first["total"], first["next_page"]) == (2, 2)


def test_a_stale_correction_gets_the_current_record(client, record):
    client.put(f"{record}?revision=1", data="a1-b1")
    for stale in (0, 1, 3):
        refused = client.put(f"{record}?revision={stale}", data=GOOD)
        assert (refused.status_code, refused.json["current"]["steps"]) == (409, ["a1-b1"])
    assert client.put(record, data=GOOD).status_code == 400
    assert client.put(f"{record}?revision=2", data=BAD).json["error"]["step"] == 3


def test_bare_steps_keep_the_records_rules(client, add_record):
    url = "/api/records/" + add_record('[Game "chain-reaction"]\n[Rules "target=5"]\n*')
    assert client.put(f"{url}?revision=1", data='[Title "New"]\n*').json["rules"]["target"] == "5"


def test_putting_a_records_own_text_back_adds_no_note(client, record):
    text = client.get(record).json["text"].replace("e2-e3", "e2-e3 {New.}")
    notes = client.put(f"{record}?revision=1", data=text).json["notes"]
    assert [note["step"] for note in notes] == [1, 2]


def test_history_and_restoring(client, record):
    client.put(f"{record}?revision=1&author=Ann&summary=A+slip", data="a1-b1")
    newest, _ = client.get(f"{record}/revisions").json["revisions"]
    assert (newest["number"], newest["author"], newest["summary"]) == (2, "Ann", "A slip")
    assert len(read_record(client.get(f"{record}/revisions/1").json["text"]).line) == 2
    assert client.get(f"{record}/revisions/2").json["changes"]["steps"][0]["added"] == ["1. a1-b1"]
    assert client.post(f"{record}/revisions/1/restore?revision=1").status_code == 409
    restored = client.post(f"{record}/revisions/1/restore").json
    assert (restored["revision"], restored["steps"]) == (3, ["d3-d2", "e2-e3"])
    assert client.get(f"{record}/notes").json["notes"][0]["state"] == "exact"


def test_deleting_can_be_undone(client, record):
    before = client.get(record).json
    assert client.delete(record).json["deleted"]
    for path in ("", "/notes", "/steps", "/revisions", "/revisions/1", "/position", "/review"):
        assert client.get(record + path).status_code == 404
    assert (own(client), own(client, deleted="true")) == ([], ["Zoë v ?"])
    assert client.post(f"{record}/undelete").json == before


def test_variations_are_added_promoted_and_deleted_by_id(client, record):
    first = client.get(f"{record}/steps").json["tree"][1]["id"]
    added = client.post(f"{record}/steps", json={"step": 0, "steps": ["A1–B1"]})
    assert (added.status_code, tree(added)) == (201, [("d3-d2", 0), ("a1-b1", 1), ("e2-e3", 0)])
    assert client.delete(f"{record}/steps/{first}").status_code == 422
    promoted = client.post(f"{record}/steps/{added.json['at']}/promote")
    assert tree(promoted) == [("a1-b1", 0), ("d3-d2", 1), ("e2-e3", 1)]
    assert client.delete(f"{record}/steps/{first}?revision=1").status_code == 409
    assert tree(client.delete(f"{record}/steps/{first}")) == [("a1-b1", 0)]
    assert client.delete(f"{record}/steps/{first}").status_code == 404


def test_an_illegal_variation_names_its_rule(client, record):
    refused = client.post(f"{record}/steps", json={"at": "0", "steps": "a1-c1"})
    assert refused.status_code == 422
    assert "rule 4" in refused.json["error"]["message"]


def test_glyphs(client, record):
    url = f"{record}/steps/{client.get(f'{record}/steps').json['tree'][1]['id']}/glyph"
    for glyph in ("!?", ""):
        assert client.put(url, json={"glyph": glyph}).json["tree"][1]["glyph"] == glyph
    assert client.put(url, json={"glyph": "!!!"}).status_code == 422
