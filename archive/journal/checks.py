"""What must hold across the catalogue's files. Each function yields the problems it finds."""

import datetime as dt
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator

from archive.journal.catalogue import Catalogue
from archive.journal.model import ChangeKind, Design, Fact, Source, Standing, Status


def repeats(what: str, keys: Iterable[Hashable]) -> Iterator[str]:
    return (f"{what} '{key}' is there twice" for key, n in Counter(keys).items() if n > 1)


def unknown(what: str, keys: Iterable[str], known: Iterable[str]) -> Iterator[str]:
    return (f"there is no {what} '{key}'" for key in sorted(set(keys) - set(known)))


def fact_problems(facts: Iterable[Fact], catalogue: Catalogue) -> Iterator[str]:
    for fact in facts:
        if fact.source:
            yield from _source_problems(fact.source, catalogue)
        elif fact.standing in (Standing.PUBLISHED, Standing.SECOND_HAND):
            yield f"'{fact.text}' is {fact.standing}, so it needs a source"


def day_problems(catalogue: Catalogue) -> Iterator[str]:
    for date, day in catalogue.days.items():
        if day.portal_path and not day.portal_path.startswith("/"):
            yield f"the portal path of {date} must begin with '/'"
        if not day.read and not catalogue.events_on(date):
            yield f"the page of {date} was not read, and no entry belongs to that day"


def design_problems(design: Design, catalogue: Catalogue) -> Iterator[str]:
    people = [*design.designers, *(slug for entry in design.history for slug in entry.people)]
    yield from unknown("person", people, catalogue.people)
    others = catalogue.designs.keys() - {design.slug}
    yield from unknown("other design", (r.design for r in design.relations), others)
    yield from _history_problems(design, catalogue)
    yield from _rule_problems(design, catalogue)
    yield from _version_problems(design, catalogue)
    yield from fact_problems(design.publications + design.remarks, catalogue)
    for gap in design.missing:
        if gap.page:
            yield from _page_problems(gap.page, catalogue)


def descent_problems(design: Design, catalogue: Catalogue) -> Iterator[str]:
    """Call only once every relation is known to point at a design."""
    descendants = catalogue.descendants(design.slug)
    for ancestor in catalogue.ancestors(design.slug):
        if ancestor in descendants:
            yield f"'{ancestor.slug}' is both its ancestor and its descendant"


def _history_problems(design: Design, catalogue: Catalogue) -> Iterator[str]:
    dates = [entry.day for entry in design.history]
    if dates != sorted(dates):
        yield "the history is not in date order"
    if not design.days:
        yield "the history has no entry on a day in pages.toml"
    for entry in design.history:
        if entry.in_sample and entry.day not in catalogue.days:
            yield f"{entry.day} is not in pages.toml; an entry from another page needs a url"
        yield from _source_problems(entry.source, catalogue)
        yield from fact_problems(entry.notes, catalogue)


def _rule_problems(design: Design, catalogue: Catalogue) -> Iterator[str]:
    yield from repeats("clause", (clause.id for clause in design.clauses))
    if bool(design.clauses) == (design.status is Status.MENTIONED):
        yield "a design has clauses unless its status is 'mentioned', and then it has none"
    if design.playable and not design.notation:
        yield "a playable design needs its notation"
    for clause in design.clauses:
        yield from fact_problems(clause.parts, catalogue)
        if Standing.SECOND_HAND in clause.standings:
            yield f"clause {clause.id} cannot be second-hand"
        if any(part.standing is Standing.STATED and not part.source for part in clause.parts):
            yield f"clause {clause.id} has a stated part with no source"


def _version_problems(design: Design, catalogue: Catalogue) -> Iterator[str]:
    yield from repeats("version", (version.id for version in design.versions))
    before: tuple[str, ...] = ()
    for version in design.versions:
        yield from _page_problems(version.day, catalogue)
        yield from fact_problems(version.notes, catalogue)
        yield from unknown("clause", version.clauses, (clause.id for clause in design.clauses))
        replaced = {o for c in version.changes if c.kind is ChangeKind.REPLACES for o in c.old}
        expected = set(before) - replaced | {change.new for change in version.changes}
        if before and expected != set(version.clauses):
            yield f"the changes of version {version.id} do not lead to its clauses"
        for change in version.changes:
            yield from unknown("earlier clause", change.old, before)
        before = version.clauses


def _source_problems(source: Source, catalogue: Catalogue) -> Iterator[str]:
    if bool(source.day) == bool(source.work):
        yield "a source has either a day or a work"
    if source.url and not source.url.startswith(("https://", "http://")):
        yield f"'{source.url}' is not a web address"
    if source.day:
        yield from _page_problems(source.day, catalogue)
    day = catalogue.days.get(source.day) if source.day else None
    known_lines = len(day.line_hashes) if day else 0
    if any(cited.last > known_lines for cited in source.lines):
        yield f"'{source}' cites lines beyond the {known_lines} that pages.toml has for it"


def _page_problems(date: dt.date, catalogue: Catalogue) -> Iterator[str]:
    if date not in catalogue.days or not catalogue.days[date].read:
        yield f"{date} is not a page that pages.toml marks as read"
