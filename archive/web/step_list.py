"""A record's steps laid out in rows, as a book has them: turns, variations and notes."""

from collections.abc import Collection
from dataclasses import dataclass, field

from archive.engine import CHANCE
from archive.records.replay import Node, Replay

DEEPEST_INDENT = 4


@dataclass(slots=True)
class Row:
    """One turn of the main line, or a stretch of a variation. Notes on its last step follow it."""

    style: str
    nodes: list[Node] = field(default_factory=list)


def rows(replay: Replay, annotated: Collection[str]) -> list[Row]:
    """`annotated` holds the ids of the steps that have notes."""
    found = [Row("start", [replay.start])]
    for node in replay.nodes[1:]:
        previous = found[-1].nodes[-1]
        opens = bool(node.parent and node is not node.parent.children[0])
        runs_on = previous is node.parent and previous.parent and previous.ply.id not in annotated
        if not runs_on or opens or (node.opens_turn and not node.depth):
            found.append(Row(_style(replay, node, opens)))
        found[-1].nodes.append(node)
    return found


def _style(replay: Replay, node: Node, opens: bool) -> str:
    if node.depth:
        return f"aside deep{min(node.depth, DEEPEST_INDENT)}" + (" opens" if opens else "")
    if len(replay.game.players) != 2 or node.turn.mover == CHANCE or node.position is None:
        return "turn"
    return "turn right" if node.turn.mover else "turn left"
