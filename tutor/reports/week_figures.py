"""The figures on every week's page: the days, the facts known, and the numbers found."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from exercises.phrases import counted
from exercises.thirteen_up.shapes import Shape
from tutor.learner.claim import Claim
from tutor.reports import plain_words
from tutor.reports.chances import highest_likely_share, lowest_likely_share
from tutor.reports.finding import Count, DaySpan, short_day
from tutor.reports.roll_weeks import RollSums
from tutor.reports.set_aside import SetAside

_MOST_NAMED = 2
_LEEWAY = 0.02
"""A change must be this much greater to count, since last week's share is not exact either."""


def _compared_with_last_week(now: int, before: int) -> str:
    if now == before:
        return "the same as last week"
    direction = "up" if now > before else "down"
    return f"{direction} from {before} last week"


@dataclass(frozen=True)
class Practiced(Claim):
    """The days that were really tried, and how the week's questions went."""

    week: DaySpan
    days: Sequence[date]
    days_before: int | None
    """How many days were tried in the week before. None in a learner's first week."""
    idle_days: int
    """How many days do not count, since most of their questions were skipped or guessed."""
    questions: int
    skipped: int
    right: int
    totals: Count
    """Their own answers that were right without a hint. Rolls have a separate figure."""

    @property
    def words(self) -> str:
        days = len(self.days)
        text = f"Practiced on {counted(days, 'day')}"
        if self.days_before is not None:
            text += f", {_compared_with_last_week(days, self.days_before)}"
        text += "."
        if self.idle_days:
            text += f" That leaves out {counted(self.idle_days, 'day')} of skips or guesses."
        if self.totals.of:
            right = self.totals.part
            answers = counted(self.totals.of, "answer")
            text += f" Right without a hint, apart from the dice game: {right} of {answers}."
        return text


@dataclass(frozen=True)
class FactsKnown(Claim):
    """How many facts are known by heart now, and were when last week's practice ended."""

    week: DaySpan
    count: int
    before: int | None

    @property
    def words(self) -> str:
        if self.before is None or not (self.count or self.before):
            return f"{self.in_brief} A fact counts once it is right and quick on two days."
        if self.count < self.before:
            return f"{self.in_brief} A fact stops counting if it is missed, or is not practiced."
        return self.in_brief

    @property
    def in_brief(self) -> str:
        known = f"Facts known by heart: {self.count}"
        if self.before is None or not (self.count or self.before):
            return f"{known}."
        change = self.count - self.before
        if not change:
            return f"{known}, the same as before."
        direction = "up" if change > 0 else "down"
        return f"{known}, {direction} {abs(change)}."


@dataclass(frozen=True)
class NumbersFound(Claim):
    """The numbers found in Practice's rolls of one shape, this week and last."""

    week: DaySpan
    shape: Shape
    sums: RollSums
    before: RollSums | None

    @property
    def has_changed(self) -> bool:
        """Whether the share found has moved by more than a few lucky or unlucky rolls explain."""
        if not (self.before and self.before.looked_for):
            return False
        last_week = self.before.found_alone / self.before.looked_for
        lowest = lowest_likely_share(self.sums.found_alone, self.sums.looked_for)
        highest = highest_likely_share(self.sums.found_alone, self.sums.looked_for)
        return not lowest - _LEEWAY <= last_week <= highest + _LEEWAY

    @property
    def words(self) -> str:
        sums = self.sums
        found = f"{sums.found_alone} of the {sums.looked_for} numbers that the dice could make"
        text = f"In the game 13 Up, with {self.shape}: found {found}"
        if self.before and self.has_changed:
            direction = "up" if sums.in_100 > self.before.in_100 else "down"
            text += f". That is {sums.in_100}%, {direction} from {self.before.in_100}% last week"
        elif self.before:
            text += f". That is {sums.in_100}%, and last week it was {self.before.in_100}%"
        if sums.has_many_false:
            text += f". Also picked {counted(sums.false, 'wrong number')}"
        return f"{text}."

    @property
    def in_brief(self) -> str:
        found = f"In the game 13 Up: found {self.sums.in_100}% of the numbers"
        return f"{found}, and {self.before.in_100}% last week." if self.before else f"{found}."


@dataclass(frozen=True)
class Skipped(Claim):
    """How many of the week's questions were skipped."""

    week: DaySpan
    count: int

    @property
    def words(self) -> str:
        return f"Skipped: {counted(self.count, 'question')}."


@dataclass(frozen=True)
class WentBadly(Claim):
    """What went badly on two days running, and is resting or being taught again."""

    today: date
    things: Sequence[SetAside]

    @property
    def subjects(self) -> str:
        """The first few things in plain words, and a count of the rest."""
        named = [plain_words.of_key(thing.key) for thing in self.things[:_MOST_NAMED]]
        others = len(self.things) - len(named)
        if others:
            named.append(f"and {others} more, in the details")
        return "; ".join(named)

    @property
    def what_follows(self) -> str:
        """A sentence on what the app is doing about these things."""
        what = "those" if len(self.things) > 1 else "that"
        last_days = [thing.until for thing in self.things if thing.until]
        if not last_days:
            return f"The app is teaching {what} again."
        if len(last_days) < len(self.things):
            what = "some of those"
        until = short_day(max(last_days))
        return f"The app has set {what} aside for a rest, until {until} at the latest."

    @property
    def words(self) -> str:
        return f"Hard on two days running: {self.subjects}. {self.what_follows}"

    @property
    def in_brief(self) -> str:
        first, *others = self.things
        subjects, _, _example = plain_words.of_key(first.key).partition(", such as")
        if others:
            subjects += f", and {len(others)} more"
        return f"Hard on two days running: {subjects}."


@dataclass(frozen=True)
class DatedAhead(Claim):
    """Some practice is dated after today."""

    day: date

    @property
    def words(self) -> str:
        return f"A clock was wrong: some practice is dated {short_day(self.day)}, after this week."
