"""The app factory."""

import pkgutil
import secrets
from importlib import import_module

from flask import Flask
from jinja2 import StrictUndefined

from archive import bundled
from archive.engine import write_options
from archive.engine.words import counted, listed
from archive.games import all_games, load_game
from archive.journal import load_catalogue, long_date
from archive.records.drawings import write_drawings
from archive.records.model import BRUSHES, GLYPHS, MAX_BYTES
from archive.store import prepare
from archive.web import (
    access,
    assets,
    database,
    drawing,
    errors,
    guards,
    navigation,
    recent,
    targets,
    text,
    views,
)
from archive.web.settings import Settings


def create_app(settings: Settings) -> Flask:
    """The site for one data folder, whose database is made or brought up to date first."""
    prepare(settings.data)
    app = Flask(__name__, template_folder=bundled.TEMPLATES)
    app.config.update(
        SETTINGS=settings,
        MAX_CONTENT_LENGTH=MAX_BYTES,
        MAX_FORM_MEMORY_SIZE=MAX_BYTES,
        # Sign-ins last until the server stops, so there is no key to keep safe.
        SECRET_KEY=secrets.token_bytes(32),
        SESSION_COOKIE_NAME="sackson_archive",
        SESSION_COOKIE_SAMESITE="Lax",
    )
    _prepare_templates(app, settings)
    for part in (assets, database, recent, guards, errors):
        part.install(app)
    for found in pkgutil.iter_modules(views.__path__):
        app.register_blueprint(import_module(f"{views.__name__}.{found.name}").blueprint)
    return app


def _prepare_templates(app: Flask, settings: Settings) -> None:
    app.jinja_options = {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    app.jinja_env.globals.update(
        catalogue=load_catalogue(),
        frozen=settings.frozen,
        has_password=bool(settings.editor_password),
        can_write=access.can_write,
        can_read_diary=access.can_read_diary,
        board_of=drawing.board_of,
        draw_board=drawing.draw_board,
        thumbnail=drawing.thumbnail,
        games=all_games(),
        game_names=[(slug, game.name) for slug, game in all_games().items()],
        load_game=load_game,
        brushes=BRUSHES,
        glyphs=GLYPHS,
        this_page=navigation.this_page,
        target_url=targets.target_url,
        target_words=targets.target_words,
    )
    app.jinja_env.filters.update(
        counted=counted,
        drawings_text=write_drawings,
        listed=listed,
        options_text=write_options,
        zip=zip,
        linked=text.linked,
        long_date=long_date,
        moment=text.moment,
        record_date=text.record_date,
    )
