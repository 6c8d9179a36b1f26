"""VASSALS, by Arthur and Wald Amberstone: gather the biggest pile on your own side."""

import math
import re
from collections.abc import Sequence
from functools import lru_cache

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
from archive.engine.grid import mask_of
from archive.engine.layout import MARGIN, Layout
from archive.engine.notation import as_move, unreadable
from archive.engine.scene import Alias, Board, Card, Cell, Counter, Line, Piece
from archive.engine.words import counted, listed
from archive.games.vassals.endgame import Endgame
from archive.games.vassals.table import (
    BLACK,
    DECK,
    GRID,
    INSIDE,
    RED,
    SIDES,
    SQUARES,
    STEPS,
    Table,
    matches,
    moves,
)

# Clause 1. Which number stands for which figure, and which suit for which house, is our choice.
MAJORS = {10: "Knight", 9: "Priest", 8: "Father", 7: "Lover"}
MINORS = {1: "Vassal", 2: "Sinner", 3: "Child", 4: "Maid"}
HOUSES = {"H": "sun", "D": "flower", "S": "arrow", "C": "pyramid"}

LAYOUT = Layout(GRID, top=60, cell_width=104, cell_height=146)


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

    def play(self, position: Table, step: Step) -> Table:
        """A step that breaks no clause shows that the game is not over, which is slow to ask."""
        try:
            self.check(position, step)
        except IllegalStep:
            return super().play(position, step)
        return self.apply(position, step)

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
