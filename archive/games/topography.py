"""TOPOGRAPHY, by Sid Sackson: lay dominoes so that steps of one link all their numbers."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations_with_replacement
from typing import NamedTuple, TypeAlias

from archive.engine import (
    CHANCE,
    BadPosition,
    Event,
    Fields,
    Game,
    IllegalStep,
    Key,
    Keypad,
    Kit,
    Option,
    Outcome,
    Played,
    Step,
)
from archive.engine.cards import as_deal, deal_keypad, dealt, write_deal
from archive.engine.grid import Grid
from archive.engine.layout import MARGIN, Layout
from archive.engine.notation import unreadable
from archive.engine.scene import Board, Counter, Domino, Piece
from archive.engine.squares import Square, Squares
from archive.engine.words import counted, quoted

PLAYER, THE_GAME = 0, 1
# Clause 2: the squares to a side, by the set's highest number.
SIZES = {6: 12, 9: 16, 12: 20}
# Room above the grid for the domino in hand.
HEADER = 140

# A domino's numbers, the lower first.
Tile: TypeAlias = tuple[int, ...]


class Table(NamedTuple):
    mover: int
    # Two by two, the squares of the dominoes that are down, and the numbers on them.
    squares: tuple[Square, ...]
    pips: tuple[int, ...]
    # What follows from those: the squares covered, those that bear each number, and the regions.
    covered: Squares
    numbers: tuple[Squares, ...]
    regions: frozenset[Squares] = frozenset()
    drawn: Tile = ()

    @property
    def down(self) -> list[Tile]:
        return [tuple(sorted(self.pips[n : n + 2])) for n in range(0, len(self.pips), 2)]

    def one_step_from(self, number: int) -> Squares:
        """Clause 3: the halves whose number is exactly 1 more or less."""
        # The last of `numbers` is always empty, so both ends have a neighbour there.
        return self.numbers[number - 1] | self.numbers[number + 1]


class Topography(Game[Table]):
    slug = "topography"
    name = "TOPOGRAPHY"
    players = ("Player",)
    colours = ("black",)
    deal_size = 2
    offers = (
        Option(
            "set",
            "The set of dominoes",
            "1",
            "6",
            {
                "6": "Double-six: 28 dominoes",
                "9": "Double-nine: 55 dominoes",
                "12": "Double-twelve: 91 dominoes",
            },
        ),
        Option(
            "links",
            "How a path may step",
            "4",
            "eight",
            {"eight": "By sides and corners", "four": "By sides alone, which cannot be won"},
        ),
    )
    kit = Kit(
        extras={
            "squares": "The two squares of each domino that is down, in order: f6,g6,f7,f8",
            "pips": "The number on each of those squares: 2,5,3,3",
            "drawn": "The domino that is to be laid, such as 0,4",
        },
        route="squares",
    )

    def __init__(self, options: Mapping[str, str] | None = None) -> None:
        super().__init__(options)
        self.numbers = range(int(self.options["set"]) + 1)
        self.tiles: list[Tile] = list(combinations_with_replacement(self.numbers, 2))
        self.diagonal = self.options["links"] == "eight"
        size = SIZES[self.numbers[-1]]
        self.grid = Grid(size, size)
        self.layout = Layout(self.grid, top=HEADER)

    def start(self) -> Table:
        nowhere = self.grid.nowhere
        return Table(CHANCE, (), (), nowhere, (nowhere,) * (len(self.numbers) + 1))

    def _face_down(self, table: Table) -> list[Tile]:
        """Clause 1."""
        gone = {*table.down, table.drawn}
        return [tile for tile in self.tiles if tile not in gone]

    def _beside_a_face(self, table: Table) -> Squares:
        """Clause 2: the empty squares of which a new domino must cover one."""
        return table.covered.spread() - table.covered if table.covered else self.grid.squares

    def _placings(self, table: Table) -> Iterator[tuple[Square, Square]]:
        for square in self._beside_a_face(table):
            for other in square.beside - table.covered:
                yield square, other
                yield other, square

    def legal_steps(self, position: Table) -> list[Step]:
        if position.mover == CHANCE:
            return list(map(write_deal, self._face_down(position)))
        return list(dict.fromkeys(_write(position, *pair) for pair in self._placings(position)))

    def read_step(self, position: Table, word: str) -> Step:
        if tile := as_deal(word, self.deal_size, {str(number): number for number in self.numbers}):
            return write_deal(sorted(tile))
        if squares := self.grid.read_move(word.removeprefix("@")):
            return _write(position, *squares)
        raise unreadable(word, "deal:2,5 or @f6-g6")

    def check(self, position: Table, step: Step) -> None:
        if tile := dealt(step):
            if position.mover != CHANCE:
                raise IllegalStep(step, f"the {_name(position.drawn)} must first be laid", "2")
            if tile in position.down:
                raise IllegalStep(step, f"the set's only {_name(tile)} is already down", "1")
            return
        if position.mover == CHANCE:
            raise IllegalStep(step, "a domino must first be drawn", "2")
        one, other = self.grid.squares_in(step)
        both = self.grid.set((one, other))
        if other not in one.beside:
            raise IllegalStep(step, "a domino covers two squares that lie side by side", "2")
        if both.meets(position.covered):
            raise IllegalStep(step, f"a domino already lies on {both & position.covered}", "2")
        if not both.meets(self._beside_a_face(position)):
            raise IllegalStep(step, "it must lie side by side with a domino that is down", "2")

    def apply(self, position: Table, step: Step) -> Table:
        if position.mover == CHANCE:
            return position._replace(mover=PLAYER, drawn=dealt(step))
        return self._lay(position, zip(self.grid.squares_in(step), position.drawn, strict=True))

    def _lay(self, table: Table, halves: Iterable[tuple[Square, int]]) -> Table:
        """Clauses 3 and 4: each half joins up the regions that it has a step to."""
        for square, number in halves:
            steps = (square.around if self.diagonal else square.beside) & table.one_step_from(
                number
            )
            linked = [region for region in table.regions if region.meets(steps)]
            joined = self.grid.nowhere | square
            for region in linked:
                joined |= region
            numbers = list(table.numbers)
            numbers[number] |= square
            table = Table(
                CHANCE,
                (*table.squares, square),
                (*table.pips, number),
                table.covered | square,
                tuple(numbers),
                table.regions.difference(linked) | {joined},
            )
        return table

    def score(self, position: Table) -> tuple[int]:
        return (len(position.regions),)

    def outcome(self, position: Table) -> Outcome | None:
        """Clause 3."""
        if len(position.squares) == 2 * len(self.tiles):
            if len(position.regions) == 1:
                return Outcome.win(
                    PLAYER, "3", "Every number can be reached from every other: a win."
                )
            reason = f"All are down, and {len(position.regions)} regions stay apart: a loss."
            return Outcome.win(THE_GAME, "3", reason)
        if position.mover == PLAYER and not any(self._placings(position)):
            return Outcome.win(THE_GAME, "2", "There is no room left for the domino: a loss.")
        return None

    def events(self, before: Table, step: Step, after: Table) -> list[Event]:
        if before.mover == CHANCE:
            return [Event("deal", "2", f"The {_name(after.drawn)} is drawn.")]
        (one, other), (low, high) = after.squares[-2:], before.drawn
        events = [Event("domino", "2", f"The {low} is laid on {one}, and the {high} on {other}.")]
        was, now = len(before.regions), len(after.regions)
        if now == 1:
            events.append(Event("regions", "3", "All the numbers so far are linked."))
        elif now < was:
            events.append(Event("regions", "3", f"That joins {was} regions into {now}."))
        else:
            still = "still" if now == was else "now"
            events.append(Event("regions", "3", f"There are {still} {now} separate regions."))
        return events

    def fields(self, position: Table) -> dict[str, object]:
        squares = [square.name for square in position.squares]
        return {"squares": squares, "pips": position.pips, "drawn": position.drawn}

    def build(self, mover: int, fields: Fields) -> Table:
        names = [name.lower() for name in fields.words("squares")]
        for name in names:
            if name not in self.grid.index or names.count(name) > 1:
                raise BadPosition(f"squares takes each square once at most, unlike {quoted(name)}.")
        pips, drawn = (fields.numbers(name, self.numbers) for name in ("pips", "drawn"))
        if len(pips) > len(names):
            raise BadPosition("pips has one number for each of the squares.")
        if len(drawn) not in (0, 2):
            raise BadPosition("drawn is a domino's two numbers, such as 0,4.")
        # A square that has no number yet shows a blank.
        halves = zip(map(self.grid.read, names), (*pips, *[0] * len(names)), strict=False)
        return self._lay(self.start(), halves)._replace(mover=mover, drawn=tuple(sorted(drawn)))

    def verify(self, position: Table) -> None:
        """The dominoes are the whole story of the game, so lay them again."""
        if len(position.squares) % 2:
            raise BadPosition("squares has two for each domino (rule 2).")
        if bool(position.drawn) != (position.mover == PLAYER):
            raise BadPosition("It is turn=player with a domino drawn, and turn=chance without.")
        table, squares = self.start(), iter(position.squares)
        try:
            for tile, one, other in zip(position.down, squares, squares, strict=True):
                table = self.play(self.play(table, write_deal(tile)), f"@{one}-{other}")
            if position.drawn:
                self.play(table, write_deal(position.drawn))
        except IllegalStep as error:
            raise BadPosition(f"These dominoes cannot have been played. {error}.") from error

    def search_key(self, position: Table) -> str:
        return f"{sorted(zip(position.squares, position.pips, strict=True))} {position.drawn}"

    def board(self) -> Board:
        layout = self.layout
        size = layout.right + MARGIN, layout.bottom + MARGIN
        return Board(*size, layout.cells("paper"), labels=layout.labels(), flips=False)

    def pieces(self, position: Table) -> list[Piece]:
        # The oldest region comes first, so that a region keeps its tint as it grows.
        order = {square: index for index, square in enumerate(position.squares)}
        regions = sorted(position.regions, key=lambda region: min(map(order.__getitem__, region)))
        tints = {square: tint for tint, region in enumerate(regions, 1) for square in region}
        pieces = []
        for index, (square, pips) in enumerate(zip(position.squares, position.pips, strict=True)):
            other = position.squares[min(index ^ 1, len(position.squares) - 1)]
            towards = (other.file - square.file, square.rank - other.rank)
            half = Domino(pips, towards if other in square.beside else (0, 0), tints[square])
            pieces.append(self.layout.piece(square, half))
        middle, y = (self.layout.left + self.layout.right) // 2, HEADER // 2
        left = Counter(f"{len(self._face_down(position))} still face down", 44)
        pieces.append(Piece("", middle - 360, y, left))
        pieces.append(Piece("", middle + 360, y, Counter(counted(len(regions), "region"), 44)))
        if position.drawn:
            pieces.append(Piece("", middle, y, Counter("", spoken="To be laid")))
        for pips, way in zip(position.drawn, (1, -1), strict=False):
            pieces.append(Piece("", middle - 50 * way, y, Domino(pips, (way, 0))))
        return pieces

    def prompt(self, position: Table) -> str:
        if position.mover == CHANCE:
            return "Draw a domino"
        low, high = position.drawn
        if low == high:
            return f"Lay the {_name(position.drawn)}: choose its two squares"
        return f"Lay the {low}-{high}: choose a square for the {low}, then one for the {high}"

    def keypad(self, position: Table) -> Keypad | None:
        keys = (Key(str(number), str(number), times=2) for number in self.numbers)
        return deal_keypad(keys, self.deal_size) if position.mover == CHANCE else None

    def paths(self, position: Table, step: Step) -> list[tuple[str, ...]]:
        path = self.path(position, step)
        return [path, path[::-1]] if len(set(position.drawn)) == 1 else [path]

    def step_meant(self, position: Table, spots: Sequence[str]) -> Step | None:
        return super().step_meant(position, spots) if len(spots) > 1 else None

    def motions(self, position: Table, step: Step) -> list[tuple[str, str]]:
        return []

    def promising_steps(self, position: Table) -> list[Step]:
        if position.covered:
            return self.legal_steps(position)
        # The first domino leaves most room in the middle.
        middle = self.grid.at[self.grid.files // 2 - 1, self.grid.ranks // 2 - 1]
        return [_write(position, middle, other) for other in middle.beside]

    def evaluate(self, position: Table, player: int) -> float:
        """A stray region is a risk, and the more so the fewer halves could still link it up."""
        if not self.diagonal:
            # There is no win to play for, only fewer regions.
            return -len(position.regions) / (2 * len(self.tiles))
        # In bits, since it is asked of every way to lay every domino.
        spread, free = self.grid.spread_bits, ~position.covered.bits
        regions = sorted((region.bits for region in position.regions), key=int.bit_count)
        bridges, openings, risk = [0] * len(regions), [0] * len(regions), 0.0
        for number in self.numbers:
            if not (to_come := len(self.numbers) + 1 - len(position.numbers[number])):
                continue
            steps = position.one_step_from(number).bits
            reaches = [spread(region & steps, True) & free for region in regions]
            once = twice = 0
            for reach in reaches:
                once, twice = once | reach, twice | (once & reach)
            for index, reach in enumerate(reaches[:-1]):
                bridges[index] += to_come * min(2, (reach & twice).bit_count())
                openings[index] += to_come * min(3, reach.bit_count())
            risk += 0.1 * to_come / (1 + once.bit_count())
        for bridging, opening in zip(bridges[:-1], openings, strict=False):
            risk += 0.3 + 0.6 * math.exp(-bridging / 6) + 3 / (1 + opening)
        return (1.5 - risk) / (1.5 + risk)

    def figures(self, played: Sequence[Played[Table]]) -> dict[str, list[float]]:
        return {
            "Regions at the end": [len(played[-1].after.regions)],
            "Most regions at one time": [max(len(each.after.regions) for each in played)],
        }


def _write(table: Table, low: Square, high: Square) -> Step:
    """A double is written from the earlier file, or else the lower rank."""
    if len(set(table.drawn)) == 1 and (high.file, high.rank) < (low.file, low.rank):
        low, high = high, low
    return f"@{low.name}-{high.name}"


def _name(tile: Tile) -> str:
    return f"double {tile[0]}" if tile[0] == tile[1] else f"{tile[0]}-{tile[1]}"
