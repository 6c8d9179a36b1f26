"""CHAIN REACTION, by Sid Sackson: as written on 17 June 1965, and as revised on 11 August."""

import math
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from archive.engine import (
    PASS,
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
    UnreadableStep,
)
from archive.engine.grid import ALL_EIGHT, Grid, mask_of, squares_of
from archive.engine.layout import MARGIN, Layout
from archive.engine.notation import as_drop, as_move, unreadable
from archive.engine.options import whole_number
from archive.engine.scene import Board, Cell, Counter, Label, Piece, Stack
from archive.engine.words import counted, listed, quoted

GRID = Grid(8, 8)
NAMES = GRID.names
WHITE, BLACK = 0, 1
TOKENS = "WB"
JUNE, AUGUST = "1965-06-17", "1965-08-11"
NOWHERE = -1
LONGEST_TURN = 5
PIECES_A_SIDE = 12

SETUPS = {
    "checkers": "a1 c1 e1 g1 b2 d2 f2 h2 a3 c3 e3 g3",
    "two-rows": "b1 c1 d1 e1 f1 g1 b2 c2 d2 e2 f2 g2",
    "block": "c1 d1 e1 f1 c2 d2 e2 f2 c3 d3 e3 f3",
}
BACK_RANKS = (GRID.rank_mask(0), GRID.rank_mask(7))
# The row beyond the far end, into which each player scores.
SCORING_ROWS = tuple(tuple(f"{file}{rank}" for file in "abcdefgh") for rank in (9, 0))
LAYOUT = Layout(GRID, top=150)
SCORING_DEPTH = 90
# A guess, by the pile's rank as its breaker sees it.
CHANCE_OF_GOAL = (0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.9, 0.3)


class Break(NamedTuple):
    """A pile laid out: its bottom piece goes to `near`, its top one to `far` or into a goal."""

    step: Step
    pile: int
    near: int
    far: int = NOWHERE
    scorer: int | None = None


def _breaks_from(pile: int) -> list[Break]:
    """Clauses 4 and 6: both pieces stay on the board, unless the top one scores."""
    found = []
    for direction in ALL_EIGHT:
        near, far = GRID.shift(pile, direction), GRID.shift(pile, direction, 2)
        file = GRID.file(pile) + 2 * direction[0]
        if near is not None and far is not None:
            found.append(Break(f"{NAMES[pile]}-{NAMES[far]}", pile, near, far))
        elif near is not None and 0 <= file < GRID.files:
            scorer = WHITE if direction[1] > 0 else BLACK
            step = f"{NAMES[pile]}-{SCORING_ROWS[scorer][file]}"
            found.append(Break(step, pile, near, scorer=scorer))
    return found


BREAKS_FROM = [_breaks_from(square) for square in GRID.squares]
BREAKS = {each.step: each for breaks in BREAKS_FROM for each in breaks}
NEIGHBOURS = [GRID.spread(1 << square, diagonal=True) ^ 1 << square for square in GRID.squares]
FREE_MOVES = {
    f"{NAMES[origin]}-{NAMES[target]}": (origin, target)
    for origin in GRID.squares
    for target in squares_of(NEIGHBOURS[origin])
}
ENTRIES = {f"@{name}": square for name, square in GRID.index.items()}


class State(NamedTuple):
    mover: int
    # Each colour's squares, counting a pile by its bottom piece.
    pieces: tuple[int, int]
    pile: int = NOWHERE
    # Whose piece tops the pile.
    top: int = WHITE
    score: tuple[int, int] = (0, 0)
    held: tuple[int, int] = (0, 0)
    # Where in the scoring row the mover's piece waits, if he has just scored and must re-enter it.
    entering: str = ""
    # The mover may not score in this turn (clause 7 or B).
    barred: bool = False
    # Steps taken in this turn. Only August counts them.
    steps: int = 0

    @property
    def occupied(self) -> int:
        return self.pieces[WHITE] | self.pieces[BLACK]

    def bottom(self, square: int) -> int:
        """Whose piece is lowest on an occupied square."""
        return self.pieces[BLACK] >> square & 1


