"""How a position looks, and how a step is clicked."""

from collections.abc import Sequence
from functools import cache

from archive.engine import Step
from archive.engine.dots import Segment, ends_of, line_between
from archive.engine.layout import LINE_HEIGHT
from archive.engine.scene import Board, Counter, Pencil, Piece, edge_spot, lay
from archive.engine.words import counted, listed
from archive.games.three.hexagon import BOARD, SPOTS
from archive.games.three.rules import Rules
from archive.games.three.state import Table


class Scene(Rules):
    def board(self) -> Board:
        return BOARD

    def pieces(self, position: Table) -> list[Piece]:
        pieces = []
        for player, (name, colour) in enumerate(zip(self.players, self.colours, strict=True)):
            pieces += [_toothpick(space, colour) for space in sorted(position.picks[player])]
            threes = position.threes(player)
            ring = Pencil("", "square" if player else "circle", colour, True, f"{name}'s three")
            pieces += [lay(BOARD.spots[at], ring) for at in threes]
            hand = f"{counted(position.in_hand(player), 'pick')} in hand"
            text = f"{name} · {counted(len(threes), 'three')} · "
            text += "out" if player in position.out else hand
            y = LINE_HEIGHT // 2 if player else BOARD.height - LINE_HEIGHT // 2
            line = Counter(text, 34, player == position.mover, colour)
            pieces.append(Piece("", BOARD.width // 2, y, line))
        return pieces

    def prompt(self, position: Table) -> str:
        if position.due:
            other = self.players[1 - position.mover]
            return f"Take one of {other}'s picks at {listed(position.due, 'or')}"
        if position.in_hand(position.mover) == 1:
            return "Lay your last pick"
        return "Lay your second pick" if position.laid else "Lay the first of two picks"

    def path(self, position: Table, step: Step) -> tuple[str, ...]:
        return (edge_spot(*ends_of(step)),)

    def paths(self, position: Table, step: Step) -> list[tuple[str, ...]]:
        return [self.path(position, step), ends_of(step), ends_of(step)[::-1]]

    def step_meant(self, position: Table, spots: Sequence[str]) -> Step | None:
        dots = SPOTS.get(spots[-1], spots) if spots else ()
        return super().step_meant(position, dots) if len(dots) == 2 else None


@cache
def _toothpick(space: Segment, colour: str) -> Piece:
    one, other = (BOARD.spots[at] for at in space)
    return line_between(one, other, colour, spot=edge_spot(*space), toothpick=True)
