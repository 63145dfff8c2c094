"""`dicetutor backup` and `dicetutor restore`."""

from contextlib import ExitStack
from pathlib import Path

import click

from tutor.cli import paths
from tutor.cli.context import Context, pass_context
from tutor.cli.options import yes_option
from tutor.cli.rescue import confirmed, described
from tutor.cli.waits import saying


@click.command()
@click.argument("file")
@pass_context
def backup(context: Context, file: str) -> None:
    """Copy everyone's progress to FILE."""
    from tutor.store.restoring import back_up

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
    from tutor.store import restoring
    from tutor.store.copies import checked_copy
    from tutor.store.progress_file import ProgressFile

    progress = ProgressFile(paths.database(context.folder), context.clock.now)
    if fresh:
        if file or not progress.backups.undecided:
            raise click.UsageError("--fresh is only for turning down a backup after damage.")
        with saying("Keeping the newest backup…"):
            restoring.start_afresh(progress)
        click.echo("Dice Tutor will start afresh. The damaged file and the backups are kept.")
        return
    with ExitStack() as cleanup:
        with saying("Checking the backup…"):
            source = paths.typed(file) if file else restoring.one_step_back(progress)
            if source is None:
                raise click.ClickException(
                    f"There is no good backup in {context.folder}. Name a backup file."
                )
            if progress.path.exists() and source.exists() and source.samefile(progress.path):
                raise click.UsageError(f"{file} is the progress file itself. Name a backup.")
            checked = cleanup.enter_context(checked_copy(source))
        when, holding = described(checked)
        question, told = f"Replace all progress with the backup from {when} ({holding})?", None
        # Another window may change more while a person thinks, and then they are asked again.
        while (lines := _what_it_changes(progress.path, checked)) != told:
            click.echo("\n".join(told := lines))
            if yes:
                break
            if not confirmed(question):
                raise click.ClickException(
                    "Nothing was changed. To restore, answer y or add --yes."
                )
        with saying("Restoring…"):
            progress.backups.spared = source.resolve()
            restoring.restore(progress, checked)
    click.echo(f"Restored {source}: {holding}.")


def _what_it_changes(database: Path, checked: Path) -> list[str]:
    from tutor.menus.grown_ups.changes import changes
    from tutor.store.copies import upgraded_copy
    from tutor.store.format import Damaged, NotOurs
    from tutor.store.records import Records

    try:
        with saying("Comparing…"), upgraded_copy(database, is_our_own=False) as now:
            lines = changes(Records.of_file(now), Records.of_file(checked))
    except (Damaged, NotOurs):
        return ["The progress here cannot be read, so it cannot be compared."]
    if not lines:
        return ["The backup holds just what is here."]
    advice = 'To add from a backup and lose nothing, use "dicetutor import" instead.'
    return ["This would change:", *(f"  {line}" for line in lines), advice]
