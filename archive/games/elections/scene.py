"""The layout with who leads each group, and the hands beneath it."""

from collections.abc import Collection, Iterator

from archive.engine import CHANCE
from archive.engine.cards import felt, lay, place
from archive.engine.layout import MARGIN, Layout
from archive.engine.scene import SUITS, Board, Card, Cell, Counter, Line, Piece
from archive.games.elections.table import (
    COLUMNS,
    GRID,
    HAND_SIZE,
    PLAYERS,
    ROWS,
    SEATS,
    SETS,
    Group,
    Table,
    taker,
)

COLOURS = ("black", "red", "blue", "green")
SIGNS = tuple(SUITS.values())
LAYOUT = Layout(GRID, top=56, cell_width=116, cell_height=148)
WIDTH = LAYOUT.right + 64
HANDS_TOP = LAYOUT.bottom + MARGIN
CAVEAT = "The twelve sets of four are our reconstruction."
# By the `hands` option: how many cards of a hand are drawn.
SHOWN = {"drawn": HAND_SIZE, "open": 1, "unrecorded": 0}
NAME_HEIGHT, HAND_HEIGHT = 56, 144


def hand_places(hands: str, seat: int) -> list[Cell]:
    x, y = _corner(hands, seat)
    spots = (f"{PLAYERS[seat].lower()}_{index + 1}" for index in range(SHOWN[hands]))
    y += NAME_HEIGHT + HAND_HEIGHT // 2
    return [place(spot, x + 98 + 100 * index, y, "none") for index, spot in enumerate(spots)]


def _corner(hands: str, seat: int) -> tuple[int, int]:
    """The seats go clockwise from the top left."""
    height = NAME_HEIGHT + HAND_HEIGHT * bool(SHOWN[hands])
    return WIDTH // 2 * (seat in (1, 2)), HANDS_TOP + height * (seat > 1)


def board(hands: str) -> Board:
    cells = list(LAYOUT.cells("paper"))
    for seat in (0, 2) if SHOWN[hands] == HAND_SIZE else ():
        top = _corner(hands, seat)[1] + NAME_HEIGHT
        cells.append(felt(WIDTH, top, top + HAND_HEIGHT))
    cells += (cell for seat in SEATS for cell in hand_places(hands, seat))
    left, top, right, bottom = LAYOUT.left, LAYOUT.top, LAYOUT.right, LAYOUT.bottom
    borders = (
        *(Line(x, top, x, bottom, "black") for x in range(left, right + 1, 2 * LAYOUT.cell_width)),
        *(Line(left, y, right, y, "black") for y in range(top, bottom + 1, 2 * LAYOUT.cell_height)),
    )
    height = 2 * _corner(hands, 2)[1] - HANDS_TOP
    return Board(WIDTH, height, tuple(cells), borders, LAYOUT.labels(), False, CAVEAT)


def pieces(table: Table, hands: str, face_up: Collection[int]) -> list[Piece]:
    drawn = [LAYOUT.piece(square, _face(table.laid[square])) for square in table.covered]
    drawn += _leaders(table)
    for seat, points in enumerate(table.points()):
        x, y = _corner(hands, seat)
        text = f"{SIGNS[seat]} {PLAYERS[seat]} {points}{'' if table.is_full else ' so far'}"
        name = Counter(text, 36, seat == table.mover and not table.is_full)
        drawn.append(Piece("", x + WIDTH // 4, y + NAME_HEIGHT // 2, name))
        for cell, card in zip(hand_places(hands, seat), table.hands[seat], strict=False):
            drawn.append(lay(cell, _face(card) if seat in face_up else Card("", face_down=True)))
        if hands == "open" and table.mover != CHANCE:
            drawn += _rest_of_row(table, seat, x + 320, y + NAME_HEIGHT + HAND_HEIGHT // 2)
    return drawn


def _rest_of_row(table: Table, seat: int, x: int, y: int) -> Iterator[Piece]:
    ranks = [card[:-1] for card in table.hands[seat][1:]]
    for start, down in ((0, -22), (5, 22)):
        if part := " ".join(ranks[start : 5 if not start else None]):
            text = part if start else f"then {part}"
            yield Piece(
                "", x, y + down, Counter(text, 34, spoken=f"{PLAYERS[seat]}, later: {part}")
            )


def _leaders(table: Table) -> Iterator[Piece]:
    """A suit's sign above each column, beside each row, and in the middle of each set."""
    places: list[tuple[Group, int, int, int]] = [
        *((group, LAYOUT.x(file), LAYOUT.top // 2, 44) for file, group in enumerate(COLUMNS)),
        *((group, LAYOUT.right + 32, LAYOUT.y(rank), 44) for rank, group in enumerate(ROWS)),
    ]
    for group in SETS:
        x, y = LAYOUT.centre(min(group.squares))
        places.append((group, x + LAYOUT.cell_width // 2, y - LAYOUT.cell_height // 2, 36))
    for group, x, y, size in places:
        if (seat := taker(table.totals(group))) is not None:
            spoken = f"{PLAYERS[seat]} {'takes' if table.is_full else 'leads'} {group.name}"
            yield Piece("", x, y, Counter(SIGNS[seat], size, spoken=spoken))


def _face(card: str) -> Card:
    return Card(card[:-1], card[-1])
