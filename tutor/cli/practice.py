"""`dicetutor practice`."""

import click

from tutor.cli import front_end
from tutor.cli.context import Context, pass_context
from tutor.cli.options import (
    Between,
    learner_option,
    plain_option,
    seed_option,
    skill_option,
    table_option,
)
from tutor.ui.routes import Route


@click.command()
@learner_option
@skill_option
@table_option
@click.option("--count", type=Between(1, 10_000), metavar="N", help="How many questions.")
@seed_option
@plain_option
@pass_context
def practice(
    context: Context,
    learner: str | None,
    skills: tuple[str, ...],
    tables: tuple[int, ...],
    count: int | None,
    seed: int | None,
    plain: bool,
) -> None:
    """Answer a set of questions picked for you."""
    from tutor.activities.practice.practice import Practice

    with context.household(seed) as household:
        if front_end.wants_lines(plain):
            player = front_end.line_mode_learner(household, learner)
            one_line = not front_end.is_interactive()
            front_end.run_lines(
                Practice(
                    household, player, skills or (), count, tables=tables or (), one_line=one_line
                )
            )
        else:
            named = None if learner is None else household.store.find(learner)
            front_end.run_screens(
                household, named, lambda app: app.go(Route.PRACTICE, skills, count, tables)
            )
