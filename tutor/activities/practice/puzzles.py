"""A set of puzzles, or the day's one."""

from dataclasses import replace
from typing import NamedTuple

from exercises.path import STOPS, Stop
from exercises.skills.puzzle import daily_puzzle
from tutor.activities.practice.practice import Practice
from tutor.activities.practice.question_source import Request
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
    """The puzzle of the day. Played again, it earns nothing, since its answer has been seen."""

    def __init__(self, household: Household, learner: Learner) -> None:
        self._day = household.clock.today()
        settings = household.store.learner(learner.id).settings
        days_seen = (settings.get(_TRIED), settings.get(_HINTED))
        self._is_seen = str(self._day) in days_seen
        stage = household.mastery(learner).puzzle_stage
        puzzle = daily_puzzle(self._day.toordinal(), stage)
        super().__init__(household, learner, questions=[puzzle])
        # Asking for another like this one gives an ordinary set of puzzles.
        self._source.request = Request(("puzzle",), _SET_SIZE)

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
    settings = household.store.learner(learner.id).settings
    return settings.get(_TRIED) == str(household.clock.today())


def start(household: Household, learner: Learner, request: PuzzleRequest) -> Practice:
    if request.daily:
        return DailyPuzzle(household, learner)
    stop = _stop_for(request.kind)
    size = request.size or _SET_SIZE
    skills = () if stop else ("puzzle",)
    return Practice(household, learner, skills, size, stop=stop, level=request.level)


def _stop_for(kind: str | None) -> Stop | None:
    """Return the stop of the path that teaches this kind of puzzle, if there is one."""
    for stop in STOPS.values():
        if stop.skill == "puzzle" and stop.kind == kind:
            return stop
    return None
