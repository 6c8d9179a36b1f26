"""FOCUS, by Sid Sackson: build stacks, and cover every one of your opponent's."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from archive.engine import (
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
from archive.engine.layout import LINE_HEIGHT, Layout
from archive.engine.notation import (
    as_drop,
    drop_square,
    move_squares,
    read_move,
    write_drop,
    write_move,
)
from archive.engine.scene import Board, Cell, Counter, Label, Piece, Stack
from archive.engine.words import counted

# Clause 1. The layout is the central 6x6, from rank 2 up.
GRID = Grid(8, 8, missing="a1 b1 a2 g1 h1 h2 a7 a8 b8 g8 h8 h7")
START = ("GGRRGG", "RRGGRR") * 3
PIECES = 18

NAMES = GRID.names
RED, GREEN = 0, 1
TOKENS = "RG"
HIGHEST = 5

DROPS = [write_drop(GRID, square) for square in GRID.squares]
# Clause 3: each square's moves, with the number of pieces that each takes.
MOVES = [
    [
        (write_move(GRID, origin, target), distance)
        for ray in rays.values()
        for distance, target in enumerate(ray, 1)
    ]
    for origin, rays in enumerate(GRID.rays(ORTHOGONAL))
]

LAYOUT = Layout(GRID, top=LINE_HEIGHT)
# Pieces off the board lie in its cut corners, each player's on his own side.
RESERVE_SPOTS = ("reserve_red", "reserve_green")
RESERVE_CORNERS = (NAMES.index("a1"), NAMES.index("h8"))
CAPTURE_CORNERS = (NAMES.index("h1"), NAMES.index("a8"))


class State(NamedTuple):
    mover: int
    # Each square's tokens, bottom first.
    stacks: tuple[str, ...]
    # Clause 2: for each player, the squares where his colour is on top.
    tops: tuple[int, ...]
    reserves: tuple[int, ...] = (0, 0)
    # How many pieces each player has captured.
    captures: tuple[int, ...] = (0, 0)


def set_out(mover: int, stacks: dict[int, str]) -> State:
    """A state with these stacks, and nothing off the board."""
    tops = (mask_of(at for at, stack in stacks.items() if stack[-1] == token) for token in TOKENS)
    return State(mover, tuple(stacks.get(at, "") for at in range(len(NAMES))), tuple(tops))


def moves(state: State) -> Iterator[Step]:
    """Clause 3."""
    for origin in squares_of(state.tops[state.mover]):
        height = len(state.stacks[origin])
        yield from [step for step, count in MOVES[origin] if count <= height]


def pieces_moved(origin: int, target: int) -> int:
    """Clause 3: as many as the squares that they travel."""
    return abs(GRID.file(origin) - GRID.file(target)) + abs(GRID.rank(origin) - GRID.rank(target))


def lift(state: State, step: Step) -> tuple[State, str, int]:
    """Clauses 3 and 5: the state with the moving pieces in hand, those pieces, and their target."""
    mover, stacks, tops, reserves, captures = state
    if (target := drop_square(GRID, step)) is not None:
        return (
            State(mover, stacks, tops, _add(reserves, mover, -1), captures),
            TOKENS[mover],
            target,
        )
    origin, target = move_squares(GRID, step)
    stack, count = stacks[origin], pieces_moved(origin, target)
    stacks, tops = _put(state, origin, stack[:-count])
    return State(mover, stacks, tops, reserves, captures), stack[-count:], target


def land(state: State, pieces: str, target: int) -> State:
    """Clause 4: the stack keeps its top five."""
    mover, stacks, _, reserves, captures = state
    stack = stacks[target] + pieces
    if shed := stack[:-HIGHEST]:
        own = shed.count(TOKENS[mover])
        reserves, captures = _add(reserves, mover, own), _add(captures, mover, len(shed) - own)
    return State(1 - mover, *_put(state, target, stack[-HIGHEST:]), reserves, captures)


class Focus(Game[State]):
    slug = "focus"
    name = "FOCUS"
    players = ("Red", "Green")
    colours = ("red", "green")
    open_ended = True
    kit = Kit(
        {"R": "Red piece", "G": "Green piece"},
        height=HIGHEST,
        extras={
            "reserves": "Pieces that Red and Green have in reserve, such as 2,0",
            "captures": "Pieces that Red and Green have captured, such as 1,3",
        },
    )

    def start(self) -> State:
        stacks = {
            rank * GRID.files + file: token
            for rank, row in enumerate(START, 1)
            for file, token in enumerate(row, 1)
        }
        return set_out(RED, stacks)

    def legal_steps(self, position: State) -> list[Step]:
        return [*moves(position), *(DROPS if position.reserves[position.mover] else ())]

    def read_step(self, position: State, word: str) -> Step:
        if name := as_drop(word):
            return write_drop(GRID, GRID.read(name))
        return write_move(GRID, *read_move(GRID, word, "b3-b5 or @c4"))

    def check(self, position: State, step: Step) -> None:
        if drop_square(GRID, step) is not None:
            if not position.reserves[position.mover]:
                raise IllegalStep(step, f"{self.mover_name(position)} has no reserve", "5")
            return
        origin, target = move_squares(GRID, step)
        stack = position.stacks[origin]
        if not stack:
            raise IllegalStep(step, f"there is no stack on {NAMES[origin]}", "3")
        if not position.tops[position.mover] >> origin & 1:
            owner = self.players[1 - position.mover]
            raise IllegalStep(step, f"{owner} is on top of the stack on {NAMES[origin]}", "2")
        aim = GRID.aim(origin, target)
        if aim is None or aim[0] not in ORTHOGONAL:
            raise IllegalStep(step, "pieces must move along a rank or file", "3")
        if (count := pieces_moved(origin, target)) > len(stack):
            needs = f"a move of {count} squares takes {count} pieces"
            raise IllegalStep(step, f"{needs}, and {NAMES[origin]} has only {len(stack)}", "3")

    def apply(self, position: State, step: Step) -> State:
        return land(*lift(position, step))

    def outcome(self, position: State) -> Outcome | None:
        """Clause 6. Any stack can move, and any reserve be placed."""
        mover = position.mover
        if position.tops[mover] or position.reserves[mover]:
            return None
        stuck = f"{self.players[mover]} has no stack and no reserve, and cannot move."
        return Outcome.win(1 - mover, "6", f"{stuck} {self.players[1 - mover]} wins.")

    def events(self, before: State, step: Step, after: State) -> list[Event]:
        mover, name, other = before.mover, self.mover_name(before), self.mover_name(after)
        _, pieces, target = lift(before, step)
        place = NAMES[target]
        if under := before.stacks[target]:
            whose = f"{other}'s" if before.tops[after.mover] >> target & 1 else f"{name}'s own"
            place += f", on {whose} " + (f"stack of {len(under)}" if under[1:] else "piece")
        if drop_square(GRID, step) is not None:
            events = [Event("drop", "5", f"{name} puts a reserve piece on {place}.")]
        else:
            origin, _ = move_squares(GRID, step)
            moved = f"{counted(len(pieces), 'piece')} from {NAMES[origin]}"
            events = [Event("move", "3", f"{name} moves {moved} to {place}.")]
            if after.tops[after.mover] >> origin & 1:
                text = f"That leaves {other} on top at {NAMES[origin]}."
                events.append(Event("uncover", "2", text))
        shed = (under + pieces)[:-HIGHEST]
        if own := shed.count(TOKENS[mover]):
            text = f"{name} takes {counted(own, 'piece')} from the bottom into reserve."
            events.append(Event("reserve", "4", text))
        if captured := len(shed) - own:
            text = f"{name} captures {counted(captured, 'piece')} from the bottom."
            events.append(Event("capture", "4", text))
        return events

    def fields(self, position: State) -> dict[str, object]:
        return {name: list(position.stacks[square]) for name, square in GRID.index.items()} | {
            "reserves": any(position.reserves) and position.reserves,
            "captures": any(position.captures) and position.captures,
        }

    def build(self, mover: int, fields: Fields) -> State:
        stacks = fields.stacks(GRID.index, self.kit)
        state = set_out(mover, {GRID.index[name]: "".join(each) for name, each in stacks.items()})
        return state._replace(
            reserves=fields.numbers("reserves", range(PIECES + 1), 2),
            captures=fields.numbers("captures", range(PIECES + 1), 2),
        )

    def verify(self, position: State) -> None:
        if not any(position.tops):
            raise BadPosition("There are no pieces on the board.")
        for player, name in enumerate(self.players):
            off_board = position.reserves[player] + position.captures[1 - player]
            total = "".join(position.stacks).count(TOKENS[player]) + off_board
            if total > PIECES:
                counting = "counting those in reserve and captured"
                raise BadPosition(f"{name} has {total} pieces, {counting}; the most is {PIECES}.")

    def search_key(self, position: State) -> str:
        """Captured pieces play no further part."""
        return f"{position.mover} {','.join(position.stacks)} {position.reserves}"

    def board(self) -> Board:
        board = LAYOUT.board("wood")
        corners = zip((*RESERVE_SPOTS, "", ""), RESERVE_CORNERS + CAPTURE_CORNERS, strict=True)
        trays = (Cell(spot, *LAYOUT.centre(corner), tone="zone") for spot, corner in corners)
        labels = (
            *(_tray_label(corner, "reserve") for corner in RESERVE_CORNERS),
            *(_tray_label(corner, "captured") for corner in CAPTURE_CORNERS),
        )
        return replace(board, cells=(*board.cells, *trays), labels=(*board.labels, *labels))

    def pieces(self, position: State) -> list[Piece]:
        colour_of = dict(zip(TOKENS, self.colours, strict=True))
        pieces = [
            LAYOUT.stack(square, *map(colour_of.__getitem__, stack))
            for square, stack in enumerate(position.stacks)
            if stack
        ]
        texts = []
        for player, name in enumerate(self.players):
            reserve, captures = position.reserves[player], position.captures[player]
            own, other = self.colours[player], self.colours[1 - player]
            pieces += _heap(RESERVE_SPOTS[player], RESERVE_CORNERS[player], own, reserve, "reserve")
            pieces += _heap("", CAPTURE_CORNERS[player], other, captures, "captured")
            stacks = counted(position.tops[player].bit_count(), "stack")
            texts.append(f"{name} · {stacks} · {reserve} in reserve · has captured {captures}")
        return pieces + LAYOUT.player_lines(texts, self.colours, position.mover)

    def path(self, position: State, step: Step) -> tuple[str, ...]:
        path = super().path(position, step)
        return path if len(path) > 1 else (RESERVE_SPOTS[position.mover], *path)

    def evaluate(self, position: State, player: int) -> float:
        """A ratio, so that the opponent's last few stacks matter most."""
        own, other = _strength(position, player), _strength(position, 1 - player)
        return (own - other) / (own + other + 1)

    def figures(self, played: Sequence[Played[State]]) -> dict[str, list[float]]:
        drops = sum(drop_square(GRID, each.step) is not None for each in played)
        return {
            "Pieces captured": [sum(played[-1].after.captures) - sum(played[0].before.captures)],
            "Reserve pieces played": [drops],
            "Pieces in a move": [len(lift(each.before, each.step)[1]) for each in played],
        }


