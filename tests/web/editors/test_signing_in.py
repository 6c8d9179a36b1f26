import pytest

from archive.store import Store
from archive.web import Settings, create_app
from archive.web.core.access import SESSION_COOKIE

RECORD = '[Game "vassals"]\n1. d3-d2 *'
ZOE = {"name": "Zoë Ward", "password": "a long phrase"}


@pytest.fixture
def editors(data):
    with Store(data) as store:
        store.editors.add(**ZOE)
        yield store.editors


def writes(client, **more):
    return client.post("/api/records", data=RECORD, **more).status_code == 201


def signed_in(app, **form):
    client = app.test_client()
    assert client.post("/sign-in", data=form).status_code == 303
    assert writes(client)
    return client


def with_cookie_of(client, app):
    other = app.test_client()
    other.set_cookie(SESSION_COOKIE, client.get_cookie(SESSION_COOKIE).value)
    return other


def test_a_named_editor_locks_a_local_site(client, data):
    assert writes(client)
    with Store(data) as store:
        store.editors.add(**ZOE)
    assert client.post("/api/records", data=RECORD).status_code == 401
    assert writes(client, auth=("zoë  ward", ZOE["password"]))
    assert not writes(client, auth=(ZOE["name"], "wrong"))
    assert not writes(client, auth=("Nobody", ZOE["password"]))


def test_no_password_or_token_is_stored(app, editors, data):
    token = signed_in(app, **ZOE).get_cookie(SESSION_COOKIE).value
    stored = b"".join(file.read_bytes() for file in data.iterdir())
    assert ZOE["name"].encode() in stored
    assert ZOE["password"].encode() not in stored
    assert token.encode() not in stored


@pytest.mark.parametrize("end", ["signing out", "a new password", "removal"])
def test_a_copied_cookie_ends_with_the_sign_in(data, editors, end):
    app = create_app(Settings(data, public_hosts=("archive.test",), editor_password="shared"))
    client = signed_in(app, **ZOE)
    copy = with_cookie_of(client, app)
    assert copy.get("/changes").status_code == 200
    if end == "signing out":
        client.post("/sign-out")
    elif end == "removal":
        editors.remove(ZOE["name"])
    else:
        editors.add(ZOE["name"], "another phrase")
    assert not writes(copy)
    assert copy.get("/api/pages/1965-06-17").status_code == 401


def test_a_shared_sign_in_outlasts_a_restart_but_not_its_password(data):
    def site(password):
        return create_app(Settings(data, editor_password=password))

    client = signed_in(site("first"), password="first")
    copy = with_cookie_of(client, site("first"))
    assert writes(copy)
    assert not writes(with_cookie_of(client, site("second")))
    client.post("/sign-out")
    assert not writes(copy)


def test_an_old_sign_in_has_ended(app, editors, data):
    client = signed_in(app, **ZOE)
    with Store(data) as store:
        store.db.run("UPDATE sessions SET created = '2020-01-01T00:00:00Z'")
    assert not writes(client)


def test_signing_in_and_out_are_confirmed(app, editors):
    client = app.test_client()
    page = client.post("/sign-in", data=ZOE, follow_redirects=True).text
    assert "You are signed in as Zoë Ward." in page
    assert "You are signed out." in client.post("/sign-out", follow_redirects=True).text


def test_a_refusal_links_to_signing_in_and_back(client, editors):
    assert 'href="/sign-in?back=/changes"' in client.get("/changes").text
