"""LINES OF ACTION as PlayStrategy writes it in PGN: its variants, its FEN and its short moves."""

import re

from archive.engine import AnyGame, IllegalStep, Position, UnreadableStep
from archive.engine.words import listed, quoted
from archive.records.problems import Unreadable

GAME = "lines-of-action"
# There Black starts, and a move that joins up both sides is a draw.
RULES = {"colours": "modern", "both": "draw"}
# Its own start, which its FEN gives, is all that sets this variant apart.
_VARIANTS = ("linesofaction", "scrambledeggs")
_SHORT_MOVE = re.compile(r"L([a-h]?)([1-8]?)x?([a-h][1-8])")
_FEN = re.compile(r"((?:[Ll1-8]{1,8}/){7}[Ll1-8]{1,8})(?:\s+([wb])(?:\s.*)?)?")


def is_variant(name: str) -> bool:
    return re.sub(r"[^a-z]", "", name.lower()) in _VARIANTS


def read_fen(game: AnyGame, fen: str) -> str:
    """As a Position tag has it. `L` and `w` are the first player's."""
    match = _FEN.fullmatch(fen.strip())
    ranks = re.sub(r"\d", lambda gap: "." * int(gap[0]), match[1]).split("/") if match else []
    if not match or any(len(rank) != 8 for rank in ranks):
        raise Unreadable(
            f"The FEN {quoted(fen)} is not eight ranks of eight squares, with L and l."
        )
    pieces = [
        f"{file}{8 - row}={game.players[letter == 'l'][0]}"
        for row, rank in enumerate(ranks)
        for file, letter in zip("abcdefgh", rank, strict=True)
        if letter != "."
    ]
    return " ".join([f"turn={game.players[match[2] == 'b']}", *pieces])


def in_full(game: AnyGame, position: Position, word: str) -> str:
    """The step that `Lbb3` means. Any other word is given back."""
    if game.slug != GAME or not (match := _SHORT_MOVE.fullmatch(word)):
        return word
    file, rank, target = match.groups()
    meant = re.compile(f"{file or '.'}{rank or '.'}.{target}")
    steps = sorted(filter(meant.fullmatch, game.legal_steps(position)))
    if len(steps) > 1:
        raise UnreadableStep(f"{quoted(word)} could be {listed(steps, 'or')}")
    if not steps:
        reason = f"{game.mover_name(position)} has no such move to {target}"
        raise IllegalStep(word, reason, "2")
    return steps[0]