class Hand:
    """A position being changed by one step, piece by piece, as at the table."""

    def __init__(self, state: State) -> None:
        self.pieces, self.score, self.held = list(state.pieces), list(state.score), list(state.held)
        self.pile, self.top = state.pile, state.top
        self.barred, self.steps = state.barred, state.steps
        self.mover = state.mover

    def is_occupied(self, square: int) -> bool:
        return bool((self.pieces[WHITE] | self.pieces[BLACK]) >> square & 1)

    def lift(self, square: int, owner: int) -> None:
        self.pieces[owner] ^= 1 << square
        self.pile, self.top = NOWHERE, WHITE

    def put(self, square: int, owner: int) -> None:
        """A piece that arrives on an occupied square tops a pile."""
        if self.is_occupied(square):
            self.pile, self.top = square, owner
        else:
            self.pieces[owner] |= 1 << square

    def foul(self, penalty: int) -> None:
        """Clause 12: the offending piece comes off."""
        self.score[self.mover] -= penalty
        self.held[self.mover] += 1

    def settle(self, entering: str = "") -> State:
        """Clause 5: the pile's top piece says who goes on; with no pile, the opponent does."""
        goes_on = bool(entering) or (self.pile != NOWHERE and self.top == self.mover)
        return State(
            self.mover if goes_on else 1 - self.mover,
            (self.pieces[WHITE], self.pieces[BLACK]),
            self.pile,
            self.top,
            (self.score[WHITE], self.score[BLACK]),
            (self.held[WHITE], self.held[BLACK]),
            entering,
            self.barred and goes_on,
            self.steps if goes_on else 0,
        )


def _read_marks(value: str) -> str:
    names = sorted(set(value.split(",")))
    if len(names) != 2 or value.count(",") != 1 or not all(name in GRID.index for name in names):
        raise BadOption(f"marks is two different squares, such as d1,e1, not {quoted(value)}.")
    return ",".join(names)


def _for_both_sides(names: str) -> tuple[int, int]:
    """White's squares, and Black's, which are the same turned half round."""
    white = GRID.mask(names)
    return white, mask_of(map(GRID.half_turn, squares_of(white)))


