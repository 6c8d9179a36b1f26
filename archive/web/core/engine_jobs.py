"""The site's questions to the engine, rationed so that pages are always served."""

import threading
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from flask import abort, current_app

from archive.analysis import Judgement, Review
from archive.analysis.worker import Job
from archive.engine import Step
from archive.records.replay import Node, Replay
from archive.store import Store, StoredRecord, StoreError
from archive.web.core.database import store
from archive.web.settings import settings

AT_ONCE = 3
BUSY = "The engine is busy with other questions. Try again in a moment."


@dataclass
class EngineJobs:
    thinkers: threading.Semaphore = field(default_factory=lambda: threading.Semaphore(AT_ONCE))
    lock: threading.Lock = field(default_factory=threading.Lock)
    # By record id: the reviews under way, and why the last one came to nothing.
    reviews: dict[str, Job] = field(default_factory=dict)
    failures: dict[str, str] = field(default_factory=dict)


def jobs() -> EngineJobs:
    found: EngineJobs = current_app.extensions.setdefault("engine_jobs", EngineJobs())
    return found


def judge(replay: Replay, node: Node) -> Judgement:
    answer = _ask("judge", replay, node)
    return Judgement(**answer | {name: tuple(answer[name]) for name in ("best", "line")})


def play_turn(replay: Replay, node: Node) -> list[Step]:
    return list(_ask("turn", replay, node))


@dataclass(frozen=True)
class ReviewState:
    review: Review | None
    # From 0 to 1 while one is being made.
    progress: float | None
    failure: str


def review_state(stored: StoredRecord) -> ReviewState:
    # The job is looked at first: it is dropped only after its review is stored.
    here = jobs()
    job = here.reviews.get(stored.id)
    found = store().reviews.get(stored.id, stored.record)
    review = Review.from_json(found) if found else None
    return ReviewState(review, job.progress if job else None, here.failures.get(stored.id, ""))


def start_review(record_id: str, replay: Replay) -> None:
    here = jobs()
    with here.lock:
        if record_id in here.reviews:
            return
        if len(here.reviews) >= AT_ONCE:
            abort(429, BUSY)
        here.failures.pop(record_id, None)
        job = here.reviews[record_id] = _job("review", replay, replay.last_good)
    work = (here, job, settings().data, record_id, replay)
    threading.Thread(target=_finish_review, args=work, daemon=True).start()


def cancel_review(record_id: str) -> None:
    here = jobs()
    with here.lock:
        if job := here.reviews.pop(record_id, None):
            job.cancel()


def _finish_review(here: EngineJobs, job: Job, data: Path, record_id: str, replay: Replay) -> None:
    failure = "The engine stopped before it had finished."
    try:
        if (review := job.wait()) is not None:
            with Store(data) as opened:
                opened.reviews.put(record_id, replay.record, review)
            failure = ""
    except StoreError as error:
        failure = str(error)
    finally:
        with here.lock:
            if here.reviews.get(record_id) is job:
                del here.reviews[record_id]
                if failure:
                    here.failures[record_id] = failure


def _ask(task: Literal["judge", "turn"], replay: Replay, node: Node) -> Any:
    thinkers = jobs().thinkers
    if not thinkers.acquire(blocking=False):
        abort(429, BUSY)
    try:
        answer = _job(task, replay, node).wait()
    finally:
        thinkers.release()
    if answer is None:
        abort(503, "The engine stopped without an answer.")
    return answer


def _job(task: Literal["judge", "turn", "review"], replay: Replay, node: Node) -> Job:
    return Job(task, replay.game, replay.record.position, [n.ply.step for n in node.lineage()])
