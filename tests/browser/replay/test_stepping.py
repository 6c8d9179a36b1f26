import re

import pytest
from playwright.sync_api import expect

from archive.games import all_games
from archive.records.replay import Replay
from archive.store import Store
from archive.web.board.drawing import describe

CHAIN = '[Game "chain-reaction"] c3-b2 b2-d4 (b2-b4 h6-g7 (f6-g7)) h6-g7 g7-g5 e3-f2 f2-f4'
ROUND_AND_ROUND = "b1-b3 a2-c2 b3-b1 c2-a2 "
FRAMES_ARE_IN = "() => !Object.keys(modules['board/replay.js'].replay.asked).length"


def current(page):
    return page.locator("#steps [aria-current]")


def test_controls_and_keys_move_by_step_and_by_turn(page, add_record):
    with page.expect_response("**/frames?*"):
        page.goto(f"/records/{add_record(CHAIN)}")
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.get_by_role("link", name="Forward").click()
    expect(page.locator("#caption")).to_contain_text("White puts c3 on b2, making a pile.")
    expect(page.locator("#caption a")).to_have_attribute(
        "href", re.compile("chain-reaction#rule-3$")
    )
    for key, step in [
        ("ArrowRight", "b2-d4"),
        ("ArrowDown", "g7-g5"),
        ("End", "f2-f4"),
        ("ArrowUp", "g7-g5"),
        ("ArrowLeft", "h6-g7"),
        ("Home", "Start"),
    ]:
        page.keyboard.press(key)
        expect(current(page)).to_have_text(step)
    assert not [url for url in requests if "/records/" in url]


def test_variations_are_reached_by_keyboard_and_have_addresses(page, add_record):
    page.goto(f"/records/{add_record(CHAIN)}?step=2")
    for key in ("Shift+ArrowDown", "ArrowRight", "Shift+ArrowDown"):
        page.keyboard.press(key)
    expect(current(page)).to_have_text("f6-g7")
    expect(page).to_have_url(re.compile(r"\?at=\w+$"))
    page.wait_for_function(
        "() => location.href === document.querySelector('[aria-current=step]').href"
    )
    page.reload()
    expect(current(page)).to_have_text("f6-g7")


@pytest.mark.parametrize("slug", all_games())
def test_every_frame_shows_the_engines_position(page, data, slug):
    with Store(data) as store:
        record_id = store.records.browse(game=slug).items[0].id
        replay = Replay(store.records.get(record_id).record)
    page.goto(f"/records/{record_id}")
    page.wait_for_function(FRAMES_ARE_IN)
    shown = page.evaluate("""() => modules["board/replay.js"].replay.links.map((link) => {
        link.click();
        const text = document.querySelector("#position-text").textContent;
        return [document.querySelector(".pieces").children.length, text];
    })""")
    pieces = [replay.game.pieces(node.position) for node in replay.nodes]
    assert shown == [[len(each), describe(each)] for each in pieces]


def test_a_long_record_fetches_its_later_frames(page, add_record):
    record_id = add_record('[Game "lines-of-action"]' + ROUND_AND_ROUND * 150 + "g1-g3")
    page.goto(f"/records/{record_id}")
    page.keyboard.press("End")
    expect(page.locator("#position-text")).to_contain_text("g3: white")
    expect(current(page)).to_be_in_viewport()


@pytest.mark.parametrize("step", [61, 333, 600])
def test_a_long_record_opens_with_its_step_in_view(page, add_record, step):
    record_id = add_record('[Game "lines-of-action"]' + ROUND_AND_ROUND * 150)
    page.goto(f"/records/{record_id}?step={step}")
    expect(current(page)).to_be_in_viewport(ratio=1)
    page.wait_for_load_state("networkidle")
    expect(current(page)).to_be_in_viewport(ratio=1)


def test_flip_high_deck_autoplay_and_help(page, add_record):
    page.goto("/records/" + add_record('[Game "vassals"] d3-d2'))
    a1, h4 = page.locator("[data-spot=a1]"), page.locator("[data-spot=h4]")
    corner = h4.bounding_box()
    page.keyboard.press("f")
    assert a1.bounding_box()["x"] == pytest.approx(corner["x"], abs=1)

    knight = page.locator("#board").get_by_text("Knight").first
    expect(knight).to_be_hidden()
    page.get_by_role("link", name="High Deck").click()
    expect(knight).to_be_visible()

    page.get_by_role("button", name="Autoplay").click()
    expect(current(page)).to_have_text("d3-d2")
    expect(page.get_by_role("button", name="Autoplay")).to_have_attribute("aria-pressed", "false")
    page.keyboard.press("?")
    expect(page.get_by_role("dialog")).to_contain_text("One turn back or forward")


