"""When the progress file is found damaged: set it aside, and offer the newest good backup."""

import sys
from datetime import datetime
from pathlib import Path

import click

from tutor.cli.waits import saying


def confirmed(question: str) -> bool:
    click.echo(f"{question} [y/N] ", nl=False, err=True)
    return bool(sys.stdin) and sys.stdin.readline(100).strip().lower() in ("y", "yes")


def agreed(question: str, *, yes: bool) -> bool:
    """A pipe has nobody to ask, so there it takes `yes`."""
    if not (yes or (sys.stdin and sys.stdin.isatty())):
        raise click.ClickException(f"{question} Nothing was changed. To say yes, add --yes.")
    return yes or confirmed(question)


def say_how_to_undo(backup: Path | None) -> None:
    from tutor.family.commands import as_command

    if backup:
        click.echo(
            f"To put everyone back to just before this, run: {as_command('restore', backup)}"
        )


def when_saved(backup: Path) -> str:
    from tutor.store.copies import last_written

    if written := last_written(backup):
        at = written.astimezone()
        return f"{at:%b} {at.day}, {at.year} at {at:%H:%M}"
    return "an earlier day"


def go_back(database: Path, backup: Path, now: datetime) -> None:
    with saying("Restoring…"):
        from tutor.store.backups import Backups
        from tutor.store.restoring import restore

        restore(Backups(database), backup, now)


def rescue(database: Path, now: datetime) -> bool:
    """Say what happened. Returns whether a backup was restored, so that the command can go on."""
    from tutor.store.backups import Backups
    from tutor.store.copies import contents, is_good

    backups = Backups(database)
    with saying("Checking the progress file and its backups…"):
        if not backups.undecided and is_good(database):
            click.echo("The progress file was damaged, but has been restored since.", err=True)
            return True
        said = "The progress file was damaged, and has been set aside."
        if database.exists():
            said = f"The progress file is damaged. It is kept as {backups.set_aside(now)}."
        backup = backups.newest_good()
    if backup is None:
        backups.decide()
        click.echo(f"{said} There is no good backup, so the next run starts afresh.", err=True)
        return False
    click.echo(
        f"{said}\nThere is a good backup from {when_saved(backup)}: {contents(backup)}.", err=True
    )
    if sys.stdin and sys.stdin.isatty() and confirmed("Go back to that backup?"):
        go_back(database, backup, now)
        return True
    click.echo(
        'Run "dicetutor restore" to use it, or "dicetutor restore --fresh" to start again.',
        err=True,
    )
    return False
