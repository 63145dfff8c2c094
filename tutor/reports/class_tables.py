"""The class table and a drill's ranking: rows that sort, print and export alike."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from datetime import date
from typing import Any

from exercises.challenges import Challenge
from exercises.codes import read_code
from exercises.errors import Illegal
from exercises.phrases import listed
from tutor.household.assignment import assigned_drills
from tutor.learner.assignment import Assignment
from tutor.learner.names import Learner, by_name, register_order
from tutor.learner.records import Run, describe, score
from tutor.reports import words
from tutor.reports.assigned import Assigned, how_it_went, tally, task_words
from tutor.reports.finding import Kind
from tutor.reports.outline import Outline
from tutor.reports.sentences import headline
from tutor.reports.table import Cell, Listing, Ordered, Table
from tutor.store.store import Store

CLASS_SORTS: Mapping[str, Callable[[Outline], Any]] = {
    "name": lambda _: 0,
    "practice": lambda it: it.practice[1],
    "known": lambda it: len(it.known),
    "finding": lambda it: list(Kind).index(it.groups[0][0].kind),
}
"""Each puts first those who most need a look."""
_MOST_TASKS = 3
RANKING_SORTS = ("rank", "name")


def _need(pupil: Outline) -> Ordered:
    """Those with the same need sort together, and no practice at all comes after any trouble."""
    if not pupil.practice[2]:
        return Ordered("No practice", (list(Kind).index(Kind.SLOW) + 0.5, ""))
    need = headline(pupil.groups[0])
    return Ordered(need, (CLASS_SORTS["finding"](pupil), need))


def needs_table(pupils: Sequence[Outline]) -> Table:
    """Grouped by need, the most pressing first."""
    pupils, needs = sorted(pupils, key=lambda it: _need(it).order), Counter(map(_need, pupils))
    tasks: dict[str, list[Assigned]] = {}
    rows = []
    for pupil in pupils:
        need, assigned = _need(pupil), pupil.assigned
        sharing = needs.pop(need, 1)  # Only a group's first row has the count.
        shared = f" ({sharing} pupils)" if sharing > 1 else ""
        rows.append(
            (
                Ordered(need + shared, need.order),
                pupil.learner.name,
                assigned.state if assigned else "",
            )
        )
        if assigned:
            tasks.setdefault(assigned.task(pupil.today), []).append(assigned)
    going = [f"{task[0].upper()}{task[1:]}: {tally(results)}." for task, results in tasks.items()]
    note = " ".join(going[:_MOST_TASKS]) or "Nothing is assigned."
    return Table(("Need", "Learner", "Assignment"), rows, note, [it.learner for it in pupils])


def assignments_of(store: Store) -> dict[Assignment, list[tuple[Learner, Assignment]]]:
    """Each that has been set, the latest first, with how it ended for each pupil."""
    found: dict[Assignment, list[tuple[Learner, Assignment]]] = {}
    for learner in by_name(store.learners):
        for task in store.assignments.history(learner):
            found.setdefault(task._replace(replaced=None), []).append((learner, task))
    return dict(sorted(found.items(), key=lambda it: it[0].given, reverse=True))


def assignment_table(store: Store, task: Assignment, today: date) -> Listing:
    concerned = assignments_of(store).get(task, [])
    results = {who.name: it for who, own in concerned if (it := how_it_went(store, who, own))}
    rows = [
        (name, it.state, it.result.removeprefix(it.state).lstrip(":, "))
        for name, it in results.items()
    ]
    size = "One finished run counts" if task.challenge else f"{task.size} questions count"
    set_on, counted = words.day_name(task.given.date()), tally(list(results.values()))
    note = f"Set on {set_on}. {size} as done: {counted}."
    table = Table(("Learner", "State", "How it went"), rows, note, [who for who, _ in concerned])
    return Listing(f"Assigned {task_words(task, today)}", table, {})


def class_table(pupils: Sequence[Outline], period: str, sort: str = "name") -> Listing:
    """An assignment that is the same for all who have one is named just once."""
    tasks = {pupil.assigned.task(pupil.today) for pupil in pupils if pupil.assigned}
    rows, rows_in_full, data = [], [], []
    pupils = sorted(pupils, key=CLASS_SORTS[sort])
    for it in pupils:
        cells, task, short = (it.learner.name, *it.practice, len(it.known), _need(it)), "", ""
        if assigned := it.assigned:
            task, short = f"{assigned.task(it.today)}: {assigned.result}", assigned.short_result
        rows.append((*cells, short if len(tasks) == 1 else task))
        rows_in_full.append((*cells, task))
        figures = dict(zip(("days", "minutes", "questions"), it.practice, strict=True))
        first = it.groups[0][0]
        leading = {"kind": first.kind.value, "about": first.about or None}
        data.append(
            {
                "learner": it.learner.name,
                **figures,
                "known": len(it.known),
                "finding": leading,
                "assignment": task or None,
            }
        )
    columns = ("Learner", "Days", "Minutes", "Questions", "Known", "Finding", "Assignment")
    note = "Known counts the facts known by heart today."
    if len(tasks) == 1:
        note = f"The assignment is {tasks.pop()}. {note}"
    table = Table(columns, rows, note, [pupil.learner for pupil in pupils])
    return Listing(f"Everyone, {period}", table, {"class": data}, Table(columns, rows_in_full))


def played_challenge(store: Store, code: str) -> Challenge:
    """A word alone will do, if it is assigned, or has been played with just one setting."""
    if isinstance(read := read_code(code), Challenge):
        return read
    tasks = assigned_drills(store.learners)
    played = (run.challenge for learner in store.learners for run in store.runs.of(learner))
    fits = [*({it for it in tasks if it.word == read} or {it for it in played if it.word == read})]
    if fits[1:]:
        codes = listed(sorted(it.code for it in fits), "or")
        raise Illegal(f"That word has more than one setting. Give the whole code: {codes}.")
    return fits[0] if fits else Challenge("13", 40, 3, read)


def ranking(store: Store, challenge: Challenge, sort: str = "rank") -> Listing:
    everyone = by_name(store.learners)
    runs = [
        (learner, run)
        for learner in everyone
        for run in store.runs.of(learner)
        if run.challenge == challenge
    ]
    runs.sort(key=lambda it: (not it[1].class_flaw, it[1].rank), reverse=True)
    ranks = [run.rank for _, run in runs if not run.class_flaw]
    rows: list[Sequence[Cell]] = []
    data = []
    for who, run in runs:
        place = None if run.class_flaw else ranks.index(run.rank) + 1
        pace, false = round(run.per_minute, 1), run.total("false")
        rows.append(
            (place or "", who.name, Ordered(score(run), run.rank), pace, false, _remark(run))
        )
        figures = {"share": round(run.accuracy, 3), "per_minute": pace, "false": false}
        data.append(
            {"learner": who.name, **figures, "place": place, "why_not": run.class_flaw or None}
        )
    absent = [
        learner.name for learner in everyone if not any(learner.id == who.id for who, _ in runs)
    ]
    rows += [("", name, "", "", "", "Not played yet") for name in absent]
    if sort == "name":
        rows.sort(key=lambda row: register_order(str(row[1])))
        data.sort(key=lambda it: register_order(str(it["learner"])))
    columns = ("Place", "Learner", "Score", "A minute", "False", "Note")
    return Listing(
        f"{challenge.code}: {describe(challenge)}",
        Table(columns, rows),
        {"code": challenge.code, "runs": data, "not_played": absent},
    )


def _remark(run: Run) -> str:
    if run.class_flaw:
        return f"Does not count: {run.class_flaw} ({words.day_name(run.day)})"
    return "No spot check passed" if run.needs_check else ""
