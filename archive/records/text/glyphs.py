"""The marks that follow a step: our six glyphs, and the verdicts that chess programs also write."""

from archive.records.model import GLYPHS

GLYPH_NAMES = (
    {glyph: glyph for glyph in GLYPHS}
    | {f"${number}": glyph for number, glyph in enumerate(GLYPHS, 1)}
    | {"‼": "!!", "⁇": "??", "⁉": "!?", "⁈": "?!"}
)
_VERDICTS = {
    "$0": "",
    "$7 $8 □": "A forced move.",
    "$10 $11 $12 =": "The position is level.",
    "$13 ∞": "The position is unclear.",
    "$14 ⩲ += +/=": "{first} is slightly better.",
    "$15 ⩱ =+ =/+": "{second} is slightly better.",
    "$16 ± +/-": "{first} is better.",
    "$17 ∓ -/+": "{second} is better.",
    "$18 $20 +-": "{first} is winning.",
    "$19 $21 -+": "{second} is winning.",
}
_BY_SIGN = {sign: words for signs, words in _VERDICTS.items() for sign in signs.split()}
VERDICT_SIGNS = "□∞⩲⩱±∓"
VERDICT_PATTERN = rf"[{VERDICT_SIGNS}]|(?:\+/?[-=]|[-=]/?\+|=)(?![^\s)])"


def verdict(sign: str, players: tuple[str, ...]) -> str | None:
    """In words, for a note. A number that we do not know stays as it is."""
    if sign in _BY_SIGN:
        return _BY_SIGN[sign].format(first=players[0], second=players[-1])
    return sign if sign[0] == "$" else None
