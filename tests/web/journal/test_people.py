import html

from archive.journal import load_catalogue

CATALOGUE = load_catalogue()


def shows(page, fact):
    return f'{fact.text} <span class="cite"><span class="tag {fact.standing}">' in page


def test_each_person_has_a_page_with_standings_and_designs(client):
    index = html.unescape(client.get("/people").text)
    for slug, person in CATALOGUE.people.items():
        page = html.unescape(client.get(f"/people/{slug}").text)
        assert f'id="{slug}"' in index
        assert all(shows(page, fact) and shows(index, fact) for fact in person.facts)
        assert all(f'"/games/{d.slug}"' in page for d in CATALOGUE.browse(designer=slug))


def test_each_term_has_an_anchor_and_standings(client):
    page = html.unescape(client.get("/terms").text)
    for slug, term in CATALOGUE.terms.items():
        assert f'id="{slug}"' in page
        assert all(shows(page, fact) for fact in term.facts)


def test_a_stranger_is_not_found(client):
    assert client.get("/people/nobody").status_code == 404


def test_a_person_and_a_day_show_their_notes(client):
    for fields, page in [
        ({"target": "person", "person": "sid-sackson"}, "/people/sid-sackson"),
        ({"target": "day", "date": "1965-03-02"}, "/journal/1965-03-02"),
    ]:
        assert client.post("/notes", data=fields | {"text": "A <walrus>."}).status_code == 303
        response = client.get(page)
        assert (response.status_code, response.text.count("<p>A &lt;walrus&gt;.</p>")) == (200, 1)
