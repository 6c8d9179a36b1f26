from click.testing import CliRunner

from archive.cli import main
from archive.store import Store


def editors(data, *args, typed=""):
    return CliRunner().invoke(main, ["editors", *args, "--data", str(data)], input=typed)


def test_editors_are_added_listed_and_removed(data):
    assert editors(data, "add", "Bea", typed=" two words \r\n").output == "Added Bea.\n"
    editors(data, "add", "Ann", typed="first\n")
    assert "new password" in editors(data, "add", "ann", typed="second").output
    assert editors(data, "list").output == "Ann\nBea\n"
    with Store(data) as store:
        assert store.editors.verify("bea", " two words ") == "Bea"
        assert [store.editors.verify("Ann", each) for each in ("first", "second")] == [None, "Ann"]
    assert editors(data, "remove", "BEA").exit_code == 0
    assert editors(data, "list").output == "Ann\n"


def test_what_cannot_be_an_editor_is_refused(data):
    refusals = {
        "The password is empty": editors(data, "add", "Ann"),
        "hold a colon": editors(data, "add", "A:nn", typed="phrase"),
        "no editor named": editors(data, "remove", "Ann"),
    }
    for words, result in refusals.items():
        assert (result.exit_code, words in result.output) == (1, True)
    assert editors(data, "list").output == ""
