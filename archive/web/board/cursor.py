"""A place in a stored record, as a request names it.

`step=N` is on the main line and `at=ID` anywhere in the tree. `try=STEPS` goes on from there with
steps that are not stored.
"""

from dataclasses import dataclass
from itertools import count
from urllib.parse import urlencode

from flask import abort, request

from archive.engine import Position
from archive.engine.words import counted
from archive.records.edit import editing
from archive.records.replay import Node, Replay
from archive.store import StoredRecord
from archive.web.board.frames import Reel
from archive.web.board.replay_cache import reel_of
from archive.web.core.database import store
from archive.web.core.request_helpers import number

# Begins the id of a step that is only being tried. No stored id does.
TRIED = "_"


@dataclass(frozen=True)
class Place:
    stored: StoredRecord
    reel: Reel
    node: Node

    @property
    def replay(self) -> Replay:
        return self.reel.replay

    @property
    def position(self) -> Position:
        if self.node.position is None:
            abort(422, "This step cannot be played, so there is no position after it.")
        return self.node.position

    def url(self, path: str = "", **more: object) -> str:
        """This place on the record's page, or on one of the pages under it."""
        at, tried = address(self.node)
        query = {name: value for name, value in {"at": at, "try": tried, **more}.items() if value}
        return f"/records/{self.stored.id}{path}?{urlencode(query)}"


def is_tried(node: Node) -> bool:
    return node.ply.id.startswith(TRIED)


def address(node: Node) -> tuple[str, str]:
    """The last stored step's id, and the steps tried after it."""
    steps = []
    while is_tried(node) and node.parent:
        steps.append(node.ply.step)
        node = node.parent
    return node.ply.id, " ".join(reversed(steps))


def link(node: Node) -> str:
    """A step's address, relative to its record's page."""
    if is_tried(node):
        return "?" + urlencode(dict(zip(("at", "try"), address(node), strict=True)))
    return f"?at={node.ply.id}" if node.depth else f"?step={node.number}"


def live_record(record_id: str) -> StoredRecord:
    stored = store().records.get(record_id)
    if stored.deleted:
        abort(404, "That record has been deleted. An editor can bring it back from the records.")
    return stored


def locate(stored: StoredRecord) -> Place:
    reel = reel_of(stored)
    node = _named_step(reel.replay)
    # `next` is the step just chosen on the board or from the list.
    if steps := f"{request.values.get('try', '')} {request.values.get('next', '')}".split():
        record, last = editing.add_steps(stored.record, node.ply.id, steps)
        fresh = (ply for ply in record.plies() if not ply.id)
        for ply, serial in zip(fresh, count(1)):
            ply.id = f"{TRIED}{serial}"
        reel = Reel(record)
        node = reel.replay.by_id[last.id]
    return Place(stored, reel, node)


def _named_step(replay: Replay) -> Node:
    if at := request.values.get("at"):
        if at not in replay.by_id:
            abort(404, "This record has no such step now. Its history shows what was corrected.")
        return replay.by_id[at]
    step, last = number("step", 0), len(replay.main_line) - 1
    if step > last:
        abort(404, f"This record has {counted(last, 'step')}, so there is no step {step}.")
    return replay.main_line[step]
