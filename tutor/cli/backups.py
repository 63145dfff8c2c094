"""`dicetutor backup` and `dicetutor restore`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from tutor.cli import paths
from tutor.cli.confirming import confirmed
from tutor.cli.context import Context, pass_context
from tutor.cli.options import yes_option
from tutor.cli.rescue import described, unopened_database
from tutor.cli.waits import saying

if TYPE_CHECKING:
    from tutor.store.file import Scratch


@click.command()
@click.argument("file")
@pass_context
def backup(context: Context, file: str) -> None:
    """Copy everyone's progress to FILE."""
    from tutor.store.acts.restoring import back_up

    with context.store() as store, saying("Backing up…"):
        if not store.path.exists():
            raise click.ClickException("There is no progress to back up yet.")
        back_up(store, paths.typed(file))
    click.echo(f"Saved {file}.")


@click.command()
@click.argument("file", required=False)
@yes_option
@click.option("--fresh", is_flag=True, help="After damage, start again instead.")
@pass_context
def restore(context: Context, file: str | None, yes: bool, fresh: bool) -> None:
    """Go back to the progress in FILE, or in the newest good backup."""
    from tutor.store.acts import restoring
    from tutor.store.opening import checked_copy

    database = unopened_database(context)
    if fresh:
        if file or database.file.size():
            raise click.UsageError("--fresh is only for turning down a backup after damage.")
        with saying("Keeping the newest backup…"):
            restoring.start_afresh(database)
        click.echo("Dice Tutor will start afresh. The backups and any damaged file are kept.")
        return
    with saying("Checking the backup…"):
        source = _backup_to_restore(context, file, database.file.path)
        checked = checked_copy(source)
    when, holding = described(checked)
    question = f"Replace all progress with the backup from {when} ({holding})?"
    _confirm_changes(context, checked, question, yes=yes)
    with saying("Restoring…"):
        database.backups.spared = source.resolve()
        restoring.restore(database, checked)
    click.echo(f"Restored {source}: {holding}.")
    for sentence in database.take_notices():
        click.echo(sentence, err=True)


def _backup_to_restore(context: Context, file: str | None, progress: Path) -> Path:
    """The file that was named, or else the newest good backup."""
    from tutor.store.acts import restoring

    source = paths.typed(file) if file else restoring.one_step_back(progress)
    if source is None:
        raise click.ClickException(
            f"There is no good backup in {context.folder}. Name a backup file."
        )
    if progress.exists() and source.exists() and source.samefile(progress):
        raise click.UsageError(f"{file} is the progress file itself. Name a backup.")
    return source


def _confirm_changes(context: Context, checked: "Scratch", question: str, *, yes: bool) -> None:
    """Show what restoring would change, and end the command unless the answer is yes.

    If another window changes more while a person thinks, they are shown that and asked again.
    """
    shown = None
    while (lines := _what_it_changes(context, checked)) != shown:
        shown = lines
        click.echo("\n".join(lines))
        if yes:
            return
        if not confirmed(question):
            raise click.ClickException("Nothing was changed. To restore, answer y or add --yes.")


def _what_it_changes(context: Context, checked: "Scratch") -> list[str]:
    """Lines that say how the backup differs from the progress here."""
    from tutor.menus.grown_ups.changes import changes
    from tutor.store.errors import Damaged, NotOurs
    from tutor.store.opening import rebuilt_copy, view_of

    progress = unopened_database(context).file
    try:
        with saying("Comparing…"):
            current = context.patience.keep_trying(lambda: rebuilt_copy(progress))
            lines = changes(view_of(current), view_of(checked))
    except (Damaged, NotOurs):
        return ["The progress here cannot be read, so it cannot be compared."]
    if not lines:
        return ["The backup holds just what is here."]
    advice = 'To add its learners and keep all that is here, use "dicetutor import" instead.'
    return ["This would change:", *(f"  {line}" for line in lines), advice]
