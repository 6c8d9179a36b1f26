import re
from html import unescape

import pytest
from flask import render_template_string

from archive.records.text.reader import read_records
from archive.web import Settings, create_app


@pytest.fixture
def evening(add_record):
    def add(round_, black, red, rest):
        tags = f'[Event "Club night"] [Round "{round_}"] [Black "{black}"] [Red "{red}"]'
        add_record(f'[Game "vassals"] {tags} {rest}')

    add(1, "Ann", "Bo", "a1-b1 a4-b4 h1-g1 1-0")
    add(2, "Cy <b>", "Ann", "a1-b1 1/2-1/2")
    add(3, "Bo", "Cy <b>", '[Draft "yes"] a1-b1 a4-b4 *')


def tables(page):
    def words(cell):
        return " ".join(unescape(re.sub("<.*?>", "", cell)).split())

    return [
        [
            list(map(words, re.findall(r"<t[hd].*?</t[hd]>", row, re.S)))
            for row in body.split("</tr>")[:-1]
        ]
        for body in re.findall(r"<tbody>(.*?)</tbody>", page, re.S)
    ]


@pytest.mark.usefixtures("evening")
def test_an_event_shows_who_won_and_the_players_results_against_each_other(client):
    results, records = tables(client.get("/records?event=Club+night&sort=-moves").text)
    assert results == [
        ["Ann", "1½", "2", "", "½", "1"],
        ["Cy <b>", "½", "1", "½", "", ""],
        ["Bo", "0", "1", "0", "", ""],
    ]
    assert [row[2:5] for row in records] == [
        ["Club night, round 1", "Ann won", "3"],
        ["Club night, round 3", "Unfinished", "2"],
        ["Club night, round 2", "Draw", "1"],
    ]
    assert ["draft" in row[0] for row in records] == [False, True, False]


@pytest.mark.usefixtures("evening")
def test_a_filtered_list_downloads_as_one_file_without_drafts_for_a_visitor(client, data):
    def rounds(client, query):
        link = re.search(r'href="([^"]*all.txt[^"]*)"', client.get(f"/records?{query}").text)[1]
        with client.get(unescape(link)) as file:
            return sorted(each.record.tags["Round"] for each in read_records(file.text))

    assert rounds(client, "event=Club+night") == ["1", "2", "3"]
    assert rounds(client, "event=Club+night&round=2") == ["2"]
    public = create_app(Settings(data, editor_password="secret"))
    assert rounds(public.test_client(), "event=Club+night") == ["1", "2"]
    public.extensions["stores"].close_idle()


@pytest.mark.usefixtures("evening")
def test_another_page_can_show_a_filtered_list(app):
    figure = '{% from "records/table.html" import record_figure %}{{ record_figure(args) }}'
    with app.test_request_context():
        page = render_template_string(figure, args={"event": "Club night", "round": "1"})
    assert [len(rows) for rows in tables(page)] == [2, 1]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('[Game "star"] [Blue "Ann"] 1/2-0-1/2-0', "Ann and Green won"),
        ('[Game "topography"] 0-1', "Lost"),
    ],
)
def test_partners_and_solitaires_are_told_in_words(client, add_record, text, words):
    add_record(text)
    assert words in tables(client.get("/records").text)[0][0]


@pytest.mark.parametrize("query", ["sort=size", "draft=maybe", "origin=mars", "game=chess"])
def test_an_unknown_filter_or_order_is_refused(client, query):
    assert client.get(f"/records?{query}").status_code == 400


def test_partners_are_named_together_and_each_has_the_whole_point(client, add_record):
    add_record('[Game "star"] [Blue "Ann"] [Red "Bo"] [Green "Cy"] [Orange "Di"] @d4 1/2-0-1/2-0')
    assert "Ann and Cy v Bo and Di" in client.get("/records").text
    players = client.get("/api/crosstable?game=star&sample=false").json["players"]
    assert {each["name"]: each["points"] for each in players} == {
        "Ann": 1,
        "Cy": 1,
        "Bo": 0,
        "Di": 0,
    }
