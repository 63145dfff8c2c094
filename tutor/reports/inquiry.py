"""What a learner's answers may show, most important first. It needs only their mastery.

docs/reference/reports.md gives each test.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from exercises.habits import ROLLS, WAYS_LEFT_OUT
from exercises.skills import SKILLS
from exercises.thirteen_up.shapes import Shape
from exercises.thirteen_up.solver import WayKind
from tutor.learner.model.diary import Evidence
from tutor.learner.model.habits import Habit
from tutor.learner.model.mastery import Mastery
from tutor.learner.trend import Days, Stretch, Trend, latest, trend
from tutor.reports.chances import highest_likely_share, lowest_likely_share
from tutor.reports.fact_inquiry import FEWEST_TO_DOUBT, GAP_DAYS, LATELY_DAYS, FactInquiry, facts_in
from tutor.reports.finding import WEEK_DAYS, Count, DaySpan, Finding, Kind

ENOUGH = 20
"""How many questions it takes before a report says that all is well."""
_LATEST_ANSWERS = 40
"""A skill is judged by this many of its latest answers, within LATELY_DAYS of the last practice."""
_DOUBTFUL_SHARE = 1 / 3
_HARD_WEEK_SHARE = 0.7
_CLOUDING_SHARE = 0.25
_WEAK_ROLLS_SHARE = 0.55
_STRUGGLING_SHARE = 0.7
_FEWEST_ALIKE = 4
_FEWEST_SKIPS = 3
_FEWEST_ROLLS = 3


@dataclass
class Inquiry:
    """Looks at one learner's days from `since` up to today. Within it, days are ordinals."""

    mastery: Mastery
    today: date
    since: date | None = None
    is_read_to: bool = False
    """Whether questions are read aloud. Listening is not timed, so answers then seem rushed."""

    def __post_init__(self) -> None:
        self._first_day = (self.since or date.min).toordinal()
        self._last_day = self.today.toordinal()
        practice_days = [day for day in self.mastery.diary.pages if day <= self._last_day]
        self._latest_practice = max(practice_days, default=self._last_day)
        self._week_since = self._latest_practice - WEEK_DAYS + 1
        self._lately_since = self._latest_practice - LATELY_DAYS
        self._gap_since = max(self._first_day, self._latest_practice - GAP_DAYS)
        self._facts = FactInquiry(
            self.mastery, self._first_day, self._latest_practice, self._last_day
        )
        self._skills_lately = self._latest_answers_in(SKILLS)
        self._ways_lately = self._latest_answers_in(WayKind)

    def _latest_answers_in(self, topics: Iterable[str]) -> dict[str, Stretch]:
        """The sums of the latest answers in each of these topics that was asked lately."""
        stretches = {}
        for topic in topics:
            if days := self._days_of(topic, self._lately_since):
                stretches[topic] = Stretch.of(latest(days, _LATEST_ANSWERS))
        return stretches

    def _days_of(self, topic: str, since: int = 0) -> Days:
        """Each day's sums for a skill, a kind of way or a shape of roll, within the period."""
        first_day = max(since, self._first_day)
        return self.mastery.diary.days_of(topic, first_day, self._last_day)

    def _count_since(self, day: int) -> Count:
        """An empty count from that day on, within the period, for `recount` to fill in."""
        first_day = min(max(day, self._first_day), self._last_day)
        return Count(DaySpan.of(first_day, self._last_day))

    @cached_property
    def findings(self) -> list[Finding]:
        """What is sure, the most important first.

        Skips, hints or guessed totals make every other figure untrustworthy, so nothing else is
        found then. Guessing at rolls hides only the other findings about rolls.
        """
        clouding = [*self._skipping(), *self._guessing(), *self._leaning_on_hints()]
        if not all(map(_is_guessing_at_rolls, clouding)):
            return clouding
        gaps = [*self._facts.gap_findings(), *self._weak_ways()]
        found = [
            *self._changes(self._facts.skills_with_new_gaps),
            *self._habits(),
            *gaps,
            *self._facts.slow_gap_findings(),
            *self._facts.weak_fact_findings(),
            *self._slow(),
        ]
        explained = {finding.skill for finding in found if finding.kind is not Kind.IMPROVING}
        found += [finding for finding in self._struggling() if finding.skill not in explained]
        if clouding:
            not_of_rolls = [finding for finding in found if not finding.is_of_rolls]
            found = clouding + not_of_rolls
        return sorted(found, key=lambda finding: self._rank(finding, gaps))

    def _rank(self, finding: Finding, gaps: Sequence[Finding]) -> float:
        """A finding's place in the order, which is that of its kind with two exceptions.

        A gap that is only slow goes just before slowness. A habit usually goes before the gaps
        that it causes, but one that only restates a gap goes just after them.
        """
        if finding.is_only_slow:
            return Kind.SLOW.rank - 0.5
        if finding.kind is Kind.RECURRING_MISTAKE and self._restates_a_gap(finding, gaps):
            return Kind.WEAK_WAY.rank + 0.5
        return finding.kind.rank

    def _restates_a_gap(self, mistake: Finding, gaps: Sequence[Finding]) -> bool:
        """Whether a habit shows only in weak tables, or leaves out a way when a way is weak."""
        habit = self.mastery.habits.in_skill(mistake.skill)
        weak_tables = [gap for gap in self._facts.gaps if gap.table]
        if habit and facts_in(weak_tables).issuperset(habit.topics):
            return True
        has_weak_way = any(gap.kind is Kind.WEAK_WAY for gap in gaps)
        return has_weak_way and mistake.about in WAYS_LEFT_OUT

    # What clouds the rest. It is judged over the last week of practice, to forgive one bad day.

    @cached_property
    def _week(self) -> dict[str, Evidence]:
        """The sums for each skill that was asked in the last week of practice."""
        sums = {}
        for skill in SKILLS:
            if days := self._days_of(skill, self._week_since):
                sums[skill] = Evidence.summed(days.values())
        return sums

    def _finding_of_the_week(self, kind: Kind, skill: str) -> Finding:
        return Finding(kind, self._count_since(self._week_since), skill=skill)

    def _skipping(self) -> Iterator[Finding]:
        week = self._week
        sums = Evidence.summed(week.values())
        if _is_surely_often(sums.skipped, sums.asked) and sums.skipped >= _FEWEST_SKIPS:
            most_skipped = max(week, key=lambda skill: week[skill].skipped)
            yield self._finding_of_the_week(Kind.SKIPPING, most_skipped)

    def _guessing(self) -> Iterator[Finding]:
        """Find rushed and wrong totals, or else many marks of numbers that the dice cannot make."""
        week = self._week
        total_skills = [skill for skill in week if not SKILLS[skill].uses_board]
        totals = Evidence.summed(week[skill] for skill in total_skills)
        rolls = Evidence.summed(week[skill] for skill in week if skill not in total_skills)
        is_rushing = _is_surely_often(totals.rushed, totals.asked) and not self.is_read_to
        is_marking_wildly = _is_surely_often(rolls.false, rolls.unmakeable)
        if is_rushing and totals.asked >= FEWEST_TO_DOUBT:
            most_rushed = max(total_skills, key=lambda skill: week[skill].rushed)
            yield self._finding_of_the_week(Kind.GUESSING, most_rushed)
        elif is_marking_wildly and rolls.asked >= _FEWEST_ROLLS:
            yield self._finding_of_the_week(Kind.GUESSING, ROLLS)

    def _leaning_on_hints(self) -> Iterator[Finding]:
        sums = Evidence.summed(self._week.values())
        if _is_surely_often(sums.hinted, sums.asked) and sums.asked >= FEWEST_TO_DOUBT:
            yield self._finding_of_the_week(Kind.LEANS_ON_HINTS, self._most_hinted_skill)

    @property
    def _most_hinted_skill(self) -> str:
        week = self._week
        return max(week, key=lambda skill: week[skill].hinted)

    # Changes

    @cached_property
    def _furthest_shape(self) -> Shape:
        """The furthest kind of roll that the learner has had. A trend compares only such rolls."""
        shapes = [shape for shape in Shape if self._days_of(shape)]
        return shapes[-1] if shapes else Shape.THREE_DICE

    @cached_property
    def trends(self) -> dict[str, Trend]:
        """The trend of each skill that has enough answers for one."""
        trends = {}
        for skill in SKILLS:
            topic = self._furthest_shape if skill == ROLLS else skill
            if its_trend := trend(self._days_of(topic)):
                trends[skill] = its_trend
        return trends

    def trend_finding(self, kind: Kind, skill: str) -> Finding:
        """A finding that compares the two ends of a skill's trend."""
        start, end = self.trends[skill]
        earlier = Count(DaySpan.of(start.first_day, start.last_day))
        now = Count(DaySpan.of(end.first_day, end.last_day))
        shape = self._furthest_shape if skill == ROLLS else None
        return Finding(kind, now, skill, skill, earlier, shape)

    def _changes(self, left_out: set[str]) -> Iterator[Finding]:
        """Find the skills that are slipping or improving, the clearest first.

        If a change is sure only over all the skills together, the clearest one stands for it.
        """
        overall = self._overall_trend(left_out)
        trends = self.trends
        skills = [skill for skill in trends if skill not in left_out]
        for kind, sign in ((Kind.SLIPPING, -1), (Kind.IMPROVING, 1)):
            clearest_first = sorted(skills, key=lambda skill: -sign * trends[skill].rise)
            changed = [skill for skill in clearest_first if trends[skill].direction == kind]
            if not changed and overall and overall.direction == kind:
                leaning = [skill for skill in clearest_first if trends[skill].leans(sign)]
                changed = leaning[:1]
            for skill in changed:
                yield self.trend_finding(kind, skill)

    def _overall_trend(self, left_out: set[str]) -> Trend | None:
        """The trend of all the skills together, apart from those that are left out."""
        sums_by_day: dict[int, list[Evidence]] = {}
        for skill in SKILLS:
            if skill not in left_out:
                for day, sums in self._days_of(skill).items():
                    sums_by_day.setdefault(day, []).append(sums)
        days = {day: Evidence.summed(sums_by_day[day]) for day in sorted(sums_by_day)}
        return trend(days)

    # Troubles with a whole skill

    def _habits(self) -> Iterator[Finding]:
        """Find the named habits that showed in the period, and have not stayed away since."""
        habits = self.mastery.habits
        for habit in habits.named:
            is_asked_lately = habit.skill == ROLLS or habit.skill in self._skills_lately
            is_in_period = habit.seen_on >= self._first_day
            if is_asked_lately and is_in_period and not habits.is_away(habit):
                count = self._count_since(min(self._gap_since, habit.seen_on))
                yield Finding(Kind.RECURRING_MISTAKE, count, habit.kind, habit.skill)

    def _weak_ways(self) -> Iterator[Finding]:
        """Find the kinds of way that are often overlooked in rolls.

        Taking away comes first, since the ways with more dice rest on it.
        """
        for kind in sorted(WayKind, key=lambda kind: kind is not WayKind.TWO_SUBTRACTED):
            lately = self._ways_lately.get(kind)
            if lately and _is_surely_under(_WEAK_ROLLS_SHARE, lately.sums):
                count = self._count_since(lately.first_day)
                yield Finding(Kind.WEAK_WAY, count, kind.value, ROLLS)

    def _struggling(self) -> Iterator[Finding]:
        """Find the skills that go badly as a whole, but not puzzles, which are meant to be hard."""
        for skill in self._skills_lately:
            days = self._days_of(skill, self._gap_since)
            if not days or skill == "puzzle":
                continue
            first_day, _, sums = Stretch.of(latest(days, _LATEST_ANSWERS))
            low_share = _WEAK_ROLLS_SHARE if SKILLS[skill].uses_board else _STRUGGLING_SHARE
            if _is_surely_under(low_share, sums) and sums.asked >= ENOUGH / 2:
                table = self._facts.only_table if skill == "multiply" else 0
                count = self._count_since(first_day)
                yield Finding(Kind.STRUGGLING, count, skill, skill, table=table)

    def _slow(self) -> Iterator[Finding]:
        """Find the skills that are mostly right but slow, in order of their slow answers."""
        quick_seconds = self.mastery.fluency.quick_seconds
        lately = self._skills_lately
        for skill in sorted(lately, key=lambda skill: -lately[skill].sums.slow):
            first_day, _, sums = lately[skill]
            is_mostly_right = sums.timed >= ENOUGH * 0.75 and sums.share >= 0.75
            if is_mostly_right and lowest_likely_share(sums.slow, sums.timed) > 0.6:
                count = self._count_since(first_day)
                yield Finding(Kind.SLOW, count, skill, skill, quick_seconds=quick_seconds)

    # When nothing is sure

    def doubts(self) -> Iterator[Finding]:
        """What is not sure, but stops a report from saying "all well".

        That is a table or a skill that was mostly wrong in a few answers, or a hard week.
        """
        for table, (right, asked) in self._facts.by_table.items():
            if asked >= FEWEST_TO_DOUBT and right <= asked * _DOUBTFUL_SHARE:
                count = self._count_since(self._lately_since)
                yield Finding(Kind.TOO_SOON, count, skill="multiply", table=table)
        for skill, (first_day, _, sums) in self._skills_lately.items():
            is_doubtful = sums.tested >= FEWEST_TO_DOUBT and sums.share <= _DOUBTFUL_SHARE
            if is_doubtful and skill != "puzzle":
                yield Finding(Kind.TOO_SOON, self._count_since(first_day), skill=skill)
        yield from self.causes_of_a_hard_week()

    def causes_of_a_hard_week(self) -> Iterator[Finding]:
        """If too little went well in the last week of practice, yield what might explain that.

        Hints come first, and then each skill by its misses. The caller checks them in the log.
        """
        week = self._week
        if not week or not self._was_a_hard_week:
            return
        yield self._finding_of_the_week(Kind.LEANS_ON_HINTS, self._most_hinted_skill)
        misses = {skill: sums.tested - sums.passed for skill, sums in week.items()}
        for skill in sorted(misses, key=lambda skill: -misses[skill]):
            yield self._finding_of_the_week(Kind.TOO_SOON, skill)

    @property
    def _was_a_hard_week(self) -> bool:
        first_day = max(self._first_day, self._week_since)
        well, badly = self.mastery.diary.results_between(first_day, self._latest_practice)
        tried = well + badly
        return tried >= ENOUGH / 2 and well < _HARD_WEEK_SHARE * tried

    @property
    def default_finding(self) -> Finding:
        """The finding for when there is no other: "all well", or with few answers "too soon".

        Its count's `of` is the period's questions. For "all well", its `part` is how many facts
        need practice.
        """
        questions = self.mastery.diary.questions
        days = [day for day in questions if self._first_day <= day <= self._last_day]
        asked = sum(questions[day] for day in days)
        span = self._count_since(min(days, default=self._last_day)).span
        own_answers = sum(sums.asked for skill in SKILLS for sums in self._days_of(skill).values())
        if own_answers < ENOUGH:
            return Finding(Kind.TOO_SOON, Count(span, 0, asked), suspected=self._suspected_mistake)
        count = Count(span, len(self.mastery.needs_practice), asked)
        return Finding(Kind.ALL_WELL, count, suspected=self._suspected_mistake)

    @property
    def _suspected_mistake(self) -> str:
        """The kind of mistake that is likeliest to turn out a habit. It is empty if none is."""
        suspects = [habit for habit in self.mastery.habits.records if self._is_suspect(habit)]
        if not suspects:
            return ""
        return max(suspects, key=lambda habit: habit.evidence).kind

    def _is_suspect(self, habit: Habit) -> bool:
        """Whether a mistake is not yet a habit, but fits all the latest misses and still shows."""
        if habit.gone_on or habit.named_on:
            return False
        is_recent = habit.seen_on >= self._gap_since
        still_shows = habit.run < self.mastery.constants.suspect_run
        fits_every_miss = habit.fits == habit.misses
        return is_recent and still_shows and fits_every_miss and habit.misses >= _FEWEST_ALIKE


def _is_guessing_at_rolls(finding: Finding) -> bool:
    return finding.kind is Kind.GUESSING and finding.skill == ROLLS


def _is_surely_often(count: int, total: int) -> bool:
    """Whether something surely happens often enough to cloud the other figures."""
    return lowest_likely_share(count, total) > _CLOUDING_SHARE


def _is_surely_under(share: float, sums: Evidence) -> bool:
    """Whether the share that was right is surely under `share`."""
    return highest_likely_share(sums.passed, sums.tested) < share
