"""The figures on every week's page: the days, the facts known, and the numbers found."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from exercises.phrases import counted, listed
from exercises.thirteen_up.shapes import Shape
from tutor.learner.claim import Claim
from tutor.reports import plain_words
from tutor.reports.chances import at_least, at_most
from tutor.reports.finding import Span, short_day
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

    @property
    def words(self) -> str:
        days = f"Practiced on {counted(len(self.days), 'day')}"
        if self.days_before is not None:
            days += f", {_against(len(self.days), self.days_before)}"
        said = [f"{days}."]
        if self.idle_days:
            said.append(f"That leaves out {counted(self.idle_days, 'day')} of skips or guesses.")
        answered = self.questions - self.skipped
        if answered:
            said.append(f"Right without a hint: {self.right} of {counted(answered, 'answer')}.")
        return " ".join(said)


@dataclass(frozen=True)
class FactsKnown(Claim):
    """How many are known by heart, now and as last week's practice ended."""

    week: Span
    count: int
    before: int | None

    @property
    def words(self) -> str:
        known = f"Facts known by heart: {self.count}"
        if self.before is None or not (self.count or self.before):
            return f"{known}. A fact counts once it is right and quick on two days."
        if self.count == self.before:
            return f"{known}, the same as before."
        if self.count > self.before:
            return f"{known}, up {self.count - self.before}."
        fall = self.before - self.count
        return f"{known}, down {fall}. A fact stops counting if it is missed, or is not practiced."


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
        if not (self.before and self.before.possible):
            return False
        last_week = self.before.found / self.before.possible
        lowest = at_least(self.sums.found, self.sums.possible)
        highest = at_most(self.sums.found, self.sums.possible)
        return not lowest - _LEEWAY <= last_week <= highest + _LEEWAY

    @property
    def words(self) -> str:
        sums = self.sums
        found = f"{sums.found} of the {sums.possible} numbers that the dice could make"
        said = f"In the game 13 Up, with {self.shape}: found {found}"
        if self.before and self.has_changed:
            way = "up" if sums.in_100 > self.before.in_100 else "down"
            said += f". That is {sums.in_100}%, {way} from {self.before.in_100}% last week"
        elif self.before:
            said += f". That is {sums.in_100}%, and last week it was {self.before.in_100}%"
        asides = []
        if 10 * sums.false > sums.possible:
            asides.append(f"also picked {counted(sums.false, 'wrong number')}")
        if sums.skipped:
            asides.append(f"skipped {counted(sums.skipped, 'roll')}")
        return f"{said}. {listed(asides).capitalize()}." if asides else f"{said}."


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
        return "; ".join([*named, f"and {others} more, under Details"] if others else named)

    @property
    def what_follows(self) -> str:
        last_days = [thing.until for thing in self.things if thing.until]
        if not last_days:
            return "The app is teaching that again."
        some = "" if len(last_days) == len(self.things) else "some of "
        until = short_day(max(last_days))
        return f"The app has set {some}that aside for a rest, until {until} at the latest."

    @property
    def words(self) -> str:
        return f"Hard on two days running: {self.subjects}. {self.what_follows}"
