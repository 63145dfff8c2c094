"""When the progress file is found damaged: set it aside, and offer the newest good backup."""

import sys
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path

import click

from tutor.cli.waits import saying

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


def described(checked: Path) -> tuple[str, str]:
    """When a backup was saved, and what it holds, such as "Ada and Ben, with 214 answers"."""
    from exercises.phrases import counted, listed
    from tutor.store.records import Records
    from tutor.store.restoring import count_answers, last_written

    names, when = [learner.name for learner in Records.of_file(checked).learners], "an earlier day"
    who = listed(names) if 0 < len(names) <= _MOST_NAMED else counted(len(names), "learner")
    if written := last_written(checked):
        at = written.astimezone()
        when = f"{at:%b} {at.day}, {at.year} at {at:%H:%M}"
    return when, f"{who}, with {counted(count_answers(checked), 'answer')}"


def rescue(database: Path, now: Callable[[], datetime]) -> bool:
    """Say what happened. Returns whether a backup was restored, so that the command can go on."""
    from tutor.store.copies import checked_copy
    from tutor.store.format import Damaged
    from tutor.store.progress_file import ProgressFile
    from tutor.store.restoring import restore

    file = ProgressFile(database, now)
    with saying("Checking the progress file and its backups…"):
        with suppress(Damaged):
            if file.checked_format(in_full=True):
                click.echo("The progress file was damaged, but has been restored since.", err=True)
                return True
        said = "The progress file was damaged, and has been set aside."
        if database.exists():
            said = f"The progress file is damaged. It is kept as {file.backups.set_aside(now())}."
        backup = file.backups.newest_good()
    if backup is None:
        file.backups.decide()
        click.echo(f"{said} There is no good backup, so the next run starts afresh.", err=True)
        return False
    with checked_copy(backup) as checked:
        when, holding = described(checked)
        click.echo(f"{said}\nThere is a good backup from {when}: {holding}.", err=True)
        if has_someone_to_ask() and confirmed("Go back to that backup?"):
            with saying("Restoring…"):
                restore(file, checked)
            return True
    click.echo(
        'Run "dicetutor restore" to use it, or "dicetutor restore --fresh" to start again.',
        err=True,
    )
    return False
