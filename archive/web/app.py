"""The app factory."""

import secrets
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

from flask import Blueprint, Flask
from jinja2 import StrictUndefined
from werkzeug.local import LocalProxy

from archive import bundled
from archive.engine import write_options
from archive.engine.words import counted, listed
from archive.games import all_games, load_game
from archive.journal import long_date
from archive.records.model import BRUSHES, GLYPHS, MAX_BYTES
from archive.records.text.drawings import write_drawings
from archive.store import prepare
from archive.web.board import drawing, replay_cache
from archive.web.core import (
    access,
    assets,
    compression,
    database,
    errors,
    filters,
    guards,
    note_links,
    rationing,
    request_helpers,
    scheme,
)
from archive.web.core.catalogue import catalogue
from archive.web.core.quick_flask import QuickFlask
from archive.web.settings import Settings


def create_app(settings: Settings) -> Flask:
    """The site for one data folder, whose database is made or brought up to date first."""
    prepare(settings.data)
    app = QuickFlask(__name__, template_folder=bundled.TEMPLATES, static_folder=None)
    app.config.update(
        SETTINGS=settings,
        MAX_CONTENT_LENGTH=MAX_BYTES,
        MAX_FORM_MEMORY_SIZE=MAX_BYTES,
        # This cookie holds only the messages for the next page, so there is no key to keep.
        SECRET_KEY=secrets.token_bytes(32),
        SESSION_COOKIE_NAME="sackson_archive",
        SESSION_COOKIE_SAMESITE="Lax",
    )
    _prepare_templates(app, settings)
    for part in (scheme, compression, assets, database, replay_cache, guards, rationing, errors):
        part.install(app)
    for blueprint in _blueprints():
        app.register_blueprint(blueprint)
    return app


def _blueprints() -> Iterator[Blueprint]:
    """Any module in a feature's folder may have a `blueprint`, so there is no list to keep."""
    for file in sorted(Path(__file__).parent.glob("*/[a-z]*.py")):
        module = import_module(f"archive.web.{file.parent.name}.{file.stem}")
        if hasattr(module, "blueprint"):
            yield module.blueprint


def _prepare_templates(app: Flask, settings: Settings) -> None:
    app.jinja_options = app.jinja_options | {
        "undefined": StrictUndefined,
        "trim_blocks": True,
        "lstrip_blocks": True,
    }
    app.jinja_env.globals.update(
        catalogue=LocalProxy(catalogue),
        frozen=settings.frozen,
        needs_sign_in=access.needs_sign_in,
        editor_name=access.editor_name,
        sign_in_url=access.sign_in_url,
        can_write=access.can_write,
        can_read_diary=access.can_read_diary,
        board_of=drawing.board_of,
        draw_board=drawing.draw_board,
        games=all_games(),
        game_names=[(slug, game.name) for slug, game in all_games().items()],
        load_game=load_game,
        brushes=BRUSHES,
        glyphs=GLYPHS,
        this_page=request_helpers.this_page,
        target_url=note_links.target_url,
        target_words=note_links.target_words,
    )
    app.jinja_env.filters.update(
        counted=counted,
        drawings_text=write_drawings,
        listed=listed,
        options_text=write_options,
        zip=zip,
        linked=filters.linked,
        long_date=long_date,
        moment=filters.moment,
        record_date=filters.record_date,
    )
