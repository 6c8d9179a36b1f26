"""One measurement, and whether it meets its target."""

from typing import NamedTuple


class Figure(NamedTuple):
    work: str
    measured: str
    target: str
    holds: bool


def at_most(work: str, value: float, limit: float | None, unit: str, detail: str = "") -> Figure:
    """With no limit, the figure is only reported."""
    measured = f"{value:.3g}{unit}" + (f" ({detail})" if detail else "")
    if limit is None:
        return Figure(work, measured, "none", True)
    return Figure(work, measured, f"at most {limit:g}{unit}", value <= limit)
