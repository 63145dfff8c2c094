"""When the progress file is damaged or gone: set it aside, and offer the newest good backup."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tutor.cli import paths
from tutor.cli.confirming import confirmed, has_someone_to_ask
from tutor.cli.waits import saying

if TYPE_CHECKING:
    from tutor.cli.context import Context
    from tutor.store.database import Database
    from tutor.store.file import Scratch

_MOST_NAMED = 6


def described(checked: "Scratch") -> tuple[str, str]:
    """When a backup was saved, and what it holds, such as "Ada and Ben, with 214 answers"."""
    from exercises.phrases import counted, listed
    from tutor.store.acts.restoring import count_answers, last_written
    from tutor.store.opening import view_of

    names = [learner.name for learner in view_of(checked).learners]
    can_name_all = 0 < len(names) <= _MOST_NAMED
    who = listed(names) if can_name_all else counted(len(names), "learner")
    when = "an earlier day"
    if written := last_written(checked):
        local = written.astimezone()
        when = f"{local:%b} {local.day}, {local.year} at {local:%H:%M}"
    answers = counted(count_answers(checked), "answer")
    return when, f"{who}, with {answers}"


def unopened_database(context: "Context") -> "Database":
    """The database, without opening it, so that a backup can replace a file that will not open."""
    from tutor.store.database import Database
    from tutor.store.file import File

    return Database(File(paths.database(context.folder)), context.patience)


def rescue(context: "Context") -> bool:
    """Say what happened, and offer a backup. Returns whether the progress file is sound again."""
    from tutor.store.errors import Damaged, NotOurs
    from tutor.store.opening import checked_format

    database = unopened_database(context)
    with saying("Checking the progress file and its backups…"):
        with suppress(Damaged, NotOurs):
            if checked_format(database.file, in_full=True):
                click.echo("The progress file was damaged, but has been restored since.", err=True)
                return True
        what_happened = _set_damaged_file_aside(context, database)
        backup = database.backups.newest_good()
    if backup is None:
        click.echo(
            f"{what_happened} There is no good backup, so the next run starts afresh.", err=True
        )
        return False
    return _offer_backup(context, backup, what_happened)


def _set_damaged_file_aside(context: "Context", database: "Database") -> str:
    """Set the progress file aside, if there is one. Returns a sentence on what became of it."""
    if database.file.size():
        kept = database.backups.set_aside(context.clock.now())
        return f"The progress file is damaged. It is kept as {kept}."
    if any(context.folder.glob("damaged-*.db")):
        return "The progress file is gone, and a damaged one has been set aside."
    return "The progress file is gone."


def _offer_backup(context: "Context", backup: Path, what_happened: str) -> bool:
    """Restore the backup if a person says yes. Returns whether it was restored."""
    from tutor.store.acts.restoring import restore
    from tutor.store.opening import checked_copy

    checked = checked_copy(backup)
    when, holding = described(checked)
    click.echo(f"{what_happened}\nThere is a good backup from {when}: {holding}.", err=True)
    is_wanted = has_someone_to_ask() and confirmed("Go back to that backup?")
    if not is_wanted:
        click.echo(
            'Run "dicetutor restore" to use it, or "dicetutor restore --fresh" to start again.',
            err=True,
        )
        return False
    database = unopened_database(context)
    with saying("Restoring…"):
        restore(database, checked)
    for sentence in database.take_notices():
        click.echo(sentence, err=True)
    again = " Start Dice Tutor again to go on." if context.has_opened else ""
    click.echo(f"The backup is restored.{again}", err=True)
    return True
