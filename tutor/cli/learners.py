"""`dicetutor learners`."""

import click

from tutor.cli.context import Context, pass_context
from tutor.cli.options import Between
from tutor.cli.rescue import confirmed
from tutor.cli.waits import saying


class _Grade(Between):
    def convert(
        self, value: object, param: click.Parameter | None, ctx: click.Context | None
    ) -> int:
        return super().convert(0 if value in ("k", "K") else value, param, ctx)


@click.group(invoke_without_command=True)
@click.pass_context
def learners(call: click.Context) -> None:
    """List, add, rename or remove learners."""
    if not call.invoked_subcommand:
        call.invoke(list_learners)


@learners.command("list")
@pass_context
def list_learners(context: Context) -> None:
    """Show each learner's name."""
    with context.store() as store:
        for learner in store.learners:
            click.echo(learner.name)
        if not store.learners:
            click.echo('There are no learners yet. Run "dicetutor learners add NAME".', err=True)


@learners.command()
@click.argument("name")
@click.option("--grade", type=_Grade(0, 12), metavar="N", help="Where to start: K or 0 to 12.")
@pass_context
def add(context: Context, name: str, grade: int | None) -> None:
    """Add a learner."""
    with context.store() as store:
        learner = store.add_learner(name, grade)
    click.echo(f"Added {learner.name.rstrip('.')}.")


@learners.command()
@click.argument("old")
@click.argument("new")
@pass_context
def rename(context: Context, old: str, new: str) -> None:
    """Change a learner's name, keeping their progress."""
    with context.store() as store:
        learner = store.find(old)
        renamed = store.rename(learner, new)
    click.echo(f"{learner.name} is now {renamed.name}.")


@learners.command()
@click.argument("name")
@click.option("--yes", "-y", is_flag=True, help="Do not ask first.")
@pass_context
def remove(context: Context, name: str, yes: bool) -> None:
    """Remove a learner and all of their progress."""
    with context.store() as store:
        learner = store.find(name)
        store.check_is_learner(learner)
        if not (yes or confirmed(f"Remove {learner.name} and all of their progress?")):
            raise click.ClickException(
                f"{learner.name} was kept. To remove, answer y or add --yes."
            )
        with saying("Making a backup first…"):
            backup = store.remove(learner)
    click.echo(f"Removed {learner.name}.")
    if backup:
        click.echo(f'To go back to just before this, run: dicetutor restore "{backup}"')
