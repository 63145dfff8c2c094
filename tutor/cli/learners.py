"""`dicetutor learners`."""

from typing import TYPE_CHECKING

import click

from tutor.cli.cards import cards
from tutor.cli.choosing import each_once
from tutor.cli.class_list import import_class
from tutor.cli.confirming import agreed, confirmed, say_how_to_undo
from tutor.cli.context import Context, pass_context
from tutor.cli.options import Between, yes_option
from tutor.cli.waits import saying

if TYPE_CHECKING:
    from tutor.learner.names import Learner
    from tutor.store.store import Store

_NOT_CONFIRMED = "Nothing was changed. To go ahead, answer y or add --yes."


class _Grade(Between):
    """A school grade, where K stands for 0."""

    def convert(
        self, value: object, param: click.Parameter | None, ctx: click.Context | None
    ) -> int:
        if value in ("k", "K"):
            value = 0
        return super().convert(value, param, ctx)


@click.group(invoke_without_command=True)
@click.pass_context
def learners(call: click.Context) -> None:
    """List, add, import, rename, merge, remove or bring back learners, or print their cards."""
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
@click.argument("names", nargs=-1, metavar="NAME...")
@click.option(
    "--all", "everyone", is_flag=True, help="The whole class. With --erase, all who are removed."
)
@click.option("--erase", is_flag=True, help="For good, and from the automatic backups too.")
@yes_option
@pass_context
def remove(
    context: Context, names: tuple[str, ...], everyone: bool, erase: bool, yes: bool
) -> None:
    """Remove learners. Their progress is kept, so that they can be brought back."""
    if bool(names) == everyone:
        raise click.UsageError("Give some names, or else --all.")
    if erase:
        _erase(context, names, yes=yes)
    else:
        _remove(context, names, yes=yes)


def _remove(context: Context, names: tuple[str, ...], *, yes: bool) -> None:
    """Remove these learners, or with no names the whole class, and say how to bring them back."""
    from exercises.phrases import listed
    from tutor.reports.commands import as_command
    from tutor.store.acts import removing

    with context.store() as store:
        chosen = each_once(map(store.find, names)) if names else list(store.learners)
        if not chosen:
            raise click.ClickException("There is nobody to remove.")
        _check_are_here_or_removed(store, chosen)
        who = listed(learner.name for learner in chosen)
        if not (yes or confirmed(f"Remove {who}?")):
            raise click.ClickException(_NOT_CONFIRMED)
        with saying("Making a backup first…"):
            removing.remove(store, chosen, is_everyone=not names)
    click.echo(f"Removed {who}.")
    for learner in chosen:
        # Without "--" before it, such a name would be read as a flag.
        dashes = ["--"] if learner.name.startswith("-") else []
        command = as_command("learners", "bring-back", *dashes, learner.name)
        click.echo(f"To bring them back, run: {command}")


def _erase(context: Context, names: tuple[str, ...], *, yes: bool) -> None:
    """Erase these learners for good, or with no names all who have been removed."""
    from tutor.menus.grown_ups.records import erase_question, erased_words
    from tutor.store.acts import erasing

    with context.store() as store:
        if names:
            chosen = each_once(_find_here_or_removed(store, name) for name in names)
        else:
            chosen = each_once(_all_removed(store))
        if not chosen:
            raise click.ClickException("Nobody has been removed. Run it without --erase first.")
        _check_are_here_or_removed(store, chosen)
        ids = erasing.ids_to_erase(store, chosen)
        if not agreed(erase_question(store, chosen), yes=yes):
            raise click.ClickException(_NOT_CONFIRMED)
        with saying("Erasing…"):
            left = erasing.erase(store, ids)
        message = erased_words(chosen, left)
        if left:
            raise click.ClickException(message)
        click.echo(message)


def _check_are_here_or_removed(store: "Store", chosen: "list[Learner]") -> None:
    """Refuse the guest, and anyone whom another window has just removed or merged."""
    not_removed = [learner for learner in chosen if not learner.is_removed]
    store.check_is_here(*not_removed)


def _all_removed(store: "Store") -> "list[Learner]":
    """Every removed learner, including those whom only a backup still holds."""
    from tutor.store.acts.bringing_back import removed_learners

    return [learner for learner, _ in removed_learners(store)]


def _find_here_or_removed(store: "Store", name: str) -> "Learner":
    """The one learner with this name. Namesakes are refused, since erasing cannot be undone."""
    from tutor.learner.names import find_learner, name_key

    everyone = store.learners + _all_removed(store)
    learner = find_learner(name, everyone)
    namesakes = [other for other in everyone if name_key(other.name) == name_key(learner.name)]
    if len(namesakes) > 1:
        raise click.UsageError(
            f"More than one learner, here or removed, is named {learner.name}. "
            'Use "dicetutor learners bring-back" to tell them apart, then erase the right one.'
        )
    return learner


@learners.command("bring-back")
@click.argument("name")
@click.option("--yes", "-y", is_flag=True, hidden=True, expose_value=False)
@pass_context
def bring_back(context: Context, name: str) -> None:
    """Bring back a removed learner, with all of their progress."""
    from exercises.phrases import listed
    from tutor.learner.names import loose_key
    from tutor.menus.grown_ups.importing import back_words
    from tutor.store.acts import bringing_back

    with context.store() as store, saying("Bringing back…"):
        removed = bringing_back.removed_learners(store)
        key = loose_key(name)
        found = [(learner, backup) for learner, backup in removed if loose_key(learner.name) == key]
        if not found:
            message = f'Nobody named "{name}" has been removed.'
            if removed:
                names = dict.fromkeys(learner.name for learner, _ in removed)
                message += f" Choose {listed(names, 'or')}."
            raise click.UsageError(message)
        learner, backup = found[0]
        back = bringing_back.bring_back(store, learner, backup)
    click.echo(back_words(learner, back))


learners.add_command(import_class)
learners.add_command(cards)


@learners.command()
@click.argument("source", metavar="FROM")
@click.argument("into")
@yes_option
@pass_context
def merge(context: Context, source: str, into: str, yes: bool) -> None:
    """Give all of FROM's progress to INTO, when they are one child."""
    from exercises.phrases import counted
    from tutor.store.acts.removing import check_can_merge
    from tutor.store.acts.removing import merge as merge_learners

    with context.store() as store:
        gone = store.find(source)
        kept = store.find(into)
        check_can_merge(store, gone, kept)
        answers = counted(len(store.answers.log(gone)), "answer")
        question = f"Give {gone.name}'s {answers} to {kept.name}, and remove {gone.name}?"
        if not agreed(question, yes=yes):
            raise click.ClickException("Nothing was changed.")
        with saying("Making a backup, and merging…"):
            backup = merge_learners(store, gone, kept)
    click.echo(f"Merged {gone.name} into {kept.name}, with {answers}.")
    say_how_to_undo(backup)
