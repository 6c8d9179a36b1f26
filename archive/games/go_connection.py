"""Go Connection, an untitled idea of Arthur and Wald Amberstone's: join your two edges."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple, TypeAlias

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
from archive.engine.grid import Grid, mask_of, squares_of
from archive.engine.layout import LINE_HEIGHT, Layout
from archive.engine.notation import as_drop, drop_square, unreadable, write_drop
from archive.engine.scene import Board, Line, Piece, Stone
from archive.engine.words import counted, listed, quoted

SIZE = 10
GRID = Grid(SIZE, SIZE)
NAMES = GRID.names
NEIGHBOURS = GRID.neighbours()
DROPS = [write_drop(GRID, cell) for cell in GRID.squares]
BLACK, WHITE = 0, 1
TOKENS = "BW"

# Clause 3.
EDGES = ((GRID.rank_mask(0), GRID.rank_mask(9)), (GRID.file_mask(0), GRID.file_mask(9)))
EDGE_NAMES = ("ranks 1 and 10", "files a and j")

LAYOUT = Layout(GRID, left=50, top=LINE_HEIGHT + 10, gap=8)

# Black's stones and White's.
Stones: TypeAlias = tuple[int, int]


class Placing(NamedTuple):
    """A stone that was played, and those that it captured."""

    player: int
    cell: int
    captured: int

    def __str__(self) -> str:
        return "x".join([TOKENS[self.player] + NAMES[self.cell], *GRID.named(self.captured)])

    def toggle(self, stones: Stones) -> Stones:
        """The board after this placing from the one before it, or the other way round."""
        black, white = stones
        if self.player == BLACK:
            return black ^ 1 << self.cell, white ^ self.captured
        return black ^ self.captured, white ^ 1 << self.cell


class History(NamedTuple):
    """The placings so far, from which every earlier board follows."""

    # In pages, which successive positions share, so that a long game is not copied at each step.
    pages: tuple[tuple[Placing, ...], ...] = ((),)
    # Every cell from which a stone has been captured.
    cleared: int = 0

    def then(self, placing: Placing) -> "History":
        *full, page = self.pages
        pages = (*full, (*page, placing)) if len(page) < 100 else (*self.pages, (placing,))
        return History(pages, self.cleared | placing.captured)

    def backwards(self) -> Iterator[Placing]:
        return chain.from_iterable(map(reversed, reversed(self.pages)))


class State(NamedTuple):
    mover: int
    stones: Stones = (0, 0)
    history: History = History()
    # How many steps in a row have been passes.
    passes: int = 0

    @property
    def empty(self) -> int:
        return GRID.everywhere ^ (self.stones[BLACK] | self.stones[WHITE])


def without_liberty(seeds: int, stones: int, empty: int) -> int:
    """Clause 2: the groups of these stones that include a seed and touch no empty cell."""
    dead = 0
    for seed in squares_of(seeds & stones):
        if not NEIGHBOURS[seed] & empty:
            group = GRID.group(1 << seed, stones)
            if not GRID.spread(group) & empty:
                dead |= group
    return dead


def place(state: State, cell: int) -> Placing:
    """Clause 2: enemy groups left without a liberty come off first."""
    enemy, empty = state.stones[1 - state.mover], state.empty ^ 1 << cell
    return Placing(state.mover, cell, without_liberty(NEIGHBOURS[cell], enemy, empty))


def is_suicide(state: State, placing: Placing) -> bool:
    """Clause 2."""
    stone = 1 << placing.cell
    empty = state.empty ^ stone | placing.captured
    return bool(without_liberty(stone, state.stones[state.mover] | stone, empty))


def repeats(state: State, placing: Placing) -> bool:
    """Clause 2. A board can come back only by refilling a cell that a capture cleared."""
    if not state.history.cleared >> placing.cell & 1:
        return False
    board, earlier = placing.toggle(state.stones), state.stones
    return any((earlier := past.toggle(earlier)) == board for past in state.history.backwards())


def moves(state: State) -> Iterator[Step]:
    """Clauses 1 and 2. A cell that has a liberty and was never cleared needs no closer look."""
    empty, cleared = state.empty, state.history.cleared
    for cell in squares_of(empty):
        if cleared >> cell & 1 or not NEIGHBOURS[cell] & empty:
            placing = place(state, cell)
            if is_suicide(state, placing) or repeats(state, placing):
                continue
        yield DROPS[cell]


def is_connected(state: State, player: int) -> bool:
    """Clause 3."""
    near, far = EDGES[player]
    return bool(GRID.group(near, state.stones[player]) & far)


def stones_needed(state: State, player: int) -> int | None:
    """The fewest stones that would complete a chain; None if only a capture can open a way."""
    own, empty, (near, far) = state.stones[player], state.empty, EDGES[player]
    reached, needed = GRID.group(near, own), 0
    while not reached & far:
        fresh = (GRID.spread(reached) | near) & empty & ~reached
        if not fresh:
            return None
        reached |= GRID.group(fresh, fresh | own)
        needed += 1
    return needed


class GoConnection(Game[State]):
    slug = "go-connection"
    name = "Go Connection"
    players = ("Black", "White")
    colours = ("black", "white")
    open_ended = True
    kit = Kit(
        {"B": "Black stone", "W": "White stone"},
        extras={
            "history": "The last stones played, each with any that it captured, such as "
            "Be5,Wd5xe5. The boards before them may not come back",
            "passes": "How many passes in a row have just been made: 0, 1 or 2",
        },
    )

    def start(self) -> State:
        return State(BLACK)

    def legal_steps(self, position: State) -> list[Step]:
        """Clause 4: with no move, a pass."""
        return [] if self.outcome(position) else list(moves(position)) or [PASS]

    def read_step(self, position: State, word: str) -> Step:
        if word.lower() == PASS:
            return PASS
        if name := as_drop(word):
            return DROPS[GRID.read(name)]
        raise unreadable(word, "@e5 or pass")

    def check(self, position: State, step: Step) -> None:
        name, cell = self.mover_name(position), drop_square(GRID, step)
        if cell is None:
            if move := next(moves(position), None):
                raise IllegalStep(step, f"{name} can move, such as {move}", "4")
            return
        if not position.empty >> cell & 1:
            raise IllegalStep(step, f"there is already a stone on {NAMES[cell]}", "1")
        placing = place(position, cell)
        if is_suicide(position, placing):
            reason = f"it captures nothing, and leaves {name}'s own group without a liberty"
            raise IllegalStep(step, reason, "2")
        if repeats(position, placing):
            raise IllegalStep(step, "it would bring back an earlier board", "2")

    def apply(self, position: State, step: Step) -> State:
        mover, stones, history, passes = position
        cell = drop_square(GRID, step)
        if cell is None:
            return State(1 - mover, stones, history, passes + 1)
        placing = place(position, cell)
        return State(1 - mover, placing.toggle(stones), history.then(placing))

    def outcome(self, position: State) -> Outcome | None:
        """Clauses 3 and 4."""
        for player, name in enumerate(self.players):
            if is_connected(position, player):
                return Outcome.win(player, "3", f"{name} joins {EDGE_NAMES[player]}, and wins.")
        if position.passes == 2:
            return Outcome.draw("4", "Both players have passed: a draw.")
        return None

    def events(self, before: State, step: Step, after: State) -> list[Event]:
        name, cell = self.mover_name(before), drop_square(GRID, step)
        if cell is None:
            return [Event("pass", "4", f"{name} has no legal move, and passes.")]
        events = [Event("drop", "1", f"{name} plays on {NAMES[cell]}.")]
        if captured := GRID.named(place(before, cell).captured):
            stones = counted(len(captured), "stone")
            where = f", on {listed(captured)}" if len(captured) <= 4 else ""
            events.append(Event("capture", "2", f"That captures {stones}{where}."))
        return events

    def fields(self, position: State) -> dict[str, object]:
        return GRID.write_sides(position.stones, TOKENS) | {
            "history": list(position.history.backwards())[::-1],
            "passes": position.passes or None,
        }

    def build(self, mover: int, fields: Fields) -> State:
        black, white = GRID.read_sides(fields, self.kit, TOKENS)
        history = History()
        for word in fields.words("history"):
            history = history.then(_read_placing(word))
        return State(mover, (black, white), history, *fields.numbers("passes", range(3), 1))

    def verify(self, position: State) -> None:
        for stones in position.stones:
            if dead := without_liberty(stones, stones, position.empty):
                raise BadPosition(f"The group on {GRID.named(dead)[0]} has no liberty.")
        stones_then = position.stones
        for placing in position.history.backwards():
            occupied = stones_then[BLACK] | stones_then[WHITE]
            if not stones_then[placing.player] >> placing.cell & 1 or placing.captured & occupied:
                misfit = f"{quoted(str(placing))} in the history does not fit the stones"
                raise BadPosition(f"{misfit}; correct the history, or leave it out.")
            stones_then = placing.toggle(stones_then)
        for passer in (1 - position.mover, position.mover)[: position.passes]:
            if any(moves(position._replace(mover=passer))):
                raise BadPosition(f"{self.players[passer]} can move, so cannot have passed.")

    def search_key(self, position: State) -> str:
        return f"{position.mover} {position.stones[BLACK]:x} {position.stones[WHITE]:x}"

    def board(self) -> Board:
        left, right, top, bottom = LAYOUT.left, LAYOUT.right, LAYOUT.top, LAYOUT.bottom
        edges = (
            *(Line(left, y, right, y, self.colours[BLACK]) for y in (top, bottom)),
            *(Line(x, top, x, bottom, self.colours[WHITE]) for x in (left, right)),
        )
        return replace(LAYOUT.board("wood"), lines=edges)

    def pieces(self, position: State) -> list[Piece]:
        pieces, texts = [], []
        for player, (name, colour) in enumerate(zip(self.players, self.colours, strict=True)):
            stones = position.stones[player]
            pieces += [LAYOUT.piece(cell, Stone(colour)) for cell in squares_of(stones)]
            texts.append(f"{name} · {EDGE_NAMES[player]} · {counted(stones.bit_count(), 'stone')}")
        return pieces + LAYOUT.player_lines(texts, self.colours, position.mover)

    def evaluate(self, position: State, player: int) -> float:
        return math.tanh((_promise(position, player) - _promise(position, 1 - player)) / 8)

    def figures(self, played: Sequence[Played[State]]) -> dict[str, list[float]]:
        end = played[-1].after
        captures = [placing.captured.bit_count() for placing in end.history.backwards()]
        return {
            "Stones captured": [sum(captures)],
            "Stones in a capture": [count for count in captures if count],
            "Stones on the board at the end": [len(NAMES) - end.empty.bit_count()],
        }


def _read_placing(word: str) -> Placing:
    token, names = word[:1].upper(), word[1:].lower().split("x")
    if token not in tuple(TOKENS) or not all(name in GRID.index for name in names):
        raise BadPosition(f"history lists stones such as Be5 or Wd5xe5, not {quoted(word)}.")
    cell, *captured = (GRID.index[name] for name in names)
    return Placing(TOKENS.index(token), cell, mask_of(captured))


def _promise(state: State, player: int) -> float:
    """Nearness to a chain above all; then stones and liberties, which decide a blocked game."""
    stones, needed = state.stones[player], stones_needed(state, player)
    liberties = GRID.spread(stones) & state.empty
    distance = 2 * SIZE if needed is None else needed
    return stones.bit_count() / 4 + liberties.bit_count() / 20 - distance
