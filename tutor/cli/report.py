"""`dicetutor report` and `dicetutor worksheet`."""

import sys
from collections.abc import Iterable
from functools import partial
from pathlib import Path

import click

import content
from tutor.cli import paths
from tutor.cli.context import Context, pass_context
from tutor.cli.options import learner_option, seed_option, skill_option
from tutor.cli.waits import LongRead

_EXTENSIONS = {
    ".txt": "text",
    "": "text",
    ".json": "json",
    ".html": "html",
    ".htm": "html",
    ".csv": "csv",
}
output_option = click.option("--output", "-o", metavar="FILE", help="Write to this file.")


def _deliver(
    pieces: Iterable[str], output: str | None, context: Context, *, is_file_format: bool
) -> None:
    from tutor.reports.files import write_whole

    if output not in (None, "-"):
        write_whole(paths.typed(str(output)), pieces, paths.database(context.folder))
        click.echo(f"Saved {output}.")
    elif is_file_format and hasattr(sys.stdout, "buffer"):
        # A file format is UTF-8 with its own line ends, whatever the terminal is.
        sys.stdout.buffer.writelines(piece.encode("utf-8", "replace") for piece in pieces)
    else:
        sys.stdout.writelines(pieces)


@click.command()
@learner_option
@click.option("--since", metavar="DATE", help='Such as 2026-03-04, "4 March" or 7d.')
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "json", "html", "csv"], case_sensitive=False),
    help="By default, as --output's name says.",
)
@output_option
@click.option("--code", metavar="CODE", help="Rank everyone's runs of this drill.")
@click.option("--class", "as_class", is_flag=True, help="One row a learner, in any format.")
@click.option("--sort", type=click.Choice(["name", "practice", "known", "finding", "rank"], False))
@click.option("--demo", is_flag=True, help="Show a simulated learner.")
@pass_context
def report(
    context: Context,
    learner: str | None,
    since: str | None,
    form: str | None,
    output: str | None,
    code: str | None,
    as_class: bool,
    sort: str | None,
    demo: bool,
) -> None:
    """Show how a learner is doing, and what to do next."""
    from tutor.learner.names import by_name
    from tutor.reports import class_tables
    from tutor.reports.as_csv import as_csv
    from tutor.reports.as_json import as_json
    from tutor.reports.dates import read_since
    from tutor.reports.formats import rendered, rendered_listing, week_then_details
    from tutor.reports.outline import outline_of
    from tutor.reports.recount import Recent
    from tutor.reports.summary import Summary, summarize
    from tutor.reports.words import period, title

    form = form or _EXTENSIONS.get(Path(output or "").suffix.lower())
    if form is None:
        raise click.UsageError(
            "--output must end in .txt, .json, .html or .csv, unless --format is given."
        )
    is_ranking = code is not None
    if sum(
        (is_ranking, as_class or (bool(sort) and not is_ranking), bool(learner or demo))
    ) > 1 or (is_ranking and since):
        raise click.UsageError(
            "--code, --class and --sort are for everyone, so they go without --learner or --demo. "
            "--code also goes without --class and --since."
        )
    if sort and sort not in (
        sorts := class_tables.RANKING_SORTS if is_ranking else class_tables.CLASS_SORTS
    ):
        raise click.UsageError(f"This table sorts by {', '.join(sorts)}.")
    now = context.clock.now()
    start = None if since is None else read_since(since, now.date())
    deliver = partial(_deliver, output=output, context=context, is_file_format=form != "text")
    if demo:
        from tutor.activities.practice.demo import EXAMPLE, example_history

        mastery, history, runs = example_history(now)
        recent = Recent(lambda _: history)
        attempts = [attempt for attempt in history if not start or attempt.day >= start]
        example = Summary(
            EXAMPLE, now.date(), start, mastery, None, recent, attempts, runs, simulated=True
        )
        deliver(
            as_csv([(title(example), attempts)]) if form == "csv" else [rendered(example, form)]
        )
        return
    with context.store() as store:
        today, track = now.date(), LongRead().track
        chosen = by_name(store.learners) if learner is None else [store.find(learner)]
        if code is not None:
            table = class_tables.ranking(
                store, class_tables.played_challenge(store, code), sort or "rank"
            )
            deliver([rendered_listing(table, form)])
        elif as_class or sort or (chosen[1:] and form in ("text", "html")):
            pupils = [outline_of(store, it, today, start, track) for it in chosen]
            deliver(
                [
                    rendered_listing(
                        class_tables.class_table(pupils, period(start), sort or "name"), form
                    )
                ]
            )
            if form == "text" and not output:
                click.echo("For one learner's whole report, add --learner NAME.")
        elif form == "csv":
            logs = [(it.name, store.answers.log(it, start, start and today)) for it in chosen]
            deliver(as_csv((name, track(log)) for name, log in logs))
            for _, log in logs:
                store.answers.notice_spoiled(log)
        elif form == "text" and start is None:
            deliver(week_then_details(store, chosen[0] if chosen else store.guest, today, track))
        else:
            summaries = [
                summarize(store, it, today, start, track) for it in chosen or [store.guest]
            ]
            deliver([as_json(summaries) if form == "json" else rendered(summaries[0], form)])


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
        _deliver([html], output, context, is_file_format=True)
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
        _deliver([certificate(learner, season)], output, context, is_file_format=True)
    else:
        click.echo(f"Saved {save_certificate(paths.documents(), learner, season, store.path)}.")
