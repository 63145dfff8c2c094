"""The one word that a report's table of skills has for each skill's trend."""

from dataclasses import dataclass

from tutor.learner.claim import Claim
from tutor.reports.finding import Finding, Kind
from tutor.reports.outline import Outline
from tutor.reports.recount import recount

STEADY = "steady"
STILL_HARD = "still hard"
_MOST_DRIFT = 0.1
_HARD_SHARE = 0.6


@dataclass(frozen=True)
class SkillTrend(Claim):
    """From the start of a skill's latest weeks to their end."""

    word: str
    counts: Finding

    @property
    def words(self) -> str:
        return self.word

    @property
    def direction(self) -> str | None:
        """As JSON gives it."""
        return None if self.word == STILL_HARD else self.word


def trend_of(outline: Outline, skill: str) -> SkillTrend | None:
    """None where there are too few answers, or the share has moved but not surely."""
    for finding in outline.findings:
        if finding.earlier and finding.skill == skill:
            return SkillTrend(finding.kind.value, finding)
    if skill not in outline.inquiry.trends:
        return None
    counts = recount(outline.inquiry.of_a_trend(Kind.IMPROVING, skill), outline.recent)
    if not (counts.earlier and counts.earlier.of and counts.count.of):
        return None
    shares = counts.earlier.share, counts.count.share
    if max(shares) < _HARD_SHARE:
        return SkillTrend(STILL_HARD, counts)
    is_level = max(shares) - min(shares) < _MOST_DRIFT and min(shares) >= _HARD_SHARE
    return SkillTrend(STEADY, counts) if is_level else None
