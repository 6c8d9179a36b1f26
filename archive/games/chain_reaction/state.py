"""The board, every step that it allows, and a position."""

from typing import NamedTuple

from archive.engine import Step
from archive.engine.grid import ALL_EIGHT, Grid, squares_of

GRID = Grid(8, 8)
NAMES = GRID.names
WHITE, BLACK = 0, 1
NOWHERE = -1
LONGEST_TURN = 5
BACK_RANKS = (GRID.rank_mask(0), GRID.rank_mask(7))
# The row beyond the far end, into which each player scores.
SCORING_ROWS = tuple(tuple(f"{file}{rank}" for file in "abcdefgh") for rank in (9, 0))


class Break(NamedTuple):
    """A pile laid out: its bottom piece goes to `near`, its top one to `far` or into a goal."""

    step: Step
    pile: int
    near: int
    far: int = NOWHERE
    scorer: int | None = None


def _breaks_from(pile: int) -> list[Break]:
    """Clauses 4 and 6: both pieces stay on the board, unless the top one scores."""
    found = []
    for direction in ALL_EIGHT:
        near, far = GRID.shift(pile, direction), GRID.shift(pile, direction, 2)
        file = GRID.file(pile) + 2 * direction[0]
        if near is not None and far is not None:
            found.append(Break(f"{NAMES[pile]}-{NAMES[far]}", pile, near, far))
        elif near is not None and 0 <= file < GRID.files:
            scorer = WHITE if direction[1] > 0 else BLACK
            step = f"{NAMES[pile]}-{SCORING_ROWS[scorer][file]}"
            found.append(Break(step, pile, near, scorer=scorer))
    return found


BREAKS_FROM = [_breaks_from(square) for square in GRID.squares]
BREAKS = {each.step: each for breaks in BREAKS_FROM for each in breaks}
NEIGHBOURS = [GRID.spread(1 << square, diagonal=True) ^ 1 << square for square in GRID.squares]
FREE_MOVES = {
    f"{NAMES[origin]}-{NAMES[target]}": (origin, target)
    for origin in GRID.squares
    for target in squares_of(NEIGHBOURS[origin])
}
ENTRIES = {f"@{name}": square for name, square in GRID.index.items()}


class State(NamedTuple):
    mover: int
    # Each colour's squares, counting a pile by its bottom piece.
    pieces: tuple[int, int]
    pile: int = NOWHERE
    # Whose piece tops the pile.
    top: int = WHITE
    score: tuple[int, int] = (0, 0)
    held: tuple[int, int] = (0, 0)
    # Where in the scoring row the mover's piece waits, if he has just scored and must re-enter it.
    entering: str = ""
    # The mover may not score in this turn (clause 7 or B).
    barred: bool = False
    # Steps taken in this turn. Only August counts them.
    steps: int = 0

    @property
    def occupied(self) -> int:
        return self.pieces[WHITE] | self.pieces[BLACK]

    def bottom(self, square: int) -> int:
        """Whose piece is lowest on an occupied square."""
        return self.pieces[BLACK] >> square & 1


class Hand:
    """A position being changed by one step, piece by piece, as at the table."""

    def __init__(self, state: State) -> None:
        self.pieces, self.score, self.held = list(state.pieces), list(state.score), list(state.held)
        self.pile, self.top = state.pile, state.top
        self.barred, self.steps = state.barred, state.steps
        self.mover = state.mover

    def is_occupied(self, square: int) -> bool:
        return bool((self.pieces[WHITE] | self.pieces[BLACK]) >> square & 1)

    def lift(self, square: int, owner: int) -> None:
        self.pieces[owner] ^= 1 << square
        self.pile, self.top = NOWHERE, WHITE

    def put(self, square: int, owner: int) -> None:
        """A piece that arrives on an occupied square tops a pile."""
        if self.is_occupied(square):
            self.pile, self.top = square, owner
        else:
            self.pieces[owner] |= 1 << square

    def foul(self, penalty: int) -> None:
        """Clause 12: the offending piece comes off."""
        self.score[self.mover] -= penalty
        self.held[self.mover] += 1

    def settle(self, entering: str = "") -> State:
        """Clause 5: the pile's top piece says who goes on; with no pile, the opponent does."""
        goes_on = bool(entering) or (self.pile != NOWHERE and self.top == self.mover)
        return State(
            self.mover if goes_on else 1 - self.mover,
            (self.pieces[WHITE], self.pieces[BLACK]),
            self.pile,
            self.top,
            (self.score[WHITE], self.score[BLACK]),
            (self.held[WHITE], self.held[BLACK]),
            entering,
            self.barred and goes_on,
            self.steps if goes_on else 0,
        )