@pytest.mark.parametrize(("motion", "glides"), [("no-preference", 2), ("reduce", 0)])
def test_pieces_glide_unless_motion_is_reduced(open_page, add_record, motion, glides):
    page = open_page(reduced_motion=motion)
    page.goto(f"/records/{add_record(CHAIN)}?step=1")
    page.wait_for_function(FRAMES_ARE_IN)
    step = """() => {
        document.querySelector("[data-go=forward]").click();
        return document.getAnimations().length;
    }"""
    assert page.evaluate(step) == glides


@pytest.mark.parametrize("size", [(360, 640), (1366, 768)])
def test_the_board_and_each_note_are_whole_in_view_and_the_controls_never_move(open_page, size):
    page = open_page(viewport=dict(zip(("width", "height"), size, strict=True)), has_touch=True)
    page.goto("/records/chain-reaction-1-first-to-three")
    page.wait_for_function(FRAMES_ARE_IN)
    seen = page.evaluate("""() => Array.from({length: 35}, () => {
        const box = (selector) => document.querySelector(selector)?.getBoundingClientRect();
        const [list, controls] = [box("#steps"), box(".controls")];
        const said = box("#steps .current") ?? box("#steps [aria-current]");
        const under = controls.top > list.top && innerWidth < 500;
        const floor = Math.min(list.bottom, under ? controls.top : innerHeight);
        const whole = said.top >= list.top && said.bottom <= floor + 1 && box("#board").top >= 0;
        document.querySelector("[data-go=forward]").click();
        return [whole, controls.top];
    })""")
    assert seen == [[True, seen[0][1]]] * 35
    expect(page.get_by_role("link", name="Next sample")).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("button", name="Share")).to_be_in_viewport(ratio=0.95)


def test_a_panel_that_opens_leaves_the_note_in_view(page):
    page.goto("/records/chain-reaction-1-first-to-three?step=8")
    page.get_by_role("link", name="Annotate").click()
    expect(page.locator("#steps .current")).to_be_in_viewport(ratio=1)


def test_sharing_follows_the_move_on_show(page, add_record):
    page.goto(f"/records/{add_record(CHAIN)}")
    page.keyboard.press("ArrowRight")
    page.get_by_role("button", name="Share").click()
    expect(page.get_by_label("To embed it")).to_have_value(
        re.compile(r'embed\?at=1".*width="100%"')
    )
    address = page.get_by_role("link", name="Replay as one file").get_attribute("href")
    assert "<b>1. c3-b2</b>" in page.request.get(address).text()


def test_it_all_works_without_a_script(open_page, add_record):
    page = open_page(java_script_enabled=False)
    page.goto(f"/records/{add_record(CHAIN)}")
    page.get_by_role("link", name="Flip").click()
    page.get_by_role("link", name="Forward").click()
    expect(page.locator("#board")).to_have_class("flipped")
    page.get_by_placeholder("Write a note on this move").fill("No script.")
    page.locator("#step-note").get_by_role("button", name="Save note").click()
    expect(page.locator("#steps .note")).to_contain_text("No script.")

    page.get_by_text("Try another move").click()
    page.get_by_role("link", name="List the legal moves").click()
    page.get_by_label("Legal moves").select_option("b2-d2")
    page.get_by_role("button", name="Try it").click()
    page.get_by_role("button", name="Keep them").click()
    expect(page.locator(".aside [aria-current]:not(.tried)")).to_have_text("b2-d2")


def test_a_study_is_offered_the_move_on_show_its_arrows_and_its_note(page, add_record):
    record = "/records/" + add_record('[Game "vassals"] d3-d2 {Words. [%id words]} e2-e3')
    page.goto(record)
    for key in ("ArrowRight", "n"):
        page.keyboard.press(key)
    page.get_by_text("Arrows and marked squares").click()
    page.locator("#sketch").fill("Gc1d2")
    page.get_by_role("button", name="Share").click()
    assert page.locator(".add-to-study").evaluate_all(
        "links => links.map((link) => new URL(link).searchParams.get('address'))"
    ) == [f"{record}?at=1", f"{record}/position.svg?at=1&drawings=Gc1d2", "/notes/words"]
