import datetime as dt

import pytest

from archive.store import Store
from tests.journal.stand_in import picture


def test_two_fingers_zoom_a_scan_and_move_it(open_page, data):
    with Store(data) as store:
        store.pages.add_scan(dt.date(1965, 6, 17), picture(kind="PNG"))
    page = open_page(phone=True)
    page.goto("/journal/1965-06-17")
    frame, screen = page.locator(".scan-frame"), page.context.new_cdp_session(page)
    frame.scroll_into_view_if_needed()
    box = frame.bounding_box()

    def gesture(*places):
        """Each place is where the two fingers are, across the frame."""
        for n, place in enumerate([*places, ()]):
            points = [{"x": box["x"] + x, "y": box["y"] + box["height"] / 2} for x in place]
            kind = "touchStart" if n == 0 else "touchMove" if place else "touchEnd"
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        return frame.evaluate("it => [it.scrollWidth / it.clientWidth, it.scrollLeft]")

    zoom, left = gesture((130, 190), (100, 220), (70, 250))
    assert zoom == pytest.approx(3, abs=0.1)
    assert gesture((100, 160), (130, 190), (160, 220))[1] == pytest.approx(left - 60, abs=4)
