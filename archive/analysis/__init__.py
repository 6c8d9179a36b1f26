"""Search, exact solving, reviews and self-play, for any Game."""

from archive.analysis.bundled_runs import Evidence, Run, load_evidence
from archive.analysis.judgement import Judgement, judge
from archive.analysis.player import play_turn
from archive.analysis.report import Figure, Report
from archive.analysis.reviewing import Cancelled, Remark, Review, review
from archive.analysis.self_play import selfplay

__all__ = [
    "Cancelled",
    "Evidence",
    "Figure",
    "Judgement",
    "Remark",
    "Report",
    "Review",
    "Run",
    "judge",
    "load_evidence",
    "play_turn",
    "review",
    "selfplay",
]
