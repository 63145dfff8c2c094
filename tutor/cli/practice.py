"""`dicetutor practice` and `dicetutor puzzle`."""

from typing import TYPE_CHECKING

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

if TYPE_CHECKING:
    from tutor.activities.practice.puzzles import PuzzleRequest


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
    if not front_end.wants_lines(plain):
        front_end.paint_first(
            context, learner, lambda app: app.go(Route.PRACTICE, skills, count, tables), seed
        )
        return
    from tutor.activities.practice.practice import Practice

    with context.household(seed) as household:
        player = front_end.line_mode_learner(household, learner)
        if not household.is_piped:
            click.echo("Type menu for games, drills and settings, or help for more.")
        front_end.run_lines(
            Practice(household, player, skills or (), count, tables=tables or ()), player
        )


@click.command()
@learner_option
@click.option("--kind", type=click.Choice(["make", "cannot", "hidden", "reroll"], False))
@click.option("--count", type=Between(1, 10_000), metavar="N", help="How many puzzles.")
@click.option("--daily", is_flag=True, help="Today's puzzle, the same for everyone.")
@seed_option
@plain_option
@pass_context
def puzzle(
    context: Context,
    learner: str | None,
    kind: str | None,
    count: int | None,
    daily: bool,
    seed: int | None,
    plain: bool,
) -> None:
    """Solve some dice puzzles."""
    if daily and (kind or count not in (None, 1)):
        raise click.UsageError("There is one daily puzzle, so leave out --kind and --count.")

    def request() -> "PuzzleRequest":
        from tutor.activities.practice.puzzles import PuzzleRequest

        return PuzzleRequest(kind, count, daily)

    if not front_end.wants_lines(plain):
        front_end.paint_first(context, learner, lambda app: app.go(Route.PUZZLES, request()), seed)
        return
    from tutor.activities.practice import puzzles

    with context.household(seed) as household:
        player = front_end.line_mode_learner(household, learner)
        front_end.run_lines(puzzles.start(household, player, request()))
