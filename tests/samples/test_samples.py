"""What is asked of every sample, and of the collection."""

import pytest

from archive.bundled import SAMPLES
from archive.games import all_games
from archive.records.text.reader import read_record, read_records
from archive.records.text.writer import write_record
from tests.samples.positions import FILES, replay_of

JUNE, AUGUST = "1965-06-17", "1965-08-11"
FEWEST = {"vassals": 3, "chain-reaction": 4}

every_sample = pytest.mark.parametrize("sample", FILES)


def notes_of(sample):
    replay = replay_of(sample)
    return replay.record.record_notes + [note for node in replay.nodes for note in node.ply.notes]


def samples_of(slug):
    return [sample for sample in FILES if sample.startswith(f"{slug}/")]


def test_no_two_samples_of_a_game_share_a_number():
    assert sorted(FILES.values()) == sorted(SAMPLES.glob("*/*"))


@every_sample
def test_reads_without_a_warning_as_its_folders_game(sample):
    (reading,) = read_records(FILES[sample].read_text(encoding="utf-8"))
    assert (reading.error, reading.warnings) == (None, [])
    assert reading.record.slug == FILES[sample].parent.name
    assert not reading.record.as_written


@every_sample
def test_says_who_made_it(sample):
    tags = replay_of(sample).record.tags
    assert tags["Origin"] == "sample"
    assert tags["Source"].startswith("Made for this archive.")
    assert "engine" in tags["Source"] or "composed" in tags["Source"]
    assert "model-written" in tags["Source"]
    assert {note.author for note in notes_of(sample)} == {"Sackson Archive (model-written)"}


@every_sample
def test_has_a_title_but_no_player_date_or_place(sample):
    assert set(replay_of(sample).record.tags) == {"Title", "Origin", "Source"}


@every_sample
def test_opens_and_closes_with_a_note(sample):
    line = replay_of(sample).main_line
    assert line[0].ply.notes
    assert line[-1].ply.notes


@every_sample
def test_draws_only_on_spots_that_exist(sample):
    spots = {cell.spot for cell in replay_of(sample).game.board().cells} - {""}
    drawings = [drawing for note in notes_of(sample) for drawing in note.drawings]
    assert {drawing.origin for drawing in drawings} <= spots
    assert {drawing.target for drawing in drawings if drawing.target} <= spots
    # A malformed command would stay in the text.
    assert not [note.text for note in notes_of(sample) if "[%" in note.text]


@every_sample
def test_survives_export_and_import(sample):
    record = replay_of(sample).record
    assert read_record(write_record(record)) == record


@pytest.mark.parametrize("slug", all_games())
def test_each_game_has_enough_and_leads_with_a_whole_lesson(slug):
    assert len(samples_of(slug)) >= FEWEST.get(slug, 2)
    first = replay_of(f"{slug}/1")
    assert not first.record.position
    assert first.outcome(first.main_line[-1])
    assert len(notes_of(f"{slug}/1")) >= 8


@pytest.mark.parametrize(
    ("version", "kind", "clause"),
    [
        (JUNE, "goal", "6"),
        (JUNE, "re-entry", "8"),
        (JUNE, "hand-over", "5"),
        (JUNE, "foul", "10"),
        (JUNE, "foul", "11"),
        (JUNE, "put back", "12"),
        (AUGUST, "goal", "6"),
        (AUGUST, "re-entry", "C"),
        (AUGUST, "hand-over", "5"),
        (AUGUST, "barred", "B"),
        (AUGUST, "foul", "F"),
        (AUGUST, "put back", "F"),
    ],
)
def test_chain_reaction_has_a_note_on_each_event(version, kind, clause):
    assert (kind, clause) in {
        (event.kind, event.clause)
        for replay in map(replay_of, samples_of("chain-reaction"))
        if replay.game.options["version"] == version
        for node in replay.main_line
        if node.ply.notes
        for event in replay.events(node)
    }


@pytest.mark.parametrize("sample", samples_of("chain-reaction"))
def test_chain_reaction_owns_up_to_its_start_and_its_target(sample):
    replay = replay_of(sample)
    opening, target = replay.record.start_notes[0].text, replay.game.options["target"]
    assert "our reconstruction" in opening
    assert target == "10" or f"to {target} points instead of 10" in opening


def test_the_first_turn_win_is_the_reference_one(shared):
    reference = read_record((shared / "cases" / "first-turn-win.txt").read_text(encoding="utf-8"))
    record = replay_of("chain-reaction/5").record
    assert record.rules == reference.rules
    assert [ply.step for ply in record.line] == [ply.step for ply in reference.line]
