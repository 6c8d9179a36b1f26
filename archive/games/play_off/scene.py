"""How a position looks, and how a step is clicked."""

from collections.abc import Sequence

from archive.engine import CHANCE, Key, Keypad, Step
from archive.engine.cards import RANKS, deal_keypad, dealt, felt, place
from archive.engine.scene import Board, Card, Counter, Piece, lay
from archive.engine.words import counted, listed
from archive.games.play_off.rules import (
    HAND_SUITS,
    STARTER_SUITS,
    STARTERS,
    Rules,
    card_name,
    cards_played,
    playable,
)
from archive.games.play_off.state import CARDS, FIRST, SECOND, Added, Table

WIDTH, HEIGHT = 960, 920
HAND_PLACES = [
    {card: place(f"{name}_{card}", 94 * card - 37, y) for card in CARDS}
    for name, y in (("first", 780), ("second", 140))
]
ROW_PLACES = [
    place(f"row_{index + 1}", 116 + index % 8 * 104, 352 + index // 8 * 136, "none")
    for index in range(STARTERS + 2 * len(CARDS))
]


class Scene(Rules):
    def board(self) -> Board:
        table = felt(WIDTH, 64, 216), felt(WIDTH, 276, 698), felt(WIDTH, 704, 856)
        hands = (cell for places in HAND_PLACES for cell in places.values())
        return Board(WIDTH, HEIGHT, (*table, *hands, *ROW_PLACES), flips=False)

    def pieces(self, position: Table) -> list[Piece]:
        row = [
            *(
                Card(RANKS[card - 1], STARTER_SUITS[card in position.starters[:index]])
                for index, card in enumerate(position.starters)
            ),
            *map(_face, position.row),
        ]
        pieces = [lay(cell, card) for cell, card in zip(ROW_PLACES, row, strict=False)]
        pieces.append(Piece("", WIDTH // 2, 246, Counter(_heading(position), 30)))
        for player, y in ((FIRST, HEIGHT - 32), (SECOND, 32)):
            pieces += [
                lay(cell, _face(Added(player, card)))
                for card, cell in HAND_PLACES[player].items()
                if position.holds(player, card)
            ]
            pieces.append(Piece("", WIDTH // 2, y, self._counter(position, player)))
        return pieces

    def _counter(self, table: Table, player: int) -> Counter:
        parts = [
            f"{self.players[player]} {self.score(table)[player]}",
            f"{counted(cards_played(table.row, player), 'card')} played",
        ]
        if table.alone and player != table.mover:
            parts.append("out of this hand")
        return Counter(" · ".join(parts), 36, player == table.mover, self.colours[player])

    def prompt(self, position: Table) -> str:
        if position.mover == CHANCE:
            return "Deal three cards to start the row"
        cards = listed(map(card_name, playable(position, position.mover)), "or")
        return f"{'Go on alone: add' if position.alone else 'Add'} your {cards} to the row"

    def keypad(self, position: Table) -> Keypad | None:
        if position.mover != CHANCE:
            return None
        places = HAND_PLACES[FIRST]
        keys = (Key(str(c), RANKS[c - 1], places[c].spot, len(STARTER_SUITS)) for c in CARDS)
        return deal_keypad(keys, STARTERS)

    def step_meant(self, position: Table, spots: Sequence[str]) -> Step | None:
        hand = HAND_PLACES[position.mover]
        return next((str(card) for card, cell in hand.items() if [cell.spot] == list(spots)), None)

    def path(self, position: Table, step: Step) -> tuple[str, ...]:
        if position.mover == CHANCE:
            return tuple(map(str, dealt(step)))
        return (HAND_PLACES[position.mover][int(step)].spot,)

    def motions(self, position: Table, step: Step) -> list[tuple[str, str]]:
        # The card that ends the first hand goes straight back, with all the others.
        if position.mover == CHANCE or not self.apply(position, step).row:
            return []
        return [(self.path(position, step)[0], ROW_PLACES[STARTERS + len(position.row)].spot)]


def _heading(table: Table) -> str:
    if not table.earlier:
        return "Hand 1" if table.starters else "Three cards are to be dealt"
    return f"Hand 2 · hand 1 went {' '.join(RANKS[added.card - 1] for added in table.earlier)}"


def _face(added: Added) -> Card:
    return Card(RANKS[added.card - 1], HAND_SUITS[added.player])
