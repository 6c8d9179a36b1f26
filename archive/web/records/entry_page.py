"""The page on which a record is entered or corrected, and the buttons that change its text."""

import random
from urllib.parse import quote

from flask import abort, render_template, request

from archive.engine import CHANCE, read_options
from archive.records.edit.entry import Entry
from archive.records.text.reader import Problem, RecordError
from archive.web.board.panel import Panel
from archive.web.core import engine_jobs


def wants_to_save() -> bool:
    """Whether the button pressed was Save, and not one that only changes the form."""
    return request.form.get("action", "save") == "save" and "under" not in request.form


def acted_on(entry: Entry) -> Entry:
    """The entry after whichever button was pressed."""
    action, replay, end = request.form.get("action"), entry.replay, entry.end
    if rules := request.form.get("under"):
        return entry.under(read_options(rules))
    if action == "undo" and replay:
        try:
            return entry.undone()
        except RecordError:
            return entry
    if not replay or not end or entry.mover is None:
        return entry
    legal = replay.game.legal_steps(end.position)
    if action == "step":
        if request.form.get("step") not in legal:
            abort(422, "That step cannot be played here.")
        return entry.with_steps(request.form["step"])
    if action == "shuffle" and entry.mover == CHANCE:
        return entry.with_steps(random.choice(legal))
    if action == "reply" and entry.is_computer(entry.mover):
        return entry.with_steps(*engine_jobs.play_turn(replay, end))
    return entry


def render_entry(entry: Entry, problem: Problem | None = None, **more: object) -> str:
    """`problem` is one that only saving could find."""
    panel = Panel(entry.replay, entry.replay.last_good) if entry.replay else None
    to_choose = entry.mover is not None and not entry.is_computer(entry.mover)
    # The browser keeps the form under the address at which it was first opened.
    draft = request.form.get("drafts", "") or f"entry{quote(request.full_path)[:500]}"
    context = {"correcting": None, "conflict": None, "unsaved": None, "draft": draft} | more
    return render_template(
        "records/entry.html",
        entry=entry,
        problem=entry.problem or problem,
        dealing=entry.mover == CHANCE,
        panel=panel,
        choices=panel.choices if panel and to_choose else [],
        **context,
    )
