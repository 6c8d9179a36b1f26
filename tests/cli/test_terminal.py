"""Real pipes, terminals, locales and signals."""

import os
import re
import signal
from contextlib import suppress
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and terminals")

GOOD = '[Game "vassals"]\n[Black "Zoë ♠"]\n\n1. d3-d2 e2-e3 *\n'
LATIN = {"PYTHONIOENCODING": "latin-1"}


def test_a_terminal_that_lacks_a_character(start):
    out, err = start("check", "-", env=LATIN).communicate(GOOD.encode())
    assert err == b""
    assert "Zoë ? v" in out.decode("latin-1")


def test_export_is_utf_8_whatever_the_locale(start, add_record):
    add_record(GOOD)
    assert "Zoë ♠" in start("export", env=LATIN).communicate()[0].decode()


def test_a_closed_pipe_is_quiet(start, write, many_records):
    process = start("check", "--json", write("many.txt", many_records(2000)))
    process.stdout.readline()
    process.stdout.close()
    assert (process.wait(), process.stderr.read()) == (1, b"")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_under_the_output(start, add_record):
    add_record(GOOD)
    with Path("/dev/full").open("wb") as full:
        process = start("export", stdout=full)
    assert (process.wait(), process.stderr.read()) == (1, b"Error: No space left on device.\n")


def test_ctrl_c(start, write):
    process = start("check", write("good.txt", GOOD), "-")
    process.stdout.readline()
    process.send_signal(signal.SIGINT)
    assert (process.wait(), process.stderr.read()) == (130, b"Stopped.\n")


@pytest.mark.usefixtures("data")
def test_a_terminal_shows_progress(start, write, many_records):
    ours, theirs = os.openpty()
    start("import", write("many.txt", many_records(50)), stderr=theirs)
    os.close(theirs)
    shown = b""
    with suppress(OSError), os.fdopen(ours, "rb", buffering=0) as terminal:
        while chunk := terminal.read(4096):
            shown += chunk
    assert b"Importing" in shown
    assert len(set(re.findall(rb"\d+%", shown))) > 10
    assert b"100%" in shown


@pytest.mark.parametrize("args", [("check", "-"), ("perft", "vassals", 1)])
def test_the_quick_commands_load_neither_site_nor_store(start, args):
    process = start(*args, env={"PYTHONPROFILEIMPORTTIME": "1"})
    imports = process.communicate(GOOD.encode())[1]
    assert b"archive.engine" in imports
    assert b"flask" not in imports
    assert b"sqlite" not in imports


def test_version(run):
    result = run("--version")
    assert result.exit_code == 0
    assert result.stdout.startswith("sackson-archive")
