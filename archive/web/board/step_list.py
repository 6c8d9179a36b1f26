"""A record's steps laid out in rows, as a book has them: turns, variations and notes.

This HTML is written here because a template takes ten times as long over thousands of steps.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from html import escape

from markupsafe import Markup

from archive.engine import CHANCE
from archive.records.replay import Node, Replay
from archive.store import StoredNote
from archive.web.board.addresses import is_tried, link

DEEPEST_INDENT = 4
# Rows come in stretches of about this many steps. The browser lays out only those in view.
STRETCH = 40


@dataclass(slots=True)
class Row:
    """One turn of the main line, or part of a variation. Notes on its last step follow it."""

    style: str
    nodes: list[Node] = field(default_factory=list)


def write(
    replay: Replay,
    current: Node,
    notes: Mapping[str, Sequence[StoredNote]],
    write_note: Callable[[StoredNote], Markup],
    looks: str = "",
) -> Markup:
    """`notes` are under their steps' ids, and `looks` ends every link."""
    parts, stretch_began = ['<div class="stretch">'], 0
    for row in _rows(replay, notes):
        first, last = row.nodes[0], row.nodes[-1]
        if first.index >= stretch_began + STRETCH and row.style != "turn right":
            parts.append('</div><div class="stretch">')
            stretch_began = first.index
        parts.append(f'<div class="{row.style}">')
        for node in row.nodes:
            if node.parent and node.position is not None and (node is first or node.opens_turn):
                parts.append(f"<i>{node.turn.label}</i>")
            parts.append(_step(node, looks, node.ply.id in notes, node is current))
        parts.append("</div>")
        if last.ply.id in notes:
            style = f"notes {row.style.removesuffix(' opens')}" if last.depth else "notes"
            parts += [f'<div class="{style}">', *map(write_note, notes[last.ply.id]), "</div>"]
    return Markup("".join([*parts, "</div>"]))


def _step(node: Node, looks: str, noted: bool, current: bool) -> str:
    style = "step" + " noted" * noted + " tried" * is_tried(node)
    style += " unplayed" * (node.position is None)
    state = 'tabindex="0" aria-current="step"' if current else 'tabindex="-1"'
    text = escape(node.ply.step) or "Start"
    if glyph := node.ply.glyph:
        state += f' data-glyph="{escape(glyph)}"'
        text += f"<b>{escape(glyph)}</b>"
    return f'<a class="{style}" href="{escape(link(node) + looks)}" {state}>{text}</a>'


def _rows(replay: Replay, annotated: Collection[str]) -> list[Row]:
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
