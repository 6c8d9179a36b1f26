"""THREE, by Arthur and Wald Amberstone: make three toothpicks meet at each of three dots."""

import math
from collections.abc import Collection, Iterator, Sequence
from functools import cache, lru_cache
from itertools import combinations

from archive.engine import (
    BadPosition,
    Event,
    Fields,
    Game,
    IllegalStep,
    Kit,
    Outcome,
    Played,
    Step,
)
from archive.engine.dots import Segment, ends_of, line_between, read_line, segment
from archive.engine.layout import LINE_HEIGHT
from archive.engine.scene import Board, Counter, Pencil, Piece, edge_spot
from archive.engine.words import counted, listed, quoted
from archive.games.three.hexagon import AROUND, BOARD, DOTS, INNER_DOTS, SPACES
from archive.games.three.table import PICKS, PICKS_A_TURN, THREES_TO_WIN, Table, meetings

TOKENS = "RB"
SPOTS = {edge_spot(*space): space for space in SPACES}
# The spaces near the middle, where clause 3 would have play start.
MIDDLE = frozenset(space for space in SPACES if set(space) <= {"d4", *AROUND["d4"]})


def write(sign: str, space: Segment) -> Step:
    return f"{sign}{space[0]}-{space[1]}"


LAYINGS = {space: write("@", space) for space in SPACES}


def _layings(spaces: Collection[Segment]) -> list[Step]:
    return [step for space, step in LAYINGS.items() if space in spaces]


