"""A position as the fields of a Position tag."""

from archive.engine import CHANCE, BadPosition, Fields, Kit
from archive.engine.cards import shown
from archive.engine.words import counted, quoted
from archive.games.elections.rules import NAMES, Rules, repeated
from archive.games.elections.state import (
    GRID,
    HAND_SIZE,
    OWNERS,
    PACK,
    PLAYERS,
    SEATS,
    Cards,
    Table,
)


class PositionText(Rules):
    kit = Kit(
        {card: shown(card) for card in PACK},
        unique=True,
        extras={name.lower(): f"The cards that {name} holds, such as 7H,QC" for name in PLAYERS}
        | {"pack": "The cards still to be drawn, the top one first"},
    )

    def fields(self, position: Table) -> dict[str, object]:
        laid = {square.name: position.laid[square] for square in position.covered}
        hands = {name.lower(): hand for name, hand in zip(PLAYERS, position.hands, strict=True)}
        return {**laid, **hands, "pack": position.pack}

    def build(self, mover: int, fields: Fields) -> Table:
        stacks = fields.stacks(GRID.index, self.kit)
        laid = tuple(stacks.get(square.name, ("",))[0] for square in GRID.squares)
        *hands, pack = (_read_cards(fields, name) for name in self.kit.extras)
        if twice := repeated([card for cards in (laid, *hands, pack) for card in cards]):
            raise BadPosition(f"The position has {twice} more than once (rule 1).")
        return Table(mover, laid, GRID.named(" ".join(stacks)), tuple(hands), pack)

    def verify(self, position: Table) -> None:
        count = len(position.covered)
        if position.mover == CHANCE:
            if position != self.start():
                raise BadPosition("Before the deal, no card is laid or held (rule 2).")
            return
        if position.mover != count % len(PLAYERS):
            due = PLAYERS[count % len(PLAYERS)].lower()
            raise BadPosition(f"With {counted(count, 'card')} laid, it is turn={due} (rule 2).")
        if len(list(position.covered.groups())) > 1:
            raise BadPosition("The cards must all be joined, side by side (rule 3).")
        most = {"drawn": HAND_SIZE, "open": len(PACK), "unrecorded": 0}[self.hands]
        turns_left = [len(range(seat, len(PACK), 4)) - len(range(seat, count, 4)) for seat in SEATS]
        due_cards = [min(most, turns) for turns in turns_left]
        due_cards.append(len(PACK) - count - sum(due_cards) if self.deal_size else 0)
        holdings = (*position.hands, position.pack)
        for name, cards, size in zip(self.kit.extras, holdings, due_cards, strict=True):
            if len(cards) != size:
                advice = " Choose hands=unrecorded to leave the hands out." if size else ""
                raise BadPosition(f"{name} must have {counted(size, 'card')} (rule 2).{advice}")
        for seat, hand in enumerate(position.hands):
            if self.hands == "open" and any(OWNERS[card] != seat for card in hand):
                raise BadPosition(f"{PLAYERS[seat]}' row has only that suit (rule 8).")

    def search_key(self, position: Table) -> str:
        return ",".join(position.laid)


def _read_cards(fields: Fields, name: str) -> Cards:
    words = fields.words(name)
    for word in words:
        if word.upper() not in NAMES:
            raise BadPosition(f"{name} takes cards such as 7H or QC, not {quoted(word)}.")
    return tuple(NAMES[word.upper()] for word in words)
