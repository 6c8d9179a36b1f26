"""A position as the fields of a Position tag."""

from archive.engine import CHANCE, BadPosition, Fields, Kit
from archive.engine.words import counted, listed, quoted
from archive.games.divide_and_conquer.rules import (
    HAND_SIZE,
    NAMES,
    Rules,
    count,
    listed_cards,
    taker,
)
from archive.games.divide_and_conquer.state import COUNTS, FIRST, SECOND, Table


class PositionText(Rules):
    kit = Kit(
        extras={
            "first": "The cards in First's hand, such as 3,5,12,20",
            "second": "The cards in Second's hand",
            "led": "The card that the other player has led, if the mover is to answer it",
            "tricks": "This deal's finished tricks, each as First's card then Second's: 3,18,20,4",
            "score": "First's and Second's points, those tricks included, such as 7,10",
        }
    )

    def fields(self, position: Table) -> dict[str, object]:
        return {
            "first": position.hands[FIRST],
            "second": position.hands[SECOND],
            "led": position.led,
            "tricks": [card for trick in position.tricks for card in trick],
            "score": position.score,
        }

    def build(self, mover: int, fields: Fields) -> Table:
        first, second, led, spent = (
            _read_cards(fields, name) for name in ("first", "second", "led", "tricks")
        )
        cards = first + second + led + spent
        if twice := [card for card in COUNTS if cards.count(card) > 1]:
            raise BadPosition(f"The position has {listed_cards(twice)} more than once (rule 1).")
        if len(led) > 1 or (led and mover == CHANCE):
            raise BadPosition("led is one card, which First or Second must answer (rule 2).")
        if len(spent) % 2:
            raise BadPosition("tricks has two cards for each trick: First's, then Second's.")
        score = fields.numbers("score", range(10_000_000), 2)
        return Table(
            mover,
            (tuple(sorted(first)), tuple(sorted(second))),
            led[0] if led else None,
            tuple(zip(spent[::2], spent[1::2], strict=True)),
            (score[FIRST], score[SECOND]),
        )

    def verify(self, position: Table) -> None:
        if position.mover == CHANCE:
            if any(position.hands) or len(position.tricks) not in (0, HAND_SIZE):
                raise BadPosition("A deal is played out before the next is dealt (rule 4).")
        elif not position.hands[position.mover]:
            mover = self.mover_name(position)
            raise BadPosition(f"{mover} has no card to play. Before a deal, it is turn=chance.")
        for player, name in enumerate(self.players):
            cards = len(position.unspent(player)) + len(position.tricks)
            if position.mover != CHANCE and cards != HAND_SIZE:
                held = f"{counted(cards, 'card')}, those played included"
                raise BadPosition(f"{name} has {held}, and must have {HAND_SIZE} (rule 1).")
            taken = sum(count(trick) for trick in position.tricks if taker(trick) == player)
            if position.score[player] < taken:
                raise BadPosition(f"{name}'s score must include {taken} for these tricks (rule 4).")
        leader = self.leader(position)
        if position.mover not in (CHANCE, 1 - leader if position.led else leader):
            clause = "2" if self.simultaneous or position.tricks else "5"
            raise BadPosition(f"{self.players[leader]} leads to this trick (rule {clause}).")


def _read_cards(fields: Fields, name: str) -> list[int]:
    words = fields.words(name)
    for word in words:
        if word not in NAMES:
            raise BadPosition(f"{name} takes the cards {listed(NAMES)}, not {quoted(word)}.")
    return [NAMES[word] for word in words]
