"""What a learner's answers may show, most important first. It needs only their mastery.

docs/reference/reports.md gives each test.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from exercises.habits import ROLLS, WAYS_LEFT_OUT
from exercises.skills import SKILLS
from exercises.thirteen_up.shapes import Shape
from exercises.thirteen_up.solver import WayKind
from tutor.learner.model.diary import Evidence
from tutor.learner.model.mastery import Mastery
from tutor.learner.trend import Days, Stretch, Trend, latest, trend
from tutor.reports.chances import at_least, at_most
from tutor.reports.fact_inquiry import FEWEST_TO_DOUBT, GAP_DAYS, LATELY_DAYS, FactInquiry
from tutor.reports.finding import WEEK_DAYS, Count, Finding, Kind, Span

ENOUGH = 20
"""Questions, before anything is said to be well."""
_LATELY = 40
"""A skill's latest answers say how it stands now, unless they are long before the latest of all."""
_DOUBTFUL_SHARE = 1 / 3
_HARD_WEEK_SHARE = 0.7
_CLOUDING_SHARE = 0.25
_FEWEST_ALIKE = 4
_FEWEST_SKIPS = 3
_FEWEST_ROLLS = 3


@dataclass
class Inquiry:
    """Looks at one learner's days from `since` up to today."""

    mastery: Mastery
    today: date
    since: date | None = None
    is_read_to: bool = False
    """Time spent listening is not counted, so that such a learner's answers only seem rushed."""

    def __post_init__(self) -> None:
        self._first = (self.since or date.min).toordinal()
        self._last = self.today.toordinal()
        practiced = (day for day in self.mastery.diary.pages if day <= self._last)
        self._latest = max(practiced, default=self._last)
        self._gap_since = max(self._first, self._latest - GAP_DAYS)
        self._facts = FactInquiry(self.mastery, self._first, self._latest, self._last)
        self._lately = {
            key: Stretch.of(latest(days, _LATELY))
            for key in (*SKILLS, *WayKind)
            if (days := self._days_of(key, self._latest - LATELY_DAYS))
        }
        self._skills = {key: self._lately[key] for key in SKILLS if key in self._lately}

    def _days_of(self, topic: str, first: int = 0) -> Days:
        return self.mastery.diary.days_of(topic, max(first, self._first), self._last)

    def _since(self, first: int) -> Count:
        """To be counted from that day on, within the period."""
        return Count(Span.of(min(max(first, self._first), self._last), self._last))

    @cached_property
    def findings(self) -> list[Finding]:
        """Skips, hints or guessed totals cloud all else, and guessed rolls only other rolls."""
        clouding = [*self._skipping(), *self._guessing(), *self._hints()]
        if any(finding.kind is not Kind.GUESSING or finding.skill != ROLLS for finding in clouding):
            return clouding
        gaps = [*self._facts.of_gaps(), *self._weak_ways()]
        found = [
            *self._changes(self._facts.skills_with_new_gaps),
            *self._habits(),
            *gaps,
            *self._facts.of_slow_gaps(),
            *self._facts.of_weak_facts(),
            *self._slow(),
        ]
        told = {finding.skill for finding in found if finding.kind is not Kind.IMPROVING}
        found += [finding for finding in self._struggling() if finding.skill not in told]
        if clouding:
            found = [*clouding, *(one for one in found if not SKILLS[one.skill].uses_board)]
        return sorted(found, key=lambda finding: self._importance(finding, gaps))

    def _importance(self, finding: Finding, gaps: Sequence[Finding]) -> float:
        """A habit comes before the gaps that it causes, unless it only says one of them again."""
        if finding.is_only_slow:
            return list(Kind).index(Kind.SLOW) - 0.5
        if finding.kind is Kind.RECURRING_MISTAKE:
            habit = self.mastery.habits.in_skill(finding.skill)
            tables = {fact for gap in self._facts.gaps if gap.table for fact in gap.facts}
            is_in_tables = habit and tables.issuperset(habit.topics)
            has_weak_way = any(gap.kind is Kind.WEAK_WAY for gap in gaps)
            if is_in_tables or (has_weak_way and finding.about in WAYS_LEFT_OUT):
                return list(Kind).index(Kind.WEAK_WAY) + 0.5
        return list(Kind).index(finding.kind)

    # What clouds the rest. It goes by the last week of practice, so that a bad day is let go.

    @cached_property
    def _week(self) -> dict[str, Evidence]:
        first = self._latest - WEEK_DAYS + 1
        by_skill = {key: self._days_of(key, first) for key in SKILLS}
        return {key: Evidence.summed(days.values()) for key, days in by_skill.items() if days}

    def _of_the_week(self, kind: Kind, skill: str) -> Finding:
        return Finding(kind, self._since(self._latest - WEEK_DAYS + 1), skill=skill)

    def _skipping(self) -> Iterator[Finding]:
        week = self._week
        whole = Evidence.summed(week.values())
        is_often = at_least(whole.skipped, whole.asked) > _CLOUDING_SHARE
        if is_often and whole.skipped >= _FEWEST_SKIPS:
            yield self._of_the_week(Kind.SKIPPING, max(week, key=lambda key: week[key].skipped))

    def _guessing(self) -> Iterator[Finding]:
        week = self._week
        totals = [key for key in week if not SKILLS[key].uses_board]
        whole = Evidence.summed(week[key] for key in totals)
        is_often = at_least(whole.rushed, whole.asked) > _CLOUDING_SHARE
        rolls = Evidence.summed(week[key] for key in week if key not in totals)
        is_wild = at_least(rolls.false, rolls.unmakeable) > _CLOUDING_SHARE
        if is_often and whole.asked >= FEWEST_TO_DOUBT and not self.is_read_to:
            yield self._of_the_week(Kind.GUESSING, max(totals, key=lambda key: week[key].rushed))
        elif is_wild and rolls.asked >= _FEWEST_ROLLS:
            yield self._of_the_week(Kind.GUESSING, ROLLS)

    def _hints(self) -> Iterator[Finding]:
        week = self._week
        whole = Evidence.summed(week.values())
        is_often = at_least(whole.hinted, whole.asked) > _CLOUDING_SHARE
        if is_often and whole.asked >= FEWEST_TO_DOUBT:
            most_hinted = max(week, key=lambda key: week[key].hinted)
            yield self._of_the_week(Kind.LEANS_ON_HINTS, most_hinted)

    # Changes

    @cached_property
    def _shape(self) -> Shape:
        """Rolls are compared only with others of the furthest kind that the learner has had."""
        had = [shape for shape in Shape if self._days_of(shape)]
        return had[-1] if had else Shape.THREE_DICE

    def _days_to_compare(self, skill: str) -> Days:
        return self._days_of(self._shape if skill == ROLLS else skill)

    @cached_property
    def trends(self) -> dict[str, Trend]:
        trends = {key: trend(self._days_to_compare(key)) for key in SKILLS}
        return {key: found for key, found in trends.items() if found}

    def of_a_trend(self, kind: Kind, skill: str) -> Finding:
        before, now = (Count(Span.of(end.first_day, end.last_day)) for end in self.trends[skill])
        return Finding(kind, now, skill, skill, before, self._shape if skill == ROLLS else None)

    def _changes(self, explained: set[str]) -> Iterator[Finding]:
        """A change that is spread over many skills is named by the one where it is clearest."""
        whole = self._trend_of_all_but(explained)
        for kind, sign in ((Kind.SLIPPING, -1), (Kind.IMPROVING, 1)):
            trends = {key: one for key, one in self.trends.items() if key not in explained}
            clearest = sorted(trends, key=lambda key: -sign * trends[key].rise)
            skills = [key for key in clearest if trends[key].direction == kind]
            if not skills and whole and whole.direction == kind:
                skills = [key for key in clearest if trends[key].leans(sign)][:1]
            for skill in skills:
                yield self.of_a_trend(kind, skill)

    def _trend_of_all_but(self, left_out: set[str]) -> Trend | None:
        by_skill = [self._days_of(key) for key in SKILLS if key not in left_out]
        days = sorted({day for each in by_skill for day in each})
        return trend(
            {
                day: Evidence.summed(by_day[day] for by_day in by_skill if day in by_day)
                for day in days
            }
        )

    # Troubles with a whole skill

    def _habits(self) -> Iterator[Finding]:
        habits = self.mastery.habits
        for habit in habits.named:
            is_asked = habit.skill == ROLLS or habit.skill in self._skills
            if is_asked and self._first <= habit.seen_on and not habits.is_away(habit):
                count = self._since(min(self._gap_since, habit.seen_on))
                yield Finding(Kind.RECURRING_MISTAKE, count, habit.kind, habit.skill)

    def _weak_ways(self) -> Iterator[Finding]:
        """Taking away comes first, since the ways with more dice rest on it."""
        for kind in sorted(WayKind, key=lambda kind: kind is not WayKind.TWO_SUBTRACTED):
            lately = self._lately.get(kind)
            if lately and at_most(lately.sums.passed, lately.sums.tested) < 0.55:
                yield Finding(Kind.WEAK_WAY, self._since(lately.first_day), kind.value, ROLLS)

    def _struggling(self) -> Iterator[Finding]:
        """Low all round. Less is asked of rolls, and puzzles are meant to be hard."""
        for key in self._skills:
            days = self._days_of(key, self._gap_since)
            if not days or key == "puzzle":
                continue
            first_day, _, sums = Stretch.of(latest(days, _LATELY))
            bar = 0.55 if SKILLS[key].uses_board else 0.7
            if at_most(sums.passed, sums.tested) < bar and sums.asked >= ENOUGH / 2:
                table = self._facts.only_table if key == "multiply" else 0
                yield Finding(Kind.STRUGGLING, self._since(first_day), key, key, table=table)

    def _slow(self) -> Iterator[Finding]:
        quick_seconds = self.mastery.fluency.quick_seconds
        for key in sorted(self._skills, key=lambda key: -self._skills[key].sums.slow):
            first_day, _, sums = self._skills[key]
            is_right = sums.timed >= ENOUGH * 0.75 and sums.share >= 0.75
            if is_right and at_least(sums.slow, sums.timed) > 0.6:
                count = self._since(first_day)
                yield Finding(Kind.SLOW, count, key, key, quick_seconds=quick_seconds)

    # When nothing is sure

    def doubts(self) -> Iterator[Finding]:
        """Mostly wrong on too few answers to be sure, or a hard week. Neither is "all well"."""
        for table, (right, asked) in self._facts.by_table.items():
            if asked >= FEWEST_TO_DOUBT and right <= asked * _DOUBTFUL_SHARE:
                count = self._since(self._latest - LATELY_DAYS)
                yield Finding(Kind.TOO_SOON, count, skill="multiply", table=table)
        skills = {key: lately for key, lately in self._skills.items() if key != "puzzle"}
        for key, (first_day, _, sums) in skills.items():
            if sums.tested >= FEWEST_TO_DOUBT and sums.share <= _DOUBTFUL_SHARE:
                yield Finding(Kind.TOO_SOON, self._since(first_day), skill=key)
        yield from self.causes_of_a_hard_week()

    def causes_of_a_hard_week(self) -> Iterator[Finding]:
        """A week in which too little went well has a cause. The log picks among these."""
        week = self._week
        first = max(self._first, self._latest - WEEK_DAYS + 1)
        well, badly = self.mastery.diary.results_between(first, self._latest)
        if not week or well + badly < ENOUGH / 2 or well >= _HARD_WEEK_SHARE * (well + badly):
            return
        most_hinted = max(week, key=lambda key: week[key].hinted)
        yield self._of_the_week(Kind.LEANS_ON_HINTS, most_hinted)
        for skill in sorted(week, key=lambda key: week[key].passed - week[key].tested):
            yield self._of_the_week(Kind.TOO_SOON, skill)

    @property
    def nothing(self) -> Finding:
        """Its count is of the facts that need practice, and of the period's questions."""
        questions = self.mastery.diary.questions
        days = [day for day in questions if self._first <= day <= self._last]
        asked = sum(questions[day] for day in days)
        span = self._since(min(days, default=self._last)).span
        own = sum(sums.asked for key in SKILLS for sums in self._days_of(key).values())
        if own < ENOUGH:
            return Finding(Kind.TOO_SOON, Count(span, 0, asked), suspected=self._suspected)
        count = Count(span, len(self.mastery.needs_practice), asked)
        return Finding(Kind.ALL_WELL, count, suspected=self._suspected)

    @property
    def _suspected(self) -> str:
        """Not a habit as yet, but the latest misses of its skill all fit it, and it goes on."""
        alike = [
            habit
            for habit in self.mastery.habits.records
            if habit.seen_on >= self._gap_since and not (habit.gone_on or habit.named_on)
            if habit.run < self.mastery.constants.suspect_run
            if habit.fits == habit.misses >= _FEWEST_ALIKE
        ]
        return max(alike, key=lambda habit: habit.evidence).kind if alike else ""
