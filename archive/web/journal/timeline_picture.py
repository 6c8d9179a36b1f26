"""Lays out the timeline's picture: a lane a design, in groups, along one scale of days."""

import datetime as dt
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from archive.engine.words import listed
from archive.journal import Catalogue, Design, DiaryEntry, Link

WIDTH, LEFT, RIGHT = 1200, 250, 1105
LANE_HEIGHT = 25
MARK_SIZE = 12
# With fewer designs than this, a designer has no separate group.
LEAST_GROUP = 3


@dataclass(frozen=True)
class Scale:
    years: range

    def x(self, day: dt.date) -> float:
        start, end = dt.date(self.years.start, 1, 1), dt.date(self.years.stop, 1, 1)
        return round(LEFT + (RIGHT - LEFT) * ((day - start) / (end - start)), 1)

    @property
    def months(self) -> list[dt.date]:
        return [dt.date(year, month, 1) for year in self.years for month in range(1, 13)]


@dataclass(frozen=True)
class Mark:
    entry: DiaryEntry
    x: float
    y: float


@dataclass(frozen=True)
class Lane:
    design: Design
    top: float
    height: float
    marks: list[Mark]


@dataclass(frozen=True)
class Connector:
    link: Link
    path: str


@dataclass(frozen=True)
class Group:
    title: str
    lanes: list[Lane]
    branches: list[Connector]
    # Whether the title credits its designs to someone.
    credits: bool

    @property
    def height(self) -> float:
        return self.lanes[-1].top + self.lanes[-1].height


@dataclass(frozen=True)
class Timeline:
    scale: Scale
    groups: list[Group]
    width: int = WIDTH
    left: int = LEFT
    right: int = RIGHT


def lay_out(catalogue: Catalogue) -> Timeline:
    """Related designs come first and side by side, so that no link has far to go."""
    scale = Scale(range(min(catalogue.days).year, max(catalogue.days).year + 1))
    links = catalogue.links()
    families = _families(list(catalogue.designs.values()), links)
    related = {design.slug for family in families for design in family}
    rest = [design for design in catalogue.designs.values() if design.slug not in related]

    groups = [_group("Lineages and likenesses", families, scale, links)]
    for designers, count in Counter(d.designers for d in rest if d.designers).most_common():
        if count >= LEAST_GROUP:
            names = listed(catalogue.people[slug].name for slug in designers)
            theirs = [design for design in rest if design.designers == designers]
            rest = [design for design in rest if design.designers != designers]
            groups.append(_group(f"More by {names}", [theirs], scale, credits=True))
    groups.append(_group("The other designs", [rest], scale))
    return Timeline(scale, [group for group in groups if group.lanes])


def _families(designs: list[Design], links: list[Link]) -> list[list[Design]]:
    """Largest first. Each design comes under the one that it is from, and only once."""
    placed: set[str] = set()

    def line_of(design: Design) -> list[Design]:
        if design.slug in placed:
            return []
        placed.add(design.slug)
        children = (link.later for link in links if link.earlier is design)
        return [design, *(kin for child in children for kin in line_of(child))]

    founders = {link.earlier.slug for link in links} - {link.later.slug for link in links}
    families = [line_of(design) for design in designs if design.slug in founders]
    return sorted(families, key=len, reverse=True)


def _group(
    title: str,
    runs: list[list[Design]],
    scale: Scale,
    links: Sequence[Link] = (),
    *,
    credits: bool = False,
) -> Group:
    lanes: dict[str, Lane] = {}
    top = 0.0
    for run in runs:
        for design in run:
            lanes[design.slug] = lane = _lane(design, top, scale)
            top += lane.height
        top += LANE_HEIGHT / 2
    branches = [
        Connector(link, _path(lanes[link.earlier.slug], lanes[link.later.slug])) for link in links
    ]
    return Group(title, list(lanes.values()), branches, credits)


def _lane(design: Design, top: float, scale: Scale) -> Lane:
    """A mark that would cover another moves down, never along: its place is its date."""
    placed: list[tuple[DiaryEntry, float, int]] = []
    for entry in design.history:
        if entry.in_sample:
            x = scale.x(entry.day)
            taken = {row for _, other, row in placed if abs(x - other) < MARK_SIZE}
            placed.append((entry, x, min(set(range(len(taken) + 1)) - taken)))
    marks = [Mark(entry, x, top + LANE_HEIGHT / 2 + row * MARK_SIZE) for entry, x, row in placed]
    return Lane(design, top, LANE_HEIGHT + MARK_SIZE * max(row for *_, row in placed), marks)


def _path(earlier: Lane, later: Lane) -> str:
    """From the last mark before the later design appears, down and then along to it."""
    end = later.marks[0]
    tip = MARK_SIZE / 2 + 1
    before = [mark for mark in earlier.marks if mark.x <= end.x]
    if not before:
        # The earlier design is older than its first mention in our pages.
        return f"M{end.x - 30:.1f} {earlier.marks[0].y}h22q8 0 8 8V{end.y - tip}"
    start = before[-1]
    along = f"V{end.y - 8}q0 8 8 8H{end.x - tip:.1f}"
    if later.top > earlier.top + earlier.height:
        # It goes round the marks of the lanes between.
        return f"M{start.x} {start.y}h-14q-8 0-8 8{along}"
    if end.x - start.x < MARK_SIZE * 1.5:
        return f"M{start.x} {start.y}Q{end.x} {start.y} {end.x} {end.y - tip}"
    return f"M{start.x} {start.y}{along}"
