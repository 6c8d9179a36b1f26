"""ELECTIONS, by Sid Sackson: lay cards so that your suit carries the rows, columns and sets."""

from collections.abc import Sequence

from archive.engine import CHANCE, Played, Step
from archive.games.elections import measures
from archive.games.elections.captions import Captions
from archive.games.elections.position_text import PositionText
from archive.games.elections.rules import laying
from archive.games.elections.scene import Scene
from archive.games.elections.state import OWNERS, PIPS, SEATS, Table


class Elections(Captions, PositionText, Scene):
    def promising_steps(self, position: Table) -> list[Step]:
        steps = self.legal_steps(position)
        if self.deal_size:
            return steps
        # From a whole pack, each suit's highest and lowest cards are enough to think about.
        suits = [[card for card in position.unlaid if OWNERS[card] == seat] for seat in SEATS]
        cards = {pick(suit, key=PIPS.__getitem__) for suit in suits if suit for pick in (min, max)}
        return [step for step in steps if step.partition("@")[0] in cards]

    def evaluate(self, position: Table, player: int) -> float:
        return measures.evaluate(position, player)

    def figures(self, played: Sequence[Played[Table]]) -> dict[str, list[float]]:
        end = played[-1].after
        *_, second, first = sorted(end.points())
        layings = [each for each in played if each.before.mover != CHANCE]
        return {
            "The winner's points": [first],
            "Share of games that need the tie-break": [float(first == second)],
            "Share of cards laid by their own suit": [
                float(OWNERS[laying(each.step)[0]] == each.before.mover) for each in layings
            ],
        }
