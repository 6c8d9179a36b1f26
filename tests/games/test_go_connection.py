import pytest

from archive.engine import BadPosition
from archive.engine.perft import perft
from archive.games import load_game
from tests.games.playing import after, caption, ending, refusal

GAME = load_game("go-connection")
KO = "d5=B e6=B e4=B e5=W f6=W f4=W g5=W"
# Four blocks that meet corner to corner, so that nobody is connected. Each is named by its eye.
BLOCKS = {
    "a1": ("B", "abcde", range(1, 6)),
    "j10": ("B", "fghij", range(6, 11)),
    "a10": ("W", "abcde", range(6, 11)),
    "j1": ("W", "fghij", range(1, 6)),
}


def block(eye):
    _, files, ranks = BLOCKS[eye]
    return [f"{file}{rank}" for file in files for rank in ranks if f"{file}{rank}" != eye]


def full_board(*more_eyes):
    stones = {cell: BLOCKS[eye][0] for eye in BLOCKS for cell in block(eye)}
    return " ".join(f"{cell}={token}" for cell, token in stones.items() if cell not in more_eyes)


@pytest.mark.parametrize(("depth", "count"), [*enumerate([100, 9900], 1)])
def test_counts(depth, count):
    assert perft(GAME, GAME.start(), depth) == count


def test_a_stone_needs_an_empty_cell():
    assert refusal(GAME, "", "@i10 @i10").endswith("there is already a stone on i10 (rule 1)")


def test_a_group_with_no_liberty_is_captured():
    position = "a1=W b1=W a2=B b2=B"
    assert GAME.write_position(after(GAME, position, "@c1")) == (
        "turn=white c1=B a2=B b2=B history=Bc1xa1xb1"
    )
    assert caption(GAME, position, "@c1").endswith("That captures 2 stones, on a1 and b1.")


@pytest.mark.parametrize("position", ["a2=W b1=W", "b1=B a2=W b2=W c1=W"])
def test_suicide_is_refused(position):
    assert refusal(GAME, position, "@a1").endswith("own group without a liberty (rule 2)")


def test_captures_come_off_before_suicide_is_judged():
    assert caption(GAME, KO, "@f5").endswith("That captures 1 stone, on e5.")


def test_a_ko_is_retaken_only_after_the_board_has_changed():
    assert refusal(GAME, KO, "@f5 @e5").endswith("bring back an earlier board (rule 2)")
    assert "@e5" in GAME.legal_steps(after(GAME, KO, "@f5 @a1 @j10"))


def test_a_board_may_not_come_back_after_a_longer_cycle():
    position = "turn=white a2=B b2=B b1=W c2=W d1=W"
    assert refusal(GAME, position, "@a1 @c1 @b1").endswith("an earlier board (rule 2)")


def test_the_text_keeps_earlier_boards_and_the_search_key_does_not():
    taken = after(GAME, KO, "@f5")
    text = GAME.write_position(taken)
    assert refusal(GAME, text, "@e5").endswith("an earlier board (rule 2)")
    forgotten = after(GAME, text.partition(" history=")[0])
    assert "@e5" in GAME.legal_steps(forgotten)
    assert GAME.search_key(forgotten) == GAME.search_key(taken)


def test_a_chain_wins_only_between_its_own_edges():
    file = " ".join(f"c{rank}=B" for rank in range(1, 10))
    rank = " ".join(f"{file}4=B" for file in "abcdefghi")
    assert ending(GAME, file, "@c10") == ("1-0", "3")
    assert ending(GAME, file, "@d10") is None
    assert ending(GAME, rank, "@j4") is None
    assert ending(GAME, f"turn=white {rank.replace('B', 'W')}", "@j4") == ("0-1", "3")


def test_a_player_passes_only_with_no_legal_move():
    assert refusal(GAME, "", "pass").endswith("Black can move, such as @a1 (rule 4)")
    position = f"turn=white {full_board('c3', 'h8')}"
    assert GAME.legal_steps(after(GAME, position)) == ["pass"]
    assert after(GAME, position, "pass").passes == 1
    assert after(GAME, position, "pass @a10").passes == 0


def test_two_passes_are_a_draw():
    # Every block has been captured and rebuilt, so capturing it again would repeat a board.
    history = []
    for eye, (token, _, _) in BLOCKS.items():
        history.append("x".join([("W" if token == "B" else "B") + eye, *block(eye)]))
        history += [token + cell for cell in block(eye)]
        history[-1] += f"x{eye}"
    position = f"{full_board()} history={','.join(history)}"
    assert ending(GAME, position, "pass") is None
    assert ending(GAME, position, "pass pass") == ("1/2-1/2", "4")


@pytest.mark.parametrize(
    ("position", "message"),
    [
        ("a1=W a2=B b1=B", "The group on a1 has no liberty"),
        ("a1=W history=Ba1", "does not fit the stones"),
        ("a1=W a2=B history=Wa1xa2", "does not fit the stones"),
        ("a1=W history=a1", "history lists stones"),
        ("a1=W history=Wa1,", "history lists stones"),
        ("passes=1", "White can move"),
    ],
)
def test_impossible_positions_are_refused(position, message):
    with pytest.raises(BadPosition, match=message):
        GAME.read_position(position)


def test_stones_towards_ones_own_edges_are_valued():
    assert GAME.evaluate(after(GAME, "c3=B c4=B c5=B h3=W h4=W h5=W"), 0) > 0
