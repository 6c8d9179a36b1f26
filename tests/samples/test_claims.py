"""What the samples' notes assert, put to the engine. `place` explains how positions are named."""

import pytest

from archive.analysis import judge
from archive.engine import IllegalStep
from archive.games import load_game
from tests.samples.claims import legal
from tests.samples.positions import place, replay_of

DRAW = "1/2-1/2"
NODES = 60_000


def judged(where):
    return judge(*place(where), seconds=None, nodes=NODES)


def stacks(where):
    game, position = place(where)
    fields = (field.split("=") for field in game.write_position(position).split())
    return {name: value.split(",") for name, value in fields}


@pytest.mark.parametrize(
    ("where", "result"),
    [
        ("vassals/1 15", "0-1"),
        ("vassals/1 16", "0-1"),
        ("vassals/2 24", "1-0"),
        ("vassals/3 12", "1-0"),
        ("vassals/3 22 c2-b2 b2-b3", DRAW),
        ("chain-reaction/1 30", "0-1"),
        ("chain-reaction/2 32", "1-0"),
        ("lines-of-action/1 24", "1-0"),
        ("lines-of-action/2 35", "0-1"),
        ("lines-of-action/2 36", "0-1"),
        ("blitz/1 15", "0-1"),
        ("go-connection/1 53", "1-0"),
        ("six-by-six/2 17", DRAW),
        ("play-off/1 12 3", DRAW),
        ("play-off/1 13", "1-0"),
        ("play-off/2 1 2", "0-1"),
    ],
)
def test_proven_results(where, result):
    assert judge(*place(where), seconds=None, nodes=NODES // 2).proven == result


@pytest.mark.parametrize(
    ("where", "result", "nodes"),
    [
        ("vassals/1 14", "0-1", 200_000),
        ("lines-of-action/1 23", "1-0", 1_600_000),
        ("lines-of-action/2 34", "0-1", 800_000),
    ],
)
def test_every_move_loses_so_the_one_played_is_no_mistake(where, result, nodes):
    assert judge(*place(where), seconds=None, nodes=nodes).proven == result


@pytest.mark.parametrize(
    ("where", "step", "result", "choices"),
    [
        ("vassals/2 14", "e3-d2", "1-0", 9),
        ("six-by-six/1 18", "e4-b4", "1-0", 4),
        ("six-by-six/1 20", "b4-b5", "1-0", 4),
        ("six-by-six/2 17", "c1-b1", DRAW, 3),
        ("play-off/1 13", "5", "1-0", 2),
        ("play-off/2 1", "5", DRAW, 2),
    ],
)
def test_only_moves(where, step, result, choices):
    judgement = judged(where)
    assert (judgement.result, judgement.best) == (result, (step,))
    assert len(legal(where)) == choices


@pytest.mark.parametrize(
    ("where", "steps"),
    [
        ("vassals/1 22", "c1-d1 d1-c1"),
        ("vassals/2 26", "a3-a1"),
        ("chain-reaction/1 31", "g1-e1 g1-e3"),
        ("chain-reaction/2 4", "b6-b4 b6-d4"),
        ("chain-reaction/2 8", "@a8 @c8 @e8 @g8"),
        ("chain-reaction/3 37", "g1-e1 g1-e3 g1-g3"),
        ("chain-reaction/3 52", "@e8"),
        ("chain-reaction/4 9", "g1-e1 g1-e3 g1-g3"),
        ("chain-reaction/5 17", "@d1"),
        ("six-by-six/1 29", "pass"),
        ("play-off/1 1", "3 4"),
        ("play-off/1 4", "1"),
        ("play-off/2 5", "2"),
    ],
)
def test_all_the_legal_steps(where, steps):
    assert sorted(legal(where)) == steps.split()


@pytest.mark.parametrize(
    ("where", "count"),
    [
        ("vassals/1 18", 4),
        ("vassals/3 15", 11),
        ("vassals/3 17", 4),
        ("vassals/3 19", 3),
        ("vassals/3 21", 2),
        ("vassals/3 22 c2-b2", 1),
    ],
)
def test_counts_of_moves(where, count):
    assert len(legal(where)) == count


@pytest.mark.parametrize(
    ("where", "clause"),
    [
        ("vassals/2 15 d2-e3", "4"),
        ("chain-reaction/2 4 b6-b8", "E"),
        ("chain-reaction/2 4 b6-d6", "E"),
        ("go-connection/1 11 @f5", "2"),
        ("go-connection/1 35 @e1", "2"),
        ("go-connection/1 53 @e3", "2"),
        ("six-by-six/1 3 a1-a4", "3"),
    ],
)
def test_steps_called_illegal(where, clause):
    with pytest.raises(IllegalStep) as refusal:
        place(where)
    assert refusal.value.clause == clause


@pytest.mark.parametrize(
    ("where", "words"),
    [
        ("vassals/1 24", "Red wins with the biggest pile, 10 cards to 9"),
        ("vassals/2 27", "Black wins with the biggest pile, 23 cards to 1"),
        ("vassals/3 23", "Black wins with the biggest pile, 8 cards to 5"),
        ("chain-reaction/1 34", "Black wins, 3 to 1"),
        ("chain-reaction/1 31 g1-e3 f2-g2 g2-g0", "Black wins, 3 to 1"),
        ("chain-reaction/2 36", "White wins, 3 to 1"),
        ("lines-of-action/1 27", "White wins with one group of 11"),
        ("lines-of-action/2 38", "Black wins with one group of 4"),
        ("lines-of-action/2 36 d6xf4", "Black wins"),
        ("blitz/1 17", "Black wins, with 2 pieces on the far rank to 1"),
        ("go-connection/1 54 @d4", "Black joins"),
        ("go-connection/1 53 @d4 @e3", "Black joins"),
        ("six-by-six/1 37", "Square wins on the rows and columns, 7 to 5"),
        ("six-by-six/2 27", "tied, 6 each. The diagonals are tied, 1 each"),
    ],
)
def test_endings(where, words):
    game, position = place(where)
    assert words in game.outcome(position).reason


@pytest.mark.parametrize(
    ("where", "score"),
    [
        ("chain-reaction/1 7", (0, 1)),
        ("chain-reaction/1 16", (1, 1)),
        ("chain-reaction/1 30", (1, 2)),
        ("chain-reaction/2 22", (2, 1)),
        ("chain-reaction/3 11 b2-b0", (1, 1)),
        ("chain-reaction/3 12", (1, -4)),
        ("chain-reaction/3 25", (1, -3)),
        ("chain-reaction/3 38", (2, -8)),
        ("chain-reaction/3 60", (3, -7)),
        ("chain-reaction/4 8 e1-c3 d2-d4", (0, 0)),
        ("chain-reaction/4 10", (-5, 0)),
        ("chain-reaction/4 42", (-4, 3)),
        ("chain-reaction/5 20", (3, 0)),
        ("chain-reaction/5 38", (5, 0)),
        ("chain-reaction/5 58", (8, 0)),
        ("chain-reaction/5 77", (10, 0)),
        ("play-off/1 12", (0, 24)),
        ("play-off/1 26", (48, 24)),
        ("play-off/2 1 2 4 3 7 10 10 7", (12, 0)),
        ("play-off/2 23", (30, 30)),
        ("divide-and-conquer/1 9", (20, 9)),
        ("divide-and-conquer/1 4 16 5 18 20 12", (22, 7)),
        ("divide-and-conquer/1 4 16 12 20 18 5", (22, 7)),
        ("divide-and-conquer/1 18", (36, 22)),
        ("divide-and-conquer/1 24 16 3 12", (45, 42)),
        ("divide-and-conquer/1 27", (52, 35)),
        ("divide-and-conquer/2 9", (14, 15)),
        ("divide-and-conquer/2 18", (25, 33)),
        ("divide-and-conquer/2 27", (36, 51)),
    ],
)
def test_scores(where, score):
    game, position = place(where)
    assert game.score(position) == score


@pytest.mark.parametrize(
    ("where", "sizes"),
    [
        ("vassals/1 11", {"d1": 8, "d4": 4}),
        ("vassals/1 22", {"f3": 7, "c3": 3}),
        ("vassals/2 8", {"d2": 5, "e3": 5}),
        ("vassals/2 23", {"d2": 18}),
        ("vassals/3 12", {"c1": 6, "b3": 5}),
        ("vassals/3 22 c2-b2 b2-b3", {"b3": 7}),
        ("focus/1 7", {"b5": 5}),
    ],
)
def test_sizes_of_piles(where, sizes):
    assert {square: len(stacks(where)[square]) for square in sizes} == sizes


@pytest.mark.parametrize(
    ("where", "token", "count"),
    [
        ("lines-of-action/2 19", "B", 7),
        ("lines-of-action/2 27", "B", 4),
        ("lines-of-action/2 27", "W", 10),
        ("lines-of-action/2 38", "W", 7),
        ("focus/1 31", "G", 2),
        ("focus/1 33", "G", 1),
        ("go-connection/2 24", "W", 12),
        ("go-connection/2 25", "W", 2),
    ],
)
def test_squares_held(where, token, count):
    assert sum(stack[-1] == token for stack in stacks(where).values()) == count


def test_reds_side_cannot_receive_the_guarded_pile():
    assert not [step for step in legal("vassals/1 11") if step.startswith("d1")]


def test_the_first_foul_is_our_ruling_since_the_opponent_tops_its_pile():
    assert stacks("chain-reaction/3 12")["c1"][-1] == "W"


def test_seventeen_green_pieces_end_buried():
    assert sum(stack.count("G") for stack in stacks("focus/1 35").values()) == 17


def test_the_copycat_can_answer_every_move():
    def turned(square):
        return f"{'hgfedcba'['abcdefgh'.index(square[0])]}{9 - int(square[1])}"

    for step in legal("focus/2 18"):
        assert "-".join(map(turned, step.split("-"))) in legal(f"focus/2 18 {step}")


def test_perfect_play_keeps_the_draw_at_every_card():
    for number in range(1, 24):
        assert judged(f"play-off/2 {number}").proven == DRAW


def test_the_first_turn_win_is_one_turn_that_the_usual_reading_stops_at_its_second_goal():
    line = replay_of("chain-reaction/5").main_line[1:]
    assert [node.turn.label for node in line] == ["1."] * 77
    game = load_game("chain-reaction")
    position = game.start()
    for node in line[:16]:
        position = game.play(position, node.ply.step)
    with pytest.raises(IllegalStep, match="already been a goal"):
        game.play(position, line[16].ply.step)
