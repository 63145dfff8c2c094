"""Giving assignments, and what one means for a learner's practice."""

from collections.abc import Iterable, Sequence
from datetime import date

from exercises.challenges import Challenge
from tutor.learner.assignment import Assignment
from tutor.learner.names import Learner
from tutor.learner.selection.focus import Focus
from tutor.store.store import Store


def current(learner: Learner, today: date) -> Assignment | None:
    assignment = learner.assignment
    return assignment if assignment and assignment.holds_on(today) else None


def to_practice(learner: Learner, day: date) -> Assignment | None:
    """One that leads Practice on this day, as a drill does not."""
    task = current(learner, day)
    return task if task and not task.challenge else None


def assigned_drills(learners: Iterable[Learner]) -> list[Challenge]:
    tasks = (learner.assignment for learner in learners)
    return [task.challenge for task in tasks if task and task.challenge]


def focus_for(learner: Learner, today: date) -> Focus:
    """What Practice keeps to when nothing is chosen by hand."""
    if task := to_practice(learner, today):
        return Focus.of(learner.settings, task.skills, task.tables, with_rolls=True)
    return Focus.of(learner.settings)


def assign(store: Store, learners: Sequence[Learner] | None, task: Assignment | None) -> None:
    """To everyone, if `learners` is None. One that only moves the last day keeps its start."""
    store.check_is_here(*learners or ())
    if task:
        concerned = (
            store.learners if learners is None else [store.learner(it.id) for it in learners]
        )
        held = filter(None, (current(learner, task.given.date()) for learner in concerned))
        starts = (earlier.given for earlier in held if earlier.is_same_work(task))
        task = task._replace(given=min(starts, default=task.given))
    store.assign(learners, task)
