"""EQUAL, by Sid Sackson: make six cards into an equation, and score its right side."""

import math
import re
from collections import Counter as Tally
from collections.abc import Collection, Mapping, Sequence
from random import Random
from typing import NamedTuple

from archive.engine import (
    CHANCE,
    PASS,
    BadPosition,
    Event,
    Fields,
    Game,
    IllegalStep,
    Key,
    Keypad,
    Kit,
    Option,
    Outcome,
    Played,
    Step,
)
from archive.engine.cards import DEAL, RANKS, as_deal, deal_keypad, felt, lay, place, write_deal
from archive.engine.notation import unreadable
from archive.engine.options import whole_number
from archive.engine.scene import Board, Card, Counter, Piece
from archive.engine.words import counted, listed, quoted
from archive.games.equal.arithmetic import Malformed, value_of
from archive.games.equal.finder import equations

# Clause 1: each rank with its number, in the order in which a deal is written.
NUMBERS = {rank: number for number, rank in enumerate(RANKS, 1)} | {"J": 0}
NAMES = {rank: rank for rank in NUMBERS} | {"1": "A", "0": "J"}
SUIT_COUNT, DEAL_SIZE = 4, 6
SACKSONS_DEAL = ("A", "3", "5", "5", "6", "J")

SIGNS = {"+": "+", "-": "−", "x": "×", "/": "÷", "(": "(", ")": ")", "=": "="}
TYPED_SIGNS = str.maketrans("*×X÷−", "xxx/-")
SIDE = r"[-+x/()0-9]{1,80}"

WIDTH, TABLE_BOTTOM, LINE = 680, 232, 96
PLACES = [place(f"card_{index + 1}", 80 + 104 * index, 148) for index in range(DEAL_SIZE)]


class Table(NamedTuple):
    mover: int
    score: tuple[int, ...]
    # How many deals have been scored.
    deals: int = 0
    # The cards, and each player's step so far. They stay on show until the next deal.
    cards: tuple[str, ...] = ()
    written: tuple[Step, ...] = ()

    @property
    def equations(self) -> dict[int, Step]:
        return equations(tuple(sorted(NUMBERS[card] for card in self.cards)))

    @property
    def best(self) -> Step:
        return self.equations[max(self.equations)] if self.equations else PASS


def worth(step: Step) -> int:
    """Clause 6."""
    return 0 if step == PASS else int(step.partition("=")[2])


def check_cards(step: Step, cards: Sequence[str]) -> None:
    """Clauses 1 and 2: the equation's digits are the cards', and a ten's stay together."""
    held = Tally("".join(str(NUMBERS[card]) for card in cards))
    used = Tally(filter(str.isdigit, step))
    faults = [
        f"{verb} {listed(sorted(digits.elements()))}"
        for verb, digits in (("leaves out", held - used), ("has no card for", used - held))
        if digits
    ]
    if faults:
        reason = f"it must use {listed(cards)} once each, but {', and '.join(faults)}"
        raise IllegalStep(step, reason, "2")
    if step.count("10") < cards.count("10"):
        raise IllegalStep(step, "a ten is the two digits 10, kept together", "1")


def check_equation(step: Step) -> None:
    """Clauses 2 to 5."""
    left, _, right = step.partition("=")
    try:
        value, answer = value_of(left), value_of(right)
    except Malformed as error:
        raise IllegalStep(step, str(error), "3") from None
    if value != answer:
        raise IllegalStep(step, f"its left side comes to {value}, not {answer}", "2")
    if left.strip("()").isdigit():
        raise IllegalStep(step, "its left side must have at least one operation", "3")
    if not right.isdigit() or len(right) > 2:
        raise IllegalStep(step, "its right side must be a bare number of one or two digits", "4")
    if re.search(r"(?<![0-9])0", step):
        raise IllegalStep(step, "a 0 must be put after another number", "5")


