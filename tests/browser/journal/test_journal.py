from pathlib import Path

import pytest
from playwright.sync_api import expect

DAY = "/journal/1965-10-05"
PAGE = (Path(__file__).parents[2] / "journal/made-up-pages/d-revision-wiki-markup.txt").read_text()


@pytest.fixture(autouse=True)
def _added(client):
    client.post("/journal/pages", data={"text": PAGE})


def save_note(page):
    page.get_by_label("Your note").fill("Wafers again.")
    page.get_by_role("button", name="Save note").click()


def test_two_clicks_choose_the_lines_of_a_note(page):
    page.goto(DAY)
    page.click("#line-4 .sheet-words")
    page.click("#line-3 .sheet-number")
    expect(page.locator("#chosen-lines")).to_contain_text("Lines 3-4")
    save_note(page)
    expect(page.locator(".line-note")).to_contain_text("Lines 3-4")
    expect(page.locator(".sheet-line.noted")).to_have_count(2)


def test_a_draft_comes_back_on_its_lines(page):
    page.goto(DAY)
    for number in (3, 4):
        page.click(f"#line-{number} .sheet-number")
    page.get_by_label("Your note").fill("Wafers again.")
    page.goto("/about")
    page.goto(DAY)
    expect(page.locator(".sheet-line.chosen")).to_have_count(2)
    page.get_by_role("button", name="Save note").click()
    expect(page.locator(".line-note")).to_contain_text("Lines 3-4")


def test_a_citation_lights_all_its_lines(page):
    page.goto(f"{DAY}#lines-2-4,6")
    assert page.locator(".cited .sheet-number").all_inner_texts() == ["2", "3", "4", "6"]


def test_the_keyboard_chooses_lines(page):
    page.goto(DAY)
    page.focus("#line-1 .sheet-number")
    for key in ("ArrowDown", "Shift+ArrowDown", "Shift+ArrowDown"):
        page.keyboard.press(key)
    expect(page.get_by_label("From line")).to_have_value("2")
    expect(page.get_by_label("to line")).to_have_value("4")


def test_a_note_is_written_without_a_script(open_page):
    page = open_page(java_script_enabled=False)
    page.goto(DAY)
    page.get_by_label("From line").fill("3")
    save_note(page)
    expect(page.locator(".line-note")).to_contain_text("Line 3")


def test_a_note_is_not_put_on_lines_that_changed_meanwhile(page, client):
    page.goto(DAY)
    page.click("#line-3 .sheet-number")
    client.post("/journal/pages", data={"text": PAGE.replace("wafers", "biscuits")})
    save_note(page)
    expect(page.locator("#messages")).to_contain_text("a newer copy")
    expect(page.get_by_label("Your note")).to_have_value("Wafers again.")


def test_a_detached_note_is_reattached_to_a_chosen_line(page, client):
    client.post("/notes", data={"date": "1965-10-05", "first": 3, "text": "Wafers."})
    client.post("/journal/pages", data={"text": PAGE.replace("wafers", "biscuits")})
    page.goto(DAY)
    page.click("#line-3 .sheet-number")
    page.get_by_role("button", name="Re-attach").click()
    expect(page.locator(".line-note blockquote")).to_contain_text("biscuits")


def test_a_mark_on_the_timeline_opens_its_day(page):
    page.goto("/journal")
    page.locator(".lane", has=page.locator("[href='/games/vassals']")).locator(".mark").click()
    expect(page.locator("h1")).to_have_text("20 November 1964")
