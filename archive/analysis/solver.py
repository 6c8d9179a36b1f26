"""Proofs. Nothing here consults an evaluation, and nothing elsewhere proves anything.

There is one question: can this player force a win? An answer is a finite strategy whose every
line ends the game, so it holds however the position was reached, and a cycle cannot supply one.
A deal, a hidden step and the depth limit all answer "unknown".
"""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from archive.analysis.budget import Budget, Spent
from archive.engine import CHANCE, AnyGame, Outcome, Position, Step
from archive.engine.game import Prover

DEEPEST = 200


class Proof(NamedTuple):
    """The result under best play."""

    winner: int | None
    result: str

    @classmethod
    def of(cls, outcome: Outcome) -> "Proof":
        return cls(outcome.winner, outcome.result)

    def value(self, player: int) -> float:
        return 0.0 if self.winner is None else 1.0 if self.winner == player else -1.0


class Solver:
    """Remembers what it has settled, so that one proof helps the next."""

    def __init__(self, game: AnyGame) -> None:
        self.game = game
        # A game for one player has a second side: the game itself.
        self.sides = range(max(2, len(game.players)))
        prover = game.prover()
        self._wins = [_Wins(game, side, prover) for side in self.sides]

    def prove(self, position: Position, budget: Budget) -> Proof | None:
        if outcome := self.game.outcome(position):
            return Proof.of(outcome)
        if is_uncertain(self.game, position):
            return None
        # If the mover is lost, this order needs only one search.
        mover_last = sorted(self.sides, key=lambda side: side == position.mover)
        with suppress(Spent):
            for depth in self._depths():
                answers = []
                for side in mover_last:
                    answers.append(self._wins[side].ask(position, depth, budget))
                    if answers[-1]:
                        return Proof.of(Outcome.win(side, "", "", len(self.sides)))
                # Among three or more, that nobody can force a win does not make a draw.
                if answers == [False, False]:
                    return Proof.of(Outcome.draw("", ""))
        return None

    def keeping_steps(self, position: Position, proof: Proof, budget: Budget) -> list[Step] | None:
        """Every step that keeps a proven result, or None if some step cannot be settled."""
        game, mover = self.game, position.mover
        if proof.value(mover) < 0:
            return sorted(game.legal_steps(position))
        unsettled = {step: game.apply(position, step) for step in game.legal_steps(position)}
        keeping = []
        with suppress(Spent):
            for depth in self._depths():
                for step, after in list(unsettled.items()):
                    keeps = self._keeps(after, mover, proof, depth, budget)
                    if keeps is not None:
                        del unsettled[step]
                    if keeps:
                        keeping.append(step)
                if not unsettled:
                    return sorted(keeping)
        return None

    def line(self, position: Position, proof: Proof) -> list[Step]:
        """The rest of the mover's turn in a proof found here. A loser has none.

        Each step leads to a position that was settled earlier, so the line cannot loop.
        """
        mover = position.mover
        if proof.value(mover) < 0:
            return []
        wins = self._wins[1 - mover if proof.winner is None else mover]
        line = []
        while position.mover == mover and (step := wins.decisive_step(position)):
            line.append(step)
            position = self.game.apply(position, step)
        return line

    def _keeps(
        self, after: Position, mover: int, proof: Proof, depth: int, budget: Budget
    ) -> bool | None:
        if proof.winner is None:
            loses = self._wins[1 - mover].ask(after, depth, budget)
            return None if loses is None else not loses
        wins = self._wins[mover].ask(after, depth, budget)
        rivals = (self._wins[side] for side in self.sides if side != mover)
        if wins is None and any(rival.ask(after, depth, budget) for rival in rivals):
            return False
        return wins

    def _depths(self) -> Iterable[int]:
        # A look at depth 1 finds the steps to positions that are settled already.
        return range(1, DEEPEST + 1) if self.game.open_ended else (1, DEEPEST)


def is_uncertain(game: AnyGame, position: Position) -> bool:
    """Whether the next step is a deal, is hidden, or is made without knowing the position."""
    return position.mover == CHANCE or game.hides(position) or len(game.lookalikes(position)) > 1


class _Wins:
    """Whether one player can force a win against all the others."""

    def __init__(self, game: AnyGame, player: int, prover: Prover[Position] | None) -> None:
        self.game, self.player, self.prover = game, player, prover
        # The answer, with the step that decides it if the mover has one.
        self._settled: dict[Position, tuple[bool, Step | None]] = {}
        self._unknown_to_depth: dict[Position, int] = {}

    def decisive_step(self, position: Position) -> Step | None:
        return self._settled[position][1]

    def ask(self, position: Position, depth: int, budget: Budget) -> bool | None:
        budget.spend()
        game = self.game
        if settled := self._settled.get(position):
            return settled[0]
        if self._unknown_to_depth.get(position, -1) >= depth:
            return None
        if outcome := game.outcome(position):
            return self._settle(position, outcome.winner == self.player)
        if not depth or position.mover == CHANCE or game.hides(position):
            return None
        if self.prover and depth == DEEPEST:
            return self._settle(position, *self.prover(position, self.player, budget.spend))
        return self._try_steps(position, depth, budget)

    def _try_steps(self, position: Position, depth: int, budget: Budget) -> bool | None:
        game = self.game
        wanted = position.mover == self.player
        in_doubt = False
        for step in game.legal_steps(position):
            answer = self.ask(game.apply(position, step), depth - 1, budget)
            if answer is wanted:
                return self._settle(position, wanted, step)
            if answer is None:
                in_doubt = True
                # One defence that outlasts this depth is enough to put off the question.
                if not wanted and game.open_ended:
                    break
        if in_doubt:
            self._unknown_to_depth[position] = depth
            return None
        return self._settle(position, not wanted)

    def _settle(self, position: Position, answer: bool, step: Step | None = None) -> bool:
        return self._settled.setdefault(position, (answer, step))[0]
