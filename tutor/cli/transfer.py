"""`dicetutor export` and `dicetutor import`."""

from typing import TYPE_CHECKING

import click

from tutor.cli import paths
from tutor.cli.choosing import named_or_only_learner
from tutor.cli.confirming import agreed, confirmed, has_someone_to_ask, say_how_to_undo
from tutor.cli.context import Context, pass_context
from tutor.cli.options import learner_option, yes_option
from tutor.cli.waits import saying

if TYPE_CHECKING:
    from tutor.learner.names import Learner
    from tutor.store.acts.importing import Import, Incoming


@click.command()
@learner_option
@click.argument("file")
@pass_context
def export(context: Context, learner: str | None, file: str) -> None:
    """Write one learner's whole record to FILE."""
    from exercises.phrases import counted
    from tutor.store.acts import exporting

    with context.household() as household, saying("Exporting…"):
        chosen = named_or_only_learner(household, learner)
        if chosen is None:
            raise click.UsageError("Say whose record to export, with --learner NAME.")
        count = exporting.export(household.store, chosen, paths.typed(file))
    answers = counted(count, "answer")
    click.echo(f"Saved {file}: {chosen.name}, with {answers}.")


@click.command("import")
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option("--learner", "names", multiple=True, metavar="NAME", help="Take only these learners.")
@click.option("--as", "same_as", metavar="NAME", help="The files' one learner is this one here.")
@click.option("--new", is_flag=True, help="Add them, even if someone here has their name.")
@yes_option
@pass_context
def take_in(
    context: Context,
    files: tuple[str, ...],
    names: tuple[str, ...],
    same_as: str | None,
    new: bool,
    yes: bool,
) -> None:
    """Merge exports or backups into the progress here. Of two settings, the later stays."""
    if new and same_as is not None:
        raise click.UsageError("Give --as or --new, not both.")
    with context.store() as store:
        from tutor.menus.grown_ups.importing import what_it_changes
        from tutor.store.acts.importing import Import, Pairing, learners_in

        chosen = None if same_as is None else store.find(same_as)
        with saying("Checking the files…"):
            everyone = learners_in(list(map(paths.typed, files)), names)
            plan = Import(store)
        if chosen:
            store.check_is_here(chosen)
            _check_is_one_learner(everyone)
        may_ask = has_someone_to_ask() and not yes
        for incoming in everyone:
            into = _known_or_chosen(plan, incoming, chosen)
            if not (into or new):
                into = _same_child(plan, incoming, may_ask=may_ask)
            merging = _merges_wanted(plan, incoming, into, may_ask=may_ask)
            with saying("Checking the files…"):
                plan.add(Pairing(incoming, into, merging))
        with saying("Comparing…"):
            lines, is_same = what_it_changes(plan, everyone)
        click.echo("This would change:")
        for line in lines:
            click.echo(f"  {line}")
        if not agreed("Import?", yes=yes):
            raise click.ClickException("Nothing was changed.")
        with saying("Making a backup, and importing…"):
            backup = plan.carry_out(changes_nothing=is_same)
    click.echo("Imported.")
    say_how_to_undo(backup)


def _check_is_one_learner(everyone: "list[Incoming]") -> None:
    """Refuse --as unless all the files' learners have an id in common."""
    from exercises.phrases import listed

    ids = [{row.id for row in incoming.rows} for incoming in everyone]
    if not set.intersection(*ids):
        found = listed(f"{incoming.learner.name} in {incoming.file}" for incoming in everyone)
        raise click.UsageError(
            f"--as needs exactly one learner among the files, not {found}. "
            "Import one file at a time, with --learner NAME if it holds several."
        )


def _known_or_chosen(
    plan: "Import", incoming: "Incoming", chosen: "Learner | None"
) -> "Learner | None":
    """The learner here who has the file's id, or else the one that --as chose. They must agree."""
    known = plan.known_as(incoming)
    if known and chosen and known.id != chosen.id:
        raise click.UsageError(
            f"{incoming.file} holds the learner who is {known.name} here. If that is "
            f'{chosen.name} too, join them with "dicetutor learners merge".'
        )
    return known or chosen


def _same_child(plan: "Import", incoming: "Incoming", *, may_ask: bool) -> "Learner | None":
    """Ask whether a learner with a similar name is the same child. None means a new learner.

    With nobody to ask, the very same name is refused, and a similar one is taken as new.
    """
    from exercises.phrases import listed
    from tutor.learner.names import loose_key
    from tutor.menus.grown_ups.importing import described

    alike = plan.alike(incoming)
    if not alike:
        return None
    names = listed([_whose(plan, learner) for learner in alike], "or")
    if may_ask:
        click.echo(f"{described(incoming)} That may be {names}, or another child.", err=True)
        for learner in alike:
            if confirmed(f"Is it the same child as {_whose(plan, learner)}?"):
                return learner
        return None
    has_namesake = loose_key(alike[0].name) == loose_key(incoming.learner.name)
    if has_namesake:
        raise click.ClickException(
            f"{described(incoming)} That may or may not be the same child as "
            f"{names}, so nothing was changed. To keep them apart, add --new. "
            "To join them, import one file at a time, with --as NAME."
        )
    return None


def _whose(plan: "Import", learner: "Learner") -> str:
    """A learner's name, with whether they were here before or came with this import."""
    was_here = any(other.id == learner.id for other in plan.before.learners)
    if was_here:
        return f"your {learner.name}"
    return f"the {learner.name} of an earlier file"


def _merges_wanted(
    plan: "Import", incoming: "Incoming", into: "Learner | None", *, may_ask: bool
) -> "list[Learner]":
    """The learners here whom the file has merged into this one, and who should be merged here too.

    Only a person can agree to that. With --yes or on a pipe, they stay apart.
    """
    from tutor.menus.grown_ups.importing import merge_question
    from tutor.reports.commands import as_command

    wanted = []
    for other in plan.merged_elsewhere(incoming, into):
        news = merge_question(incoming, other)
        if may_ask:
            if confirmed(f"{news} Do that here too?"):
                wanted.append(other)
        else:
            kept = into or incoming.learner
            command = as_command("learners", "merge", other.name, kept.name)
            click.echo(f"{news} Here they stay apart, so {other.name}'s work in it is left out.")
            click.echo(f"To merge them, run this and import again: {command}")
    return wanted
