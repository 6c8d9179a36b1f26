import datetime as dt

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from archive.store import OnLines
from archive.store.search import indexes


def marked(hit):
    return [text for text, is_match in hit.snippet if is_match]


def test_one_query_finds_every_kind(store, add, page_text):
    record_id = add('[Place "Vassals club"] b1-a1 b4-a4 {Two <b>vassals</b> now}')
    store.pages.add(page_text("Played VAS-", "SALS today."))
    found = store.search.find("vassals")
    assert {"design", "clause", "day", "record", "note", "page"} <= found.keys()
    assert found["design"].items[0].key == "vassals"
    assert found["record"].items[0].key == record_id
    assert found["page"].items[0].key == "1964-02-11"
    [hit] = found["note"].items
    assert hit.snippet == [("Two <b>", False), ("vassals", True), ("</b> now", False)]
    assert (hit.note.target.record, hit.note.step) == (record_id, 2)


@pytest.mark.parametrize(
    ("query", "matches"),
    [
        ("Q.E.D.", ["Q.E.D"]),
        ("c3-d4", ["c3-d4"]),
        ("d4-c3", None),
        ("sackson's", ["Sackson’s"]),
        ("capturing CAFE", ["captures", "café"]),
        ('"not near"', ["NOT NEAR"]),
        ('"near not"', None),
        ("NOT - near", ["NOT", "NEAR"]),
        ("sack*", ["Sackson"]),
        ('"', None),
        ("", None),
    ],
)
def test_a_query_is_words_and_phrases(store, record_id, note_on, query, matches):
    note_on(record_id, 1, "Sackson’s Q.E.D. captures \x02by\x03 c3-d4, NOT NEAR a café")
    found = store.search.find(query, kind="note")
    assert (marked(found["note"].items[0]) if found else None) == matches


@settings(deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text(st.characters() | st.sampled_from('"*^:(){}-+ a\0\ud800')))
def test_any_query_is_safe(store, query):
    assert all(group.items for group in store.search.find(query).values())
    assert store.records.browse(player=query).total == 0


def test_search_follows_edits_and_deletions(store, record_id, note_on, correct):
    def kinds():
        return [list(store.search.find(word)) for word in ("aardvark", "zebra")]

    note = note_on(record_id, 1, "aardvark")
    store.notes.edit(note.id, 1, "zebra")
    correct(record_id, '[Title "Aardvark"] b1-a1')
    assert kinds() == [["record"], ["note"]]
    store.notes.delete(note.id)
    correct(record_id, "b1-a1")
    assert kinds() == [[], []]
    store.notes.undelete(note.id)
    assert kinds() == [[], ["note"]]


def test_notes_are_paged_newest_first(store, record_id, note_on):
    written = [note_on(record_id, 1, f"zebra {n}").id for n in range(3)]
    pages = [store.search.find("zebra", page=page, size=2)["note"] for page in (1, 2)]
    assert [hit.key for page in pages for hit in page.items] == written[::-1]
    assert pages[0].total == 3


def test_the_diarys_words_can_be_left_out(store, page_text):
    store.pages.add(page_text("A zebra at a secret address"))
    store.notes.add(OnLines(dt.date(1964, 2, 11), 2, 2), "Which zebra?")
    assert "secret address" in repr(store.search.find("zebra")["note"])
    public = store.search.find("zebra", diary=False)
    assert list(public) == ["note"]
    assert "secret" not in repr(public)
    assert store.search.find("zebra secret", diary=False) == {}
    assert store.search.find("zebra", kind="page", diary=False) == {}


@pytest.mark.parametrize(
    ("text", "query", "match"),
    [
        ("Like Gettysburg.", "gettys*", "Gettysburg"),
        ("Still capturing", "capturi*", "capturing"),
        ("Like Q.E.D.", "QED", "Q.E.D"),
        ("Like QED", "q.e.d.", "QED"),
        ("Like L.O.A.", "LOA", "L.O.A"),
        ("Like Lines of Action", "LOA", "Lines of Action"),
        ("Like PLAY-OFF", "playoff", "PLAY-OFF"),
        ("Like playoffs", "play-off", "playoffs"),
        ("Ask Łukasz", "lukasz", "Łukasz"),
        ("Ask Bjørn", "bjorn", "Bjørn"),
        ("Ask Bjorn", "BJØRN", "Bjorn"),
        ("Ask Zoe\u0308 too", "zoë", "Zoe\u0308"),
        ("山田太郎の手", "山田", "山田"),
        ("On 17 June 1965", "1965-06-17", "17 June 1965"),
        ("On June 17th, 1965", "6/17/65", "June 17th, 1965"),
        ("See 6/17/65", "17th June 1965", "6/17/65"),
        ("On 1965.06.17", "June 17, 1965", "1965.06.17"),
        ("Not 99/99/99", "99/99/99", "99/99/99"),
    ],
)
def test_other_spellings_are_found_and_marked(store, record_id, note_on, text, query, match):
    note_on(record_id, 1, text)
    note_on(record_id, 1, "田山 get 6/18/65, 17 July 1965, lines, off play")
    [hit] = store.search.find(query, kind="note")["note"].items
    assert marked(hit) == [match]
    assert "".join(part.text for part in hit.snippet) == text


@pytest.mark.parametrize("date", ["1965-06-17", "17th June 1965", "6/17/65", '"June 17, 1965"'])
def test_a_date_finds_its_day_and_its_records(store, add, date):
    record_id = add('[Date "1965.06.17"] b1-a1')
    found = store.search.find(date)
    assert found["day"].items[0].key == "1965-06-17"
    assert [hit.key for hit in found["record"].items] == [record_id]


@pytest.mark.parametrize(
    ("query", "slug"),
    [("QED", "qed"), ("LOA", "lines-of-action"), ("playoff", "play-off")],
)
def test_a_design_is_found_by_its_name_run_together(store, query, slug):
    assert slug in [hit.key for hit in store.search.find(query, size=3)["design"].items]


@pytest.mark.parametrize("name", ["lukasz", "山田", "Bjorn", "łuk*"])
def test_players_are_found_in_any_spelling(store, add, name):
    add('[Black "Łukasz Bjørn"] [Red "山田太郎"] b1-a1')
    add('[Title "Łukasz Bjørn 山田"] b1-a1')
    assert store.records.browse(player=name).total == 1
    assert store.search.find(name)["record"].total == 2


def test_a_snippet_is_the_place_that_has_most_of_the_words(store, record_id, note_on):
    note_on(record_id, 1, "zebra " + "and " * 2000 + "a zebra met an aardvark " + "so " * 100)
    [hit] = store.search.find("aardvark zebra")["note"].items
    assert marked(hit) == ["zebra", "aardvark"]
    assert (hit.snippet[0].text[0], hit.snippet[-1].text[-1]) == ("…", "…")
    assert sum(len(part.text.split()) for part in hit.snippet) == 28


def test_any_text_can_be_put_in_search_and_a_draft_is_for_editors(store):
    with store.db.transaction():
        for name, draft in (("open", True), ("open", False), ("shut", True)):
            indexes.index_text(store.db, "study", name, "Stripes", "Of a zebra", draft=draft)
    assert store.search.find("stripe zebra")["study"].total == 2
    store.act_for(None)
    assert [hit.key for hit in store.search.find("zebra")["study"].items] == ["open"]
    listed = [hit for hit in store.search.everything(diary=False) if hit.key in ("open", "shut")]
    assert [(hit.key, hit.snippet[0].text) for hit in listed] == [("open", "Of a zebra")]
