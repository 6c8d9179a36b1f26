"""FOOTPRINTS, by Claude Soucie: lengthen your trail through a network, and outlast the other."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from archive.engine import (
    BadPosition,
    Event,
    Fields,
    Game,
    IllegalStep,
    Kit,
    Option,
    Outcome,
    Played,
    Step,
)
from archive.engine.dots import (
    Dot,
    Segment,
    ends_of,
    line_between,
    place_of,
    read_dot,
    read_line,
    segment,
    sheet,
    sheet_layout,
)
from archive.engine.notation import as_drop
from archive.engine.scene import Board, Line, Pencil, Piece, edge, edge_spot, heard
from archive.engine.words import counted, listed
from archive.games.footprints.network import (
    OUR_NETWORK,
    Drafting,
    is_connected,
    junctions_of,
    random_network,
    read_network,
    segments_in,
)

RED, BLUE = 0, 1
TOKENS = "RB"
CAVEAT = "This network is one that we drew: the diary's sample board was not transcribed."


class Trail(NamedTuple):
    segments: frozenset[Segment] = frozenset()
    # In order. Both are his mark until he draws, and there are none until he marks.
    ends: tuple[Dot, ...] = ()

    @classmethod
    def of(cls, segments: frozenset[Segment], mark: Dot | None) -> "Trail":
        """An open trail's ends can be told from its segments. A closed one needs a mark."""
        meeting = Counter(end for each in segments for end in each)
        odd = tuple(sorted(junction for junction, count in meeting.items() if count % 2))
        return cls(segments, odd or ((mark, mark) if mark else ()))

    def extended(self, origin: Dot, target: Dot) -> "Trail":
        """Clause 3."""
        other_end = self.ends[self.ends[0] == origin]
        return Trail(self.segments | {segment(origin, target)}, segment(other_end, target))


class Sheet(NamedTuple):
    mover: int
    trails: tuple[Trail, ...] = (Trail(), Trail())
    # Whether the mover's opponent is stuck, and what the mover has scored since.
    alone: bool = False
    points: int = 0

    @property
    def own(self) -> Trail:
        return self.trails[self.mover]

    @property
    def used(self) -> frozenset[Segment]:
        return self.trails[RED].segments | self.trails[BLUE].segments

    def with_own(self, trail: Trail) -> "Sheet":
        return self._replace(
            trails=(self.trails[RED], trail) if self.mover else (trail, self.trails[BLUE])
        )


