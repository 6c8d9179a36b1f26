import pytest

from archive.web.publish import freezing


@pytest.mark.usefixtures("data")
@pytest.mark.parametrize("flags", [(), ("--with-diary",)])
def test_the_diary_is_frozen_only_when_asked_for(run, monkeypatch, tmp_path, flags):
    asked = []

    def freeze(data, destination, *, with_diary):
        asked.append((data, destination.name, with_diary))
        return 1200

    monkeypatch.setattr(freezing, "freeze", freeze)
    assert run("freeze", "site", *flags).stdout.startswith("Wrote 1,200 files.")
    assert asked == [(tmp_path / "data", "site", bool(flags))]


@pytest.mark.usefixtures("data")
def test_a_destination_that_is_a_file(run, write):
    result = run("freeze", write("site", "Mine."))
    assert result.exit_code == 1
    assert result.stderr.startswith("Error: ")
    assert "site" in result.stderr


def test_a_folder_with_no_archive_replaces_no_site(run, tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "site/index.html").write_text("Published.")
    result = run("freeze", tmp_path / "site")
    assert (result.exit_code, "There is no archive in" in result.stderr) == (1, True)
    assert (tmp_path / "site/index.html").read_text() == "Published."
    assert not (tmp_path / "data").exists()
