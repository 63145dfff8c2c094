"""One learner's week: the seven days that end today, beside the seven before."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property
from itertools import chain

from exercises.habits import ROLLS
from exercises.path import STOPS
from exercises.questions import CrossOff
from exercises.skills.base import Fact
from exercises.thirteen_up.shapes import Shape
from tutor.learner.attempt import Outcome
from tutor.learner.claim import Claim
from tutor.reports import plain_words
from tutor.reports import week_headlines as headlines
from tutor.reports.advice import Advice, Treating, Treatment
from tutor.reports.assigned import AssignmentState
from tutor.reports.chances import highest_likely_share
from tutor.reports.finding import Count, DaySpan, Finding, Kind
from tutor.reports.inquiry import ENOUGH
from tutor.reports.outline import Outline
from tutor.reports.recount import is_borne_out, recount, tries_at
from tutor.reports.roll_weeks import RollSums, RollWeeks
from tutor.reports.sentences import grouped
from tutor.reports.week_figures import (
    DatedAhead,
    FactsKnown,
    NumbersFound,
    Practiced,
    Skipped,
    WentBadly,
)
from tutor.reports.week_headlines import Headline

_CHARTED_WEEKS = 5
_FEWEST_ROLLS = 3
_FEWEST_ANSWERS = 3
"""A concern is this week's only if the week has this many answers about it."""
_FEWEST_SKIPS = 5
_SKIPPED_SHARE = 0.1
_GOING_WELL = 0.8
_GOING_BADLY = 0.6


