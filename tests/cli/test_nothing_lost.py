"""Real processes that are crowded, killed, backed up, and given a bad database."""

import shutil
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPException
from itertools import count
from pathlib import Path

import pytest

from archive.store import Store

GOOD = '[Game "vassals"]\n1. d3-d2 e2-e3 *'
CLIENTS = 8


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def assert_sound(data):
    with closing(sqlite3.connect(data / "archive.db")) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert db.execute("PRAGMA foreign_key_check").fetchall() == []


def own_records(data):
    with Store(data) as store:
        return {each: store.records.with_notes(each) for each in store.records.own_ids()}


def is_being_written(data):
    with closing(sqlite3.connect(data / "archive.db", timeout=0)) as db:
        try:
            db.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError:
            return True
    return False


@pytest.fixture
def keep_writing(many_records):
    """Has several clients add records until the server is killed. Gives the acknowledged ids."""

    def keep_writing(server, meanwhile):
        acknowledged = []

        def client(name):
            with suppress(OSError, HTTPException):
                for turn in count():
                    text = many_records(2, f"{name}/{turn}")
                    status, answer = server.ask("POST", "/api/records", text)
                    assert status == 201
                    acknowledged.extend(each["id"] for each in answer["records"])

        with ThreadPoolExecutor(CLIENTS) as pool:
            clients = pool.map(client, range(CLIENTS))
            try:
                wait_until(lambda: len(acknowledged) >= 40)
                meanwhile(list(acknowledged))
            finally:
                server.kill()
            list(clients)
        return acknowledged

    return keep_writing


def test_eight_clients_at_once_lose_nothing(serve, add_record):
    record, server = f"/api/records/{add_record(GOOD)}", serve()
    texts = [f"Note {number}" for number in range(CLIENTS * 12)]

    def annotate(text):
        return server.ask("POST", f"{record}/notes", {"step": 1, "text": text})[0]

    def correct(number):
        return server.ask("PUT", f"{record}?revision=1", f'[Title "{number}"]\n{GOOD}')[0]

    with ThreadPoolExecutor(CLIENTS) as pool:
        assert set(pool.map(annotate, texts)) == {201}
        assert sorted(pool.map(correct, range(CLIENTS))) == [200] + [409] * (CLIENTS - 1)
    notes = server.ask("GET", f"{record}/notes")[1]["notes"]
    assert sorted(note["text"] for note in notes) == sorted(texts)


def test_a_kill_among_writes_keeps_all_that_was_acknowledged(serve, data, keep_writing):
    acknowledged = keep_writing(serve(), lambda _: None)
    assert serve().ask("GET", f"/api/records/{acknowledged[-1]}")[0] == 200
    assert_sound(data)
    records = own_records(data)
    assert set(acknowledged) <= set(records)
    assert len(records) % 2 == 0
    assert {(len(each.line), len(each.line[0].notes)) for each in records.values()} == {(2, 1)}


@pytest.mark.parametrize("by", ["command", "api"])
def test_a_kill_in_an_import_leaves_none_of_the_file(by, start, serve, data, write, many_records):
    text = many_records(3000)
    with ThreadPoolExecutor(1) as pool:
        if by == "api":
            server = serve()
            process = server.process
            server.ask("POST", "/api/records", GOOD)
            pool.submit(server.ask, "POST", "/api/records", text)
        else:
            process = start("import", write("a.txt", GOOD), write("b.txt", text))
        wait_until(lambda: own_records(data) and is_being_written(data))
        time.sleep(0.03)
        process.kill()
        process.wait()
    assert_sound(data)
    assert len(own_records(data)) == 1


def test_a_backup_among_writes_restores_on_a_clean_folder(serve, data, run, keep_writing):
    before = []

    def back_up(acknowledged):
        before.extend(acknowledged)
        assert run("backup", "copy.db").exit_code == 0

    keep_writing(serve(), back_up)
    shutil.rmtree(data)
    data.mkdir()
    shutil.copy("copy.db", data / "archive.db")
    assert serve().ask("POST", "/api/records", GOOD)[0] == 201
    assert_sound(data)
    assert set(before) <= set(own_records(data))


def garble(file):
    file.write_bytes(b"Not a database. " * 999)


def cut_short(file):
    file.write_bytes(file.read_bytes()[:10_000])


def make_newer(file):
    with closing(sqlite3.connect(file)) as db, db:
        db.execute(
            "INSERT INTO _sqlite_migrations (migration_set, name, applied_at) "
            "SELECT migration_set, 'later', applied_at FROM _sqlite_migrations LIMIT 1"
        )


@pytest.mark.parametrize(
    ("spoil", "message"),
    [(garble, "damaged"), (cut_short, "damaged"), (make_newer, "newer release")],
)
def test_a_bad_database_is_explained_and_left_alone(start, run, data, spoil, message):
    file = data / "archive.db"
    spoil(file)
    before = file.read_bytes()
    process = start("--port", 0)
    out, err = process.communicate(timeout=60)
    assert (process.returncode, out, err.count(b"\n")) == (1, b"", 1)
    assert message in err.decode()
    for command in (["export"], ["import", "-"], ["backup", "copy.db"], ["freeze", "site"]):
        result = run(*command, stdin=GOOD)
        assert result.exit_code == 1
        assert message in result.stderr
    assert file.read_bytes() == before
    assert not Path("copy.db").exists()


@pytest.mark.parametrize("garbage", [b"\xff\xff\xff\xff", b"\0\0\0\0", b'"abc'])
def test_damage_inside_a_record_is_explained(run, data, add_record, garbage):
    add_record(GOOD)
    file = data / "archive.db"
    file.write_bytes(file.read_bytes().replace(b'"line":', garbage + b'e":'))
    assert "archive.db is damaged" in run("export").stderr
