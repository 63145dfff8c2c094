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
    """How many questions are left. For a drill, it is 1 until the drill has been finished."""
    done_on: date | None = None

    def blocks_focus(self, day: date) -> bool:
        """Whether this work makes a focus wait."""
        if not self.task:
            return False
        return self.task.blocks_focus(day, is_done=not self.left)

    def to_practice(self, day: date) -> Assignment | None:
        """The work, if Practice should keep to it on this day."""
        if self.task and self.task.leads(day, is_done=not self.left):
            return self.task
        return None


def in_hand(store: Store, learner: Learner, today: date) -> InHand:
    """The learner's present work: what was assigned, or else their focus.

    A focus waits until the assigned work is over, and none of it is owed.
    """
    assigned = _as_it_stands(store, learner, learner.assignment, today)
    if assigned.blocks_focus(today):
        return assigned
    focus = _as_it_stands(store, learner, learner.focus, today)
    if not focus.task:
        return assigned
    if not assigned.task:
        return focus
    focus_ended_first = not focus.task.holds_on(today) and focus.task.ends_before(assigned.task)
    return assigned if focus_ended_first else focus


def _as_it_stands(store: Store, learner: Learner, task: Assignment | None, today: date) -> InHand:
    """How far the learner has got with a task. One that is no longer open counts as none."""
    if not (task and task.is_open_on(today)):
        return InHand()
    if task.challenge:
        for run in runs_for(store, learner, task):
            if run.finished:
                return InHand(task, done_on=run.day)
        return InHand(task, left=1)
    done = list(islice(work_on(store, learner, task), task.size))
    if len(done) < task.size:
        return InHand(task, left=task.size - len(done))
    return InHand(task, done_on=done[-1].day)


def task_to_report(store: Store, learner: Learner, today: date) -> Assignment | None:
    """The work in hand, or else the work that ended last."""
    assigned = learner.assignment
    focus = learner.focus
    if not (assigned and focus):
        return assigned or focus
    if task := in_hand(store, learner, today).task:
        return task
    return assigned if focus.ends_before(assigned) else focus


def assigned_drills(learners: Iterable[Learner]) -> list[Challenge]:
    tasks = (learner.assignment for learner in learners)
    return [task.challenge for task in tasks if task and task.challenge]


def focus_for(learner: Learner, task: Assignment | None) -> Focus:
    """What Practice keeps to when nothing is chosen by hand. `task` is the one that leads it."""
    usual = Focus.of(learner.settings)
    if not task:
        return usual
    on_the_task = Focus.of(learner.settings, task.skills, task.tables)
    return replace(on_the_task, beside=usual)


def _since_it_was_set(
    store: Store, learner: Learner, task: Assignment, last_day: date | None = None
) -> Iterator[tuple[Attempt, bool]]:
    """Each answer from the day before the task was set, and whether it was tried.

    Skipping and guessing get nothing done.
    """
    efforts = Efforts()
    first_day = task.given.date() - timedelta(days=1)
    for attempt in store.answers.log(learner, first_day, last_day):
        yield attempt, efforts.judge(attempt)


def work_on(store: Store, learner: Learner, task: Assignment) -> Iterator[Attempt]:
    """The answers that count toward a task. After its last day, only as many as it still lacked."""
    count = 0
    for attempt, was_tried in _since_it_was_set(store, learner, task, _end_of_grace(task)):
        response = attempt.response
        is_its_own = task.covers(attempt.at) and task.asks(response.question)
        if was_tried and response.finished and is_its_own:
            if count >= task.size and not task.holds_on(attempt.day):
                return
            count += 1
            yield attempt


def _end_of_grace(task: Assignment) -> date | None:
    """The last day on which the work can be done late. It is never beyond the calendar's end."""
    if not task.until:
        return None
    ordinal = min(task.until.toordinal() + DAYS_OF_GRACE, date.max.toordinal())
    return date.fromordinal(ordinal)


def runs_for(store: Store, learner: Learner, task: Assignment) -> list[Run]:
    """The runs of a task's drill, leaving out any that was mostly skipped or guessed."""
    of_the_drill = [run for run in store.runs.of(learner) if run.challenge == task.challenge]
    runs = [run for run in of_the_drill if task.covers(run.at)]
    if not runs:
        return []
    tried_less_untried = Counter[str]()
    for attempt, was_tried in _since_it_was_set(store, learner, task):
        tried_less_untried[attempt.sitting] += 1 if was_tried else -1
    return [run for run in runs if tried_less_untried[run.id] >= 0]
