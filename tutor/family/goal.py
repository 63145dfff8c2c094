"""The daily goal."""

from dataclasses import dataclass

from tutor.family import settings
from tutor.family.household import Household
from tutor.learner.names import Learner


@dataclass(frozen=True)
class Goal:
    """Today's minutes, against those wanted."""

    minutes: float
    wanted_minutes: int

    @property
    def met(self) -> bool:
        return self.minutes >= self.wanted_minutes

    @property
    def text(self) -> str:
        if self.met:
            return "That's enough for today!"
        return f"{int(self.minutes)} of {self.wanted_minutes} min"


def todays_goal(household: Household, learner: Learner) -> Goal:
    minutes = household.mastery(learner).minutes(household.clock.today())
    return Goal(minutes, settings.GOAL.of(household.store.learner(learner.id)))
