"""Six by Six, an untitled pencil game by Sid Sackson: write the most in the most lines."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from archive.engine import (
    PASS,
    BadPosition,
    Event,
    Fields,
    Game,
    IllegalStep,
    Kit,
    Outcome,
    Played,
    Step,
)
from archive.engine.grid import ORTHOGONAL, Grid, mask_of, squares_of
from archive.engine.layout import LINE_HEIGHT, MARGIN, Layout
from archive.engine.notation import (
    as_drop,
    drop_square,
    move_squares,
    read_move,
    write_drop,
    write_move,
)
from archive.engine.scene import Board, Counter, Pencil, Piece
from archive.engine.words import counted, listed

SIZE = 6
GRID = Grid(SIZE, SIZE)
NAMES = GRID.names
RAYS = GRID.rays(ORTHOGONAL)
SQUARE, CIRCLE = 0, 1
SIGNS: tuple[Literal["square", "circle"], ...] = ("square", "circle")
TOKENS = "SC"

# Room for the totals, above the grid and beside it.
TOTALS = 80
LAYOUT = Layout(GRID, left=TOTALS, top=LINE_HEIGHT + TOTALS)


class Line(NamedTuple):
    """A line that is scored, and where its totals are written."""

    name: str
    cells: tuple[int, ...]
    x: int
    y: int


_ABOVE, _RIGHT, _LEFT = LAYOUT.top - TOTALS // 2, LAYOUT.right + TOTALS // 2, TOTALS // 2
ROWS_AND_COLUMNS = (
    *(
        Line(f"row {rank + 1}", tuple(squares_of(GRID.rank_mask(rank))), _RIGHT, LAYOUT.y(rank))
        for rank in range(SIZE)
    ),
    *(
        Line(f"column {NAMES[at][0]}", tuple(squares_of(GRID.file_mask(at))), LAYOUT.x(at), _ABOVE)
        for at in range(SIZE)
    ),
)
DIAGONALS = (
    Line("diagonal a1–f6", tuple(squares_of(GRID.mask("a1 b2 c3 d4 e5 f6"))), _RIGHT, _ABOVE),
    Line("diagonal f1–a6", tuple(squares_of(GRID.mask("f1 e2 d3 c4 b5 a6"))), _LEFT, _ABOVE),
)


class Sheet(NamedTuple):
    mover: int
    # For each player: his marked cells, his number in every cell, and his last cell.
    marks: tuple[int, ...] = (0, 0)
    numbers: tuple[tuple[int, ...], ...] = ((0,) * len(NAMES),) * 2
    last: tuple[int | None, ...] = (None, None)

    @property
    def marked(self) -> int:
        return self.marks[SQUARE] | self.marks[CIRCLE]

    @property
    def choosing(self) -> bool:
        """Clause 1: a starting cell is still to be chosen."""
        return None in self.last

    def write(self, player: int, cell: int, number: int) -> "Sheet":
        """Clause 2."""
        marks, numbers, last = list(self.marks), list(self.numbers), list(self.last)
        marks[player] |= 1 << cell
        numbers[player] = (*numbers[player][:cell], number, *numbers[player][cell + 1 :])
        last[player] = cell
        return Sheet(self.mover, tuple(marks), tuple(numbers), tuple(last))

    def total(self, player: int, line: Line) -> int:
        return sum(map(self.numbers[player].__getitem__, line.cells))

    def leads(self, player: int, lines: Sequence[Line]) -> list[int]:
        """By how much the player is ahead in each line."""
        return [self.total(player, line) - self.total(1 - player, line) for line in lines]

    def lines_won(self, player: int, lines: Sequence[Line]) -> int:
        """Clause 5: a level line is nobody's."""
        return sum(lead > 0 for lead in self.leads(player, lines))


def moves(sheet: Sheet, player: int) -> Iterator[Step]:
    """Clauses 2 and 3."""
    origin, marked = sheet.last[player], sheet.marked
    if origin is None:
        return
    for ray in RAYS[origin].values():
        passed = 0
        for cell in ray:
            if marked >> cell & 1:
                passed += 1
            elif passed % 2 == 0:
                yield write_move(GRID, origin, cell)


def is_over(sheet: Sheet) -> bool:
    """Clause 5: neither player can move."""
    return not (sheet.choosing or any(moves(sheet, SQUARE)) or any(moves(sheet, CIRCLE)))


def cells_moved(origin: int, target: int) -> int:
    return GRID.inside(origin, target).bit_count() + 1


