import pytest

from archive.records.text.reader import RecordError, read_record, read_records

CLEAN = '[Game "vassals"]\n[Date "1965.06.17"]\n\n1. d3-d2 e2-e3 *\n'


@pytest.mark.parametrize(
    "pasted",
    [
        f"```\n{CLEAN}```",
        f"```pgn\n{CLEAN}```\n".replace("\n", "\r\n"),
        f"  ~~~text\n{CLEAN.replace(' *', '')}  ~~~\n",
        '[Game "vassals"]\n[Date "１９６５.０６.１７"]\n\n１．　d３-d２ ｅ２－ｅ３ ＊\n',
    ],
)
def test_fences_and_full_width_characters_are_read_as_if_clean(pasted):
    assert read_record(pasted) == read_record(CLEAN)


def test_each_record_may_have_its_own_fence():
    readings = list(read_records(f"```\n{CLEAN}```\n\n```\n{CLEAN}```\n"))
    assert [(each.line, each.record) for each in readings] == [
        (2, read_record(CLEAN)),
        (9, read_record(CLEAN)),
    ]


def test_notes_and_tags_keep_theirs():
    record = read_record('```\n[Game "vassals"]\n[Title "第１局"]\nd３-d2 {１\n```\nx}\n```')
    assert record.tags["Title"] == "第１局"
    assert record.line[0].notes[0].text == "１\n```\nx"


def test_a_step_beside_a_fence_is_never_dropped():
    with pytest.raises(RecordError, match="Line 3"):
        read_record('[Game "vassals"]\nd3-d2\n``` e2e3')
