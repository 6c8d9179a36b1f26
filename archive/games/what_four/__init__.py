"""WHAT FOUR?, by Claude Soucie: join boxes whose sum 4 divides, and draw the last line."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from random import Random

from archive.engine import (
    BadOption,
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
from archive.engine.dots import Dot, ends_of, read_line, segment
from archive.engine.game import Prover
from archive.engine.scene import Board, Pencil, Piece, heard
from archive.engine.words import listed, quoted
from archive.games.what_four import ring
from archive.games.what_four.ring import BOXES, LAYOUT, Route, crossers
from archive.games.what_four.solver import Solver

# Clause 2.
OUR_NUMBERS = "29,5,23,9,19,25,27,3,13,7,17,31,1,11,21,15"
CAVEAT = "The numbers are a reconstruction: those on the page were not transcribed."


def read_numbers(value: str) -> str:
    words = value.split(",")
    if len(words) != len(BOXES) or not all(re.fullmatch(r"0?[1-9]|[1-9][0-9]", w) for w in words):
        raise BadOption(
            "numbers is sixteen numbers from 1 to 99, clockwise from b6 and apart by commas, "
            f"and not {quoted(value)}."
        )
    return ",".join(str(int(word)) for word in words)


def random_numbers(rng: Random) -> str:
    """Ours, in another order."""
    return ",".join(rng.sample(OUR_NUMBERS.split(","), len(BOXES)))


class WhatFour(Game[Route]):
    slug = "what-four"
    name = "WHAT FOUR?"
    players = ("First", "Second")
    colours = ("blue", "red")
    offers = (
        Option(
            "multiple",
            "Two boxes must add up to",
            "3",
            "4",
            {n: f"A multiple of {n}" for n in "4356"},
        ),
        Option(
            "boxes",
            "Coming back to a box",
            "6",
            "again",
            {"again": "A line may come back to a box", "once": "No box is reached twice"},
        ),
        Option(
            "numbers",
            "The boxes' numbers",
            "2",
            OUR_NUMBERS,
            read=read_numbers,
            random=random_numbers,
        ),
    )
    kit = Kit(extras={"path": "the boxes reached, in order, such as b6,d6,f4"}, route="path")

    def __init__(self, options: Mapping[str, str] | None = None) -> None:
        super().__init__(options)
        self.multiple = int(self.options["multiple"])
        self.numbers = dict(zip(BOXES, map(int, self.options["numbers"].split(",")), strict=True))
        self.partners = {
            box: [other for other in BOXES if other != box and self.adds_up(box, other)]
            for box in BOXES
        }
        if not any(self.partners.values()):
            raise BadOption(f"No two of the numbers add up to a multiple of {self.multiple}.")
        caveat = CAVEAT if self.options["numbers"] == OUR_NUMBERS else ""
        self._board = replace(ring.board(list(self.numbers.values())), caveat=caveat)

    def adds_up(self, one: Dot, other: Dot) -> bool:
        """Clause 3."""
        return (self.numbers[one] + self.numbers[other]) % self.multiple == 0

    def lines(self, route: Route) -> Iterator[tuple[Dot, Dot]]:
        """Clauses 3 to 6."""
        drawn = route.lines
        barred = route.boxes if self.options["boxes"] == "once" else ()
        for origin in route.boxes[-1:] or BOXES:
            for target in self.partners[origin]:
                line = segment(origin, target)
                if crossers(line).isdisjoint(drawn) and line not in drawn and target not in barred:
                    yield origin, target

    def start(self) -> Route:
        return Route(0)

    def legal_steps(self, position: Route) -> list[Step]:
        return [f"{origin}-{target}" for origin, target in self.lines(position)]

    def read_step(self, position: Route, word: str) -> Step:
        return "-".join(read_line(word, BOXES, "b6-d6"))

    def check(self, position: Route, step: Step) -> None:
        origin, target = ends_of(step)
        if position.boxes and origin != position.boxes[-1]:
            reason = f"a line starts where the last one ended, at {position.boxes[-1]}"
            raise IllegalStep(step, reason, "4")
        if origin == target:
            raise IllegalStep(step, "a line goes to another box", "3")
        if not self.adds_up(origin, target):
            reason = f"{self._sum(origin, target)}, which is not a multiple of {self.multiple}"
            raise IllegalStep(step, reason, "3")
        line = segment(origin, target)
        if crossed := ["-".join(each) for each in position.lines if each in crossers(line)]:
            raise IllegalStep(step, f"it would cross {listed(crossed)}", "5")
        if line in position.lines:
            raise IllegalStep(step, f"{origin} and {target} are already joined", "6")
        if self.options["boxes"] == "once" and target in position.boxes:
            raise IllegalStep(step, f"{target} has already been reached", "6")

    def _sum(self, one: Dot, other: Dot) -> str:
        first, second = self.numbers[one], self.numbers[other]
        return f"{first} + {second} = {first + second}"

    def apply(self, position: Route, step: Step) -> Route:
        origin, target = ends_of(step)
        return Route(1 - position.mover, (*(position.boxes or (origin,)), target))

    def outcome(self, position: Route) -> Outcome | None:
        """Clause 7."""
        if any(self.lines(position)):
            return None
        winner, last = 1 - position.mover, position.boxes[-1]
        reason = f"No line can leave {last}. {self.players[winner]} drew the last one, and wins."
        return Outcome.win(winner, "7", reason)

    def events(self, before: Route, step: Step, after: Route) -> list[Event]:
        origin, target = ends_of(step)
        text = f"{self.mover_name(before)} joins {origin} to {target}: {self._sum(origin, target)}."
        events = [Event("line", "4" if before.boxes else "3", text)]
        if target in before.boxes:
            events.append(Event("return", "6", f"The line comes back to {target}."))
        return events

    def fields(self, position: Route) -> dict[str, object]:
        return {"path": position.boxes}

    def build(self, mover: int, fields: Fields) -> Route:
        boxes = [word.lower() for word in fields.words("path")]
        for box in boxes:
            if box not in BOXES:
                raise BadPosition(f"The path cannot go through {quoted(box)}, which is no box.")
        for reached, line in enumerate(pairwise(boxes), 1):
            try:
                self.check(Route(mover, tuple(boxes[:reached])), "-".join(line))
            except IllegalStep as error:
                raise BadPosition(f"The path cannot have {error}.") from None
        return Route(mover, tuple(boxes))

    def verify(self, position: Route) -> None:
        if len(position.boxes) == 1:
            raise BadPosition("A path needs a second box.")

    def board(self) -> Board:
        return self._board

    def pieces(self, position: Route) -> list[Piece]:
        pieces = [ring.curve(*line) for line in pairwise(position.boxes)]
        for box, number in self.numbers.items():
            piece = heard(self._board.spots[box], str(number))
            if (box,) == position.boxes[-1:]:
                spoken = f"{number}, where the next line starts"
                piece = piece._replace(
                    shape=Pencil("", "circle", self.colours[position.mover], True, spoken)
                )
            pieces.append(piece)
        return pieces + LAYOUT.player_lines(self.players, self.colours, position.mover)

    def prompt(self, position: Route) -> str:
        total = f"a multiple of {self.multiple}"
        if not position.boxes:
            return f"Join two boxes that add up to {total}"
        last = position.boxes[-1]
        return f"Join the {self.numbers[last]} on {last} to a box that makes {total}"

    def paths(self, position: Route, step: Step) -> list[tuple[str, ...]]:
        """After the first line, it is enough to click where the next one goes."""
        line = ends_of(step)
        return [line, line[1:]] if position.boxes else [line]

    def step_meant(self, position: Route, spots: Sequence[str]) -> Step | None:
        if position.boxes and len(spots) == 1 and spots[0] != position.boxes[-1]:
            spots = (position.boxes[-1], *spots)
        return super().step_meant(position, spots)

    def motions(self, position: Route, step: Step) -> list[tuple[str, str]]:
        """What is drawn stays where it is."""
        return []

    def evaluate(self, position: Route, player: int) -> float:
        """The more lines the mover has to choose from, the likelier that one of them wins."""
        choices = sum(1 for _ in self.lines(position))
        return (choices - 1) / (choices + 8) * (1 if player == position.mover else -1)

    def prover(self) -> Prover[Route]:
        return Solver(self, self.partners, self.options["boxes"] == "once")

    def figures(self, played: Sequence[Played[Route]]) -> dict[str, list[float]]:
        return {"Boxes reached": [len(set(played[-1].after.boxes))]}