class SixBySix(Game[Sheet]):
    slug = "six-by-six"
    name = "Six by Six"
    players = ("Square", "Circle")
    colours = ("blue", "red")
    kit = Kit(
        {f"{sign[0].upper()}{n}": f"{n} in a {sign}" for sign in SIGNS for n in range(SIZE)},
        extras={
            "square": "Square's last cell, such as c3",
            "circle": "Circle's last cell, such as f3",
        },
    )

    def start(self) -> Sheet:
        return Sheet(SQUARE)

    def legal_steps(self, position: Sheet) -> list[Step]:
        """Clause 4: the stuck player passes."""
        if position.choosing:
            empty = GRID.everywhere & ~position.marked
            return [write_drop(GRID, cell) for cell in squares_of(empty)]
        return [] if is_over(position) else list(moves(position, position.mover)) or [PASS]

    def read_step(self, position: Sheet, word: str) -> Step:
        if word.lower() == PASS:
            return PASS
        if name := as_drop(word):
            return write_drop(GRID, GRID.read(name))
        return write_move(GRID, *read_move(GRID, word, "@c3, c3-f3 or pass"))

    def check(self, position: Sheet, step: Step) -> None:
        name, start = self.mover_name(position), drop_square(GRID, step)
        if position.choosing:
            if start is None:
                other = self.players[1 - position.mover]
                raise IllegalStep(step, f"{name} must first choose where {other} starts", "1")
            if position.marked >> start & 1:
                raise IllegalStep(step, f"{NAMES[start]} is already {name}'s start", "1")
        elif start is not None:
            raise IllegalStep(step, "both starting cells have been chosen", "1")
        elif step != PASS:
            self._check_move(position, step)
        elif move := next(moves(position, position.mover), None):
            raise IllegalStep(step, f"{name} can move, such as {move}", "4")

    def _check_move(self, position: Sheet, step: Step) -> None:
        origin, target = move_squares(GRID, step)
        last = position.last[position.mover]
        if last is not None and origin != last:
            reason = f"{self.mover_name(position)}'s last cell is {NAMES[last]}"
            raise IllegalStep(step, f"{reason}, not {NAMES[origin]}", "2")
        if not any(target in ray for ray in RAYS[origin].values()):
            raise IllegalStep(step, "a move must go along a row or column", "2")
        if position.marked >> target & 1:
            raise IllegalStep(step, f"{NAMES[target]} is already marked", "2")
        passed = GRID.named(GRID.inside(origin, target) & position.marked)
        if len(passed) % 2:
            reason = f"it passes an odd number of marked cells: {listed(passed)}"
            raise IllegalStep(step, reason, "3")

    def apply(self, position: Sheet, step: Step) -> Sheet:
        mover, other = position.mover, 1 - position.mover
        sheet = position._replace(mover=other)
        if step == PASS:
            return sheet
        if (start := drop_square(GRID, step)) is not None:
            return sheet.write(other, start, 0)
        origin, target = move_squares(GRID, step)
        return sheet.write(mover, target, cells_moved(origin, target))

    def outcome(self, position: Sheet) -> Outcome | None:
        """Clause 5."""
        if not is_over(position):
            return None
        reason = "Neither player can move."
        for lines, kind in ((ROWS_AND_COLUMNS, "rows and columns"), (DIAGONALS, "diagonals")):
            square, circle = (position.lines_won(player, lines) for player in (SQUARE, CIRCLE))
            if square != circle:
                winner = SQUARE if square > circle else CIRCLE
                margin = f"{max(square, circle)} to {min(square, circle)}"
                reason += f" {self.players[winner]} wins on the {kind}, {margin}."
                return Outcome.win(winner, "5", reason)
            reason += f" The {kind} are tied, {square} each."
        return Outcome.draw("5", f"{reason} It is a draw.")

    def events(self, before: Sheet, step: Step, after: Sheet) -> list[Event]:
        name, other = self.mover_name(before), self.mover_name(after)
        if step == PASS:
            return [Event("pass", "4", f"{name} cannot move, and passes.")]
        if (start := drop_square(GRID, step)) is not None:
            return [Event("start", "1", f"{name} chooses {NAMES[start]} as {other}'s start.")]
        origin, target = move_squares(GRID, step)
        writes = f"writes {cells_moved(origin, target)}"
        text = f"{name} moves from {NAMES[origin]} to {NAMES[target]}, and {writes}."
        events = [Event("move", "2", text)]
        if passed := GRID.named(GRID.inside(origin, target) & before.marked):
            events.append(Event("jump", "3", f"The move passes {listed(passed)}, an even number."))
        leads = (sheet.leads(before.mover, ROWS_AND_COLUMNS) for sheet in (before, after))
        changes = zip(ROWS_AND_COLUMNS, *leads, strict=True)
        if gained := [line.name for line, was, now in changes if was <= 0 < now]:
            events.append(Event("lead", "5", f"{name} now leads in {listed(gained)}."))
        if any(moves(after, after.mover)) and not any(moves(before, after.mover)):
            events.append(Event("freed", "4", f"The new mark frees {other}."))
        return events

    def fields(self, position: Sheet) -> dict[str, object]:
        fields: dict[str, object] = {
            NAMES[cell]: f"{token}{position.numbers[player][cell]}"
            for player, token in enumerate(TOKENS)
            for cell in squares_of(position.marks[player])
        }
        for sign, last in zip(SIGNS, position.last, strict=True):
            fields[sign] = None if last is None else NAMES[last]
        return fields

    def build(self, mover: int, fields: Fields) -> Sheet:
        sheet = Sheet(mover)
        for name, (token,) in fields.stacks(GRID.index, self.kit).items():
            sheet = sheet.write(TOKENS.index(token[0]), GRID.index[name], int(token[1]))
        # A player's only mark is his last, and need not be named.
        last = [
            cell if marks.bit_count() == 1 else None
            for cell, marks in zip(sheet.last, sheet.marks, strict=True)
        ]
        for player, sign in enumerate(SIGNS):
            if names := fields.words(sign):
                if len(names) > 1 or names[0].lower() not in GRID.index:
                    raise BadPosition(f"{sign} is one cell, from a1 to f6.")
                last[player] = GRID.index[names[0].lower()]
        return sheet._replace(last=tuple(last))

    def verify(self, position: Sheet) -> None:
        for player, name in enumerate(self.players):
            marks, last = position.marks[player], position.last[player]
            if marks if last is None else not marks >> last & 1:
                field = f"{SIGNS[player]}="
                raise BadPosition(f"Name one of {name}'s marks as the last cell, with {field}.")
            if (marks & ~_numbered(position, player)).bit_count() > 1:
                raise BadPosition(f"{name} has more than one 0, and only a start is worth 0.")
        if position.choosing and not _is_opening(position):
            raise BadPosition(
                "Each player needs a mark, unless the starts are still being chosen: Square's "
                "turn with an empty grid, or Circle's turn with only Circle's 0."
            )

    def board(self) -> Board:
        return replace(LAYOUT.board("paper"), width=LAYOUT.right + 2 * MARGIN, flips=False)

    def pieces(self, position: Sheet) -> list[Piece]:
        pieces, texts = [], []
        for player, (name, colour) in enumerate(zip(self.players, self.colours, strict=True)):
            for cell in squares_of(position.marks[player]):
                number, current = position.numbers[player][cell], cell == position.last[player]
                pieces.append(
                    LAYOUT.piece(cell, Pencil(str(number), SIGNS[player], colour, current))
                )
            lines = counted(position.lines_won(player, ROWS_AND_COLUMNS), "line")
            diagonals = counted(position.lines_won(player, DIAGONALS), "diagonal")
            texts.append(f"{name} · ahead in {lines} and {diagonals}")
        for line in ROWS_AND_COLUMNS + DIAGONALS:
            pieces += self._totals(position, line)
        return pieces + LAYOUT.player_lines(texts, self.colours, position.mover)

    def _totals(self, sheet: Sheet, line: Line) -> Iterator[Piece]:
        """Both players' totals, each with his sign, the greater strong. None for a blank line."""
        totals = sheet.total(SQUARE, line), sheet.total(CIRCLE, line)
        for player, (sign, y) in enumerate((("□", line.y - 15), ("○", line.y + 15))):
            total, ahead = totals[player], totals[player] > totals[1 - player]
            spoken = f"{line.name}: {self.players[player]} {total}"
            counter = Counter(f"{sign}{total}", 24, ahead, self.colours[player], spoken)
            if any(totals):
                yield Piece("", line.x, y, counter)

    def motions(self, position: Sheet, step: Step) -> list[tuple[str, str]]:
        """What is written stays where it is."""
        return []

    def evaluate(self, position: Sheet, player: int) -> float:
        """A narrow lead in a line may yet be lost, and a player with few moves soon stops."""
        lines = sum(lead / (abs(lead) + 2) for lead in position.leads(player, ROWS_AND_COLUMNS))
        own, other = (len(list(moves(position, each))) for each in (player, 1 - player))
        return math.tanh((lines + math.sqrt(own) - math.sqrt(other)) / 5)

    def figures(self, played: Sequence[Played[Sheet]]) -> dict[str, list[float]]:
        end = played[-1].after
        square, circle = (end.lines_won(player, ROWS_AND_COLUMNS) for player in (SQUARE, CIRCLE))
        return {
            "Cells marked": [end.marked.bit_count()],
            "Passes": [sum(each.step == PASS for each in played)],
            "Margin in rows and columns": [abs(square - circle)],
        }


def _numbered(sheet: Sheet, player: int) -> int:
    """The cells in which the player has written more than 0."""
    return mask_of(cell for cell, number in enumerate(sheet.numbers[player]) if number)


def _is_opening(sheet: Sheet) -> bool:
    """Clause 1: the sheet is blank, or has only the start that Square chose for Circle."""
    start = sheet.last[CIRCLE]
    return sheet == (Sheet(SQUARE) if start is None else Sheet(CIRCLE).write(CIRCLE, start, 0))
