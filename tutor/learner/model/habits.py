"""Which kind of mistake, if any, keeps explaining a learner's misses in a skill."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from math import log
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
    """In log-odds, against slips at random."""
    fits: int = 0
    misses: int = 0
    chances: int = 0
    """Of the questions where it could have shown: misses that fit, all misses, and questions."""
    topics: list[str] = field(default_factory=list)
    """The latest different questions where it did."""
    numbers: list[int] = field(default_factory=list)
    """Likewise for the numbers given. In most skills, one number given every time is no method."""
    example: str = ""
    run: int = 0
    """Chances in a row that it has not taken, up to now."""
    seen_on: int = 0
    named_on: int = 0
    """0 unless it is a habit now."""
    gone_on: int = 0
    rechecks: int = 0
    """How many it has stayed away from since it last showed."""
    checked_on: int = 0
    checks_that_day: int = 0
    """The latest day with a question that was part of a recheck, and how many it had."""


def misses_in(response: Response) -> Iterator[Miss]:
    """Those of the first try."""
    question = response.question
    if isinstance(question, CrossOff) and response.outcome is Outcome.ANSWERED:
        yield from roll_misses(question, response.judged)
    elif isinstance(question, Total):
        given = response.first_number
        if given is not None and given != question.answer:
            yield total_miss(question, given)


class Habits:
    """A miss that fits counts for a habit, the more the less likely that was by luck."""

    def __init__(self, constants: ModelConstants) -> None:
        self._constants = constants
        self.records: list[Habit] = []

    @property
    def named(self) -> list[Habit]:
        """The clearest first."""
        return sorted(
            (record for record in self.records if record.named_on),
            key=lambda habit: -habit.evidence,
        )

    @property
    def suspected(self) -> list[Habit]:
        """Those that a few more questions would settle."""
        constants = self._constants
        return [
            record
            for record in sorted(self.records, key=lambda habit: -habit.evidence)
            if not record.named_on and record.topics[1:]
            if record.evidence >= constants.suspect_evidence and record.run < constants.suspect_run
        ]

    def is_due(self, habit: Habit, day: int) -> bool:
        """Whether a recheck is owed. After the last, one comes daily until it is clear."""
        waits = self._constants.recheck_days
        wait = waits[min(habit.rechecks, len(waits) - 1)]
        is_done = habit.checked_on == day and habit.checks_that_day >= self._constants.recheck_size
        return bool(habit.named_on) and day >= habit.seen_on + wait and not is_done

    def is_away(self, habit: Habit) -> bool:
        """Whether it has stayed away for longer than it would by chance, into a later day."""
        rate = min(habit.fits / (habit.chances - habit.run + 1), 0.5)
        return habit.rechecks > 0 and (1 - rate) ** habit.run < self._constants.gone_chance

    def in_skill(self, skill: str) -> Habit | None:
        return next((habit for habit in self.named if habit.skill == skill), None)

    def learn(self, response: Response, topic: str, day: int, unmet: Collection[str]) -> None:
        """A miss that fits one of the `unmet` kinds does so only by chance."""
        skill = skill_of(response.question)
        misses = [] if response.unaided else list(misses_in(response))
        own = {record.kind: record for record in self.records if record.skill == skill}
        for kind in sorted({kind for miss in misses for kind in miss.fits} - {*own, *unmet}):
            own[kind] = Habit(skill, kind)
            self.records.append(own[kind])
        live = [habit for habit in own.values() if habit.evidence or habit.named_on or misses]
        # A skip shows no method, and a right answer after a hint is not the child's own.
        if live and (misses or response.unaided):
            for habit in (each for each in live if each.kind in shown_by(response.question)):
                self._weigh(habit, response, misses, topic, day)
                self._count_recheck(habit, day)
            self._judge(live, day)

    def _weigh(
        self, habit: Habit, response: Response, misses: list[Miss], topic: str, day: int
    ) -> None:
        constants = self._constants
        share = self._constants.habit_share
        if not (habit.evidence or habit.named_on):
            habit.fits = habit.misses = habit.chances = 0
            habit.topics = []
            habit.numbers = []
        habit.chances += 1
        habit.run += 1
        habit.evidence *= constants.habit_kept
        for miss in (each for each in misses if habit.kind in each.luck):
            habit.misses += 1
            if habit.kind in miss.fits:
                odds = min(1 - share + share / miss.luck[habit.kind], constants.most_odds)
                habit.fits = habit.fits + 1
                habit.run = 0
                habit.seen_on = day
                habit.topics = _with_latest(habit.topics, topic, constants.habit_topics)
                habit.numbers = _with_latest(habit.numbers, miss.number, constants.habit_topics)
                habit.example = example_of(response, miss.number)
            else:
                odds = (1 - share) * (constants.opposite_odds if habit.kind in miss.opposes else 1)
            habit.evidence = max(habit.evidence + log(odds), 0.0)

    def _count_recheck(self, habit: Habit, day: int) -> None:
        """After a question that could have shown it. If it did, it has not stopped."""
        if not habit.run:
            habit.rechecks = 0
            habit.gone_on = 0
        elif self.is_due(habit, day):
            if habit.checked_on != day:
                habit.checked_on = day
                habit.checks_that_day = 0
            habit.checks_that_day += 1
            if habit.checks_that_day == self._constants.recheck_size:
                habit.rechecks += 1

    def _judge(self, rivals: list[Habit], day: int) -> None:
        """A skill has one habit at a time, since a miss may fit several: the clearest."""
        constants = self._constants
        first = max(rivals, key=lambda habit: habit.evidence)
        is_clear = (
            first.evidence >= constants.habit_evidence
            and first.fits >= max(constants.fewest_fits, first.misses / 2)
            and len(first.topics) >= constants.fewest_in_a_gap
            and (
                len(first.numbers) >= constants.fewest_in_a_gap
                or SKILLS[first.skill].has_rules_with_one_answer
            )
        )
        if is_clear and not (first.named_on or first.run):
            for habit in rivals:
                habit.named_on = day if habit is first else 0
            first.gone_on = 0
        for habit in (rival for rival in rivals if rival.named_on):
            if habit.rechecks >= len(constants.recheck_days) and self.is_away(habit):
                habit.named_on = 0
                habit.gone_on = day
                for other in rivals:
                    other.evidence = min(other.evidence, constants.suspect_evidence)
            elif not habit.evidence:
                habit.named_on = 0


def _with_latest(earlier: list[Thing], latest: Thing, most: int) -> list[Thing]:
    return [*(entry for entry in earlier if entry != latest), latest][-most:]


def example_of(response: Response, number: int) -> str:
    question = response.question
    if isinstance(question, Total):
        return f"answered {signed(number)} to {question.equation().removesuffix(' = ?')}"
    assert isinstance(question, CrossOff)
    verb = "missed" if number in question.answer else "marked"
    return f"{verb} {number} with {named(question.dice)}"
