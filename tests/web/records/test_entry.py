import io
import re
from html import unescape

import pytest

from archive.store import Store


def text_box(response):
    return unescape(re.search(r"<textarea.*?>\n(.*?)</textarea>", response.text, re.S)[1])


def stored(data, response):
    with Store(data) as store:
        return store.records.with_notes(response.location.rpartition("/")[2])


def save(client, text, **fields):
    return client.post("/records/new", data={"text": text, "action": "save", **fields})


def test_the_fields_supply_only_what_the_text_leaves_out(client, data):
    fields = {"tag.Title": "Ignored", "tag.White": "Ann", "tag.Date": "June 1965"}
    options = {"option.version": "1965-08-11", "option.goals": "any", "option.target": "3"}
    text = '[Title "Typed"]\r\nc3-b2'
    response = save(client, text, game="chain-reaction", result="1/2-1/2", **fields, **options)
    record = stored(data, response)
    assert record.tags == {"Title": "Typed", "White": "Ann", "Date": "1965.06.??"}
    assert (record.rules["version"], record.rules["target"]) == ("1965-08-11", "3")
    assert record.result == "1/2-1/2"


@pytest.mark.parametrize(
    ("text", "fields", "words"),
    [
        ("\nd3-d2\na1-c1", {}, "Line 3, step 2: a1-c1"),
        ("d3-d2 {open", {}, "Line 1"),
        ("d3-d2", {"tag.Date": "6/7/1965"}, "6/7/1965"),
        ("", {}, "no record"),
    ],
)
def test_a_refusal_keeps_all_that_was_typed(client, text, fields, words):
    response = save(client, text, game="vassals", **{"tag.Black": "Ann"}, **fields)
    assert response.status_code == 422
    assert words in re.search(r'class="problem">(.*?)</p>', response.text, re.S)[1]
    assert text_box(response) == text
    assert 'value="Ann"' in response.text


def test_a_record_that_is_legal_under_other_rules_can_be_read_under_them(client):
    text = '[Game "chain-reaction"]\n[Rules "setup=checkers"]\nb1-b2'
    offered = re.search(r'name="under" value="(.*?)"', save(client, text).text)[1]
    assert "setup=two-rows" in offered
    again = client.post("/records/new", data={"text": text, "under": offered})
    assert "1 step, all legal" in again.text


def test_many_records_are_saved_together_and_duplicates_are_counted(client):
    text = '[Game "vassals"] d3-d2 * [Game "focus"] *'
    assert save(client, '[Game "focus"] *').status_code == 303
    page = client.get(save(client, text).location).text
    assert "Imported 1 record. Skipped 1" in page


def test_an_upload_is_decoded_and_a_refused_one_comes_back_as_text(client, data):
    def upload(text):
        file = (io.BytesIO(text.encode("utf-16")), "game.txt")
        return client.post("/records/import", data={"file": file, "game": "vassals"})

    assert stored(data, upload("d3–d2 {Café}")).line[0].notes[0].text == "Café"
    refused = upload("d3-d2 d3-d2")
    assert (refused.status_code, text_box(refused)) == (422, "d3-d2 d3-d2")


def test_continuing_from_a_variation_copies_the_steps_that_lead_there(client, add_record, data):
    record = add_record('[Game "vassals"] [Black "Ann"] d3-d2 e2-e3 (h4-g4 h1-g1) 1-0')
    with Store(data) as store:
        at = store.records.get(record).record.line[1].variations[0][0].id
    new = stored(data, save(client, text_box(client.get(f"/records/{record}/continue?at={at}"))))
    assert [ply.step for ply in new.line] == ["d3-d2", "h4-g4"]
    assert (new.tags["Origin"], new.result, "Black" in new.tags) == ("analysis", "*", False)


def test_undo_against_the_computer_takes_back_its_reply_too(client):
    form = {"game": "vassals", "human": "Black", "action": "undo"}
    response = client.post("/records/new", data=form | {"text": "1. a1-b1 a4-b4 2. h1-g1 h4-g4"})
    assert text_box(response) == "1. a1-b1 a4-b4"


