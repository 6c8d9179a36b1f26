"""The board at one step, with its caption, as the replay and the entry form both show it."""

from collections.abc import Iterable
from dataclasses import dataclass

from markupsafe import Markup

from archive.engine import Step
from archive.records.model import Drawing
from archive.records.replay import Node, Replay
from archive.web.board import drawing, frames


@dataclass
class Panel:
    replay: Replay
    node: Node

    @property
    def heading(self) -> str:
        return frames.heading(self.node)

    @property
    def caption(self) -> list[tuple[str, str]]:
        return frames.caption(self.replay, self.node)

    @property
    def position_text(self) -> str:
        position = frames.on_show(self.node).position
        return drawing.describe([] if position is None else self.replay.game.pieces(position))

    def board(self, drawings: Iterable[Drawing] = (), *, standalone: bool = False) -> Markup:
        return drawing.draw_board(
            self.replay.game,
            frames.on_show(self.node).position,
            label="" if standalone else "The board. The position is also given as text.",
            touched=frames.touched(self.replay, self.node),
            drawings=drawings,
            clickable=not standalone,
            standalone=standalone,
        )

    @property
    def choices(self) -> list[tuple[Step, str]]:
        """The legal steps, each with the spots to click."""
        game, position = self.replay.game, self.node.position
        steps = [] if position is None else game.legal_steps(position)
        # The length comes first so that 10 follows 9.
        ordered = sorted(steps, key=lambda step: (len(step), step))
        return [(step, " ".join(game.path(position, step))) for step in ordered]
