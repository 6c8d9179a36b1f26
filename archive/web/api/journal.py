"""The API for the sources: the games and their rules, diary pages, and search over everything."""

from flask import Response, abort, request
from flask.typing import ResponseReturnValue

from archive.engine import Option
from archive.engine.words import quoted, suggestion
from archive.games import all_games, load_game
from archive.journal import CREDIT, Clause, Design, Fact, load_catalogue
from archive.store import SEARCH_KINDS, Hit
from archive.web.api import api_blueprint, parsing, serializers
from archive.web.core.access import can_read_diary
from archive.web.core.database import store
from archive.web.settings import settings

blueprint = api_blueprint("api_journal", __name__)


@blueprint.get("/games")
def games() -> ResponseReturnValue:
    every = parsing.flag("all")
    designs = load_catalogue().designs.values()
    return {"games": [_design(each) for each in designs if every or each.slug in all_games()]}


@blueprint.get("/games/<slug>")
def game(slug: str) -> ResponseReturnValue:
    designs = load_catalogue().designs
    if slug not in designs:
        abort(404, f"There is no game {quoted(slug)}. {suggestion(slug, all_games())}")
    return _design(designs[slug], parsing.word("rules")) | {
        "notation": designs[slug].notation,
        "clauses": list(map(_clause, designs[slug].clauses)),
        "notes": list(map(serializers.note, store().notes.for_design(slug))),
    }


@blueprint.get("/pages")
def pages() -> ResponseReturnValue:
    added = store().pages.browse()
    return {"pages": [each._asdict() | {"date": each.date.isoformat()} for each in added]}


@blueprint.post("/pages")
def add_page() -> ResponseReturnValue:
    added = store().pages.add(parsing.text_body(), name=parsing.word("name"))
    return added._asdict() | {"date": added.date.isoformat()}, 201


@blueprint.get("/pages/<day>")
def page(day: str) -> ResponseReturnValue:
    _require_reader()
    date = parsing.date(day)
    stored = store().pages.get(date, parsing.optional_number("copy"))
    return {
        "date": date.isoformat(),
        "copy": stored.copy,
        "copies": stored.copies,
        "title": stored.page.title,
        "metadata": dict(stored.page.metadata),
        "credit": CREDIT,
        "lines": [
            {"number": line.number, "text": line.text, "day": line.day.isoformat()}
            for line in stored.page.lines
        ],
        "text": stored.raw,
        "notes": list(map(serializers.note, store().notes.for_day(date))),
    }


@blueprint.post("/pages/<day>/scan")
def add_scan(day: str) -> ResponseReturnValue:
    return store().pages.add_scan(parsing.date(day), request.get_data())._asdict(), 201


@blueprint.get("/pages/<day>/scan")
def scan(day: str) -> ResponseReturnValue:
    _require_reader()
    image, media_type = store().pages.image(parsing.date(day), parsing.optional_number("number"))
    return Response(image, mimetype=media_type)


@blueprint.get("/search")
def search() -> ResponseReturnValue:
    kind = parsing.choice("kind", SEARCH_KINDS)
    groups = store().search.find(
        parsing.word("q"), kind=kind, diary=can_read_diary(), **parsing.paging()
    )
    return {
        "results": {name: serializers.paged("hits", hits, _hit) for name, hits in groups.items()}
    }


def _require_reader() -> None:
    if not can_read_diary():
        status = 401 if settings().editor_password else 403
        abort(status, "The diary's pages are The Strong's, so only editors can read them here.")


def _design(design: Design, rules: str = "") -> serializers.Json:
    shown: serializers.Json = {
        "slug": design.slug,
        "title": design.title,
        "summary": design.summary,
        "status": design.status,
        "url": f"/games/{design.slug}",
    }
    if design.slug not in all_games():
        return shown
    played = load_game(design.slug, rules)
    return shown | {
        "players": played.players,
        "options": list(map(_option, played.offers)),
        "rules": dict(played.options),
        "start": played.write_position(played.start()),
    }


def _option(option: Option) -> serializers.Json:
    return {
        "name": option.name,
        "label": option.label,
        "clause": option.clause,
        "default": option.default,
        "choices": dict(option.choices),
        "only_with": dict(option.only_with),
    }


def _clause(clause: Clause) -> serializers.Json:
    return {"id": clause.id, "title": clause.title, "parts": list(map(_fact, clause.parts))}


def _fact(fact: Fact) -> serializers.Json:
    source = str(fact.source) if fact.source else None
    return {"text": fact.text, "standing": fact.standing, "source": source}


def _hit(hit: Hit) -> serializers.Json:
    return {
        "key": hit.key,
        "title": hit.title,
        "snippet": [span._asdict() for span in hit.snippet],
        "note": serializers.note(hit.note) if hit.note else None,
    }
