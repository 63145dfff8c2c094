"""Adding a class. The list is shown as the teacher sees it, and nothing in it is guessed at."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from exercises.errors import Refused
from exercises.phrases import counted
from tutor.household.household import Household
from tutor.household.roster.files import LARGEST_BYTES, Book, book_of, read_book
from tutor.household.roster.pupils import ClassList
from tutor.household.roster.questions import Answers, Question
from tutor.household.roster.rows import Verdict
from tutor.household.roster.sheet import printable
from tutor.household.roster.text import typed_sheet
from tutor.menus.asking import menu
from tutor.menus.grown_ups import list_questions
from tutor.menus.grown_ups.records import which_file
from tutor.menus.steps import Dialog, Option, Say, Show, Type
from tutor.reports.parts import Section, Words
from tutor.reports.table import Cell, Notable, Table

_MOST_COLUMNS = 4
_LONGEST_CELL = 40


def adding_pupils(household: Household) -> Dialog[None]:
    book = yield Type(
        "Type or paste the names.",
        "Type commas between them, or paste a pupil on each line.",
        lambda text: book_of(typed_sheet(text)),
        title="Grown-ups · Add pupils",
        buttons=[Option("from a file", True, key="tab")],
        is_a_list=True,
    )
    if book is True:
        book = yield which_file(household, "Which CSV file or workbook?", LARGEST_BYTES, _book_in)
    if not book:
        return
    preview = _Preview(household, book)
    if len(book) == 1 or (yield from preview.choosing_a_sheet()):
        yield from menu(preview.page)


def _book_in(path: Path) -> Book:
    with path.open("rb") as file:
        return read_book(file, path.name)


class _Preview:
    """Every row, with what would become of it. Choosing a row takes it in, or leaves it out."""

    def __init__(self, household: Household, book: Book) -> None:
        self._household = household
        self._book = book
        self._answers = Answers()

    @property
    def _list(self) -> ClassList:
        return ClassList(self._book, self._answers)

    def page(self) -> Show:
        class_list = self._list
        fates = self._verdicts(class_list)
        try:
            roster = class_list.roster(self._household.store.learners)
        except Question as question:
            said = Words(str(question), "lead")
            answering = partial(list_questions.answering, question, class_list)
            main = [Option("answer that", answering, key="y")]
        except Refused as refusal:
            said = Words(str(refusal), "lead")
            main = []
        else:
            fates |= dict.fromkeys((row.number for row in roster.left_out), Verdict.LEFT_OUT.value)
            for number, pupil in roster.by_row.items():
                fates[number] = str(pupil) if pupil in roster.new else "here already"
            said = Words(" ".join([f"{counted(len(roster.new), 'new pupil')}.", *roster.remarks]))
            main = [Option(f"add {len(roster.new)}", self._adding, key="y")] if roster.new else []
        return Show(
            [Section("", [said, self._table(class_list, fates)])],
            title="Class list",
            corner=printable(self._answers.sheet or ""),
            buttons=[*main, *self._ways_to_change(class_list)],
            open_row=lambda number: partial(self._turn_over, number),
            open_label="in or out",
        )

    def _verdicts(self, class_list: ClassList) -> dict[int, str]:
        """Empty until the columns and their values are plain."""
        with suppress(Refused):
            return {row: verdict.value for row, verdict in class_list.sorting.verdicts.items()}
        return {}

    def _table(self, class_list: ClassList, fates: dict[int, str]) -> Table:
        rows = class_list.sheet.rows
        filled = sorted({column for row in rows for column, cell in enumerate(row.cells) if cell})
        worded = class_list.columns.worded
        columns = sorted(sorted(filled, key=lambda column: column not in worded)[:_MOST_COLUMNS])
        lines: list[list[Cell]] = []
        for row in rows:
            fate = fates.get(row.number, "")
            is_notable = fate in (Verdict.UNCLEAR.value, Verdict.LEFT_OUT.value)
            cells = (printable(row.cell(column)[:_LONGEST_CELL]) for column in columns)
            lines.append([row.number, *cells, Notable(fate) if is_notable else fate])
        note = "Choose a row to take it in, or to leave it out."
        if len(filled) > len(columns):
            note += f" Not shown: {counted(len(filled) - len(columns), 'more column')}."
        headings = ["Row", *(f"Column {column + 1}" for column in columns), "Taken as"]
        return Table(headings, lines, note, [row.number for row in rows])

    def _ways_to_change(self, class_list: ClassList) -> Iterator[Option]:
        if class_list.columns.width > 1:
            yield Option("columns", partial(list_questions.which_columns, class_list), key="c")
        label = "no headings" if class_list.columns.headings else "headings"
        yield Option(label, self._turn_headings_over, key="h")
        if len(self._book) > 1:
            yield Option("sheet", self._changing_sheet, key="s")

    def choosing_a_sheet(self) -> Dialog[bool]:
        title = yield list_questions.which_sheet(list(self._book))
        if title:
            self._book[title]()  # One that cannot be read is refused before it is shown.
            self._answers = Answers(sheet=title)
        return bool(title)

    def _changing_sheet(self) -> Dialog[None]:
        yield from self.choosing_a_sheet()

    def _turn_headings_over(self) -> None:
        """The first row that has not been left out becomes the headings, or stops being them."""
        class_list = self._list
        wanted = (
            row for row in class_list.sheet.rows if self._answers.is_a_pupil.get(row.number, True)
        )
        first = next((row.number for row in wanted), 0)
        if headings := class_list.columns.headings:
            self._answers.heading_row = 0
            self._answers.is_a_pupil[headings.number] = True
        else:
            self._answers.heading_row = first
            self._answers.is_a_pupil.pop(first, None)
        self._answers.only.clear()

    def _turn_over(self, number: int) -> None:
        verdict = self._list.sorting.verdicts[number]
        if verdict is Verdict.HEADINGS:
            self._turn_headings_over()
        else:
            self._answers.is_a_pupil[number] = verdict is not Verdict.PUPIL

    def _adding(self) -> Dialog[bool]:
        store = self._household.store
        added = store.add_learners(self._list.roster(store.learners).new)
        yield Say(f"Added {counted(len(added), 'learner')}.")
        return True
