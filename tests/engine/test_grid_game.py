import pytest

from archive.games import load_game
from tests.games.playing import after


@pytest.mark.parametrize(
    ("slug", "position", "steps", "prompt"),
    [
        ("chain-reaction", "", "", "Put one of your pieces on top of a neighbouring piece"),
        ("chain-reaction", "", "c3-b2", "Break the pile on b2: choose where its top piece goes"),
        ("chain-reaction", "e7=W,W a8=B", "e7-e9", "Bring the scoring piece back on one of your"),
        ("chain-reaction", "a1=W h8=B held=1,0", "", "Put a held piece back"),
        ("chain-reaction", "a1=W h8=B", "", "Pass"),
        ("focus", "c4=G reserves=1,0", "", "Play a piece from your reserve"),
        ("blitz", "turn=white c7=W a1=B", "", "Reach the far rank with this move, or lose"),
        ("six-by-six", "", "", "Choose the cell where Circle starts"),
        ("six-by-six", "", "@a1 @c3", "Move from c3"),
        ("go-connection", "", "@a1", "Place a stone, to join files a and j"),
        (
            "numbered-loa",
            "",
            "@a1-d1 @a8-d8",
            "Lay a line: choose a square for your 5, then for your 8",
        ),
    ],
)
def test_the_prompt_says_what_to_do_now(slug, position, steps, prompt):
    game = load_game(slug)
    assert game.prompt(after(game, position, steps)).startswith(prompt)


def test_clicking_an_empty_reserve_means_a_step_that_can_be_explained():
    game = load_game("focus")
    assert game.step_meant(game.start(), ["reserve_red", "c4"]) == "@c4"