class Equal(Game[Table]):
    slug = "equal"
    name = "EQUAL"
    deal_size = DEAL_SIZE
    step_pattern = r"[(0-9][-+xX*×/÷−–()0-9]{0,79}=[-−(]{0,9}[0-9]{1,12}"
    offers = (
        Option("players", "How many play", "7", "2", {"2": "Two", "3": "Three", "4": "Four"}),
        Option("deals", "Deals in a match", "7", "1", read=whole_number("deals", 1, 20)),
    )
    kit = Kit(
        extras={
            "cards": "The six cards, such as A,3,5,5,6,J",
            "written": "The left side of each equation written for them, or pass: (5-1)x5x3,pass",
            "deals": "How many deals have been scored",
            "score": "Each player's points from those deals, such as 60,65",
        }
    )

    def __init__(self, options: Mapping[str, str] | None = None) -> None:
        super().__init__(options)
        count, self.deals = int(self.options["players"]), int(self.options["deals"])
        self.players = ("First", "Second", "Third", "Fourth")[:count]
        self.colours = ("blue", "red", "green", "yellow")[:count]

    def start(self) -> Table:
        return Table(CHANCE, (0,) * len(self.players))

    def legal_steps(self, position: Table) -> list[Step]:
        if position.mover == CHANCE:
            return [] if self.outcome(position) else [write_deal(SACKSONS_DEAL)]
        return [*position.equations.values(), PASS]

    def lists_every_step(self, position: Table) -> bool:
        return bool(self.outcome(position))

    def sample_chance(self, position: Table, rng: Random) -> Step:
        return write_deal(_in_order(rng.sample(list(NUMBERS) * SUIT_COUNT, DEAL_SIZE)))

    def read_step(self, position: Table, word: str) -> Step:
        if cards := as_deal(word, DEAL_SIZE, NAMES):
            return write_deal(_in_order(cards))
        if word.lower() == PASS:
            return PASS
        if re.fullmatch(f"{SIDE}={SIDE}", step := word.translate(TYPED_SIGNS)):
            return step
        raise unreadable(word, "deal:A,3,5,5,6,J, (5-1)x5x3=60 or pass")

    def check(self, position: Table, step: Step) -> None:
        if cards := _dealt(step):
            if position.mover != CHANCE:
                raise IllegalStep(step, f"{self.mover_name(position)} has still to write", "7")
            if max(map(cards.count, cards)) > SUIT_COUNT:
                raise IllegalStep(step, "a pack has only four cards of a rank", "1")
        elif position.mover == CHANCE:
            raise IllegalStep(step, "six cards must first be dealt", "1")
        elif step != PASS:
            check_cards(step, position.cards)
            check_equation(step)

    def apply(self, position: Table, step: Step) -> Table:
        if position.mover == CHANCE:
            return Table(0, position.score, position.deals, _dealt(step))
        written = (*position.written, step)
        if len(written) < len(self.players):
            return position._replace(mover=len(written), written=written)
        # Clause 7: the scores are added when the last has written.
        score = _added(position.score, written)
        return Table(CHANCE, score, position.deals + 1, position.cards, written)

    def score(self, position: Table) -> tuple[int, ...]:
        return position.score

    def outcome(self, position: Table) -> Outcome | None:
        """Clause 7."""
        if position.deals < self.deals:
            return None
        most = max(position.score)
        winners = [player for player, points in enumerate(position.score) if points == most]
        names, points = listed(self.players[each] for each in winners), counted(most, "point")
        verb = "share the win, each with" if winners[1:] else "wins, with"
        return Outcome.shared(winners, "7", f"{names} {verb} {points}.", len(self.players))

    def events(self, before: Table, step: Step, after: Table) -> list[Event]:
        if before.mover == CHANCE:
            return [Event("deal", "1", f"The cards are {listed(after.cards)}.")]
        player = self.mover_name(before)
        if step == PASS:
            events = [Event("pass", "6", f"{player} has no equation, and passes.")]
        else:
            events = [Event("equation", "2", f"{player} writes {_shown(step)}.")]
        if after.mover == CHANCE:
            scores = zip(self.players, map(worth, after.written), strict=True)
            text = listed(f"{name} scores {points}" for name, points in scores)
            events.append(Event("score", "6", f"{text}."))
        return events

    def events_seen(self, before: Table, step: Step, after: Table, viewer: int) -> list[Event]:
        if self.conceals(before, after, viewer):
            return [Event("hidden equation", "7", f"{self.mover_name(before)} writes, unseen.")]
        return self.events(before, step, after)

    def hides(self, position: Table) -> bool:
        return CHANCE != position.mover < len(self.players) - 1

    def conceals(self, before: Table, now: Table, viewer: int) -> bool:
        return self.hides(before) and viewer != before.mover and now.deals == before.deals

    def sees_all(self, position: Table) -> bool:
        return position.mover in (CHANCE, 0)

    def sample_world(self, position: Table, rng: Random) -> Table:
        """The others are taken to have found the best."""
        if self.sees_all(position):
            return position
        return position._replace(written=(position.best,) * position.mover)

    def fields(self, position: Table) -> dict[str, object]:
        written = [step.partition("=")[0] for step in position.written]
        deals, score = position.deals, position.score
        return {"cards": position.cards, "written": written, "deals": deals, "score": score}

    def build(self, mover: int, fields: Fields) -> Table:
        cards = [card.upper() for card in fields.words("cards")]
        if len(cards) > DEAL_SIZE or not NAMES.keys() >= set(cards):
            raise BadPosition("cards takes six cards from A to 10 or J: A,3,5,5,6,J (rule 1).")
        written = tuple(map(_completed, fields.words("written")))
        if len(written) > len(self.players):
            raise BadPosition("written has one entry at most for each player (rule 7).")
        (deals,) = fields.numbers("deals", range(self.deals + 1), 1)
        score = fields.numbers("score", range(100 * self.deals), len(self.players))
        return Table(mover, score, deals, _in_order([NAMES[card] for card in cards]), written)

    def verify(self, position: Table) -> None:
        """Play the deal again, from nothing."""
        if 0 < len(position.cards) < DEAL_SIZE:
            raise BadPosition("Six cards are dealt (rule 1).")
        table, deal = self.start(), [write_deal(position.cards)] if position.cards else []
        try:
            for step in (*deal, *position.written):
                table = self.play(table, step)
        except IllegalStep as error:
            raise BadPosition(f"This deal cannot have been played. {error}.") from error
        if table.mover != position.mover:
            raise BadPosition(f"These fields make it turn={self.mover_name(table).lower()}.")
        if position.mover != CHANCE and position.deals == self.deals:
            raise BadPosition("All the match's deals have been scored already (rule 7).")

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
                text = _shown(step) if player in face_up else "has written"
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

    def promising_steps(self, position: Table) -> list[Step]:
        return [position.best]

    def evaluate(self, position: Table, player: int) -> float:
        """Whoever has still to write is taken to find the best."""
        totals = list(position.score)
        if position.mover != CHANCE:
            to_come = [position.best] * (len(self.players) - position.mover)
            totals = list(_added(position.score, [*position.written, *to_come]))
        own = totals.pop(player)
        return math.tanh((own - max(totals)) / (20 * math.sqrt(self.deals - position.deals)))

    def figures(self, played: Sequence[Played[Table]]) -> dict[str, list[float]]:
        deals = [each.after for each in played if each.before.mover == CHANCE]
        return {
            "The best score in a deal": [worth(table.best) for table in deals],
            "Different scores that a deal allows": [len(table.equations) for table in deals],
        }


def _in_order(cards: Sequence[str]) -> tuple[str, ...]:
    return tuple(sorted(cards, key=list(NUMBERS).index))


def _dealt(step: Step) -> tuple[str, ...]:
    return tuple(step.removeprefix(DEAL).split(",")) if step.startswith(DEAL) else ()


def _added(score: Sequence[int], written: Sequence[Step]) -> tuple[int, ...]:
    return tuple(points + worth(step) for points, step in zip(score, written, strict=True))


def _shown(step: Step) -> str:
    """`(5 − 1) × 5 × 3 = 60`."""
    return re.sub("[-+x/=]", lambda sign: f" {SIGNS[sign[0]]} ", step)


def _completed(left: str) -> Step:
    """A position's text cannot hold an equals sign, so the right side is worked out."""
    left = left.lower().translate(TYPED_SIGNS)
    if left == PASS:
        return PASS
    try:
        if re.fullmatch(SIDE, left) and (value := value_of(left)).denominator == 1:
            return f"{left}={value}"
    except Malformed:
        pass
    raise BadPosition(f"written takes a left side such as (5-1)x5x3, or pass, not {quoted(left)}.")
