"""Compares copies of a page, whose lines can differ with the layout and the revision."""

import hashlib
from collections.abc import Iterable, Sequence
from unicodedata import normalize

from archive.journal.model import Day


def line_hash(text: str) -> str:
    """What `pages.toml` keeps of a line, since its text is not ours to publish."""
    return hashlib.sha256(_plain(text).encode()).hexdigest()[:12]


def has_cited_lines(day: Day, lines: Sequence[str], numbers: Iterable[int]) -> bool:
    """Whether a copy has, at each of these line numbers, the very line that we cited there."""
    known = min(len(lines), len(day.line_hashes))
    return all(
        1 <= n <= known and line_hash(lines[n - 1]) == day.line_hashes[n - 1] for n in numbers
    )


def locate(quoted_lines: Sequence[str], new_lines: Sequence[str], old_start: int) -> int | None:
    """The number of the line at which a quotation starts in a newer copy.

    Only the exact text counts. None if it is gone, or if it has left `old_start` and is now in
    several places.
    """
    quoted, lines = list(map(_plain, quoted_lines)), list(map(_plain, new_lines))
    if not quoted:
        return None
    starts = [i + 1 for i in range(len(lines)) if lines[i : i + len(quoted)] == quoted]
    if old_start in starts:
        return old_start
    return starts[0] if len(starts) == 1 else None


def _plain(text: str) -> str:
    """Without the differences that cannot be seen: spacing, and how an accent is encoded."""
    return normalize("NFC", " ".join(text.split()))
