"""How an address names a step of a record.

`step=N` is on the main line and `at=ID` anywhere in the tree. `try=STEPS` goes on from there with
steps that are not stored.
"""

from urllib.parse import urlencode

from flask import abort, request

from archive.engine.words import counted
from archive.records.replay import Node, Replay
from archive.web.core.request_helpers import number

# Begins the id of a step that is only being tried. No stored id does.
TRIED = "_"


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


def tried_steps() -> list[str]:
    """`next` adds steps to those of `try`, and `move` one step that may be typed with spaces."""
    values = request.values
    move = "".join(values.get("move", "").split())
    return f"{values.get('try', '')} {values.get('next', '')} {move}".split()


def named_step(replay: Replay) -> Node:
    if at := request.values.get("at"):
        if at not in replay.by_id:
            abort(404, "This record has no such step now. Its history shows what was corrected.")
        return replay.by_id[at]
    step, last = number("step", 0), len(replay.main_line) - 1
    if step > last:
        abort(404, f"This record has {counted(last, 'step')}, so there is no step {step}.")
    return replay.main_line[step]
