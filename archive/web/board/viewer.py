"""Everything that `templates/replay/viewer.html` shows: the board, its controls and the steps."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import urlencode

from flask import request
from markupsafe import Markup

from archive.records.model import Drawing
from archive.records.replay import Node
from archive.store import OnRecord, OnStep, StoredNote
from archive.web.board import drawing, frames, step_list
from archive.web.board.cursor import Place, address, is_tried, link

# Ways of looking, which without a script are parameters that every link carries along.
LOOKS = ("flipped", "other-look")


class Annotations:
    """A record's notes, sorted by where they are shown."""

    def __init__(self, notes: Iterable[StoredNote]) -> None:
        self.on_steps: dict[str, list[StoredNote]] = defaultdict(list)
        self.on_record: list[StoredNote] = []
        self.detached: list[StoredNote] = []
        for note in notes:
            if isinstance(note.target, OnRecord):
                self.on_record.append(note)
            elif isinstance(note.target, OnStep) and note.state != "detached":
                self.on_steps[note.target.ply].append(note)
            else:
                self.detached.append(note)

    def drawings(self, node: Node) -> list[Drawing]:
        return [drawn for note in self.on_steps.get(node.ply.id, ()) for drawn in note.drawings]


@dataclass
class Viewer:
    place: Place
    notes: Annotations
    # Send every frame at once, for a copy that has no server to ask.
    whole: bool = False

    @cached_property
    def looks(self) -> list[str]:
        return [look for look in LOOKS if request.args.get(look)]

    @cached_property
    def _suffix(self) -> str:
        return "".join(f"&{look}=1" for look in self.looks)

    def link(self, node: Node) -> str:
        return link(node) + self._suffix

    def toggled(self, look: str) -> str:
        looks = sorted(set(self.looks) ^ {look})
        return link(self.place.node) + "".join(f"&{each}=1" for each in looks)

    @property
    def neighbours(self) -> dict[str, Node]:
        """Where each of the four controls leads."""
        node = last = self.place.node
        while last.children:
            last = last.children[0]
        forward = node.children[0] if node.children else node
        start = self.place.replay.start
        return {"first": start, "back": node.parent or node, "forward": forward, "last": last}

    def steps(self, write_note: Callable[[StoredNote], Markup]) -> Markup:
        return step_list.write(self.place, self.notes.on_steps, write_note, self._suffix)

    @property
    def heading(self) -> str:
        return frames.heading(self.place.node)

    @property
    def caption(self) -> list[tuple[str, str]]:
        return frames.caption(self.place.replay, self.place.node)

    @property
    def position_text(self) -> str:
        position = frames.on_show(self.place.node).position
        return drawing.describe([] if position is None else self.place.replay.game.pieces(position))

    def board(self, more: Iterable[Drawing] = (), *, standalone: bool = False) -> Markup:
        replay, node = self.place.replay, self.place.node
        return drawing.draw_board(
            replay.game,
            frames.on_show(node).position,
            label="" if standalone else "The board. The position is also given as text.",
            touched=frames.touched(replay, node),
            drawings=[*self.notes.drawings(node), *more],
            clickable=not standalone,
            standalone=standalone,
        )

    @property
    def data(self) -> Markup:
        """JSON for static/replay.js."""
        reel, node, stored = self.place.reel, self.place.node, self.place.stored
        by_id = reel.replay.by_id
        at, tried = address(node)
        query = urlencode({"revision": stored.revision, "at": at, "try": tried})
        annotated = (by_id[ply] for ply in self.notes.on_steps if ply in by_id)
        fields = reel.tree | {
            "current": node.index,
            "more": "" if self.whole else f"/records/{stored.id}/frames?{query}",
            "drawings": {each.index: self.notes.drawings(each) for each in annotated},
            "tried": {each.index: address(each) for each in node.lineage() if is_tried(each)},
        }
        sent = range(reel.window_count) if self.whole else [node.index // frames.WINDOW]
        windows = ",".join(f'"{number}":{reel.window(number)}' for number in sent)
        return Markup(f'{{"windows":{{{windows}}},{frames.as_json(fields)[1:]}')
