"""The class's week: who needs the teacher, and for what. Every format shows the same table."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from statistics import mode
from typing import Any

from exercises.path import STOPS, Stop
from tutor.learner.assignment import Assignment
from tutor.learner.names import Learner
from tutor.reports import words
from tutor.reports.assigned import Assigned, tally
from tutor.reports.facts import Grasp
from tutor.reports.finding import DaySpan, short_day
from tutor.reports.outline import Outline
from tutor.reports.pupil_week import PupilWeek, WeeksWork, in_register_order
from tutor.reports.sentences import short_label
from tutor.reports.shared_needs import SharedNeed, shared_needs, table_of
from tutor.reports.table import Cell, Ordered, Sign, Table

_MOST_STOPS = 8
"""As many stops as fit beside the other columns, on a screen 80 characters wide."""
_MOST_TASKS = 3
_FEWEST_FOR_A_SHARE = 10
"""With fewer questions than this, a row gives the count right instead of a percentage."""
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
    "practice": lambda _, period: period.practice.minutes,
    "known": lambda _, period: len(period.known),
    "finding": lambda _, period: period.findings[0].kind.rank,
}
"""The sort keys. Each takes a pupil's week and their outline for the period. Ties go by name."""


@dataclass
class ClassWeek:
    """The tables for a whole class.

    The week is always the seven days that end today. `since` limits only the register's figures.
    """

    pupils: Sequence[PupilWeek]
    today: date
    since: date | None = None
    sort: str = "need"

    @property
    def title(self) -> str:
        return f"Everyone: the week of {DaySpan.week_to(self.today).name}"

    @cached_property
    def _rows(self) -> list[tuple[PupilWeek, Outline]]:
        """Each pupil's week and their outline for the period, in the chosen order."""
        rows = []
        for pupil in in_register_order(self.pupils):
            period = pupil.outline
            if self.since:
                period = replace(period, since=self.since)
            rows.append((pupil, period))
        sort_key = SORTS[self.sort]
        return sorted(rows, key=lambda row: sort_key(*row))

    @property
    def _learners(self) -> list[Learner]:
        return [pupil.learner for pupil, _ in self._rows]

    @cached_property
    def groups(self) -> list[SharedNeed]:
        return shared_needs(self.pupils)

    @cached_property
    def stops(self) -> list[Stop]:
        """The stops that get a column.

        Those that a group needs are chosen first, and then those that the most pupils are weak at
        or working on.
        """
        interest = Counter[Stop]()
        for pupil in self.pupils:
            interest.update(set(pupil.weak_stops))
            interest.update(_being_worked_on(pupil))
        needed_by_a_group = {group.stop for group in self.groups}

        def priority(stop: Stop) -> tuple[bool, int]:
            return stop in needed_by_a_group, interest[stop]

        in_use = [stop for stop in STOPS.values() if interest[stop]]
        in_use.sort(key=priority, reverse=True)
        return sorted(in_use[:_MOST_STOPS], key=_column_order)

    @cached_property
    def _headings(self) -> dict[Stop, str]:
        """Each stop's heading: "×7" for a table, or else a letter that the footnote explains."""
        letters = iter("ABCDEFGHIJ")
        return {stop: _table_heading(stop) or next(letters) for stop in self.stops}

    # The week's table

    @property
    def table(self) -> Table:
        columns = ["Learner", "Needs", "Days", "Right", *self._headings.values(), "Task"]
        rows = [self._cells(pupil) for pupil, _ in self._rows]
        return Table(columns, rows, self._footnote, self._learners)

    def _cells(self, pupil: PupilWeek) -> list[Cell]:
        need = Ordered(pupil.need, pupil.order)
        signs = [_sign(pupil.grasp_of(stop)) for stop in self.stops]
        assigned = self._open_assignment(pupil)
        task = assigned.in_a_word(self.today) if assigned else ""
        return [pupil.learner.name, need, pupil.work.days, _right_cell(pupil.work), *signs, task]

    def _open_assignment(self, pupil: PupilWeek) -> Assigned | None:
        """The pupil's assignment, if it is current or has not long ended."""
        assigned = pupil.outline.assigned
        if assigned and assigned.assignment.is_open_on(self.today):
            return assigned
        return None

    @property
    def _footnote(self) -> str:
        """What the signs and the letters mean, and how the assignments are going."""
        sentences = []
        if self.stops:
            signs = ", ".join(f"{grasp.value} {mark}" for grasp, mark in _MARKS.items())
            sentences.append(f"{signs}.")
        letters = []
        for stop, heading in self._headings.items():
            if heading.isalpha():
                letters.append(f"{heading} is {stop.name}")
        if letters:
            sentences.append(", ".join(letters) + ".")
        sentences += self._assignment_notes[:_MOST_TASKS]
        return " ".join(sentences)

    @property
    def _assignment_notes(self) -> list[str]:
        """How each open assignment is going, the most widely set first."""
        by_assignment: dict[Assignment, list[Assigned]] = defaultdict(list)
        for pupil in self.pupils:
            if assigned := self._open_assignment(pupil):
                by_assignment[assigned.assignment.as_first_set].append(assigned)
        widest_first = sorted(by_assignment.values(), key=len, reverse=True)
        return [self._assignment_note(results) for results in widest_first]

    def _assignment_note(self, results: Sequence[Assigned]) -> str:
        # Pupils may have different last days, so use the commonest wording.
        task = mode(result.task(self.today) for result in results)
        note = f"Assigned {task}: {tally(results)}."
        set_on = results[0].assignment.given.date()
        if set_on > self.today:
            note += (
                f" A wrong clock dated it {short_day(set_on)}. Set it again, so that work counts."
            )
        return note

    # The register, which covers the period

    @property
    def register(self) -> Table:
        """Each pupil's practice and assignment. One shared assignment is named in the footnote."""
        periods = [period for _, period in self._rows]
        tasks = {period.assigned.task(self.today) for period in periods if period.assigned}
        is_one_task = len(tasks) == 1
        rows = []
        for period in periods:
            if period.assigned and is_one_task:
                task = period.assigned.short_result
            else:
                task = self._task_and_result(period)
            rows.append([*_register_cells(period), task])
        note = f"These figures {self._what_figures_cover}"
        if is_one_task:
            note += f" The assignment is {tasks.pop()}."
        return Table([*_REGISTER, "Assignment"], rows, note, self._learners)

    def _task_and_result(self, period: Outline) -> str:
        assigned = period.assigned
        if not assigned:
            return ""
        return f"{assigned.task(self.today)}: {assigned.result}"

    @property
    def _what_figures_cover(self) -> str:
        """The end of a sentence whose subject is the register's figures."""
        period = f"the days since {words.day_name(self.since)}" if self.since else "all time"
        return f"cover {period}. Known counts the facts known by heart today."

    # The week and the register together

    @property
    def for_a_page(self) -> Table:
        """The week's table, widened by the register's figures and by how each task went."""
        week = self.table
        rows = []
        for cells, (_, period) in zip(week.rows, self._rows, strict=True):
            *week_cells, task = cells
            if task and period.assigned:
                task = period.assigned.short_result
            _, minutes, questions = period.practice
            rows.append([*week_cells, minutes, questions, len(period.known), task])
        columns = [*week.columns[:-1], "Minutes", "Questions", "Known", "Task"]
        footnote = f"{week.footnote} Minutes and Questions {self._what_figures_cover}"
        return Table(columns, rows, footnote.strip())

    @property
    def in_full(self) -> Table:
        """Every figure of the register and of the week, for CSV."""
        rows = []
        for pupil, period in self._rows:
            work = pupil.work
            finding = "No practice"
            if period.practice.questions:
                finding = short_label(period.groups[0])
            row = _register_cells(period)
            row += [finding, self._task_and_result(period)]
            row += [pupil.need, work.days, work.questions, work.right]
            row += self._marks(pupil).values()
            rows.append(row)
        stop_keys = [stop.key for stop in self.stops]
        return Table([*_REGISTER, *_MORE_IN_CSV, *stop_keys], rows)

    def _marks(self, pupil: PupilWeek) -> dict[str, str]:
        """How the pupil stands at each stop, in words, by the stop's key."""
        return {stop.key: _MARKS[pupil.grasp_of(stop)] for stop in self.stops}

    @property
    def data(self) -> dict[str, Any]:
        """The pupils and their groups, for JSON."""
        groups = [_group_as_data(group) for group in self.groups]
        pupils = [self._pupil_as_data(pupil, period) for pupil, period in self._rows]
        return {"class": pupils, "groups": groups}

    def _pupil_as_data(self, pupil: PupilWeek, period: Outline) -> dict[str, Any]:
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
            "assignment": self._task_and_result(period) or None,
            "need": pupil.need or None,
            "week": {"days": work.days, "questions": work.questions, "correct": work.right},
            "marks": self._marks(pupil),
        }


