"""The daily goal."""

from dataclasses import dataclass

from tutor.activities import settings
from tutor.activities.household import Household
from tutor.learner.names import Learner


@dataclass(frozen=True)
class Goal:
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