def _put(state: State, square: int, stack: str) -> tuple[tuple[str, ...], tuple[int, ...]]:
    """The stacks and tops, with one square changed."""
    stacks = list(state.stacks)
    stacks[square] = stack
    (red, green), bit, top = state.tops, 1 << square, stack[-1:]
    red = red | bit if top == TOKENS[RED] else red & ~bit
    green = green | bit if top == TOKENS[GREEN] else green & ~bit
    return tuple(stacks), (red, green)


def _add(counts: tuple[int, ...], player: int, more: int) -> tuple[int, ...]:
    red, green = counts
    return (red, green + more) if player == GREEN else (red + more, green)


def _heap(spot: str, corner: int, colour: str, count: int, heading: str) -> list[Piece]:
    """One piece and a number, since a heap can be far higher than any stack."""
    x, y = LAYOUT.centre(corner)
    beside = x + 90 if GRID.file(corner) == 0 else x - 90
    number = Counter(f"×{count}", spoken=f"{colour} {heading}: {count}")
    return [Piece(spot, x, y, Stack((colour,))), Piece("", beside, y, number)] if count else []


def _tray_label(corner: int, text: str) -> Label:
    """Towards the middle rank, and a little outwards to clear the board."""
    x, y = LAYOUT.centre(corner)
    return Label(text, x + (8 if GRID.file(corner) else -8), y + (68 if GRID.rank(corner) else -68))


def _strength(state: State, player: int) -> float:
    """Stacks and the pieces in them; a reserve piece is worth more, since it can land anywhere."""
    tops = state.tops[player]
    held = sum(len(state.stacks[square]) for square in squares_of(tops))
    return tops.bit_count() + held / 2 + 2 * state.reserves[player]
