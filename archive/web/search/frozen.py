"""The static site's search: one page that holds every text, and a script that narrows it."""

from itertools import groupby

from flask import Blueprint, abort, render_template

from archive.store.search.words import index_columns
from archive.web.core.access import can_read_diary
from archive.web.core.database import store
from archive.web.search import results
from archive.web.settings import settings

blueprint = Blueprint("frozen_search", __name__)


@blueprint.get("/find")
def show() -> str:
    if not settings().frozen:
        abort(404)
    hits = store().search.everything(diary=can_read_diary())
    return render_template(
        "search/frozen.html",
        groups=groupby(hits, lambda hit: hit.kind),
        headings=results.HEADINGS,
        hit_link=results.hit_link,
        other_forms=_other_forms,
    )


def _other_forms(text: str) -> str:
    """The words that the script could not find in the text as it stands: `lukasz`, `qed`."""
    words, lowered = " ".join(index_columns(text, stemmed=False)).split(), text.lower()
    return " ".join(word for word in dict.fromkeys(words) if word not in lowered)
