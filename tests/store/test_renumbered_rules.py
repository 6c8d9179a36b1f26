"""A first-release note on one of the short rules goes to the same rule, or is flagged."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from archive.journal import load_catalogue
from archive.store import Store, prepare
from archive.store.schema.m006_renumbered_rules import FIRST_RULES

# For each old rule in order, the rule that says the same; `-` if it was dropped or divided.
HEIRS = {
    "elections": "1--67",
    "equal": "1--5",
    "field-of-action": "13467",
    "footprints": "1235",
    "hold-that-line": "2345",
    "numbered-loa": "234-78",
    "rolling-cubes": "13456",
    "star": "-34671",
    "sudden-death": "1345-",
    "three": "-567",
    "topography": "234",
    "torus": "136",
    "what-four": "13-7",
}


def test_a_note_on_every_old_rule_follows_it_or_is_detached(tmp_path, samples):
    path = tmp_path / "archive.db"
    shutil.copy(Path(__file__).parent / "fixtures" / "schema-1.sqlite", path)
    old = [(slug, n) for slug, titles in FIRST_RULES.items() for n in range(titles.count(";") + 1)]
    with closing(sqlite3.connect(path)) as db, db:
        db.executemany(
            "INSERT INTO notes (id, text, author, drawings, created, updated, kind, slug, clause) "
            "SELECT ?, text, author, drawings, created, updated, kind, ?, ? FROM notes "
            "WHERE slug = 'vassals' AND kind = 'clause'",
            [(f"{slug}-{n}", slug, str(n + 1)) for slug, n in old],
        )
    prepare(tmp_path, samples=samples)
    found = dict.fromkeys(FIRST_RULES, "")
    with Store(tmp_path) as store:
        for slug, n in old:
            note = store.notes.get(f"{slug}-{n}")
            rules = {clause.id for clause in load_catalogue().designs[slug].clauses}
            assert (note.target.clause in rules) == (note.state == "exact")
            found[slug] += note.target.clause if note.state == "exact" else "-"
        flagged = store.notes.get("sudden-death-4")
    assert found == HEIRS
    assert flagged.state == "detached"
    assert flagged.target.clause == "5 of the first release (“Repetition”)"
