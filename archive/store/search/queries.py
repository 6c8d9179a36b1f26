"""Whatever someone types, as a full-text query that cannot fail."""

import re

from archive.records.text.decoding import storable

MAX_TERMS = 24
MAX_QUERY = 1000

_TERM = re.compile(r'["“]([^"“”]*)["”]|([^\s"“”]+)')
_LETTER = re.compile(r"[^\W_]")


def match_query(text: str) -> str:
    """Every word, or "quoted phrase", must be there; `vass*` is a prefix. Empty if no words."""
    terms = (phrase or word for phrase, word in _TERM.findall(storable(text[:MAX_QUERY])))
    wanted = [term for term in dict.fromkeys(terms) if _LETTER.search(term)][:MAX_TERMS]
    return " ".join(f'"{term}"' + "*" * term.endswith("*") for term in wanted)
