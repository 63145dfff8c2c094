"""When the progress file is found damaged: set it aside, and offer the newest good backup."""

import sys
from datetime import UTC, datetime
from pathlib import Path

import click


def confirmed(question: str) -> bool:
    click.echo(f"{question} [y/N] ", nl=False, err=True)
    return bool(sys.stdin) and sys.stdin.readline(100).strip().lower() in ("y", "yes")


def when_saved(backup: Path) -> str:
    at = datetime.fromtimestamp(backup.stat().st_mtime, UTC).astimezone()
    return f"{at:%b} {at.day}, {at.year} at {at:%H:%M}"


def rescue(database: Path, now: datetime) -> bool:
    """Say what happened. Returns whether a backup was restored, so that the command can go on."""
    from tutor.store.backups import Backups, contents, is_good

    backups = Backups(database)
    if not backups.undecided and is_good(database):
        click.echo("The progress file was damaged, but has been restored since.", err=True)
        return True
    said = "The progress file was damaged, and has been set aside."
    if database.exists():
        said = f"The progress file is damaged. It is kept as {backups.set_aside(now)}."
    if (backup := backups.newest_good()) is None:
        backups.start_afresh()
        click.echo(f"{said} There is no good backup, so the next run starts afresh.", err=True)
        return False
    click.echo(
        f"{said}\nThere is a good backup from {when_saved(backup)}: {contents(backup)}.", err=True
    )
    if sys.stdin and sys.stdin.isatty() and confirmed("Go back to that backup?"):
        backups.restore(backup, now)
        return True
    click.echo(
        'Run "dicetutor restore" to use it, or "dicetutor restore --fresh" to start again.',
        err=True,
    )
    return False
