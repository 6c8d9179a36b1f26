"""DIVIDE & CONQUER, by Claude Soucie: the higher card wins, unless the lower one divides it."""

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, combinations
from random import Random
from typing import NamedTuple, TypeAlias

from archive.engine import (
    CHANCE,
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
from archive.engine.cards import as_deal, deal_keypad, dealt, felt, lay, place, write_deal
from archive.engine.notation import unreadable
from archive.engine.scene import Board, Card, Counter, Piece
from archive.engine.words import counted, listed, quoted

FIRST, SECOND = 0, 1
# Clause 1: each card's playing value, with its counting value.
COUNTS = {3: 3, 4: 4, 5: 3, 6: 4, 12: 1, 16: 4, 18: 4, 20: 6}
NAMES = {str(card): card for card in COUNTS}
HAND_SIZE = 4
DEALS = [write_deal(cards) for cards in combinations(COUNTS, HAND_SIZE)]
GAME = 50

WIDTH = HEIGHT = 820
HAND_PLACES = [
    {card: place(f"{name}_{card}", 67 + 98 * index, y, "none") for index, card in enumerate(COUNTS)}
    for name, y in (("first", 678), ("second", 142))
]
# Each trick stays where it is played, with First's card below Second's.
TRICK_PLACES = [
    (place(f"trick_{index + 1}_first", x, 516), place(f"trick_{index + 1}_second", x, 304))
    for index, x in enumerate(range(116, WIDTH, 196))
]
# Where the cards lie before the first deal.
PACK_PLACES = dict(zip(COUNTS, (cell for pair in TRICK_PLACES for cell in pair[::-1]), strict=True))

Hand: TypeAlias = tuple[int, ...]
# First's card and Second's, whoever led.
Trick: TypeAlias = tuple[int, int]


class Table(NamedTuple):
    mover: int
    hands: tuple[Hand, Hand] = ((), ())
    # The card that the mover must answer.
    led: int | None = None
    # The finished tricks of this deal, which stay until the next.
    tricks: tuple[Trick, ...] = ()
    score: tuple[int, int] = (0, 0)

    def unspent(self, player: int) -> Hand:
        """A player's hand, with the card that he has led if he has."""
        led = (self.led,) if self.led and player != self.mover else ()
        return tuple(sorted(self.hands[player] + led))


def divides(trick: Trick) -> bool:
    return max(trick) % min(trick) == 0


def taker(trick: Trick) -> int:
    """Clause 3."""
    return trick.index(min(trick) if divides(trick) else max(trick))


def count(cards: Iterable[int]) -> int:
    return sum(COUNTS[card] for card in cards)


def without(cards: Iterable[int], *gone: int) -> Hand:
    return tuple(card for card in cards if card not in gone)


class DivideAndConquer(Game[Table]):
    slug = "divide-and-conquer"
    name = "DIVIDE & CONQUER"
    players = ("First", "Second")
    colours = ("blue", "red")
    bare_numbers = True
    deal_size = HAND_SIZE
    offers = (
        Option(
            "lead",
            "The first trick",
            "5",
            "simultaneous",
            {"simultaneous": "Both play at once", "count": "The higher counting total leads"},
        ),
    )
    kit = Kit(
        extras={
            "first": "The cards in First's hand, such as 3,5,12,20",
            "second": "The cards in Second's hand",
            "led": "The card that the other player has led, if the mover is to answer it",
            "tricks": "This deal's finished tricks, each as First's card then Second's: 3,18,20,4",
            "score": "First's and Second's points, those tricks included, such as 7,10",
        }
    )

    def __init__(self, options: Mapping[str, str] | None = None) -> None:
        super().__init__(options)
        self.simultaneous = self.options["lead"] == "simultaneous"

    def start(self) -> Table:
        return Table(CHANCE)

    def legal_steps(self, position: Table) -> list[Step]:
        if position.mover == CHANCE:
            return [] if self.outcome(position) else list(DEALS)
        return [str(card) for card in position.hands[position.mover]]

    def read_step(self, position: Table, word: str) -> Step:
        if word in NAMES:
            return word
        if cards := as_deal(word, HAND_SIZE, NAMES):
            return write_deal(sorted(cards))
        raise unreadable(word, f"deal:3,5,12,20, or a card: {listed(NAMES, 'or')}")

    def check(self, position: Table, step: Step) -> None:
        if cards := dealt(step):
            if position.mover != CHANCE:
                raise IllegalStep(step, "this deal must first be played out", "4")
            if len(set(cards)) < HAND_SIZE:
                raise IllegalStep(step, f"there is only one {max(cards, key=cards.count)}", "1")
        elif position.mover == CHANCE:
            raise IllegalStep(step, "the cards must first be dealt", "1")
        elif int(step) not in position.hands[position.mover]:
            player, hand = self.mover_name(position), _listed(position.hands[position.mover])
            reason = f"it is {player}'s turn, and {player} holds {hand}"
            raise IllegalStep(step, reason, "1")

    def apply(self, position: Table, step: Step) -> Table:
        if cards := dealt(step):
            table = Table(FIRST, (cards, without(COUNTS, *cards)), score=position.score)
            return table._replace(mover=self._leader(table))
        card, (first, second) = int(step), position.hands
        hands = without(first, card), without(second, card)
        if position.led is None:
            return position._replace(mover=1 - position.mover, hands=hands, led=card)
        trick = (card, position.led) if position.mover == FIRST else (position.led, card)
        # Clause 4: the taker scores both cards.
        score = list(position.score)
        score[taker(trick)] += count(trick)
        mover = taker(trick) if hands[FIRST] else CHANCE
        return Table(mover, hands, None, (*position.tricks, trick), (score[FIRST], score[SECOND]))

    def _leader(self, table: Table) -> int:
        """Clauses 2 and 5. The counting values come to 29, so two hands are never level."""
        if table.tricks:
            return taker(table.tricks[-1])
        if self.simultaneous:
            return FIRST
        return max(FIRST, SECOND, key=lambda player: count(table.unspent(player)))

    def outcome(self, position: Table) -> Outcome | None:
        """Clause 4."""
        high, low = max(position.score), min(position.score)
        if position.mover != CHANCE or high < GAME or high == low:
            return None
        winner = position.score.index(high)
        return Outcome.win(winner, "4", f"{self.players[winner]} wins, {high} to {low}.")

    def score(self, position: Table) -> tuple[int, int]:
        return position.score

    def hides(self, position: Table) -> bool:
        """Clause 2: First's card to the first trick is taken as played along with Second's."""
        return self.simultaneous and position.mover == FIRST and not position.tricks

    def _face_down(self, table: Table) -> bool:
        return self.simultaneous and table.led is not None and not table.tricks

    def conceals(self, before: Table, now: Table, viewer: int) -> bool:
        # Every trick scores, so the same score means the same trick.
        return self.hides(before) and viewer != FIRST and now.score == before.score

    def sees_all(self, position: Table) -> bool:
        return not self._face_down(position)

    def sample_world(self, position: Table, rng: Random) -> Table:
        if self.sees_all(position):
            return position
        cards = position.unspent(FIRST)
        led = rng.choice(cards)
        return position._replace(hands=(without(cards, led), position.hands[SECOND]), led=led)

    def events(self, before: Table, step: Step, after: Table) -> list[Event]:
        if before.mover == CHANCE:
            return self._deal_events(after)
        player = self.mover_name(before)
        if self.hides(before):
            return [Event("hidden card", "2", f"{player} plays a card face down.")]
        if before.led is None:
            return [Event("lead", "2", f"{player} leads the {step}.")]
        if self._face_down(before):
            text = f"The cards are shown: First's {before.led} and Second's {step}."
        else:
            text = f"{player} answers the {before.led} with the {step}."
        return [Event("card", "2", text), *self._trick_events(after)]

    def _deal_events(self, table: Table) -> list[Event]:
        first, second = map(_listed, table.hands)
        events = [Event("deal", "1", f"First is dealt {first}, and Second {second}.")]
        if not self.simultaneous:
            low, high = sorted(map(count, table.hands))
            text = f"{self.mover_name(table)}'s hand counts {high} to {low}, and so leads."
            events.append(Event("leader", "5", text))
        return events

    def _trick_events(self, table: Table) -> list[Event]:
        trick = table.tricks[-1]
        (low, high), player = sorted(trick), self.players[taker(trick)]
        if divides(trick):
            taken = Event("division", "3", f"{low} divides {high}, so {player} takes the trick.")
        else:
            text = f"{low} does not divide {high}, so {player} takes the trick."
            taken = Event("trick", "3", text)
        points = f"{COUNTS[trick[FIRST]]} + {COUNTS[trick[SECOND]]} = {count(trick)}"
        events = [taken, Event("score", "4", f"It scores {points}.")]
        if table.mover == CHANCE and not self.outcome(table):
            why = f"Neither has {GAME}" if max(table.score) < GAME else "The scores are equal"
            events.append(Event("deal ends", "4", f"{why}, so there is another deal."))
        return events

    def fields(self, position: Table) -> dict[str, object]:
        return {
            "first": position.hands[FIRST],
            "second": position.hands[SECOND],
            "led": position.led,
            "tricks": [card for trick in position.tricks for card in trick],
            "score": position.score,
        }

    def build(self, mover: int, fields: Fields) -> Table:
        first, second, led, spent = (
            _read_cards(fields, name) for name in ("first", "second", "led", "tricks")
        )
        cards = first + second + led + spent
        if twice := [card for card in COUNTS if cards.count(card) > 1]:
            raise BadPosition(f"The position has {_listed(twice)} more than once (rule 1).")
        if len(led) > 1 or (led and mover == CHANCE):
            raise BadPosition("led is one card, which First or Second must answer (rule 2).")
        if len(spent) % 2:
            raise BadPosition("tricks has two cards for each trick: First's, then Second's.")
        score = fields.numbers("score", range(10_000_000), 2)
        return Table(
            mover,
            (tuple(sorted(first)), tuple(sorted(second))),
            led[0] if led else None,
            tuple(zip(spent[::2], spent[1::2], strict=True)),
            (score[FIRST], score[SECOND]),
        )

    def verify(self, position: Table) -> None:
        if position.mover == CHANCE:
            if any(position.hands) or len(position.tricks) not in (0, HAND_SIZE):
                raise BadPosition("A deal is played out before the next is dealt (rule 4).")
        elif not position.hands[position.mover]:
            mover = self.mover_name(position)
            raise BadPosition(f"{mover} has no card to play. Before a deal, it is turn=chance.")
        for player, name in enumerate(self.players):
            cards = len(position.unspent(player)) + len(position.tricks)
            if position.mover != CHANCE and cards != HAND_SIZE:
                held = f"{counted(cards, 'card')}, those played included"
                raise BadPosition(f"{name} has {held}, and must have {HAND_SIZE} (rule 1).")
            taken = sum(count(trick) for trick in position.tricks if taker(trick) == player)
            if position.score[player] < taken:
                raise BadPosition(f"{name}'s score must include {taken} for these tricks (rule 4).")
        leader = self._leader(position)
        if position.mover not in (CHANCE, 1 - leader if position.led else leader):
            clause = "2" if self.simultaneous or position.tricks else "5"
            raise BadPosition(f"{self.players[leader]} leads to this trick (rule {clause}).")

    def board(self) -> Board:
        table = (felt(WIDTH, *band) for band in ((64, 218), (226, 382), (438, 594), (602, 756)))
        hands = (cell for places in HAND_PLACES for cell in places.values())
        tricks = (cell for places in TRICK_PLACES for cell in places)
        return Board(WIDTH, HEIGHT, (*table, *hands, *tricks), flips=False)

    def pieces(self, position: Table) -> list[Piece]:
        pieces, face_down = [], self._face_down(position)
        for places, trick in zip(TRICK_PLACES, position.tricks, strict=False):
            pieces += [lay(cell, _face(card)) for cell, card in zip(places, trick, strict=True)]
            taken = Counter(f"{self.players[taker(trick)]} +{count(trick)}", 30)
            pieces.append(Piece("", places[FIRST].x, HEIGHT // 2, taken))
        if position == Table(CHANCE, score=position.score):
            pieces += [lay(cell, _face(card)) for card, cell in PACK_PLACES.items()]
            pieces.append(Piece("", WIDTH // 2, HEIGHT // 2, Counter("Four each are to be dealt")))
        if position.led:
            led = Card("", face_down=True) if face_down else _face(position.led)
            pieces.append(lay(TRICK_PLACES[len(position.tricks)][1 - position.mover], led))
        for player, y in ((FIRST, HEIGHT - 32), (SECOND, 32)):
            # A gap in the hand would give the face-down card away.
            hand = position.unspent(player) if face_down else position.hands[player]
            pieces += [lay(HAND_PLACES[player][card], _face(card)) for card in hand]
            text = f"{self.players[player]} {position.score[player]}"
            if face_down and player == FIRST:
                text += " · has played one of these"
            counter = Counter(text, 36, player == position.mover, self.colours[player])
            pieces.append(Piece("", WIDTH // 2, y, counter))
        return pieces

    def prompt(self, position: Table) -> str:
        if position.mover == CHANCE:
            return "Deal four cards to First"
        if self.hides(position) or self._face_down(position):
            return "Choose a card; both are shown at once"
        return f"Answer the {position.led}" if position.led else "Lead a card"

    def keypad(self, position: Table) -> Keypad | None:
        if position.mover != CHANCE:
            return None
        # After a deal, the cards lie where they were played.
        places = dict(zip(chain(*position.tricks), chain(*TRICK_PLACES), strict=False))
        keys = (Key(name, name, (places or PACK_PLACES)[card].spot) for name, card in NAMES.items())
        return deal_keypad(keys, HAND_SIZE)

    def step_meant(self, position: Table, spots: Sequence[str]) -> Step | None:
        hand = HAND_PLACES[position.mover]
        return next((str(card) for card, cell in hand.items() if [cell.spot] == list(spots)), None)

    def path(self, position: Table, step: Step) -> tuple[str, ...]:
        if position.mover == CHANCE:
            return tuple(map(str, dealt(step)))
        return (HAND_PLACES[position.mover][int(step)].spot,)

    def motions(self, position: Table, step: Step) -> list[tuple[str, str]]:
        if position.mover == CHANCE or self.hides(position):
            return []
        target = TRICK_PLACES[len(position.tricks)][position.mover]
        return [(self.path(position, step)[0], target.spot)]

    def evaluate(self, position: Table, player: int) -> float:
        return math.tanh((position.score[player] - position.score[1 - player]) / 30)

    def figures(self, played: Sequence[Played[Table]]) -> dict[str, list[float]]:
        deals = [each.after.tricks for each in played if each.after.mover == CHANCE]
        return {
            "Deals a game": [len(deals)],
            "Share of tricks taken by dividing": [
                float(divides(trick)) for tricks in deals for trick in tricks
            ],
            "Share of deals in which one player takes every trick": [
                float(len(set(map(taker, tricks))) == 1) for tricks in deals
            ],
        }


def _listed(cards: Iterable[int]) -> str:
    return listed(map(str, cards))


def _face(card: int) -> Card:
    return Card(str(card), footnote=counted(COUNTS[card], "pt"))


def _read_cards(fields: Fields, name: str) -> list[int]:
    words = fields.words(name)
    for word in words:
        if word not in NAMES:
            raise BadPosition(f"{name} takes the cards {listed(NAMES)}, not {quoted(word)}.")
    return [NAMES[word] for word in words]
