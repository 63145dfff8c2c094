"""`dicetutor worksheet`."""

import sys
from pathlib import Path

import click

import content
from tutor.cli import paths
from tutor.cli.context import Context, pass_context
from tutor.cli.options import learner_option, seed_option, skill_option
from tutor.cli.output import deliver, output_option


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
    from tutor.reports import worksheet as sheets
    from tutor.reports.files import save_named, save_worksheet
    from tutor.reports.game_sheets import game_sheets

    if Path(output or "").suffix.lower() not in ("", ".html", ".htm"):
        raise click.UsageError(
            "A worksheet is HTML, so end --output in .html. A browser can print it or make a PDF."
        )
    if (game and (skills or for_class)) or (for_class and learner):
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
        chosen = household.only_learner() if learner is None else store.find(learner)
        if chosen is None and store.learners and not (game or for_class):
            click.echo(
                "This is a general worksheet. For one that fits a learner, add --learner NAME.",
                err=True,
            )
        chosen = chosen or store.guest
        learners = (for_class and by_name(store.learners)) or [chosen]
        html = (
            game_sheets(game, household.dice)
            if game
            else sheets.worksheets(household, learners, skills)
        )
    if output is not None or not sys.stdout.isatty():
        deliver([html], output, context, is_file_format=True)
    elif game or for_class:
        name = f"{game or 'worksheets'}.html"
        saved = save_named(paths.documents(), name, html, store.path, is_kept_apart=for_class)
        click.echo(f"Saved {saved}.")
    else:
        click.echo(f"Saved {save_worksheet(paths.documents(), chosen, html, store.path)}.")


def _make_certificate(context: Context, name: str | None, output: str | None) -> None:
    from tutor.reports.certificate import certificate, latest_season, save_certificate

    with context.household() as household:
        store = household.store
        learner = household.only_learner() if name is None else store.find(name)
        if learner is None:
            raise click.UsageError("Say whose certificate it is, with --learner NAME.")
        season = latest_season(store, learner, household.mastery(learner))
    if output is not None or not sys.stdout.isatty():
        deliver([certificate(learner, season)], output, context, is_file_format=True)
    else:
        click.echo(f"Saved {save_certificate(paths.documents(), learner, season, store.path)}.")
