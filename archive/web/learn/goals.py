"""What an exercise asks for, which decides the moves that its record does not list."""

import re
from dataclasses import dataclass
from functools import lru_cache
from random import Random

from archive.analysis import judge, play_turn, winning_steps, wins_within
from archive.engine import CHANCE, AnyGame, Position, Step
from archive.engine.words import counted, quoted
from archive.records.problems import EditError
from archive.records.replay import Node

# Positions for one proof, and for one estimate. A visitor can ask for either.
PROOF, ESTIMATE = 20_000, 3000
# A win with no limit is looked for so many turns ahead.
NO_LIMIT = 30
# Values that differ by less than this are as good as each other.
MARGIN = 0.05


class Goal:
    """The record's own moves, and no others."""

    # Whether the engine plays on where the record stops.
    plays_on = False
    # Whether it asks the engine, which is slow work.
    thinks = False
    praise = "That works too."
    miss = "That is legal, but it is not the move to find here."

    def task(self, game: AnyGame, node: Node) -> str:
        """One line on what to do. Where the record has words of its own, it gives way to them."""
        if node.ply.notes:
            return f"{game.mover_name(node.position)} to play" if game.players[1:] else "Your move"
        return game.prompt(node.position)

    def accepts(self, game: AnyGame, tried: Node) -> bool:
        return False

    def refutation(self, game: AnyGame, tried: Node) -> list[Step]:
        return []


class AnyMove(Goal):
    praise = ""

    def accepts(self, game: AnyGame, tried: Node) -> bool:
        return True


class AsGood(Goal):
    """As good as the record's move, and better than its variations, by the engine's estimate."""

    thinks = True
    praise = "That is not the move that the engine chose, but it finds this one as good."
    miss = "The engine sees something better than that."

    def accepts(self, game: AnyGame, tried: Node) -> bool:
        assert tried.parent
        side = game.side_of(tried.turn.mover)
        best, *mistakes = (_values(game, each.position)[side] for each in tried.parent.children)
        value = _values(game, tried.position)[side]
        return value >= best - MARGIN and all(value > each + MARGIN for each in mistakes)


@dataclass(frozen=True)
class Win(Goal):
    turns: int = NO_LIMIT
    plays_on = thinks = True

    @property
    def miss(self) -> str:  # type: ignore[override]
        return f"The engine finds no forced win{self._within} after that."

    @property
    def _within(self) -> str:
        return "" if self.turns == NO_LIMIT else f" in {counted(self.turns, 'turn')}"

    def task(self, game: AnyGame, node: Node) -> str:
        if node.parent:
            return super().task(game, node)
        who = f"{game.mover_name(node.position)} to play and win" if game.players[1:] else "Win"
        return f"{who}{self._within}"

    def accepts(self, game: AnyGame, tried: Node) -> bool:
        assert tried.parent
        left = self._left(game, tried.parent, tried.turn.mover)
        return bool(wins_within(game, position_of(tried.parent), tried.ply.step, left, PROOF))

    def refutation(self, game: AnyGame, tried: Node) -> list[Step]:
        """The rival's turn that escapes, where one step does it."""
        assert tried.position is not None
        player, left = tried.turn.mover, self._left(game, tried, tried.turn.mover)
        if not left or game.outcome(tried.position) or tried.position.mover in (player, CHANCE):
            return []
        deadly = winning_steps(game, tried.position, 1, PROOF // 10) or []
        for step in deadly + sorted(game.legal_steps(tried.position)):
            after = game.apply(tried.position, step)
            if outcome := game.outcome(after):
                if player not in outcome.winners:
                    return [step]
            elif after.mover == player:
                if (wins := winning_steps(game, after, left, PROOF // 10)) == []:
                    return [step]
                if wins is None:
                    break
        return []

    def way(self, game: AnyGame, node: Node) -> Step:
        """A winning step where the record has none: the computer's own choice, if that will do."""
        assert node.position is not None
        left, step = self._left(game, node, node.position.mover), reply(game, node)
        if wins_within(game, node.position, step, left, PROOF):
            return step
        return next(iter(winning_steps(game, node.position, left, PROOF) or ()), step)

    def _left(self, game: AnyGame, node: Node, player: int) -> int:
        """The turns that the player's side still has, counting one that it is in the middle of."""
        side = game.sides[game.side_of(player)]
        movers = [(each.turn.mover, each.position) for each in node.lineage()]
        spent = sum(mover in side and bool(at and at.mover != mover) for mover, at in movers)
        return max(0, self.turns - spent)


def position_of(node: Node) -> Position:
    """An exercise never goes past a step that cannot be played."""
    assert node.position is not None
    return node.position


def read_goal(tag: str) -> Goal:
    words = " ".join(tag.lower().split())
    if found := re.fullmatch(r"win(?: in ([1-9]))?", words):
        return Win(int(found[1] or NO_LIMIT))
    if kind := {"": Goal, "any": AnyMove, "as good": AsGood}.get(words):
        return kind()
    known = "“any”, “as good”, “win”, or “win in” and a number of turns up to 9"
    raise EditError(f"A lesson's Goal tag is {known}, not {quoted(tag)}.")


def reply(game: AnyGame, node: Node) -> Step:
    """The computer's next step. It is always the same one, so that an address keeps its meaning."""
    assert node.position is not None
    history = [each.parent.position for each in node.lineage() if each.parent]
    seen = [position for position in history if position is not None]
    return play_turn(game, node.position, seen, Random(0), seconds=None, nodes=300)[0]


@lru_cache(maxsize=64)
def _values(game: AnyGame, position: Position) -> tuple[float, ...]:
    return tuple(judge(game, position, seconds=None, nodes=ESTIMATE).values)
