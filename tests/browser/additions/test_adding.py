import pytest
from playwright.sync_api import expect

PAGE = """TUESDAY 5 OCTOBER 1965 278TH DAY - 87 DAYS TO COME
Tried PEG LADDER with the lighthouse keeper.
A peg climbs one rung,
or hops a neighbour."""
OTHER = "WEDNESDAY 6 OCTOBER 1965 279TH DAY - 86 DAYS TO COME\nThe top peg wins."


@pytest.fixture(autouse=True)
def _pages(client):
    client.post("/api/pages", data=f"{PAGE}\n{OTHER}")


@pytest.mark.parametrize("phone", [False, True])
def test_chosen_lines_become_a_design_and_a_rule_and_a_draft_outlasts_a_reload(open_page, phone):
    page = open_page(phone=phone)
    page.goto("/journal/1965-10-05")
    page.get_by_role("link", name="Line 2").click()
    page.locator("#chosen-lines").get_by_role("link", name="Add to the catalogue").click()
    page.get_by_role("link", name="A design A game").click()
    expect(page.get_by_label("Title", exact=True)).to_have_value("PEG LADDER")
    page.get_by_label("What it is").fill("Pegs climb.")
    page.get_by_label("What happened").fill("Tried by the sea.")
    page.get_by_role("button", name="Save, and add a rule").click()

    page.get_by_label("The rule's name").fill("Climbing")
    page.get_by_label("The rule", exact=True).fill("Go up or leapfrog.")
    for number in (4, 3):
        page.get_by_role("link", name=f"Line {number}").click()
    page.get_by_text("A further part").click()
    page.get_by_label("It goes on").fill("The highest wins.")
    page.get_by_label("The diary's page").last.fill("1965-10-06")
    page.get_by_text("The top peg wins.").click()

    page.reload()
    expect(page.get_by_text("This is what you left unsaved.")).to_be_visible()
    expect(page.get_by_label("It goes on")).to_be_visible()
    expect(page.locator(".chosen")).to_have_count(2)
    form = page.url
    page.get_by_role("button", name="Save", exact=True).click()
    rule = page.locator("#rule-1")
    expect(rule).to_contain_text("5 October 1965, lines 3-4")
    expect(rule).to_contain_text("6 October 1965, line 2")

    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_text("This rule is deleted")).to_be_visible()
    page.goto(form)
    expect(page.get_by_label("The rule's name")).to_have_value("")
