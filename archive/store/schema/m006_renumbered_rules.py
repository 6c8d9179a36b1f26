"""Thirteen designs' short rules gave way to full ones, with other numbers. Their notes follow.

A note goes to the one rule that says what its own did, which names the old id as `formerly`.
Where an old rule was dropped or divided, its notes are detached, under words that no rule will ever
have as its id, since only their authors know which part they meant.
"""

from archive.journal import load_catalogue
from archive.store.database import Database

# The titles of each design's rules 1, 2, 3... in the first release.
FIRST_RULES = {
    "elections": "The pack; A turn; Winning a line; Scoring; Winning",
    "equal": "The deal; The equation; Scoring; Zeros",
    "field-of-action": "Board and pieces; Moving; Capturing; Winning; Warning",
    "footprints": "The board; The start; A turn; Scoring",
    "hold-that-line": "The first line; A turn; No meeting; Losing",
    "numbered-loa": "Setting up; Lines apart; Pieces left over; Moving; Winning; Warning",
    "rolling-cubes": "The start; Moving; Capturing; Which colour wins; Winning",
    "star": "A turn; Where not to place; Removing; Pinned pieces; Winning; Board and order",
    "sudden-death": "The board; The start; Moving; Winning; Repetition",
    "three": "Laying picks; Sending back; Winning; Running out",
    "topography": "Laying dominoes; Winning; Steps",
    "torus": "The board; Moving; Winning",
    "what-four": "The boxes; Joining; One path; Winning",
}


def migrate(db: Database) -> None:
    for note in db.rows("SELECT key, slug, clause FROM notes WHERE kind = 'clause'"):
        slug, old = note["slug"], note["clause"]
        design = load_catalogue().designs.get(slug)
        if slug not in FIRST_RULES or (design and not design.playable):
            continue
        heirs = [each.id for each in (design.clauses if design else ()) if old in each.formerly]
        if len(heirs) == 1:
            db.update("notes", note["key"], {"clause": heirs[0], "state": "exact"})
        else:
            db.update("notes", note["key"], {"clause": _in_words(slug, old), "state": "detached"})


def _in_words(slug: str, old: str) -> str:
    titles = {str(n): title for n, title in enumerate(FIRST_RULES[slug].split("; "), 1)}
    return f"{old} of the first release" + (f" (“{titles[old]}”)" if old in titles else "")
