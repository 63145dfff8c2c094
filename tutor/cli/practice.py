"""`dicetutor practice` and `dicetutor puzzle`."""

from collections.abc import Sequence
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

if TYPE_CHECKING:
    from tutor.activities.practice.puzzles import PuzzleRequest
    from tutor.menus.steps import Dialog
    from tutor.menus.visit import Visit


def _set_focus(
    context: Context, name: str | None, skills: Sequence[str], tables: Sequence[int], until: str
) -> None:
    """Keep one learner's practice to these skills and tables, up to the day that `until` names."""
    from tutor.learner.assignment import Assignment
    from tutor.menus.assigning import set_focus
    from tutor.reports.dates import read_until

    if not (name and (skills or tables)):
        raise click.UsageError("With --until, give --learner, and --table or --skill.")
    now = context.clock.now()
    last_day = read_until(until, now.date())
    tables = tuple(sorted(set(tables)))
    skills = tuple(dict.fromkeys(skills))
    task = Assignment(now, last_day, tables, skills)
    with context.household() as household:
        learner = household.store.find(name)
        message = set_focus(household, learner, task)
        click.echo(message)


@click.command()
@learner_option
@skill_option
@table_option
@click.option("--day", is_flag=True, help="What is left of today's rounds, even on a pipe.")
@click.option("--until", metavar="DATE", help="Keep practice to these until then, as assign does.")
@click.option("--count", type=Between(1, 10_000), metavar="N", help="How many questions.")
@seed_option
@plain_option
@pass_context
def practice(
    context: Context,
    learner: str | None,
    skills: tuple[str, ...],
    tables: tuple[int, ...],
    day: bool,
    until: str | None,
    count: int | None,
    seed: int | None,
    plain: bool,
) -> None:
    """Answer questions picked for you."""
    if day and (skills or tables or count):
        raise click.UsageError("The day picks its own, so leave out --skill, --table and --count.")
    if until is not None:
        _set_focus(context, learner, skills, tables, until)

    def opening(visit: "Visit") -> "Dialog[object]":
        from tutor.menus.day import going_on, rest_of_the_day
        from tutor.menus.practice import practicing

        if day:
            return rest_of_the_day(visit)
        if skills or count or tables or seed is not None:
            return practicing(visit, skills, count, tables)
        return going_on(visit)

    if not front_end.wants_lines(plain):
        front_end.paint_first(context, learner, opening, seed)
        return
    from tutor.activities.practice.day import practice_for

    with context.household(seed) as household:
        player = front_end.line_mode_learner(household, learner)
        if not household.is_piped:
            click.echo("Type menu for games, drills and settings, or help for more.")
        if day:
            front_end.run_day(household, player)
        else:
            activity = practice_for(household, player, skills, count, tables)
            front_end.run_lines(activity, player)


@click.command()
@learner_option
@click.option("--kind", type=click.Choice(["make", "cannot", "hidden", "reroll", "target"], False))
@click.option("--level", type=Between(1, 10), metavar="N", help="How hard a target puzzle is.")
@click.option("--count", type=Between(1, 10_000), metavar="N", help="How many puzzles.")
@click.option("--daily", is_flag=True, help="Today's puzzle, to suit the learner.")
@seed_option
@plain_option
@pass_context
def puzzle(
    context: Context,
    learner: str | None,
    kind: str | None,
    level: int | None,
    count: int | None,
    daily: bool,
    seed: int | None,
    plain: bool,
) -> None:
    """Solve some dice puzzles."""
    if daily and (kind or level or count not in (None, 1)):
        raise click.UsageError(
            "There is one daily puzzle, so leave out --kind, --level and --count."
        )
    if level and kind not in (None, "target"):
        raise click.UsageError("Only target puzzles have a --level.")
    if level:
        kind = "target"

    def request() -> "PuzzleRequest":
        # This is a function so that its import can wait until after the screens' first frame.
        from tutor.activities.practice.puzzles import PuzzleRequest

        return PuzzleRequest(kind, count, daily, level or 0)

    def opening(visit: "Visit") -> "Dialog[None]":
        from tutor.menus.puzzles import solving

        return solving(visit, request())

    if not front_end.wants_lines(plain):
        front_end.paint_first(context, learner, opening, seed)
        return
    from tutor.activities.practice import puzzles

    with context.household(seed) as household:
        player = front_end.line_mode_learner(household, learner)
        front_end.run_lines(puzzles.start(household, player, request()))
