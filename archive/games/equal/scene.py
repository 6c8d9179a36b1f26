"""How a position looks, and how a step is clicked."""

from collections.abc import Collection

from archive.engine import CHANCE, PASS, Key, Keypad, Step
from archive.engine.cards import deal_keypad, felt, place
from archive.engine.scene import Board, Card, Counter, Piece, lay
from archive.games.equal.rules import SIGNS, Rules, shown
from archive.games.equal.state import DEAL_SIZE, NUMBERS, SUIT_COUNT, Table

WIDTH, TABLE_BOTTOM, LINE = 680, 232, 96
PLACES = [place(f"card_{index + 1}", 80 + 104 * index, 148) for index in range(DEAL_SIZE)]


class Scene(Rules):
    def board(self) -> Board:
        height = TABLE_BOTTOM + 16 + LINE * len(self.players)
        return Board(
            WIDTH, height, (felt(WIDTH, 64, TABLE_BOTTOM), *PLACES), flips=False, whole=True
        )

    def pieces(self, position: Table) -> list[Piece]:
        return self._pieces(position, range(len(self.players)))

    def pieces_seen(self, position: Table, viewer: int) -> list[Piece]:
        return (
            self.pieces(position) if position.mover == CHANCE else self._pieces(position, [viewer])
        )

    def _pieces(self, table: Table, face_up: Collection[int]) -> list[Piece]:
        faces = (
            Card(card, footnote={"A": "is 1", "J": "is 0"}.get(card, "")) for card in table.cards
        )
        pieces = list(map(lay, PLACES, faces))
        number = table.deals + (table.mover != CHANCE or not table.cards)
        heading = f"Deal {min(number, self.deals)} of {self.deals}"
        pieces.append(Piece("", WIDTH // 2, 32, Counter(heading, 26)))
        for player, name in enumerate(self.players):
            y, line = TABLE_BOTTOM + 36 + LINE * player, f"{name} {table.score[player]}"
            counter = Counter(line, 26, player == table.mover, self.colours[player])
            pieces.append(Piece("", WIDTH // 2, y, counter))
            for step in table.written[player : player + 1]:
                text = shown(step) if player in face_up else "has written"
                equation = Counter(text, min(34, 1100 // len(text)), spoken=f"{name}: {text}")
                pieces.append(Piece("", WIDTH // 2, y + 42, equation))
        return pieces

    def prompt(self, position: Table) -> str:
        if position.mover == CHANCE:
            return "Deal six cards"
        return "Make an equation of all six cards, with as high a right side as you can"

    def keypad(self, position: Table) -> Keypad:
        if position.mover == CHANCE:
            return deal_keypad((Key(rank, rank, times=SUIT_COUNT) for rank in NUMBERS), DEAL_SIZE)
        numbers = [str(NUMBERS[card]) for card in position.cards]
        cards = (
            Key(number, number, cell.spot) for number, cell in zip(numbers, PLACES, strict=True)
        )
        signs = (
            Key(sign, label, times=1 if sign == "=" else None) for sign, label in SIGNS.items()
        )
        return Keypad((*cards, *signs), others=(PASS,))

    def path(self, position: Table, step: Step) -> tuple[str, ...]:
        return (step,)
