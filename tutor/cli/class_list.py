"""`dicetutor learners import`."""

import sys
from typing import TYPE_CHECKING

import click

from tutor.cli import paths
from tutor.cli.confirming import agreed
from tutor.cli.context import Context, pass_context
from tutor.cli.options import Between, yes_option

if TYPE_CHECKING:
    from tutor.household.roster.files import Book
    from tutor.household.roster.questions import Question

_ROW = Between(1, 1_000_000)


@click.command("import")
@click.argument("file")
@click.option("--sheet", metavar="NAME", help="Which of a workbook's sheets.")
@click.option(
    "--names",
    multiple=True,
    metavar="COLUMN",
    help="A heading or a number. Give first names, then last.",
)
@click.option("--grades", metavar="COLUMN", help="The column of school grades.")
@click.option("--only", multiple=True, metavar="COLUMN=VALUE", help="Keep the rows that have this.")
@click.option("--skip-row", multiple=True, type=_ROW, metavar="N", help="It is no pupil.")
@click.option("--keep-row", multiple=True, type=_ROW, metavar="N", help="It is a pupil.")
@click.option("--once", is_flag=True, help="Rows with the same name are one pupil.")
@yes_option
@pass_context
def import_class(
    context: Context,
    file: str,
    sheet: str | None,
    names: tuple[str, ...],
    grades: str | None,
    only: tuple[str, ...],
    skip_row: tuple[int, ...],
    keep_row: tuple[int, ...],
    once: bool,
    yes: bool,
) -> None:
    """Add a class from a CSV file, a workbook or a list of names. With -, from standard input."""
    from exercises.errors import Unreadable
    from exercises.phrases import counted
    from tutor.household.roster.pupils import ClassList
    from tutor.household.roster.questions import ListAnswers, Question

    is_a_pupil = dict.fromkeys(keep_row, True) | dict.fromkeys(skip_row, False)
    answers = ListAnswers(
        sheet=sheet,
        names=names,
        grades=grades,
        only=_values_by_column(only),
        is_a_pupil=is_a_pupil,
        joins_namesakes=once,
    )
    with context.store() as store:
        try:
            class_list = ClassList(_read_book(file), answers)
            roster = class_list.roster(store.learners)
        except Question as question:
            raise Unreadable(f"{question} {_how_to_answer(question)}") from None
        click.echo("\n".join(roster.lines))
        how_many = counted(len(roster.new), "learner")
        if roster.new and not agreed(f"Add {how_many}?", yes=yes):
            raise click.ClickException("Nobody was added.")
        store.add_learners(roster.new)
    click.echo(f"Added {how_many}.")


def _values_by_column(only: tuple[str, ...]) -> dict[str, list[str]]:
    """Read each COLUMN=VALUE that --only was given."""
    values: dict[str, list[str]] = {}
    for pair in only:
        column, equals, value = pair.partition("=")
        if not equals:
            raise click.UsageError("--only takes a column and a value, such as Status=Active.")
        values.setdefault(column.strip(), []).append(value)
    return values


def _how_to_answer(question: "Question") -> str:
    """Which flags settle a question that the screens would have asked."""
    from tutor.household.roster import questions

    match question:
        case questions.WhichSheet():
            return "Name it with --sheet NAME."
        case questions.WhichValues():
            return "Give --only COLUMN=VALUE for each one that does."
        case questions.IsItAPupil():
            return "Settle each with --skip-row N or --keep-row N."
        case questions.Namesakes():
            return "Add an initial to one. Or if each name is one pupil, add --once."
    return (
        "Name them with --names COLUMN, by heading if they have one: once for first names, and "
        "once for last. If each cell is a whole pupil, put one on each line instead."
    )


def _read_book(file: str) -> "Book":
    """Read the sheets in a file, or with "-" in standard input."""
    from exercises.errors import Illegal
    from tutor.household.roster.files import read_book

    if file == "-":
        return read_book(sys.stdin.buffer, "The input")
    path = paths.typed(file)
    if not path.exists() or path.is_dir():
        raise Illegal(f"There is no file named {path}.")
    with path.open("rb") as opened:
        return read_book(opened, str(path))
