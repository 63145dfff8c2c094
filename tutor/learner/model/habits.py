"""Which kind of mistake, if any, keeps explaining a learner's misses in a skill."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from math import log
from operator import attrgetter
from typing import TypeVar

from exercises.dice import named
from exercises.habits import Miss, roll_misses, shown_by, skill_of, total_miss
from exercises.phrases import signed
from exercises.questions import CrossOff, Total
from exercises.skills import SKILLS
from tutor.learner.attempt import Outcome, Response
from tutor.learner.model.constants import ModelConstants

Thing = TypeVar("Thing")


@dataclass(slots=True)
class Habit:
    """One kind of mistake in one skill, since it was first seen. Days are ordinals."""

    skill: str
    kind: str
    evidence: float = 0.0
    """In log-odds, how much better this habit explains the misses than random slips do."""
    fits: int = 0
    misses: int = 0
    chances: int = 0
    """The questions that could have shown it. `misses` were made in those, and `fits` fit it."""
    topics: list[str] = field(default_factory=list)
    """The latest different questions that showed it."""
    numbers: list[int] = field(default_factory=list)
    """The latest different numbers that fit it. In most skills, one number alone is no method."""
    example: str = ""
    run: int = 0
    """How many questions in a row, up to now, could have shown it and did not."""
    seen_on: int = 0
    named_on: int = 0
    """The day that it was found to be a habit, or 0 unless it is one now."""
    gone_on: int = 0
    rechecks: int = 0
    """How many rechecks the learner has passed since it last showed."""
    checked_on: int = 0
    checks_that_day: int = 0
    """The latest day with a question that was part of a recheck, and how many it had."""

    @property
    def is_live(self) -> bool:
        """Whether it is a habit now, or there is any evidence that it might be."""
        return bool(self.evidence or self.named_on)


def misses_in(response: Response) -> Iterator[Miss]:
    """The misses of the first try: a wrong total, or a roll's false marks and missed numbers."""
    question = response.question
    if isinstance(question, CrossOff) and response.outcome is Outcome.ANSWERED:
        yield from roll_misses(question, response.judged)
    elif isinstance(question, Total):
        given = response.first_number
        if given is not None and given != question.answer:
            yield total_miss(question, given)


