"""The daily goal."""

from typing import NamedTuple

from tutor.household import settings
from tutor.household.household import Household
from tutor.learner.attempt import AWAY_SECONDS
from tutor.learner.names import Learner

_KEY = "teaching"
_MOST_QUESTIONS_A_MINUTE = 10


class Goal(NamedTuple):
    """Today's minutes, against those wanted."""

    minutes: float
    wanted_minutes: int
    questions: int = 0

    @property
    def share(self) -> float:
        """A very quick child is done sooner, rather than asked without end."""
        done = max(self.minutes, self.questions / _MOST_QUESTIONS_A_MINUTE)
        return min(done / self.wanted_minutes, 1.0)

    @property
    def met(self) -> bool:
        return self.share >= 1

    @property
    def text(self) -> str:
        if self.met:
            return "That's enough for today!"
        return f"{min(round(self.minutes), self.wanted_minutes - 1)} of {self.wanted_minutes} min"


def todays_goal(household: Household, learner: Learner) -> Goal:
    mastery, today = household.mastery(learner), household.clock.today()
    minutes, asked = mastery.minutes(today), mastery.total.asked_on(today.toordinal())
    minutes += _teaching_seconds(household, learner) / 60
    return Goal(minutes, settings.GOAL.of(household.store.learner(learner.id)), asked)


def count_teaching(household: Household, learner: Learner, seconds: float) -> None:
    """Lessons and second tries are not in the log, but they count toward the day."""
    so_far = _teaching_seconds(household, learner) + min(seconds, AWAY_SECONDS)
    household.store.set_setting(learner, _KEY, {str(household.clock.today()): round(so_far)})


def _teaching_seconds(household: Household, learner: Learner) -> int:
    kept = household.store.learner(learner.id).settings.get(_KEY)
    seconds = kept.get(str(household.clock.today())) if isinstance(kept, dict) else 0
    return seconds if isinstance(seconds, int) else 0
