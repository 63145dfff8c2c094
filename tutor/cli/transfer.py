"""`dicetutor export` and `dicetutor import`."""

import click

from tutor.cli import paths
from tutor.cli.context import Context, pass_context
from tutor.cli.options import learner_option, yes_option
from tutor.cli.rescue import agreed, say_how_to_undo
from tutor.cli.waits import saying


@click.command()
@learner_option
@click.argument("file")
@pass_context
def export(context: Context, learner: str | None, file: str) -> None:
    """Write one learner's whole record to FILE."""
    from exercises.phrases import counted
    from tutor.store import transfer

    with context.household() as household, saying("Exporting…"):
        chosen = household.only_learner() if learner is None else household.store.find(learner)
        if chosen is None:
            raise click.UsageError("Say whose record to export, with --learner NAME.")
        count = transfer.export(household.store, chosen, paths.typed(file), context.clock.now())
    click.echo(f"Saved {file}: {chosen.name}, with {counted(count, 'answer')}.")


@click.command("import")
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option("--learner", "names", multiple=True, metavar="NAME", help="Take only these learners.")
@yes_option
@pass_context
def take_in(context: Context, files: tuple[str, ...], names: tuple[str, ...], yes: bool) -> None:
    """Merge exports or backups into the progress here. Of two settings, the later stays."""
    with saying("Checking the files…"):
        from tutor.store import transfer

        records = transfer.records_in(list(map(paths.typed, files)), names)
    with context.store() as store:
        plan = transfer.Import(store)
        for record in records:
            if namesake := plan.namesake(record):
                question = f"Is {record.name} in the file the same child as your {namesake.name}?"
                namesake = namesake if agreed(question, yes=yes) else None
            if namesake:
                click.echo(f"{namesake.name} is matched by name.")
            plan.add(record, namesake)
        click.echo("\n".join(["This will add:", *(f"  {it}" for it in plan.lines)]))
        if not agreed("Import?", yes=yes):
            raise click.ClickException("Nothing was changed.")
        with saying("Making a backup, and importing…"):
            backup = plan.carry_out(context.clock.now())
    click.echo("Imported.")
    say_how_to_undo(backup)
