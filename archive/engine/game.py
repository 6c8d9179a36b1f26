"""The Game protocol: all that records, analysis and the site know of any game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, TypeAlias, TypeVar

from archive.engine.errors import IllegalStep
from archive.engine.fields import Fields, Kit, write_fields
from archive.engine.options import Option, resolve, write_options
from archive.engine.outcome import Outcome
from archive.engine.scene import Board, Piece

# One decision, in the game's canonical notation: `d3-d2`, `@e1`, `deal:3,7,10`.
Step: TypeAlias = str
PASS: Step = "pass"
# The mover of a position in which cards are to be dealt.
CHANCE = -1


class Position(Hashable, Protocol):
    """Immutable and hashable; a NamedTuple will do."""

    @property
    def mover(self) -> int:
        """Who has the next step: an index into `Game.players`, or CHANCE."""


P = TypeVar("P", bound=Position)


class Event(NamedTuple):
    """Something that a step did: its kind (`move`, `capture`, `goal`), clause and sentence."""

    kind: str
    clause: str
    text: str


class Played(NamedTuple, Generic[P]):
    before: P
    step: Step
    after: P


# Whether a player can force a win in an unfinished game, and the step that decides it, if the mover
# has one. It calls its last argument at each position, and may be stopped by what that raises.
Prover: TypeAlias = Callable[[P, int, Callable[[], None]], tuple[bool, Step | None]]


class Game(ABC, Generic[P]):
    """The rules of one design under one set of options. It holds no state of play."""

    slug: ClassVar[str]
    name: ClassVar[str]
    # In the order in which a result lists them.
    players: tuple[str, ...]
    # Each player's colour, from `scene.COLOURS`.
    colours: tuple[str, ...]
    offers: ClassVar[tuple[Option, ...]] = ()
    kit: ClassVar[Kit] = Kit()
    # For reading records: whether a step can be a bare number, and how many cards `deal:` names.
    bare_numbers: ClassVar[bool] = False
    deal_size: ClassVar[int] = 0

    def __init__(self, options: Mapping[str, str] | None = None) -> None:
        self.options: Mapping[str, str] = resolve(self.offers, options or {})

    def __repr__(self) -> str:
        return f"<{self.slug} {write_options(self.options)}>"

    # The rules

    @abstractmethod
    def start(self) -> P: ...

    @abstractmethod
    def legal_steps(self, position: P) -> list[Step]:
        """Empty exactly when the game is over. Chance's steps are equally likely."""

    @abstractmethod
    def read_step(self, position: P, word: str) -> Step:
        """The canonical form of a typed step, legal or not, or UnreadableStep.

        The word comes in any case, with no spaces, and with `-` for any dash or arrow.
        """

    @abstractmethod
    def check(self, position: P, step: Step) -> None:
        """Raises IllegalStep for the first clause that a step breaks, in an unfinished game."""

    @abstractmethod
    def apply(self, position: P, step: Step) -> P:
        """The position after a step that is known to be legal."""

    @abstractmethod
    def outcome(self, position: P) -> Outcome | None: ...

    @abstractmethod
    def events(self, before: P, step: Step, after: P) -> list[Event]:
        """What a step did, the step itself first. The game's end is the outcome's to tell."""

    def play(self, position: P, step: Step) -> P:
        """The position after a canonical step, or IllegalStep."""
        if outcome := self.outcome(position):
            raise IllegalStep(step, f"the game has ended, {outcome.result}", outcome.clause)
        self.check(position, step)
        return self.apply(position, step)

    def score(self, position: P) -> tuple[int, ...] | None:
        """The running score, in a game that keeps one."""
        return None

    def mover_name(self, position: P) -> str:
        return "Chance" if position.mover == CHANCE else self.players[position.mover]

    # Positions as text

    @abstractmethod
    def fields(self, position: P) -> dict[str, object]:
        """All of the position but whose turn it is."""

    @abstractmethod
    def build(self, mover: int, fields: Fields) -> P:
        """The reverse of `fields`. The result need only be fit to draw; `verify` does the rest."""

    def verify(self, position: P) -> None:
        """Raises BadPosition if play cannot go on from a position that someone has set up."""

    def write_position(self, position: P) -> str:
        return write_fields({"turn": self.mover_name(position).lower(), **self.fields(position)})

    def draft_position(self, text: str) -> P:
        """A position that may be only half set up."""
        fields = Fields(text)
        movers = (*self.players, "chance") if self.deal_size else self.players
        mover = fields.choice("turn", movers)
        position = self.build(mover if mover < len(self.players) else CHANCE, fields)
        fields.finish()
        return position

    def read_position(self, text: str) -> P:
        position = self.draft_position(text)
        self.verify(position)
        return position

    def search_key(self, position: P) -> str:
        """Equal for positions that a player would call the same, however they were reached."""
        return self.write_position(position)

    # The scene

    @abstractmethod
    def board(self) -> Board: ...

    @abstractmethod
    def pieces(self, position: P) -> list[Piece]: ...

    def path(self, position: P, step: Step) -> tuple[str, ...]:
        """The spots to click for a legal step. One that is not on the board becomes a button.

        No legal step's path may be the beginning of another's.
        """
        return tuple(step.removeprefix("@").replace("x", "-").split("-"))

    def motions(self, position: P, step: Step) -> list[tuple[str, str]]:
        """From which spot to which the pieces travel."""
        path = self.path(position, step)
        return [(path[0], path[-1])] if len(path) > 1 and position.mover != CHANCE else []

    # For analysis

    # Whether play can wander without nearing an end, so that proofs are sought shortest first.
    open_ended: ClassVar[bool] = False

    def evaluate(self, position: P, player: int) -> float:
        """A guess at an unfinished game for one player, from -1 (lost) to 1 (won)."""
        return 0.0

    def prover(self) -> Prover[P] | None:
        """A new solver of the game's own, if it has one faster than playing by the rules."""
        return None

    def hides(self, position: P) -> bool:
        """Whether the step played here is hidden from the next player."""
        return False

    def lookalikes(self, position: P) -> list[P]:
        """The positions, this one among them, that the mover cannot tell apart."""
        return [position]

    def figures(self, played: Sequence[Played[P]]) -> dict[str, list[float]]:
        """The game's own observations on one game of self-play, each under its label."""
        return {}


AnyGame: TypeAlias = Game[Any]
