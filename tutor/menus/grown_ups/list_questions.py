"""Asking about whatever is not plain in a class list. Each reply is put among its answers."""

from collections.abc import Sequence

from exercises.phrases import counted
from tutor.household.roster.pupils import ClassList
from tutor.household.roster.questions import (
    IsItAPupil,
    ListAnswers,
    Namesakes,
    Question,
    WhichValues,
)
from tutor.household.roster.sheet import printable
from tutor.learner.names import new_name
from tutor.menus.asking import pick_several
from tutor.menus.steps import Choose, Dialog, Option, Type

_LONGEST_LABEL = 40


def answering(question: Question, class_list: ClassList) -> Dialog[None]:
    match question:
        case WhichValues():
            return _which_values(question, class_list.answers)
        case IsItAPupil():
            return _which_rows(question, class_list.answers)
        case Namesakes():
            return _who_is_who(question, class_list.answers)
    return which_columns(class_list)


def sheet_question(titles: Sequence[str]) -> Choose:
    options = [Option(printable(title), title) for title in titles]
    return Choose("Which sheet has the class?", options, is_of_names=True)


def which_columns(class_list: ClassList) -> Dialog[None]:
    """Ask which one or two columns hold the names."""
    options = []
    for column, sample in class_list.columns.worded.items():
        number = str(column + 1)
        options.append(Option(f"Column {number}", number, sample))
    if not options:
        return
    first = yield Choose("Which column has the first names, or whole names?", options)
    if not first:
        return
    others = [option for option in options if option.value != first]
    none = Option("None", "", "that is all of the name")
    last = yield Choose("Which column has the last names?", [none, *others])
    if last is not None:
        class_list.answers.names = [first, last] if last else [first]


def _which_values(question: WhichValues, answers: ListAnswers) -> Dialog[None]:
    """Ask which values of a column, such as a role, mean that a row is a pupil's."""
    options = []
    for value, count in question.counts.items():
        label = printable(value[:_LONGEST_LABEL]) or "(empty)"
        options.append(Option(label, value, counted(count, "row")))
    heading = printable(question.heading[:_LONGEST_LABEL])
    text = f"Under {heading}, which mean a pupil?"
    values = yield from pick_several(text, lambda: options, "All of them")
    if values is not None:
        answers.only[str(question.column + 1)] = values or list(question.counts)


def _which_rows(question: IsItAPupil, answers: ListAnswers) -> Dialog[None]:
    options = [Option("No", False, "leave it out"), Option("Yes", True, "add them")]
    for row in question.rows:
        is_a_pupil = yield Choose(f"Is row {row.number} a pupil? {row}", options)
        if is_a_pupil is None:
            return
        answers.is_a_pupil[row.number] = is_a_pupil


def _who_is_who(question: Namesakes, answers: ListAnswers) -> Dialog[None]:
    """Ask for a name that tells one of two namesakes apart, unless they are one pupil."""
    name = yield Type(
        f"{question} What is the one on row {question.row} called?",
        "Add an initial or a number.",
        lambda name: new_name(name, ()),
        text=question.name,
        buttons=[Option("each name is one pupil", True, key="tab")],
    )
    if name is True:
        answers.joins_namesakes = True
    elif name:
        answers.renamed[question.row] = name
