"""A reader's page on a public site, while other visitors ask for the dearest things they may."""

import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from statistics import median, quantiles
from typing import NamedTuple
from urllib.parse import urlencode

from archive.store import Store, import_file, prepare
from benchmarks.figure import Figure, at_most
from benchmarks.servers import Server, serving

VISITORS, SECONDS = 24, 40
READERS_PAGE = "/records/vassals-1-ten-cards-to-nine"
# Four steps of LINES OF ACTION that come back to the start.
CIRCLE = "b1-b3 a2-c2 b3-b1 c2-a2 "


class Question(NamedTuple):
    path: str
    body: str | None = None


def figures() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as scratch:
        questions = _dearest_questions(Path(scratch))
        public = ("--public-host", "archive.test")
        with (
            serving("archive", "serve", "--data", scratch, *public) as site,
            ProcessPoolExecutor(1) as elsewhere,
        ):
            idle = median(_reading(site, 3)[0])
            crowd = elsewhere.submit(_crowd, site.port, questions)
            time.sleep(1)
            times, engines = _reading(site, SECONDS - 2)
            statuses, peak = dict(sorted(crowd.result().items())), site.peak_megabytes()
    slow = quantiles(times, n=20)[-1]
    detail = (
        f"{median(times):.1f} ms against {idle:.1f} ms; {slow:.0f} ms at the 95th percentile; "
        f"the visitors' answers were {statuses}"
    )
    yield at_most(f"A replay among {VISITORS} dear visitors", median(times) / idle, 10, "×", detail)
    detail = f"{peak:.0f} MB, and {engines:.0f} MB for the engine's processes"
    yield at_most("The server's peak memory meanwhile", peak + engines, 300, " MB", detail)


def _dearest_questions(folder: Path) -> list[Question]:
    noted = CIRCLE.replace(" ", " {A note on this step.} ") * 625
    longest = '[Game "lines-of-action"]' + CIRCLE * 5000
    prepare(folder)
    with Store(folder) as store:
        annotated, long, short = (
            import_file(store, text.encode(), game="lines-of-action").records[0].id
            for text in (noted, longest, CIRCLE)
        )
    entry = {"game": "lines-of-action", "text": CIRCLE * 4000, "action": "undo"}
    return [
        Question(f"/records/{annotated}/print"),
        Question(f"/records/{annotated}/replay.html"),
        Question(f"/records/{long}"),
        Question(f"/records/{long}/replay.html"),
        Question(f"/api/records/{long}/steps"),
        Question(f"/records/{short}?{urlencode({'try': CIRCLE * 1500})}"),
        Question(f"/records/{short}?{urlencode({'try': CIRCLE * 45})}"),
        Question(f"/api/records/{short}/judgement"),
        Question("/api/check", longest * 2),
        Question("/records/new", urlencode(entry)),
        Question("/search?q=a+note+on+this+step"),
        Question("/notes.jsonld"),
    ]


def _reading(site: Server, seconds: float) -> tuple[list[float], float]:
    """Milliseconds a page, and the most memory that the server's children held meanwhile."""
    times, engines, end = [], 0.0, time.monotonic() + seconds
    while time.monotonic() < end:
        began = time.perf_counter()
        site.get(READERS_PAGE)
        times.append(1000 * (time.perf_counter() - began))
        engines = max(engines, site.childrens_megabytes())
        time.sleep(0.05)
    return times, engines


def _crowd(port: int, questions: list[Question]) -> Counter[int]:
    """Each visitor asks one question again as soon as it is answered. Gives the statuses."""
    end, form = time.monotonic() + SECONDS, {"Content-Type": "application/x-www-form-urlencoded"}

    def visit(number: int) -> Counter[int]:
        (path, body), statuses = questions[number % len(questions)], Counter[int]()
        while time.monotonic() < end:
            with closing(HTTPConnection("127.0.0.1", port, timeout=90)) as connection:
                connection.request("POST" if body else "GET", path, body, form)
                (response := connection.getresponse()).read()
                statuses[response.status] += 1
        return statuses

    with ThreadPoolExecutor(VISITORS) as visitors:
        return sum(visitors.map(visit, range(VISITORS)), Counter[int]())
