"""Adding a class, from names that are typed or pasted, or from a file."""

from pathlib import Path

from exercises.phrases import counted
from tutor.household.household import Household
from tutor.household.roster.columns import WhichColumns
from tutor.household.roster.pupils import Answers, IsItAPupil, Namesakes, Roster, read_roster
from tutor.household.roster.sheet import Sheet, read_sheet, typed_sheet
from tutor.learner.names import new_name
from tutor.menus.asking import reading_lines
from tutor.menus.grown_ups.records import which_file
from tutor.menus.steps import Choose, Dialog, Option, Say, Type


def adding_pupils(household: Household) -> Dialog[None]:
    from_a_file = [] if household.is_in_browser else [Option("from a file", True, key="tab")]
    sheet = yield Type(
        "Type or paste the names.",
        "Put commas between them, or paste a column from a spreadsheet.",
        typed_sheet,
        title="Grown-ups · Add pupils",
        buttons=from_a_file,
        is_a_list=True,
    )
    if sheet is True:
        sheet = yield which_file(household, "Which CSV file or workbook?", _sheet_in)
    roster = sheet and (yield from _settling(household, sheet))
    yes = f"add {len(roster.new)}" if roster and roster.new else ""
    if roster and (yield from reading_lines("Class list", roster.lines, yes)):
        household.store.add_learners(roster.new)
        yield Say(f"Added {counted(len(roster.new), 'learner')}.")


def _sheet_in(path: Path) -> Sheet:
    with path.open("rb") as file:
        return read_sheet(file, path.name)


def _settling(household: Household, sheet: Sheet) -> Dialog[Roster | None]:
    """Asks about whatever is not plain, until it all is."""
    answers = Answers()
    while True:
        try:
            return read_roster(sheet, household.store.learners, answers)
        except WhichColumns as doubt:
            reply = answers.names = yield from _which_columns(doubt.samples)
        except IsItAPupil as doubt:
            row, options = (
                doubt.rows[0],
                [Option("No", "no", "leave it out"), Option("Yes", "yes", "add them")],
            )
            reply = yield Choose(f"Is row {row.number} a pupil? {row}", options)
            answers.is_a_pupil[row.number] = reply == "yes"
        except Namesakes as twins:
            reply = answers.renamed[twins.row] = yield Type(
                f"Two pupils are named {twins.name}. What is the one on row {twins.row} called?",
                "Add an initial or a number.",
                lambda name: new_name(name, ()),
                text=twins.name,
            )
        if not reply:
            return None


def _which_columns(samples: dict[int, str]) -> Dialog[list[str]]:
    options = [Option(f"Column {it + 1}", str(it + 1), sample) for it, sample in samples.items()]
    if not (first := (yield Choose("Which column has the first names, or whole names?", options))):
        return []
    others = [
        Option("None", "", "that is all of the name"),
        *(option for option in options if option.value != first),
    ]
    last = yield Choose("Which column has the last names?", others)
    return [] if last is None else list(filter(None, (first, last)))
