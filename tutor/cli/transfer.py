"""`dicetutor export` and `dicetutor import`."""

from typing import TYPE_CHECKING

import click

from tutor.cli import paths
from tutor.cli.context import Context, pass_context
from tutor.cli.options import learner_option, yes_option
from tutor.cli.rescue import agreed, confirmed, has_someone_to_ask, say_how_to_undo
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
        chosen = household.only_learner() if learner is None else household.store.find(learner)
        if chosen is None:
            raise click.UsageError("Say whose record to export, with --learner NAME.")
        count = exporting.export(household.store, chosen, paths.typed(file))
    click.echo(f"Saved {file}: {chosen.name}, with {counted(count, 'answer')}.")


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
        from tutor.store.acts.importing import Decision, Import, learners_in

        chosen = None if same_as is None else store.find(same_as)
        with saying("Checking the files…"):
            everyone = learners_in(list(map(paths.typed, files)), names)
            plan = Import(store)
        if chosen:
            store.check_is_here(chosen)
            _check_is_one_learner(everyone)
        may_ask = has_someone_to_ask() and not yes
        for incoming in everyone:
            into = plan.known_as(incoming)
            if chosen and into and into.id != chosen.id:
                raise click.UsageError(
                    f"{incoming.file} holds the learner who is {into.name} here. If that is "
                    f'{chosen.name} too, join them with "dicetutor learners merge".'
                )
            into = into or chosen or (None if new else _same_child(plan, incoming, may_ask=may_ask))
            merging = _merges_wanted(plan, incoming, into, may_ask=may_ask)
            with saying("Checking the files…"):
                plan.add(Decision(incoming, into, merging))
        with saying("Comparing…"):
            lines, is_same = what_it_changes(plan, everyone)
        click.echo("\n".join(["This would change:", *(f"  {line}" for line in lines)]))
        if not agreed("Import?", yes=yes):
            raise click.ClickException("Nothing was changed.")
        with saying("Making a backup, and importing…"):
            backup = plan.carry_out(changes_nothing=is_same)
    click.echo("Imported.")
    say_how_to_undo(backup)


def _check_is_one_learner(everyone: "list[Incoming]") -> None:
    from exercises.phrases import listed

    ids = [{row.id for row in incoming.rows} for incoming in everyone]
    if not set.intersection(*ids):
        found = listed(f"{arrival.learner.name} in {arrival.file}" for arrival in everyone)
        raise click.UsageError(
            f"--as needs exactly one learner among the files, not {found}. "
            "Import one file at a time, with --learner NAME if it holds several."
        )


def _same_child(plan: "Import", incoming: "Incoming", *, may_ask: bool) -> "Learner | None":
    from exercises.phrases import listed
    from tutor.learner.names import loose_key
    from tutor.menus.grown_ups.importing import described

    alike = plan.alike(incoming)
    here = {learner.id for learner in plan.before.learners}
    whose = {
        namesake.id: f"your {namesake.name}"
        if namesake.id in here
        else f"the {namesake.name} of an earlier file"
        for namesake in alike
    }
    names = listed(whose.values(), "or")
    if alike and may_ask:
        click.echo(f"{described(incoming)} That may be {names}, or another child.", err=True)
        return next(
            (
                namesake
                for namesake in alike
                if confirmed(f"Is it the same child as {whose[namesake.id]}?")
            ),
            None,
        )
    if alike and loose_key(alike[0].name) == loose_key(incoming.learner.name):
        raise click.ClickException(
            f"{described(incoming)} That may or may not be the same child as "
            f"{names}, so nothing was changed. To keep them apart, add --new. "
            "To join them, import one file at a time, with --as NAME."
        )
    return None


def _merges_wanted(
    plan: "Import", incoming: "Incoming", into: "Learner | None", *, may_ask: bool
) -> "list[Learner]":
    """--yes is no answer to this question."""
    from tutor.menus.grown_ups.importing import merge_question
    from tutor.reports.commands import as_command

    wanted = []
    for other in plan.merged_elsewhere(incoming, into):
        news = merge_question(incoming, other)
        if may_ask and confirmed(f"{news} Do that here too?"):
            wanted.append(other)
        elif not may_ask:
            command = as_command("learners", "merge", other.name, (into or incoming.learner).name)
            click.echo(f"{news} Here they stay apart, so {other.name}'s work in it is left out.")
            click.echo(f"To merge them, run this and import again: {command}")
    return wanted
