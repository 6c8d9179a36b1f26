"""A real server on loopback."""

import signal
import socket

import pytest

from archive.records.model import MAX_BYTES

pytestmark = pytest.mark.usefixtures("data")

GOOD = '[Game "vassals"]\n1. d3-d2 *'


@pytest.mark.parametrize(("args", "stop"), [((), signal.SIGTERM), (("serve",), signal.SIGINT)])
def test_it_serves_and_stops_cleanly(serve, args, stop):
    server = serve(*args)
    assert server.ask("GET", "/")[0] == 200
    assert server.ask("POST", "/api/records", GOOD)[0] == 201
    assert "read-only" not in server.greeting
    server.process.send_signal(stop)
    assert (server.process.wait(), server.process.stderr.read()) == (0, b"")


def test_a_busy_port(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = run("--port", port)
    assert (result.exit_code, result.stdout) == (1, "")
    assert f"Port {port} is already in use" in result.stderr


def test_a_public_host_must_be_a_name(run):
    assert "not a host name" in run("--public-host", "https://archive.test/").stderr


def test_a_public_site_says_that_it_is_read_only(serve):
    server = serve("--public-host", "one.test", "--public-host", "two.test")
    assert "read-only" in server.greeting
    for name, status in (("one.test", 200), ("two.test", 200), ("three.test", 400)):
        assert server.ask("GET", "/api/games", headers={"Host": name})[0] == status
    assert server.ask("POST", "/api/records", GOOD)[0] == 403


def test_the_password_comes_from_the_environment(serve):
    server = serve("--public-host", "one.test", env={"SACKSON_ARCHIVE_PASSWORD": "sesame"})
    assert "sesame" not in server.greeting
    assert server.ask("POST", "/api/records", GOOD)[0] == 401
    assert server.ask("POST", "/api/records", GOOD, {"Authorization": "Bearer sesame"})[0] == 201


def test_a_proxy_that_was_not_declared_makes_it_read_only(serve):
    server = serve()
    for header in ("X-Forwarded-For", "X-Forwarded-Host", "Forwarded", "X-Real-IP"):
        assert server.ask("POST", "/api/records", GOOD, {header: "127.0.0.1"})[0] == 403


def test_a_body_over_the_limit_is_refused_in_our_words(serve):
    server = serve()
    sent = server.ask("POST", "/api/records", b" " * (MAX_BYTES + 1))
    chunked = server.ask("POST", "/api/records", iter([b" " * MAX_BYTES, b" "]))
    promised = server.ask("POST", "/api/records", headers={"Content-Length": str(1 << 40)})
    assert sent == chunked
    assert sent[0] == promised[0] == 413
    assert "16 MB" in sent[1]["error"]["message"]
