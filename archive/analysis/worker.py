"""The engine in a process of its own, so that thinking never holds up the program that asked.

The question goes in as JSON. Each line that comes out is progress, and the last is the answer.
"""

import json
import os
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from random import Random
from typing import Any, Literal

from archive.analysis.hints import hint
from archive.analysis.judgement import judge
from archive.analysis.player import STRENGTHS, play_turn
from archive.analysis.reviewing import review
from archive.engine import AnyGame, Step
from archive.games import load_game

# With the time that the process takes to start, about a second.
SECONDS = 0.8

Task = Literal["judge", "turn", "hint", "review"]


class Job:
    """A question about the position after some steps. `start` is a Position tag's text.

    A `turn` is played at one of the `STRENGTHS`.
    """

    def __init__(
        self,
        task: Task,
        game: AnyGame,
        start: str,
        steps: Sequence[Step],
        strength: str = "hard",
    ) -> None:
        self.progress = 0.0
        question = [task, game.slug, dict(game.options), start, list(steps), strength]
        self._question = json.dumps(question)
        # -P keeps a folder named `archive` in the working directory from being imported instead.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            env=os.environ
            | {"PYTHONPATH": os.pathsep.join([str(Path(__file__).parents[2]), *sys.path])},
        )
        # At once, since starting up is most of the work of a short question. Windows has no way.
        with suppress(AttributeError, OSError):
            os.setpriority(os.PRIO_PROCESS, self._process.pid, 10)

    def wait(self) -> Any:
        """The answer, or None if the job was cancelled or failed."""
        answer = None
        try:
            with self._process as process:
                assert process.stdin
                assert process.stdout
                with process.stdin:
                    process.stdin.write(self._question)
                for line in process.stdout:
                    self.progress, answer = json.loads(line)
        except (BrokenPipeError, json.JSONDecodeError):
            return None
        return answer

    def cancel(self) -> None:
        self._process.terminate()


def _tell(progress: float, answer: object = None) -> None:
    print(json.dumps([progress, answer]), flush=True)


def _answer(
    task: str, slug: str, rules: dict[str, str], start: str, steps: list[Step], strength: str
) -> object:
    game = load_game(slug, rules)
    history = [game.read_position(start) if start else game.start()]
    if task == "review":
        return review(game, history[0], steps, progress=lambda done, of: _tell(done / of)).as_json()
    for step in steps:
        history.append(game.apply(history[-1], step))
    position = history.pop()
    if task == "turn":
        _, _, nodes, slips = STRENGTHS[strength]
        return play_turn(
            game, position, history, Random(), seconds=SECONDS, nodes=nodes, slips=slips
        )
    if task == "hint":
        return asdict(hint(game, position, seconds=SECONDS, history=history))
    return asdict(judge(game, position, seconds=SECONDS, history=history))


if __name__ == "__main__":
    _tell(1, _answer(*json.load(sys.stdin)))
