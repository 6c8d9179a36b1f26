"""A fast solver, kept apart from the rules and tested against them.

It keeps a set of moves in one number, with bit 32 * target + origin for each.
"""

from collections.abc import Callable, Iterable
from functools import cache
from itertools import permutations

from archive.engine import Step
from archive.engine.grid_game import write_move
from archive.games.vassals.rules import INSIDE, matches, moves
from archive.games.vassals.state import BLACK, DECK, GRID, RED, SIDES, Table


def mask_of(places: Iterable[int]) -> int:
    return sum(1 << place for place in places)


ROW, COLUMN = GRID.squares.bits, mask_of(32 * square for square in GRID.squares)
ONTO = tuple(ROW * mask_of(32 * target for target in side) for side in SIDES)
TAKING = (ONTO[BLACK] & COLUMN * SIDES[RED].bits, ONTO[RED] & COLUMN * SIDES[BLACK].bits)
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
    for target in range(32)
    for origin in range(32)
]


@cache
def _ways_by_rank() -> list[list[int]]:
    """For each rank, and each way of filling it, the moves that it leaves open (clauses 3, 5)."""
    pairs = list(permutations(range(32), 2))
    every_move = mask_of(32 * target + origin for origin, target in pairs)
    ranks = [[every_move] for _ in range(GRID.ranks)]
    for square in GRID.squares:
        blocked = mask_of(32 * b + a for a, b in pairs if square in INSIDE[a][b])
        ways = ranks[square.rank]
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

        squares = list(table.occupied)
        matching = mask_of(
            32 * a + b for a in squares for b in squares if matches(piles[32 + a], piles[32 + b])
        )
        legal = mask_of(32 * b + a for a, b in map(GRID.squares_in, moves(table)))
        move = good_move(table.mover, table.occupied.bits, matching, legal)
        step = write_move(GRID.places[move & 31], GRID.places[move >> 5]) if move else None
        return bool(move) == (table.mover == player), step
