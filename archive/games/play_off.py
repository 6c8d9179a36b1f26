"""PLAY-OFF, by Sid Sackson: add to a row by the last digit of a sum, and outlast the opponent."""

import math
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple, TypeAlias

from archive.engine import (
    CHANCE,
    BadPosition,
    Event,
    Fields,
    Game,
    IllegalStep,
    Key,
    Keypad,
    Kit,
    Outcome,
    Played,
    Step,
)
from archive.engine.cards import (
    NUMBERS,
    RANKS,
    as_card,
    as_deal,
    deal_keypad,
    dealt,
    felt,
    lay,
    place,
    write_deal,
)
from archive.engine.notation import unreadable
from archive.engine.scene import Board, Card, Counter, Piece
from archive.engine.words import counted, listed, quoted

FIRST, SECOND = 0, 1
CARDS = range(1, 11)
NAMES = {"A": 1} | {str(card): card for card in CARDS}
STARTERS = 3
# Clause 1. Who has which suit is our choice.
HAND_SUITS, STARTER_SUITS = ("S", "H"), ("C", "D")
DEALS = [write_deal(cards) for cards in product(CARDS, repeat=STARTERS) if len(set(cards)) > 1]

WIDTH, HEIGHT = 960, 920
HAND_PLACES = [
    {card: place(f"{name}_{card}", 94 * card - 37, y) for card in CARDS}
    for name, y in (("first", 780), ("second", 140))
]
ROW_PLACES = [
    place(f"row_{index + 1}", 116 + index % 8 * 104, 352 + index // 8 * 136, "none")
    for index in range(STARTERS + 2 * len(CARDS))
]


class Added(NamedTuple):
    player: int
    card: int


# The cards added in one hand, after the starters.
Row: TypeAlias = tuple[Added, ...]


class Table(NamedTuple):
    mover: int
    starters: tuple[int, ...] = ()
    row: Row = ()
    # The first hand's row, once that hand is over.
    earlier: Row = ()

    def last(self, count: int) -> tuple[int, ...]:
        return (*self.starters, *[card for _, card in self.row[-count:]])[-count:]

    def holds(self, player: int, card: int) -> bool:
        return (player, card) not in self.row

    @property
    def alone(self) -> bool:
        """Clause 3: the mover added the last card too, so the other has lost the hand."""
        return bool(self.row) and self.row[-1].player == self.mover


def ending(cards: Sequence[int]) -> int:
    """Clause 2: the card with the last digit of these cards' sum. A ten's digit is 0."""
    return sum(cards) % 10 or 10


def wanted(table: Table) -> list[int]:
    """Clause 2."""
    cards = table.last(3)
    return sorted({ending(cards[1:]), ending(cards)})


def playable(table: Table, player: int) -> list[int]:
    return [card for card in wanted(table) if table.holds(player, card)]


def cards_played(row: Row, player: int) -> int:
    return [owner for owner, _ in row].count(player)


def worth(row: Row) -> int:
    """Clause 4."""
    return cards_played(row, FIRST) * cards_played(row, SECOND)


def is_over(table: Table) -> bool:
    """The turn goes to a player who cannot play only when the second hand has ended."""
    return table.mover != CHANCE and not playable(table, table.mover)


def finished_rows(table: Table) -> list[Row]:
    if not table.earlier:
        return []
    return [table.earlier, table.row] if table.alone and is_over(table) else [table.earlier]


class PlayOff(Game[Table]):
    slug = "play-off"
    name = "PLAY-OFF"
    players = ("First", "Second")
    colours = ("black", "red")
    bare_numbers = True
    deal_size = STARTERS
    kit = Kit(
        extras={
            "starters": "The three cards that start the row, such as 3,7,10",
            "row": "The cards added in this hand, First's spades and Second's hearts: 7S,4H",
            "earlier": "In the second hand, all the cards added in the first, written likewise",
        }
    )

    def start(self) -> Table:
        return Table(CHANCE)

    def legal_steps(self, position: Table) -> list[Step]:
        if position.mover == CHANCE:
            return list(DEALS)
        return [str(card) for card in playable(position, position.mover)]

    def read_step(self, position: Table, word: str) -> Step:
        if word.upper() in NAMES:
            return str(NAMES[word.upper()])
        if cards := as_deal(word, STARTERS, NAMES):
            return write_deal(cards)
        raise unreadable(word, "deal:3,7,10, or a card from 1 to 10")

    def check(self, position: Table, step: Step) -> None:
        if cards := dealt(step):
            if position.mover != CHANCE:
                reason = "the starters have been dealt, and serve for both hands"
                raise IllegalStep(step, reason, "5" if position.earlier else "1")
            if len(set(cards)) == 1:
                raise IllegalStep(step, "the starters' two suits have no three cards alike", "1")
        elif position.mover == CHANCE:
            raise IllegalStep(step, "three cards must first be dealt to start the row", "1")
        elif not position.holds(position.mover, int(step)):
            reason = f"{self.mover_name(position)} has already played the {_name(int(step))}"
            raise IllegalStep(step, f"{reason} in this hand", "2")
        elif int(step) not in wanted(position):
            sums = f"{_sum(position.last(2))} and {_sum(position.last(3))}"
            raise IllegalStep(step, f"{sums}, so the row takes only {_wanted(position)}", "2")

    def apply(self, position: Table, step: Step) -> Table:
        if position.mover == CHANCE:
            return Table(FIRST, dealt(step))
        mover, other = position.mover, 1 - position.mover
        table = position._replace(row=(*position.row, Added(mover, int(step))))
        if not position.alone and playable(table, other):
            return table._replace(mover=other)
        # Clause 3: the winner goes on alone.
        if playable(table, mover) or position.earlier:
            return table
        # Clause 5: the same starters and fresh hands, and the other player begins.
        return Table(SECOND, table.starters, earlier=table.row)

    def score(self, position: Table) -> tuple[int, ...]:
        """Clause 4. A hand's winner is always the one who added its last card."""
        rows = finished_rows(position)
        return tuple(
            sum(worth(row) for row in rows if row[-1].player == player)
            for player in (FIRST, SECOND)
        )

    def outcome(self, position: Table) -> Outcome | None:
        """Clause 5."""
        if not is_over(position):
            return None
        first, second = self.score(position)
        if first == second:
            return Outcome.draw("5", f"Each player has {counted(first, 'point')}: a draw.")
        winner = FIRST if first > second else SECOND
        margin = f"{max(first, second)} to {min(first, second)}"
        return Outcome.win(winner, "5", f"{self.players[winner]} wins, {margin}.")

    def events(self, before: Table, step: Step, after: Table) -> list[Event]:
        if before.mover == CHANCE:
            return [Event("deal", "1", f"The row starts with {listed(map(_name, dealt(step)))}.")]
        player, other, card = self.mover_name(before), self.players[1 - before.mover], int(step)
        summed = before.last(2 if ending(before.last(2)) == card else 3)
        events = [Event("card", "2", f"{player} adds the {_name(card)}: {_sum(summed)}.")]
        table = before._replace(row=(*before.row, Added(before.mover, card)))
        if not before.alone and not playable(table, 1 - before.mover):
            text = f"The row takes {_wanted(table)}, so {other} cannot play, and loses the hand."
            events.append(Event("out", "3", text))
        if len(finished_rows(after)) > len(finished_rows(before)):
            counts = " × ".join(str(cards_played(table.row, each)) for each in (FIRST, SECOND))
            text = f"{player} can add no more, and scores {counts} = {worth(table.row)}."
            events.append(Event("score", "4", text))
        if after.earlier != before.earlier:
            text = "Both take back their cards, and Second begins the second hand."
            events.append(Event("second hand", "5", text))
        return events

    def fields(self, position: Table) -> dict[str, object]:
        return {
            "starters": position.starters,
            "earlier": [_written(added) for added in position.earlier],
            "row": [_written(added) for added in position.row],
        }

    def build(self, mover: int, fields: Fields) -> Table:
        starters = fields.numbers("starters", CARDS)
        row, earlier = _read_row(fields, "row"), _read_row(fields, "earlier")
        if (starters or row or earlier) and len(starters) != STARTERS:
            raise BadPosition("Three cards start the row, such as starters=3,7,10 (rule 1).")
        return Table(mover, starters, row, earlier)

    def verify(self, position: Table) -> None:
        """The rows are the whole story of the game, so play them again."""
        table = self.start()
        try:
            if position.starters:
                table = self.play(table, write_deal(position.starters))
            for added in (*position.earlier, *position.row):
                if added.player != table.mover and not is_over(table):
                    reason = f"it is {self.mover_name(table)}'s turn"
                    raise IllegalStep(_written(added), reason, "2")
                table = self.play(table, str(added.card))
        except IllegalStep as error:
            raise BadPosition(f"These cards cannot have been played. {error}.") from error
        if table.earlier != position.earlier:
            raise BadPosition("earlier is the whole first hand, once it is over (rule 5).")
        if table.mover != position.mover:
            raise BadPosition(f"These cards make it turn={self.mover_name(table).lower()}.")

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
        cards = listed(map(_name, playable(position, position.mover)), "or")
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

    def evaluate(self, position: Table, player: int) -> float:
        score = list(self.score(position))
        if position.alone:
            score[position.mover] += worth(position.row)
        return math.tanh((score[player] - score[1 - player]) / 30)

    def figures(self, played: Sequence[Played[Table]]) -> dict[str, list[float]]:
        rows = finished_rows(played[-1].after)
        return {
            "Cards added in a hand": [len(row) for row in rows],
            "Points for a hand": [worth(row) for row in rows],
            "Share of hands won by their starter": [
                float(row[0].player == row[-1].player) for row in rows
            ],
        }


def _name(card: int) -> str:
    return "ace" if card == 1 else str(card)


def _sum(cards: Sequence[int]) -> str:
    return f"{' + '.join(map(str, cards))} = {sum(cards)}"


def _wanted(table: Table) -> str:
    return "the " + listed(map(_name, wanted(table)), "or")


def _heading(table: Table) -> str:
    if not table.earlier:
        return "Hand 1" if table.starters else "Three cards are to be dealt"
    return f"Hand 2 · hand 1 went {' '.join(RANKS[added.card - 1] for added in table.earlier)}"


def _face(added: Added) -> Card:
    return Card(RANKS[added.card - 1], HAND_SUITS[added.player])


def _written(added: Added) -> str:
    return RANKS[added.card - 1] + HAND_SUITS[added.player]


def _read_row(fields: Fields, name: str) -> Row:
    row: list[Added] = []
    for word in fields.words(name):
        card = as_card(word)
        if card is None or card[-1] not in HAND_SUITS:
            raise BadPosition(f"{name} takes spades and hearts, as in 7S,4H, not {quoted(word)}.")
        added = Added(HAND_SUITS.index(card[-1]), NUMBERS[card])
        if added in row:
            raise BadPosition(f"{name} has {card} more than once.")
        row.append(added)
    return tuple(row)
