"""Where a child stands today, in their own words: the path, their facts and the week."""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from enum import Enum, auto
from functools import cached_property

from exercises.path import HOMES, STOPS, Stop, questions_for
from exercises.skills import SKILLS
from exercises.skills.base import Fact, FactGrid
from tutor.activities.practice.praise import TaskStands
from tutor.household.assignment import InHand, in_hand
from tutor.household.earned import earned_by, waiting_games
from tutor.household.household import Household
from tutor.learner.assignment import Assignment
from tutor.learner.earned import Earned
from tutor.learner.names import Learner
from tutor.learner.selection.focus import Focus
from tutor.learner.selection.plan import Plan


def _has_a_full_grid(skill: str) -> bool:
    grid = SKILLS[skill].grid()
    return grid is not None and len(grid.rows) > 1


GRID_SKILLS = [skill for skill in SKILLS if _has_a_full_grid(skill)]
"""The skills whose facts make a grid of more than one row."""


class StopState(Enum):
    """How a stop looks on the child's map."""

    GOLD = auto()
    PASSED = auto()
    HERE = auto()
    OPEN = auto()
    LATER = auto()


class FactState(Enum):
    """How a fact looks to the child."""

    LEARNED_TODAY = auto()
    KNOWN = auto()
    TO_CHECK = auto()
    """It may well be known, but it was skipped, awaits a second day, or has faded."""
    LEARNING = auto()
    """Right so far, but not yet quick."""
    MISSED = auto()
    NEW = auto()


@dataclass
class Overview:
    """One learner at one moment. Each part is worked out when it is first wanted."""

    household: Household
    learner: Learner

    def __post_init__(self) -> None:
        self.learner = self.household.store.learner(self.learner.id)
        self.mastery = self.household.mastery(self.learner)
        self.today = self.household.clock.today()
        self._focus = Focus.of(self.learner.settings)
        whole_path = replace(self._focus, skills=())
        self._plan = Plan(self.mastery, self.today, whole_path, self.household.dice)

    @cached_property
    def earned(self) -> Earned:
        return earned_by(self.household, self.learner)

    @cached_property
    def in_hand(self) -> InHand:
        return in_hand(self.household.store, self.learner, self.today)

    @property
    def assignment(self) -> Assignment | None:
        """The assignment that is still to do, even if it is late."""
        return self.in_hand.task if self.left_to_do else None

    @property
    def left_to_do(self) -> int:
        return self.in_hand.left

    @property
    def finished_today(self) -> Assignment | None:
        """The assignment, if it was finished today."""
        return self.in_hand.task if self.in_hand.done_on == self.today else None

    @property
    def task_left(self) -> TaskStands | None:
        return TaskStands(self.assignment, self.left_to_do) if self.assignment else None

    @cached_property
    def stop(self) -> Stop:
        return self._plan.here

    @cached_property
    def _open_stops(self) -> set[Stop]:
        return self.mastery.journey.open_stops(self.today.toordinal())

    def about(self, stop: Stop) -> str:
        """Return a sentence on a stop, if there is more to say than its look on the map shows."""
        journey = self.mastery.journey
        if stop in self._plan.reached and stop not in self._plan.stops:
            return "This one is having a rest."
        if stop is self._plan.gap:
            return "We are making this one strong."
        foundation = journey.waits_for(stop, self._focus.off)
        if foundation and not journey.is_past(stop):
            return f"{foundation.name} comes first."
        if journey.was_skipped(stop):
            return "You got past this one early."
        return ""

    def stop_state(self, stop: Stop) -> StopState:
        if stop is self.stop and stop.key not in self.earned.passed:
            return StopState.HERE
        if stop.key in self.earned.passed:
            return StopState.GOLD if stop.key in self.earned.gold else StopState.PASSED
        if stop.game:
            is_open = stop in waiting_games(self.household, self.learner)
        else:
            is_open = stop in self._open_stops
        return StopState.OPEN if is_open else StopState.LATER

    def fact_state(self, fact: Fact) -> FactState:
        fluency = self.mastery.fluency
        day = self.today.toordinal()
        record = fluency.facts.get(fact)
        if record is None:
            is_skipped = fact in HOMES and self.mastery.journey.is_past(HOMES[fact])
            return FactState.TO_CHECK if is_skipped else FactState.NEW
        if fluency.is_known(fact, day):
            return FactState.LEARNED_TODAY if record.learned_on == day else FactState.KNOWN
        if fluency.is_weak(fact):
            return FactState.MISSED
        return FactState.TO_CHECK if fluency.is_unchecked(fact, day) else FactState.LEARNING

    def grid(self, skill: str) -> FactGrid:
        """Return a skill's grid, cut down to the facts that are in this child's view."""
        grid = SKILLS[skill].grid()
        assert grid
        return grid.cropped(set(self.mastery.facts_in_view(skill, self.today)))

    def known_in(self, grid: FactGrid) -> tuple[int, int]:
        """How many of its facts are known by heart, and how many it has."""
        facts = {fact for row in grid.rows.values() for fact in row if fact}
        by_heart = (FactState.KNOWN, FactState.LEARNED_TODAY)
        return sum(self.fact_state(fact) in by_heart for fact in facts), len(facts)

    def answer(self, fact: Fact) -> int:
        return questions_for(fact)[0].answer

    @property
    def week(self) -> list[tuple[date, bool]]:
        """Monday to Sunday, each with whether there was practice."""
        monday = self.today - timedelta(days=self.today.weekday())
        days = [monday + timedelta(days=weekday) for weekday in range(7)]
        return [(day, self.mastery.diary.was_tried(day.toordinal())) for day in days]

    def will_ask(self, fact: Fact) -> bool:
        """Whether Practice brings this fact back by itself."""
        return fact in self._plan.facts and not self.in_hand.to_practice(self.today)

    def neighbors(self, count: int) -> list[Stop]:
        """Return `count` stops of the current land, centered on the current one if they fit."""
        land = [stop for stop in STOPS.values() if stop.land == self.stop.land]
        first_if_centered = land.index(self.stop) - count // 2
        last_possible_first = len(land) - count
        first = max(min(first_if_centered, last_possible_first), 0)
        return land[first : first + count]
