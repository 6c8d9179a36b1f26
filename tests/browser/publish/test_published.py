import re

import pytest
from playwright.sync_api import expect
from werkzeug.wrappers import Response

RECORD = '[Game "vassals"]\n[Title "Fish"]\n1. d3-d2 {Bold </script>} (1. a1-b1 {Wombat}) e2-e3'


@pytest.fixture
def record(add_record):
    return f"/records/{add_record(RECORD)}"


def test_one_file_works_from_disk_with_no_network(open_page, client, record, tmp_path):
    file = tmp_path / "saved.html"
    file.write_bytes(client.get(f"{record}/replay.html").data)
    page, asked = open_page(offline=True), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(file.as_uri())
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Shift+ArrowDown")
    expect(page.locator("#caption b")).to_have_text("1. a1-b1")
    expect(page.get_by_text("Bold </script>")).to_be_visible()
    expect(page.locator(".replay")).to_have_css("display", "grid")
    expect(page).to_have_url(re.compile(r"\?at="))
    page.locator("#caption a.rule").first.click()
    expect(page.locator("section:target")).to_be_in_viewport()
    assert asked == [file.as_uri()]


@pytest.mark.parametrize("width", [860, 340])
def test_an_embed_works_in_another_sites_frame(page, serve_app, site, record, width):
    host = f'<iframe src="{site}{record}/embed?step=1" width="{width}" height="600"></iframe>'
    page.goto(serve_app(Response(host, mimetype="text/html")))
    frame = page.frames[1]
    expect(frame.locator("#caption b")).to_have_text("1. d3-d2")
    frame.locator("#board").click()
    page.keyboard.press("ArrowRight")
    expect(frame.locator("#caption b")).to_have_text("1... e2-e3")
    size = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
    assert frame.evaluate(size) == [width, 600]
    with page.context.expect_page() as opened:
        frame.get_by_role("link", name="Open in the archive").click()
    expect(opened.value).to_have_url(f"{site}{record}?step=2")


def test_an_embed_works_in_a_page_opened_from_disk(page, site, record, tmp_path):
    host = tmp_path / "article.html"
    host.write_text(f'<iframe src="{site}{record}/embed?step=1"></iframe>')
    page.goto(host.as_uri())
    expect(page.frames[1].locator("#caption b")).to_have_text("1. d3-d2")


def test_an_embed_steps_in_place_without_a_script(open_page, record):
    page = open_page(java_script_enabled=False)
    page.goto(f"{record}/embed")
    page.get_by_role("link", name="Forward").click()
    expect(page.locator("#caption b")).to_have_text("1. d3-d2")


def test_the_print_button_prints_and_is_not_printed(page, record):
    page.goto(f"{record}/print")
    page.evaluate("() => { window.print = () => { document.title = 'printed'; }; }")
    page.get_by_role("button", name="Print").click()
    expect(page).to_have_title("printed")
    page.emulate_media(media="print")
    expect(page.locator("[data-print]")).to_be_hidden()
    expect(page.locator(".columns")).to_have_css("column-count", "2")
