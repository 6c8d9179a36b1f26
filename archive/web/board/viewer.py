"""A stored record at the step that a request names, as `board/viewer.html` shows it."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import count
from typing import Any

from flask import abort, request, url_for
from markupsafe import Markup

from archive.engine import Position
from archive.records.edit import editing
from archive.records.model import Drawing
from archive.records.replay import Node
from archive.store import OnRecord, OnStep, StoredNote, StoredRecord
from archive.web.board import step_list
from archive.web.board.addresses import TRIED, address, is_tried, link, named_step
from archive.web.board.frames import WINDOW, FramedReplay, as_json
from archive.web.board.panel import Panel
from archive.web.board.replay_cache import replay_of

# Ways of looking, which without a script are parameters that every link carries along.
LOOKS = ("flipped", "other-look")


class Viewer(Panel):
    """With `whole`, every frame is sent at once, for a copy that has no server to ask."""

    replay: FramedReplay

    def __init__(
        self, stored: StoredRecord, notes: Iterable[StoredNote] = (), *, whole: bool = False
    ) -> None:
        super().__init__(*_requested(stored))
        self.stored, self.whole = stored, whole
        self.at, self.tried = address(self.node)
        self.looks = [look for look in LOOKS if request.args.get(look)]
        self.step_notes: dict[str, list[StoredNote]] = defaultdict(list)
        self.record_notes: list[StoredNote] = []
        self.detached_notes: list[StoredNote] = []
        for note in notes:
            if isinstance(note.target, OnRecord):
                self.record_notes.append(note)
            elif isinstance(note.target, OnStep) and note.state != "detached":
                self.step_notes[note.target.ply].append(note)
            else:
                self.detached_notes.append(note)

    @property
    def position(self) -> Position:
        if self.node.position is None:
            abort(422, "This step cannot be played, so there is no position after it.")
        return self.node.position

    def url(self, endpoint: str = "replay.show", **more: Any) -> str:
        """This step on the record's page, or on one of the pages under it."""
        query: dict[str, Any] = {"at": self.at, "try": self.tried or None}
        return url_for(endpoint, record_id=self.stored.id, **query, **more)

    def link(self, node: Node) -> str:
        return link(node) + _as_parameters(self.looks)

    def toggled(self, look: str) -> str:
        return link(self.node) + _as_parameters(sorted(set(self.looks) ^ {look}))

    @property
    def neighbours(self) -> dict[str, Node]:
        """Where each of the four controls leads."""
        node = last = self.node
        while last.children:
            last = last.children[0]
        back, forward = node.parent or node, node.children[0] if node.children else node
        return {"first": self.replay.start, "back": back, "forward": forward, "last": last}

    def steps(self, write_note: Callable[[StoredNote], Markup]) -> Markup:
        looks = _as_parameters(self.looks)
        return step_list.write(self.replay, self.node, self.step_notes, write_note, looks)

    def drawings(self, node: Node) -> list[Drawing]:
        return [drawn for note in self.step_notes.get(node.ply.id, ()) for drawn in note.drawings]

    def board(self, drawings: Iterable[Drawing] = (), *, standalone: bool = False) -> Markup:
        return super().board([*self.drawings(self.node), *drawings], standalone=standalone)

    @property
    def data(self) -> Markup:
        """JSON for the scripts in `static/board/`."""
        replay, node = self.replay, self.node
        annotated = (replay.by_id[ply] for ply in self.step_notes if ply in replay.by_id)
        sent = range(replay.window_count) if self.whole else [node.index // WINDOW]
        more = self.url("replay.frame_window", revision=self.stored.revision)
        fields = {
            "windows": {number: replay.window(number) for number in sent},
            "current": node.index,
            "more": "" if self.whole else more,
            "drawings": {each.index: self.drawings(each) for each in annotated},
            "tried": {each.index: address(each) for each in node.lineage() if is_tried(each)},
        }
        return as_json(fields | replay.tree)


def _requested(stored: StoredRecord) -> tuple[FramedReplay, Node]:
    replay = replay_of(stored)
    node = named_step(replay)
    # `next` is the step just chosen on the board or from the list.
    if steps := f"{request.values.get('try', '')} {request.values.get('next', '')}".split():
        record, last = editing.add_steps(stored.record, node.ply.id, steps)
        fresh = (ply for ply in record.plies() if not ply.id)
        for ply, serial in zip(fresh, count(1)):
            ply.id = f"{TRIED}{serial}"
        replay = FramedReplay(record)
        node = replay.by_id[last.id]
    return replay, node


def _as_parameters(looks: Iterable[str]) -> str:
    return "".join(f"&{look}=1" for look in looks)
