"""Estimates: alpha-beta search, one turn deeper each time, with everyone against the mover.

Depth counts whole turns. Were it steps, a player could push bad news out of sight by dawdling.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from heapq import heappop, heappush
from math import inf
from typing import NamedTuple

from archive.analysis.budget import Budget, Spent
from archive.engine import CHANCE, AnyGame, Position, Step

Line = tuple[Step, ...]

DEEPEST = 40
# A finished game outweighs any evaluation, and a sooner one a later.
DECIDED = 2.0
# Only a proof is worth 1.
SUREST = 0.99
# Between turns that come to the same in the end, prefer the one that gains at once, or is shorter.
HASTE = 0.1
STEP_COST = 0.001
# How many positions to visit in listing turns of several steps: the mover's, and each reply.
OWN_TURN_NODES = 4000
REPLY_NODES = 250


class Estimate(NamedTuple):
    # The rest of the mover's turn, or as much of it as he can foresee.
    line: Line
    # Between -1 and 1, for the mover.
    value: float


@dataclass
class _Candidate:
    line: Line
    # Where it may lead. A mover who cannot see everything allows for the worst of several.
    ends: list[Position]
    bonus: float = 0.0
    value: float = -inf


def estimate(
    game: AnyGame,
    position: Position,
    budget: Budget,
    seen: Collection[Position] = (),
    whim: Callable[[], float] = float,
) -> Estimate:
    """The best turn found. It avoids positions in `seen`, and `whim` is added to each turn's value.

    One turn's depth is always searched, whatever the budget.
    """
    return _Search(game, position.mover, budget).run(position, {position, *seen}, whim)


def after_line(game: AnyGame, position: Position, line: Collection[Step]) -> list[Position]:
    """The position after each step."""
    return [position := game.apply(position, step) for step in line]


class _Search:
    def __init__(self, game: AnyGame, player: int, budget: Budget) -> None:
        self.game, self.player, self.budget = game, player, budget
        # The steps that have refuted others are tried first.
        self.merits: list[Counter[Step]] = [Counter() for _ in game.players]
        self.saw_every_end = False

    def run(self, position: Position, seen: set[Position], whim: Callable[[], float]) -> Estimate:
        candidates = self._candidates(position, seen)
        for each in candidates:
            each.value = min(self._static(end, 0) for end in each.ends)
            each.bonus = whim() + HASTE * each.value - STEP_COST * len(each.line)
        candidates.sort(key=lambda each: each.value + each.bonus, reverse=True)
        with suppress(Spent):
            for depth in range(1, DEEPEST):
                if self.saw_every_end or abs(candidates[0].value) >= DECIDED:
                    break
                self._deepen(candidates, depth)
        return Estimate(candidates[0].line, max(-SUREST, min(SUREST, candidates[0].value)))

    def _candidates(self, position: Position, seen: set[Position]) -> list[_Candidate]:
        game = self.game
        # Sorted, so that not even their order tells which is the true one.
        worlds = sorted(game.lookalikes(position), key=game.write_position)
        if len(worlds) == 1:
            allowance = self.budget.part(0.6, OWN_TURN_NODES)
            for avoided in (seen, ()):
                if turns := list(self._turns(position, allowance, avoided)):
                    return [_Candidate(line, [end]) for line, end in turns]
        # The mover must see what one step brings, or else is caught in a turn that has no end.
        return [
            _Candidate((step,), [game.apply(world, step) for world in worlds])
            for step in game.legal_steps(worlds[0])
        ]

    def _deepen(self, candidates: list[_Candidate], depth: int) -> None:
        """Keeps the best so far in front, so that being cut short loses nothing."""
        self.saw_every_end = True
        best = -inf
        for index, each in enumerate(list(candidates)):
            floor = best - each.bonus
            each.value = min(self._value(end, depth, floor, inf) for end in each.ends)
            if each.value > floor and each.value + each.bonus > best:
                best = each.value + each.bonus
                candidates.insert(0, candidates.pop(index))

    def _value(self, position: Position, depth: int, floor: float, ceiling: float) -> float:
        if not depth or position.mover == CHANCE or self.game.outcome(position):
            return self._static(position, depth)
        mine = position.mover == self.player
        values = []
        for line, end in self._turns(position, self.budget.part(1, REPLY_NODES)):
            self.budget.check()
            value = self._value(end, depth - 1, floor, ceiling)
            values.append(value)
            if mine:
                floor = max(floor, value)
            else:
                ceiling = min(ceiling, value)
            if floor >= ceiling:
                self.merits[position.mover][line[0]] += depth * depth
                break
        else:
            # A list of turns that was cut short by the whole budget is not to be trusted.
            self.budget.check()
        # With no turn at all, the mover is caught in a loop.
        return max(values, default=0.0) if mine else min(values, default=0.0)

    def _static(self, position: Position, depth_left: int) -> float:
        outcome = self.game.outcome(position)
        if outcome is None:
            self.saw_every_end &= position.mover == CHANCE
            return self.game.evaluate(position, self.player)
        if outcome.winner is None:
            return 0.0
        return (DECIDED + depth_left) * (1 if outcome.winner == self.player else -1)

    def _turns(
        self, start: Position, allowance: Budget, seen: Collection[Position] = ()
    ) -> Iterator[tuple[Line, Position]]:
        """Ways to finish the mover's turn without repeating a position, the most promising first.

        Every turn of one step is listed. Longer ones are, until the allowance is spent.
        """
        game, mover = self.game, start.mover
        merit = self.merits[mover]
        unfinished: list[tuple[float, Line, Position]] = [(0.0, (), start)]
        visited, found = {start}, False
        while unfinished and not (found and allowance.is_spent):
            _, line, position = heappop(unfinished)
            for step in sorted(game.legal_steps(position), key=lambda step: -merit.get(step, 0)):
                allowance.charge()
                after = game.apply(position, step)
                if after in visited or after in seen:
                    continue
                visited.add(after)
                if after.mover != mover or game.outcome(after):
                    found = True
                    yield (*line, step), after
                else:
                    promise = game.evaluate(after, mover) - STEP_COST * len(line)
                    heappush(unfinished, (-promise, (*line, step), after))
