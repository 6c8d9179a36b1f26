"""A record set out as a book has it: steps run in, variations in brackets, and diagrams."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain
from typing import Literal, NamedTuple

from markupsafe import Markup

from archive.records.replay import Node
from archive.store import StoredNote
from archive.web.board import frames
from archive.web.board.drawing import draw_board
from archive.web.board.viewer import Viewer


class Word(NamedTuple):
    """A piece of a variation. `value` is a step's text, a note, or a diagram's number."""

    kind: Literal["open", "close", "step", "note", "diagram"]
    value: str | StoredNote | int = ""


class Diagram(NamedTuple):
    number: int
    node: Node
    board: Markup


@dataclass
class Paragraph:
    """Main-line steps, and all that is said about the last of them."""

    steps: list[str] = field(default_factory=list)
    diagram: Diagram | None = None
    notes: list[StoredNote] = field(default_factory=list)
    variations: list[list[Word]] = field(default_factory=list)
    variation_diagrams: list[Diagram] = field(default_factory=list)


class Book:
    def __init__(self, viewer: Viewer) -> None:
        self._replay, self._viewer = viewer.replay, viewer
        self._diagram_count = 0
        self.paragraphs = list(self._paragraphs())
        shown = chain(viewer.record_notes, *viewer.step_notes.values())
        self.authors = list(dict.fromkeys(note.author or "Anonymous" for note in shown))

    def _paragraphs(self) -> Iterator[Paragraph]:
        replay, paragraph = self._replay, Paragraph()
        for node in replay.main_line:
            if node.parent:
                paragraph.steps.append(_written(node, resumes=not paragraph.steps))
            paragraph.notes = self._notes_on(node)
            is_set_up = node is replay.start and bool(replay.record.position)
            if node.position is not None and (
                paragraph.notes or is_set_up or node is replay.last_good
            ):
                paragraph.diagram = self._diagram(node)
            paragraph.variations = [
                list(self._variation(first, paragraph)) for first in _alternatives(node)
            ]
            if paragraph.diagram or paragraph.notes or paragraph.variations or not node.children:
                yield paragraph
                paragraph = Paragraph()

    def _variation(self, first: Node, paragraph: Paragraph) -> Iterator[Word]:
        """Only a step that is drawn on gets a diagram, or they would crowd out the game."""
        yield Word("open")
        resumes = True
        for node in _line_from(first):
            notes = [note for note in self._notes_on(node) if note.text]
            before = [Word("note", note) for note in notes if note.introduces]
            after = [Word("note", note) for note in notes if not note.introduces]
            if self._viewer.drawings(node) and node.position is not None:
                paragraph.variation_diagrams.append(diagram := self._diagram(node))
                after.insert(0, Word("diagram", diagram.number))
            for other in _alternatives(node):
                after += self._variation(other, paragraph)
            yield from (*before, Word("step", _written(node, resumes or bool(before))), *after)
            resumes = bool(after)
        yield Word("close")

    def _notes_on(self, node: Node) -> list[StoredNote]:
        return self._viewer.step_notes.get(node.ply.id, [])

    def _diagram(self, node: Node) -> Diagram:
        self._diagram_count += 1
        board = draw_board(
            self._replay.game,
            node.position,
            touched=frames.touched(self._replay, node),
            drawings=self._viewer.drawings(node),
        )
        return Diagram(self._diagram_count, node, board)


def _written(node: Node, resumes: bool) -> str:
    """A step, with its turn's number where a reader needs it."""
    step = node.ply.step + node.ply.glyph
    if node.position is None or not node.turn.label or not (resumes or node.is_numbered):
        return step
    return f"{node.turn.label} {step}" if node.opens_turn else f"{node.turn.label} (cont.) {step}"


def _alternatives(node: Node) -> list[Node]:
    siblings = node.parent.children if node.parent else []
    return siblings[1:] if siblings[:1] == [node] else []


def _line_from(node: Node) -> Iterator[Node]:
    yield node
    while node.children:
        yield (node := node.children[0])
