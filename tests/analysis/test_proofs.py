import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from archive.analysis import judge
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
    solve, results = minimax(game), set()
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
    endings = [random_game(game, seed)[1][22:] for seed in range(60)]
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
    positions = [each for seed in range(25) for each in random_game(game, seed)[1][1:]]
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
            judgement = judge(game, position, **LITTLE)
            hidden = game.hides(position) or len(game.lookalikes(position)) > 1
            # A deal is worth 29, so with less than 21 nobody can reach 50 in this one.
            if position.mover == CHANCE or hidden or max(position.score) < 21:
                assert (judgement.exact, judgement.proven) == (False, None)
            proven += judgement.exact
    assert proven


def test_there_is_nothing_to_suggest_before_a_deal():
    game = load_game("play-off")
    assert judge(game, game.start()).as_json() == {"exact": False, "result": None, "best": []}


@pytest.mark.parametrize("slug", sorted(all_games()))
def test_an_opening_gets_a_whole_legal_turn(slug):
    game = load_game(slug)
    position = next(each for each in random_game(game, 0, 1)[1] if each.mover != CHANCE)
    judgement, mover = judge(game, position, **LITTLE), position.mover
    assert judgement.exact or judgement.best == judgement.line[:1]
    assert judgement == judge(game, position, **LITTLE)
    for step in judgement.line:
        assert position.mover == mover
        position = game.play(position, step)
    assert position.mover != mover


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


@st.composite
def graphs(draw):
    players = draw(st.integers(1, 3))
    ends = {f"end{side}": side for side in [*range(max(2, players)), DRAW]}
    names = list("abcdefg")
    onward = st.lists(st.sampled_from([*names, *ends]), min_size=1, max_size=3, unique=True)
    ways = {name: (draw(st.integers(CHANCE, players - 1)), draw(onward)) for name in names}
    return Graph(ways, ends, players, draw(st.booleans()))


def forced(game, team, ends):
    """The spots from which a team can force play to one of some ends, found by working back."""
    spots = set(ends)
    for _ in game.ways:
        for name, (mover, onward) in game.ways.items():
            if mover != CHANCE and (any if mover in team else all)(to in spots for to in onward):
                spots.add(name)
    return spots


@given(graphs())
@settings(max_examples=300, deadline=None, derandomize=True)
def test_proofs_hold_with_cycles_deals_and_any_number_of_players(game):
    sides = range(max(2, len(game.players)))
    results = {
        name: game.outcome(game.spot(f"end{side}")).result
        for side in sides
        for name in forced(game, {side}, [f"end{side}"])
    }
    if len(sides) == 2:
        safe = [forced(game, {side}, [f"end{side}", "enddraw"]) for side in sides]
        results |= dict.fromkeys(safe[0] & safe[1], "1/2-1/2")
    judgement = judge(game, game.start(), seconds=None, nodes=5000)
    if judgement.proven or results.get("a") != "1/2-1/2":
        assert judgement.proven == results.get("a")
    if judgement.exact:
        steps = game.legal_steps(game.start())
        keeping = [step for step in sorted(steps) if results.get(step) == results["a"]]
        assert list(judgement.best) == keeping
