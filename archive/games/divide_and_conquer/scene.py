"""How a position looks, and how a step is clicked."""

from collections.abc import Sequence
from itertools import chain

from archive.engine import CHANCE, Key, Keypad, Step
from archive.engine.cards import deal_keypad, dealt, felt, place
from archive.engine.scene import Board, Card, Counter, Piece, lay
from archive.engine.words import counted
from archive.games.divide_and_conquer.rules import HAND_SIZE, NAMES, Rules, count, taker
from archive.games.divide_and_conquer.state import COUNTS, FIRST, SECOND, Table

WIDTH = HEIGHT = 820
HAND_PLACES = [
    {card: place(f"{name}_{card}", 67 + 98 * index, y, "none") for index, card in enumerate(COUNTS)}
    for name, y in (("first", 678), ("second", 142))
]
# Each trick stays where it is played, with First's card below Second's.
TRICK_PLACES = [
    (place(f"trick_{index + 1}_first", x, 516), place(f"trick_{index + 1}_second", x, 304))
    for index, x in enumerate(range(116, WIDTH, 196))
]
# Where the cards lie before the first deal.
PACK_PLACES = dict(zip(COUNTS, (cell for pair in TRICK_PLACES for cell in pair[::-1]), strict=True))


class Scene(Rules):
    def board(self) -> Board:
        table = (felt(WIDTH, *band) for band in ((64, 218), (226, 382), (438, 594), (602, 756)))
        hands = (cell for places in HAND_PLACES for cell in places.values())
        tricks = (cell for places in TRICK_PLACES for cell in places)
        return Board(WIDTH, HEIGHT, (*table, *hands, *tricks), flips=False)

    def pieces(self, position: Table) -> list[Piece]:
        pieces, face_down = [], self.is_face_down(position)
        for places, trick in zip(TRICK_PLACES, position.tricks, strict=False):
            pieces += [lay(cell, _face(card)) for cell, card in zip(places, trick, strict=True)]
            taken = Counter(f"{self.players[taker(trick)]} +{count(trick)}", 30)
            pieces.append(Piece("", places[FIRST].x, HEIGHT // 2, taken))
        if position == Table(CHANCE, score=position.score):
            pieces += [lay(cell, _face(card)) for card, cell in PACK_PLACES.items()]
            pieces.append(Piece("", WIDTH // 2, HEIGHT // 2, Counter("Four each are to be dealt")))
        if position.led:
            led = Card("", face_down=True) if face_down else _face(position.led)
            pieces.append(lay(TRICK_PLACES[len(position.tricks)][1 - position.mover], led))
        for player, y in ((FIRST, HEIGHT - 32), (SECOND, 32)):
            # A gap in the hand would give the face-down card away.
            hand = position.unspent(player) if face_down else position.hands[player]
            pieces += [lay(HAND_PLACES[player][card], _face(card)) for card in hand]
            text = f"{self.players[player]} {position.score[player]}"
            if face_down and player == FIRST:
                text += " · has played one of these"
            counter = Counter(text, 36, player == position.mover, self.colours[player])
            pieces.append(Piece("", WIDTH // 2, y, counter))
        return pieces

    def prompt(self, position: Table) -> str:
        if position.mover == CHANCE:
            return "Deal four cards to First"
        if self.hides(position) or self.is_face_down(position):
            return "Choose a card; both are shown at once"
        return f"Answer the {position.led}" if position.led else "Lead a card"

    def keypad(self, position: Table) -> Keypad | None:
        if position.mover != CHANCE:
            return None
        # After a deal, the cards lie where they were played.
        places = dict(zip(chain(*position.tricks), chain(*TRICK_PLACES), strict=False))
        keys = (Key(name, name, (places or PACK_PLACES)[card].spot) for name, card in NAMES.items())
        return deal_keypad(keys, HAND_SIZE)

    def step_meant(self, position: Table, spots: Sequence[str]) -> Step | None:
        hand = HAND_PLACES[position.mover]
        return next((str(card) for card, cell in hand.items() if [cell.spot] == list(spots)), None)

    def path(self, position: Table, step: Step) -> tuple[str, ...]:
        if position.mover == CHANCE:
            return tuple(map(str, dealt(step)))
        return (HAND_PLACES[position.mover][int(step)].spot,)

    def motions(self, position: Table, step: Step) -> list[tuple[str, str]]:
        if position.mover == CHANCE or self.hides(position):
            return []
        target = TRICK_PLACES[len(position.tricks)][position.mover]
        return [(self.path(position, step)[0], target.spot)]


def _face(card: int) -> Card:
    return Card(str(card), footnote=counted(COUNTS[card], "pt"))
