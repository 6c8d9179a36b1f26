"""A position as the fields of a Position tag."""

from archive.engine import BadPosition, Fields, Kit
from archive.engine.scene import edge_spot
from archive.engine.words import listed
from archive.games.footprints.network import is_connected, junctions_of
from archive.games.footprints.rules import Rules
from archive.games.footprints.state import BLUE, RED, Sheet, Trail

TOKENS = "RB"


class PositionText(Rules):
    kit = Kit(
        {"R": "Red's segment or mark", "B": "Blue's segment or mark", "RB": "Both players' marks"},
        extras={
            "alone": "yes if the other player is stuck",
            "points": "what the player who goes on alone has scored",
        },
    )

    def fields(self, position: Sheet) -> dict[str, object]:
        spots: dict[str, str] = {}
        for token, (segments, ends) in zip(TOKENS, position.trails, strict=True):
            spots |= {edge_spot(*each): token for each in sorted(segments)}
            if len(set(ends)) == 1:
                spots[ends[0]] = spots.get(ends[0], "") + token
        return {**spots, "alone": position.alone, "points": position.points or None}

    def build(self, mover: int, fields: Fields) -> Sheet:
        coloured, marked = (
            fields.stacks(self.segments, self.kit),
            fields.stacks(self.ways, self.kit),
        )
        if ("RB",) in coloured.values():
            raise BadPosition("A segment is Red's or Blue's. Only a junction can have both marks.")
        trails = []
        for token, name in zip(TOKENS, self.players, strict=True):
            marks = [at for at, (tokens,) in marked.items() if token in tokens]
            if len(marks) > 1:
                raise BadPosition(f"{name} has one mark, so it cannot be on {listed(marks)}.")
            segments = frozenset(self.segments[at] for at in coloured if token in coloured[at])
            trails.append(Trail.of(segments, marks[0] if marks else None))
        (points,) = fields.numbers("points", range(100), 1)
        return Sheet(mover, tuple(trails), fields.flag("alone"), points)

    def verify(self, position: Sheet) -> None:
        for name, (segments, ends) in zip(self.players, position.trails, strict=True):
            if len(ends) > 2 or not is_connected(segments):
                raise BadPosition(f"{name}'s segments must make one trail.")
            if segments and not (ends and ends[0] in junctions_of(segments)):
                raise BadPosition(f"{name}'s trail is closed, so mark the junction where it ends.")
        name, other = self.mover_name(position), self.players[1 - position.mover]
        unmarked = [player for player, trail in enumerate(position.trails) if not trail.ends]
        if unmarked and (
            position.used or position.alone or unmarked != [RED, BLUE][position.mover :]
        ):
            raise BadPosition(
                "Each player needs a mark or a trail, unless they are still marking: Red's turn "
                "with nothing drawn, or Blue's turn with only Red's mark."
            )
        other_can_draw = self.can_draw(position, 1 - position.mover)
        if position.alone and other_can_draw:
            raise BadPosition(f"{other} is not stuck, so {name} is not alone.")
        if position.points and not position.alone:
            raise BadPosition("Only a player who is alone has points.")
        if other_can_draw and self.outcome(position):
            raise BadPosition(f"{name} is stuck, so it is {other}'s turn, with alone=yes.")
