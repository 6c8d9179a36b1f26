"""A rectangular board."""

import re
from collections.abc import Iterable
from functools import lru_cache

from archive.engine.errors import UnreadableStep
from archive.engine.notation import as_move
from archive.engine.squares import Square, Squares

# What the FOCUS board lacks, of eight squares by eight.
FOCUS_CORNERS = "a1 b1 a2 g1 h1 h2 a7 a8 b8 g8 h8 h7"


class Grid:
    def __init__(self, files: int, ranks: int, missing: str = "") -> None:
        """`missing` names, apart by spaces, the squares that are cut away."""
        self.files, self.ranks = files, ranks
        # By number, with those that are cut away.
        self.places = [Square(number, self) for number in range(files * ranks)]
        self.index = {each.name: each for each in self.places if each.name not in missing.split()}
        self.at = {(square.file, square.rank): square for square in self.index.values()}
        self.squares, self.nowhere = self.set(self.index.values()), Squares(self)
        self.around_bits = [square.around.bits for square in self.places]
        self._first_file, self._last_file = self.file(0).bits, self.file(files - 1).bits

    def set(self, squares: Iterable[Square]) -> Squares:
        return Squares(self, sum({square.bits for square in squares}))

    def named(self, names: str) -> Squares:
        """The squares named, apart by spaces."""
        return self.set(self.index[name] for name in names.split())

    def file(self, file: int) -> Squares:
        return self.set(square for square in self.squares if square.file == file)

    def rank(self, rank: int) -> Squares:
        return self.set(square for square in self.squares if square.rank == rank)

    def read(self, name: str) -> Square:
        if name not in self.index:
            raise UnreadableStep(f"{name} is not on the board")
        return self.index[name]

    # Records name the same few steps over and over.
    @lru_cache(maxsize=16384)  # noqa: B019
    def read_move(self, word: str) -> tuple[Square, Square] | None:
        """The two squares of a move, however it is typed; None for a word of another shape."""
        names = as_move(word)
        return (self.read(names[0]), self.read(names[1])) if names else None

    @lru_cache(maxsize=16384)  # noqa: B019
    def squares_in(self, step: str) -> tuple[Square, ...]:
        """The squares that a step names: two for a move, one for a drop, none for a pass."""
        return tuple(map(self.read, re.findall(r"[a-w][0-9]+", step)))

    def half_turn(self, square: Square) -> Square:
        return self.places[-1 - square]

    def inside(self, corner: Square, opposite: Square) -> Squares:
        """The rectangle with these corners, less the two. On a rank or file: what lies between."""
        left, right = sorted((corner.file, opposite.file))
        bottom, top = sorted((corner.rank, opposite.rank))
        within = (s for s in self.places if left <= s.file <= right and bottom <= s.rank <= top)
        return self.set(within) - corner - opposite

    def spread_bits(self, bits: int, diagonal: bool) -> int:
        """`Squares.spread`, for the loops that cannot afford a new set at each turn."""
        wide = bits | (bits & ~self._last_file) << 1 | (bits & ~self._first_file) >> 1
        seed = wide if diagonal else bits
        return (wide | seed << self.files | seed >> self.files) & self.squares.bits
