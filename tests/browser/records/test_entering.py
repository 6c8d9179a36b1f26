import re
from threading import Event

import pytest
from playwright.sync_api import expect

from archive.games import all_games, load_game
from archive.web.board.drawing import spots
from archive.web.records import new


def click(page, *names):
    for spot in names:
        page.locator(f"[data-spot={spot}]").click()


def test_a_game_is_clicked_in_undone_and_saved_with_a_resignation(page):
    page.goto("/records/new")
    page.get_by_role("link", name="CHAIN REACTION").click()
    page.get_by_label("Version").select_option("1965-08-11")
    expect(page.get_by_label("Goals in a turn")).to_have_count(0)
    click(page, "c3")
    expect(page.locator(".reachable")).to_have_count(2)
    click(page, "b2", "b2", "d4", "h6", "g7")
    expect(page.locator("#text")).to_have_value("1. c3-b2 b2-d4 1... h6-g7")
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#text")).to_have_value("1. c3-b2 b2-d4")

    page.get_by_label("White", exact=True).fill("Ann")
    page.get_by_label("Date").fill("14 March 2026")
    page.get_by_label("Result").select_option("1-0")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator("#heading")).to_contain_text("White: Ann · 14 March 2026 · 1–0")
    expect(page.locator("#heading")).to_contain_text("11 August 1965")
    page.goto("/records/new?game=chain-reaction")
    expect(page.locator("#verdict")).to_contain_text("0 steps")


@pytest.mark.parametrize("slug", all_games())
def test_every_game_can_be_entered_by_tapping(open_page, slug):
    page, game = open_page(phone=True), load_game(slug)
    page.goto(f"/records/new?game={slug}")
    position = game.start()
    for number in range(1, 5):
        step = max(game.legal_steps(position))
        for spot in game.path(position, step):
            button = page.locator("#choices").get_by_role("button", name=spot, exact=True)
            (page.locator(f"[data-spot={spot}]") if spot in spots(game) else button).tap()
        position = game.play(position, step)
        expect(page.locator("#verdict")).to_contain_text(f"{number} step")
        assert page.locator("#text").input_value().endswith(step)


def test_choosing_a_game_by_its_board_keeps_what_was_pasted(page):
    page.goto("/records/new")
    page.locator("#text").fill("d3-d2 e2-e3")
    page.get_by_role("link", name="VASSALS").click()
    expect(page.locator("#verdict")).to_contain_text("2 steps, all legal")


def test_a_game_can_be_entered_by_keyboard_alone(page):
    page.goto("/records/new?game=vassals")
    page.locator("#board").focus()
    expect(page.locator("#announcer")).to_have_text("a1: 7♠, can be chosen")
    for key in ("Enter", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#text")).to_have_value("1. a1-b1")
    expect(page.locator("#announcer")).to_contain_text("Black moves 7♠ onto 8♠")
    expect(page.locator("#board")).to_be_focused()


def test_typing_moves_the_board_and_a_slip_is_shown_and_survives_a_reload(page):
    page.goto("/records/new")
    typed = '[Game "Vassals"]\n1. D3–D2 e2-e3\n2. a1-c1'
    page.locator("#text").fill(typed)
    expect(page.locator("#verdict")).to_contain_text("Line 3, step 3: a1-c1")
    expect(page.locator("#caption")).to_contain_text("1... e2-e3")
    page.reload()
    expect(page.locator("#verdict")).to_contain_text("Read rule 4")
    expect(page.locator("#text")).to_have_value(typed)

    page.get_by_label("Keep as written:").check()
    expect(page.locator("#verdict .problem")).to_have_count(0)
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator(".unplayed")).to_have_text("a1-c1")


def test_cards_can_be_shuffled_and_the_computers_hidden_card_stays_hidden(page):
    page.goto("/records/new?game=divide-and-conquer&human=Second")
    page.get_by_role("button", name="Shuffle and deal").click()
    expect(page.locator("#verdict")).to_contain_text("text is hidden", timeout=30_000)
    expect(page.locator("#text")).to_be_hidden()
    expect(page.locator(".touched > *")).to_have_count(0)


def test_play_on_against_the_computer_and_save_the_game(page, add_record):
    page.goto("/records/" + add_record('[Game "vassals"] d3-d2 e2-e3 a1-b1') + "?step=2")
    page.get_by_text("Try another step").click()
    page.get_by_role("link", name="Play the computer from here").click()
    click(page, "h1", "g1")
    expect(page.locator("#verdict")).to_contain_text("4 steps", timeout=30_000)
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator("#heading")).to_contain_text("Red: Computer")
    expect(page.locator("#heading")).to_contain_text("against the computer")


def test_a_position_is_set_up_by_clicking_and_a_record_starts_from_it(page):
    page.goto("/positions/new?game=chain-reaction")
    page.get_by_role("button", name="Clear").click()
    expect(page.locator("#verdict")).to_contain_text("White has 0 pieces")
    click(page, "c2", "d2")
    expect(page.locator("#position")).to_have_value(re.compile("c2=W d2=W"))
    page.get_by_label("Black piece").check()
    click(page, "e7")
    expect(page.locator("#position")).to_have_value(re.compile("e7=B"))
    page.get_by_label("White's marked squares").fill("a1,h1")
    page.get_by_role("button", name="Start a record from here").click()
    expect(page.locator("#text")).to_have_value(re.compile('marks=a1,h1.*"turn=white c2=W', re.S))
    click(page, "c2", "d2")
    expect(page.locator("#verdict")).to_contain_text("1 step, all legal")


def test_an_early_slip_is_corrected_from_the_replay_and_notes_follow(page, add_record):
    record = add_record('[Game "vassals"] a1-b1 {Gone.} a4-b4 {Stays.} h1-g1')
    page.goto(f"/records/{record}?step=1")
    page.get_by_text("Correct this record").click()
    page.get_by_placeholder("The right step").fill("b1a1")
    page.get_by_role("button", name="Replace it").click()
    expect(page.locator("#verdict")).to_contain_text(
        re.compile("Not saved yet.*a1-b1.*b1-a1", re.S)
    )
    page.get_by_role("button", name="Save the correction").click()
    expect(page.locator("#messages")).to_contain_text("1 note whose step is gone")
    expect(page.locator("#steps .note")).to_contain_text(re.compile("Stays.*changed", re.S))
    expect(page.locator("#about .note")).to_contain_text("It was on 1. a1-b1")
    page.get_by_role("link", name="1 note on a step that is gone").click()
    page.get_by_role("button", name="Attach it to 1. b1-a1").click()
    expect(page.locator("#steps .note p")).to_have_text(["Gone.", "Stays."])


def test_a_long_upload_shows_its_progress(page, monkeypatch):
    seen, real = Event(), new.import_file

    def halting(*args, progress, **options):
        progress(0.5)
        seen.wait(20)
        return real(*args, **options)

    monkeypatch.setattr(new, "import_file", halting)
    page.goto("/records/new")
    text = b'[Game "vassals"] a1-b1 * [Game "focus"] *'
    page.get_by_label("File", exact=True).set_input_files(
        {"name": "two.txt", "mimeType": "text/plain", "buffer": text}
    )
    page.get_by_role("button", name="Import").click()
    expect(page.locator("#upload progress")).to_have_attribute("value", "0.5")
    seen.set()
    expect(page.locator("#messages")).to_contain_text("Imported 2 records.")