def _group_as_data(group: SharedNeed) -> dict[str, Any]:
    stop_key = group.stop.key if group.stop else None
    names = [learner.name for learner in group.learners]
    return {"need": group.need, "stop": stop_key, "learners": names}


def _register_cells(period: Outline) -> list[Cell]:
    """One pupil's cells under the `_REGISTER` columns."""
    return [period.learner.name, *period.practice, len(period.known)]


def _right_cell(work: WeeksWork) -> Cell:
    if not work.questions:
        return ""
    if work.questions < _FEWEST_FOR_A_SHARE:
        return Ordered(f"{work.right} of {work.questions}", work.share)
    return Ordered(f"{work.share:.0%}", work.share)


def _sign(grasp: Grasp) -> Sign:
    """A grasp's sign, as a cell that sorts the most pressing first."""
    return Sign(grasp.value, list(_MARKS).index(grasp))


def _being_worked_on(pupil: PupilWeek) -> set[Stop]:
    """The unpassed stops asked this week, the stop where the pupil is, and any assigned tables."""
    outline = pupil.outline
    mastery = outline.mastery
    first_day = pupil.work.week.first.toordinal()
    records = mastery.journey.records
    stops = set()
    for stop in STOPS.values():
        has_facts_asked = stop.facts and records[stop.key].last_day >= first_day
        if has_facts_asked and not mastery.has_passed(stop):
            stops.add(stop)
    if pupil.work.questions:
        stops.add(outline.stop)
    assigned = outline.assigned
    if assigned and assigned.assignment.is_open_on(outline.today):
        stops.update(_stops_of_tables_in(assigned.assignment))
    return stops


def _stops_of_tables_in(task: Assignment) -> list[Stop]:
    skill = "divide" if "divide" in task.skills else "multiply"
    of_the_skill = [stop for stop in STOPS.values() if stop.skill == skill]
    return [stop for stop in of_the_skill if table_of(stop) in task.tables]


def _table_heading(stop: Stop) -> str:
    """Such as "×7" or "÷7". It is empty for a stop that is not a table."""
    table = table_of(stop)
    if not table:
        return ""
    sign = "÷" if stop.skill == "divide" else "×"
    return f"{sign}{table}"


def _column_order(stop: Stop) -> tuple[bool, bool, int, int]:
    """Stops that are not tables come in the path's order, then times tables, and then dividing."""
    table = table_of(stop)
    place_on_path = list(STOPS).index(stop.key)
    return table > 0, stop.skill == "divide", table, place_on_path
