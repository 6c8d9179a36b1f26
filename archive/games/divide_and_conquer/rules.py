"""The clauses: what may be played, and what it does."""

from collections.abc import Iterable, Mapping
from itertools import combinations
from random import Random

from archive.engine import CHANCE, Game, IllegalStep, Option, Outcome, Step
from archive.engine.cards import as_deal, dealt, write_deal
from archive.engine.notation import unreadable
from archive.engine.words import listed
from archive.games.divide_and_conquer.state import COUNTS, FIRST, SECOND, Hand, Table, Trick

NAMES = {str(card): card for card in COUNTS}
HAND_SIZE = 4
DEALS = [write_deal(cards) for cards in combinations(COUNTS, HAND_SIZE)]
GAME = 50


def divides(trick: Trick) -> bool:
    return max(trick) % min(trick) == 0


def taker(trick: Trick) -> int:
    """Clause 3."""
    return trick.index(min(trick) if divides(trick) else max(trick))


def count(cards: Iterable[int]) -> int:
    return sum(COUNTS[card] for card in cards)


def without(cards: Iterable[int], *gone: int) -> Hand:
    return tuple(card for card in cards if card not in gone)


class Rules(Game[Table]):
    slug = "divide-and-conquer"
    name = "DIVIDE & CONQUER"
    players = ("First", "Second")
    colours = ("blue", "red")
    bare_numbers = True
    deal_size = HAND_SIZE
    offers = (
        Option(
            "lead",
            "The first trick",
            "5",
            "simultaneous",
            {"simultaneous": "Both play at once", "count": "The higher counting total leads"},
        ),
    )

    def __init__(self, options: Mapping[str, str] | None = None) -> None:
        super().__init__(options)
        self.simultaneous = self.options["lead"] == "simultaneous"

    def start(self) -> Table:
        return Table(CHANCE)

    def legal_steps(self, position: Table) -> list[Step]:
        if position.mover == CHANCE:
            return [] if self.outcome(position) else list(DEALS)
        return [str(card) for card in position.hands[position.mover]]

    def read_step(self, position: Table, word: str) -> Step:
        if word in NAMES:
            return word
        if cards := as_deal(word, HAND_SIZE, NAMES):
            return write_deal(sorted(cards))
        raise unreadable(word, f"deal:3,5,12,20, or a card: {listed(NAMES, 'or')}")

    def check(self, position: Table, step: Step) -> None:
        if cards := dealt(step):
            if position.mover != CHANCE:
                raise IllegalStep(step, "this deal must first be played out", "4")
            if len(set(cards)) < HAND_SIZE:
                raise IllegalStep(step, f"there is only one {max(cards, key=cards.count)}", "1")
        elif position.mover == CHANCE:
            raise IllegalStep(step, "the cards must first be dealt", "1")
        elif int(step) not in position.hands[position.mover]:
            player, hand = self.mover_name(position), listed_cards(position.hands[position.mover])
            reason = f"it is {player}'s turn, and {player} holds {hand}"
            raise IllegalStep(step, reason, "1")

    def apply(self, position: Table, step: Step) -> Table:
        if cards := dealt(step):
            table = Table(FIRST, (cards, without(COUNTS, *cards)), score=position.score)
            return table._replace(mover=self.leader(table))
        card, (first, second) = int(step), position.hands
        hands = without(first, card), without(second, card)
        if position.led is None:
            return position._replace(mover=1 - position.mover, hands=hands, led=card)
        trick = (card, position.led) if position.mover == FIRST else (position.led, card)
        # Clause 4: the taker scores both cards.
        score = list(position.score)
        score[taker(trick)] += count(trick)
        mover = taker(trick) if hands[FIRST] else CHANCE
        return Table(mover, hands, None, (*position.tricks, trick), (score[FIRST], score[SECOND]))

    def leader(self, table: Table) -> int:
        """Clauses 2 and 5. The counting values come to 29, so two hands are never level."""
        if table.tricks:
            return taker(table.tricks[-1])
        if self.simultaneous:
            return FIRST
        return max(FIRST, SECOND, key=lambda player: count(table.unspent(player)))

    def outcome(self, position: Table) -> Outcome | None:
        """Clause 4."""
        high, low = max(position.score), min(position.score)
        if position.mover != CHANCE or high < GAME or high == low:
            return None
        winner = position.score.index(high)
        return Outcome.win(winner, "4", f"{self.players[winner]} wins, {high} to {low}.")

    def score(self, position: Table) -> tuple[int, int]:
        return position.score

    def hides(self, position: Table) -> bool:
        """Clause 2: First's card to the first trick is taken as played along with Second's."""
        return self.simultaneous and position.mover == FIRST and not position.tricks

    def is_face_down(self, table: Table) -> bool:
        return self.simultaneous and table.led is not None and not table.tricks

    def conceals(self, before: Table, now: Table, viewer: int) -> bool:
        # Every trick scores, so the same score means the same trick.
        return self.hides(before) and viewer != FIRST and now.score == before.score

    def sees_all(self, position: Table) -> bool:
        return not self.is_face_down(position)

    def sample_world(self, position: Table, rng: Random) -> Table:
        if self.sees_all(position):
            return position
        cards = position.unspent(FIRST)
        led = rng.choice(cards)
        return position._replace(hands=(without(cards, led), position.hands[SECOND]), led=led)


def listed_cards(cards: Iterable[int]) -> str:
    return listed(map(str, cards))
