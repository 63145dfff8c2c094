"""Which totals of a game a person works, and which the tutor works for them."""

from dataclasses import replace

from exercises.questions import Total
from exercises.skills import SKILLS
from tutor.activities.core.prompt import Prompt
from tutor.activities.games.setup import Setup
from tutor.household.household import Household

_OFFER = "This kind is new. Try it, or pass it to the tutor."


class OwnTotals:
    """People work what they have met. A total just beyond that is offered, until they pass."""

    def __init__(self, household: Household, setup: Setup) -> None:
        self._household = household
        self.seats = setup.seats
        # A program on a pipe counts its lines, and the league's points are for what has been met.
        self._makes_offers = not (household.is_piped or setup.division)
        self._passed: set[tuple[int, str]] = set()

    def can_work(self, place: int, question: Total) -> bool:
        seat = self.seats[place]
        if not seat.is_learner:
            return seat.is_person
        return self._household.mastery(seat.learner).has_met(question)

    def is_on_offer(self, place: int, question: object) -> bool:
        if not (self._makes_offers and isinstance(question, Total)):
            return False
        if (place, question.skill) in self._passed:
            return False
        seat = self.seats[place]
        if not seat.is_learner or self.can_work(place, question):
            return False
        below = SKILLS[question.skill].builds_on or question.skill
        return self._household.mastery(seat.learner).can_work(below)

    def pass_up(self, place: int, skill: str) -> None:
        """It is not offered to them again in this game."""
        self._passed.add((place, skill))


def as_an_offer(prompt: Prompt) -> Prompt:
    line = f"{prompt.line} This kind is new. Try it, or type skip."
    return replace(prompt, tip=_OFFER, line=line, skip="pass")
