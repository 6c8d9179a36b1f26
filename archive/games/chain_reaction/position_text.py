"""A position as the fields of a Position tag."""

from archive.engine import BadPosition, Fields, Kit
from archive.engine.grid import mask_of, squares_of
from archive.engine.words import listed
from archive.games.chain_reaction.rules import Rules
from archive.games.chain_reaction.state import (
    BLACK,
    GRID,
    LONGEST_TURN,
    NAMES,
    NOWHERE,
    SCORING_ROWS,
    WHITE,
    State,
)

TOKENS = "WB"
PIECES_A_SIDE = 12
KIT = Kit(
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


def _stacks(state: State) -> dict[int, tuple[int, ...]]:
    black = state.pieces[BLACK]
    stacks: dict[int, tuple[int, ...]] = {
        square: (black >> square & 1,) for square in squares_of(state.occupied)
    }
    if state.pile != NOWHERE:
        stacks[state.pile] += (state.top,)
    return stacks


def fields(position: State) -> dict[str, object]:
    return {
        **{
            NAMES[square]: [TOKENS[owner] for owner in stack]
            for square, stack in _stacks(position).items()
        },
        "score": position.score,
        "held": position.held if any(position.held) else None,
        "entering": position.entering,
        "barred": position.barred,
        "steps": position.steps or None,
    }


def build(game: Rules, mover: int, fields: Fields) -> State:
    stacks = fields.stacks(GRID.index, KIT)
    piles = [name for name, stack in stacks.items() if len(stack) == 2]
    if len(piles) > 1:
        raise BadPosition(f"There is never more than one pile, unlike {listed(piles)} (rule 4).")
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
        fields.numbers("steps", range(LONGEST_TURN + 1 if game.august else 1), 1)[0],
    )


def verify(game: Rules, position: State) -> None:
    on_board = [owner for stack in _stacks(position).values() for owner in stack]
    for player, name in enumerate(game.players):
        scoring = bool(position.entering) and position.mover == player
        total = on_board.count(player) + position.held[player] + scoring
        if not 1 <= total <= PIECES_A_SIDE:
            raise BadPosition(f"{name} has {total} pieces, and may have 1 to 12 (rule 1).")
    has_pile = position.pile != NOWHERE
    if position.entering:
        if not game.open_gates(position):
            raise BadPosition("The scoring piece has nowhere to re-enter (rule 9).")
        if game.august and has_pile and position.top == position.mover:
            raise BadPosition("A scorer may not top a pile with his own colour (rule C).")
    elif has_pile and position.top != position.mover:
        owner = game.players[position.top]
        raise BadPosition(f"{owner} tops the pile, so it must be {owner}'s turn (rule 5).")
    elif position.steps == LONGEST_TURN:
        raise BadPosition("A turn ends with its fifth step (rule A).")
    elif not has_pile and (position.steps or position.barred):
        raise BadPosition("With no pile a new turn begins, so leave out steps and barred.")
