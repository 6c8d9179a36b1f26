"""What a note must be, wherever it comes from."""

from collections.abc import Iterable
from dataclasses import replace

from archive.engine import AnyGame
from archive.records.model import BRUSHES, MAX_NOTE, Drawing, Note
from archive.store.columns import checked_author, checked_line, checked_text
from archive.store.errors import Invalid

MAX_DRAWINGS = 500


def checked_note(note: Note) -> Note:
    if len(note.drawings) > MAX_DRAWINGS:
        raise Invalid(f"A note may have {MAX_DRAWINGS} arrows and marks, and no more.")
    for brush, origin, target in note.drawings:
        if brush not in BRUSHES:
            raise Invalid(f"A drawing's colour is one of {', '.join(BRUSHES)}.")
        checked_line(origin + target, "A drawing")
    return replace(
        note,
        text=checked_text(note.text, "The note", MAX_NOTE),
        author=checked_author(note.author),
        created=checked_line(note.created, "The note's time"),
        updated=checked_line(note.updated, "The note's time"),
        editor=checked_author(note.editor),
        was_on=checked_text(note.was_on, "The note's step", MAX_NOTE),
    )


def written_note(text: str, author: str, drawings: Iterable[Drawing]) -> Note:
    """A note that someone has just written, as opposed to one read from a record."""
    drawn = tuple(dict.fromkeys(Drawing(*drawing) for drawing in drawings))
    note = checked_note(Note(text.strip(), author, drawings=drawn))
    if not note.text and not note.drawings:
        raise Invalid("A note needs some text, or an arrow or a mark.")
    return note


def check_drawn_on(game: AnyGame | None, drawings: tuple[Drawing, ...]) -> None:
    """`game` is None for a note that is on no record."""
    if not drawings:
        return
    if game is None:
        raise Invalid("Arrows and marks need a board, so they go on a step.")
    spots = {cell.spot for cell in game.board().cells if cell.spot}
    for _, origin, target in drawings:
        if origin not in spots or (target and target not in spots):
            missing = origin if origin not in spots else target
            raise Invalid(f"The board has no “{missing}” to draw on.")
