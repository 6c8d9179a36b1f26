"""The catalogue of designs, and a page for each."""

from flask import Blueprint, render_template, request

from archive.analysis.bundled_runs import load_evidence
from archive.journal import Kind, Status, load_catalogue
from archive.web.board.diagrams import draw_diagram, draw_start
from archive.web.core.access import can_read_diary
from archive.web.core.database import store
from archive.web.core.request_helpers import one_of
from archive.web.designs.charts import charts_of
from archive.web.designs.cited_lines import CitedLines
from archive.web.designs.lineage import family_tree
from archive.web.designs.rulebook import chapters, comparisons, find_design, later_changes

blueprint = Blueprint("designs", __name__, url_prefix="/games")
blueprint.add_app_template_global(draw_diagram)
blueprint.add_app_template_global(draw_start)

RECORDS_SHOWN = 8


@blueprint.get("")
def browse() -> str:
    choices = _choices()
    chosen = {name: one_of(name, request.args.get(name, ""), choices[name]) for name in choices}
    designs = load_catalogue().browse(
        designer=chosen["designer"],
        kind=chosen["kind"],
        year=int(chosen["year"] or 0),
        status=chosen["status"],
    )
    return render_template("designs/list.html", designs=designs, choices=choices, chosen=chosen)


@blueprint.get("/<slug>")
def show(slug: str) -> str:
    catalogue, design = load_catalogue(), find_design(slug)
    evidence = load_evidence(slug)
    return render_template(
        "designs/design.html",
        design=design,
        chapters=chapters(design),
        later_changes=later_changes(design),
        comparisons=comparisons(design),
        cited=CitedLines(design, store().pages.find) if can_read_diary() else None,
        notes=store().notes.for_design(slug),
        tree=family_tree(catalogue.lineage(slug)),
        evidence=evidence,
        charts=evidence and charts_of(evidence),
        records=store().records.browse(game=slug, size=RECORDS_SHOWN),
        samples=store().records.browse(game=slug, bundled=True, size=1).items,
    )


def _choices() -> dict[str, dict[str, str]]:
    """Each filter's values, with their names."""
    catalogue = load_catalogue()
    years = sorted({str(year) for design in catalogue.designs.values() for year in design.years})
    return {
        "designer": {person.slug: person.name for person in catalogue.designers},
        "kind": {kind: kind.capitalize() for kind in Kind if catalogue.browse(kind=kind)},
        "year": {year: year for year in years},
        "status": {status: status.capitalize() for status in Status},
    }
