"""ELECTIONS, by Sid Sackson: lay cards so that your suit carries the rows, columns and sets."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random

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
from archive.engine.cards import DEAL, as_card, as_deal, deal_keypad, shown, write_deal
from archive.engine.notation import as_drop, unreadable
from archive.engine.scene import SUITS, Board, Piece
from archive.engine.squares import Square
from archive.engine.words import counted, listed, quoted
from archive.games.elections import measures, scene
from archive.games.elections.table import (
    GRID,
    GROUPS,
    HAND_SIZE,
    OWNERS,
    PACK,
    PIPS,
    PLAYERS,
    SEATS,
    SETS,
    Cards,
    Table,
    highest,
    taker,
)

NAMES = {
    name: card
    for name in (*PACK, *(rank + suit for rank in "1T" for suit in SUITS))
    if (card := as_card(name, PACK))
}


class Elections(Game[Table]):
    slug = "elections"
    name = "ELECTIONS"
    players = PLAYERS
    colours = scene.COLOURS
    offers = (
        Option(
            "hands",
            "The players' cards",
            "8",
            "drawn",
            {
                "drawn": "Four hidden cards each, refilled from the pack",
                "open": "Each plays his own suit, face up and in the order dealt",
                "unrecorded": "Not written down, so any card may be laid",
            },
        ),
    )
    kit = Kit(
        {card: shown(card) for card in PACK},
        unique=True,
        extras={name.lower(): f"The cards that {name} holds, such as 7H,QC" for name in PLAYERS}
        | {"pack": "The cards still to be drawn, the top one first"},
    )

    def __init__(self, options: Mapping[str, str] | None = None) -> None:
        super().__init__(options)
        self.hands = self.options["hands"]
        self.deal_size = 0 if self.hands == "unrecorded" else len(PACK)

    def start(self) -> Table:
        return Table(CHANCE if self.deal_size else 0)

    def _playable(self, table: Table) -> Sequence[str]:
        """Clauses 2 and 8."""
        if self.hands == "unrecorded":
            return table.unlaid
        hand = table.hands[table.mover]
        return hand[:1] if self.hands == "open" else hand

    def legal_steps(self, position: Table) -> list[Step]:
        if position.mover == CHANCE:
            return [write_deal(PACK)]
        squares = [square.name for square in position.open_squares]
        return [f"{card}@{square}" for card in self._playable(position) for square in squares]

    def lists_every_step(self, position: Table) -> bool:
        return position.mover != CHANCE

    def sample_chance(self, position: Table, rng: Random) -> Step:
        return write_deal(rng.sample(PACK, len(PACK)))

    def read_step(self, position: Table, word: str) -> Step:
        if cards := as_deal(word, len(PACK), NAMES):
            return write_deal(cards)
        name, _, place = word.replace("-", "@").partition("@")
        if (card := as_card(name, PACK)) and (square := as_drop(place)):
            return f"{card}@{GRID.read(square)}"
        raise unreadable(word, "7H@c3 or QC@d4, and there are no kings")

    def check(self, position: Table, step: Step) -> None:
        if step.startswith(DEAL):
            if position.mover != CHANCE:
                raise IllegalStep(f"{step[:13]}…", "there is no deal to be made now", "2")
            if twice := _twice(_dealt(step)):
                raise IllegalStep(f"{step[:13]}…", f"the pack has {twice} only once", "1")
            return
        if position.mover == CHANCE:
            raise IllegalStep(step, "the cards must first be dealt", "2")
        card, square = _laying(step)
        playable, player = self._playable(position), self.mover_name(position)
        if card in position.laid:
            where = GRID.places[position.laid.index(card)]
            raise IllegalStep(step, f"the {shown(card)} already lies on {where}", "2")
        if card not in playable and self.hands == "open":
            raise IllegalStep(
                step, f"the next card in {player}' row is the {_shown(playable)}", "8"
            )
        if card not in playable:
            raise IllegalStep(
                step, f"it is {player}' turn, and the hand is {_shown(playable)}", "2"
            )
        if square in position.covered:
            raise IllegalStep(step, f"the {shown(position.laid[square])} lies on {square}", "3")
        if square not in position.open_squares:
            raise IllegalStep(step, "it must lie side by side with a card already laid", "3")

    def apply(self, position: Table, step: Step) -> Table:
        if position.mover == CHANCE:
            return self._deal(_dealt(step))
        (card, square), mover = _laying(step), position.mover
        laid, hands = list(position.laid), list(position.hands)
        laid[square] = card
        if card in (hand := hands[mover]):
            # The new card takes the old one's place. To sort a hand would tell the others about it.
            place = hand.index(card)
            hands[mover] = (*hand[:place], *position.pack[:1], *hand[place + 1 :])
        covered, following = position.covered | square, (mover + 1) % len(PLAYERS)
        return Table(following, tuple(laid), covered, tuple(hands), position.pack[1:])

    def _deal(self, cards: Cards) -> Table:
        if self.hands == "open":
            rows = (tuple(card for card in cards if OWNERS[card] == seat) for seat in SEATS)
            return Table(0, hands=tuple(rows))
        hands = (cards[seat * HAND_SIZE :][:HAND_SIZE] for seat in SEATS)
        return Table(0, hands=tuple(hands), pack=cards[len(SEATS) * HAND_SIZE :])

    def score(self, position: Table) -> tuple[int, ...]:
        """Clause 4: nothing is scored before the end."""
        return position.points() if position.is_full else (0,) * len(PLAYERS)

    def outcome(self, position: Table) -> Outcome | None:
        """Clause 7."""
        if not position.is_full:
            return None
        points = position.points()
        leaders = highest(SEATS, points)
        names, most = listed(PLAYERS[seat] for seat in leaders), counted(max(points), "point")
        reason = f"{names} have {most} each" if leaders[1:] else f"{names} wins, with {most}"
        for group in SETS if leaders[1:] else ():
            leaders = highest(leaders, position.totals(group))
            if len(leaders) == 1:
                reason += f", and {PLAYERS[leaders[0]]} wins by the higher total in {group.name}"
                break
        if leaders[1:]:
            reason += f", and {listed(PLAYERS[seat] for seat in leaders)} share the win"
        return Outcome.shared(leaders, "7", f"{reason}.", len(PLAYERS))

    def events(self, before: Table, step: Step, after: Table) -> list[Event]:
        return list(self._events(before, step, after, SEATS))

    def events_seen(self, before: Table, step: Step, after: Table, viewer: int) -> list[Event]:
        return list(self._events(before, step, after, [viewer]))

    def _events(
        self, before: Table, step: Step, after: Table, face_up: Sequence[int]
    ) -> Iterator[Event]:
        if before.mover == CHANCE:
            if self.hands == "open":
                yield Event("deal", "8", "Each suit is shuffled, and laid in a face-up row.")
            else:
                yield Event("deal", "2", "Each player is dealt four cards.")
            return
        (card, square), player = _laying(step), self.mover_name(before)
        draws = before.pack and before.mover in face_up
        drawing = f", and draws the {shown(before.pack[0])}" if draws else ""
        yield Event("card", "2", f"{player} lays the {shown(card)} on {square}{drawing}.")
        for group in GROUPS:
            if square in group.squares and group.squares <= after.covered:
                sums = after.totals(group)
                seat, full = taker(sums), f"That fills {group.name}"
                if seat is None:
                    yield Event("group", "5", f"{full}, and ties leave it to nobody.")
                elif sums[seat] < max(sums):
                    text = f"{full}: a tie at {max(sums)} gives it to {PLAYERS[seat]}"
                    yield Event("group", "5", f"{text}, with {sums[seat]}.")
                else:
                    yield Event(
                        "group", "4", f"{full}: {PLAYERS[seat]} takes it with {sums[seat]}."
                    )

    def hides(self, position: Table) -> bool:
        return self.hands == "drawn" and position.mover == CHANCE

    def conceals(self, before: Table, now: Table, viewer: int) -> bool:
        return self.hides(before) and not now.is_full

    def _unseen(self, table: Table) -> list[str]:
        if self.hands != "drawn" or table.mover == CHANCE:
            return []
        return [card for card in table.unlaid if card not in table.hands[table.mover]]

    def sees_all(self, position: Table) -> bool:
        return len(self._unseen(position)) < 2

    def sample_world(self, position: Table, rng: Random) -> Table:
        if not (unseen := self._unseen(position)):
            return position
        rng.shuffle(unseen)
        hands = tuple(
            hand if seat == position.mover else tuple(unseen.pop() for _ in hand)
            for seat, hand in enumerate(position.hands)
        )
        return position._replace(hands=hands, pack=tuple(unseen))

    def fields(self, position: Table) -> dict[str, object]:
        laid = {square.name: position.laid[square] for square in position.covered}
        hands = {name.lower(): hand for name, hand in zip(PLAYERS, position.hands, strict=True)}
        return {**laid, **hands, "pack": position.pack}

    def build(self, mover: int, fields: Fields) -> Table:
        stacks = fields.stacks(GRID.index, self.kit)
        laid = tuple(stacks.get(square.name, ("",))[0] for square in GRID.squares)
        *hands, pack = (_read_cards(fields, name) for name in self.kit.extras)
        if twice := _twice([card for cards in (laid, *hands, pack) for card in cards]):
            raise BadPosition(f"The position has {twice} more than once (rule 1).")
        return Table(mover, laid, GRID.named(" ".join(stacks)), tuple(hands), pack)

    def verify(self, position: Table) -> None:
        count = len(position.covered)
        if position.mover == CHANCE:
            if position != self.start():
                raise BadPosition("Before the deal, no card is laid or held (rule 2).")
            return
        if position.mover != count % len(PLAYERS):
            due = PLAYERS[count % len(PLAYERS)].lower()
            raise BadPosition(f"With {counted(count, 'card')} laid, it is turn={due} (rule 2).")
        if len(list(position.covered.groups())) > 1:
            raise BadPosition("The cards must all be joined, side by side (rule 3).")
        most = {"drawn": HAND_SIZE, "open": len(PACK), "unrecorded": 0}[self.hands]
        turns_left = [len(range(seat, len(PACK), 4)) - len(range(seat, count, 4)) for seat in SEATS]
        due_cards = [min(most, turns) for turns in turns_left]
        due_cards.append(len(PACK) - count - sum(due_cards) if self.deal_size else 0)
        holdings = (*position.hands, position.pack)
        for name, cards, size in zip(self.kit.extras, holdings, due_cards, strict=True):
            if len(cards) != size:
                advice = " Choose hands=unrecorded to leave the hands out." if size else ""
                raise BadPosition(f"{name} must have {counted(size, 'card')} (rule 2).{advice}")
        for seat, hand in enumerate(position.hands):
            if self.hands == "open" and any(OWNERS[card] != seat for card in hand):
                raise BadPosition(f"{PLAYERS[seat]}' row has only that suit (rule 8).")

    def search_key(self, position: Table) -> str:
        return ",".join(position.laid)

    def board(self) -> Board:
        return scene.board(self.hands)

    def pieces(self, position: Table) -> list[Piece]:
        return scene.pieces(position, self.hands, SEATS)

    def pieces_seen(self, position: Table, viewer: int) -> list[Piece]:
        return scene.pieces(position, self.hands, SEATS if self.hands == "open" else [viewer])

    def prompt(self, position: Table) -> str:
        if position.mover == CHANCE:
            return "Shuffle and deal the cards"
        where = "beside one that is down" if position.covered else "on any square"
        if self.hands == "open":
            return f"Lay the {_shown(self._playable(position))} {where}"
        return f"Choose a card, and lay it {where}"

    def keypad(self, position: Table) -> Keypad | None:
        keys = (Key(card, shown(card)) for card in PACK)
        return deal_keypad(keys, len(PACK)) if position.mover == CHANCE else None

    def _card_spots(self, table: Table, card: str) -> tuple[str, ...]:
        """Where there are no hands, a card is chosen by two buttons: its suit and its rank."""
        if self.hands == "unrecorded":
            return SUITS[card[-1]], card[:-1]
        places = scene.hand_places(self.hands, table.mover)
        return (places[table.hands[table.mover].index(card)].spot,)

    def path(self, position: Table, step: Step) -> tuple[str, ...]:
        if position.mover == CHANCE:
            return ()
        card, square = _laying(step)
        return (*self._card_spots(position, card), square.name)

    def paths(self, position: Table, step: Step) -> list[tuple[str, ...]]:
        path = self.path(position, step)
        return [path, path[1:]] if self.hands == "open" else [path]

    def step_meant(self, position: Table, spots: Sequence[str]) -> Step | None:
        if position.mover != CHANCE and spots and spots[-1] in GRID.index:
            for card in self._playable(position):
                if self.hands == "open" or self._card_spots(position, card) == tuple(spots[:-1]):
                    return f"{card}@{spots[-1]}"
        return None

    def motions(self, position: Table, step: Step) -> list[tuple[str, str]]:
        return super().motions(position, step) if self.deal_size else []

    def promising_steps(self, position: Table) -> list[Step]:
        steps = self.legal_steps(position)
        if self.deal_size:
            return steps
        # From a whole pack, each suit's highest and lowest cards are enough to think about.
        suits = [[card for card in position.unlaid if OWNERS[card] == seat] for seat in SEATS]
        cards = {pick(suit, key=PIPS.__getitem__) for suit in suits if suit for pick in (min, max)}
        return [step for step in steps if step.partition("@")[0] in cards]

    def evaluate(self, position: Table, player: int) -> float:
        return measures.evaluate(position, player)

    def figures(self, played: Sequence[Played[Table]]) -> dict[str, list[float]]:
        end = played[-1].after
        *_, second, first = sorted(end.points())
        layings = [each for each in played if each.before.mover != CHANCE]
        return {
            "The winner's points": [first],
            "Share of games that need the tie-break": [float(first == second)],
            "Share of cards laid by their own suit": [
                float(OWNERS[_laying(each.step)[0]] == each.before.mover) for each in layings
            ],
        }


def _laying(step: Step) -> tuple[str, Square]:
    card, _, square = step.partition("@")
    return card, GRID.index[square]


def _dealt(step: Step) -> Cards:
    return tuple(step.removeprefix(DEAL).split(","))


def _shown(cards: Sequence[str]) -> str:
    return listed(map(shown, cards))


def _twice(cards: Sequence[str]) -> str:
    return _shown([card for card in PACK if cards.count(card) > 1])


def _read_cards(fields: Fields, name: str) -> Cards:
    words = fields.words(name)
    for word in words:
        if word.upper() not in NAMES:
            raise BadPosition(f"{name} takes cards such as 7H or QC, not {quoted(word)}.")
    return tuple(NAMES[word.upper()] for word in words)
