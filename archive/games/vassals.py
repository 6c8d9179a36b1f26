"""VASSALS, by Arthur and Wald Amberstone: gather the biggest pile on your own side."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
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
    UnreadableStep,
)
from archive.engine.cards import NUMBERS, as_card, shown
from archive.engine.game import Prover
from archive.engine.grid import Grid, mask_of, squares_of
from archive.engine.layout import MARGIN, Layout
from archive.engine.notation import as_move, unreadable
from archive.engine.scene import Alias, Board, Card, Cell, Counter, Line, Piece
from archive.engine.words import counted, listed

GRID = Grid(8, 4)
BLACK, RED = 0, 1
SIDES = (GRID.rank_mask(0) | GRID.rank_mask(1), GRID.rank_mask(2) | GRID.rank_mask(3))

# Clause 2, from rank 1 up.
DECK = (
    *("7S", "8S", "9S", "10S", "10C", "9C", "8C", "7C"),
    *("4S", "3S", "2S", "AS", "AC", "2C", "3C", "4C"),
    *("4H", "3H", "2H", "AH", "AD", "2D", "3D", "4D"),
    *("7H", "8H", "9H", "10H", "10D", "9D", "8D", "7D"),
)

STEPS = [[f"{origin}-{target}" for target in GRID.names] for origin in GRID.names]
SQUARES = {STEPS[a][b]: (a, b) for a in GRID.squares for b in GRID.squares}
INSIDE = [[GRID.inside(a, b) for b in GRID.squares] for a in GRID.squares]

# Clause 1. Which number stands for which figure, and which suit for which house, is our choice.
MAJORS = {10: "Knight", 9: "Priest", 8: "Father", 7: "Lover"}
MINORS = {1: "Vassal", 2: "Sinner", 3: "Child", 4: "Maid"}
HOUSES = {"H": "sun", "D": "flower", "S": "arrow", "C": "pyramid"}

LAYOUT = Layout(GRID, top=60, cell_width=104, cell_height=146)


class Table(NamedTuple):
    mover: int
    # Each square's cards, bottom first.
    piles: tuple[tuple[str, ...], ...]
    occupied: int

    def number(self, square: int) -> int:
        """Clause 6: a pile's number is its top card's."""
        return NUMBERS[self.piles[square][-1]]

    def biggest_pile(self, player: int) -> int:
        """Clause 8: a side with no pile counts 0."""
        return max(map(len, self.piles[16:] if player else self.piles[:16]))


def matches(number: int, other: int) -> bool:
    """Clause 4."""
    return abs(number - other) <= 1 or number + other == 11


def moves(table: Table) -> Iterator[Step]:
    """Clauses 3 to 5."""
    occupied = table.occupied
    piles = [(square, NUMBERS[pile[-1]]) for square, pile in enumerate(table.piles) if pile]
    for target, number in piles:
        if SIDES[table.mover] >> target & 1:
            inside = INSIDE[target]
            for origin, other in piles:
                if not inside[origin] & occupied and origin != target and matches(number, other):
                    yield STEPS[origin][target]


class Vassals(Game[Table]):
    slug = "vassals"
    name = "VASSALS"
    players = ("Black", "Red")
    colours = ("black", "red")
    kit = Kit({card: shown(card) for card in DECK}, height=len(DECK), unique=True)

    def start(self) -> Table:
        return Table(BLACK, tuple((card,) for card in DECK), GRID.everywhere)

    def legal_steps(self, position: Table) -> list[Step]:
        return list(moves(position))

    def read_step(self, position: Table, word: str) -> Step:
        if word in SQUARES:
            return word
        if names := as_move(word):
            origin, target = map(GRID.read, names)
        elif cards := _as_two_cards(word):
            origin, target = (_find(position, card) for card in cards)
        else:
            raise unreadable(word, "d3-d2 or AH-AS")
        return STEPS[origin][target]

    def check(self, position: Table, step: Step) -> None:
        origin, target = SQUARES[step]
        if not position.piles[origin]:
            raise IllegalStep(step, f"there is no card on {GRID.names[origin]}", "3")
        if origin == target:
            raise IllegalStep(step, "a pile must move to another place", "3")
        if not SIDES[position.mover] >> target & 1:
            reason = f"{GRID.names[target]} is not on {self.mover_name(position)}'s side"
            raise IllegalStep(step, reason, "3")
        if not position.piles[target]:
            raise IllegalStep(step, f"there is no card on {GRID.names[target]} to land on", "4")
        if not matches(position.number(origin), position.number(target)):
            cards = listed(shown(position.piles[square][-1]) for square in (origin, target))
            raise IllegalStep(step, f"{cards} are not equal, one apart, or 11 together", "4")
        if others := INSIDE[origin][target] & position.occupied:
            where = "the line between them holds" if _in_line(step) else "the rectangle also holds"
            raise IllegalStep(step, f"{where} {listed(GRID.named(others))}", "5")

    def apply(self, position: Table, step: Step) -> Table:
        """Clause 6: the moved pile goes on top, whole."""
        origin, target = SQUARES[step]
        piles = list(position.piles)
        piles[target] += piles[origin]
        piles[origin] = ()
        return Table(1 - position.mover, tuple(piles), position.occupied ^ 1 << origin)

    def outcome(self, position: Table) -> Outcome | None:
        """Clause 7."""
        if any(moves(position)):
            return None
        black, red = position.biggest_pile(BLACK), position.biggest_pile(RED)
        stuck = f"{self.mover_name(position)} cannot move."
        if black == red:
            tie = f"Each side's biggest pile has {counted(red, 'card')}: a tie."
            return Outcome.draw("7", f"{stuck} {tie}")
        winner = BLACK if black > red else RED
        margin = f"{counted(max(black, red), 'card')} to {min(black, red)}"
        reason = f"{stuck} {self.players[winner]} wins with the biggest pile, {margin}."
        return Outcome.win(winner, "7", reason)

    def events(self, before: Table, step: Step, after: Table) -> list[Event]:
        origin, target = SQUARES[step]
        moved, under = before.piles[origin], before.piles[target]
        what = shown(moved[-1])
        if len(moved) > 1:
            what = f"the pile of {len(moved)} topped by {what}"
        if not SIDES[before.mover] >> origin & 1:
            action = f"takes {what} from {self.players[after.mover]}'s side"
        else:
            action = f"moves {what}"
        gap = abs(before.number(origin) - before.number(target))
        why = {0: "the numbers are equal", 1: "the numbers are one apart"}.get(gap, "they make 11")
        landing = f"onto {shown(under[-1])} on {GRID.names[target]}"
        events = [Event("move", "4", f"{self.mover_name(before)} {action} {landing}: {why}.")]
        if not _in_line(step):
            events.append(Event("rectangle", "5", "It crosses an empty rectangle."))
        events.append(Event("pile", "6", f"The pile has {len(after.piles[target])} cards."))
        return events

    def fields(self, position: Table) -> dict[str, object]:
        return dict(zip(GRID.names, position.piles, strict=True))

    def build(self, mover: int, fields: Fields) -> Table:
        stacks = fields.stacks(GRID.index, self.kit)
        piles = tuple(stacks.get(name, ()) for name in GRID.names)
        return Table(mover, piles, mask_of(GRID.index[name] for name in stacks))

    def verify(self, position: Table) -> None:
        if not position.occupied:
            raise BadPosition("There are no cards on the table.")

    def search_key(self, position: Table) -> str:
        """The order of the buried cards cannot be seen, and changes nothing."""
        piles = [f"{pile[-1]}{len(pile)}" if pile else "" for pile in position.piles]
        return f"{position.mover} {','.join(piles)}"

    def board(self) -> Board:
        width, middle = LAYOUT.right + MARGIN, (LAYOUT.top + LAYOUT.bottom) // 2
        felt = Cell("", width // 2, middle, width - 2 * MARGIN, LAYOUT.bottom - LAYOUT.top, "felt")
        return Board(
            width,
            LAYOUT.bottom + 90,
            (felt, *LAYOUT.cells("slot")),
            (Line(LAYOUT.left, middle, LAYOUT.right, middle, "white", dashed=True),),
            LAYOUT.labels(),
            other_look="High Deck",
        )

    def pieces(self, position: Table) -> list[Piece]:
        piles = enumerate(position.piles)
        pieces = [_pile(square, pile[-1], len(pile)) for square, pile in piles if pile]
        for player, y in ((BLACK, LAYOUT.bottom + 64), (RED, 30)):
            text = f"{self.players[player]}'s side · biggest pile {position.biggest_pile(player)}"
            counter = Counter(text, strong=player == position.mover, colour=self.colours[player])
            pieces.append(Piece("", (LAYOUT.left + LAYOUT.right) // 2, y, counter))
        return pieces

    # For analysis

    def prover(self) -> Prover[Table]:
        return Endgame().can_force_win

    def evaluate(self, position: Table, player: int) -> float:
        lead = position.biggest_pile(player) - position.biggest_pile(1 - player)
        return math.tanh(lead / 8)

    def figures(self, played: Sequence[Played[Table]]) -> dict[str, list[float]]:
        end = played[-1].after
        return {"Cards in the biggest pile": [max(map(len, end.piles))]}


def _in_line(step: Step) -> bool:
    return step[0] == step[3] or step[1] == step[4]


def _as_two_cards(word: str) -> tuple[str, str] | None:
    match = re.fullmatch(r"((?:10|.).[\ufe0e\ufe0f]?)[-xX:×]?(.{2,4})", word)
    if match and (first := as_card(match[1])) and (second := as_card(match[2])):
        return first, second
    return None


def _find(table: Table, card: str) -> int:
    for square, pile in enumerate(table.piles):
        if card in pile[:-1]:
            place = f"under {shown(pile[-1])} on {GRID.names[square]}"
            raise UnreadableStep(f"{shown(card)} is {place}; name a pile by its top card (rule 6)")
        if card in pile:
            return square
    raise UnreadableStep(f"{shown(card)} is not on the table (rule 2)")


@lru_cache(maxsize=8192)
def _pile(square: int, top: str, count: int) -> Piece:
    rank, suit, number = top[:-1], top[-1], NUMBERS[top]
    alias = Alias((MAJORS | MINORS)[number], HOUSES[suit], major=number in MAJORS)
    return LAYOUT.piece(square, Card(rank, suit, count, alias=alias))


# The endgame solver. It keeps a set of moves in one number, with bit 32 * target + origin for each.

ROW, COLUMN = GRID.everywhere, mask_of(32 * square for square in GRID.squares)
ONTO = tuple(ROW * mask_of(32 * target for target in squares_of(side)) for side in SIDES)
TAKING = (ONTO[BLACK] & COLUMN * SIDES[RED], ONTO[RED] & COLUMN * SIDES[BLACK])
FROM = [COLUMN << square for square in GRID.squares]
NOT_TOUCHING = [ROW * COLUMN & ~(ROW << 32 * square | FROM[square]) for square in GRID.squares]

# By its bit's place: a move's bit, its squares, their rows, and a bonus if it takes a pile.
MOVES = [
    (
        1 << 32 * target + origin,
        origin,
        target,
        32 * origin,
        32 * target,
        3 * (origin // 16 != target // 16),
    )
    for target in GRID.squares
    for origin in GRID.squares
]


@cache
def _ways_by_rank() -> list[list[int]]:
    """For each rank, and each way of filling it, the moves that it leaves open (clauses 3, 5)."""
    pairs = [(origin, target) for origin, target in SQUARES.values() if origin != target]
    every_move = mask_of(32 * target + origin for origin, target in pairs)
    ranks = [[every_move] for _ in range(GRID.ranks)]
    for square in GRID.squares:
        blocked = mask_of(32 * b + a for a, b in pairs if INSIDE[a][b] >> square & 1)
        ways = ranks[GRID.rank(square)]
        ways[:] = [way & NOT_TOUCHING[square] for way in ways] + [way & ~blocked for way in ways]
    return ranks


def _clear_ways(occupied: int) -> int:
    first, second, third, fourth = _ways_by_rank()
    a, b, c, d = occupied.to_bytes(4, "little")
    return first[a] & second[b] & third[c] & fourth[d]


class Endgame:
    """Plays out every line that matters, on piles that have only a number and a height."""

    def __init__(self) -> None:
        self.clear_ways = cache(_clear_ways)
        # By who must win outright, then by mover: the move that gets the mover his way, or 0.
        self.known: list[list[dict[bytes, int]]] = [[{}, {}], [{}, {}]]

    def can_force_win(
        self, table: Table, player: int, count_node: Callable[[], None]
    ) -> tuple[bool, Step | None]:
        clear_ways = self.clear_ways
        # By the number of piles, the move that last worked.
        favourites = [0] * (len(DECK) + 1)
        known, known_for_rival = self.known[player], self.known[1 - player]
        # The squares' heights, and then their numbers.
        piles = bytearray(map(len, table.piles))
        piles.extend(table.number(square) if piles[square] else 0 for square in GRID.squares)

        def ends_well(mover: int, origin: int, target: int) -> bool:
            heights = piles[:32]
            heights[target] += heights[origin]
            heights[origin] = 0
            black, red = max(heights[:16]), max(heights[16:])
            return (red > black if player == RED else black > red) == (mover == player)

        def good_move(mover: int, occupied: int, matching: int, legal: int) -> int:
            key = bytes(piles)
            if (move := known[mover].get(key)) is not None:
                return move
            # A win is at least a tie, and whoever cannot tie cannot win.
            move = known_for_rival[mover].get(key)
            if move is not None and bool(move) != (mover == player):
                return move
            count_node()
            other, tries, count = 1 - mover, [], occupied.bit_count()
            favourite = favourites[count]
            onto_other, taking, being_taken = ONTO[other], TAKING[mover], TAKING[other]
            while legal:
                move = legal.bit_length() - 1
                bit, origin, target, row_of_origin, row_of_target, promise = MOVES[move]
                legal ^= bit
                left = occupied ^ 1 << origin
                # The target takes over the origin's number, and so its row and its column.
                matched = (
                    matching & NOT_TOUCHING[target]
                    | (matching >> row_of_origin & ROW) << row_of_target
                    | (matching >> origin & COLUMN) << target
                )
                ways = matched & clear_ways(left)
                if replies := ways & onto_other:
                    # It is best to leave few replies, and a tall pile that none of them takes.
                    promise += (ways & taking).bit_count() - 3 * replies.bit_count()
                    if threats := ways & being_taken:
                        promise -= 3 * threats.bit_count()
                    if not threats & FROM[target]:
                        promise += (piles[origin] + piles[target]) // 2
                    if move == favourite:
                        promise += 4
                    tries.append((promise, move, origin, target, left, matched, replies))
                elif ends_well(mover, origin, target):
                    known[mover][key] = move
                    return move
            tries.sort(reverse=True)
            for _, move, origin, target, left, matched, replies in tries:
                piles[target] += piles[origin]
                piles[32 + target] = piles[32 + origin]
                piles[origin] = piles[32 + origin] = 0
                answer = good_move(other, left, matched, replies)
                piles[:] = key
                if not answer:
                    known[mover][key] = favourites[count] = move
                    return move
            known[mover][key] = 0
            return 0

        squares = list(squares_of(table.occupied))
        matching = mask_of(
            32 * a + b for a in squares for b in squares if matches(piles[32 + a], piles[32 + b])
        )
        legal = mask_of(
            32 * target + origin for origin, target in map(SQUARES.__getitem__, moves(table))
        )
        move = good_move(table.mover, table.occupied, matching, legal)
        return bool(move) == (table.mover == player), STEPS[move & 31][move >> 5] if move else None
