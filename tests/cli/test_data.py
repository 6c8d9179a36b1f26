import os
import shutil
import sqlite3
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

from archive.records.model import MAX_BYTES
from archive.records.text.reader import read_records
from archive.store import OnRecord, Store

pytestmark = pytest.mark.usefixtures("data")

GOOD = '[Game "vassals"]\n[Black "Zoë"]\n\n1. d3-d2 {An ace, ♠.} e2-e3 *\n'
BAD = '[Game "vassals"]\n\n1. d3-d2 e2-e3\n2. a1-c1 *\n'
PAGE = (Path(__file__).parents[1] / "journal/made-up-pages/c-titled.txt").read_bytes()


def titles(text):
    return [reading.record.title for reading in read_records(text)]


def test_import_counts_what_is_added_and_skipped(run, write, many_records):
    assert run("import", write("a.txt", many_records(2))).stdout == "Added 2 records.\n"
    result = run("import", write("b.txt", many_records(3)))
    assert result.stdout == "Added 1 record. Skipped 2 that the archive already has.\n"
    assert (result.exit_code, result.stderr) == (0, "")


def test_a_file_goes_in_whole_or_not_at_all_and_the_next_is_still_read(run, write, many_records):
    files = write("a.txt", many_records(2) + BAD), "gone.txt", write("b.txt", GOOD)
    result = run("import", *files)
    assert result.exit_code == 1
    assert "a.txt, line 12, step 3: " in result.stderr
    assert result.stdout.startswith("Added 1 record. Refused 2 files")
    assert titles(run("export").stdout) == ["Zoë v ?"]


def test_every_bad_record_is_listed_and_the_good_can_be_kept(run, write, many_records):
    file = write("a.txt", BAD + many_records(2) + BAD)
    refused = run("import", file)
    assert (refused.stderr.count("a.txt, line "), run("export").stdout) == (2, "")
    assert "Add --keep-good to store the 2 good records." in refused.stdout
    kept = run("import", file, "--keep-good")
    assert (kept.exit_code, kept.stdout) == (1, "Added 2 records. Left out 2 bad records.\n")


def test_a_file_may_be_larger_than_the_site_would_take(run, write):
    file = write("a.txt", GOOD + " " * MAX_BYTES + GOOD.replace("Zoë", "Ann"))
    assert run("import", file).stdout == "Added 2 records.\n"


def test_two_pages_in_one_file_are_two_days(run, write):
    page = "{} FEBRUARY 1964 {} day - {} days to come\nButtons.\n"
    text = page.format("TUESDAY 11", "42nd", 324) + page.format("WEDNESDAY 12", "43rd", 323)
    assert "2 diary pages" in run("import", write("a.txt", text)).stdout


def test_a_folder_gives_records_and_pages_by_content_but_nothing_hidden(run, write):
    write("box/page.txt", GOOD)
    write("box/inner/record.txt", PAGE)
    for hidden in (".DS_Store", ".git/config", "Thumbs.db"):
        write(f"box/{hidden}", b"\0\1")
    result = run("import", "box")
    assert (result.exit_code, result.stdout) == (0, "Added 1 record and 1 diary page.\n")
    assert "Skipped 2" in run("import", "box").stdout


def test_an_empty_folder_is_an_error(run):
    Path("box").mkdir()
    result = run("import", "box")
    assert (result.exit_code, result.stderr) == (1, "Error: There are no files in box.\n")


def test_keep_as_written(run):
    assert run("import", "-", "--keep-as-written", stdin=BAD).exit_code == 0
    assert "a1-c1" in run("export").stdout


def test_an_export_imports_elsewhere_unchanged(run, many_records):
    run("import", "-", stdin=GOOD + many_records(2))
    exported = run("export").stdout_bytes
    assert "Skipped 3" in run("import", "-", stdin=exported).stdout
    run("import", "-", "--data", "other", stdin=exported)
    assert run("--data", "other", "export").stdout_bytes == exported


