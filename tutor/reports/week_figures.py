"""The figures on every week's page: the days, the facts known, and the numbers found."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from exercises.phrases import counted
from exercises.thirteen_up.shapes import Shape
from tutor.learner.claim import Claim
from tutor.reports import plain_words
from tutor.reports.chances import at_least, at_most
from tutor.reports.finding import Count, Span, short_day
from tutor.reports.roll_weeks import RollSums
from tutor.reports.set_aside import SetAside

_MOST_NAMED = 2
_LEEWAY = 0.02
"""Last week's share is not exact either."""


def _against(now: int, before: int) -> str:
    if now == before:
        return "the same as last week"
    return f"{'up' if now > before else 'down'} from {before} last week"


@dataclass(frozen=True)
class Practiced(Claim):
    """The days that were really tried, and how the week's questions went."""

    week: Span
    days: Sequence[date]
    days_before: int | None
    """In the week before. None in a learner's first week."""
    idle_days: int
    """Those on which most was skipped or guessed."""
    questions: int
    skipped: int
    right: int
    totals: Count
    """Right without a hint, of their own answers other than rolls, which have their own figure."""

    @property
    def words(self) -> str:
        days = f"Practiced on {counted(len(self.days), 'day')}"
        if self.days_before is not None:
            days += f", {_against(len(self.days), self.days_before)}"
        said = [f"{days}."]
        if self.idle_days:
            said.append(f"That leaves out {counted(self.idle_days, 'day')} of skips or guesses.")
        if self.totals.of:
            answers = counted(self.totals.of, "answer")
            said.append(
                f"Right without a hint, apart from the dice game: {self.totals.part} of {answers}."
            )
        return " ".join(said)


@dataclass(frozen=True)
class FactsKnown(Claim):
    """How many are known by heart, now and as last week's practice ended."""

    week: Span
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
        return f"{known}, {'up' if change > 0 else 'down'} {abs(change)}."


@dataclass(frozen=True)
class NumbersFound(Claim):
    """In practice's rolls of one shape, this week and last."""

    week: Span
    shape: Shape
    sums: RollSums
    before: RollSums | None

    @property
    def has_changed(self) -> bool:
        """By more than a few lucky or unlucky rolls would."""
        if not (self.before and self.before.looked_for):
            return False
        last_week = self.before.found_alone / self.before.looked_for
        lowest = at_least(self.sums.found_alone, self.sums.looked_for)
        highest = at_most(self.sums.found_alone, self.sums.looked_for)
        return not lowest - _LEEWAY <= last_week <= highest + _LEEWAY

    @property
    def words(self) -> str:
        sums = self.sums
        found = f"{sums.found_alone} of the {sums.looked_for} numbers that the dice could make"
        said = f"In the game 13 Up, with {self.shape}: found {found}"
        if self.before and self.has_changed:
            way = "up" if sums.in_100 > self.before.in_100 else "down"
            said += f". That is {sums.in_100}%, {way} from {self.before.in_100}% last week"
        elif self.before:
            said += f". That is {sums.in_100}%, and last week it was {self.before.in_100}%"
        if 10 * sums.false > sums.looked_for:
            said += f". Also picked {counted(sums.false, 'wrong number')}"
        return f"{said}."

    @property
    def in_brief(self) -> str:
        found = f"In the game 13 Up: found {self.sums.in_100}% of the numbers"
        return f"{found}, and {self.before.in_100}% last week." if self.before else f"{found}."


@dataclass(frozen=True)
class Skipped(Claim):
    """Some of the week's questions."""

    week: Span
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
        named = [plain_words.of_key(thing.key) for thing in self.things[:_MOST_NAMED]]
        others = len(self.things) - len(named)
        return "; ".join([*named, f"and {others} more, in the details"] if others else named)

    @property
    def what_follows(self) -> str:
        last_days = [thing.until for thing in self.things if thing.until]
        if not last_days:
            return f"The app is teaching {'those' if self.things[1:] else 'that'} again."
        some = "" if len(last_days) == len(self.things) else "some of "
        what = f"{some}those" if self.things[1:] else "that"
        until = short_day(max(last_days))
        return f"The app has set {what} aside for a rest, until {until} at the latest."

    @property
    def words(self) -> str:
        return f"Hard on two days running: {self.subjects}. {self.what_follows}"

    @property
    def in_brief(self) -> str:
        first = plain_words.of_key(self.things[0].key).partition(", such as")[0]
        others = f", and {len(self.things) - 1} more" if self.things[1:] else ""
        return f"Hard on two days running: {first}{others}."


@dataclass(frozen=True)
class DatedAhead(Claim):
    """Some practice is dated after today."""

    day: date

    @property
    def words(self) -> str:
        return f"A clock was wrong: some practice is dated {short_day(self.day)}, after this week."
