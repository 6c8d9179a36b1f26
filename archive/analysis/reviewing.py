"""Reviewing a whole game: how it swung, and the steps at which it turned."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from archive.analysis.budget import Budget
from archive.analysis.judgement import guess
from archive.analysis.search import Line, after_line
from archive.analysis.solver import Proof, Solver, is_uncertain
from archive.engine import AnyGame, Position, Step

NODES = 1_500_000
SECONDS = 18.0
# The share of the budget that may go on carrying proofs further back, and of that, on any one.
PROVING = 0.5
ONE_PROOF = 0.3
# A fall in the mover's value that is worth a remark, and how many such to look into.
LARGE_SWING = 0.18
MOST_SWINGS = 8


class Cancelled(Exception):
    """The review was called off."""


@dataclass(frozen=True)
class Remark:
    # Steps count from 1.
    step: int
    text: str
    # To be played in place of that step.
    better: tuple[Step, ...]
    proven: bool


@dataclass(frozen=True)
class Review:
    """`values` and `results` are indexed by step number, so they begin with the start."""

    # From -1 to 1, for the first player.
    values: tuple[float, ...]
    # The result under best play, where that is proven.
    results: tuple[str | None, ...]
    remarks: tuple[Remark, ...]

    def as_json(self) -> dict[str, Any]:
        remarks = [asdict(each) | {"better": list(each.better)} for each in self.remarks]
        return {"values": list(self.values), "results": list(self.results), "remarks": remarks}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Review":
        remarks = (Remark(**each | {"better": tuple(each["better"])}) for each in data["remarks"])
        return cls(tuple(data["values"]), tuple(data["results"]), tuple(remarks))


def review(
    game: AnyGame,
    start: Position,
    steps: Sequence[Step],
    *,
    progress: Callable[[int, int], None] = lambda done, total: None,
    cancelled: Callable[[], bool] = lambda: False,
    seconds: float | None = SECONDS,
    nodes: int | None = NODES,
) -> Review:
    """Raises IllegalStep for a step that cannot be played, and Cancelled when told to stop."""
    reviewer = _Reviewer(game, start, steps, Budget(nodes, seconds), cancelled)
    numbers = range(len(steps) + 1)
    # Backwards, so that each proof builds on those of the positions after it.
    for done, number in enumerate(reversed(numbers)):
        progress(done, len(numbers))
        reviewer.assess(number)
    remarks = sorted(reviewer.remarks(), key=lambda remark: remark.step)
    progress(len(numbers), len(numbers))
    return Review(
        tuple(round(reviewer.values[number], 3) for number in numbers),
        tuple(proof.result if (proof := reviewer.proofs.get(n)) else None for n in numbers),
        tuple(remarks),
    )


class _Reviewer:
    def __init__(
        self,
        game: AnyGame,
        start: Position,
        steps: Sequence[Step],
        budget: Budget,
        cancelled: Callable[[], bool],
    ) -> None:
        self.game, self.steps, self.budget, self.cancelled = game, steps, budget, cancelled
        self.positions = [start]
        for step in steps:
            self.positions.append(game.play(self.positions[-1], step))
        self.solver, self.proving = Solver(game), budget.part(PROVING)
        self.proofs: dict[int, Proof] = {}
        self.values: dict[int, float] = {}
        self.lines: dict[int, Line] = {}

    def assess(self, number: int) -> None:
        position = self.positions[number]
        share = self._share(number + 1 + MOST_SWINGS)
        proof = self.solver.prove(position, self.budget.part(share / 5))
        # While the proofs keep coming, the next is worth more than its even share.
        if not proof and (number + 1 in self.proofs or number == len(self.steps)):
            proof = self.solver.prove(position, self.proving.part(ONE_PROOF))
        if proof:
            self.proofs[number], self.values[number] = proof, proof.value(0)
            if number < len(self.steps):
                self.lines[number] = tuple(self.solver.line(position, proof))
        elif self.budget.is_spent:
            self.values[number] = self.game.evaluate(position, 0)
        else:
            part = self.budget.part(share)
            self.lines[number], self.values[number] = guess(self.game, position, part)

    def remarks(self) -> list[Remark]:
        remarks, swings = [], []
        for number, step in enumerate(self.steps, 1):
            before, after = self.proofs.get(number - 1), self.proofs.get(number)
            line = self.lines.get(number - 1)
            if not line or line[0] == step or is_uncertain(self.game, self.positions[number - 1]):
                continue
            if before and after and before != after:
                remarks.append(self._proven_remark(number, before, after))
            elif self._loss(number, self.values[number - 1]) >= LARGE_SWING:
                swings.append(number)
        swings.sort(key=lambda number: -self._loss(number, self.values[number - 1]))
        confirmed = filter(self._holds_up, swings[:MOST_SWINGS])
        return remarks + [self._estimated_remark(number) for number in confirmed]

    def _share(self, searches_left: int) -> float:
        """What the next search may spend. Asking is also the moment to notice a cancellation."""
        if self.cancelled():
            raise Cancelled
        return 1 / searches_left

    def _loss(self, number: int, otherwise: float) -> float:
        """How much worse a step left its player than the value that he could have had."""
        fall = otherwise - self.values[number]
        if self.positions[number - 1].mover == 0:
            return fall
        return -fall if len(self.game.players) == 2 else 0.0

    def _holds_up(self, number: int) -> bool:
        """Whether the suggestion is still much better when looked at as closely as the step."""
        if number - 1 in self.proofs:
            return True
        part = self.budget.part(self._share(MOST_SWINGS))
        end = after_line(self.game, self.positions[number - 1], self.lines[number - 1])[-1]
        proof = self.solver.prove(end, part.part(1 / 5))
        value = proof.value(0) if proof else guess(self.game, end, part)[1]
        return self._loss(number, value) >= LARGE_SWING

    def _proven_remark(self, number: int, before: Proof, after: Proof) -> Remark:
        line, kept = self.lines[number - 1], "draw" if before.winner is None else "win"
        text = (
            f"With best play this was {self._told(before)}, but after {self.steps[number - 1]} it "
            f"is {self._told(after)}. The {kept} is kept by {' '.join(line)}."
        )
        return Remark(number, text, line, proven=True)

    def _estimated_remark(self, number: int) -> Remark:
        step, line = self.steps[number - 1], self.lines[number - 1]
        player = self.game.mover_name(self.positions[number - 1])
        if before := self.proofs.get(number - 1):
            advice = f"It has proven {self._told(before)} after {' '.join(line)}."
        else:
            advice = f"It prefers {' '.join(line)}."
        text = f"By the engine's estimate, {player} loses ground with {step}. {advice}"
        if after := self.proofs.get(number):
            text += f" After {step}, it has proven {self._told(after)}."
        return Remark(number, text, line, proven=False)

    def _told(self, proof: Proof) -> str:
        if proof.winner is None:
            return "a draw"
        players = self.game.players
        return f"a win for {players[proof.winner]}" if proof.winner < len(players) else "a loss"
