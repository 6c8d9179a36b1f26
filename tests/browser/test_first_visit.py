"""A new user's first visit, against the real command, and what is left after it is killed."""

from playwright.sync_api import expect


def test_learn_replay_annotate_enter_and_restart(serve, open_page, tmp_path):
    server = serve("--data", tmp_path / "new")
    page = open_page(base_url=f"http://127.0.0.1:{server.port}")
    page.goto("/")
    page.get_by_role("link", name="Rules of VASSALS").click()
    expect(page.locator("#rule-5 .board").first).to_be_visible()
    page.get_by_role("link", name="Replay").first.click()
    page.get_by_role("link", name="Forward").click()
    expect(page.locator("#caption")).to_contain_text("Black moves 9♣ onto 8♣")
    page.get_by_role("link", name="Annotate").click()
    page.locator("#note-text").fill("A quiet opening.")
    page.locator("#step-note").get_by_role("button", name="Save note").click()
    expect(page.locator("#steps")).to_contain_text("A quiet opening.")

    page.get_by_role("link", name="Enter a game").click()
    page.get_by_role("link", name="CHAIN REACTION").click()
    for spot in ("c3", "b2"):
        page.locator(f"[data-spot={spot}]").click()
    expect(page.locator("#text")).to_have_value("1. c3-b2")
    page.locator("details:has([name='tag.Title']) > summary").click()
    page.get_by_label("Title").fill("Clicked")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator("h1")).to_have_text("Clicked")

    page.get_by_role("link", name="Enter a game").click()
    page.locator("#text").fill('Pasted\n[Game "Vassals"]\n1) D3 – D2, e2e3')
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator("h1")).to_have_text("Pasted")

    server.kill()
    page = open_page(base_url=f"http://127.0.0.1:{serve('--data', tmp_path / 'new').port}")
    page.goto("/records")
    expect(page.locator("tbody th a").nth(0)).to_have_text("Pasted")
    expect(page.locator("tbody th a").nth(1)).to_have_text("Clicked")
    page.goto("/search?q=quiet+opening")
    page.get_by_role("link", name="Ten cards to nine, at 1. f1-g1").click()
    expect(page.locator("#steps [aria-current]")).to_have_text("f1-g1")
    expect(page.locator("#steps")).to_contain_text("A quiet opening.")
