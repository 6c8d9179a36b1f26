"""The board at one step, with its caption, as the replay and the entry form both show it."""

from collections.abc import Iterable
from dataclasses import dataclass

from markupsafe import Markup

from archive.records.model import Drawing
from archive.records.replay import Node, Replay
from archive.web.board import drawing, frames, picker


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
    def choices(self) -> picker.Choices:
        return picker.choices(self.replay.game, self.node.position)
