"""Scripts and styles are linked by version, so that a browser need never ask for one twice."""

from pathlib import Path
from zlib import crc32

from flask import Flask, Response, request

A_YEAR = 365 * 24 * 60 * 60


def install(app: Flask) -> None:
    if app.config["SETTINGS"].frozen:
        return
    folder = Path(str(app.static_folder))
    versions = {
        file.relative_to(folder).as_posix(): f"{crc32(file.read_bytes()):x}"
        for file in folder.glob("*/*")
    }

    @app.url_defaults
    def add_version(endpoint: str, values: dict[str, str]) -> None:
        if endpoint == "static":
            values["v"] = versions[values["filename"]]

    @app.after_request
    def allow_keeping(response: Response) -> Response:
        if request.endpoint == "static" and response.status_code == 200 and "v" in request.args:
            response.headers["Cache-Control"] = f"public, max-age={A_YEAR}, immutable"
        return response
