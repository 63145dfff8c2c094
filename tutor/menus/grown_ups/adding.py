"""Adding a class. The list is shown as the teacher sees it, and nothing in it is guessed at."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from exercises.errors import Refused
from exercises.phrases import counted
from tutor.household.household import Household
from tutor.household.roster.files import LARGEST_BYTES, Book, book_of, read_book
from tutor.household.roster.pupils import ClassList, Roster
from tutor.household.roster.questions import ListAnswers, Question
from tutor.household.roster.rows import Verdict
from tutor.household.roster.sheet import printable
from tutor.household.roster.text import typed_sheet
from tutor.menus.asking import menu
from tutor.menus.grown_ups import list_questions
from tutor.menus.grown_ups.records import file_question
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
    if book is True:  # They chose "from a file".
        book = yield file_question(
            household, "Which CSV file or workbook?", LARGEST_BYTES, _book_in
        )
    if not book:
        return
    preview = _Preview(household, book)
    if len(book) != 1:
        has_chosen = yield from preview.choosing_a_sheet()
        if not has_chosen:
            return
    yield from menu(preview.page)


def _book_in(path: Path) -> Book:
    with path.open("rb") as file:
        return read_book(file, path.name)


def _fates_in(roster: Roster) -> dict[int, str]:
    """What would become of each pupil's row, by its number."""
    fates = {row.number: Verdict.LEFT_OUT.value for row in roster.left_out}
    for number, pupil in roster.by_row.items():
        fates[number] = str(pupil) if pupil in roster.new else "here already"
    return fates


def _columns_to_show(class_list: ClassList) -> tuple[list[int], int]:
    """A few columns that are not empty, and how many more there are. Words are preferred."""
    filled: set[int] = set()
    for row in class_list.sheet.rows:
        filled.update(column for column, cell in enumerate(row.cells) if cell)
    worded = class_list.columns.worded
    worded_first = sorted(filled, key=lambda column: (column not in worded, column))
    shown = sorted(worded_first[:_MOST_COLUMNS])
    return shown, len(filled) - len(shown)


class _Preview:
    """Every row, with what would become of it. Choosing a row takes it in, or leaves it out."""

    def __init__(self, household: Household, book: Book) -> None:
        self._household = household
        self._book = book
        self._answers = ListAnswers()

    @property
    def _class_list(self) -> ClassList:
        return ClassList(self._book, self._answers)

    def page(self) -> Show:
        class_list = self._class_list
        fates = self._verdicts(class_list)
        buttons = []
        try:
            roster = class_list.roster(self._household.store.learners)
        except Question as question:
            summary = Words(str(question), "lead")
            answering = partial(list_questions.answering, question, class_list)
            buttons.append(Option("answer that", answering, key="y"))
        except Refused as refusal:
            summary = Words(str(refusal), "lead")
        else:
            fates |= _fates_in(roster)
            new_pupils = counted(len(roster.new), "new pupil")
            summary = Words(" ".join([f"{new_pupils}.", *roster.remarks]))
            if roster.new:
                buttons.append(Option(f"add {len(roster.new)}", self._adding, key="y"))
        table = self._table(class_list, fates)
        buttons += self._ways_to_change(class_list)
        return Show(
            [Section("", [summary, table])],
            title="Class list",
            corner=printable(self._answers.sheet or ""),
            buttons=buttons,
            open_row=lambda number: partial(self._toggle_row, number),
            open_label="keep or skip",
        )

    def _verdicts(self, class_list: ClassList) -> dict[int, str]:
        """What each row is taken as, by its number. It is empty while the columns are unclear."""
        with suppress(Refused):
            return {row: verdict.value for row, verdict in class_list.sorting.verdicts.items()}
        return {}

    def _table(self, class_list: ClassList, fates: dict[int, str]) -> Table:
        rows = class_list.sheet.rows
        columns, hidden_count = _columns_to_show(class_list)
        lines: list[list[Cell]] = []
        for row in rows:
            fate = fates.get(row.number, "")
            is_notable = fate in (Verdict.UNCLEAR.value, Verdict.LEFT_OUT.value)
            fate_cell = Notable(fate) if is_notable else fate
            cells = [printable(row.cell(column)[:_LONGEST_CELL]) for column in columns]
            lines.append([row.number, *cells, fate_cell])
        note = "Choose a row to take it in, or to leave it out."
        if hidden_count:
            note += f" Not shown: {counted(hidden_count, 'more column')}."
        column_names = [f"Column {column + 1}" for column in columns]
        headings = ["Row", *column_names, "Taken as"]
        return Table(headings, lines, note, subjects=[row.number for row in rows])

    def _ways_to_change(self, class_list: ClassList) -> Iterator[Option]:
        if class_list.columns.width > 1:
            yield Option("columns", partial(list_questions.which_columns, class_list), key="c")
        label = "no headings" if class_list.columns.headings else "headings"
        yield Option(label, self._toggle_headings, key="h")
        if len(self._book) > 1:
            yield Option("sheet", self._changing_sheet, key="s")

    def choosing_a_sheet(self) -> Dialog[bool]:
        """Ask which sheet to use, and forget the answers about any other. False is going back."""
        title = yield list_questions.sheet_question(list(self._book))
        if title:
            self._book[title]()  # One that cannot be read is refused before it is shown.
            self._answers = ListAnswers(sheet=title)
        return bool(title)

    def _changing_sheet(self) -> Dialog[None]:
        """It drops the result, since a task that returns True would close the menu."""
        yield from self.choosing_a_sheet()

    def _toggle_headings(self) -> None:
        """The first row that has not been left out becomes the headings, or stops being them."""
        class_list = self._class_list
        is_a_pupil = self._answers.is_a_pupil
        numbers = (row.number for row in class_list.sheet.rows)
        not_left_out = (number for number in numbers if is_a_pupil.get(number, True))
        first = next(not_left_out, 0)
        if headings := class_list.columns.headings:
            self._answers.heading_row = 0
            is_a_pupil[headings.number] = True
        else:
            self._answers.heading_row = first
            is_a_pupil.pop(first, None)
        self._answers.only.clear()

    def _toggle_row(self, number: int) -> None:
        """Take a row in, or leave it out. The row of headings stops being the headings."""
        verdict = self._class_list.sorting.verdicts[number]
        if verdict is Verdict.HEADINGS:
            self._toggle_headings()
        else:
            self._answers.is_a_pupil[number] = verdict is not Verdict.PUPIL

    def _adding(self) -> Dialog[bool]:
        store = self._household.store
        roster = self._class_list.roster(store.learners)
        added = store.add_learners(roster.new)
        yield Say(f"Added {counted(len(added), 'learner')}.")
        return True