def test_export_leaves_out_samples_unless_annotated_or_named(run, data):
    assert run("export").stdout == ""
    with Store(data) as store:
        first, second = store.records.browse(bundled=True).items[:2]
        store.notes.add(OnRecord(first.id), "Mine.")
    assert titles(run("export").stdout) == [first.title]
    assert titles(run("export", second.id, first.id).stdout) == [second.title, first.title]


def test_an_unknown_id_prints_nothing(run, add_record):
    result = run("export", add_record(GOOD), "nope")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "nope: There is no record" in result.stderr


def test_a_backup_restores(run, add_record):
    add_record(GOOD)
    result = run("backup", "copy.db")
    assert (result.exit_code, result.stderr) == (0, "")
    Path("clean").mkdir()
    shutil.copy("copy.db", "clean/archive.db")
    assert titles(run("export", "--data", "clean").stdout) == ["Zoë v ?"]


def test_a_backup_of_a_mistyped_folder_says_so(run):
    assert "no archive in dta" in run("backup", "copy.db", "--data", "dta").stderr


@pytest.mark.parametrize(
    ("file", "message"),
    [("data/archive.db", "own database"), ("data", "not a file"), ("no/copy", "cannot be written")],
)
def test_a_backup_that_cannot_be_made(run, file, message):
    result = run("backup", file)
    assert result.exit_code == 1
    assert message in result.stderr


def test_a_data_folder_that_is_a_file(run, write):
    result = run("export", "--data", write("file", ""))
    assert result.exit_code == 1
    assert "is a file" in result.stderr


@pytest.mark.parametrize(
    "command", [("backup", "old/nightly.db"), ("freeze", "old"), ("export", "--all", "old")]
)
def test_a_mistyped_folder_replaces_nothing_and_is_not_made(run, write, command):
    write("old/nightly.db", "Good.")
    result = run(*command, "--data", "dta")
    assert (result.exit_code, "Check --data" in result.stderr) == (1, True)
    assert [file.read_text() for file in Path("old").iterdir()] == ["Good."]
    assert not Path("dta").exists()


@pytest.mark.parametrize("command", [("export",), ("editors", "list"), ("backup", "new.db")])
def test_a_command_that_only_reads_makes_no_archive(run, command):
    run(*command, "--data", "dta")
    assert not Path("dta").exists()


def test_a_backup_clears_away_what_a_killed_one_left_and_nothing_else(run, write):
    write("safe/.backup-killed00/archive.db", "Half.")
    write("safe/.backup-of-mine0/letter.txt", "Mine.")
    run("backup", "safe/nightly.db")
    assert sorted(file.name for file in Path("safe").iterdir()) == [
        ".backup-of-mine0",
        "nightly.db",
    ]


def test_an_archive_on_a_disk_with_no_room_is_still_read(add_record):
    pytest.importorskip("resource")
    add_record(GOOD)

    def run_with_no_room(*args):
        limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))"
        command = [sys.executable, "-Bc", f"{limit}; from archive.cli import main; main()", *args]
        environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
        return subprocess.run(command, input=b"d3-d2", capture_output=True, env=environment)

    assert "Zoë" in run_with_no_room("export").stdout.decode()
    assert b"is full" in run_with_no_room("import", "-", "--game", "vassals").stderr


def test_an_old_sqlite_is_explained(run, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 22, 0))
    result = run("export")
    assert (result.exit_code, "needs 3.27 or later" in result.stderr) == (1, True)


def test_an_sqlite_without_fts5_is_explained(run, monkeypatch):
    class Lacking(sqlite3.Connection):
        def execute(self, sql, *values):
            return super().execute(sql.replace("fts5", "missing"), *values)

    monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, factory=Lacking))
    result = run("export")
    assert (result.exit_code, "has no FTS5" in result.stderr) == (1, True)
