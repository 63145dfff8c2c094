"""How practice went, and what the day has really gained, in a child's words."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from exercises.path import HOMES, STOPS
from exercises.phrases import counted, listed
from exercises.puzzles.target import Target
from exercises.questions import CrossOff
from exercises.skills import fact_of
from tutor.activities.practice.overview import Overview
from tutor.learner.attempt import Response
from tutor.learner.earned import Win

_MOST_NAMED, _FEWEST_TO_CHEER, _MOST_GAINS = 3, 3, 3


@dataclass(frozen=True)
class Summary:
    """What a child is told at the end of the day's practice, or of a set."""

    overview: Overview
    responses: Sequence[Response]
    has_just_won: bool = False
    is_of_the_day: bool = False
    """A set tells only of what it asked, so that the day's news is not told again and again."""
    rival: str = ""
    """Who is waiting to play, once the day's practice is done."""

    @property
    def headline(self) -> str:
        if not (responses := self.responses):
            return ""
        share = sum(response.unaided for response in responses) / len(responses)
        cheer = ("You stuck with it!", "Good work!", "Great work!")[(share >= 0.5) + (share >= 0.8)]
        cheer = ("Every one right!" if share == 1 else cheer) * (len(responses) >= _FEWEST_TO_CHEER)
        today = self.overview.mastery.total.asked_on(self.overview.today.toordinal())
        more = "more " if self.is_of_the_day and today > len(responses) else ""
        return f"You did {counted(len(responses), more + _noun(responses))}. {cheer}".strip()

    @property
    def results(self) -> list[str]:
        rolls = [
            response.judged
            for response in self.responses
            if isinstance(response.question, CrossOff)
        ]
        totals = [
            response for response in self.responses if not isinstance(response.question, CrossOff)
        ]
        results = []
        if totals:
            hinted = sum(response.correct and not response.unaided for response in totals)
            extra = f", and {hinted} more with a hint" if hinted else ""
            what = "Puzzles" if _noun(totals) == "puzzle" else "Totals"
            right = sum(response.unaided for response in totals)
            results.append(f"{what}: {right} of {len(totals)} right{extra}.")
        if possible := sum(it.possible for it in rolls):
            found, false = sum(len(it.found) for it in rolls), sum(len(it.false) for it in rolls)
            in_rolls = f" in {counted(len(rolls), 'roll')}"
            extra = f", and {false} marked by mistake" if false else ""
            results.append(f"Cross-offs: {found} of {possible} found{in_rolls}{extra}.")
        return results

    @cached_property
    def gains(self) -> list[str]:
        """Today's, the biggest first."""
        overview, day = self.overview, self.overview.today.toordinal()
        mastery, journey = overview.mastery, overview.mastery.journey
        stops = [it for key, it in STOPS.items() if journey.records[key].passed_on == day]
        learned, facts = overview.learned_today, mastery.fluency.facts
        right = {
            fact: it for fact, it in facts.items() if fact in HOMES and it.times_on(day) and it.run
        }
        if not self.is_of_the_day:
            skills = {response.question.skill for response in self.responses}
            asked = {fact_of(response.question) for response in self.responses}
            stops = [stop for stop in stops if stop.skill in skills]
            learned = [fact for fact in learned if fact in asked]
            right = {fact: it for fact, it in right.items() if fact in asked}
        passed, skipped = (
            [stop.name for stop in stops if journey.was_skipped(stop) is wanted]
            for wanted in (False, True)
        )
        mended = [fact for fact, it in right.items() if False in it.since(day)]
        new = [fact for fact, it in right.items() if it.first_day == day and fact not in mended]
        gains = (
            ("You know {} by heart now!", learned),
            ("You passed {}!", passed),
            ("You missed {} at first, and then got it!", mended[:1]),
            ("You were quick, and jumped past {}!", skipped),
            ("New today, and right: {}.", new),
        )
        said = [sentence.format(_some(things)) for sentence, things in gains if things]
        return (
            [*filter(None, [overview.task_news]), *self._rating, *said][:_MOST_GAINS]
            if self.responses
            else []
        )

    @property
    def _rating(self) -> list[str]:
        rating = self.overview.mastery.rating
        rise = rating.rise_on(self.overview.today.toordinal())
        if not any(isinstance(response.question, Target) for response in self.responses):
            return []
        return [
            f"Your puzzle rating is {rating.points}{f', up {rise} today!' if rise > 0 else '.'}"
        ]

    @property
    def win(self) -> Win | None:
        is_news = self.has_just_won or self.is_of_the_day
        return self.overview.earned.won_on(self.overview.today.toordinal()) if is_news else None

    @property
    def invitation(self) -> str:
        return f"Now a game? {self.rival} is ready to play!" if self.rival else ""

    @property
    def what_next(self) -> str:
        if self.overview.goal.met:
            return f"{self.overview.goal.text} {self.overview.tomorrow}"
        facts = (fact_of(response.question) for response in self.responses if not response.unaided)
        missed = list({fact: 0 for fact in facts if fact and self.overview.will_ask(fact)})
        return f"Coming back soon: {_some(missed)}." if missed else ""

    @property
    def lines(self) -> list[str]:
        prize = self.win.news if self.win and self.responses else ""
        said = self.headline, prize, *self.gains, *self.results, self.what_next, self.invitation
        return list(filter(None, said))


def _noun(responses: Sequence[Response]) -> str:
    return (
        "puzzle"
        if all(response.question.skill == "puzzle" for response in responses)
        else "question"
    )


def _some(things: Sequence[str]) -> str:
    rest = len(things) - _MOST_NAMED
    return listed([*things[:_MOST_NAMED], f"{rest} more"] if rest > 1 else things)
