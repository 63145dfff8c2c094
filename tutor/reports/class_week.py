"""The class's week: who needs the teacher, and for what. Every format shows the same table."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from typing import Any

from exercises.path import STOPS, Stop
from tutor.learner.names import register_order
from tutor.reports import words
from tutor.reports.assigned import Assigned, tally
from tutor.reports.facts import Grasp
from tutor.reports.finding import Kind, Span, short_day
from tutor.reports.outline import Outline
from tutor.reports.pupil_week import PupilWeek
from tutor.reports.sentences import headline
from tutor.reports.shared_needs import SharedNeed, shared_needs, table_of
from tutor.reports.table import Cell, Ordered, Sign, Table

_MOST_STOPS = 8
"""As many as fit beside the rest in 80 columns."""
_MOST_TASKS = 3
_FEWEST_FOR_A_SHARE = 10
_MARKS = {
    Grasp.NEEDS_PRACTICE: "needs practice",
    Grasp.RIGHT: "under way",
    Grasp.QUICK: "passed",
    Grasp.TOO_FEW: "not checked yet",
}
"""What a fact grid's signs mean for a whole stop, the most pressing first."""
_REGISTER = ("Learner", "Days", "Minutes", "Questions", "Known")
_MORE_IN_CSV = ("Finding", "Assignment", "Need", "Week days", "Week questions", "Week correct")

SORTS: Mapping[str, Callable[[PupilWeek, Outline], Any]] = {
    "need": lambda pupil, _: pupil.order,
    "name": lambda *_: 0,
    "practice": lambda _, period: period.practice[1],
    "known": lambda _, period: len(period.known),
    "finding": lambda _, period: list(Kind).index(period.findings[0].kind),
}
"""Each takes a pupil's week and their outline for the period. Ties are in the register's order."""


