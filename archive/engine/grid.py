"""Rectangular boards. A square is a number, from 0 at a1 along each rank; a set is a bit mask."""

from collections.abc import Iterable, Iterator, Sequence
from string import ascii_lowercase
from typing import TypeAlias

from archive.engine.errors import UnreadableStep
from archive.engine.fields import Fields, Kit

# Files across, ranks up.
Direction: TypeAlias = tuple[int, int]
ORTHOGONAL: tuple[Direction, ...] = ((0, 1), (1, 0), (0, -1), (-1, 0))
DIAGONAL: tuple[Direction, ...] = ((1, 1), (1, -1), (-1, -1), (-1, 1))
ALL_EIGHT = ORTHOGONAL + DIAGONAL


def reverse(direction: Direction) -> Direction:
    return -direction[0], -direction[1]


def line_name(direction: Direction) -> str:
    """What a line in this direction is called."""
    return "diagonal" if all(direction) else "rank" if direction[0] else "file"


def mask_of(squares: Iterable[int]) -> int:
    return sum(1 << square for square in set(squares))


def squares_of(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


class Grid:
    def __init__(self, files: int, ranks: int, missing: str = "") -> None:
        """`missing` names, apart by spaces, the squares that are cut away."""
        self.files = files
        self.ranks = ranks
        self.names = [
            f"{ascii_lowercase[file]}{rank + 1}" for rank in range(ranks) for file in range(files)
        ]
        self.index = {
            name: square for square, name in enumerate(self.names) if name not in missing.split()
        }
        self.squares = tuple(self.index.values())
        self.everywhere = mask_of(self.squares)
        self._not_first_file = self.everywhere & ~self.file_mask(0)
        self._not_last_file = self.everywhere & ~self.file_mask(files - 1)

    def file(self, square: int) -> int:
        return square % self.files

    def rank(self, square: int) -> int:
        return square // self.files

    def file_mask(self, file: int) -> int:
        return mask_of(square for square in self.squares if self.file(square) == file)

    def rank_mask(self, rank: int) -> int:
        return mask_of(square for square in self.squares if self.rank(square) == rank)

    def mask(self, names: str) -> int:
        """The squares named, apart by spaces."""
        return mask_of(self.index[name] for name in names.split())

    def named(self, mask: int) -> list[str]:
        return sorted(self.names[square] for square in squares_of(mask))

    def read(self, name: str) -> int:
        if name not in self.index:
            raise UnreadableStep(f"{name} is not on the board")
        return self.index[name]

    def write_sides(self, sides: Sequence[int], tokens: Sequence[str]) -> dict[str, object]:
        """A position's fields, where each player has a set of like pieces and a token for them."""
        return {
            self.names[square]: token
            for side, token in zip(sides, tokens, strict=True)
            for square in squares_of(side)
        }

    def read_sides(self, fields: Fields, kit: Kit, tokens: Sequence[str]) -> list[int]:
        """The reverse of `write_sides`."""
        found = fields.stacks(self.index, kit)
        return [
            mask_of(self.index[name] for name, stack in found.items() if token in stack)
            for token in tokens
        ]

    def half_turn(self, square: int) -> int:
        return self.files * self.ranks - 1 - square

    def shift(self, square: int, direction: Direction, distance: int = 1) -> int | None:
        """The square that far away, or None if it is off the board."""
        file = self.file(square) + direction[0] * distance
        rank = self.rank(square) + direction[1] * distance
        if not (0 <= file < self.files and 0 <= rank < self.ranks):
            return None
        reached = rank * self.files + file
        return reached if self.everywhere >> reached & 1 else None

    def ray(self, square: int, direction: Direction) -> list[int]:
        """The squares from next to this one to the edge."""
        ahead = self.shift(square, direction)
        return [] if ahead is None else [ahead, *self.ray(ahead, direction)]

    def rays(self, directions: Sequence[Direction]) -> list[dict[Direction, list[int]]]:
        """Every square's ray in each of these directions."""
        return [
            {direction: self.ray(square, direction) for direction in directions}
            for square in range(len(self.names))
        ]

    def aim(self, origin: int, target: int) -> tuple[Direction, int] | None:
        """The direction and distance, if two squares share a rank, a file or a diagonal."""
        across = self.file(target) - self.file(origin)
        up = self.rank(target) - self.rank(origin)
        distance = max(abs(across), abs(up))
        if not distance or (across and up and abs(across) != abs(up)):
            return None
        return (across // distance, up // distance), distance

    def inside(self, corner: int, opposite: int) -> int:
        """The rectangle with these corners, less the two. On a rank or file: what lies between."""
        left, right = sorted((self.file(corner), self.file(opposite)))
        bottom, top = sorted((self.rank(corner), self.rank(opposite)))
        row = (1 << right + 1) - (1 << left)
        rectangle = sum(row << rank * self.files for rank in range(bottom, top + 1))
        return rectangle & ~(1 << corner | 1 << opposite)

    def spread(self, mask: int, diagonal: bool = False) -> int:
        """These squares and their neighbours."""
        wide = mask | (mask & self._not_last_file) << 1 | (mask & self._not_first_file) >> 1
        seed = wide if diagonal else mask
        return (wide | seed << self.files | seed >> self.files) & self.everywhere

    def neighbours(self, diagonal: bool = False) -> list[int]:
        """Every square's neighbours."""
        return [self.spread(1 << at, diagonal) & ~(1 << at) for at in range(len(self.names))]

    def group(self, seed: int, within: int, diagonal: bool = False) -> int:
        """All of `within` that is joined to `seed`."""
        group = seed & within
        while (grown := self.spread(group, diagonal) & within) != group:
            group = grown
        return group

    def groups(self, mask: int, diagonal: bool = False) -> Iterator[int]:
        """The separate groups into which these squares fall."""
        while mask:
            group = self.group(mask & -mask, mask, diagonal)
            yield group
            mask ^= group
