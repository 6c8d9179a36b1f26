import datetime as dt
from pathlib import Path

import pytest

from archive.journal import diary
from archive.store import Invalid, NotFound, OnLines

DAY = dt.date(1964, 2, 11)
JPEG, PNG = b"\xff\xd8\xff\xe0 one", b"\x89PNG\r\n\x1a\n two"
MADE_UP = Path(__file__).parents[1] / "journal" / "made-up-pages"


@pytest.mark.parametrize("name", ["a-padded.txt", "d-revision-wiki-markup.txt"])
def test_a_page_comes_back_as_it_was_read(store, name):
    text = (MADE_UP / name).read_text(encoding="utf-8")
    stored = store.pages.get(store.pages.add(text, name=name).date)
    assert (stored.page, stored.raw, stored.name) == (diary.read_page(text, name), text, name)


def test_every_different_copy_is_kept_and_the_newest_is_current(store, page_text):
    assert store.pages.find(DAY) is None
    added = [store.pages.add(page_text(line)) for line in ("Buttons", "Thimbles", "Buttons")]
    assert [(page.copy, page.duplicate) for page in added] == [(1, False), (2, False), (1, True)]
    assert store.pages.find(DAY).page.texts[1] == "Thimbles"
    assert store.pages.get(DAY, 1).page.texts[1] == "Buttons"
    assert [copy.number for copy in store.pages.copies(DAY)] == [2, 1]
    assert "page" in store.search.find("thimbles")
    assert "page" not in store.search.find("buttons")


def test_pages_of_any_year_and_days_with_only_a_scan_are_listed(store):
    store.pages.add("MONDAY 3 MARCH 1975 62nd day - 303 days to come\nMade up.")
    store.pages.add_scan(DAY, PNG)
    assert store.pages.browse() == [(DAY, 0, 1), (dt.date(1975, 3, 3), 1, 0)]


def test_a_note_follows_its_very_lines_or_is_detached(store, page_text):
    store.pages.add(page_text("A game", "of buttons."))
    note = store.notes.add(OnLines(DAY, 2, 3), "Which game?")
    for lines, state, first in [
        (("New line", "A game", "of buttons."), "exact", 3),
        (("New line", "A game", "of batons."), "detached", 3),
        (("A game", "of buttons.", "Mended"), "exact", 2),
    ]:
        store.pages.add(page_text(*lines))
        now = store.notes.get(note.id)
        assert now.state == state
        assert now.target == OnLines(DAY, first, first + 1, "A game\nof buttons.")


def test_a_note_is_not_put_on_lines_that_its_writer_never_saw(store, page_text):
    store.pages.add(page_text("Thimbles"))
    with pytest.raises(Invalid, match="newer copy"):
        store.notes.add(OnLines(DAY, 2, 2, "Buttons"), "Which buttons?")


def test_a_note_needs_its_page(store):
    with pytest.raises(NotFound, match="11 February 1964"):
        store.notes.add(OnLines(DAY, 1, 1), "Too soon")


def test_scans_are_known_by_their_bytes_and_all_kept(store):
    assert [store.pages.add_scan(DAY, image).number for image in (JPEG, PNG, JPEG)] == [1, 2, 1]
    assert store.pages.image(DAY) == (PNG, "image/png")
    assert store.pages.image(DAY, 1) == (JPEG, "image/jpeg")
    with pytest.raises(Invalid, match="JPEG or PNG"):
        store.pages.add_scan(DAY, b"<svg/>")


def test_what_is_no_page_is_refused(store, page_text):
    for text in ("A shopping list", page_text("\ud800")):
        with pytest.raises(Invalid):
            store.pages.add(text)
