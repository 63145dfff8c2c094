"""Giving work, giving more time, and taking work away. With no learners, it is for everyone."""

from collections.abc import Sequence
from datetime import date
from statistics import mode

from exercises.errors import Illegal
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
    store: Store,
    learners: Sequence[Learner] | None,
    until: date | None,
    *,
    never_sooner: bool = False,
) -> dict[Assignment, list[Learner]]:
    """Of what each has; for everyone, only if that is still open. Returns who has what now."""
    now = store.database.now()

    def moved(task: Assignment) -> Assignment:
        changed = task._replace(until=until, given=min(task.given, now))
        keeps_its_day = never_sooner and changed.ends_before(task)
        return changed._replace(until=task.until) if keeps_its_day else changed

    groups: dict[Assignment, list[Learner]] = {}
    changes = []
    for learner in _as_they_now_are(store, learners):
        held = [task for task in (learner.assignment, learner.focus) if task]
        still_open = [task for task in held if task.is_open_on(now.date())]
        for task in (still_open or held)[:1] if learners else still_open[:1]:
            groups.setdefault(moved(task), []).append(learner)
            changes.append((learner.id, task, moved(task)))
    if not groups:
        raise Illegal("There is no assignment to move.")
    usual = store.assignments.for_newcomers
    if learners is None and usual and usual.is_open_on(now.date()):
        changes.append((EVERYONE, usual, moved(usual)))
    store.assignments.amend(changes)
    return groups


def clear(store: Store, learners: Sequence[Learner] | None) -> None:
    """Ending one child's focus leaves their teacher's work alone."""
    today = store.database.now().date()
    ended = []
    for learner in _as_they_now_are(store, learners):
        tasks = [learner.assignment, learner.focus]
        if learners and learner.focus and learner.focus.holds_on(today):
            tasks = [learner.focus]
        ended += [(learner.id, task) for task in tasks if task]
    if learners is None and (usual := store.assignments.for_newcomers):
        ended.append((EVERYONE, usual))
    store.assignments.take_away(ended)


def _as_they_now_are(store: Store, learners: Sequence[Learner] | None) -> list[Learner]:
    store.check_is_here(*learners or ())
    return store.learners if learners is None else [store.learner(one.id) for one in learners]
