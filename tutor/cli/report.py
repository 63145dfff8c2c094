"""`dicetutor report` and `dicetutor worksheet`."""

import sys
from pathlib import Path

import click

from tutor.cli import paths
from tutor.cli.context import Context, pass_context
from tutor.cli.front_end import with_progress
from tutor.cli.options import learner_option, seed_option, skill_option

_EXTENSIONS = {
    ".txt": "text",
    "": "text",
    ".json": "json",
    ".html": "html",
    ".htm": "html",
    ".csv": "csv",
}
output_option = click.option("--output", "-o", metavar="FILE", help="Write to this file.")


def _deliver(text: str, output: str | None, context: Context, *, is_file_format: bool) -> None:
    from tutor.reports.files import write_whole

    if output not in (None, "-"):
        write_whole(paths.typed(str(output)), text, paths.database(context.folder))
        click.echo(f"Saved {output}.")
    elif is_file_format and hasattr(sys.stdout, "buffer"):
        # A file format is UTF-8 with its own line ends, whatever the terminal is.
        sys.stdout.buffer.write(text.encode("utf-8", "replace"))
    else:
        sys.stdout.write(text)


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
@click.option("--demo", is_flag=True, help="Show a simulated learner.")
@pass_context
def report(
    context: Context,
    learner: str | None,
    since: str | None,
    form: str | None,
    output: str | None,
    demo: bool,
) -> None:
    """Show how a learner is doing, and what to do next."""
    from tutor.reports.formats import rendered
    from tutor.reports.since import read_since
    from tutor.reports.summary import Summary, summarize

    form = form or _EXTENSIONS.get(Path(output or "").suffix.lower())
    if form is None:
        raise click.UsageError(
            "--output must end in .txt, .json, .html or .csv, unless --format is given."
        )
    now = context.clock.now()
    start = None if since is None else read_since(since, now.date())
    if demo:
        from tutor.activities.demo import EXAMPLE, example_history

        mastery, attempts, runs = example_history(now)
        attempts = [it for it in attempts if not start or it.day >= start]
        summaries = [Summary(EXAMPLE, now.date(), start, mastery, attempts, runs, simulated=True)]
    else:
        with context.store() as store:
            everyone = sorted(store.learners, key=lambda it: it.name.casefold()) or [store.guest]
            chosen = everyone if learner is None else [store.find(learner)]
            summaries = [summarize(store, it, now.date(), start, with_progress) for it in chosen]
    _deliver(rendered(summaries, form), output, context, is_file_format=form != "text")


@click.command()
@learner_option
@skill_option
@seed_option
@output_option
@pass_context
def worksheet(
    context: Context,
    learner: str | None,
    skills: tuple[str, ...],
    seed: int | None,
    output: str | None,
) -> None:
    """Make a page to print, with an answer key. It is HTML: print it from a browser."""
    from tutor.reports import worksheet as sheets
    from tutor.reports.files import save_for_parent

    if Path(output or "").suffix.lower() not in ("", ".html", ".htm"):
        raise click.UsageError(
            "A worksheet is HTML, so end --output in .html. A browser can print it or make a PDF."
        )
    with context.household(seed) as household:
        store = household.store
        chosen = household.only_learner() if learner is None else store.find(learner)
        if chosen is None and store.learners:
            click.echo(
                "This is a general worksheet. For one that fits a learner, add --learner NAME.",
                err=True,
            )
        chosen = chosen or store.guest
        html = sheets.worksheet(
            chosen, household.mastery(chosen), household.rng, household.dice, skills
        )
    if output is None and sys.stdout.isatty():
        click.echo(
            f"Saved {save_for_parent(paths.documents(), chosen, 'worksheet', html, store.path)}."
        )
    else:
        _deliver(html, output, context, is_file_format=True)
