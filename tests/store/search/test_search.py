import datetime as dt

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from archive.store import OnLines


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
