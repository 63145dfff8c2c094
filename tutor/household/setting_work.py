"""Giving work, giving more time, and taking work away. With no learners, it is for everyone."""

from collections.abc import Sequence
from datetime import date
from statistics import mode

from exercises.errors import Illegal
from tutor.household.assignment import in_hand
from tutor.learner.assignment import Assignment
from tutor.learner.names import Learner
from tutor.store.store import Store
from tutor.store.tables import EVERYONE


def assign(
    store: Store, learners: Sequence[Learner] | None, task: Assignment, *, is_afresh: bool = False
) -> bool:
    """True if someone had the same work already, and so keeps what they have done of it."""
    held = {
        learner.id: learner.focus if task.is_focus else learner.assignment
        for learner in _as_they_now_are(store, learners)
    }
    given = {who: task if is_afresh else _carried_on(old, task) for who, old in held.items()}
    if learners is None:
        given[EVERYONE] = mode(given.values()) if given else task
    store.assignments.give(given.items())
    return any(each.given != task.given for each in given.values())


def has_had(learner: Learner, task: Assignment) -> bool:
    """Whether setting this would carry on with work of theirs."""
    return _carried_on(learner.assignment, task).given != task.given


def _carried_on(held: Assignment | None, task: Assignment) -> Assignment:
    """The same work keeps its start, unless a wrong clock has put that in the future."""
    if not (held and held.is_same_work(task) and held.is_open_on(task.given.date())):
        return task
    return task._replace(
        given=min(held.given, task.given), questions=task.questions or held.questions
    )


def move_last_day(
    store: Store, learners: Sequence[Learner] | None, until: date | None
) -> dict[Assignment, list[Learner]]:
    """Of whatever each of them has. Returns who has what now."""
    now = store.database.now()

    def moved(task: Assignment) -> Assignment:
        return task._replace(until=until, given=min(task.given, now))

    groups: dict[Assignment, list[Learner]] = {}
    for learner in _as_they_now_are(store, learners):
        task = learner.assignment
        if learner.focus and not (task and task.is_open_on(now.date())):
            task = learner.focus
        if task:
            groups.setdefault(moved(task), []).append(learner)
    if not groups:
        raise Illegal("There is no assignment to move.")
    changes = [(learner.id, task) for task, group in groups.items() for learner in group]
    if learners is None and (usual := store.assignments.for_newcomers):
        changes.append((EVERYONE, moved(usual)))
    store.assignments.give(changes)
    return groups


def clear(store: Store, learners: Sequence[Learner] | None) -> None:
    """Ending one child's focus leaves their teacher's work alone."""
    today = store.database.now().date()
    ended = []
    for learner in _as_they_now_are(store, learners):
        tasks = [learner.assignment, learner.focus]
        if learners and learner.focus and in_hand(store, learner, today).task == learner.focus:
            tasks = [learner.focus]
        ended += [(learner.id, task) for task in tasks if task]
    if learners is None and (usual := store.assignments.for_newcomers):
        ended.append((EVERYONE, usual))
    store.assignments.take_away(ended)


def _as_they_now_are(store: Store, learners: Sequence[Learner] | None) -> list[Learner]:
    store.check_is_here(*learners or ())
    return store.learners if learners is None else [store.learner(one.id) for one in learners]
