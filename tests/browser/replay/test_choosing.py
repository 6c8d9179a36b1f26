"""Trying moves that are not simply two squares."""

from playwright.sync_api import expect

from archive.games import load_game
from tests.browser.touch import tap


def test_a_deal_is_chosen_by_its_cards_and_can_be_taken_back(open_page, add_record):
    page = open_page(phone=True)
    page.goto("/records/" + add_record('[Game "divide-and-conquer"] [Title "Undealt"] *'))
    page.get_by_role("link", name="Analyse").tap()
    page.get_by_text("Try another move").tap()
    keys = page.locator("#keypad [data-times]")
    expect(keys.first).to_be_visible()
    spots, cards = zip(
        *keys.evaluate_all("keys => keys.map((key) => [key.dataset.on, key.value])"), strict=True
    )
    tap(page, spots[0], spots[0], spots[7])
    expect(page.locator("#legal")).to_have_value(f"deal:{cards[0]},{cards[7]}")
    page.get_by_role("button", name="Take back").tap()
    tap(page, *spots[1:3])
    keys.nth(3).tap()
    expect(page.locator(".tried")).to_have_text("deal:" + ",".join(cards[:4]))


def test_an_edge_is_clicked_from_either_end_or_in_its_middle(open_page, add_record):
    game = load_game("three")
    step = game.legal_steps(game.start())[0]
    paths = game.paths(game.start(), step)
    assert len(paths) == 3
    page, record = open_page(has_touch=True), add_record('[Game "three"] [Title "Bare"] *')
    for path in paths:
        page.goto(f"/records/{record}")
        tap(page, *path)
        expect(page.locator(".tried")).to_have_text(step)


def test_a_tap_that_just_misses_a_dot_chooses_it(open_page, add_record):
    page = open_page(phone=True)
    page.goto("/records/" + add_record('[Game "three"] [Title "Bare"] *'))
    dots = page.locator("[data-spot][rx]").evaluate_all(
        "dots => dots.map((dot) => dot.getBoundingClientRect().toJSON())"
    )
    top = min(dots, key=lambda dot: dot["y"])
    x, y = top["x"] + top["width"] / 2, top["y"] - 4
    assert page.evaluate("(at) => document.elementFromPoint(...at).dataset.spot", [x, y]) is None
    page.mouse.click(x, y)
    expect(page.locator(".chosen")).to_have_count(1)
