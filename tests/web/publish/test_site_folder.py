import json
import shutil

import pytest

from archive.web.publish.site_folder import MANIFEST, FolderError, SiteFolder


@pytest.fixture
def root(tmp_path):
    (tmp_path / "site").mkdir()
    return tmp_path / "site"


@pytest.fixture
def write(root, tmp_path):
    def write(files):
        sources = {name: tmp_path / f"source-{n}" for n, name in enumerate(files)}
        for name, source in sources.items():
            source.write_text(files[name])
        SiteFolder(root).replace_with(sources)

    return write


def held(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != MANIFEST)
    return {path.relative_to(folder).as_posix(): path.read_text() for path in files}


def test_our_stale_files_go_and_the_owners_stay(root, write):
    write({"index.html": "1", "old/a.html": "a", "mixed/b.html": "b"})
    (root / "mixed/mine.txt").write_text("mine")
    write({"index.html": "2"})
    assert held(root) == {"index.html": "2", "mixed/mine.txt": "mine"}
    assert not (root / "old").exists()


@pytest.mark.parametrize("theirs", ["games/a.html", "games", "games/a.html/inside"])
def test_the_owners_file_in_the_way_stops_everything(root, write, theirs):
    (root / theirs).parent.mkdir(parents=True, exist_ok=True)
    (root / theirs).write_text("mine")
    with pytest.raises(FolderError, match="was not written by the archive"):
        write({"index.html": "1", "games/a.html": "a"})
    assert held(root) == {theirs: "mine"}


@pytest.mark.parametrize("later", [{"index.html": "2"}, {}])
def test_a_file_that_the_owner_has_edited_is_kept(root, write, later):
    write({"index.html": "1"})
    (root / "index.html").write_text("edited")
    with pytest.raises(FolderError, match="has been changed"):
        write(later)
    assert held(root) == {"index.html": "edited"}


def test_a_file_that_has_gone_is_written_again(root, write):
    write({"index.html": "1"})
    (root / "index.html").unlink()
    write({"index.html": "1"})
    assert held(root) == {"index.html": "1"}


@pytest.mark.parametrize("linked", ["games", "games/a.html"])
def test_links_are_not_followed(root, write, tmp_path, linked):
    write({"games/a.html": "a"})
    outside = tmp_path / "outside"
    (outside / linked).parent.mkdir(parents=True)
    (root / linked).rename(outside / linked)
    (root / linked).symlink_to(outside / linked)
    with pytest.raises(FolderError, match="symbolic link"):
        write({"games/a.html": "b"})
    write({})
    assert held(outside) == {"games/a.html": "a"}
    assert (root / linked).is_symlink()


@pytest.mark.parametrize("manifest", ["", "[]", json.dumps({"files": {"../mine": "unfinished"}})])
def test_a_damaged_manifest_is_not_trusted(root, write, manifest):
    (root / MANIFEST).write_text(manifest)
    with pytest.raises(FolderError, match="damaged"):
        write({})


def test_a_run_cut_short_can_be_run_again(root, write, monkeypatch):
    def fill_the_disk(source, path):
        path.write_text("half")
        raise OSError("full")

    with monkeypatch.context() as patch:
        patch.setattr(shutil, "copyfile", fill_the_disk)
        with pytest.raises(OSError, match="full"):
            write({"a.html": "a", "b.html": "b"})
    write({"b.html": "b"})
    assert held(root) == {"b.html": "b"}
