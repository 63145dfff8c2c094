"""The class table and a drill's ranking: rows that sort, print and export alike."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date
from typing import Any

from exercises.challenges import Challenge, read_code
from exercises.errors import Illegal
from exercises.phrases import listed
from tutor.household.assignment import assigned_drills
from tutor.learner.names import Learner, by_name, name_key
from tutor.learner.records import Run, describe, score
from tutor.reports import words
from tutor.reports.assigned import how_it_went
from tutor.reports.findings import Kind
from tutor.reports.outline import Outline
from tutor.reports.sentences import headline
from tutor.reports.table import Cell, Listing, Ordered, Table
from tutor.store.log import Track
from tutor.store.store import Store

CLASS_SORTS: Mapping[str, Callable[[Outline], Any]] = {
    "name": lambda _: 0,
    "practice": lambda it: it.practice[1],
    "known": lambda it: len(it.known),
    "finding": lambda it: list(Kind).index(it.groups[0][0].kind),
}
"""Each puts first those who most need a look."""
RANKING_SORTS = ("rank", "name")


def outline(
    store: Store, learner: Learner, today: date, since: date | None, track: Track
) -> Outline:
    mastery = store.mastery(learner, track)
    return Outline(learner, today, since, mastery, how_it_went(store, learner, today))


def class_table(pupils: Sequence[Outline], period: str, sort: str = "name") -> Listing:
    """An assignment that is the same for all who have one is named just once."""
    tasks = {it.assigned.task(it.today) for it in pupils if it.assigned}
    rows, rows_in_full, data = [], [], []
    pupils = sorted(pupils, key=CLASS_SORTS[sort])
    for it in pupils:
        finding = Ordered(
            headline(it.groups[0]) if it.practice[2] else "No practice", CLASS_SORTS["finding"](it)
        )
        cells, task, short = (it.learner.name, *it.practice, len(it.known), finding), "", ""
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
    played = (run.challenge for it in store.learners for run in store.runs(it))
    fits = [*({it for it in tasks if it.word == read} or {it for it in played if it.word == read})]
    if fits[1:]:
        codes = listed(sorted(it.code for it in fits), "or")
        raise Illegal(f"That word has more than one setting. Give the whole code: {codes}.")
    return fits[0] if fits else Challenge("13", 40, 3, read)


def ranking(store: Store, challenge: Challenge, sort: str = "rank") -> Listing:
    everyone = by_name(store.learners)
    runs = [(it, run) for it in everyone for run in store.runs(it) if run.challenge == challenge]
    runs.sort(key=lambda it: (not it[1].class_flaw, it[1].rank), reverse=True)
    ranks = [run.rank for _, run in runs if not run.class_flaw]
    rows: list[Sequence[Cell]] = []
    data = []
    for who, run in sorted(runs, key=lambda it: name_key(it[0].name)) if sort == "name" else runs:
        place = None if run.class_flaw else ranks.index(run.rank) + 1
        pace, false = round(run.per_minute, 1), run.total("false")
        rows.append(
            (place or "", who.name, Ordered(score(run), run.rank), pace, false, _remark(run))
        )
        figures = {"share": round(run.accuracy, 3), "per_minute": pace, "false": false}
        data.append(
            {"learner": who.name, **figures, "place": place, "why_not": run.class_flaw or None}
        )
    absent = [it.name for it in everyone if not any(it.id == who.id for who, _ in runs)]
    columns = ("Place", "Learner", "Score", "A minute", "False", "Note")
    return Listing(
        f"{challenge.code}: {describe(challenge)}",
        Table(columns, rows, f"Not played yet: {listed(absent)}." if absent else ""),
        {"code": challenge.code, "runs": data, "not_played": absent},
    )


def _remark(run: Run) -> str:
    if run.class_flaw:
        return f"Does not count: {run.class_flaw} ({words.day_name(run.day)})"
    return "No spot check passed" if run.needs_check else ""
