from playwright.sync_api import expect


def test_the_first_screen_of_a_phone_has_the_story_a_moving_game_and_one_way_in(open_page):
    page = open_page(viewport={"width": 360, "height": 640}, has_touch=True)
    page.clock.install()
    page.goto("/")
    for part in (".lede", "#motion .board", "#motion button", ".door a"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.clock.run_for(1000)
    expect(page.locator("#motion-caption")).to_contain_text("White")
    page.get_by_role("button", name="Pause").tap()
    paused_at = page.locator("#motion-caption").inner_text()
    page.clock.run_for(5000)
    assert page.locator("#motion-caption").inner_text() == paused_at


def test_with_reduced_motion_the_game_waits_to_be_asked(open_page):
    page = open_page(reduced_motion="reduce")
    page.clock.install()
    page.goto("/")
    page.clock.run_for(5000)
    expect(page.locator("#motion-caption")).to_have_text("Pile up, spill over, score.")
    page.get_by_role("button", name="Watch").click()
    page.clock.run_for(1000)
    expect(page.locator("#motion-caption")).to_contain_text("White")
