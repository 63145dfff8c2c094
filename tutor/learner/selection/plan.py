"""Where a learner stands today: what is open, what rests, and what is to be learned next."""

from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property, lru_cache
from math import inf

from exercises.dice import STANDARD_DICE, DiceSet
from exercises.habits import ROLLS, shown_by
from exercises.path import HOMES, STOPS, Stop
from exercises.questions import Question
from exercises.skills import SKILLS
from exercises.skills.base import Fact
from tutor.learner.model.habits import Habit
from tutor.learner.model.mastery import Mastery
from tutor.learner.model.slowness import slow_stops
from tutor.learner.selection.constants import SELECTION, SelectionConstants
from tutor.learner.selection.focus import Focus

_TEACHING_STOPS = [stop for stop in STOPS.values() if stop.skill]


@dataclass
class Plan:
    """One learner's plan at one moment. Practice, worksheets, home and reports all read it."""

    mastery: Mastery
    today: date
    focus: Focus = field(default_factory=Focus)
    dice: DiceSet = STANDARD_DICE
    constants: SelectionConstants = SELECTION

    def __post_init__(self) -> None:
        self.day = self.today.toordinal()
        self.met = self.mastery.fluency.facts
        self._journey = self.mastery.journey

    @cached_property
    def beside(self) -> "Plan":
        """The plan for the rounds that an assignment does not take. With none, it is this plan."""
        return replace(self, focus=self.focus.beside) if self.focus.beside else self

    # What is open

    @cached_property
    def reached(self) -> list[Stop]:
        """The stops that were chosen, or else those of the path that the learner is ready for."""
        focus = self.focus
        if focus.stop:
            return [focus.stop]
        if focus.skills:
            return [stop for stop in _TEACHING_STOPS if stop.skill in focus.skills]
        opened = self._journey.open_stops(self.day, focus.off)
        on_path = [stop for stop in _TEACHING_STOPS if stop in opened or stop.skill in focus.on]
        allowed = [stop for stop in on_path if stop.skill not in focus.off]
        # With every skill turned off, there is still something to practice.
        return list(filter(self._is_ready_for, allowed)) or on_path

    def _is_ready_for(self, stop: Stop) -> bool:
        """No new kind of question comes on a foundation that is a gap, or is in doubt."""
        if stop.facts or stop.skill in self.focus.on:
            return True
        if self.waits(stop):
            return False
        if stop.skill == ROLLS or self._journey.is_past(stop):
            return True
        return not self._has_a_doubtful_foundation(stop)

    def _has_a_doubtful_foundation(self, stop: Stop) -> bool:
        """Whether it rests on facts that the starting point took for granted, but may be a gap.

        For the biggest board, each such stop is in doubt until it has been checked and cleared.
        """
        mastery = self.mastery
        is_biggest_board = stop.is_endless and stop.uses_board
        most_doubt = mastery.constants.cleared_doubt if is_biggest_board else 0
        for below in stop.foundations:
            is_checked = below.facts and below.skill not in self.focus.off
            is_doubtful = mastery.gaps.records[below.key].doubt > most_doubt
            if is_checked and is_doubtful and below.is_behind(mastery.grade):
                return True
        return False

    def waits(self, stop: Stop) -> bool:
        """Whether it brings nothing new for now, since it rests on a gap."""
        if self.focus.wants(stop.skill):
            return False
        return self._journey.waits_for(stop, self.focus.off) is not None

    @cached_property
    def resting(self) -> set[str]:
        return self.mastery.rests.resting_on(self.day)

    def _is_resting(self, name: str, skill: str) -> bool:
        return name in self.resting and not self.focus.wants(skill)

    @cached_property
    def stops(self) -> list[Stop]:
        """The stops that may be asked today. Nothing rests unless there is other work."""
        awake = [stop for stop in self.reached if not self._is_resting(stop.key, stop.skill)]
        has_other_work = any(stop.facts and not self.waits(stop) for stop in awake)
        return awake if has_other_work else self.reached

    @cached_property
    def facts(self) -> dict[Fact, list[Question]]:
        """The facts that may be asked today, in teaching order, each with its questions."""
        allowed = _facts_within(self.focus, self.dice)
        if self.focus.is_by_hand:
            return allowed
        facts = {}
        for stop in self.stops:
            is_waiting = self.waits(stop)
            for fact in stop.own_facts:
                if is_waiting and fact not in self.met:
                    continue
                if fact in allowed and not self._is_resting(fact, stop.skill):
                    facts[fact] = allowed[fact]
        return facts

    def ways(self, fact: Fact) -> list[Question]:
        """The questions that ask a fact, whether or not it may be asked today."""
        return _ways(fact, self.focus, self.dice)

    def ways_today(self, fact: Fact) -> list[Question]:
        """The questions that ask a fact, which must be one that some round may ask today."""
        return self.facts.get(fact) or self.beside.facts[fact]

    def facts_of(self, stop: Stop) -> list[Fact]:
        return [fact for fact in stop.facts if fact in self.facts]

    # What is being learned

    @cached_property
    def main(self) -> Stop:
        """The next stop to pass. The lands go forward side by side, and rolls come last."""
        skills = self.mastery.skills

        def order(stop: Stop) -> tuple[float, ...]:
            has_no_new_facts = bool(stop.facts) and set(self.facts_of(stop)) <= self.met.keys()
            # Skills that were asked for come first, and take turns.
            turn = skills[stop.skill].last_asked if self.focus.wants(stop.skill) else inf
            return stop.uses_board, has_no_new_facts, turn, stop.is_long, stop.depth

        askable = [stop for stop in self.stops if not stop.facts or self.facts_of(stop)]
        ahead = [stop for stop in askable if self.is_ahead(stop)]
        if ahead:
            return min(ahead, key=order)
        return (self.stops or _TEACHING_STOPS)[-1]

    @property
    def next_stop(self) -> Stop | None:
        """The stop that Learn teaches, if any is left."""
        return self.main if self.is_ahead(self.main) and not self.main.uses_board else None

    def is_ahead(self, stop: Stop) -> bool:
        """Whether a stop is still to pass. One before the starting point is only if asked for."""
        if self.focus.wants(stop.skill):
            return not self._journey.is_passed(stop)
        return not self._journey.is_past(stop)

    @cached_property
    def gap(self) -> Stop | None:
        """The gap to teach. Gaps in facts come first, then other gaps, and then slow stops."""
        missed = sorted(self.mastery.gaps.open, key=lambda stop: not stop.facts)
        for stop in (*missed, *slow_stops(self.mastery)):
            is_askable = 2 * len(self.facts_of(stop)) >= len(stop.facts)
            if stop in self.stops and is_askable and not (stop.uses_board or self.waits(stop)):
                return stop
        return None

    @property
    def here(self) -> Stop:
        """Where the learner really is. A gap that is only slow holds nobody back."""
        if self.gap and self.gap in self.mastery.gaps:
            return self.gap
        return self.main

    @cached_property
    def thirteen_up(self) -> list[Stop]:
        """The kinds of roll on the whole board, the furthest first. The last one never rests."""
        if self.focus.is_by_hand:
            return []
        reached = [stop for stop in self.reached if stop.skill == ROLLS]
        # The first kind needs no arithmetic, so it is left behind as soon as there is another.
        kinds = reached[1:] or reached
        return [stop for stop in reversed(kinds) if stop in self.stops or stop is kinds[0]]

    # Habits

    @cached_property
    def habits(self) -> list[Habit]:
        """The habits to ask about today: those due a recheck, and then those suspected."""
        habits = self.mastery.habits
        due = [habit for habit in habits.named if habits.is_due(habit, self.day)]
        return due + habits.suspected

    def habit_in(self, skill: str) -> str:
        """A kind of mistake that a question of this skill should be able to show, if any."""
        return next((habit.kind for habit in self.habits if habit.skill == skill), "")

    def telling_facts(self, habit: Habit) -> list[Fact]:
        """Today's facts on which the habit's wrong method and the right one differ."""
        own = [fact for fact in self.facts if fact.skill == habit.skill]
        return [fact for fact in own if habit.kind in shown_by(self.facts[fact][0])]


@lru_cache(maxsize=32)
def _facts_within(focus: Focus, dice: DiceSet) -> dict[Fact, list[Question]]:
    """All the facts that the focus allows, however far the learner has come."""
    facts = [fact for stop in _TEACHING_STOPS for fact in stop.own_facts]
    if focus.stop:
        facts = list(focus.stop.facts)
    elif focus.skills:
        facts = [fact for fact in facts if fact.skill in focus.skills]
        facts += [fact for skill in focus.skills for fact in SKILLS[skill].facts(dice)]
    return {fact: ways for fact in facts if (ways := _ways(fact, focus, dice))}


def _ways(fact: Fact, focus: Focus, dice: DiceSet) -> list[Question]:
    """The questions that ask a fact, within the focus: with the family's dice, if they can."""
    skill = SKILLS[fact.skill]
    ways = skill.facts(dice).get(fact, ())
    if not ways and fact in HOMES:
        ways = skill.all_facts()[fact]
    return [question for question in ways if focus.allows(question)]
