"""The daily goal."""

from typing import NamedTuple

from tutor.household import settings
from tutor.household.household import Household
from tutor.learner.attempt import AWAY_SECONDS
from tutor.learner.names import Learner

_KEY = "teaching"


class Goal(NamedTuple):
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
        return f"{min(round(self.minutes), self.wanted_minutes - 1)} of {self.wanted_minutes} min"


def todays_goal(household: Household, learner: Learner) -> Goal:
    minutes = household.mastery(learner).minutes(household.clock.today())
    minutes += _teaching_seconds(household, learner) / 60
    return Goal(minutes, settings.GOAL.of(household.store.learner(learner.id)))


def count_teaching(household: Household, learner: Learner, seconds: float) -> None:
    """Lessons and second tries are not in the log, but they count toward the day."""
    so_far = _teaching_seconds(household, learner) + min(seconds, AWAY_SECONDS)
    household.store.set_setting(learner, _KEY, {str(household.clock.today()): round(so_far)})


def _teaching_seconds(household: Household, learner: Learner) -> int:
    kept = household.store.learner(learner.id).settings.get(_KEY)
    seconds = kept.get(str(household.clock.today())) if isinstance(kept, dict) else 0
    return seconds if isinstance(seconds, int) else 0