class Habits:
    """The evidence for each habit that a learner may have.

    A miss that fits a habit counts for it. The less likely it was to fit by luck, the more it does.
    """

    def __init__(self, constants: ModelConstants) -> None:
        self._constants = constants
        self.records: list[Habit] = []

    @property
    def named(self) -> list[Habit]:
        """The habits that the learner has now, the clearest first."""
        return _clearest_first(habit for habit in self.records if habit.named_on)

    @property
    def suspected(self) -> list[Habit]:
        """The habits that a few more questions would settle, the clearest first."""
        return _clearest_first(filter(self._is_suspected, self.records))

    def _is_suspected(self, habit: Habit) -> bool:
        if habit.named_on or len(habit.topics) < 2:
            return False
        has_shown_lately = habit.run < self._constants.suspect_run
        return has_shown_lately and habit.evidence >= self._constants.suspect_evidence

    def is_due(self, habit: Habit, day: int) -> bool:
        """Whether a recheck is owed. After the last wait, one is owed daily until it is gone."""
        waits = self._constants.recheck_days
        wait_days = waits[min(habit.rechecks, len(waits) - 1)]
        is_done = habit.checked_on == day and habit.checks_that_day >= self._constants.recheck_size
        return bool(habit.named_on) and day >= habit.seen_on + wait_days and not is_done

    def is_away(self, habit: Habit) -> bool:
        """Whether it has stayed away for longer than it would by chance, into a later day."""
        earlier_chances = habit.chances - habit.run
        showing_rate = min(habit.fits / (earlier_chances + 1), 0.5)
        chance_of_the_run = (1 - showing_rate) ** habit.run
        return habit.rechecks > 0 and chance_of_the_run < self._constants.gone_chance

    def in_skill(self, skill: str) -> Habit | None:
        return next((habit for habit in self.named if habit.skill == skill), None)

    def learn(self, response: Response, topic: str, day: int, unmet: Collection[str]) -> None:
        """Weigh an answer for or against each habit of its skill.

        No record is begun for the `unmet` kinds of mistake, since a miss fits those only by chance.
        """
        misses = [] if response.unaided else list(misses_in(response))
        # A skip shows no method, and a right answer after a hint is not the child's own.
        if not (misses or response.unaided):
            return
        skill = skill_of(response.question)
        rivals = [habit for habit in self.records if habit.skill == skill]
        if misses:
            rivals += self._begin_records(skill, misses, unmet)
        else:
            rivals = [habit for habit in rivals if habit.is_live]
        if not rivals:
            return
        for habit in rivals:
            if habit.kind in shown_by(response.question):
                self._weigh(habit, response, misses, topic, day)
                self._count_recheck(habit, day)
        self._name_the_clearest(rivals, day)
        self._drop_if_gone(rivals, day)

    def _begin_records(self, skill: str, misses: list[Miss], unmet: Collection[str]) -> list[Habit]:
        """Add and return a record for each kind of mistake that fits a miss for the first time."""
        fitting = {kind for miss in misses for kind in miss.fits}
        recorded = {habit.kind for habit in self.records if habit.skill == skill}
        new_kinds = fitting.difference(recorded, unmet)
        new_habits = [Habit(skill, kind) for kind in sorted(new_kinds)]
        self.records += new_habits
        return new_habits

    def _weigh(
        self, habit: Habit, response: Response, misses: list[Miss], topic: str, day: int
    ) -> None:
        """Update a habit's counts and evidence, after a question that could have shown it."""
        constants = self._constants
        if not habit.is_live:
            habit.fits = habit.misses = habit.chances = 0
            habit.topics = []
            habit.numbers = []
        habit.chances += 1
        habit.run += 1
        habit.evidence *= constants.habit_kept
        for miss in misses:
            could_have_caused_it = habit.kind in miss.luck
            if not could_have_caused_it:
                continue
            habit.misses += 1
            if habit.kind in miss.fits:
                habit.fits += 1
                habit.run = 0
                habit.seen_on = day
                habit.topics = _with_latest(habit.topics, topic, constants.habit_topics)
                habit.numbers = _with_latest(habit.numbers, miss.number, constants.habit_topics)
                habit.example = example_of(response, miss.number)
            odds = self._odds(habit.kind, miss)
            habit.evidence = max(habit.evidence + log(odds), 0.0)

    def _odds(self, kind: str, miss: Miss) -> float:
        """How many times as likely this miss is from a child with the habit as from one without."""
        constants = self._constants
        slip_share = 1 - constants.habit_share
        if kind in miss.fits:
            odds = slip_share + constants.habit_share / miss.luck[kind]
            return min(odds, constants.most_odds)
        if kind in miss.opposes:
            return slip_share * constants.opposite_odds
        return slip_share

    def _count_recheck(self, habit: Habit, day: int) -> None:
        """Count a question toward any recheck that is due. If the habit showed, they start over."""
        has_just_shown = habit.run == 0
        if has_just_shown:
            habit.rechecks = 0
            habit.gone_on = 0
        elif self.is_due(habit, day):
            if habit.checked_on != day:
                habit.checked_on = day
                habit.checks_that_day = 0
            habit.checks_that_day += 1
            if habit.checks_that_day == self._constants.recheck_size:
                habit.rechecks += 1

    def _name_the_clearest(self, rivals: list[Habit], day: int) -> None:
        """A miss may fit several habits, so a skill has only one at a time: the clearest."""
        clearest = max(rivals, key=attrgetter("evidence"))
        has_just_shown = clearest.run == 0
        if has_just_shown and not clearest.named_on and self._is_proven(clearest):
            for habit in rivals:
                habit.named_on = 0
            clearest.named_on = day
            clearest.gone_on = 0

    def _is_proven(self, habit: Habit) -> bool:
        """Whether the evidence is strong, and comes from enough different questions and answers."""
        constants = self._constants
        if habit.evidence < constants.habit_evidence:
            return False
        fits_often = habit.fits >= max(constants.fewest_fits, habit.misses / 2)
        has_many_topics = len(habit.topics) >= constants.fewest_in_a_gap
        has_many_numbers = len(habit.numbers) >= constants.fewest_in_a_gap
        is_a_method = has_many_numbers or SKILLS[habit.skill].has_rules_with_one_answer
        return fits_often and has_many_topics and is_a_method

    def _drop_if_gone(self, rivals: list[Habit], day: int) -> None:
        """Take back a habit's name once it has passed every recheck, or has no evidence left."""
        constants = self._constants
        for habit in rivals:
            if not habit.named_on:
                continue
            if habit.rechecks >= len(constants.recheck_days) and self.is_away(habit):
                habit.named_on = 0
                habit.gone_on = day
                for rival in rivals:
                    rival.evidence = min(rival.evidence, constants.suspect_evidence)
            elif not habit.evidence:
                habit.named_on = 0


def _clearest_first(habits: Iterable[Habit]) -> list[Habit]:
    return sorted(habits, key=attrgetter("evidence"), reverse=True)


def _with_latest(earlier: list[Thing], latest: Thing, most: int) -> list[Thing]:
    """Move or add `latest` to the end of a list, and keep only the last `most` entries."""
    others = [entry for entry in earlier if entry != latest]
    return [*others, latest][-most:]


def example_of(response: Response, number: int) -> str:
    """A miss in words, such as "answered 15 to 7 × 8"."""
    question = response.question
    if isinstance(question, Total):
        return f"answered {signed(number)} to {question.equation().removesuffix(' = ?')}"
    assert isinstance(question, CrossOff)
    verb = "missed" if number in question.answer else "marked"
    return f"{verb} {number} with {named(question.dice)}"
