"""A copy of a record to be changed as a tree of nodes, and then turned back into lines."""

from dataclasses import replace

from archive.engine.words import quoted
from archive.records.model import MAX_DEPTH, MAX_STEPS, Line, Ply, Record
from archive.records.problems import TOO_DEEP, TOO_MANY_STEPS, EditError
from archive.records.replay import Node, Replay


def copy_record(record: Record) -> Record:
    return replace(
        record,
        rules=dict(record.rules),
        tags=dict(record.tags),
        line=_copy_line(record.line),
        start_notes=list(record.start_notes),
        record_notes=list(record.record_notes),
        detached_notes=list(record.detached_notes),
    )


def _copy_line(line: Line) -> Line:
    return [
        Ply(it.step, it.id, it.glyph, it.notes[:], list(map(_copy_line, it.variations)), it.clock)
        for it in line
    ]


class WorkingCopy(Replay):
    """Change the nodes' `children` and plies, then call `finish`."""

    def __init__(self, record: Record) -> None:
        super().__init__(copy_record(record))

    def find(self, ply_id: str) -> Node:
        if not ply_id or ply_id not in self.by_id:
            raise EditError(f"This record has no step with the id {quoted(ply_id)}.")
        return self.by_id[ply_id]

    def find_step(self, ply_id: str) -> tuple[Node, Node]:
        """A step's node and its parent."""
        node = self.find(ply_id)
        if not node.parent:
            raise EditError("The start is not a step. Choose a step.")
        return node, node.parent

    def following(self, node: Node, step: str) -> Node | None:
        """The step after a node, be it in a variation that repeats the node's own step."""
        options = (child for twin in (node, *_repeats(node)) for child in twin.children)
        return next((child for child in options if child.ply.step == step), None)

    def branch(self, node: Node, ply: Ply, keep_main_line: bool) -> Node:
        """Adds a step after a node. Past a main line that is kept, it repeats the last step."""
        if keep_main_line and node is self.main_line[-1]:
            if not node.parent:
                raise EditError("This game has no steps, so there is none to vary.")
            node = next(iter(_repeats(node)), None) or _adopt(node.parent, Ply(node.ply.step))
        return _adopt(node, ply)

    def finish(self) -> Record:
        self.record.line = _line_from(self.start.children, depth=0)
        if sum(1 for _ in self.record.plies()) > MAX_STEPS:
            raise EditError(TOO_MANY_STEPS)
        return self.record


def _adopt(parent: Node, ply: Ply) -> Node:
    parent.children.append(Node(ply, None, parent))
    return parent.children[-1]


def _repeats(node: Node) -> list[Node]:
    siblings = node.parent.children if node.parent else []
    return [other for other in siblings if other is not node and other.ply.step == node.ply.step]


def _line_from(choices: list[Node], depth: int) -> Line:
    if depth > MAX_DEPTH:
        raise EditError(TOO_DEEP)
    line = []
    while choices:
        first, *others = choices
        first.ply.variations = [_line_from([other], depth + 1) for other in others]
        line.append(first.ply)
        choices = first.children
    return line