class ChainReaction(Game[State]):
    slug = "chain-reaction"
    name = "CHAIN REACTION"
    players = ("White", "Black")
    colours = ("white", "black")
    offers = (
        Option("version", "Version", "A", JUNE, {JUNE: "17 June 1965", AUGUST: "11 August 1965"}),
        Option(
            "setup",
            "Set-up (a reconstruction)",
            "2",
            "checkers",
            {"checkers": "As in checkers", "two-rows": "Two rows of six", "block": "A 4×3 block"},
        ),
        Option(
            "goals",
            "Goals in a turn",
            "7",
            "one",
            {"one": "One at most", "any": "Any number"},
            only_with={"version": JUNE},
        ),
        Option(
            "marks",
            "White's marked squares",
            "2",
            "d1,e1",
            read=_read_marks,
            only_with={"version": JUNE},
        ),
        Option("target", "Points to win", "13", "10", read=whole_number("target", 1, 99)),
        Option("penalty", "Cost of a foul", "10", "5", read=whole_number("penalty", 0, 99)),
    )
    kit = Kit(
        {"W": "White piece", "B": "Black piece"},
        height=2,
        extras={
            "score": "White's and Black's points, such as 3,-1",
            "held": "Pieces that White and Black hold off the board, such as 0,1",
            "entering": "Where a piece that has just scored waits to re-enter, such as e9",
            "barred": "yes, if the mover may not score in this turn",
            "steps": "Steps already taken in this turn (August only)",
        },
    )

    def __init__(self, options: Mapping[str, str] | None = None) -> None:
        super().__init__(options)
        self.august = self.options["version"] == AUGUST
        self.one_goal = self.options.get("goals") == "one"
        self.target, self.penalty = int(self.options["target"]), int(self.options["penalty"])
        # Clauses 8 and C: where each side's pieces come back.
        self.gates = (
            BACK_RANKS if self.august else _for_both_sides(self.options["marks"].replace(",", " "))
        )

    def start(self) -> State:
        return State(WHITE, _for_both_sides(SETUPS[self.options["setup"]]))

    # What may be played

    def legal_steps(self, position: State) -> list[Step]:
        if self._winner(position) is not None:
            return []
        if position.entering or self._must_put_back(position):
            return [f"@{NAMES[square]}" for square in squares_of(self._open_gates(position))]
        if position.pile == NOWHERE:
            return self._free_moves(position) or [PASS]
        breaks = self._fair_breaks(position) or self._forced_breaks(position)
        return [each.step for each in breaks]

    def _free_moves(self, state: State) -> list[Step]:
        """Clause 3."""
        occupied = state.occupied
        return [
            f"{NAMES[origin]}-{NAMES[target]}"
            for origin in squares_of(state.pieces[state.mover])
            for target in squares_of(NEIGHBOURS[origin] & occupied)
        ]

    def _must_put_back(self, state: State) -> bool:
        """Clause 12: a held piece takes the place of a free move."""
        return state.pile == NOWHERE and state.held[state.mover] > 0

    def _open_gates(self, state: State) -> int:
        """Clauses 8, 9 and C."""
        only_empty = state.entering and (self.august or state.pile != NOWHERE)
        return self.gates[state.mover] & ~(state.occupied if only_empty else 0)

    def _fair_breaks(self, state: State) -> list[Break]:
        return [each for each in BREAKS_FROM[state.pile] if not self._objection(state, each)]

    def _forced_breaks(self, state: State) -> list[Break]:
        """Clauses 11 and F: with no fair break, any that stays on the board."""
        return [each for each in BREAKS_FROM[state.pile] if each.scorer is None]

    def _is_forced(self, state: State, laid: Break) -> bool:
        """Whether a break that is known to be legal is a foul under clause 11 or F."""
        return self._objection(state, laid) is not None

    def _objection(self, state: State, laid: Break) -> tuple[str, str] | None:
        """Why a break is not fair, with the clause, if it is not."""
        occupied = state.occupied
        near_taken = occupied >> laid.near & 1
        bottom_tops_own = near_taken and state.bottom(laid.pile) == state.mover
        if laid.scorer is None:
            far_taken = occupied >> laid.far & 1
            if near_taken and far_taken:
                return f"both {NAMES[laid.near]} and {NAMES[laid.far]} are occupied", "4"
            if state.steps == LONGEST_TURN - 1 and (far_taken or bottom_tops_own):
                return "a turn's fifth step may not leave a pile topped by the mover's colour", "E"
        elif laid.scorer != state.mover:
            return "a piece may leave the board only over the opponent's end", "6"
        elif state.barred and self.august:
            return "this turn's free move began in the opponent's half, so it cannot score", "B"
        elif state.barred:
            return "there has already been a goal in this turn", "7"
        elif self.august and bottom_tops_own:
            return f"the scorer's own piece would top a pile on {NAMES[laid.near]}", "C"
        return None

    def read_step(self, position: State, word: str) -> Step:
        if word in BREAKS or word in FREE_MOVES or word in ENTRIES:
            return word
        if word.lower() == PASS:
            return PASS
        if names := as_move(word):
            GRID.read(names[0])
            if names[1] not in GRID.index and not any(names[1] in row for row in SCORING_ROWS):
                raise UnreadableStep(f"{names[1]} is neither on the board nor in a scoring row")
            return "-".join(names)
        if name := as_drop(word):
            return f"@{NAMES[GRID.read(name)]}"
        raise unreadable(word, "c3-b2, e7-e9, @d1 or pass")

    def check(self, position: State, step: Step) -> None:
        if position.entering or self._must_put_back(position):
            self._check_entry(position, step)
        elif position.pile == NOWHERE:
            self._check_free_move(position, step)
        else:
            self._check_break(position, step)

    def _check_entry(self, state: State, step: Step) -> None:
        clause = ("C" if self.august else "8") if state.entering else "F" if self.august else "12"
        square = ENTRIES.get(step)
        if square is None or not self.gates[state.mover] >> square & 1:
            duty = "re-enter the scoring piece" if state.entering else "put back a held piece"
            marks = listed(GRID.named(self.gates[state.mover]), "or")
            where = "the back rank" if self.august else marks
            raise IllegalStep(step, f"{self.mover_name(state)} must {duty} on {where}", clause)
        if not self._open_gates(state) >> square & 1:
            if self.august:
                raise IllegalStep(step, "a scoring piece re-enters on an empty square", "C")
            reason = f"{NAMES[square]} is occupied, and there is a pile on {NAMES[state.pile]}"
            raise IllegalStep(step, reason, "9")

    def _check_free_move(self, state: State, step: Step) -> None:
        if step == PASS:
            if self._free_moves(state):
                raise IllegalStep(step, f"{self.mover_name(state)} has a free move", "14")
            return
        if step not in FREE_MOVES:
            duty = f"{self.mover_name(state)} must put a piece on a neighbouring one"
            raise IllegalStep(step, f"there is no pile, so {duty}", "3")
        origin, target = FREE_MOVES[step]
        if not state.pieces[state.mover] >> origin & 1:
            reason = f"{self.mover_name(state)} has no piece on {NAMES[origin]}"
            raise IllegalStep(step, reason, "3")
        if not state.occupied >> target & 1:
            raise IllegalStep(step, f"there is no piece on {NAMES[target]} to land on", "3")

    def _check_break(self, state: State, step: Step) -> None:
        laid = BREAKS.get(step)
        if laid is None or laid.pile != state.pile:
            duty = f"{self.mover_name(state)} must break the pile on {NAMES[state.pile]}"
            if step in FREE_MOVES and not step.startswith(NAMES[state.pile]):
                raise IllegalStep(step, f"there is no free move while {duty}", "3")
            raise IllegalStep(step, f"{duty}, its top piece going two squares in a line", "4")
        objection = self._objection(state, laid)
        if objection and (laid.scorer is not None or self._fair_breaks(state)):
            raise IllegalStep(step, *objection)

    # What a step does

    def apply(self, position: State, step: Step) -> State:
        hand, mover = Hand(position), position.mover
        if self.august and not position.entering:
            hand.steps += 1
        if step in BREAKS:
            return self._break(position, hand, BREAKS[step])
        if step in FREE_MOVES:
            origin, target = FREE_MOVES[step]
            hand.lift(origin, mover)
            hand.put(target, mover)
            # Clause B.
            hand.barred = self.august and (GRID.rank(origin) >= 4) == (mover == WHITE)
        elif step in ENTRIES:
            hand.held[mover] -= not position.entering
            hand.put(ENTRIES[step], mover)
        return hand.settle()

    def _break(self, state: State, hand: Hand, laid: Break) -> State:
        mover, bottom = state.mover, state.bottom(laid.pile)
        hand.lift(laid.pile, bottom)
        if laid.scorer is not None:
            hand.put(laid.near, bottom)
            return self._goal(hand, laid.step[3:])
        if not self._is_forced(state, laid):
            hand.put(laid.near, bottom)
            hand.put(laid.far, mover)
            return hand.settle()
        hand.foul(self.penalty)
        if self.august and bottom == mover and hand.is_occupied(laid.near):
            hand.held[mover] += 1  # Clause F.
        else:
            hand.put(laid.near, bottom)
        return hand.settle()

    def _goal(self, hand: Hand, reached: str) -> State:
        """Clauses 6, 7, 10 and D."""
        hand.score[hand.mover] += 1
        hand.barred = self.one_goal
        gates_full = all(map(hand.is_occupied, squares_of(self.gates[hand.mover])))
        if gates_full and self.august:
            hand.held[hand.mover] += 1
        elif gates_full and hand.pile != NOWHERE:
            hand.foul(self.penalty)
        else:
            return hand.settle(entering=reached)
        return hand.settle()

    def _winner(self, state: State) -> int | None:
        """Clause 13."""
        white, black = state.score
        if white >= self.target and white - black >= 2:
            return WHITE
        return BLACK if black >= self.target and black - white >= 2 else None

    def outcome(self, position: State) -> Outcome | None:
        winner = self._winner(position)
        if winner is None:
            return None
        score = f"{position.score[winner]} to {position.score[1 - winner]}"
        return Outcome.win(winner, "13", f"{self.players[winner]} wins, {score}.")

    def score(self, position: State) -> tuple[int, int]:
        return position.score

    # Telling it

    def events(self, before: State, step: Step, after: State) -> list[Event]:
        player = self.mover_name(before)
        if step == PASS:
            return [Event("pass", "14", f"{player} has no free move, and passes.")]
        if step in FREE_MOVES:
            origin, target = (NAMES[square] for square in FREE_MOVES[step])
            events = [
                Event("free move", "3", f"{player} puts {origin} on {target}, making a pile.")
            ]
            if after.barred:
                text = f"It began in the opponent's half, so {player} cannot score in this turn."
                events.append(Event("barred", "B", text))
            return events
        if step in BREAKS:
            events = self._break_events(before, BREAKS[step], after)
        elif before.entering:
            text = f"{player} re-enters the scoring piece on {step[1:]}."
            events = [Event("re-entry", "C" if self.august else "8", text)]
        else:
            text = f"{player} puts a held piece back on {step[1:]}."
            events = [Event("put back", "F" if self.august else "12", text)]
        if after.entering or self._winner(after) is not None:
            return events
        return [*events, self._who_goes_on(before, after)]

    def _break_events(self, before: State, laid: Break, after: State) -> list[Event]:
        player, pile, near = self.mover_name(before), NAMES[laid.pile], NAMES[laid.near]
        taken_off = after.held[before.mover] - before.held[before.mover]
        cost = f"it costs {self.penalty}, and {player} takes {counted(taken_off, 'piece')} off"
        if laid.scorer is None and taken_off:
            text = f"{player} has no fair break from {pile}. That is a foul: {cost}."
            return [Event("foul", "F" if self.august else "11", text)]
        if laid.scorer is None:
            text = f"{player} breaks the pile on {pile} onto {near} and {NAMES[laid.far]}."
            return [Event("break", "4", text)]
        events = [Event("goal", "6", f"Goal! {player} breaks from {pile} over the end, scoring 1.")]
        if taken_off and self.august:
            events.append(
                Event("held", "D", f"The back rank is full, so {player} holds the piece.")
            )
        elif taken_off:
            text = f"With a pile on {near} and both marked squares taken, it is a foul: {cost}."
            events.append(Event("foul", "10", text))
        return events

    def _who_goes_on(self, before: State, after: State) -> Event:
        player = self.mover_name(after)
        if after.pile == NOWHERE:
            return Event("turn ends", "5", f"There is no pile, so it is {player}'s turn.")
        tops = f"{player} tops the pile on {NAMES[after.pile]}"
        if after.mover == before.mover:
            return Event("pile", "5", f"{tops}, and goes on.")
        return Event("hand-over", "5", f"{tops}, and so takes over the chain.")

    # Positions as text

    def _stacks(self, state: State) -> dict[int, tuple[int, ...]]:
        black = state.pieces[BLACK]
        stacks: dict[int, tuple[int, ...]] = {
            square: (black >> square & 1,) for square in squares_of(state.occupied)
        }
        if state.pile != NOWHERE:
            stacks[state.pile] += (state.top,)
        return stacks

    def fields(self, position: State) -> dict[str, object]:
        return {
            **{
                NAMES[square]: [TOKENS[owner] for owner in stack]
                for square, stack in self._stacks(position).items()
            },
            "score": position.score,
            "held": position.held if any(position.held) else None,
            "entering": position.entering,
            "barred": position.barred,
            "steps": position.steps or None,
        }

    def build(self, mover: int, fields: Fields) -> State:
        stacks = fields.stacks(GRID.index, self.kit)
        piles = [name for name, stack in stacks.items() if len(stack) == 2]
        if len(piles) > 1:
            raise BadPosition(
                f"There is never more than one pile, unlike {listed(piles)} (rule 4)."
            )
        white, black = (
            mask_of(GRID.index[name] for name, stack in stacks.items() if stack[0] == token)
            for token in TOKENS
        )
        score = fields.numbers("score", range(-9_999_999, 10_000_000), 2)
        held = fields.numbers("held", range(PIECES_A_SIDE + 1), 2)
        waiting = ("", *SCORING_ROWS[mover])
        return State(
            mover,
            (white, black),
            GRID.index[piles[0]] if piles else NOWHERE,
            TOKENS.index(stacks[piles[0]][1]) if piles else WHITE,
            (score[WHITE], score[BLACK]),
            (held[WHITE], held[BLACK]),
            waiting[fields.choice("entering", waiting)],
            fields.flag("barred"),
            fields.numbers("steps", range(LONGEST_TURN + 1 if self.august else 1), 1)[0],
        )

    def verify(self, position: State) -> None:
        on_board = [owner for stack in self._stacks(position).values() for owner in stack]
        for player, name in enumerate(self.players):
            scoring = bool(position.entering) and position.mover == player
            total = on_board.count(player) + position.held[player] + scoring
            if not 1 <= total <= PIECES_A_SIDE:
                raise BadPosition(f"{name} has {total} pieces, and may have 1 to 12 (rule 1).")
        has_pile = position.pile != NOWHERE
        if position.entering:
            if not self._open_gates(position):
                raise BadPosition("The scoring piece has nowhere to re-enter (rule 9).")
            if self.august and has_pile and position.top == position.mover:
                raise BadPosition("A scorer may not top a pile with his own colour (rule C).")
        elif has_pile and position.top != position.mover:
            owner = self.players[position.top]
            raise BadPosition(f"{owner} tops the pile, so it must be {owner}'s turn (rule 5).")
        elif position.steps == LONGEST_TURN:
            raise BadPosition("A turn ends with its fifth step (rule A).")
        elif not has_pile and (position.steps or position.barred):
            raise BadPosition("With no pile a new turn begins, so leave out steps and barred.")

    def search_key(self, position: State) -> str:
        """Where a scoring piece waits changes nothing."""
        mover, pieces, pile, top, score, held, entering, barred, steps = position
        return str((mover, pieces, pile, top, score, held, bool(entering), barred, steps))

    # The scene

    def board(self) -> Board:
        marks = {
            NAMES[square]: colour
            for colour, gates in zip(self.colours, self.gates, strict=True)
            for square in squares_of(0 if self.august else gates)
        }
        cells = [c._replace(mark=marks.get(c.spot, "")) for c in LAYOUT.cells(LAYOUT.chequered)]
        labels = list(LAYOUT.labels(below=SCORING_DEPTH))
        for player, row in enumerate(SCORING_ROWS):
            y = _scoring_y(player)
            cells += [
                Cell(name, LAYOUT.x(file), y, 100, SCORING_DEPTH, "zone")
                for file, name in enumerate(row)
            ]
            labels.append(Label(row[0][1], MARGIN // 2, y))
        ours = "The set-up is" if self.august else "The set-up and the marked squares are"
        return Board(
            LAYOUT.right + MARGIN,
            LAYOUT.bottom + SCORING_DEPTH + 90,
            tuple(cells),
            labels=tuple(labels),
            caveat=f"{ours} our reconstruction.",
        )

    def pieces(self, position: State) -> list[Piece]:
        colours, pile = self.colours, position.pile
        pieces = [
            LAYOUT.stack(square, colour, colours[position.top])
            if square == pile
            else LAYOUT.stack(square, colour)
            for colour, side in zip(colours, position.pieces, strict=True)
            for square in squares_of(side)
        ]
        middle = (LAYOUT.left + LAYOUT.right) // 2
        if spot := position.entering:
            x, y = LAYOUT.x(SCORING_ROWS[position.mover].index(spot)), _scoring_y(position.mover)
            pieces.append(Piece(spot, x, y, Stack((colours[position.mover],))))
        for player, y in ((WHITE, LAYOUT.bottom + SCORING_DEPTH + 64), (BLACK, 30)):
            moving = player == position.mover
            parts = [f"{self.players[player]} {position.score[player]}".replace("-", "−")]
            if position.held[player]:
                parts.append(f"holds {counted(position.held[player], 'piece')}")
            if moving and position.steps:
                parts.append(f"{position.steps} of {LONGEST_TURN} steps used")
            counter = Counter(" · ".join(parts), 32, moving, self.colours[player])
            pieces.append(Piece("", middle, y, counter))
        return pieces

    def motions(self, position: State, step: Step) -> list[tuple[str, str]]:
        if laid := BREAKS.get(step):
            return [(step[:2], NAMES[laid.near]), (step[:2], step[3:])]
        if position.entering:
            return [(position.entering, step[1:])]
        return super().motions(position, step)

    # For analysis

    open_ended = True

    def evaluate(self, position: State, player: int) -> float:
        """The lead, and part of a goal for whoever is about to break a pile near the far end."""
        lead: float = position.score[player] - position.score[1 - player]
        if position.pile != NOWHERE:
            rank = GRID.rank(position.pile)
            chance = CHANCE_OF_GOAL[rank if position.top == WHITE else 7 - rank]
            if not (position.barred and position.top == position.mover):
                lead += chance if position.top == player else -chance
        return math.tanh(lead / max(3, self.target / 2))

    def figures(self, played: Sequence[Played[State]]) -> dict[str, list[float]]:
        turns = [list(turn) for _, turn in groupby(played, lambda each: each.before.mover)]
        goals = [
            sum(each.step in BREAKS and BREAKS[each.step].scorer is not None for each in turn)
            for turn in turns
        ]
        chains = [len(list(run)) for on, run in groupby(played, _in_chain) if on]
        fouls = sum(event.kind == "foul" for each in played for event in self.events(*each))
        return {
            "Goals a turn": [float(count) for count in goals],
            "Share of turns that score": [float(count > 0) for count in goals],
            "Steps a turn": [len(turn) for turn in turns],
            "Longest chain in a game": [max(chains, default=0)],
            "Fouls a game": [fouls],
        }


def _in_chain(played: Played[State]) -> bool:
    """A chain is the breaks and re-entries between one free move and the next."""
    return played.before.pile != NOWHERE or bool(played.before.entering)


def _scoring_y(player: int) -> int:
    return LAYOUT.bottom + SCORING_DEPTH // 2 if player else LAYOUT.top - SCORING_DEPTH // 2
