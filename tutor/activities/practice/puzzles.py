"""A set of puzzles, or the day's one."""

from dataclasses import replace
from typing import NamedTuple

from exercises.path import STOPS
from exercises.skills.puzzle import daily_puzzle
from tutor.activities.practice.practice import Practice, Request
from tutor.household.household import Household
from tutor.learner.attempt import Response
from tutor.learner.names import Learner

_SET_SIZE = 5
_TRIED = "daily-puzzle"
_HINTED = "daily-puzzle-hinted"


class PuzzleRequest(NamedTuple):
    """What was asked for. By default, a set of the kinds that suit the learner."""

    kind: str | None = None
    size: int | None = None
    daily: bool = False
    level: int = 0


class DailyPuzzle(Practice):
    """It can be played again, but then it earns nothing, since its answer has been seen."""

    def __init__(self, household: Household, learner: Learner) -> None:
        self._day = household.clock.today()
        settings = household.store.learner(learner.id).settings
        self._is_seen = str(self._day) in (settings.get(_TRIED), settings.get(_HINTED))
        puzzle = daily_puzzle(self._day.toordinal(), household.mastery(learner).puzzle_stage)
        super().__init__(household, learner, questions=[puzzle])
        self.request = Request(("puzzle",), _SET_SIZE)

    @property
    def title(self) -> str:
        return f"Puzzle of the day · {self._day:%b} {self._day.day}"

    def _save(self, response: Response) -> None:
        response = replace(response, helped=self._is_seen)
        super()._save(response)
        if response.finished:
            self.responses[-1] = response
            self.household.store.set_setting(self.learner, _TRIED, str(self._day))

    def hint(self) -> None:
        super().hint()
        self.household.store.set_setting(self.learner, _HINTED, str(self._day))


def has_tried_todays(household: Household, learner: Learner) -> bool:
    return household.store.learner(learner.id).settings.get(_TRIED) == str(household.clock.today())


def start(household: Household, learner: Learner, request: PuzzleRequest) -> Practice:
    if request.daily:
        return DailyPuzzle(household, learner)
    stops = (stop for stop in STOPS.values() if (stop.skill, stop.kind) == ("puzzle", request.kind))
    stop = next(stops, None)
    skills = () if stop else ("puzzle",)
    return Practice(
        household, learner, skills, request.size or _SET_SIZE, stop=stop, level=request.level
    )
