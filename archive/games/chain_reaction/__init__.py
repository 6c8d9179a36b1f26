"""CHAIN REACTION, by Sid Sackson: as written on 17 June 1965, and as revised on 11 August."""

from collections.abc import Sequence

from archive.engine import Event, Fields, Played, Step
from archive.engine.scene import Board, Piece
from archive.games.chain_reaction import captions, measures, position_text, scene
from archive.games.chain_reaction.rules import Rules
from archive.games.chain_reaction.state import BREAKS, NAMES, State


class ChainReaction(Rules):
    kit = position_text.KIT
    open_ended = True

    def events(self, before: State, step: Step, after: State) -> list[Event]:
        return captions.events(self, before, step, after)

    def fields(self, position: State) -> dict[str, object]:
        return position_text.fields(position)

    def build(self, mover: int, fields: Fields) -> State:
        return position_text.build(self, mover, fields)

    def verify(self, position: State) -> None:
        position_text.verify(self, position)

    def search_key(self, position: State) -> str:
        """Where a scoring piece waits changes nothing."""
        mover, pieces, pile, top, score, held, entering, barred, steps = position
        return str((mover, pieces, pile, top, score, held, bool(entering), barred, steps))

    def board(self) -> Board:
        return scene.board(self)

    def pieces(self, position: State) -> list[Piece]:
        return scene.pieces(self, position)

    def motions(self, position: State, step: Step) -> list[tuple[str, str]]:
        if laid := BREAKS.get(step):
            return [(step[:2], NAMES[laid.near]), (step[:2], step[3:])]
        if position.entering:
            return [(position.entering, step[1:])]
        return super().motions(position, step)

    def evaluate(self, position: State, player: int) -> float:
        return measures.evaluate(self, position, player)

    def figures(self, played: Sequence[Played[State]]) -> dict[str, list[float]]:
        return measures.figures(self, played)
