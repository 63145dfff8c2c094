"""What counts toward an assignment, and what it means for a learner's practice.

How far it has got is never stored. It is worked out from the log, so it follows a moved sitting.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date, timedelta
from itertools import islice
from typing import NamedTuple

from exercises.challenges import Challenge
from tutor.learner.assignment import DAYS_OF_GRACE, Assignment
from tutor.learner.attempt import Attempt
from tutor.learner.effort import Efforts
from tutor.learner.names import Learner
from tutor.learner.records import Run
from tutor.learner.selection.focus import Focus
from tutor.store.store import Store


class InHand(NamedTuple):
    """The work that a learner has now, if any, and how much of it is left."""

    task: Assignment | None = None
    left: int = 0
    """Questions; or for a drill, 1 until it has been finished."""
    done_on: date | None = None

    def stands_in_the_way(self, day: date) -> bool:
        return bool(self.task and self.task.stands_in_the_way(day, is_done=not self.left))

    def to_practice(self, day: date) -> Assignment | None:
        return self.task if self.task and self.task.leads(day, is_done=not self.left) else None


def in_hand(store: Store, learner: Learner, today: date) -> InHand:
    """A focus waits until the work that was assigned is over, and none of it is owed."""
    assigned = _as_it_stands(store, learner, learner.assignment, today)
    if assigned.stands_in_the_way(today):
        return assigned
    focus = _as_it_stands(store, learner, learner.focus, today)
    if not (focus.task and assigned.task):
        return focus if focus.task else assigned
    is_old_news = not focus.task.holds_on(today) and focus.task.ends_before(assigned.task)
    return assigned if is_old_news else focus


def _as_it_stands(store: Store, learner: Learner, task: Assignment | None, today: date) -> InHand:
    if not (task and task.is_open_on(today)):
        return InHand()
    if task.challenge:
        days = [run.day for run in runs_for(store, learner, task) if run.finished]
        return InHand(task, 0, days[0]) if days else InHand(task, 1)
    days = [attempt.day for attempt in islice(work_on(store, learner, task), task.size)]
    left = task.size - len(days)
    return InHand(task, left, None if left else days[-1])


def task_to_report(store: Store, learner: Learner, today: date) -> Assignment | None:
    """The one in hand, or else the one that ended last."""
    assigned = learner.assignment
    focus = learner.focus
    if not (assigned and focus):
        return assigned or focus
    return in_hand(store, learner, today).task or (
        assigned if focus.ends_before(assigned) else focus
    )


def assigned_drills(learners: Iterable[Learner]) -> list[Challenge]:
    tasks = (learner.assignment for learner in learners)
    return [task.challenge for task in tasks if task and task.challenge]


def focus_for(learner: Learner, task: Assignment | None) -> Focus:
    """What Practice keeps to when nothing is chosen by hand. `task` is the one that leads it."""
    usual = Focus.of(learner.settings)
    if task:
        return replace(Focus.of(learner.settings, task.skills, task.tables), beside=usual)
    return usual


def _since_it_was_set(
    store: Store, learner: Learner, task: Assignment, last_day: date | None = None
) -> Iterator[tuple[Attempt, bool]]:
    """Each answer, and whether it was tried. Skipping and guessing get nothing done."""
    efforts = Efforts()
    for attempt in store.answers.log(learner, task.given.date() - timedelta(days=1), last_day):
        yield attempt, efforts.judge(attempt)


def work_on(store: Store, learner: Learner, task: Assignment) -> Iterator[Attempt]:
    """Its questions since it was set. After the last day, only as many as it still lacked."""
    last_day = task.until and date.fromordinal(
        min(task.until.toordinal() + DAYS_OF_GRACE, date.max.toordinal())
    )
    count = 0
    for attempt, was_tried in _since_it_was_set(store, learner, task, last_day):
        response = attempt.response
        is_its_own = task.covers(attempt.at) and task.asks(response.question)
        if was_tried and response.finished and is_its_own:
            if count >= task.size and not task.holds_on(attempt.day):
                return
            count += 1
            yield attempt


def runs_for(store: Store, learner: Learner, task: Assignment) -> list[Run]:
    """Of its drill, leaving out any that was mostly skipped or guessed."""
    own = [run for run in store.runs.of(learner) if run.challenge == task.challenge]
    runs = [run for run in own if task.covers(run.at)]
    if not runs:
        return []
    lead_of_tries = Counter[str]()
    for attempt, was_tried in _since_it_was_set(store, learner, task):
        lead_of_tries[attempt.sitting] += 1 if was_tried else -1
    return [run for run in runs if lead_of_tries[run.id] >= 0]
