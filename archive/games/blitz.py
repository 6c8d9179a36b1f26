"""BLITZ, or COLUMNS, by Robert Abbott: slide lines of pieces, and reach the far rank."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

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
from archive.engine.grid import ALL_EIGHT, Grid, mask_of, reverse, squares_of
from archive.engine.layout import LINE_HEIGHT, Layout
from archive.engine.notation import move_squares, read_move, write_move
from archive.engine.scene import Board, Counter, Piece, Stone
from archive.engine.words import counted, listed

GRID = Grid(8, 8)
NAMES = GRID.names
WHITE, BLACK = 0, 1
PIECES = 16
# Each player's ranks, from his own edge to the far one.
RANKS = ([GRID.rank_mask(rank) for rank in range(8)], [GRID.rank_mask(7 - r) for r in range(8)])
FAR_RANK = (RANKS[WHITE][-1], RANKS[BLACK][-1])
# From each square to the edge, the square itself first.
TRACKS = [
    {direction: [square, *ray] for direction, ray in rays.items()}
    for square, rays in enumerate(GRID.rays(ALL_EIGHT))
]
# What a piece is worth on each of its ranks. Those at home guard it.
WORTH = (1.05, 1.0, 1.1, 1.25, 1.5, 2.0, 3.0, 8.0)

# Room beyond each far rank, to say which pieces are frozen.
TAG_HEIGHT = 28
LAYOUT = Layout(GRID, top=LINE_HEIGHT + TAG_HEIGHT, gap=TAG_HEIGHT)


class State(NamedTuple):
    mover: int
    sides: tuple[int, int]
    # How many steps in a row have been passes.
    passes: int = 0

    def frozen(self, player: int) -> int:
        """Clause 6."""
        return self.sides[player] & FAR_RANK[player]

    def active(self, player: int) -> int:
        return self.sides[player] & ~FAR_RANK[player]

    def arrivals(self, player: int) -> int:
        return self.frozen(player).bit_count()


def line_length(track: Sequence[int], pieces: int) -> int:
    """Clause 2: how many of these pieces stand unbroken at the start of a track."""
    for length, square in enumerate(track):
        if not pieces >> square & 1:
            return length
    return len(track)


def moves(state: State) -> Iterator[Step]:
    """Clauses 2 to 4. Any piece can be the rearmost that moves, which is clause 3."""
    own, enemy = state.active(state.mover), state.active(1 - state.mover)
    occupied = state.sides[WHITE] | state.sides[BLACK]
    for rear in squares_of(own):
        for track in TRACKS[rear].values():
            length = line_length(track, own)
            for reach, target in enumerate(track[length : 2 * length], length):
                if occupied >> target & 1:
                    if 0 < line_length(track[reach:], enemy) < length:
                        yield write_move(GRID, rear, target, enemy)
                    break
                yield write_move(GRID, rear, target)


def slide(state: State, step: Step) -> tuple[list[int], list[int]]:
    """Where the pieces of a legal move stand, rear first, and where they land."""
    rear, target = move_squares(GRID, step)
    track = next(track for track in TRACKS[rear].values() if target in track)
    length, end = line_length(track, state.active(state.mover)), track.index(target) + 1
    return track[:length], track[end - length : end]


class Blitz(Game[State]):
    slug = "blitz"
    name = "BLITZ"
    players = ("White", "Black")
    colours = ("white", "black")
    open_ended = True
    kit = Kit(
        {"W": "White piece", "B": "Black piece"},
        extras={"passes": "How many passes in a row have just been made: 0, 1 or 2"},
    )

    def start(self) -> State:
        """Clause 1."""
        white, black = (ranks[0] | ranks[1] for ranks in RANKS)
        return State(WHITE, (white, black))

    def legal_steps(self, position: State) -> list[Step]:
        """Clause 7: with no move, a pass."""
        return [] if self.outcome(position) else list(moves(position)) or [PASS]

    def read_step(self, position: State, word: str) -> Step:
        if word.lower() == PASS:
            return PASS
        rear, target = read_move(GRID, word, "d1-d4, d3xd6 or pass")
        return write_move(GRID, rear, target, position.sides[1 - position.mover])

    def check(self, position: State, step: Step) -> None:
        name = self.mover_name(position)
        if step == PASS:
            if move := next(moves(position), None):
                raise IllegalStep(step, f"{name} can move, such as {move}", "7")
            return
        rear, target = move_squares(GRID, step)
        if not position.sides[position.mover] >> rear & 1:
            raise IllegalStep(step, f"{name} has no piece on {NAMES[rear]}", "2")
        aim = GRID.aim(rear, target)
        if aim is None:
            raise IllegalStep(step, "a line must slide along a rank, file or diagonal", "2")
        if position.frozen(position.mover) >> rear & 1:
            raise IllegalStep(step, f"the piece on {NAMES[rear]} is frozen", "6")
        direction, reach = aim
        track = TRACKS[rear][direction]
        length = _check_slide(position, step, track[: reach + 1], TRACKS[rear][reverse(direction)])
        _check_landing(position, step, track[reach:], length)

    def apply(self, position: State, step: Step) -> State:
        mover = position.mover
        if step == PASS:
            return State(1 - mover, position.sides, position.passes + 1)
        leaving, landing = map(mask_of, slide(position, step))
        own = position.sides[mover] & ~leaving | landing
        enemy = position.sides[1 - mover] & ~landing
        return State(1 - mover, (enemy, own) if mover else (own, enemy))

    def outcome(self, position: State) -> Outcome | None:
        """Clauses 5 and 7."""
        leader, stepped = position.mover, 1 - position.mover
        ahead, behind = position.arrivals(leader), position.arrivals(stepped)
        if ahead > behind:
            margin = f"{counted(ahead, 'piece')} on the far rank to {behind or 'none'}"
            reason = f"{self.players[stepped]} has not answered. {self.players[leader]} wins"
            return Outcome.win(leader, "5", f"{reason}, with {margin}.")
        if position.passes == 2:
            return Outcome.draw("7", "Both players have passed: a draw.")
        return None

    def events(self, before: State, step: Step, after: State) -> list[Event]:
        name, other = self.mover_name(before), self.mover_name(after)
        if step == PASS:
            return [Event("pass", "7", f"{name} has no move, and passes.")]
        leaving, landing = slide(before, step)
        rear, head, target = NAMES[leaving[0]], NAMES[leaving[-1]], NAMES[landing[-1]]
        if len(leaving) == 1:
            text = f"{name} steps from {rear} to {target}."
        else:
            text = f"{name} slides the line of {len(leaving)} on {rear}–{head} as far as {target}."
        events = [Event("move", "2", text)]
        if before.sides[after.mover] != after.sides[after.mover]:
            events.append(Event("capture", "4", f"It captures {other}'s piece there."))
        arrivals = after.arrivals(before.mover)
        if arrivals > before.arrivals(before.mover):
            events.append(Event("freeze", "6", "The piece is on the far rank, and is frozen."))
            if arrivals > after.arrivals(after.mover):
                events.append(Event("crossing", "5", f"{other} has one move to do the same."))
            elif not self.outcome(after):
                events.append(Event("answer", "5", f"That answers {other}, and play goes on."))
        return events

    def fields(self, position: State) -> dict[str, object]:
        return GRID.write_sides(position.sides, "WB") | {"passes": position.passes or None}

    def build(self, mover: int, fields: Fields) -> State:
        white, black = GRID.read_sides(fields, self.kit, "WB")
        return State(mover, (white, black), *fields.numbers("passes", range(3), 1))

    def verify(self, position: State) -> None:
        if not any(position.sides):
            raise BadPosition("There are no pieces on the board.")
        for name, side in zip(self.players, position.sides, strict=True):
            if side.bit_count() > PIECES:
                raise BadPosition(f"{name} has {side.bit_count()} pieces; the most is {PIECES}.")
        for passer in (1 - position.mover, position.mover)[: position.passes]:
            if any(moves(position._replace(mover=passer))):
                raise BadPosition(f"{self.players[passer]} can move, so cannot have passed.")

    def search_key(self, position: State) -> str:
        return f"{position.mover} {position.sides[WHITE]:x} {position.sides[BLACK]:x}"

    def board(self) -> Board:
        return LAYOUT.board(LAYOUT.chequered)

    def pieces(self, position: State) -> list[Piece]:
        pieces, texts = [], []
        for player, (name, colour) in enumerate(zip(self.players, self.colours, strict=True)):
            side, active = position.sides[player], position.active(player)
            pieces += [LAYOUT.stack(square, colour) for square in squares_of(active)]
            for square in squares_of(position.frozen(player)):
                pieces += _frozen(square, colour)
            arrived = f"{position.arrivals(player)} on the far rank"
            texts.append(f"{name} · {counted(side.bit_count(), 'piece')} · {arrived}")
        return pieces + LAYOUT.player_lines(texts, self.colours, position.mover)

    def motions(self, position: State, step: Step) -> list[tuple[str, str]]:
        if step == PASS:
            return []
        return [(NAMES[a], NAMES[b]) for a, b in zip(*slide(position, step), strict=True)]

    def evaluate(self, position: State, player: int) -> float:
        return math.tanh((_worth(position, player) - _worth(position, 1 - player)) / 8)

    def figures(self, played: Sequence[Played[State]]) -> dict[str, list[float]]:
        slides = [slide(each.before, each.step) for each in played if each.step != PASS]
        end = played[-1].after
        return {
            "Pieces in a moving line": [len(leaving) for leaving, _ in slides],
            "Captures": [sum("x" in each.step for each in played)],
            "Pieces on the far ranks at the end": [end.arrivals(WHITE) + end.arrivals(BLACK)],
        }


def _check_slide(state: State, step: Step, way: list[int], behind: list[int]) -> int:
    """Clauses 2 and 3, from the rearmost piece to the target. Gives the line's length."""
    own, occupied = state.active(state.mover), state.sides[WHITE] | state.sides[BLACK]
    if own >> way[-1] & 1:
        advice = "name the rearmost moving piece, then where the head lands"
        raise IllegalStep(step, f"{NAMES[way[-1]]} holds a piece of the same colour; {advice}", "2")
    length = line_length(way, own)
    if blockers := mask_of(way[length:-1]) & occupied:
        raise IllegalStep(step, f"it cannot jump {listed(GRID.named(blockers))}", "2")
    distance = len(way) - length
    if distance > length:
        whole_line = length + line_length(behind[1:], own)
        limit = f"with {counted(length, 'piece')} moving, the most is {counted(length, 'square')}"
        raise IllegalStep(step, f"{limit}, not {distance}", "2" if distance > whole_line else "3")
    return length


def _check_landing(state: State, step: Step, onward: list[int], length: int) -> None:
    """Clauses 4 and 6, for the track from the target onward."""
    met = line_length(onward, state.active(1 - state.mover))
    if met >= length:
        reason = f"a line of {length} is not longer than the line of {met} that it meets"
        raise IllegalStep(step, reason, "4")
    if (state.frozen(WHITE) | state.frozen(BLACK)) >> onward[0] & 1:
        raise IllegalStep(step, f"the piece on {NAMES[onward[0]]} is frozen, and blocks", "6")


def _frozen(square: int, colour: str) -> list[Piece]:
    """A frozen piece is drawn as a stone, with a word beyond the board's edge."""
    piece = LAYOUT.piece(square, Stone(colour))
    y = LAYOUT.top - TAG_HEIGHT // 2 if GRID.rank(square) else LAYOUT.bottom + TAG_HEIGHT // 2
    tag = Counter("frozen", 22, strong=True, spoken=f"{piece.spot} is frozen")
    return [piece, Piece("", piece.x, y, tag)]


def _worth(state: State, player: int) -> float:
    side = state.sides[player]
    return sum(w * (side & rank).bit_count() for w, rank in zip(WORTH, RANKS[player], strict=True))
