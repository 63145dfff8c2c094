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
    """One word for how a skill went, from the start of its latest weeks to their end."""

    word: str
    counts: Finding

    @property
    def words(self) -> str:
        return self.word

    @property
    def direction(self) -> str | None:
        """The word for JSON, which has none for "still hard"."""
        return None if self.word == STILL_HARD else self.word


def trend_of(outline: Outline, skill: str) -> SkillTrend | None:
    """A skill's trend. It is None if there are too few answers, or if a change is not sure."""
    for finding in outline.findings:
        if finding.earlier and finding.skill == skill:
            return SkillTrend(finding.kind.value, finding)
    if skill not in outline.inquiry.trends:
        return None
    # Only the figures of this finding are wanted, so its kind does not matter.
    finding = outline.inquiry.trend_finding(Kind.IMPROVING, skill)
    counts = recount(finding, outline.recent)
    before = counts.earlier
    now = counts.count
    if not (before and before.of and now.of):
        return None
    lower, higher = sorted([before.share, now.share])
    if higher < _HARD_SHARE:
        return SkillTrend(STILL_HARD, counts)
    if lower >= _HARD_SHARE and higher - lower < _MOST_DRIFT:
        return SkillTrend(STEADY, counts)
    return None
