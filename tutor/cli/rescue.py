"""When the progress file is damaged or gone: set it aside, and offer the newest good backup."""

import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tutor.cli import paths
from tutor.cli.waits import saying

if TYPE_CHECKING:
    from tutor.cli.context import Context
    from tutor.store.database import Database
    from tutor.store.file import Scratch

_MOST_NAMED = 6


def has_someone_to_ask() -> bool:
    return bool(sys.stdin) and sys.stdin.isatty()


def confirmed(question: str) -> bool:
    click.echo(f"{question} [y/N] ", nl=False, err=True)
    return bool(sys.stdin) and sys.stdin.readline(100).strip().lower() in ("y", "yes")


def agreed(question: str, *, yes: bool) -> bool:
    """A pipe has nobody to ask, so there it takes `yes`."""
    if not (yes or has_someone_to_ask()):
        raise click.ClickException(f"{question} Nothing was changed. To say yes, add --yes.")
    return yes or confirmed(question)


def say_how_to_undo(backup: Path | None) -> None:
    from tutor.reports.commands import as_command

    if backup:
        click.echo(
            f"To put everyone back to just before this, run: {as_command('restore', backup)}"
        )


def described(checked: "Scratch") -> tuple[str, str]:
    """When a backup was saved, and what it holds, such as "Ada and Ben, with 214 answers"."""
    from exercises.phrases import counted, listed
    from tutor.store.acts.restoring import count_answers, last_written
    from tutor.store.opening import view_of

    names = [learner.name for learner in view_of(checked).learners]
    who = listed(names) if 0 < len(names) <= _MOST_NAMED else counted(len(names), "learner")
    when = "an earlier day"
    if written := last_written(checked):
        at = written.astimezone()
        when = f"{at:%b} {at.day}, {at.year} at {at:%H:%M}"
    return when, f"{who}, with {counted(count_answers(checked), 'answer')}"


def unopened_database(context: "Context") -> "Database":
    """For putting a backup in place of a progress file that may not open."""
    from tutor.store.database import Database
    from tutor.store.file import File

    return Database(File(paths.database(context.folder)), context.patience)


def rescue(context: "Context") -> bool:
    """Say what happened. Returns whether a backup was restored, so that the command can go on."""
    from tutor.store.acts.restoring import restore
    from tutor.store.errors import Damaged, NotOurs
    from tutor.store.opening import checked_copy, checked_format

    database = unopened_database(context)
    with saying("Checking the progress file and its backups…"):
        with suppress(Damaged, NotOurs):
            if checked_format(database.file, in_full=True):
                click.echo("The progress file was damaged, but has been restored since.", err=True)
                return True
        if database.file.size():
            kept = database.backups.set_aside(context.clock.now())
            said = f"The progress file is damaged. It is kept as {kept}."
        elif any(context.folder.glob("damaged-*.db")):
            said = "The progress file is gone, and a damaged one has been set aside."
        else:
            said = "The progress file is gone."
        backup = database.backups.newest_good()
    if backup is None:
        click.echo(f"{said} There is no good backup, so the next run starts afresh.", err=True)
        return False
    checked = checked_copy(backup)
    when, holding = described(checked)
    click.echo(f"{said}\nThere is a good backup from {when}: {holding}.", err=True)
    if has_someone_to_ask() and confirmed("Go back to that backup?"):
        database = unopened_database(context)
        with saying("Restoring…"):
            restore(database, checked)
        again = " Start Dice Tutor again to go on." if context.has_opened else ""
        for sentence in (*database.take_notices(), f"The backup is restored.{again}"):
            click.echo(sentence, err=True)
        return True
    click.echo(
        'Run "dicetutor restore" to use it, or "dicetutor restore --fresh" to start again.',
        err=True,
    )
    return False
