"""CHAIN REACTION, by Sid Sackson: as written on 17 June 1965, and as revised on 11 August."""

import math
from collections.abc import Sequence
from itertools import groupby

from archive.engine import Played
from archive.games.chain_reaction.captions import Captions
from archive.games.chain_reaction.position_text import PositionText
from archive.games.chain_reaction.scene import Scene
from archive.games.chain_reaction.state import BREAKS, WHITE, State

# A guess, by the pile's rank as its breaker sees it.
CHANCE_OF_GOAL = (0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.9, 0.3)


class ChainReaction(Captions, PositionText, Scene):
    open_ended = True

    def evaluate(self, position: State, player: int) -> float:
        """The lead, and part of a goal for whoever is about to break a pile near the far end."""
        lead: float = position.score[player] - position.score[1 - player]
        if position.pile:
            rank = position.pile.rank
            chance = CHANCE_OF_GOAL[rank if position.top == WHITE else 7 - rank]
            if not (position.barred and position.top == position.mover):
                lead += chance if position.top == player else -chance
        return math.tanh(lead / max(3, self.target / 2))

    def figures(self, played: Sequence[Played[State]]) -> dict[str, list[float]]:
        turns = [list(turn) for _, turn in groupby(played, lambda each: each.before.mover)]
        goals = [
            sum(each.step in BREAKS and BREAKS[each.step].scorer is not None for each in turn)
            for turn in turns
        ]
        chains = [len(list(run)) for on, run in groupby(played, _in_chain) if on]
        fouls = sum(event.kind == "foul" for each in played for event in self.events(*each))
        return {
            "Goals a turn": [float(count) for count in goals],
            "Share of turns that score": [float(count > 0) for count in goals],
            "Steps a turn": [len(turn) for turn in turns],
            "Longest chain in a game": [max(chains, default=0)],
            "Fouls a game": [fouls],
        }


def _in_chain(played: Played[State]) -> bool:
    """A chain is the breaks and re-entries between one free move and the next."""
    return bool(played.before.pile or played.before.entering)
