"""`dicetutor assign`, `dicetutor pin` and `dicetutor menu`."""

import sys

import click

from tutor.cli import front_end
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

    kinds = sum((bool(tables or skills), code is not None, clear))
    if kinds > 1 or (clear and until) or not (kinds or until):
        raise click.UsageError(
            "Give --table or --skill, or else --code, or else just --clear or --until."
        )
    if (questions and not (tables or skills)) or (again and (clear or not kinds)):
        raise click.UsageError(
            "--questions goes with --table or --skill, and --again with those or --code."
        )
    now = context.clock.now()
    last_day = None if until is None else read_until(until, now.date())
    with context.household() as household:
        learners = list(
            {learner.id: learner for learner in map(household.store.find, names)}.values()
        )
        challenge = None if code is None else challenge_named(household, code)
        work = tuple(sorted(set(tables))), tuple(dict.fromkeys(skills)), challenge
        task = Assignment(now, last_day, *work, questions or 0)
        if clear:
            said = clear_work(household, learners)
        elif kinds:
            said = give(household, learners, task, is_afresh=again)
        else:
            said = move_last_day(household, learners, last_day)
    click.echo(said)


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
            set_pin(store, click.prompt("New PIN", hide_input=True, confirmation_prompt=True))
        else:
            set_pin(store, sys.stdin.readline(100))
    click.echo("The PIN is set." if action == "set" else "There is no PIN now.")


@click.command()
@learner_option
@pass_context
def menu(context: Context, learner: str | None) -> None:
    """Reach everything from a menu of plain lines, as for a screen reader."""
    with context.household() as household:
        store = household.store
        chosen = household.only_learner() if learner is None else store.find(learner)
        front_end.run_menu(household, chosen or store.guest)
