"""A record checked, replayed and reduced to rows: the slow half of saving, which needs no lock."""

import hashlib
from dataclasses import dataclass, replace
from typing import NamedTuple

from archive.engine import AnyGame, GameError, Position, write_options
from archive.records.alignment import carry_ids
from archive.records.model import (
    GLYPHS,
    MAX_DEPTH,
    MAX_STEPS,
    ORIGINS,
    Line,
    Note,
    Ply,
    Record,
)
from archive.records.replay import Node, Replay
from archive.store.errors import Invalid
from archive.store.model import UNKNOWN
from archive.store.note_checks import checked_note
from archive.store.trees import fingerprint, placed_notes, write_tree
from archive.store.values import checked_text, to_json


class Place(NamedTuple):
    """A step as the notes on it and the position index know it."""

    # None from an illegal step onwards.
    position: int | None
    label: str
    # None in a variation.
    step: int | None


@dataclass(frozen=True)
class Draft:
    slug: str
    tree: str
    # Its columns in `records`, and in `record_search`.
    columns: dict[str, object]
    words: tuple[str, str, str]
    # By ply id, the main line first.
    places: dict[str, Place]
    notes: list[tuple[str, Note]]


def position_hash(game: AnyGame, position: Position) -> int:
    key = f"{game.slug} {game.search_key(position)}".encode()
    return int.from_bytes(hashlib.blake2b(key, digest_size=8).digest(), signed=True)


def place_of(game: AnyGame, node: Node) -> Place:
    position = None if node.position is None else position_hash(game, node.position)
    return Place(position, node.label, None if node.depth else node.number)


def checked_copy(record: Record) -> Record:
    """A copy that is the store's to change, with every option spelt out, or Invalid."""
    try:
        game = record.game
    except GameError as error:
        raise Invalid(str(error)) from error
    for text in (*record.tags, *record.tags.values(), record.position, record.result):
        checked_text(text, "A tag")

    def notes(unchecked: list[Note]) -> list[Note]:
        return [checked_note(note) for note in unchecked]

    def copy(line: Line, depth: int) -> Line:
        if depth > MAX_DEPTH:
            raise Invalid(f"Variations may be nested {MAX_DEPTH} deep, and no more.")
        return [
            Ply(
                ply.step,
                ply.id,
                ply.glyph,
                notes(ply.notes) if ply.notes else [],
                [copy(other, depth + 1) for other in ply.variations] if ply.variations else [],
            )
            for ply in line
        ]

    record = replace(
        record,
        slug=game.slug,
        rules=dict(game.options),
        line=copy(record.line, 0),
        start_notes=notes(record.start_notes),
        record_notes=notes(record.record_notes),
        detached_notes=notes(record.detached_notes),
    )
    plies = list(record.plies())
    if len(plies) > MAX_STEPS:
        raise Invalid(f"The record has {len(plies):,} steps, and the limit is {MAX_STEPS:,}.")
    if any(ply.glyph and ply.glyph not in GLYPHS for ply in plies):
        raise Invalid(f"A glyph is one of {' '.join(GLYPHS)}.")
    checked_text(" ".join(ply.step for ply in plies), "A step")
    return record


def new_draft(record: Record) -> Draft:
    record = checked_copy(record)
    # Ids that it has are another record's, as when it continues that one.
    for ply in record.plies():
        ply.id = ""
    return draft(record, name_new_plies(record, 1))


def name_new_plies(record: Record, next_ply: int) -> int:
    return carry_ids(Record(record.slug), record, next_ply)


def draft(record: Record, next_ply: int) -> Draft:
    """`record` is a checked copy whose plies have their ids."""
    replay = Replay(record)
    game, last, tags = replay.game, replay.last_good.position, record.tags
    players = {side: tags.get(side, "") for side in game.players}
    others = [value for name, value in tags.items() if name not in ("Title", *players)]
    origin = tags.get("Origin", "").lower()
    notes = list(placed_notes(record))
    title = record.title
    nodes = replay.main_line + [node for node in replay.nodes if node.depth]
    return Draft(
        slug=record.slug,
        tree=write_tree(record),
        columns={
            "next_ply": next_ply,
            "slug": record.slug,
            "rules": write_options(record.rules),
            "title": title,
            "players": to_json(players),
            "date": tags.get("Date", ""),
            "result": record.result,
            "origin": origin if origin in ORIGINS else UNKNOWN,
            "step_count": len(record.line),
            "last_position": "" if last is None else game.write_position(last),
            "note_count": len(notes),
            "fingerprint": fingerprint(record),
        },
        words=(title, " · ".join(filter(None, players.values())), " · ".join([game.name, *others])),
        places={node.ply.id: place_of(game, node) for node in nodes},
        notes=notes,
    )