class Three(Game[Table]):
    slug = "three"
    name = "THREE"
    players = ("Red", "Blue")
    colours = ("red", "blue")
    kit = Kit(
        {"R": "Red pick", "B": "Blue pick"},
        extras={
            "laid": "how many picks this turn has laid so far",
            "captured": "yes if this turn has had its capture",
            "due": "the dots at which a capture must now be made, such as d4",
            "out": "who is out, such as red",
        },
    )

    def start(self) -> Table:
        return Table(0)

    def legal_steps(self, position: Table) -> list[Step]:
        if position.is_over:
            return []
        if position.due:
            return [write("x", space) for space in position.captives(position.due)]
        return _layings(position.open_spaces)

    def read_step(self, position: Table, word: str) -> Step:
        """Without a sign, it is whichever is due: a capture, or else a pick to lay."""
        sign = word[:1].lower().replace("×", "x")
        if sign not in ("@", "x"):
            sign, word = "x" if position.due else "@", f" {word}"
        return write(sign, segment(*read_line(word[1:], DOTS, "@d4-e4 or xd4-d5")))

    def check(self, position: Table, step: Step) -> None:
        space, name = ends_of(step), self.mover_name(position)
        other, due = self.players[1 - position.mover], listed(position.due, "or")
        if space[1] not in AROUND[space[0]]:
            raise IllegalStep(step, "a space joins two neighbouring dots", "1")
        if step[0] == "x":
            if not due:
                had = position.captured
                reason = "there is only one capture a turn" if had else "no capture is due"
                raise IllegalStep(step, reason, "5")
            if space not in position.captives(position.due):
                raise IllegalStep(step, f"{name} must take one of {other}'s picks at {due}", "5")
        elif space in position.own | position.enemy:
            raise IllegalStep(step, "that space already has a pick", "3")
        elif space not in position.open_spaces:
            raise IllegalStep(step, "a closed ring of picks encloses that space", "4")
        elif due:
            raise IllegalStep(step, f"{name} must first take one of {other}'s picks at {due}", "5")

    def apply(self, position: Table, step: Step) -> Table:
        return (position.capture if step[0] == "x" else position.lay)(ends_of(step))

    def outcome(self, position: Table) -> Outcome | None:
        for player, name in enumerate(self.players):
            if position.has_won(player):
                reason = f"{name} has threes at {listed(position.threes(player))}, and wins."
                return Outcome.win(player, "6", reason)
        if position.is_over:
            return Outcome.draw("7", "Both players are out, so it is a draw.")
        return None

    def events(self, before: Table, step: Step, after: Table) -> list[Event]:
        return list(self._events(before, step, after))

    def _events(self, before: Table, step: Step, after: Table) -> Iterator[Event]:
        mover, other, space = before.mover, 1 - before.mover, step[1:]
        name, enemy = self.players[mover], self.players[other]
        if step[0] == "x":
            yield Event("capture", "5", f"{name} sends {enemy}'s pick on {space} back.")
        else:
            yield Event("lay", "3", f"{name} lays a pick on {space}.")
        if made := [at for at in after.threes(mover) if at not in before.threes(mover)]:
            yield Event("three", "6", f"That makes a three at {listed(made, 'and at')}.")
        if lost := [at for at in before.threes(other) if at not in after.threes(other)]:
            yield Event("three lost", "6", f"{enemy} loses the three at {listed(lost, 'and at')}.")
        if after.due:
            text = f"It makes a straight line at {listed(after.due)}, so a capture is due."
            yield Event("straight", "5", text)
        if shut := before.open_spaces - after.open_spaces - {ends_of(step)}:
            yield Event("ring", "4", f"A ring now encloses {counted(len(shut), 'empty space')}.")
        if mover in after.out and not after.has_won(mover):
            yield Event("out", "7", f"{name} has all nine picks down, and is out.")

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

    def board(self) -> Board:
        return BOARD

    def pieces(self, position: Table) -> list[Piece]:
        pieces = []
        for player, (name, colour) in enumerate(zip(self.players, self.colours, strict=True)):
            pieces += [_toothpick(space, colour) for space in sorted(position.picks[player])]
            threes = position.threes(player)
            ring = Pencil("", "square" if player else "circle", colour, True, f"{name}'s three")
            pieces += [Piece(at, BOARD.spots[at].x, BOARD.spots[at].y, ring) for at in threes]
            hand = f"{counted(position.in_hand(player), 'pick')} in hand"
            text = f"{name} · {counted(len(threes), 'three')} · "
            text += "out" if player in position.out else hand
            y = LINE_HEIGHT // 2 if player else BOARD.height - LINE_HEIGHT // 2
            line = Counter(text, strong=player == position.mover, colour=colour)
            pieces.append(Piece("", BOARD.width // 2, y, line))
        return pieces

    def prompt(self, position: Table) -> str:
        if position.due:
            other = self.players[1 - position.mover]
            return f"Take one of {other}'s picks at {listed(position.due, 'or')}"
        if position.in_hand(position.mover) == 1:
            return "Lay your last pick"
        return "Lay your second pick" if position.laid else "Lay the first of two picks"

    def path(self, position: Table, step: Step) -> tuple[str, ...]:
        return (edge_spot(*ends_of(step)),)

    def paths(self, position: Table, step: Step) -> list[tuple[str, ...]]:
        return [self.path(position, step), ends_of(step), ends_of(step)[::-1]]

    def step_meant(self, position: Table, spots: Sequence[str]) -> Step | None:
        dots = SPOTS.get(spots[-1], spots) if spots else ()
        return super().step_meant(position, dots) if len(dots) == 2 else None

    def promising_steps(self, position: Table) -> list[Step]:
        """A pick is of use at an inner dot that a pick of the player's already touches."""
        if not position.due:
            touched = meetings(position.own).keys()
            near = {s for s in position.open_spaces if not touched.isdisjoint(s)}
            if useful := near or MIDDLE & position.open_spaces:
                return _layings(useful)
        return self.legal_steps(position)

    def evaluate(self, position: Table, player: int) -> float:
        return math.tanh((_prospects(position, player) - _prospects(position, 1 - player)) / 6)

    def figures(self, played: Sequence[Played[Table]]) -> dict[str, list[float]]:
        return {"Captures a game": [sum(each.step[0] == "x" for each in played)]}


def _named(fields: Fields, name: str, known: Sequence[str]) -> tuple[str, ...]:
    words = {word.lower() for word in fields.words(name)}
    for word in words - set(known):
        raise BadPosition(f"{name} cannot have {quoted(word)}.")
    return tuple(sorted(words))


@cache
def _toothpick(space: Segment, colour: str) -> Piece:
    one, other = (BOARD.spots[at] for at in space)
    return line_between(one, other, colour, spot=edge_spot(*space), toothpick=True)


def _prospects(table: Table, player: int) -> float:
    """Better the fewer picks he needs for a win, and bad if he has not that many left."""
    needed = _picks_needed(table.picks[player])
    if player in table.out or needed > table.in_hand(player):
        return -8
    return (table.in_hand(player) - needed) / 4 - needed


@lru_cache(maxsize=4096)
def _picks_needed(picks: frozenset[Segment]) -> int:
    """At best, if nothing is in the way. A pick between two of the three dots serves both."""
    counts = meetings(picks)
    likeliest = sorted(INNER_DOTS, key=lambda at: -counts.get(at, 0))[:4]
    least = PICKS
    for dots in combinations(likeliest, THREES_TO_WIN):
        lacking = {at: max(0, 3 - counts.get(at, 0)) for at in dots}
        shared = 0
        for one, other in combinations(dots, 2):
            joinable = other in AROUND[one] and segment(one, other) not in picks
            if joinable and lacking[one] and lacking[other]:
                lacking[one], lacking[other], shared = (
                    lacking[one] - 1,
                    lacking[other] - 1,
                    shared + 1,
                )
        least = min(least, shared + sum(lacking.values()))
    return least
