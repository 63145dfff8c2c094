"""One assignment, and how it has gone for each pupil who was given it."""

from datetime import date
from statistics import mode

from tutor.learner.assignment import Assignment
from tutor.learner.names import Learner, by_name
from tutor.reports import words
from tutor.reports.assigned import Assigned, how_it_went, tally, task_words
from tutor.reports.finding import short_day
from tutor.reports.table import Listing, Table
from tutor.store.store import Store


def assignments_of(store: Store) -> dict[Assignment, list[tuple[Learner, Assignment]]]:
    """Each assignment as it was first set, latest first, with its pupils and their own copies."""
    copies: dict[Assignment, list[tuple[Learner, Assignment]]] = {}
    for learner in by_name(store.learners):
        for task in store.assignments.history(learner):
            copies.setdefault(task.as_first_set, []).append((learner, task))
    latest_first = sorted(copies, key=lambda task: task.given, reverse=True)
    return {task: copies[task] for task in latest_first}


def assignment_table(store: Store, first_set: Assignment, today: date) -> Listing:
    """A row for each pupil. Their copies may differ, so the title tells of the commonest."""
    learners = []
    copies = []
    results = []
    rows = []
    for learner, task in assignments_of(store).get(first_set, []):
        result = how_it_went(store, learner, task)
        learners.append(learner)
        copies.append(task._replace(replaced=None))
        results.append(result)
        rows.append(_row(learner, result))
    usual = mode(copies) if copies else first_set
    size = "One finished run counts" if usual.challenge else f"{usual.size} questions count"
    set_on = words.day_name(usual.given.date())
    note = f"Set on {set_on}. {size} as done: {tally(results)}."
    columns = ("Learner", "State", "How it went", "Last day")
    table = Table(columns, rows, note, learners)
    return Listing(f"Assigned {task_words(usual, today)}", table, {})


def _row(learner: Learner, assigned: Assigned) -> tuple[str, str, str, str]:
    # The result starts with the state, which has a column of its own here.
    details = assigned.result.removeprefix(assigned.state).lstrip(":, ")
    until = assigned.assignment.until
    last_day = short_day(until) if until else ""
    return learner.name, assigned.state, details, last_day