class Footprints(Game[Sheet]):
    slug = "footprints"
    name = "FOOTPRINTS"
    players = ("Red", "Blue")
    colours = ("red", "blue")
    offers = (
        Option(
            "scoring",
            "Scoring, once one player is stuck",
            "5",
            "plain",
            {"plain": "1 for each segment", "ten": "10 for the first segment, as Sackson proposed"},
        ),
        Option(
            "network",
            "The network",
            "1",
            OUR_NETWORK,
            read=read_network,
            random=random_network,
            sketch=Drafting(),
        ),
    )
    kit = Kit(
        {"R": "Red's segment or mark", "B": "Blue's segment or mark", "RB": "Both players' marks"},
        extras={
            "alone": "yes if the other player is stuck",
            "points": "what the player who goes on alone has scored",
        },
    )

    def __init__(self, options: Mapping[str, str] | None = None) -> None:
        super().__init__(options)
        network = segments_in(self.options["network"])
        self.segments = {edge_spot(*each): each for each in network}
        # Each junction's neighbours, with the segment that leads to each.
        self.ways = {
            at: {each[each[0] == at]: each for each in network if at in each}
            for at in junctions_of(network)
        }
        files, ranks = (max(axis) + 1 for axis in zip(*map(place_of, self.ways), strict=True))
        self.layout = sheet_layout(max(files, 3), max(ranks, 3))
        self._board = self._draw_network()

    def extensions(self, position: Sheet, player: int) -> Iterator[tuple[Dot, Dot]]:
        """Clauses 3 and 4."""
        used = position.used
        for origin in dict.fromkeys(position.trails[player].ends):
            yield from ((origin, to) for to, way in self.ways[origin].items() if way not in used)

    def can_draw(self, position: Sheet, player: int) -> bool:
        return any(self.extensions(position, player))

    def start(self) -> Sheet:
        return Sheet(RED)

    def legal_steps(self, position: Sheet) -> list[Step]:
        if not position.own.ends:
            return [f"@{junction}" for junction in self.ways]
        return list(map("-".join, self.extensions(position, position.mover)))

    def read_step(self, position: Sheet, word: str) -> Step:
        if name := as_drop(word):
            return f"@{read_dot(name, self.ways)}"
        return "-".join(read_line(word, self.ways, "@d4 or d4-e5"))

    def check(self, position: Sheet, step: Step) -> None:
        name, ends = self.mover_name(position), position.own.ends
        if step[0] == "@" and ends:
            raise IllegalStep(step, f"{name} has already marked a junction", "2")
        if step[0] == "@":
            return
        if not ends:
            raise IllegalStep(step, f"{name} must first mark a junction", "2")
        origin, target = ends_of(step)
        if target not in self.ways[origin]:
            raise IllegalStep(step, f"no segment joins {origin} to {target}", "3")
        if origin not in ends:
            raise IllegalStep(step, f"{name}'s trail ends at {listed(dict.fromkeys(ends))}", "3")
        if segment(origin, target) in position.used:
            raise IllegalStep(step, "that segment has already been used", "4")

    def apply(self, position: Sheet, step: Step) -> Sheet:
        other = 1 - position.mover
        if step[0] == "@":
            return position.with_own(Trail(ends=(step[1:],) * 2))._replace(mover=other)
        after = position.with_own(position.own.extended(*ends_of(step)))
        if position.alone:
            return after._replace(points=position.points + self.worth(position))
        if self.can_draw(after, other):
            return after._replace(mover=other)
        return after._replace(alone=True)

    def worth(self, position: Sheet) -> int:
        """Clause 5: what the next segment scores for a player who is alone."""
        return 10 if self.options["scoring"] == "ten" and not position.points else 1

    def score(self, position: Sheet) -> tuple[int, ...]:
        return (0, position.points) if position.mover else (position.points, 0)

    def outcome(self, position: Sheet) -> Outcome | None:
        """Clause 6."""
        if not position.own.ends or self.can_draw(position, position.mover):
            return None
        if not position.points:
            return Outcome.draw("6", "Both players are stuck, and neither scored. It is a draw.")
        name, points = self.mover_name(position), counted(position.points, "point")
        return Outcome.win(position.mover, "6", f"{name} can go no further, and wins by {points}.")

    def events(self, before: Sheet, step: Step, after: Sheet) -> list[Event]:
        name, other = self.mover_name(before), self.players[1 - before.mover]
        if step[0] == "@":
            return [Event("mark", "2", f"{name} marks {step[1:]}.")]
        origin, target = ends_of(step)
        events = [Event("segment", "3", f"{name} colours the segment from {origin} to {target}.")]
        if before.alone:
            text = f"It scores {self.worth(before)}, for {after.points} in all."
            events.append(Event("score", "5", text))
        elif after.alone:
            events.append(Event("stuck", "5", f"{other} has no segment, and is stuck."))
        return events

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

    def _draw_network(self) -> Board:
        board = sheet(self.layout, self.ways)
        pairs = [(board.spots[one], board.spots[other]) for one, other in self.segments.values()]
        paper, *junctions = board.cells
        return replace(
            board,
            cells=(paper, *(edge(*pair) for pair in pairs), *junctions),
            lines=tuple(Line(one.x, one.y, other.x, other.y) for one, other in pairs),
            caveat=CAVEAT if self.options["network"] == OUR_NETWORK else "",
        )

    def board(self) -> Board:
        return self._board

    def pieces(self, position: Sheet) -> list[Piece]:
        spots, pieces, texts = self._board.spots, [], []
        for player, (segments, ends) in enumerate(position.trails):
            name, colour = self.players[player], self.colours[player]
            for one, other in sorted(segments):
                pieces.append(
                    line_between(spots[one], spots[other], colour, spot=edge_spot(one, other))
                )
            end = Pencil(
                "", "square" if player else "circle", colour, True, f"{name}'s trail ends here"
            )
            pieces += [Piece(at, spots[at].x, spots[at].y, end) for at in dict.fromkeys(ends)]
            state = counted(position.points, "point") if player == position.mover else "stuck"
            texts.append(f"{name} · {state}" if position.alone else name)
        # The network is seen as part of the board, and has to be read out too.
        used = position.used
        pieces += [
            heard(spots[at], "unused") for at, each in self.segments.items() if each not in used
        ]
        return pieces + self.layout.player_lines(texts, self.colours, position.mover)

    def prompt(self, position: Sheet) -> str:
        if not position.own.ends:
            return "Mark the junction where your trail starts"
        origins = dict.fromkeys(origin for origin, _ in self.extensions(position, position.mover))
        return f"Colour a segment from {listed(origins, 'or')}"

    def paths(self, position: Sheet, step: Step) -> list[tuple[str, ...]]:
        """A segment can be clicked itself, unless it could extend either end of the trail."""
        path = self.path(position, step)
        if step[0] == "@" or path[1] in position.own.ends:
            return [path]
        return [path, (edge_spot(*path),)]

    def step_meant(self, position: Sheet, spots: Sequence[str]) -> Step | None:
        if not (spots and spots[-1] in self.segments):
            return super().step_meant(position, spots)
        one, other = self.segments[spots[-1]]
        ends = position.own.ends
        if one in ends and other in ends and (one, other) not in position.used:
            return None
        return f"{other}-{one}" if other in ends else f"{one}-{other}"

    def motions(self, position: Sheet, step: Step) -> list[tuple[str, str]]:
        """What is drawn stays where it is."""
        return []

    def evaluate(self, position: Sheet, player: int) -> float:
        """A player who is alone and can draw has won. Until then, room and choice count."""
        if position.alone:
            return 0.95 if player == position.mover else -0.95
        return math.tanh((self._room(position, player) - self._room(position, 1 - player)) / 6)

    def _room(self, position: Sheet, player: int) -> float:
        """The unused segments that a player can reach, each for less the further off it is."""
        seen, frontier = set(position.used), set(position.trails[player].ends)
        room, weight = 0.0, 1.0
        while fresh := {way for at in frontier for way in self.ways[at].values()} - seen:
            room, weight = room + weight * len(fresh), weight * 0.6
            seen |= fresh
            frontier = {end for way in fresh for end in way}
        return room

    def figures(self, played: Sequence[Played[Sheet]]) -> dict[str, list[float]]:
        end = played[-1].after
        return {"Segments used": [len(end.used)], "Points scored": [end.points]}
