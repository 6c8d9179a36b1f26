"""The list of records."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from archive.games import find_game
from archive.records.model import ORIGINS
from archive.store import UNKNOWN
from archive.web.core.database import store
from archive.web.core.guards import require_editor
from archive.web.core.request_helpers import number, one_of

blueprint = Blueprint("records", __name__, url_prefix="/records")

PAGE_SIZE = 20


@blueprint.get("")
def browse() -> ResponseReturnValue:
    filters = {name: request.args.get(name, "") for name in ("game", "player", "result", "origin")}
    if filters["game"]:
        filters["game"] = find_game(filters["game"]).slug
    origins = (*ORIGINS, UNKNOWN)
    one_of("origin", filters["origin"], origins)
    page = number("page", 1, least=1)
    records = store().records.browse(**filters, bundled=None, page=page, size=PAGE_SIZE)
    return render_template("records/list.html", records=records, filters=filters, origins=origins)


@blueprint.get("/deleted")
def deleted() -> ResponseReturnValue:
    require_editor()
    records = store().records.deleted(page=number("page", 1, least=1), size=PAGE_SIZE)
    return render_template("records/deleted.html", records=records)
