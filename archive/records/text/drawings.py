"""Arrows and marked spots as one line of words, `Gd3d2 Rd2`, for typing them into a form."""

from collections.abc import Iterable

from archive.engine.words import quoted
from archive.records.model import Drawing
from archive.records.problems import EditError
from archive.records.text.comments import read_command, write_drawing


def read_drawings(text: str) -> list[Drawing]:
    drawings = []
    for word in text.replace(",", " ").split():
        if not (found := read_command("cal", word) or read_command("csl", word)):
            raise EditError(
                f"{quoted(word)} is no arrow or mark. Write G, R, B or Y for its colour, "
                "then two squares for an arrow (Gd3d2) or one for a mark (Rd2)."
            )
        drawings += found
    return drawings


def write_drawings(drawings: Iterable[Drawing]) -> str:
    return " ".join(map(write_drawing, drawings))
