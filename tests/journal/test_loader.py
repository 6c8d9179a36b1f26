import re
import shutil
from pathlib import Path

import pytest

from archive.bundled import JOURNAL
from archive.journal import CatalogueError, Diagram, load_catalogue

DOCS = Path(__file__).parents[2] / "docs" / "sources.md"


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(JOURNAL, tmp_path / "journal")


def test_the_documented_design_is_found_without_editing_a_list(folder):
    example = re.search(r"```toml\n(.*?)```", DOCS.read_text(encoding="utf-8"), re.DOTALL)[1]
    (folder / "designs" / "example.toml").write_text(example, encoding="utf-8")
    clause = load_catalogue(folder).designs["example"].clause("1")
    assert str(clause.sources[0]) == "17 June 1965, lines 14-19"
    assert clause.diagrams == (Diagram("A pile is broken.", after="c3-b2", step="b2-d4"),)


@pytest.mark.parametrize(
    ("name", "old", "new", "problem"),
    [
        ("designs/qed", "summary =", "sumary =", "unknown key 'sumary'"),
        ("designs/qed", "summary =", "added = {id = 'x'}\nsummary =", "unknown key 'added'"),
        ("designs/qed", 'title = "Q.E.D."', "", "'title' is missing"),
        ("designs/qed", '"fragment"', '"lost"', "status: 'lost' is not one of"),
        ("designs/qed", '"fragment"', '"playable"', "needs its notation"),
        ("designs/qed", '"fragment"', '"mentioned"', "then it has none"),
        ("designs/qed", '["cards"]', '"cards"', "kinds: expected a list"),
        ("designs/qed", "day = 1964-11-19", "day = 1964-11-31", "Invalid date"),
        ("designs/qed", "day = 1964-11-19", 'day = "x"', "history[1].day: expected a date"),
        ("designs/qed", "day = 1965-01-09", "day = 1965-01-10", "not in pages.toml"),
        ("designs/qed", 'slug = "qed"', 'slug = "ring"', "not the file's name"),
        ("designs/qed", '"sid-sackson"', '"nobody"', "no person 'nobody'"),
        ("designs/qed", 'id = "2"', 'id = "1"', "clause '1' is there twice"),
        ("designs/qed", 'id = "2"', 'id = "2 b"', "cannot be a clause's id"),
        ("designs/qed", "source = { day = 1965-01-09 }", "", "stated part with no source"),
        ("designs/qed", "{ day = 1965-01-09 }", "{ day = 1964-11-20 }", "marks as read"),
        ("designs/qed", "1965-01-09 }", '1965-01-09, lines = ["3"] }', "no hashes of them"),
        ("designs/qed", "{ day = 1965-01-09 }", "{}", "either a day or a work"),
        ("designs/focus", "day = 1964-01-17", "day = 1965-12-23", "not in date order"),
        ("designs/focus", 'url = "https', 'url = "ftp', "not a web address"),
        ("designs/vassals", '"37-41"', '"37-42"', "beyond the 41"),
        ("designs/vassals", '"37-41"', '"41-37"', "not a range of lines"),
        ("designs/paris", '"brooklyn-rummy"', '"gin"', "no other design 'gin'"),
        ("designs/qed", 'stated"\nsource = { day = 1965-01-09 }', 'published"', "needs a source"),
        ("designs/paris", '"brooklyn-rummy"', '"paris"', "no other design"),
        ("designs/chain-reaction", 'old = ["7"]', 'old = ["6"]', "do not lead to its clauses"),
        ("pages", "date = 1964-03-14", "date = 1964-01-17", "is there twice"),
        ("pages", 'portal_path = "/', 'portal_path = "', "must begin with"),
        ("people", 'slug = "helen"', 'slug = "anne"', "is there twice"),
        ("terms", '"spectrum"', '"prism"', "no design 'prism'"),
    ],
)
def test_a_fault_is_refused_and_names_its_file(folder, name, old, new, problem):
    path = folder / f"{name}.toml"
    path.write_text(path.read_text(encoding="utf-8").replace(old, new, 1), encoding="utf-8")
    with pytest.raises(CatalogueError, match=f"^{re.escape(str(path))}: .*{re.escape(problem)}"):
        load_catalogue(folder)


def test_a_design_cannot_descend_from_its_descendant(folder):
    with (folder / "designs" / "enclosures.toml").open("a") as file:
        file.write('[[relations]]\nkind = "derived from"\ndesign = "lines"\nstanding = "ours"\n')
    with pytest.raises(CatalogueError, match="both its ancestor and its descendant"):
        load_catalogue(folder)
