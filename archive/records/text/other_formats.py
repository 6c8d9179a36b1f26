"""Naming a file that holds no record that we can read, and saying what to do with it."""

import json
import re

_COPY = "Copy its moves as plain text, or save it as a .txt or .csv file."
# By how each begins.
_FORMATS = {
    r"\s*<(?i:!doctype html|html)": ("a web page", _COPY),
    r"\s*<\?xml": ("XML", _COPY),
    r"%PDF-": ("a PDF", _COPY),
    r"\{\\rtf": ("a rich-text document", _COPY),
    r"PK\x03\x04": ("a zip file, or a word processor's or spreadsheet's own file", _COPY),
    r"ÐÏ\x11à": ("a word processor's or spreadsheet's own file", _COPY),
    r"‰PNG|ÿØÿ|GIF8[79]a": (
        "a picture",
        "Type the moves that it shows. A scan of the diary is added on its day's page.",
    ),
    r"SQLite format 3": (
        "a database",
        "To restore a backup, put it in an empty data folder under the name archive.db.",
    ),
}
_ABSTRACT_PLAY = ("AbstractPlay's JSON", "Copy the moves from the game's page, and paste those.")


def refusal(text: str) -> str:
    """Empty unless the text is in a format that we know and do not read."""
    found = next((it for start, it in _FORMATS.items() if re.match(start, text)), None)
    if not found and _is_json(text):
        theirs = "abstractplay" in text.lower() or ('"header"' in text and '"moves"' in text)
        found = _ABSTRACT_PLAY if theirs else ("JSON", _COPY)
    return "This is {}, which cannot be read as a record. {}".format(*found) if found else ""


def _is_json(text: str) -> bool:
    """A record may open with a note or a tag, so its first brace or bracket does not tell."""
    try:
        return bool(re.match(r'\s*(?:\[\s*)?\{\s*"', text) and json.loads(text))
    except (ValueError, RecursionError):
        return False
