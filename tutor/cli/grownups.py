"""`dicetutor assign`, `dicetutor pin` and `dicetutor menu`."""

import sys

import click

from tutor.cli import front_end
from tutor.cli.choosing import each_once, named_or_only_learner
from tutor.cli.context import Context, is_interactive, pass_context
from tutor.cli.options import Between, learner_option, skill_option, table_option


@click.command()
@click.option("--learner", "names", multiple=True, metavar="NAME", help="By default, everyone.")
@table_option
@skill_option
@click.option("--code", metavar="CODE", help="A drill's challenge code, or any word.")
@click.option("--until", metavar="DATE", help="The last day, such as Friday or 2027-01-08.")
@click.option("--questions", type=Between(1, 10_000), metavar="N", help="How many finish it.")
@click.option("--again", is_flag=True, help="Start from nothing, though it was just set.")
@click.option("--clear", is_flag=True, help="Take the assignment away.")
@pass_context
def assign(
    context: Context,
    names: tuple[str, ...],
    tables: tuple[int, ...],
    skills: tuple[str, ...],
    code: str | None,
    until: str | None,
    questions: int | None,
    again: bool,
    clear: bool,
) -> None:
    """Set tables, skills or a drill. It leads each child's home screen and practice."""
    from tutor.learner.assignment import Assignment
    from tutor.menus.assigning import challenge_named, give, move_last_day
    from tutor.menus.assigning import clear as clear_work
    from tutor.reports.dates import read_until

    sets_questions = bool(tables or skills)
    sets_drill = code is not None
    sets_work = sets_questions or sets_drill
    if clear:
        is_one_request = not (sets_work or until)
    elif sets_work:
        is_one_request = not (sets_questions and sets_drill)
    else:
        is_one_request = bool(until)
    if not is_one_request:
        raise click.UsageError(
            "Give --table or --skill, or else --code, or else just --clear or --until."
        )
    if (questions and not sets_questions) or (again and not sets_work):
        raise click.UsageError(
            "--questions goes with --table or --skill, and --again with those or --code."
        )
    now = context.clock.now()
    last_day = None if until is None else read_until(until, now.date())
    with context.household() as household:
        learners = each_once(map(household.store.find, names))
        if clear:
            message = clear_work(household, learners)
        elif sets_work:
            challenge = None if code is None else challenge_named(household, code)
            tables = tuple(sorted(set(tables)))
            skills = tuple(dict.fromkeys(skills))
            task = Assignment(now, last_day, tables, skills, challenge, questions or 0)
            message = give(household, learners, task, is_afresh=again)
        else:
            message = move_last_day(household, learners, last_day)
    click.echo(message)


@click.command()
@click.argument("action", type=click.Choice(["set", "clear"], case_sensitive=False))
@pass_context
def pin(context: Context, action: str) -> None:
    """Set or clear the grown-ups' PIN. It stops mischief, and no more."""
    from tutor.household.pin import clear_pin, set_pin

    with context.store() as store:
        if action == "clear":
            clear_pin(store)
        elif is_interactive():
            new_pin = click.prompt("New PIN", hide_input=True, confirmation_prompt=True)
            set_pin(store, new_pin)
        else:
            set_pin(store, sys.stdin.readline(100))
    click.echo("The PIN is set." if action == "set" else "There is no PIN now.")


@click.command()
@learner_option
@pass_context
def menu(context: Context, learner: str | None) -> None:
    """Reach everything from a menu of plain lines, as for a screen reader."""
    with context.household() as household:
        chosen = named_or_only_learner(household, learner)
        front_end.run_menu(household, chosen or household.store.guest)
