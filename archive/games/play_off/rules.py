"""The clauses: what may be played, and what it does."""

from collections.abc import Sequence
from itertools import product

from archive.engine import CHANCE, Game, IllegalStep, Outcome, Step
from archive.engine.cards import as_deal, dealt, write_deal
from archive.engine.notation import unreadable
from archive.engine.words import counted, listed
from archive.games.play_off.state import CARDS, FIRST, SECOND, Added, Row, Table

NAMES = {"A": 1} | {str(card): card for card in CARDS}
STARTERS = 3
# Clause 1. Who has which suit is our choice.
HAND_SUITS, STARTER_SUITS = ("S", "H"), ("C", "D")
DEALS = [write_deal(cards) for cards in product(CARDS, repeat=STARTERS) if len(set(cards)) > 1]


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


class Rules(Game[Table]):
    slug = "play-off"
    name = "PLAY-OFF"
    players = ("First", "Second")
    colours = ("black", "red")
    bare_numbers = True
    deal_size = STARTERS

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
            reason = f"{self.mover_name(position)} has already played the {card_name(int(step))}"
            raise IllegalStep(step, f"{reason} in this hand", "2")
        elif int(step) not in wanted(position):
            sums = f"{shown_sum(position.last(2))} and {shown_sum(position.last(3))}"
            raise IllegalStep(step, f"{sums}, so the row takes only {shown_wanted(position)}", "2")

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


def card_name(card: int) -> str:
    return "ace" if card == 1 else str(card)


def shown_sum(cards: Sequence[int]) -> str:
    return f"{' + '.join(map(str, cards))} = {sum(cards)}"


def shown_wanted(table: Table) -> str:
    return "the " + listed(map(card_name, wanted(table)), "or")