def test_a_correction_shows_the_first_later_step_that_fails(client, add_record):
    record = add_record('[Game "vassals"] a1-b1 a4-b4 h1-g1 h4-g4')
    page = client.get(f"/records/{record}/edit?step=1&change=replace&with=g1-h1")
    assert "step 3: h1-g1" in page.text
    assert "h4-g4" in text_box(page)


def test_the_second_of_two_corrections_gets_both_texts_and_can_then_be_saved(client, add_record):
    record = add_record('[Game "vassals"] a1-b1')

    def correct(step, revision):
        form = {"text": f'[Game "vassals"] {step}', "revision": revision}
        return client.post(f"/records/{record}/edit", data=form)

    assert correct("h1-g1", 1).status_code == 303
    second = correct("d3-d2", 1)
    assert second.status_code == 409
    assert "h1-g1" in second.text
    assert "d3-d2" in text_box(second)
    assert (
        correct("d3-d2", re.search(r'"revision" value="(\d+)"', second.text)[1]).status_code == 303
    )

    history = client.get(f"/records/{record}/history").text
    assert re.search(r"<del>.*h1-g1</del>.*<ins>.*d3-d2</ins>", history)
    restore = f"/records/{record}/restore"
    assert client.post(restore, data={"revision": 1, "latest": 2}).status_code == 409
    client.post(restore, data={"revision": 1, "latest": 3})
    assert "a1-b1" in client.get(f"/records/{record}.txt").text


def test_a_deleted_record_comes_back_with_its_notes(client, add_record):
    record = add_record('[Game "vassals"] [Title "Doomed"] a1-b1 {Kept.}')
    listing = client.post(f"/records/{record}/delete", follow_redirects=True).text
    assert "Doomed" not in listing
    assert client.get(f"/records/{record}").status_code == 404
    assert "Doomed" in client.get("/records/deleted").text
    undo = re.search(r'class="notice" method="post" action="(.*?)"', listing)[1]
    assert "Kept." in client.post(undo, follow_redirects=True).text


def test_a_refused_note_is_given_back(client, add_record):
    record = add_record('[Game "vassals"] a1-b1')
    response = client.post("/notes", data={"record": record, "at": "gone", "text": "Long thought"})
    assert (response.status_code, text_box(response)) == (404, "Long thought")


@pytest.mark.parametrize("back", ["//example.org", "/\\example.org", "https://example.org", "/\n"])
def test_a_write_never_redirects_off_the_site(client, add_record, back):
    record = add_record('[Game "vassals"] a1-b1')
    response = client.post("/notes", data={"record": record, "text": "x", "back": back})
    assert response.location.startswith(f"/records/{record}")


def test_setting_up_moves_a_card_rather_than_copying_it(client):
    query = {"game": "vassals", "shown": "turn=black a1=7S,AH b1=8S", "action": "step"}
    page = client.get("/positions/new", query_string=query | {"tool": "AH", "step": "b1"})
    assert 'name="shown" value="turn=black a1=7S b1=8S,AH"' in page.text


@pytest.mark.parametrize("text", ["b1-b3", "{A close [game at last]} b1-b3"])
@pytest.mark.parametrize("through", ["form", "api"])
def test_an_untagged_correction_keeps_the_records_options(client, add_record, through, text):
    record = add_record('[Game "lines-of-action"] [Rules "both=draw"] g1-g3')
    if through == "form":
        form = {"text": text, "revision": 1, "game": "lines-of-action"}
        client.post(f"/records/{record}/edit", data=form)
    else:
        client.put(f"/api/records/{record}?revision=1", data=text)
    saved = client.get(f"/api/records/{record}").json
    assert (saved["steps"], saved["rules"]["both"]) == (["b1-b3"], "draw")


def test_a_correction_leads_to_the_first_step_that_changed(client, add_record):
    record = add_record('[Game "vassals"] a1-b1 a4-b4 h1-g1')
    form = {"text": "a1-b1 h4-g4 h1-g1", "revision": 1}
    assert client.post(f"/records/{record}/edit", data=form).location.endswith("?step=2")
