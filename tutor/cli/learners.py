"""`dicetutor learners`."""

import click

from tutor.cli import paths
from tutor.cli.context import Context, pass_context
from tutor.cli.options import Between, yes_option
from tutor.cli.rescue import agreed, confirmed, say_how_to_undo
from tutor.cli.waits import saying


class _Grade(Between):
    def convert(
        self, value: object, param: click.Parameter | None, ctx: click.Context | None
    ) -> int:
        return super().convert(0 if value in ("k", "K") else value, param, ctx)


@click.group(invoke_without_command=True)
@click.pass_context
def learners(call: click.Context) -> None:
    """List, add, import, rename, merge or remove learners."""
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
@yes_option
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
        from tutor.family.commands import as_command

        click.echo(
            f"To bring them back, run: {as_command('import', backup, '--learner', learner.name)}"
        )


@learners.command("import")
@click.argument("file")
@yes_option
@pass_context
def import_roster(context: Context, file: str, yes: bool) -> None:
    """Add a class from a CSV file, or a plain list of names."""
    from exercises.phrases import counted
    from tutor.family.roster import read_roster

    with context.store() as store:
        roster = read_roster(paths.typed(file), store.learners)
        click.echo("\n".join(roster.lines))
        how_many = counted(len(roster.new), "learner")
        if roster.new and not agreed(f"Add {how_many}?", yes=yes):
            raise click.ClickException("Nobody was added.")
        store.add_learners(roster.new)
    click.echo(f"Added {how_many}.")


@learners.command()
@click.argument("source", metavar="FROM")
@click.argument("into")
@yes_option
@pass_context
def merge(context: Context, source: str, into: str, yes: bool) -> None:
    """Give all of FROM's progress to INTO, when they are one child."""
    from exercises.phrases import counted
    from tutor.store import transfer

    with context.store() as store:
        gone, kept = store.find(source), store.find(into)
        transfer.check_can_merge(store, gone, kept)
        answers = counted(len(store.log(gone)), "answer")
        if not agreed(
            f"Give {gone.name}'s {answers} to {kept.name}, and remove {gone.name}?", yes=yes
        ):
            raise click.ClickException("Nothing was changed.")
        with saying("Making a backup, and merging…"):
            backup = transfer.merge_learners(store, gone, kept, context.clock.now())
    click.echo(f"Merged {gone.name} into {kept.name}, with {answers}.")
    say_how_to_undo(backup)