@dataclass
class ClassWeek:
    """The week is always the seven days that end today. `since` is only for the register."""

    pupils: Sequence[PupilWeek]
    today: date
    since: date | None = None
    sort: str = "need"

    @property
    def title(self) -> str:
        return f"Everyone: the week of {Span.week_to(self.today).name}"

    @cached_property
    def _rows(self) -> list[tuple[PupilWeek, Outline]]:
        rows = [
            (pupil, replace(pupil.outline, since=self.since) if self.since else pupil.outline)
            for pupil in sorted(self.pupils, key=lambda pupil: register_order(pupil.learner.name))
        ]
        return sorted(rows, key=lambda row: SORTS[self.sort](*row))

    @cached_property
    def groups(self) -> list[SharedNeed]:
        return shared_needs(self.pupils)

    @cached_property
    def stops(self) -> list[Stop]:
        """Those that most pupils are weak at, have been assigned, or have reached."""
        weak = Counter(stop for pupil in self.pupils for stop in set(pupil.weak_stops))
        busy = Counter(stop for pupil in self.pupils for stop in _being_worked_on(pupil))
        shared = {group.stop for group in self.groups}

        def interest(stop: Stop) -> tuple[bool, int]:
            return stop in shared, weak[stop] + busy[stop]

        in_use = [stop for stop in STOPS.values() if weak[stop] or busy[stop]]
        chosen = sorted(in_use, key=interest, reverse=True)[:_MOST_STOPS]
        return sorted(chosen, key=_column_order)

    @cached_property
    def _headings(self) -> dict[Stop, str]:
        """A stop that is no table has a letter, which the footnote explains."""
        letters = iter("ABCDEFGHIJ")
        return {stop: _as_a_table(stop) or next(letters) for stop in self.stops}

    # The week's table

    @property
    def table(self) -> Table:
        columns = ["Learner", "Needs", "Days", "Right", *self._headings.values(), "Task"]
        rows = [self._cells(pupil) for pupil, _ in self._rows]
        return Table(columns, rows, self._footnote, [pupil.learner for pupil, _ in self._rows])

    def _cells(self, pupil: PupilWeek) -> list[Cell]:
        work = pupil.work
        is_few = work.questions < _FEWEST_FOR_A_SHARE
        right = f"{work.right} of {work.questions}" if is_few else f"{work.share:.0%}"
        grasps = map(pupil.grasp_of, self.stops)
        assigned = pupil.outline.assigned
        is_open = assigned and assigned.assignment.is_open_on(self.today)
        return [
            pupil.learner.name,
            Ordered(pupil.need, pupil.order),
            work.days,
            Ordered(right, work.share) if work.questions else "",
            *(Sign(grasp.value, list(_MARKS).index(grasp)) for grasp in grasps),
            assigned.in_a_word(self.today) if assigned and is_open else "",
        ]

    @property
    def _footnote(self) -> str:
        said = []
        if self.stops:
            said.append(", ".join(f"{grasp.value} {mark}" for grasp, mark in _MARKS.items()) + ".")
        lettered = [
            f"{name} is {stop.name}" for stop, name in self._headings.items() if name.isalpha()
        ]
        if lettered:
            said.append(f"{', '.join(lettered)}.")
        return " ".join([*said, *self._tasks[:_MOST_TASKS]])

    @property
    def _tasks(self) -> list[str]:
        """How each open assignment is going, the most widely set first."""
        results: dict[object, list[Assigned]] = {}
        for pupil in self.pupils:
            assigned = pupil.outline.assigned
            if assigned and assigned.assignment.is_open_on(self.today):
                results.setdefault(assigned.assignment.as_first_set, []).append(assigned)
        return [self._how_it_goes(each) for each in sorted(results.values(), key=len, reverse=True)]

    def _how_it_goes(self, results: Sequence[Assigned]) -> str:
        [(task, _)] = Counter(result.task(self.today) for result in results).most_common(1)
        said = f"Assigned {task}: {tally(results)}."
        set_on = results[0].assignment.given.date()
        if set_on > self.today:
            said += (
                f" A wrong clock dated it {short_day(set_on)}. Set it again, so that work counts."
            )
        return said

    # The register, which covers the period

    @property
    def register(self) -> Table:
        """An assignment that is the same for all who have one is named just once."""
        assigned = [period.assigned for _, period in self._rows]
        tasks = {each.task(self.today) for each in assigned if each}
        rows: list[list[Cell]] = []
        for _, period in self._rows:
            task = self._task_of(period)
            if period.assigned and len(tasks) == 1:
                task = period.assigned.short_result
            rows.append([period.learner.name, *period.practice, len(period.known), task])
        note = f"These figures {self._cover}"
        if len(tasks) == 1:
            note += f" The assignment is {tasks.pop()}."
        columns = [*_REGISTER, "Assignment"]
        return Table(columns, rows, note, [pupil.learner for pupil, _ in self._rows])

    def _task_of(self, period: Outline) -> str:
        assigned = period.assigned
        return f"{assigned.task(self.today)}: {assigned.result}" if assigned else ""

    # Both together

    @property
    def for_a_page(self) -> Table:
        """A page is wide enough for the register's figures too, and for how each task went."""
        week = self.table
        rows = []
        for cells, (_, period) in zip(week.rows, self._rows, strict=True):
            _, minutes, questions = period.practice
            task = period.assigned.short_result if period.assigned and cells[-1] else ""
            rows.append([*cells[:-1], minutes, questions, len(period.known), task])
        columns = [*week.columns[:-1], "Minutes", "Questions", "Known", "Task"]
        return Table(columns, rows, f"{week.footnote} Minutes and Questions {self._cover}".strip())

    @property
    def _cover(self) -> str:
        period = f"the days since {words.day_name(self.since)}" if self.since else "all time"
        return f"cover {period}. Known counts the facts known by heart today."

    @property
    def in_full(self) -> Table:
        rows = []
        for pupil, period in self._rows:
            work = pupil.work
            week: list[Cell] = [pupil.need, work.days, work.questions, work.right]
            _, _, questions = period.practice
            finding = headline(period.groups[0]) if questions else "No practice"
            figures: list[Cell] = [pupil.learner.name, *period.practice, len(period.known)]
            marks = self._marks(pupil).values()
            rows.append([*figures, finding, self._task_of(period), *week, *marks])
        return Table([*_REGISTER, *_MORE_IN_CSV, *(stop.key for stop in self.stops)], rows)

    def _marks(self, pupil: PupilWeek) -> dict[str, str]:
        return {stop.key: _MARKS[pupil.grasp_of(stop)] for stop in self.stops}

    @property
    def data(self) -> dict[str, Any]:
        groups = [
            {
                "need": group.need,
                "stop": group.stop.key if group.stop else None,
                "learners": [learner.name for learner in group.learners],
            }
            for group in self.groups
        ]
        return {"class": [self._as_data(*row) for row in self._rows], "groups": groups}

    def _as_data(self, pupil: PupilWeek, period: Outline) -> dict[str, Any]:
        days, minutes, questions = period.practice
        first = period.findings[0]
        work = pupil.work
        return {
            "learner": pupil.learner.name,
            "days": days,
            "minutes": minutes,
            "questions": questions,
            "known": len(period.known),
            "finding": {"kind": first.kind.value, "about": first.about or None},
            "assignment": self._task_of(period) or None,
            "need": pupil.need or None,
            "week": {"days": work.days, "questions": work.questions, "correct": work.right},
            "marks": self._marks(pupil),
        }


def _being_worked_on(pupil: PupilWeek) -> set[Stop]:
    """What was asked this week and is not passed, where they are, and any assigned tables."""
    outline = pupil.outline
    mastery = outline.mastery
    first_day = pupil.work.week.first.toordinal()
    records = mastery.journey.records
    asked = {
        stop for stop in STOPS.values() if stop.facts and records[stop.key].last_day >= first_day
    }
    stops = {stop for stop in asked if not mastery.has_passed(stop)}
    if pupil.work.questions:
        stops.add(outline.stop)
    task = outline.assigned and outline.assigned.assignment
    if task and task.is_open_on(outline.today):
        skill = "divide" if "divide" in task.skills else "multiply"
        of_the_skill = (stop for stop in STOPS.values() if stop.skill == skill)
        stops.update(stop for stop in of_the_skill if table_of(stop) in task.tables)
    return stops


def _as_a_table(stop: Stop) -> str:
    table = table_of(stop)
    return f"{'÷' if stop.skill == 'divide' else '×'}{table}" if table else ""


def _column_order(stop: Stop) -> tuple[bool, bool, int, int]:
    """Other stops in the path's order, then the times tables by number, and then dividing."""
    table = table_of(stop)
    return table > 0, stop.skill == "divide", table, list(STOPS).index(stop.key)
