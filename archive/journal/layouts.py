"""Tells the Sackson Portal's layouts apart, and parts a page's body from what surrounds it."""

import re
from dataclasses import dataclass
from itertools import pairwise

from archive.journal.dating import DAY_COUNT, TITLE
from archive.journal.page import PageError

NOT_A_PAGE = (
    "This is not a diary page. Copy the whole of one page's transcription from the Sackson "
    "Portal, with its title or its date header."
)
COMPARISON = re.compile(r"^(?:Compare revisions:|[| ]*Line \d+:[| \n]*Line \d+:)", re.MULTILINE)
_TITLE_LINE = re.compile(
    rf"(?:Notes for |Original title: |Revision: )?({TITLE.pattern})(?:: Page #\d+)?", TITLE.flags
)
_REVISION = "Revision as of "
_LABELS = frozenset({
    "Title", "Rights", "Type", "Creator", "Date", "Format", "Language", "Source", "Coverage",
    "Rights Statement", "Item sets", "Full Metadata",
})  # fmt: skip
_SITE_TEXT = "[No notes yet.]"
_UNPRINTABLE = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f\u200b\ufeff\ud800-\udfff]")


@dataclass(frozen=True)
class Parts:
    title: str
    metadata: dict[str, str]
    body: str  # Still with its markup.
    labelled: bool  # Whether the portal's own label stood before the body.


def tidy(text: str) -> str:
    """Without padding, empty lines, or characters that cannot be shown or stored."""
    lines = (" ".join(line.split()) for line in _UNPRINTABLE.sub("", text).splitlines())
    return "\n".join(filter(None, lines))


def split(text: str) -> Parts:
    """Takes tidy text."""
    if COMPARISON.search(text):
        raise PageError(
            "This is a comparison of revisions, which holds only the lines that changed. "
            "Copy the page itself."
        )
    lines = text.split("\n")
    label_end = _after_label(lines)
    start = label_end or _after_titles(lines)
    head, body = lines[:start], lines[start:]
    titles = [match[1] for line in head if (match := _TITLE_LINE.fullmatch(line))]
    if len(set(titles)) > 1:  # A list of items.
        raise PageError(NOT_A_PAGE)
    later = {match[1] for line in body if (match := _TITLE_LINE.fullmatch(line))} - set(titles)
    if label_end and later:
        raise PageError(
            f"This holds more than one page: {min(later)} follows the first. "
            "Paste them one at a time, or save each in a file of its own."
        )
    for opener in ("-", "English"):
        if body[:1] == [opener]:
            del body[0]
    whole = "\n".join(body).removesuffix(_SITE_TEXT).strip()
    return Parts(titles[0] if titles else "", _metadata(head), _undoubled(whole), bool(label_end))


def _after_label(lines: list[str]) -> int:
    for number, (before, line) in enumerate(pairwise(["", *lines]), 1):
        if line.lower() == "transcription" or "Wikitext HTML" in (line, f"{before} {line}"):
            return number
    return 0


def _after_titles(lines: list[str]) -> int:
    for number, line in enumerate(lines):
        if not (_TITLE_LINE.fullmatch(line) or line.startswith(_REVISION)):
            return number
    return len(lines)


def _metadata(head: list[str]) -> dict[str, str]:
    lines = [line for line in head[:-1] if line != "-"]
    metadata = {
        label: value
        for label, value in pairwise(lines)
        if label in _LABELS - {"Full Metadata"} and value not in _LABELS
    }
    for line in head:
        if line.startswith(_REVISION):
            metadata["Revision"] = line.removeprefix(_REVISION)
    return metadata


def _undoubled(body: str) -> str:
    """Drops a second copy, which restarts within the header and may stop short."""
    count = DAY_COUNT.search(body)
    if not count:
        return body
    second_line = body.find("\n", 0, count.start()) + 1
    for start in (0, second_line, count.start()):
        restart = body.find(body[start : count.end()], count.end())
        if restart > 0 and body[start:restart].startswith(body[restart:]):
            return body[:restart].strip()
    return body
