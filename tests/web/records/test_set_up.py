import re
from html import unescape

import pytest

from archive.engine import Fields, write_options
from archive.games import all_games, load_game


def shown(page):
    return unescape(re.search(r'name="shown" value="(.*?)"', page.text)[1])


def test_setting_up_moves_a_card_rather_than_copying_it(client):
    query = {"game": "vassals", "shown": "turn=black a1=7S,AH b1=8S", "action": "step"}
    page = client.get("/positions/new", query_string=query | {"tool": "AH", "step": "b1"})
    assert 'name="shown" value="turn=black a1=7S b1=8S,AH"' in page.text


@pytest.mark.parametrize("slug", all_games())
def test_every_game_can_be_cleared_and_set_up_from_text_for_a_record_or_for_play(client, slug):
    game = load_game(slug)
    position = game.start()
    for _ in range(2):
        position = game.apply(position, max(game.legal_steps(position)))
    text = game.write_position(position)
    query = {"game": slug, "position": text}
    for action in ("begin", "play"):
        page = client.get("/positions/new", query_string=query | {"action": action})
        assert 'class="problem"' not in client.get(page.location).text
    cleared = client.get("/positions/new", query_string={"game": slug, "action": "clear"})
    assert 'class="problem"' not in cleared.text


def test_a_line_is_drawn_and_taken_back_by_clicking_its_dots(client):
    query = {"game": "hold-that-line", "action": "step"}
    paths = []
    for spot in ("a1", "c3", "c4", "c4"):
        query["shown"] = shown(client.get("/positions/new", query_string=query | {"step": spot}))
        paths.append(Fields(query["shown"]).unread["path"])
    assert paths[0] == "a1"
    assert paths[2].endswith("c3,c4")
    assert paths[3] == paths[1]


def test_one_bad_option_leaves_the_others_as_chosen(client):
    options = {"option.version": "1965-08-11", "option.target": "100"}
    page = client.get("/positions/new", query_string={"game": "chain-reaction", **options}).text
    assert 'value="1965-08-11" selected' in page
    assert 'value="100"' in page
    assert "target is a number" in page


def test_an_untouched_start_follows_the_options(client):
    usual, other = load_game("chain-reaction"), load_game("chain-reaction", "setup=two-rows")
    query = {"game": usual.slug, "rules": write_options(usual.options), "option.setup": "two-rows"}
    query["shown"] = usual.write_position(usual.start())
    page = client.get("/positions/new", query_string=query)
    assert shown(page) == other.write_position(other.start())
