"""A simulated child at the real Practice, for six minutes a day."""

from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from exercises.questions import CrossOff, Total
from tests.helpers import FakeClock
from tutor.activities.practice.practice import Practice
from tutor.household.household import Household
from tutor.reports.findings import Inquiry
from tutor.store.opening import open_store

START = datetime(2026, 1, 5, 16, tzinfo=UTC)
WEEKDAYS = [day for day in range(26) if day % 7 < 5]
SECONDS_A_DAY = 360


class Sittings:
    def __init__(self, household, child, grade):
        self.household, self.child = household, child
        self.learner = household.store.add_learner("Simulated", grade)
        self.days, self.lessons = [], []
        """Each day's responses, and the title of each lesson given."""

    @property
    def mastery(self):
        return self.household.mastery(self.learner)

    @property
    def responses(self):
        return [response for day in self.days for response in day]

    @property
    def findings(self):
        return Inquiry(self.mastery, self.household.clock.today()).findings

    def practice(self, days, skills=()):
        for _ in self.each_answer(days, skills):
            pass
        return self

    def each_answer(self, days, skills=()):
        clock = self.household.clock
        for day in days:
            clock.wall, seconds = START + timedelta(days=day), 0.0
            practice = Practice(self.household, self.learner, skills, count=1000)
            self.days.append(practice.responses)
            while seconds < SECONDS_A_DAY:
                self._pass_lessons(practice)
                response = self.child.respond(practice.task.question, day + seconds / 86400)
                clock.advance(response.seconds)
                typed = typed_for(response)
                practice.answer(typed) if typed else practice.skip()
                # Putting a miss right takes time, and is given no credit for teaching anything.
                reading = 3 if isinstance(response.question, CrossOff) else 1
                seconds += response.seconds + reading + 12 * (not response.correct)
                yield practice.responses[-1]
                self._pass_lessons(practice)
                practice.go_on()

    def _pass_lessons(self, practice):
        while practice.prompt.in_lesson:
            self.lessons.append(practice.title)
            practice.skip()


def typed_for(response):
    question = response.question
    if isinstance(question, CrossOff):
        return " ".join(str(mark.number) for mark in response.marks) or "none"
    if isinstance(question, Total) and not response.correct:
        return response.typed[0]
    return str(question.answer) * response.correct


@contextmanager
def seated(child, grade):
    clock = FakeClock(START)
    with TemporaryDirectory() as folder:
        store = open_store(Path(folder) / "progress.db", clock)
        # Practice learns from each answer as it is given. Saving them too would only take longer.
        store.answers.record = lambda attempt: None
        try:
            yield Sittings(Household(store, clock, Random(child.seed), False), child, grade)
        finally:
            store.database.daily_backup.wait()
