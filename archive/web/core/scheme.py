"""Whether the reader came by HTTPS, which only a proxy in front of this server can speak."""

from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask
from werkzeug.wrappers import Request

from archive.web.settings import Settings, host_name, is_loopback


def install(app: Flask) -> None:
    site, settings = app.wsgi_app, app.config["SETTINGS"]

    def with_scheme(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if _came_by_tls(Request(environ, populate_request=False), settings):
            environ["wsgi.url_scheme"] = "https"
        return site(environ, start_response)

    app.wsgi_app = with_scheme  # type: ignore[method-assign]


def _came_by_tls(request: Request, settings: Settings) -> bool:
    """A proxy that does not say is taken to use TLS. A false claim misleads only its maker."""
    if said := request.headers.get("X-Forwarded-Proto"):
        return said.lower().startswith("https")
    is_proxied = is_loopback(settings.host) or "X-Forwarded-For" in request.headers
    return is_proxied and settings.is_public_host(host_name(request.headers.get("Host", "")))
