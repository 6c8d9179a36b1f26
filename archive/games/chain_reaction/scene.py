"""How the board and a position look."""

from archive.engine.grid import squares_of
from archive.engine.layout import MARGIN, Layout
from archive.engine.scene import Board, Cell, Counter, Label, Piece, Stack
from archive.engine.words import counted
from archive.games.chain_reaction.rules import Rules
from archive.games.chain_reaction.state import (
    BLACK,
    GRID,
    LONGEST_TURN,
    NAMES,
    SCORING_ROWS,
    WHITE,
    State,
)

LAYOUT = Layout(GRID, top=150)
SCORING_DEPTH = 90


def board(game: Rules) -> Board:
    marks = {
        NAMES[square]: colour
        for colour, gates in zip(game.colours, game.gates, strict=True)
        for square in squares_of(0 if game.august else gates)
    }
    cells = [c._replace(mark=marks.get(c.spot, "")) for c in LAYOUT.cells(LAYOUT.chequered)]
    labels = list(LAYOUT.labels(below=SCORING_DEPTH))
    for player, row in enumerate(SCORING_ROWS):
        y = _scoring_y(player)
        cells += [
            Cell(name, LAYOUT.x(file), y, 100, SCORING_DEPTH, "zone")
            for file, name in enumerate(row)
        ]
        labels.append(Label(row[0][1], MARGIN // 2, y))
    ours = "The set-up is" if game.august else "The set-up and the marked squares are"
    return Board(
        LAYOUT.right + MARGIN,
        LAYOUT.bottom + SCORING_DEPTH + 90,
        tuple(cells),
        labels=tuple(labels),
        caveat=f"{ours} our reconstruction.",
    )


def pieces(game: Rules, position: State) -> list[Piece]:
    colours, pile = game.colours, position.pile
    pieces = [
        LAYOUT.stack(square, colour, colours[position.top])
        if square == pile
        else LAYOUT.stack(square, colour)
        for colour, side in zip(colours, position.pieces, strict=True)
        for square in squares_of(side)
    ]
    middle = (LAYOUT.left + LAYOUT.right) // 2
    if spot := position.entering:
        x, y = LAYOUT.x(SCORING_ROWS[position.mover].index(spot)), _scoring_y(position.mover)
        pieces.append(Piece(spot, x, y, Stack((colours[position.mover],))))
    for player, y in ((WHITE, LAYOUT.bottom + SCORING_DEPTH + 64), (BLACK, 30)):
        moving = player == position.mover
        parts = [f"{game.players[player]} {position.score[player]}".replace("-", "−")]
        if position.held[player]:
            parts.append(f"holds {counted(position.held[player], 'piece')}")
        if moving and position.steps:
            parts.append(f"{position.steps} of {LONGEST_TURN} steps used")
        counter = Counter(" · ".join(parts), 32, moving, game.colours[player])
        pieces.append(Piece("", middle, y, counter))
    return pieces


def _scoring_y(player: int) -> int:
    return LAYOUT.bottom + SCORING_DEPTH // 2 if player else LAYOUT.top - SCORING_DEPTH // 2
