"""Where a grid's squares are in a scene."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from archive.engine.grid import Grid
from archive.engine.scene import Board, Cell, Counter, Label, Piece, Shape, Stack, Tone

# Room for the coordinates.
MARGIN = 40
# Room for a player's line of text.
LINE_HEIGHT = 60


@dataclass(frozen=True, eq=False)
class Layout:
    grid: Grid
    left: int = MARGIN
    top: int = MARGIN
    cell_width: int = 100
    cell_height: int = 100
    # Room between the grid and the letters of its files.
    gap: int = 0

    @property
    def right(self) -> int:
        return self.left + self.grid.files * self.cell_width

    @property
    def bottom(self) -> int:
        return self.top + self.grid.ranks * self.cell_height

    def x(self, file: int) -> int:
        return self.left + file * self.cell_width + self.cell_width // 2

    def y(self, rank: int) -> int:
        return self.bottom - rank * self.cell_height - self.cell_height // 2

    def centre(self, square: int) -> tuple[int, int]:
        return self.x(self.grid.file(square)), self.y(self.grid.rank(square))

    def chequered(self, square: int) -> Tone:
        return "light" if (self.grid.file(square) + self.grid.rank(square)) % 2 else "dark"

    def cells(self, tone: Tone | Callable[[int], Tone]) -> tuple[Cell, ...]:
        return tuple(
            Cell(
                name,
                *self.centre(square),
                self.cell_width,
                self.cell_height,
                tone(square) if callable(tone) else tone,
            )
            for name, square in self.grid.index.items()
        )

    def labels(self, below: int = 0) -> tuple[Label, ...]:
        """Ranks at the left and files underneath, `below` further down than usual."""
        files, ranks = range(self.grid.files), range(self.grid.ranks)
        foot = self.bottom + self.gap + below + MARGIN // 2
        return (
            *(Label(self.grid.names[file][0], self.x(file), foot) for file in files),
            *(Label(str(rank + 1), self.left - MARGIN // 2, self.y(rank)) for rank in ranks),
        )

    def piece(self, square: int, shape: Shape) -> Piece:
        return Piece(self.grid.names[square], *self.centre(square), shape)

    # A replay asks for the same few pieces over and over, and a game's one Layout lives for ever.
    @lru_cache(maxsize=8192)  # noqa: B019
    def stack(self, square: int, *colours: str) -> Piece:
        """One checker or more, bottom first."""
        return self.piece(square, Stack(colours))

    def board(self, tone: Tone | Callable[[int], Tone]) -> Board:
        """The grid and its coordinates, with room underneath for a player's line."""
        height = self.bottom + self.gap + MARGIN + LINE_HEIGHT
        return Board(self.right + MARGIN, height, self.cells(tone), labels=self.labels())

    def player_lines(self, texts: Sequence[str], colours: Sequence[str], mover: int) -> list[Piece]:
        """The first player's text at the foot and the second's at the top, the mover's strong."""
        middle = (self.left + self.right) // 2
        heights = (self.bottom + self.gap + MARGIN + LINE_HEIGHT // 2, LINE_HEIGHT // 2)
        return [
            Piece("", middle, y, Counter(text, strong=player == mover, colour=colour))
            for player, (text, colour, y) in enumerate(zip(texts, colours, heights, strict=True))
        ]
