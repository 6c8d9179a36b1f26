import html
from itertools import combinations

from archive.journal import load_catalogue
from archive.web.journal.timeline_picture import MARK_SIZE, lay_out

CATALOGUE = load_catalogue()
PICTURE = lay_out(CATALOGUE)
LANES = [lane for group in PICTURE.groups for lane in group.lanes]


def test_every_design_has_one_lane_and_every_entry_a_mark():
    assert sorted(lane.design.slug for lane in LANES) == sorted(CATALOGUE.designs)
    assert sum(len(lane.marks) for lane in LANES) == len(CATALOGUE.events())


def test_marks_keep_date_order_and_never_cover_each_other():
    marks = sorted((mark for lane in LANES for mark in lane.marks), key=lambda m: m.entry.day)
    places = [PICTURE.left, *(mark.x for mark in marks), PICTURE.right]
    assert places == sorted(places)
    for group in PICTURE.groups:
        for a, b in combinations((mark for lane in group.lanes for mark in lane.marks), 2):
            assert max(abs(a.x - b.x), abs(a.y - b.y)) >= MARK_SIZE


def test_every_link_is_drawn_and_the_inferred_are_marked(client):
    page = client.get("/journal").text
    assert [branch.link for branch in PICTURE.groups[0].branches] == CATALOGUE.links()
    assert "derived from TORUS (inferred)" in page
    assert page.count('<path class="branch descent stated"') == 5


def test_the_list_has_every_day_and_the_scope(client):
    page = html.unescape(client.get("/journal").text)
    assert CATALOGUE.scope in page
    for day in CATALOGUE.days.values():
        assert f'class="days-date" href="/journal/{day.date}"' in page
        assert f"<p>{day.summary}</p>" in page
