"""A transcription of one diary page, once read."""

import datetime as dt
from collections.abc import Mapping
from dataclasses import dataclass


class PageError(ValueError):
    """The text is not a diary page that can be read. The message says why, for the reader."""


@dataclass(frozen=True)
class DiaryLine:
    number: int  # The date header is line 1.
    text: str
    day: dt.date  # Not the page's date, from a continuation mark onwards.
    struck: frozenset[int] = frozenset()  # Offsets into `text` of what the markup crosses out.
    underlined: frozenset[int] = frozenset()


@dataclass(frozen=True)
class Page:
    date: dt.date
    lines: tuple[DiaryLine, ...]
    title: str  # The scan's name. Empty if the copy has none.
    metadata: Mapping[str, str]  # By the portal's own labels.
    warnings: tuple[str, ...] = ()

    @property
    def texts(self) -> tuple[str, ...]:
        return tuple(line.text for line in self.lines)

    @property
    def text(self) -> str:
        return "\n".join(self.texts)

    @property
    def rights(self) -> str:
        """Empty if the copy does not say."""
        return self.metadata.get("Rights") or self.metadata.get("Rights Statement", "")
