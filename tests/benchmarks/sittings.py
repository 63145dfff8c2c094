"""A simulated child at the real day's rounds, or at real sets."""

from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from itertools import permutations
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from exercises.errors import Refused
from exercises.questions import CrossOff, Total
from exercises.skills import worked_skill
from tests.benchmarks.generator import Traits
from tests.helpers import FakeClock
from tutor.activities.core.prompt import Ask
from tutor.activities.practice.day import Day
from tutor.activities.practice.practice import Practice
from tutor.household.household import Household
from tutor.household.setting_work import assign
from tutor.learner.assignment import Assignment
from tutor.learner.attempt import Outcome
from tutor.reports.assigned import how_it_went
from tutor.reports.outline import Outline
from tutor.reports.recent import Recent
from tutor.store.opening import open_store

START = datetime(2026, 1, 5, 16, tzinfo=UTC)
WEEKDAYS = [day for day in range(26) if day % 7 < 5]
SECONDS_A_DAY = 360
_SECONDS_FOR_A_BREAK = 2


class Sittings:
    def __init__(self, household, child, grade, name="Simulated"):
        self.household = household
        self.child = child
        self.learner = household.store.add_learner(name, grade)
        self.log = []
        """Every attempt, if they are kept here and not in the store."""
        self.days = []
        """Each day's responses."""
        self.said = []
        """The date, the number of answers so far and the words of each lesson and each break."""
        self.seconds = 0.0
        """All the time that it has taken."""

    @property
    def today(self):
        return self.household.clock.today()

    @property
    def mastery(self):
        return self.household.mastery(self.learner)

    @property
    def responses(self):
        return [response for day in self.days for response in day]

    @property
    def lessons(self):
        return [words for _, _, words in self.said if words.startswith("Lesson")]

    @property
    def findings(self):
        return self.outline.findings

    @property
    def outline(self):
        learner = self.household.store.learner(self.learner.id)
        task = learner.assignment
        assigned = task and how_it_went(self.household.store, learner, task)
        recent = Recent.of(self.log)
        return Outline(learner, self.today, None, self.mastery, assigned, recent)

    def wake(self, day):
        self.household.clock.wall = START + timedelta(days=day)
        self.days.append([])

    def practice(self, days):
        """The whole of each day's rounds."""
        for day in days:
            self.wake(day)
            self.latest = Day(self.household, self.learner)
            list(self.answers_to(self.latest))
        return self

    def sets(self, days, skills=()):
        """Six minutes of sets on each day, and no rounds."""
        for day in days:
            self.wake(day)
            self.more(self.seconds + SECONDS_A_DAY, skills)
        return self

    def more(self, until_seconds, skills=()):
        answers = self.answers_to(Practice(self.household, self.learner, skills, count=1000))
        while self.seconds < until_seconds:
            next(answers)

    def answers_to(self, practice, before_each=lambda: None):
        clock = self.household.clock
        while (prompt := practice.prompt).ask is not Ask.OVER:
            if prompt.in_lesson:
                self.said.append((self.today, len(self.log), practice.title))
                practice.skip()
            elif prompt.is_a_break:
                self.said.append((self.today, len(self.log), prompt.text))
                self.seconds += _SECONDS_FOR_A_BREAK
                practice.go_on()
            elif prompt.number:
                before_each()
                day = (clock.now() - START) / timedelta(days=1)
                response = self.child.respond(practice.task.question, day)
                clock.advance(response.seconds)
                typed = typed_for(response)
                practice.answer(typed) if typed else practice.skip()
                # Putting a miss right takes time, and is given no credit for teaching anything.
                reading = 3 if isinstance(response.question, CrossOff) else 1
                self.seconds += response.seconds + reading + 12 * (not response.correct)
                self.days[-1].append(practice.responses[-1])
                yield practice.responses[-1]
            else:
                practice.go_on()


def typed_for(response):
    """Empty for a skip."""
    question = response.question
    if response.outcome is Outcome.SKIPPED:
        return ""
    if isinstance(question, CrossOff):
        return " ".join(str(mark.number) for mark in response.marks) or "none"
    if response.correct:
        return str(question.answer)
    return response.typed[0] if isinstance(question, Total) else _a_miss(question)


def _a_miss(question):
    """For a puzzle, or for who wins: something that is taken as an answer, and is wrong."""
    faces = [str(die.value) for die in question.dice]
    workings = (sign.join(pair) for pair in permutations(faces, 2) for sign in "+-x")
    skill = worked_skill(question)
    for text in ("tie", "black by 1", "black", "green", *workings, *map(str, range(1, 36))):
        with suppress(Refused):
            if not skill.stars(question, skill.read(question, text)):
                return text
    raise AssertionError(question)


@contextmanager
def seated(child, grade=None):
    """By default, a generated child starts where its traits say."""
    clock = FakeClock(START)
    with TemporaryDirectory() as folder:
        store = open_store(Path(folder) / "home" / "progress.db", clock)
        household = Household(store, clock, Random(child.seed), False)
        sittings = Sittings(household, child, child.traits.start if grade is None else grade)
        # Practice learns from each answer as it is given. Saving them too would only take longer.
        store.answers.record = sittings.log.append
        if task := getattr(child, "traits", Traits()).task:
            assign(store, [sittings.learner], Assignment(clock.now(), **task))
        try:
            yield sittings
        finally:
            store.database.daily_backup.wait()
