"""Giving assignments, what counts toward one, and what it means for a learner's practice."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date, timedelta
from itertools import islice
from typing import NamedTuple

from exercises.challenges import Challenge
from exercises.errors import Illegal
from tutor.learner.assignment import Assignment
from tutor.learner.attempt import Attempt
from tutor.learner.effort import Efforts
from tutor.learner.names import Learner
from tutor.learner.records import Run
from tutor.learner.selection.focus import Focus
from tutor.store.store import Store

DAYS_OF_GRACE = 14
"""For this long after its last day, work can be done late, or given more time."""
_FINISHED = "finished-task"
Groups = dict[Assignment | None, list[Learner]]


def current(learner: Learner, today: date) -> Assignment | None:
    assignment = learner.assignment
    return assignment if assignment and assignment.holds_on(today) else None


def still_open(learner: Learner, today: date) -> Assignment | None:
    """Current, or not long ended."""
    task = learner.assignment
    return task if task and (today - (task.until or today)).days <= DAYS_OF_GRACE else None


def to_practice(learner: Learner, day: date) -> Assignment | None:
    """One that leads Practice on this day. A drill does not, nor a set number that is done."""
    task = still_open(learner, day)
    if not task or task.challenge or not (task.questions or task.holds_on(day)):
        return None
    return None if task.questions and learner.settings.get(_FINISHED) == task.key else task


def note_if_finished(store: Store, learner: Learner, task: Assignment, left: int) -> None:
    """So that choosing a question need not read the log."""
    is_finished = bool(task.questions) and not left
    if (store.learner(learner.id).settings.get(_FINISHED) == task.key) != is_finished:
        store.set_setting(learner, _FINISHED, task.key if is_finished else "")


def assigned_drills(learners: Iterable[Learner]) -> list[Challenge]:
    tasks = (learner.assignment for learner in learners)
    return [task.challenge for task in tasks if task and task.challenge]


def focus_for(learner: Learner, today: date) -> Focus:
    """What Practice keeps to when nothing is chosen by hand."""
    usual = Focus.of(learner.settings)
    if task := to_practice(learner, today):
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
    runs = [run for run in own if run.at >= task.given]
    if not runs:
        return []
    lead_of_tries = Counter[str]()
    for attempt, was_tried in _since_it_was_set(store, learner, task):
        lead_of_tries[attempt.sitting] += 1 if was_tried else -1
    return [run for run in runs if lead_of_tries[run.id] >= 0]


class Progress(NamedTuple):
    """How much of an assignment is left, and the day when it was finished, if it was."""

    left: int
    """Questions; or for a drill, 1 until it has been finished."""
    done_on: date | None


def progress_of(store: Store, learner: Learner, task: Assignment) -> Progress:
    if task.challenge:
        days = [run.day for run in runs_for(store, learner, task) if run.finished]
        return Progress(0, days[0]) if days else Progress(1, None)
    days = [attempt.day for attempt in islice(work_on(store, learner, task), task.size)]
    left = task.size - len(days)
    return Progress(left, None if left else days[-1])


def assign(
    store: Store,
    learners: Sequence[Learner] | None,
    task: Assignment | None,
    *,
    is_afresh: bool = False,
) -> bool:
    """To everyone, if `learners` is None. True if it was set already, and so keeps its start."""

    def as_they_have_it(learner: Learner) -> Assignment | None:
        held = task and not is_afresh and still_open(learner, task.given.date())
        if not (task and held and held.is_same_work(task)):
            return task
        return task._replace(given=held.given, questions=task.questions or held.questions)

    groups = _grouped(store, learners, as_they_have_it)
    _give(store, groups, learners is None, next(iter(groups)) if len(groups) == 1 else task)
    return any(it is not task for it in groups)


def move_last_day(store: Store, learners: Sequence[Learner] | None, until: date | None) -> Groups:
    """Of whatever each of them has. Returns who has what now."""

    def moved(task: Assignment | None) -> Assignment | None:
        return task._replace(until=until) if task else None

    groups = _grouped(store, learners, lambda learner: moved(learner.assignment))
    if not any(groups):
        raise Illegal("There is no assignment to move.")
    _give(store, groups, learners is None, moved(store.assignments.latest()))
    return groups


def _grouped(
    store: Store, learners: Sequence[Learner] | None, work: Callable[[Learner], Assignment | None]
) -> Groups:
    """These learners as they now stand, or else everyone, by the work that each is to have."""
    store.check_is_here(*learners or ())
    concerned = store.learners if learners is None else [store.learner(it.id) for it in learners]
    groups: Groups = {}
    for learner in concerned:
        groups.setdefault(work(learner), []).append(learner)
    return groups


def _give(store: Store, groups: Groups, is_for_all: bool, usual: Assignment | None) -> None:
    """For all, `usual` is what a newcomer gets, and the other groups are exceptions to it."""
    if is_for_all:
        store.assignments.give(None, usual)
    for task, learners in groups.items():
        if not (is_for_all and task == usual):
            store.assignments.give(learners, task)
