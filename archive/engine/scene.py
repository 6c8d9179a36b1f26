"""How a game looks: a board that never changes, and the pieces of a position.

Lengths are in units of which a chess square would be 100. Every x and y is a centre, with y running
down. Nothing here knows SVG: the site draws any scene, and reads it out as text.
"""

from dataclasses import dataclass
from itertools import groupby
from typing import Literal, NamedTuple, TypeAlias

from archive.engine.words import counted

COLOURS = ("white", "black", "red", "green", "blue", "yellow")
SUITS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
CARD_WIDTH, CARD_HEIGHT = 88, 124

# light, dark: a chequered board. wood, paper: a plain one. slot: a place for a card. zone: a place
# off the board proper. felt: a card table. none: clickable, but unseen.
Tone: TypeAlias = Literal["light", "dark", "wood", "paper", "slot", "zone", "felt", "none"]


class Cell(NamedTuple):
    """A rectangle. With a spot id (of a-z, 0-9 and `_`) it can be clicked and marked."""

    spot: str
    x: int
    y: int
    width: int = 100
    height: int = 100
    tone: Tone = "light"
    # The colour of a diamond printed on it.
    mark: str = ""


class Line(NamedTuple):
    """A thin rule or a path of a network; with a colour, a bold edge."""

    x1: int
    y1: int
    x2: int
    y2: int
    colour: str = ""
    dashed: bool = False


class Label(NamedTuple):
    text: str
    x: int
    y: int


@dataclass(frozen=True)
class Board:
    width: int
    height: int
    # Drawn in order, so a table comes before what lies on it.
    cells: tuple[Cell, ...]
    lines: tuple[Line, ...] = ()
    labels: tuple[Label, ...] = ()
    # False where turning it round would mislead, as with a row that is read from the left.
    flips: bool = True
    # To be shown wherever the usual start is, such as that it is a reconstruction.
    caveat: str = ""
    # The name of the other way to see its cards, if they have aliases.
    other_look: str = ""


class Stack(NamedTuple):
    """One or more checkers, bottom first."""

    colours: tuple[str, ...]

    def __str__(self) -> str:
        if len(self.colours) == 1:
            return self.colours[0]
        runs = [f"{len(list(run))} {colour}" for colour, run in groupby(reversed(self.colours))]
        return f"stack of {' on '.join(runs)}"


class Stone(NamedTuple):
    colour: str

    def __str__(self) -> str:
        return f"{self.colour} stone"


class Alias(NamedTuple):
    """A card's face in another deck."""

    name: str
    emblem: str
    major: bool


class Card(NamedTuple):
    """A card, or a pile of `height` with this one on top. With no suit it shows a plain number."""

    rank: str
    suit: str = ""
    height: int = 1
    # A small line at its foot, such as what it scores.
    footnote: str = ""
    face_down: bool = False
    alias: Alias | None = None

    def __str__(self) -> str:
        face = "a card face down" if self.face_down else self.rank + SUITS.get(self.suit, "")
        footnote = f" ({self.footnote})" if self.footnote and not self.face_down else ""
        pile = f", a pile of {counted(self.height, 'card')}" if self.height > 1 else ""
        return face + footnote + pile


class Pencil(NamedTuple):
    """Something written in a cell, inside its writer's sign. `current` is his latest."""

    text: str
    sign: Literal["square", "circle"]
    colour: str
    current: bool = False

    def __str__(self) -> str:
        return f"{self.text} in a {self.sign}" + (", the latest" if self.current else "")


class Counter(NamedTuple):
    """A line of text, such as a score, about 15 units a character wide at size 28."""

    text: str
    size: int = 28
    strong: bool = False
    colour: str = ""
    # What to say instead, where the text makes sense only by its place.
    spoken: str = ""

    def __str__(self) -> str:
        return self.spoken or self.text


Shape: TypeAlias = Stack | Stone | Card | Pencil | Counter


class Piece(NamedTuple):
    """A shape in a place. The spot is the cell that it is on, or empty if it is on none."""

    spot: str
    x: int
    y: int
    shape: Shape

    def __str__(self) -> str:
        return f"{self.spot.replace('_', ' ')}: {self.shape}" if self.spot else str(self.shape)
