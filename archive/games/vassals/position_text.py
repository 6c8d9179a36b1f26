"""A position as the fields of a Position tag."""

from archive.engine import BadPosition, Fields, Kit
from archive.engine.cards import shown
from archive.games.vassals.rules import Rules
from archive.games.vassals.state import DECK, GRID, Table


class PositionText(Rules):
    kit = Kit({card: shown(card) for card in DECK}, height=len(DECK), unique=True)

    def fields(self, position: Table) -> dict[str, object]:
        return dict(zip(GRID.index, position.piles, strict=True))

    def build(self, mover: int, fields: Fields) -> Table:
        stacks = self.read_stacks(fields)
        return Table(mover, tuple(stacks.get(at, ()) for at in GRID.squares), GRID.set(stacks))

    def verify(self, position: Table) -> None:
        if not position.occupied:
            raise BadPosition("There are no cards on the table.")

    def search_key(self, position: Table) -> str:
        """The order of the buried cards cannot be seen, and changes nothing."""
        piles = [f"{pile[-1]}{len(pile)}" if pile else "" for pile in position.piles]
        return f"{position.mover} {','.join(piles)}"
