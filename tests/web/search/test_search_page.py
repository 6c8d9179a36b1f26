import html
import re

import pytest

from archive.store import Store
from archive.web import Settings, create_app

PAGE = """1965_Sackson_137_April 27.jpg: Page #1
Original title: 1965_Sackson_137_April 27.jpg
Transcription
TUESDAY 27 APRIL 1965 117th day - 248 days to come
The dragon brought a teapot of socks.
We played until the vol-
cano went off, and then a well-
known wombat poured from the
green teapot.
"""


def links(client, **query):
    response = client.get("/search", query_string=query)
    assert response.status_code == 200
    lists = "".join(re.findall(r'(?s)<ul class="listing">.*?</ul>', response.text))
    return [html.unescape(link) for link in re.findall(r'href="([^"]*)"', lists)]


@pytest.fixture
def diary(data):
    with Store(data) as store:
        store.pages.add(PAGE)


@pytest.mark.parametrize(
    ("query", "kind", "link"),
    [
        ("vassals", "design", "/games/vassals"),
        ("forced break", "clause", "/games/chain-reaction#rule-11"),
        ("17 June 1965", "day", "/journal/1965-06-17"),
    ],
)
def test_the_catalogue_is_found(client, query, kind, link):
    assert link in links(client, q=query, kind=kind)


def test_every_kind_of_result_leads_to_its_place(client, diary):
    found = links(client, q="the")
    assert {link.split("/")[1].split("#")[0] for link in found} == {
        "games", "journal", "people", "terms", "studies", "records",
    }  # fmt: skip
    for link in found:
        path, _, fragment = link.partition("#")
        response = client.get(path)
        assert response.status_code == 200, link
        assert not fragment or f'id="{fragment}"' in response.text, link


def test_a_note_in_a_variation_links_to_its_step(client, add_record):
    add_record('[Game "vassals"]\n1. d3-d2 (1. a1-b1 {A <b>wombat</b>}) e2-e3')
    [link] = links(client, q="wombats")
    assert re.search(r'aria-current="step"[^>]*>a1-b1<', client.get(link).text)
    assert "A &lt;b&gt;<mark>wombat</mark>&lt;/b&gt;" in client.get("/search?q=wombat").text


@pytest.mark.parametrize(
    ("query", "line"),
    [("dragon", 2), ("volcano", 3), ("well-known", 4), ("wombat", 5), ('"green teapot"', 6)],
)
def test_diary_text_links_to_its_line(client, diary, query, line):
    assert links(client, q=query, kind="page") == [f"/journal/1965-04-27#line-{line}"]


@pytest.mark.parametrize("shared_with_all", [False, True])
def test_a_visitor_finds_diary_text_only_if_it_is_shared(data, diary, shared_with_all):
    settings = Settings(data, public_hosts=("archive.example",), share_diary=shared_with_all)
    client = create_app(settings).test_client()
    assert bool(links(client, q="wombat")) == shared_with_all
    assert bool(links(client, q="wombat", kind="page")) == shared_with_all


def test_paging_reaches_every_result_once(client, add_record):
    for number in range(23):
        add_record(f'[Game "vassals"]\n[Title "Wombat {number}"]\n1. d3-d2')
    assert "/search?q=wombat&amp;kind=record" in client.get("/search?q=wombat").text
    pages = [links(client, q="wombat", kind="record", page=page) for page in (1, 2, 3)]
    assert [len(page) for page in pages] == [20, 3, 0]
    assert len({*pages[0], *pages[1]}) == 23


@pytest.mark.parametrize(
    "query", ["", " ", '"', "c3-d4", "Sackson's", "a AND", "*", "\0", "<script>", "x " * 5000]
)
def test_any_query_is_safe(client, query):
    response = client.get("/search", query_string={"q": query})
    assert response.status_code == 200
    assert "<script>" not in response.text


def test_a_misspelt_name_is_offered(client):
    assert 'Did you mean <a href="/search?q=VASSALS">' in client.get("/search?q=vasals").text


def test_every_example_finds_something(client):
    examples = re.findall(r'href="/search\?q=[^"]*">([^<]*)<', client.get("/search").text)
    assert examples
    for example in examples:
        assert links(client, q=html.unescape(example)), example


@pytest.mark.parametrize("query", ["kind=nope", "kind=note&page=0", "kind=note&page=999999999"])
def test_bad_parameters_are_refused(client, query):
    assert client.get(f"/search?q=pile&{query}").status_code in (400, 422)
