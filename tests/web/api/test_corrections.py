"""Corrections, results and repeated imports never misreport what was played or written."""

import pytest

GAME = '[Game "vassals"] [Black "Ann"] b1-a1 {First.} b4-a4 (h4-g4) h1-g1 0-1'


@pytest.fixture
def url(add_record):
    return f"/api/records/{add_record(GAME)}"


def step_ids(client, url):
    return {node["step"]: node["id"] for node in client.get(f"{url}/steps").json["tree"]}


def reword(client, url, old, new, record=None):
    record = record or client.get(url).json
    return client.put(f"{url}?revision={record['revision']}", data=record["text"].replace(old, new))


def texts(client, url):
    return [note["text"] for note in client.get(f"{url}/notes").json["notes"]]


def test_a_resignation_comes_back_with_its_line(client, url):
    ids = step_ids(client, url)
    for step, result in (("h4-g4", "*"), ("b4-a4", "0-1")):
        client.post(f"{url}/steps/{ids[step]}/promote")
        assert client.get(url).json["recorded_result"] == result


def test_a_note_can_be_reworded_and_worded_back(client, url):
    for old, new in (("First.", "Second."), ("Second.", "First.")):
        assert reword(client, url, old, new).status_code == 200
        assert texts(client, url) == [new]


def test_the_second_rewording_from_one_revision_is_a_conflict(client, url):
    opened = client.get(url).json
    assert reword(client, url, "First.", "Ann's.", opened).status_code == 200
    assert reword(client, url, "First.", "Ben's.", opened).status_code == 409
    assert texts(client, url) == ["Ann's."]


def test_a_mended_record_takes_no_more_illegal_steps(client, add_record):
    url = "/api/records/" + add_record('[Game "vassals"] [AsWritten "yes"] a1-c1 a4-b4')
    assert reword(client, url, "a1-c1", "a1-b1").status_code == 200
    assert reword(client, url, "a4-b4", "a4-c4").status_code == 422


def test_steps_after_a_kept_illegal_one_go_on_counting(client, add_record):
    text = '[Game "lines-of-action"] [AsWritten "yes"] b1-b3 a2-c2 g8-g5 h7-f7 c1-c4 h2-f2'
    tree = client.get(f"/api/records/{add_record(text)}/steps").json["tree"]
    assert [node["label"] for node in tree[-3:]] == ["2... h7-f7", "3. c1-c4", "3... h2-f2"]


def test_a_file_imported_again_does_not_repeat_a_game_that_has_gained_a_note(client, url):
    client.post(f"{url}/notes", json={"step": 2, "text": "Later."})
    assert client.post("/api/records", data=GAME).json["duplicates"] == [url.rpartition("/")[2]]
    assert texts(client, url) == ["First.", "Later."]


def test_an_annotated_sample_gives_its_notes_to_the_real_one(client):
    sample = client.get("/api/records?sample=true&game=vassals").json["records"][0]["id"]
    url = f"/api/records/{sample}"
    before, text = texts(client, url), client.get(url).json["text"]
    for _ in range(2):
        added = client.post("/api/records", data=f"{text.rstrip()} {{Mine. [%by Ann]}}").json
        assert (added["duplicates"], texts(client, url)) == ([sample], [*before, "Mine."])


def test_clocks_outlast_a_correction_and_are_never_notes(client, add_record):
    url = "/api/records/" + add_record('[Game "vassals"] b1-a1 {[%clk 0:05:00]} b4-a4')
    corrected = reword(client, url, "b4-a4", "h4-g4").json
    assert ("[%clk 0:05:00]" in corrected["text"], texts(client, url)) == (True, [])


def test_every_bad_record_is_named_and_the_good_can_be_kept(client):
    text = f'[Game "vassals"] a1-h4 *\n{GAME}\n[Game "acquire"] *'
    refused = client.post("/api/records", data=text)
    assert (refused.status_code, refused.json["error"]["line"]) == (422, 1)
    assert [error["line"] for error in refused.json["errors"]] == [1, 3]
    kept = client.post("/api/records?keep_good=true", data=text).json
    assert (len(kept["records"]), kept["errors"]) == (1, refused.json["errors"])
