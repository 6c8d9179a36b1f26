"""The API for searching everything."""

from flask.typing import ResponseReturnValue

from archive.store import SEARCH_KINDS, Hit
from archive.web.api import api_blueprint, parsing, serializers
from archive.web.core.access import can_read_diary
from archive.web.core.database import store

blueprint = api_blueprint("api_search", __name__)


@blueprint.get("/search")
def search() -> ResponseReturnValue:
    kind = parsing.choice("kind", SEARCH_KINDS)
    groups = store().search.find(
        parsing.word("q"), kind=kind, diary=can_read_diary(), **parsing.paging()
    )
    return {
        "results": {name: serializers.paged("hits", hits, _hit) for name, hits in groups.items()}
    }


def _hit(hit: Hit) -> serializers.Json:
    return {
        "key": hit.key,
        "title": hit.title,
        "snippet": [span._asdict() for span in hit.snippet],
        "note": serializers.note(hit.note) if hit.note else None,
    }
