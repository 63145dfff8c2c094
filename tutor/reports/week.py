"""One learner's week: the seven days that end today, beside the seven before."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property
from itertools import chain

from exercises.habits import ROLLS
from exercises.path import STOPS
from exercises.questions import CrossOff
from exercises.thirteen_up.shapes import Shape
from tutor.learner.attempt import Outcome
from tutor.learner.claim import Claim
from tutor.reports import plain_words
from tutor.reports import week_headlines as headlines
from tutor.reports.advice import Advice, Treating, Treatment
from tutor.reports.assigned import AssignmentState
from tutor.reports.chances import at_most
from tutor.reports.finding import Count, Finding, Kind, Span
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
"""In this week, for a concern to be this week's."""
_FEWEST_SKIPS = 5
_SKIPPED_SHARE = 0.1
_GOING_WELL = 0.8
_GOING_BADLY = 0.6


@dataclass
class Week:
    """Its outline must be of all time, since a concern may have begun before this week."""

    outline: Outline

    def __post_init__(self) -> None:
        outline = self.outline
        self.span = Span.week_to(outline.today)
        self._name = outline.learner.name
        self._mastery = outline.mastery
        self._recent = outline.recent
        ends = (outline.today - timedelta(weeks=back) for back in reversed(range(_CHARTED_WEEKS)))
        self._charted = [Span.week_to(end) for end in ends]

    # The figures

    @cached_property
    def _days_with_questions(self) -> list[date]:
        questions = self._mastery.diary.questions
        days = (date.fromordinal(day) for day in sorted(questions) if questions[day])
        return [day for day in days if day <= self.span.last]

    @property
    def _is_the_first(self) -> bool:
        return all(map(self.span.holds, self._days_with_questions))

    def _tried_days(self, week: Span) -> list[date]:
        return [day for day in week.days if self._mastery.diary.was_tried(day.toordinal())]

    @cached_property
    def practiced(self) -> Practiced:
        responses = [attempt.response for attempt in self._recent.attempts_in(self.span)]
        questions = [response for response in responses if response.outcome is not Outcome.LEFT]
        right = sum(response.unaided for response in questions)
        skipped = sum(response.outcome is Outcome.SKIPPED for response in questions)
        before = None if self._is_the_first else len(self._tried_days(self.span.week_before))
        days = self._tried_days(self.span)
        idle = [
            day for day in self._days_with_questions if self.span.holds(day) and day not in days
        ]
        return Practiced(
            self.span, days, before, len(idle), len(questions), skipped, right, self._totals
        )

    @property
    def _totals(self) -> Count:
        own = self._recent.own_work_in(self.span)
        answered = [response for response in own if response.outcome is Outcome.ANSWERED]
        totals = [one for one in answered if not isinstance(one.question, CrossOff)]
        return Count(self.span, sum(response.unaided for response in totals), len(totals))

    @cached_property
    def known_by_week(self) -> dict[Span, int]:
        """As the latest practice up to each week's end left it. This week's is as it is today."""
        by_day = self.outline.known_over_time
        counts = {}
        for week in self._charted:
            if so_far := [count for day, count in by_day if day <= week.last]:
                counts[week] = so_far[-1]
        return counts

    @cached_property
    def known(self) -> FactsKnown:
        before = self.known_by_week.get(self.span.week_before)
        return FactsKnown(self.span, len(self.outline.known), before)

    @cached_property
    def roll_weeks(self) -> RollWeeks:
        weeks = RollWeeks(self.span.last)
        for attempt in self._recent.attempts_in(
            Span(self._charted[0].first, self.span.last), ROLLS
        ):
            weeks.add(attempt)
        return weeks

    @cached_property
    def numbers(self) -> NumbersFound | None:
        """Of the furthest shape of roll that came a few times, or else the commonest."""
        had = {shape: self.roll_weeks.of(shape).get(self.span, RollSums()) for shape in Shape}
        often = [shape for shape in Shape if had[shape].answered >= _FEWEST_ROLLS]
        shape = often[-1] if often else max(Shape, key=lambda shape: had[shape].answered)
        if not had[shape].looked_for:
            return None
        before = self.roll_weeks.of(shape).get(self.span.week_before, RollSums())
        can_compare = often and before.answered >= _FEWEST_ROLLS
        return NumbersFound(self.span, shape, had[shape], before if can_compare else None)

    @cached_property
    def _skips(self) -> Count:
        return Count(self.span, self.practiced.skipped, self.practiced.questions)

    @cached_property
    def _stuck(self) -> list[headlines.Stuck]:
        """What is set aside and went badly this week, the surest first."""
        found = []
        for thing in self.outline.set_aside:
            count = tries_at(thing.key, self.span, self._recent)
            if count.of and count.share < _GOING_BADLY:
                found.append(headlines.Stuck(self._name, WentBadly(self.span.last, [thing]), count))
        return sorted(found, key=lambda stuck: _best_share(stuck.count))

    @property
    def _also_set_aside(self) -> WentBadly | None:
        headline = self.headline
        told = headline.went_badly.things if isinstance(headline, headlines.Stuck) else ()
        things = [thing for thing in self.outline.set_aside if thing not in told]
        return WentBadly(self.span.last, things) if things else None

    @property
    def figures(self) -> list[Claim]:
        """What the page says under its headline. A week away has none of the first three."""
        headline = self.headline
        claims: list[Claim | None] = []
        if self.practiced.questions:
            claims += [self.practiced, self.known, self.numbers]
        is_of_skips = isinstance(headline, headlines.SomeSkips) or self._leads(Kind.SKIPPING)
        if self._skips.part and not is_of_skips:
            claims.append(Skipped(self.span, self._skips.part))
        if self.practiced.questions:
            claims.append(self._also_set_aside)
        assigned = self.outline.assigned
        if assigned and assigned.assignment.is_open_on(self.span.last):
            claims.append(AssignmentState(assigned, self.span.last))
        claims += map(DatedAhead, self.outline.future_days[:1])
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
        return next(chain(self._concerns(), self._good_news(), self._smaller_news()))

    def _leads(self, kind: Kind) -> bool:
        return bool(self._leading) and self._leading[0].kind is kind

    @property
    def _leading(self) -> list[Finding]:
        headline = self.headline
        if isinstance(headline, headlines.Concern):
            return list(headline.findings)
        return [headline.finding] if isinstance(headline, headlines.Change) else []

    def _counted_over(self, finding: Finding, span: Span) -> Finding:
        return recount(finding.but(count=Count(span), earlier=None), self._recent)

    def _as_of_this_week(self, finding: Finding) -> Finding | None:
        """None unless this week's own answers bear it out."""
        counted = self._counted_over(finding, self.span)
        if finding.earlier:
            # A change that began before this week must still show in it.
            began_this_week = self.span.holds(finding.earlier.span.first)
            still_shows = is_borne_out(counted.but(earlier=finding.earlier))
            return finding if began_this_week or still_shows else None
        is_asked = counted.count.of >= _FEWEST_ANSWERS or finding.kind is Kind.WEAK_FACT
        return counted if is_asked and is_borne_out(counted) else None

    def _concerns(self) -> Iterator[Headline]:
        sure = [finding for finding in self.outline.findings if finding.kind is not Kind.TOO_SOON]
        yield from self._of_findings([finding for finding in sure if finding.is_a_concern])
        yield from (stuck for stuck in self._stuck if _best_share(stuck.count) < _GOING_BADLY)
        if self._skips.part >= _FEWEST_SKIPS and self._skips.share >= _SKIPPED_SHARE:
            yield headlines.SomeSkips(self._name, self._skips)
        yield from self._of_findings(list(self.outline.inquiry.causes_of_a_hard_week()))

    def _of_findings(self, findings: list[Finding]) -> Iterator[Headline]:
        for group in grouped(list(filter(None, map(self._as_of_this_week, findings)))):
            if group[0].earlier:
                yield headlines.Change(self._name, group[0])
            else:
                before = self._counted_over(group[0], self.span.week_before)
                yield headlines.Concern(self._name, group, before if before.count.of else None)

    def _good_news(self) -> Iterator[Headline]:
        name = self._name
        for stopped in self.outline.habits_stopped(self.span):
            yield headlines.Stopped(name, stopped.before, stopped.since)
        yield from self._gaps_closed()
        rises = [finding for finding in self.outline.findings if finding.kind is Kind.IMPROVING]
        yield from self._of_findings(list(filter(self._has_risen_this_week, rises)))
        if self.numbers and _has_surely_risen(self.numbers):
            yield headlines.BetterAtRolls(name, self.numbers)

    def _has_risen_this_week(self, rise: Finding) -> bool:
        """A rise that was over by last week is no longer news."""
        before = self._counted_over(rise, self.span.week_before).count
        return self._counted_over(rise, self.span).count.share > before.share

    def _smaller_news(self) -> Iterator[Headline]:
        name = self._name
        yield from self._of_findings(list(self.outline.inquiry.doubts()))
        if self.known.count > (self.known.before or 0) and not self.outline.future_days:
            facts = self._mastery.fluency.facts
            first = self.span.first.toordinal()
            newest = [fact for fact in self.outline.newly_known if facts[fact].learned_on >= first]
            yield headlines.MoreFacts(name, self.known, newest)
        yield from self._stuck
        is_enough = len(self._recent.own_work_in(self.span)) >= ENOUGH
        had_trouble = self.outline.findings[0].is_a_concern
        yield headlines.NoTrouble(name, self.practiced, is_enough, had_trouble)

    def _gaps_closed(self) -> Iterator[Headline]:
        two_weeks = Span(self.span.week_before.week_before.first, self.span.week_before.last)
        for key, record in self._mastery.gaps.records.items():
            stop = STOPS[key]
            if stop.facts and record.closed_on >= self.span.first.toordinal():
                about = Finding(Kind.WEAK_STOP, Count(self.span), key, stop.skill)
                before = self._counted_over(about, two_weeks).count
                now = self._counted_over(about, self.span).count
                if _best_share(before) < _GOING_BADLY and now.share >= _GOING_WELL:
                    yield headlines.GotTheHang(self._name, stop, before, now)

    # What to do

    @property
    def coming_next(self) -> str:
        """Where nothing is wrong, this says what the advice is for. It is otherwise empty."""
        doing = self.advice.doing
        if isinstance(doing, Treating) and doing.treatment is Treatment.NEXT:
            return f"Next in the app: {plain_words.of_key(doing.about)}."
        return ""

    @cached_property
    def advice(self) -> Advice:
        """It follows the headline."""
        adviser = self.outline.adviser
        headline = self.headline
        if isinstance(headline, headlines.Stuck):
            return adviser.on_set_aside(headline.went_badly.things[0])
        if isinstance(headline, headlines.SomeSkips):
            return adviser.on([Finding(Kind.SKIPPING, headline.count)])
        if headline.is_a_concern:
            return adviser.on(self._leading)
        return adviser.on([Finding(Kind.ALL_WELL, Count(self.span))])


def _best_share(count: Count) -> float:
    """The highest that so few right are likely to have come from."""
    return at_most(count.part, count.of)


def _has_surely_risen(numbers: NumbersFound) -> bool:
    """And not by marking more and more at random."""
    now = numbers.sums
    before = numbers.before
    if not before or 10 * now.false > now.looked_for:
        return False
    return numbers.has_changed and now.in_100 > before.in_100
