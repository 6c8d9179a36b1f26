import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from archive.analysis import judge, winning_steps, wins_within
from archive.analysis.budget import Budget
from archive.analysis.solver import Solver
from archive.engine import CHANCE
from archive.games import all_games, load_game
from archive.games.vassals import Vassals
from tests.analysis.playthings import DRAW, Graph, minimax, random_game

PLENTY = {"seconds": None, "nodes": 2_000_000}
LITTLE = {"seconds": None, "nodes": 3000}


class PlainVassals(Vassals):
    def prover(self):
        return None


def agrees_with_minimax(game, positions):
    """Gives the results that came up."""
    solve, results = minimax(load_game(game.slug)), set()
    for position in positions:
        result, best = solve(position)
        judgement = judge(game, position, **PLENTY)
        assert judgement.as_json() == {"exact": True, "result": result, "best": best}
        assert judgement.value == {"1-0": 1, "1/2-1/2": 0, "0-1": -1}[result]
        assert bool(judgement.line) == bool(best)
        for step in judgement.line:
            position = game.play(position, step)
            assert solve(position)[0] == result
        results.add(result)
    return results


@pytest.mark.parametrize("game", [Vassals(), PlainVassals()], ids=["own solver", "general solver"])
def test_vassals_endgames_agree_with_minimax(game):
    endings = [random_game(game, seed)[1][22:] for seed in range(40)]
    positions = [position for ending in endings for position in ending]
    assert agrees_with_minimax(game, positions) == {"1-0", "1/2-1/2", "0-1"}


def test_the_two_vassals_solvers_agree_further_from_the_end():
    for seed in range(8):
        position = random_game(Vassals(), seed, 19)[1][-1]
        own, general = (judge(game, position, **PLENTY) for game in (Vassals(), PlainVassals()))
        assert own.exact
        assert own.as_json() == general.as_json()


def test_vassals_with_18_piles_is_solved():
    game = load_game("vassals")
    assert judge(game, random_game(game, 0, 14)[1][-1], **PLENTY).exact


def test_play_off_agrees_with_minimax():
    game = load_game("play-off")
    positions = [each for seed in range(12) for each in random_game(game, seed)[1][1:]]
    # Minimax is slow on most whole matches, so only some are taken from the deal.
    positions = [each for each in positions if len(each.row) > 5 or each.earlier] + positions[:6]
    assert agrees_with_minimax(game, positions) == {"1-0", "1/2-1/2", "0-1"}


def test_six_by_six_endgames_agree_with_minimax():
    game = load_game("six-by-six")
    positions = [each for seed in range(20) for each in random_game(game, seed)[1][-6:]]
    positions = [each for each in positions if len(each.marked) >= 27]
    assert agrees_with_minimax(game, positions) >= {"1-0", "0-1"}


@pytest.mark.parametrize("rules", ["lead=simultaneous", "lead=count"])
def test_nothing_is_proven_across_a_deal_or_a_hidden_card(rules):
    game, proven = load_game("divide-and-conquer", rules), 0
    for seed in range(15):
        for position in random_game(game, seed)[1][:-1]:
            proof = Solver(game).prove(position, Budget(3000))
            hidden = game.hides(position) or not game.sees_all(position)
            # A deal is worth 29, so with less than 21 nobody can reach 50 in this one.
            if position.mover == CHANCE or hidden or max(position.score) < 21:
                assert proof is None
            proven += bool(proof)
    assert proven


def test_there_is_nothing_to_suggest_before_a_deal():
    game = load_game("play-off")
    assert judge(game, game.start()).as_json() == {"exact": False, "result": None, "best": []}


@pytest.mark.parametrize("slug", sorted(all_games()))
def test_an_opening_gets_a_whole_legal_turn(slug):
    game = load_game(slug)
    position = next(each for each in random_game(game, 0, 1)[1] if each.mover != CHANCE)
    judgement, mover = judge(game, position, seconds=None, nodes=400), position.mover
    assert judgement.exact or judgement.best == judgement.line[:1]
    assert judgement == judge(game, position, seconds=None, nodes=400)
    for step in judgement.line:
        assert position.mover == mover
        position = game.play(position, step)
    assert position.mover != mover
    assert len(judgement.values) == len(game.sides)


def test_a_win_is_proven_but_not_exact_while_another_step_is_unsettled():
    game = Graph({"a": (0, "wb"), "b": (1, "ac"), "c": (CHANCE, "w")}, {"w": 0})
    judgement = judge(game, game.start(), **LITTLE)
    assert (judgement.proven, judgement.value) == ("1-0", 1)
    assert judgement.as_json() == {"exact": False, "result": None, "best": ["w"]}


