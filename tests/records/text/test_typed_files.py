import json
from pathlib import Path

import pytest

from archive.records.report import check_report
from archive.records.text.decoding import decode
from archive.records.text.reader import read_record, read_records

TYPED = Path(__file__).parent / "typed"
EXPECTED = json.loads((TYPED / "expected.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", EXPECTED)
def test_typed_file(name):
    readings = read_records(decode((TYPED / name).read_bytes()))
    for reading, expected in zip(readings, EXPECTED[name], strict=True):
        report = json.loads(json.dumps(check_report(reading)))
        assert report["warnings"] == []
        for key, value in ({"error": None} | expected).items():
            if isinstance(value, dict):
                assert report[key].items() >= value.items()
            else:
                assert report[key] == value


@pytest.mark.parametrize(
    ("name", "steps", "result"),
    [
        ("appendix_E_game1", 36, "0-1"),
        ("appendix_F_game1_incomplete", 36, "*"),
        ("appendix_F_game2", 39, "1-0"),
        ("shortest_game", 9, "1-0"),
    ],
)
def test_real_games_in_their_bare_form(shared, name, steps, result):
    text = decode((shared / "cases" / "loa-games" / f"{name}.txt").read_bytes())
    record = read_record(text, game="lines-of-action")
    assert (len(record.line), record.result) == (steps, result)
