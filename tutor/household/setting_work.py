"""Giving work, giving more time, and taking work away. None for `learners` means everyone."""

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
    """Give a task to each learner, and return whether anyone had the same work already.

    Those who had it keep what they have done of it, unless it is set afresh.
    """
    tasks_by_id = {}
    for learner in _as_they_now_are(store, learners):
        earlier = learner.focus if task.is_focus else learner.assignment
        tasks_by_id[learner.id] = task if is_afresh else _carried_on(earlier, task)
    if learners is None:
        # A learner who is added later gets the work as most of the others have it.
        tasks_by_id[EVERYONE] = mode(tasks_by_id.values()) if tasks_by_id else task
    store.assignments.give(tasks_by_id.items())
    return any(theirs.given != task.given for theirs in tasks_by_id.values())


def has_had(learner: Learner, task: Assignment) -> bool:
    """Whether setting this would carry on with work of theirs."""
    return _carried_on(learner.assignment, task).given != task.given


def work_that_covers_focus(
    store: Store, learner: Learner, focus: Assignment, today: date
) -> Assignment | None:
    """The learner's present work, if it already asks for this focus and lasts as long.

    A focus never replaces other work, so it is refused while there is any.
    """
    work = in_hand(store, store.learner(learner.id), today)
    held = work.task
    if not (held and work.blocks_focus(today)):
        return None
    if not held.is_same_work(focus):
        raise Illegal(f"{learner.name} has an assignment already: {held.what}.")
    lasts_as_long = focus.until and held.holds_on(focus.until)
    if lasts_as_long and held.given <= focus.given:
        return held
    return None


def _carried_on(earlier: Assignment | None, task: Assignment) -> Assignment:
    """The task as it is given to a learner who had `earlier`.

    The same work keeps its start, unless a wrong clock has put that in the future.
    """
    if not (earlier and earlier.is_same_work(task) and earlier.is_open_on(task.given.date())):
        return task
    given = min(earlier.given, task.given)
    return task._replace(given=given, questions=task.questions or earlier.questions)


def move_last_day(
    store: Store,
    learners: Sequence[Learner] | None,
    until: date | None,
    *,
    never_sooner: bool = False,
) -> dict[Assignment, list[Learner]]:
    """Move the last day of each learner's work, and return who has what work now.

    Work that is no longer open is moved only for learners who were named.
    """
    now = store.database.now()

    def moved(task: Assignment) -> Assignment:
        changed = task._replace(until=until, given=min(task.given, now))
        keeps_its_day = never_sooner and changed.ends_before(task)
        return changed._replace(until=task.until) if keeps_its_day else changed

    groups: dict[Assignment, list[Learner]] = {}
    changes = []
    for learner in _as_they_now_are(store, learners):
        if task := _task_to_move(learner, now.date(), must_be_open=not learners):
            groups.setdefault(moved(task), []).append(learner)
            changes.append((learner.id, task, moved(task)))
    if not groups:
        raise Illegal("There is no assignment to move.")
    usual = store.assignments.for_newcomers
    if learners is None and usual and usual.is_open_on(now.date()):
        changes.append((EVERYONE, usual, moved(usual)))
    store.assignments.amend(changes)
    return groups


def _task_to_move(learner: Learner, today: date, *, must_be_open: bool) -> Assignment | None:
    """Their assignment, or else their focus. One that is still open comes first."""
    for task in (learner.assignment, learner.focus):
        if task and task.is_open_on(today):
            return task
    if must_be_open:
        return None
    return learner.assignment or learner.focus


def clear(store: Store, learners: Sequence[Learner] | None) -> None:
    """Take work away. A named child with a current focus loses only that, not a teacher's work."""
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
    """Read these learners again, or everyone, since another window may have changed them."""
    store.check_is_here(*(learners or ()))
    if learners is None:
        return store.learners
    return [store.learner(learner.id) for learner in learners]