@dataclass
class Week:
    """A week's figures, its headline and its advice.

    The outline must be of all time, since a concern may have begun before this week.
    """

    outline: Outline

    def __post_init__(self) -> None:
        outline = self.outline
        self.span = DaySpan.week_to(outline.today)
        self._name = outline.learner.name
        self._mastery = outline.mastery
        self._recent = outline.recent
        self._charted_weeks = []
        for weeks_back in reversed(range(_CHARTED_WEEKS)):
            last_day = outline.today - timedelta(weeks=weeks_back)
            self._charted_weeks.append(DaySpan.week_to(last_day))

    # The figures

    @cached_property
    def _days_with_questions(self) -> list[date]:
        """Every day up to today that had a question, in order."""
        questions = self._mastery.diary.questions
        days = (date.fromordinal(day) for day in sorted(questions) if questions[day])
        return [day for day in days if day <= self.span.last]

    @property
    def _is_first_week(self) -> bool:
        return all(map(self.span.holds, self._days_with_questions))

    def _tried_days(self, week: DaySpan) -> list[date]:
        """The days that count as practice, since they were not mostly skipped or guessed."""
        diary = self._mastery.diary
        return [day for day in week.days if diary.was_tried(day.toordinal())]

    @cached_property
    def practiced(self) -> Practiced:
        span = self.span
        responses = [attempt.response for attempt in self._recent.attempts_in(span)]
        questions = [response for response in responses if response.outcome is not Outcome.LEFT]
        right = sum(response.unaided for response in questions)
        skipped = sum(response.outcome is Outcome.SKIPPED for response in questions)
        days = self._tried_days(span)
        days_before = None
        if not self._is_first_week:
            days_before = len(self._tried_days(span.week_before))
        days_asked = [day for day in self._days_with_questions if span.holds(day)]
        idle_days = sum(day not in days for day in days_asked)
        totals = self._totals_right
        return Practiced(span, days, days_before, idle_days, len(questions), skipped, right, totals)

    @property
    def _totals_right(self) -> Count:
        """How many of the learner's own answers, apart from rolls, were right without a hint."""
        right = 0
        answered = 0
        for response in self._recent.own_work_in(self.span):
            is_a_roll = isinstance(response.question, CrossOff)
            if response.outcome is Outcome.ANSWERED and not is_a_roll:
                answered += 1
                right += response.unaided
        return Count(self.span, right, answered)

    @cached_property
    def known_by_week(self) -> dict[DaySpan, int]:
        """How many facts were known after the last practice up to each week's end.

        This week's count is today's. Weeks before the first practice are left out.
        """
        by_day = self.outline.known_over_time
        counts = {}
        for week in self._charted_weeks:
            so_far = [count for day, count in by_day if day <= week.last]
            if so_far:
                counts[week] = so_far[-1]
        return counts

    @cached_property
    def known(self) -> FactsKnown:
        before = self.known_by_week.get(self.span.week_before)
        return FactsKnown(self.span, len(self.outline.known), before)

    @cached_property
    def roll_weeks(self) -> RollWeeks:
        """The sums of the rolls in each of the charted weeks."""
        charted_days = DaySpan(self._charted_weeks[0].first, self.span.last)
        weeks = RollWeeks(self.span.last)
        for attempt in self._recent.attempts_in(charted_days, ROLLS):
            weeks.add(attempt)
        return weeks

    def _roll_sums(self, shape: Shape, week: DaySpan) -> RollSums:
        return self.roll_weeks.of(shape).get(week, RollSums())

    @cached_property
    def numbers(self) -> NumbersFound | None:
        """The numbers found in the furthest shape of roll that came a few times this week.

        If none came so often, the commonest is taken. Last week's figures are given only if both
        weeks had a few such rolls.
        """
        sums = {shape: self._roll_sums(shape, self.span) for shape in Shape}
        frequent = [shape for shape in Shape if sums[shape].answered >= _FEWEST_ROLLS]
        commonest = max(Shape, key=lambda shape: sums[shape].answered)
        shape = frequent[-1] if frequent else commonest
        if not sums[shape].looked_for:
            return None
        before = self._roll_sums(shape, self.span.week_before)
        can_compare = frequent and before.answered >= _FEWEST_ROLLS
        return NumbersFound(self.span, shape, sums[shape], before if can_compare else None)

    @cached_property
    def _skips(self) -> Count:
        return Count(self.span, self.practiced.skipped, self.practiced.questions)

    @cached_property
    def _stuck(self) -> list[headlines.Stuck]:
        """A headline for each thing that is set aside and went badly this week, surest first."""
        found = []
        for thing in self.outline.set_aside:
            count = tries_at(thing.key, self.span, self._recent)
            if count.of and count.share < _GOING_BADLY:
                went_badly = WentBadly(self.span.last, [thing])
                found.append(headlines.Stuck(self._name, went_badly, count))
        return sorted(found, key=lambda stuck: _best_share(stuck.count))

    @property
    def _also_set_aside(self) -> WentBadly | None:
        """Whatever is set aside, apart from what the headline has already named."""
        things = self.outline.set_aside
        if isinstance(self.headline, headlines.Stuck):
            in_headline = self.headline.went_badly.things
            things = [thing for thing in things if thing not in in_headline]
        return WentBadly(self.span.last, things) if things else None

    @property
    def figures(self) -> list[Claim]:
        """What the page says under its headline.

        A week away has only the assignment, and any note about a wrong clock.
        """
        claims: list[Claim | None] = []
        if self.practiced.questions:
            claims += [self.practiced, self.known, self.numbers]
            if self._skips.part and not self._headline_tells_of_skips:
                claims.append(Skipped(self.span, self._skips.part))
            claims.append(self._also_set_aside)
        assigned = self.outline.assigned
        if assigned and assigned.assignment.is_open_on(self.span.last):
            claims.append(AssignmentState(assigned, self.span.last))
        if future_days := self.outline.future_days:
            claims.append(DatedAhead(future_days[0]))
        return [claim for claim in claims if claim]

    # The headline

    @cached_property
    def headline(self) -> Headline:
        """The most pressing concern if there is one, and otherwise the best news.

        What is sure, good or bad, comes before what rests on a few answers.
        """
        if not self.practiced.questions:
            last_day = max(self._days_with_questions, default=None)
            return headlines.Away(self._name, self.span.last, last_day)
        # These are generators, so the work stops at the first headline that any of them finds.
        return next(chain(self._concerns(), self._good_news(), self._smaller_news()))

    @property
    def _headline_tells_of_skips(self) -> bool:
        if isinstance(self.headline, headlines.SomeSkips):
            return True
        findings = self._headline_findings
        return bool(findings) and findings[0].kind is Kind.SKIPPING

    @property
    def _headline_findings(self) -> list[Finding]:
        """The findings that the headline was made from, if it was made from any."""
        headline = self.headline
        if isinstance(headline, headlines.Concern):
            return list(headline.findings)
        if isinstance(headline, headlines.Change):
            return [headline.finding]
        return []

    def _counted_over(self, finding: Finding, span: DaySpan) -> Finding:
        """The finding with its figures counted over other days."""
        return recount(finding.but(count=Count(span), earlier=None), self._recent)

    def _as_of_this_week(self, finding: Finding) -> Finding | None:
        """The finding as this week's page would tell it, or None if the week does not show it."""
        counted = self._counted_over(finding, self.span)
        if finding.earlier:
            # A change keeps its own figures. If it began before this week, it must still show.
            began_this_week = self.span.holds(finding.earlier.span.first)
            still_shows = is_borne_out(counted.but(earlier=finding.earlier))
            return finding if began_this_week or still_shows else None
        has_enough = counted.count.of >= _FEWEST_ANSWERS or finding.kind is Kind.WEAK_FACT
        return counted if has_enough and is_borne_out(counted) else None

    def _concerns(self) -> Iterator[Headline]:
        """The headlines for what has surely gone wrong, the most pressing first."""
        sure = [finding for finding in self.outline.findings if finding.kind is not Kind.TOO_SOON]
        yield from self._headlines_for(finding for finding in sure if finding.is_a_concern)
        for stuck in self._stuck:
            if _best_share(stuck.count) < _GOING_BADLY:
                yield stuck
        skips = self._skips
        if skips.part >= _FEWEST_SKIPS and skips.share >= _SKIPPED_SHARE:
            yield headlines.SomeSkips(self._name, skips)
        yield from self._headlines_for(self.outline.inquiry.causes_of_a_hard_week())

    def _headlines_for(self, findings: Iterable[Finding]) -> Iterator[Headline]:
        """A headline for each group of those findings that this week's answers bear out."""
        this_weeks = [self._as_of_this_week(finding) for finding in findings]
        borne_out = [finding for finding in this_weeks if finding]
        for group in grouped(borne_out):
            first = group[0]
            if first.earlier:
                yield headlines.Change(self._name, first)
            else:
                before = self._counted_over(first, self.span.week_before)
                last_week = before if before.count.of else None
                yield headlines.Concern(self._name, group, last_week)

    def _good_news(self) -> Iterator[Headline]:
        """The headlines for what has surely gone well, the best first."""
        name = self._name
        for stopped in self.outline.habits_stopped(self.span):
            yield headlines.Stopped(name, stopped.before, stopped.since)
        yield from self._gaps_closed()
        rises = [finding for finding in self.outline.findings if finding.kind is Kind.IMPROVING]
        yield from self._headlines_for(filter(self._has_risen_this_week, rises))
        if self.numbers and _has_surely_risen(self.numbers):
            yield headlines.BetterAtRolls(name, self.numbers)

    def _has_risen_this_week(self, rise: Finding) -> bool:
        """Whether this week beat last week. A rise that was over by then is no longer news."""
        before = self._counted_over(rise, self.span.week_before).count
        now = self._counted_over(rise, self.span).count
        return now.share > before.share

    def _smaller_news(self) -> Iterator[Headline]:
        """The headlines that rest on fewer answers. The last of them is always there."""
        name = self._name
        yield from self._headlines_for(self.outline.inquiry.doubts())
        knows_more = self.known.count > (self.known.before or 0)
        if knows_more and not self.outline.future_days:
            yield headlines.MoreFacts(name, self.known, self._facts_learned)
        yield from self._stuck
        is_enough = len(self._recent.own_work_in(self.span)) >= ENOUGH
        had_trouble = self.outline.findings[0].is_a_concern
        yield headlines.NoTrouble(name, self.practiced, is_enough, had_trouble)

    @property
    def _facts_learned(self) -> list[Fact]:
        """The facts that became known this week, latest first."""
        records = self._mastery.fluency.facts
        first_day = self.span.first.toordinal()
        return [fact for fact in self.outline.newly_known if records[fact].learned_on >= first_day]

    def _gaps_closed(self) -> Iterator[Headline]:
        """A headline for each closed gap that surely went badly before, and well this week."""
        last_week = self.span.week_before
        two_weeks_before = DaySpan(last_week.week_before.first, last_week.last)
        for key, record in self._mastery.gaps.records.items():
            stop = STOPS[key]
            if stop.facts and record.closed_on >= self.span.first.toordinal():
                gap = Finding(Kind.WEAK_STOP, Count(self.span), key, stop.skill)
                before = self._counted_over(gap, two_weeks_before).count
                now = self._counted_over(gap, self.span).count
                if _best_share(before) < _GOING_BADLY and now.share >= _GOING_WELL:
                    yield headlines.GotTheHang(self._name, stop, before, now)

    # What to do

    @property
    def coming_next(self) -> str:
        """A sentence that names the next stop, if the advice is for that. Otherwise it is empty."""
        doing = self.advice.doing
        if isinstance(doing, Treating) and doing.treatment is Treatment.NEXT:
            return f"Next in the app: {plain_words.of_key(doing.about)}."
        return ""

    @cached_property
    def advice(self) -> Advice:
        """The advice that goes with the headline."""
        adviser = self.outline.adviser
        headline = self.headline
        if isinstance(headline, headlines.Stuck):
            return adviser.on_set_aside(headline.went_badly.things[0])
        if isinstance(headline, headlines.SomeSkips):
            return adviser.on([Finding(Kind.SKIPPING, headline.count)])
        if headline.is_a_concern:
            return adviser.on(self._headline_findings)
        return adviser.on([Finding(Kind.ALL_WELL, Count(self.span))])


def _best_share(count: Count) -> float:
    """The highest true share that is likely to give this count."""
    return highest_likely_share(count.part, count.of)


def _has_surely_risen(numbers: NumbersFound) -> bool:
    """Whether surely more numbers were found than last week, and not by marking at random."""
    now = numbers.sums
    before = numbers.before
    if not before or now.has_many_false:
        return False
    return numbers.has_changed and now.in_100 > before.in_100
