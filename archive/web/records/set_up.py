"""Setting up a position by clicking, to start a record from it. The form holds all the state."""

from collections.abc import Mapping
from functools import lru_cache

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from archive.engine import AnyGame, BadOption, BadPosition, Fields, Kit, Position, write_options
from archive.games import load_game
from archive.records.edit.entry import Entry
from archive.web.board import drawing

blueprint = Blueprint("positions", __name__, url_prefix="/positions")

# What a click does, besides putting down one of the game's tokens.
LIFT = "lift"


@blueprint.get("/new")
def set_up() -> ResponseReturnValue:
    form, problem = request.args, ""
    if not form.get("game"):
        abort(400, "Choose a game first, on the page for entering one.")
    try:
        game = load_game(form["game"], form.get("rules") or Entry.from_form(form).rules)
    except BadOption as error:
        game, problem = load_game(form["game"]), str(error)
    shown = form.get("shown", game.write_position(game.start()))
    try:
        position = game.draft_position(_edited(game, form, shown))
    except BadPosition as error:
        position, problem = game.draft_position(shown), str(error)
    text, unplayable = game.write_position(position), _why_unplayable(game, position)
    if form.get("action") == "begin" and not (problem or unplayable):
        rules = write_options(game.options)
        return redirect(url_for("entry.begin", game=game.slug, rules=rules, position=text))
    return render_template(
        "records/set_up.html",
        game=game,
        position=position,
        text=text,
        typed=form.get("position", text) if problem else text,
        fields=Fields(text).unread,
        position_text=drawing.describe(game.pieces(position)),
        choices=[(spot, spot) for spot in _spots(game)],
        problem=problem,
        unplayable=unplayable,
        lift=LIFT,
    )


def _edited(game: AnyGame, form: Mapping[str, str], shown: str) -> str:
    """The position's text after whatever was done to the form, which was showing `shown`."""
    action, typed = form.get("action"), form.get("position", shown)
    if action in ("clear", "usual"):
        return "" if action == "clear" else game.write_position(game.start())
    fields = Fields(typed).unread
    if typed == shown:
        for name in ("turn", *game.kit.extras):
            fields[name] = "".join(form.get(f"field.{name}", fields.get(name, "")).split())
    if action == "step" and form.get("step") in _spots(game):
        _click(game.kit, fields, form["step"], form.get("tool", LIFT))
    return write_options({name: value for name, value in fields.items() if value})


def _click(kit: Kit, fields: dict[str, str], spot: str, tool: str) -> None:
    """A token goes on top. On a full spot it takes the top one's place, or lifts its like."""

    def stack(name: str) -> list[str]:
        return list(filter(None, fields.get(name, "").split(",")))

    tokens = stack(spot)
    if tool == LIFT or (tokens[-1:] == [tool] and (len(tokens) == kit.height or kit.unique)):
        fields[spot] = ",".join(tokens[:-1])
        return
    if kit.unique:
        for name in fields:
            fields[name] = ",".join(token for token in stack(name) if token != tool)
    fields[spot] = ",".join([*stack(spot)[: kit.height - 1], tool])


@lru_cache(maxsize=64)
def _spots(game: AnyGame) -> list[str]:
    """The cells that a token can be put on, which a scoring row or a tray is not."""

    def takes(spot: str, token: str) -> bool:
        try:
            game.draft_position(f"{spot}={token}")
        except BadPosition:
            return False
        return True

    tokens = game.kit.tokens
    return [spot for spot in drawing.spots(game) if any(takes(spot, token) for token in tokens)]


def _why_unplayable(game: AnyGame, position: Position) -> str:
    try:
        game.verify(position)
    except BadPosition as error:
        return str(error)
    return ""
