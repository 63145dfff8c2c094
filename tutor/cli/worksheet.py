"""`dicetutor worksheet`."""

import click

import content
from tutor.cli import paths
from tutor.cli.choosing import named_or_only_learner
from tutor.cli.context import Context, pass_context
from tutor.cli.options import learner_option, seed_option, skill_option
from tutor.cli.output import can_hold_html, deliver, is_redirected, output_option


@click.command()
@learner_option
@skill_option
@click.option(
    "--game",
    type=click.Choice(list(content.table("games")), False),
    metavar="GAME",
    help="Its rules, boards and score sheet, for real dice.",
)
@click.option("--class", "for_class", is_flag=True, help="One for each learner.")
@click.option("--certificate", is_flag=True, help="For the learner's latest season of the league.")
@seed_option
@output_option
@pass_context
def worksheet(
    context: Context,
    learner: str | None,
    skills: tuple[str, ...],
    game: str | None,
    for_class: bool,
    certificate: bool,
    seed: int | None,
    output: str | None,
) -> None:
    """Make a page to print, with an answer key. It is HTML: print it from a browser."""
    from tutor.learner.names import by_name
    from tutor.reports.files import save_named, save_worksheet
    from tutor.reports.game_sheets import game_sheets
    from tutor.reports.worksheet import worksheets

    if not can_hold_html(output):
        raise click.UsageError(
            "A worksheet is HTML, so end --output in .html. A browser can print it or make a PDF."
        )
    game_conflicts = game and (skills or for_class)
    class_conflicts = for_class and learner
    if game_conflicts or class_conflicts:
        raise click.UsageError(
            "--game goes without --skill or --class, and --class without --learner."
        )
    if certificate and (game or skills or for_class):
        raise click.UsageError("--certificate goes without --game, --skill or --class.")
    if certificate:
        _make_certificate(context, learner, output)
        return
    with context.household(seed) as household:
        store = household.store
        chosen = named_or_only_learner(household, learner)
        if chosen is None and store.learners and not (game or for_class):
            click.echo(
                "This is a general worksheet. For one that fits a learner, add --learner NAME.",
                err=True,
            )
        chosen = chosen or store.guest
        if game:
            html = game_sheets(game, household.dice)
        elif for_class and store.learners:
            html = worksheets(household, by_name(store.learners), skills)
        else:
            html = worksheets(household, [chosen], skills)
    if is_redirected(output):
        deliver([html], output, context, is_file_format=True)
        return
    folder = paths.documents()
    if game:
        saved = save_named(folder, f"{game}.html", html, store.path)
    elif for_class:
        saved = save_named(folder, "worksheets.html", html, store.path, keeps_earlier=True)
    else:
        saved = save_worksheet(folder, chosen, html, store.path)
    click.echo(f"Saved {saved}.")


def _make_certificate(context: Context, name: str | None, output: str | None) -> None:
    from tutor.reports.certificate import certificate, latest_season, save_certificate

    with context.household() as household:
        store = household.store
        learner = named_or_only_learner(household, name)
        if learner is None:
            raise click.UsageError("Say whose certificate it is, with --learner NAME.")
        season = latest_season(store, learner, household.mastery(learner))
    if is_redirected(output):
        deliver([certificate(learner, season)], output, context, is_file_format=True)
    else:
        saved = save_certificate(paths.documents(), learner, season, store.path)
        click.echo(f"Saved {saved}.")
