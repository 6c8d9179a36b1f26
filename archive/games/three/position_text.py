"""A position as the fields of a Position tag."""

from collections.abc import Sequence

from archive.engine import BadPosition, Fields, Kit
from archive.engine.scene import edge_spot
from archive.engine.words import quoted
from archive.games.three.hexagon import DOTS, SPOTS
from archive.games.three.rules import Rules
from archive.games.three.state import PICKS, PICKS_A_TURN, THREES_TO_WIN, Table

TOKENS = "RB"


class PositionText(Rules):
    kit = Kit(
        {"R": "Red pick", "B": "Blue pick"},
        extras={
            "laid": "how many picks this turn has laid so far",
            "captured": "yes if this turn has had its capture",
            "due": "the dots at which a capture must now be made, such as d4",
            "out": "who is out, such as red",
        },
    )

    def fields(self, position: Table) -> dict[str, object]:
        owned = zip(TOKENS, position.picks, strict=True)
        return {edge_spot(*space): token for token, picks in owned for space in sorted(picks)} | {
            "laid": position.laid or None,
            "captured": position.captured,
            "due": position.due,
            "out": [self.colours[player] for player in sorted(position.out)],
        }

    def build(self, mover: int, fields: Fields) -> Table:
        found = fields.stacks(SPOTS, self.kit)
        picks = (frozenset(SPOTS[at] for at in found if token in found[at]) for token in TOKENS)
        (laid,) = fields.numbers("laid", range(PICKS_A_TURN + 1), 1)
        due, out = _named(fields, "due", DOTS), _named(fields, "out", self.colours)
        players = frozenset(map(self.colours.index, out))
        return Table(mover, tuple(picks), laid, fields.flag("captured"), due, players)

    def verify(self, position: Table) -> None:
        for player, name in enumerate(self.players):
            if position.in_hand(player) < 0:
                raise BadPosition(f"{name} has only {PICKS} picks.")
            plays_on = player == position.mover and position.due
            if not (position.in_hand(player) or plays_on or player in position.out):
                raise BadPosition(f"{name} has all nine picks down, so add {name.lower()} to out.")
        name = self.mover_name(position)
        if position.has_won(0) and position.has_won(1):
            raise BadPosition(f"Only one player can have {THREES_TO_WIN} threes.")
        if position.mover in position.out and not position.is_over:
            raise BadPosition(f"{name} is out, so it cannot be his turn.")
        if not all(position.captives((at,)) for at in position.due):
            raise BadPosition("A capture is due only at a dot that has an enemy pick.")
        laid_so_far = (1, 2) if position.due else (1,) if position.captured else (0, 1)
        if position.laid not in laid_so_far or (position.due and position.captured):
            raise BadPosition(
                "A turn has laid 0 or 1 picks so far, or 1 or 2 if a capture is due. "
                "Only after its first can it have had its capture."
            )


def _named(fields: Fields, name: str, known: Sequence[str]) -> tuple[str, ...]:
    words = {word.lower() for word in fields.words(name)}
    for word in words - set(known):
        raise BadPosition(f"{name} cannot have {quoted(word)}.")
    return tuple(sorted(words))
