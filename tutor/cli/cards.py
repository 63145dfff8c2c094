"""`dicetutor learners cards`."""

import click

from tutor.cli import paths
from tutor.cli.choosing import each_once
from tutor.cli.context import Context, pass_context
from tutor.cli.output import can_hold_html, deliver, is_redirected, output_option


@click.command()
@click.option(
    "--learner", "names", multiple=True, metavar="NAME", help="Only theirs; give it again for more."
)
@click.option("--new", is_flag=True, help="Make new pictures, and sign those learners out.")
@output_option
@pass_context
def cards(context: Context, names: tuple[str, ...], new: bool, output: str | None) -> None:
    """Make sign-in cards for browsers. They are HTML: print them from a browser."""
    from tutor.household.sign_in.cards import new_card
    from tutor.reports.cards import CARDS_FILE, cards_page
    from tutor.reports.files import save_named

    if not can_hold_html(output):
        raise click.UsageError("Cards are HTML, so end --output in .html.")
    with context.store() as store:
        found = [store.find(name) for name in names] or store.learners
        if not found:
            raise click.ClickException(
                'There are no learners yet. Run "dicetutor learners add NAME".'
            )
        store.check_is_here(*found)
        learners = each_once(found)
        if new:
            for learner in learners:
                new_card(store, learner)
            click.echo("The old pictures no longer work.", err=True)
        html = cards_page(store, learners)
    if is_redirected(output):
        deliver([html], output, context, is_file_format=True)
    else:
        saved = save_named(paths.documents(), CARDS_FILE, html, store.path)
        click.echo(f"Saved {saved}.")
