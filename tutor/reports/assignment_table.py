"""One assignment, and how it has gone for each pupil who was given it."""

from datetime import date
from statistics import mode

from tutor.learner.assignment import Assignment
from tutor.learner.names import Learner, by_name
from tutor.reports import words
from tutor.reports.assigned import how_it_went, tally, task_words
from tutor.reports.finding import short_day
from tutor.reports.table import Listing, Table
from tutor.store.store import Store


def assignments_of(store: Store) -> dict[Assignment, list[tuple[Learner, Assignment]]]:
    """Each as it was first set, the latest first, with each pupil's own copy."""
    found: dict[Assignment, list[tuple[Learner, Assignment]]] = {}
    for learner in by_name(store.learners):
        for task in store.assignments.history(learner):
            found.setdefault(task.as_first_set, []).append((learner, task))
    return {task: found[task] for task in sorted(found, key=lambda task: task.given, reverse=True)}


def assignment_table(store: Store, first_set: Assignment, today: date) -> Listing:
    concerned = assignments_of(store).get(first_set, [])
    copies = [own._replace(replaced=None) for _, own in concerned]
    usual = mode(copies) if copies else first_set
    results = [how_it_went(store, learner, own) for learner, own in concerned]
    rows = []
    for (learner, own), result in zip(concerned, results, strict=True):
        how = result.result.removeprefix(result.state).lstrip(":, ")
        rows.append((learner.name, result.state, how, short_day(own.until) if own.until else ""))
    size = "One finished run counts" if usual.challenge else f"{usual.size} questions count"
    note = f"Set on {words.day_name(usual.given.date())}. {size} as done: {tally(results)}."
    columns = ("Learner", "State", "How it went", "Last day")
    table = Table(columns, rows, note, [learner for learner, _ in concerned])
    return Listing(f"Assigned {task_words(usual, today)}", table, {})
