"""Giving, changing and clearing work, and saying what was done. The commands use these too."""

from collections.abc import Sequence
from datetime import date

from exercises.challenges import Challenge
from exercises.errors import Illegal
from exercises.phrases import counted, listed
from tutor.activities.drills import choices
from tutor.household import setting_work
from tutor.household.household import Household
from tutor.learner.assignment import Assignment
from tutor.learner.names import GUEST, Learner
from tutor.menus.asking import confirm
from tutor.menus.dates import short_date
from tutor.menus.steps import Dialog, Say
from tutor.reports.advice import FOCUS_LASTS
from tutor.reports.dates import read_until

_MOST_NAMED = 5


def challenge_named(household: Household, code: str) -> Challenge:
    """The drill for a code. A word alone means the usual speed rolls, as in `drill --code`."""
    return choices.challenge_for(household, GUEST, choices.DrillRequest(code=code))


def give(
    household: Household, chosen: Sequence[Learner], task: Assignment, *, is_afresh: bool = False
) -> str:
    """Assign work to the chosen learners, or to everyone if none is chosen.

    Returns the sentences that say what was done.
    """
    learners = learners_concerned(household, chosen)
    today = household.clock.today()
    replaced = []
    for learner in learners:
        old = learner.focus if task.is_focus else learner.assignment
        if old and old.holds_on(today) and not old.is_same_work(task):
            replaced.append(old)
    was_set = setting_work.assign(household.store, chosen or None, task, is_afresh=is_afresh)
    sentences = [_assigned_sentence(task, learners)]
    if was_set:
        sentences.append("The work done on it so far still counts.")
    if replaced:
        distinct = dict.fromkeys(old.what for old in replaced)
        sentences.append(f"It takes the place of {listed(distinct)}.")
    return " ".join(sentences)


def clear(household: Household, chosen: Sequence[Learner]) -> str:
    """Clear the work of the chosen learners, or of everyone. Returns what to say of that."""
    before = learners_concerned(household, chosen)
    setting_work.clear(household.store, chosen or None)
    after = learners_concerned(household, chosen)
    still_assigned = [learner for learner in after if learner.assignment]
    still_assigned_ids = {learner.id for learner in still_assigned}
    cleared = [learner for learner in before if learner.id not in still_assigned_ids]
    sentences = []
    if cleared:
        sentences.append(f"Cleared the assignment for {_names_or_count(cleared)}.")
    if still_assigned:
        sentences.append(
            f"Ended the focus for {_names_or_count(still_assigned)}. "
            "To take away their assignment too, clear again."
        )
    return " ".join(sentences)


def learners_concerned(household: Household, chosen: Sequence[Learner]) -> list[Learner]:
    """The chosen learners as they now are, or everyone if none is chosen."""
    household.reload()
    store = household.store
    if chosen:
        return [store.learner(learner.id) for learner in chosen]
    if not store.learners:
        raise Illegal("There are no learners yet. Add some first.")
    return store.learners


def _names_or_count(learners: Sequence[Learner]) -> str:
    if len(learners) > _MOST_NAMED:
        return counted(len(learners), "learner")
    return listed(learner.name for learner in learners)


def _assigned_sentence(task: Assignment, learners: Sequence[Learner]) -> str:
    until = ""
    if task.until:
        until = f", until {task.until:%a}, {short_date(task.until)}"
    return f"Assigned {task.what} to {_names_or_count(learners)}{until}."


def move_last_day(
    household: Household,
    chosen: Sequence[Learner],
    until: date | None,
    *,
    never_sooner: bool = False,
) -> str:
    """Move the last day of each chosen learner's work, or of everyone's. Returns what to say."""
    household.reload()
    groups = setting_work.move_last_day(
        household.store, chosen or None, until, never_sooner=never_sooner
    )
    sentences = [_assigned_sentence(task, learners) for task, learners in groups.items()]
    if any(task.until != until for task in groups):
        sentences.append("A last day that was later already has been kept.")
    sentences.append("The work done so far still counts.")
    return " ".join(sentences)


def set_focus(household: Household, learner: Learner, task: Assignment) -> str:
    """Set a focus that a report advises. It never replaces other work, or shortens it."""
    household.reload()
    today = household.clock.today()
    if held := setting_work.work_that_covers_focus(household.store, learner, task, today):
        return _assigned_sentence(held, [learner])
    return give(household, [learner], task._replace(is_focus=True))


def focusing(household: Household, learner: Learner, tables: tuple[int, ...]) -> Dialog[None]:
    """Focus on some tables for a week. With no tables, offer to end the focus instead."""
    now = household.clock.now()
    held = household.store.learner(learner.id).focus
    if tables:
        task = Assignment(now, read_until(FOCUS_LASTS, now.date()), tables)
        yield Say(set_focus(household, learner, task))
    elif held and (yield from confirm(f"End {held.what} for {learner.name}?", "back to the path")):
        household.store.assignments.take_away([(learner.id, held)])
        yield Say(f"Ended the focus for {learner.name}.")
