import html
import re

import pytest

from archive.games import all_games
from archive.journal import load_catalogue
from archive.web.home import motion


def linked(page):
    return list(dict.fromkeys(re.findall(r'href="/games/([\w-]+)"', page)))


@pytest.mark.parametrize("path", ["/", "/play"])
def test_two_games_lead_and_all_follow(client, path):
    games = linked(client.get(path).text)
    assert set(games[:2]) == {"chain-reaction", "vassals"}
    assert set(games) == set(all_games())


def test_the_game_in_motion_ends_in_a_goal(app):
    with app.app_context():
        assert motion.frames()[-1].caption.startswith("Goal!")


def test_most_designs_have_no_known_publication_as_the_front_page_says():
    for designs in (load_catalogue().browse(), load_catalogue().browse(status="playable")):
        assert sum(bool(design.publications) for design in designs) < len(designs) / 2


def test_the_legend_and_the_caveats_are_on_the_about_page(client):
    about = html.unescape(client.get("/about").text)
    assert load_catalogue().scope in about
    assert all(f'class="tag {mark}"' in about for mark in ("published", "inferred", "ours"))


@pytest.mark.parametrize("path", ["/", "/games/chain-reaction"])
def test_a_first_visit_is_under_40_kb(client, path):
    assets = re.findall(r'(?:href|src)="(/static/[^"]+)"', client.get(path).text)
    sent = (client.get(each, headers={"Accept-Encoding": "gzip"}).data for each in [path, *assets])
    assert sum(map(len, sent)) < 40_000
