"""`dicetutor backup` and `dicetutor restore`."""

from contextlib import suppress

import click

from tutor.cli import paths
from tutor.cli.context import Context, pass_context
from tutor.cli.options import yes_option
from tutor.cli.rescue import confirmed, go_back, when_saved
from tutor.cli.waits import saying


@click.command()
@click.argument("file")
@pass_context
def backup(context: Context, file: str) -> None:
    """Copy everyone's progress to FILE."""
    from tutor.store.copies import copy, is_good

    target = paths.typed(file)
    with context.store() as store, saying("Backing up…"):
        if not store.path.exists():
            raise click.ClickException("There is no progress to back up yet.")
        if target.is_dir():
            raise click.UsageError(
                f"{file} is a folder. Name a file, such as {target / 'dice.db'}."
            )
        if target.exists() and target.samefile(store.path):
            raise click.UsageError(f"{file} is the progress file itself. Choose another name.")
        if target.exists() and target.stat().st_size and not is_good(target):
            raise click.UsageError(
                f"{file} is not a backup, so it was left alone. Choose another name."
            )
        copy(store.path, target.resolve())
    click.echo(f"Saved {file}.")


@click.command()
@click.argument("file", required=False)
@yes_option
@click.option("--fresh", is_flag=True, help="After damage, start again instead.")
@pass_context
def restore(context: Context, file: str | None, yes: bool, fresh: bool) -> None:
    """Go back to the progress in FILE, or in the newest good backup."""
    from exercises.phrases import counted
    from tutor.store.backups import Backups
    from tutor.store.copies import answers_only_in, contents
    from tutor.store.format import StoreError

    database = paths.database(context.folder)
    backups = Backups(database)
    if fresh:
        if file or not backups.undecided:
            raise click.UsageError("--fresh is only for turning down a backup after damage.")
        with saying("Keeping the newest backup…"):
            from tutor.store.restoring import start_afresh

            start_afresh(backups, context.clock.now())
        click.echo("Dice Tutor will start afresh. The damaged file and the backups are kept.")
        return
    with saying("Checking the backups…"):
        source = paths.typed(file) if file else backups.one_step_back()
    if source is None:
        raise click.ClickException(
            f"There is no good backup in {context.folder}. Name a backup file."
        )
    if not source.is_file():
        raise click.UsageError(f"There is no file named {file}.")
    if database.exists() and source.samefile(database):
        raise click.UsageError(f"{file} is the progress file itself. Name a backup.")
    holding = contents(source)
    with suppress(StoreError):  # The progress here may be too damaged to count.
        going = answers_only_in(database, source)
        instead = ' To lose nothing, use "dicetutor import" instead.' * bool(going)
        click.echo(f"{counted(going, 'answer')} here would go, not being in that backup.{instead}")
    question = f"Replace all progress with the backup from {when_saved(source)} ({holding})?"
    if not (yes or confirmed(question)):
        raise click.ClickException("Nothing was changed. To restore, answer y or add --yes.")
    go_back(database, source, context.clock.now())
    click.echo(f"Restored {source}: {holding}.")
