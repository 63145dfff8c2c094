"""`dicetutor report`."""

import click

from tutor.cli.context import Context, learner_option, pass_context
from tutor.cli.mathematics import echo_json


@click.command()
@learner_option
@click.option(
    "--format", "form", type=click.Choice(["text", "json"], case_sensitive=False), default="text"
)
@pass_context
def report(context: Context, learner: str | None, form: str) -> None:
    """Show how a learner is doing."""
    from tutor.reports.progress import as_data, as_lines, progress_of

    with context.store() as store:
        learners = store.learners or [store.guest]
        if learner is not None:
            learners = [store.find(learner)]
        reports = [progress_of(store, it) for it in learners]
    if form == "json":
        data = [as_data(it) for it in reports]
        echo_json(data[0] if len(data) == 1 else {"learners": data})
    else:
        click.echo("\n\n".join("\n".join(as_lines(it)) for it in reports))