def test_a_winning_chain_is_shown_to_its_end():
    game = load_game("chain-reaction")
    position = game.read_position("turn=white e5=W,W e7=B a8=B score=9,0")
    judgement = judge(game, position, **LITTLE)
    assert judgement.proven == "1-0"
    assert judgement.line[0] == "e5-e7"
    assert judgement.line[1].endswith("9")


def test_a_cycle_is_not_a_draw():
    game = Graph({"a": (0, "bl"), "b": (1, "aw")}, {"w": 0, "l": 1})
    assert judge(game, game.start(), **LITTLE).proven is None


PARTNERS = ((0, 2), (1, 3))


@st.composite
def graphs(draw, chance=True):
    players = draw(st.integers(1, 4))
    sides = PARTNERS if players == 4 else None
    ends = {f"end{side}": side for side in [*range(3 if players == 3 else 2), DRAW]}
    names, movers = list("abcdefg"), st.integers(CHANCE if chance else 0, players - 1)
    onward = st.lists(st.sampled_from([*names, *ends]), min_size=1, max_size=3, unique=True)
    ways = {name: (draw(movers), draw(onward)) for name in names}
    return Graph(ways, ends, players, draw(st.booleans()), sides)


def forced(game, team, ends):
    """The spots from which a team can force play to one of some ends, found by working back."""
    spots = set(ends)
    for _ in game.ways:
        for name, (mover, onward) in game.ways.items():
            if mover != CHANCE and (any if mover in team else all)(to in spots for to in onward):
                spots.add(name)
    return spots


def forced_wins(game):
    return {
        name: game.outcome(game.spot(f"end{index}")).result
        for index, side in enumerate(game.sides)
        for name in forced(game, side, [f"end{index}"])
    }


def solved(game):
    """The start's proven result, and the steps that keep it; None for what is not settled."""
    solver, budget = Solver(game), Budget(5000)
    proof = solver.prove(game.start(), budget)
    return (
        (proof.result, solver.keeping_steps(game.start(), proof, budget)) if proof else (None,) * 2
    )


def keeping(game, results):
    return [step for step in sorted(game.ways["a"][1]) if results.get(step) == results["a"]]


@given(graphs())
@settings(max_examples=300, deadline=None, derandomize=True)
def test_proofs_hold_with_cycles_deals_partners_and_any_number_of_players(game):
    results, draw = forced_wins(game), game.outcome(game.spot("enddraw")).result
    if len(game.sides) == 2:
        safe = [forced(game, side, [f"end{n}", "enddraw"]) for n, side in enumerate(game.sides)]
        results |= dict.fromkeys(safe[0] & safe[1], draw)
    result, steps = solved(game)
    if result or results.get("a") != draw:
        assert result == results.get("a")
    if steps is not None:
        assert steps == keeping(game, results)


@given(graphs(chance=False).filter(lambda game: len(game.sides) == 2))
@settings(max_examples=100, deadline=None, derandomize=True)
def test_a_game_with_few_positions_is_solved_whatever_its_cycles(game):
    game.few_positions = True
    draw = game.outcome(game.spot("enddraw")).result
    results = dict.fromkeys([*game.ways, "enddraw"], draw) | forced_wins(game)
    assert solved(game) == (results["a"], keeping(game, results))


def test_wins_are_counted_in_turns_however_many_steps_they_take():
    ways = {"a": (0, "bcd"), "b": (0, "aw"), "c": (1, "e"), "d": (1, "el"), "e": (0, "w")}
    game = Graph(ways, {"w": 0, "l": 1})
    assert winning_steps(game, game.start(), 1) == ["b"]
    assert winning_steps(game, game.start(), 2) == ["b", "c"]
    assert wins_within(game, game.start(), "d", 9) is False
    assert winning_steps(game, game.start(), 2, nodes=1) is None


def test_a_forced_win_holds_for_every_draw():
    ways = {"a": (0, "bc"), "b": (CHANCE, "de"), "c": (CHANCE, "dl"), "d": (0, "w"), "e": (0, "lw")}
    game = Graph(ways, {"w": 0, "l": 1}, players=1)
    assert winning_steps(game, game.start(), 2) == ["b"]


def test_with_turns_enough_the_winning_steps_are_those_of_minimax():
    game, wins = load_game("vassals"), 0
    for seed in range(20):
        for position in random_game(game, seed)[1][22:-1]:
            result, best = minimax(game)(position)
            won = result == ("1-0", "0-1")[position.mover]
            assert winning_steps(game, position, 9) == (best if won else [])
            wins += won
    assert wins
