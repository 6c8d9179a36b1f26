import pytest

from archive.records.edit.last_step import append_step, remove_last_step
from archive.records.text.reader import RecordError, read_record
from archive.records.text.writer import write_record

VASSALS = {"game": "vassals", "rules": ""}


def test_the_usual_layout():
    record = read_record("d3d2! {Good. [%csl Rd2]} ({Or} a1b1) e2e3 c2d2 f3e3", **VASSALS)
    head = '[Game "vassals"]\n[Result "*"]\n\n'
    assert write_record(record) == (
        f"{head}1. d3-d2! {{Good. [%csl Rd2]}} ({{Or}} 1. a1-b1) 1... e2-e3 2. c2-d2 f3-e3 *\n"
    )
    assert write_record(record, notes=False) == (
        f"{head}1. d3-d2! (1. a1-b1) 1... e2-e3 2. c2-d2 f3-e3 *\n"
    )


def test_lines_wrap_but_not_inside_a_note():
    note = "{" + "word " * 30 + "end}"
    text = write_record(read_record(f"d3-d2 {note} e2-e3", **VASSALS))
    assert text.splitlines()[-3:] == ["1. d3-d2", note, "1... e2-e3 *"]


@pytest.mark.parametrize(
    ("text", "step", "longer"),
    [
        ("", "d3-d2", "1. d3-d2"),
        ('[red "B"]\r\n', "d3-d2", '[red "B"]\r\n\r\n1. d3-d2\r\n'),
        ("AH – AS {a *} (a1b1) 1-0\n", "e2-e3", "AH – AS {a *} (a1b1) e2-e3 1-0\n"),
        ("d3d2 e2e3 2.", "c2-d2", "d3d2 e2e3 2. c2-d2"),
        ("d3d2 e2e3{a}*", "c2-d2", "d3d2 e2e3{a} 2. c2-d2 *"),
    ],
)
def test_appending_leaves_what_was_typed(text, step, longer):
    assert append_step(text, step, **VASSALS) == longer


def test_undo_detaches_what_was_typed_about_the_step():
    text = remove_last_step("d3d2 {one} 1... e2e3?! {two} (h4g4 {three}) *", **VASSALS)
    assert text.startswith("d3d2 {one} ")
    record = read_record(text, **VASSALS)
    assert [(ply.step, ply.glyph, len(ply.notes)) for ply in record.line] == [("d3-d2", "", 1)]
    assert [(note.text, note.was_on) for note in record.detached_notes] == [
        ("two", "1... e2e3"),
        ("(h4g4 {three})", "1... e2e3"),
    ]


def test_undo_takes_back_a_step_that_fails_and_stops_at_the_start():
    assert remove_last_step("d3-d2 oops", **VASSALS) == "d3-d2"
    assert remove_last_step("{hello}", **VASSALS) == "{hello}"


def test_a_text_with_no_clear_end_is_refused():
    with pytest.raises(RecordError, match="never closed"):
        append_step("d3-d2 {half a note", "e2-e3", **VASSALS)
