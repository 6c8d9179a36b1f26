"""Self-play figures as dot-and-interval charts, the most telling first."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from archive.analysis.bundled_runs import Evidence
from archive.analysis.report import Figure

MOST_INTERVALS = 5


@dataclass(frozen=True)
class Chart:
    title: str
    rows: Sequence[tuple[str, Figure]]
    is_share: bool

    @property
    def ticks(self) -> list[float]:
        """Round numbers that span every interval, and zero."""
        if self.is_share:
            return [0, 0.25, 0.5, 0.75, 1]
        ends = [end for _, each in self.rows for end in (each.low, each.mean, each.high) if end]
        least, most = min([0, *ends]), max([0, *ends]) if ends else 1
        rough = (most - least) / MOST_INTERVALS
        power = 10.0 ** math.floor(math.log10(rough))
        step = next(power * each for each in (1, 2, 5, 10) if power * each >= rough)
        return [n * step for n in range(math.floor(least / step), math.ceil(most / step) + 1)]

    @property
    def contrast(self) -> float:
        """How far apart the rows lie, measured in the widths of their intervals."""
        means = [each.mean for _, each in self.rows]
        widths = [
            each.high - each.low
            for _, each in self.rows
            if each.high is not None and each.low is not None
        ]
        return (max(means) - min(means)) * len(widths) / sum(widths) if any(widths) else 0

    def place(self, value: float) -> str:
        """How far along the axis a value lies."""
        first, *_, last = self.ticks
        return f"{(value - first) / (last - first):.1%}"

    def write(self, value: float) -> str:
        if self.is_share:
            return f"{value:.0%}"
        return f"{value:,.{2 if abs(value) < 10 else 1 if abs(value) < 100 else 0}f}"

    def write_tick(self, value: float) -> str:
        return f"{value:.0%}" if self.is_share else f"{value:,g}"


def charts_of(evidence: Evidence) -> list[Chart]:
    """Who wins comes first, and then the figures in which the runs differ most."""
    outcomes = dict.fromkeys(each.label for run in evidence.runs for each in run.report.outcomes)
    charts = {
        label: Chart(label, rows, label in outcomes or label.startswith("Share"))
        for label, rows in evidence.charts().items()
    }
    if len(evidence.runs) == 1:
        endings = [(label, charts.pop(label).rows[0][1]) for label in outcomes]
        results = Chart("How the games ended", endings, is_share=True)
    else:
        results = charts.pop(next(iter(outcomes)))
    others = sorted(charts.values(), key=lambda chart: (chart.title in outcomes, -chart.contrast))
    return [results, *others]
