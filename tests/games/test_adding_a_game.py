"""The guide's example, added to a copy of the project just as the guide says."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
GUIDE = (ROOT / "docs" / "adding-a-game.md").read_text(encoding="utf-8")
# A heading that is a path, and the first block of code under it.
FILES = dict(re.findall(r"^### `(\S+)`$.*?^```\w+\n(.*?)^```$", GUIDE, re.MULTILINE | re.DOTALL))
CONTRACT = "tests/games/test_contract.py"
CHECK_SAMPLE = """
import json
from archive.bundled import SAMPLES
from archive.records.text.reader import read_records
from archive.records.report import check_report

(sample,) = SAMPLES.glob("crossroads/*.txt")
print(json.dumps(check_report(next(read_records(sample.read_text(encoding="utf-8"))))))
"""


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    """Runs Python in the copy, and gives what it printed."""
    copy = tmp_path_factory.mktemp("project")
    for folder in ("archive", "records/journal"):
        shutil.copytree(ROOT / folder, copy / folder)
    kept = {name: (ROOT / name).read_text("utf-8") for name in ("pyproject.toml", CONTRACT)}
    for name, text in (kept | FILES).items():
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        (copy / name).write_text(text, encoding="utf-8")

    def run(*arguments):
        done = subprocess.run(
            [sys.executable, *arguments], cwd=copy, capture_output=True, text=True, check=False
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run


def test_the_example_is_a_module_a_data_file_and_a_sample_and_is_not_in_the_archive():
    assert [Path(name).suffix for name in FILES] == [".py", ".toml", ".txt"]
    assert not any((ROOT / name).exists() for name in FILES)


def test_the_contract_suite_picks_it_up_and_it_passes(python):
    printed = python("-m", "pytest", "-v", CONTRACT, "-k", "crossroads")
    checks = re.findall(r"^def (test_\w+)", (ROOT / CONTRACT).read_text("utf-8"), re.MULTILINE)
    assert set(re.findall(r"::(test_\w+)\[.*<crossroads.* PASSED", printed)) == set(checks)


def test_its_sample_is_read_to_a_result_for_three(python):
    report = json.loads(python("-c", CHECK_SAMPLE))
    assert (report["error"], report["warnings"], report["result"]) == (None, [], "0-0-1")
