"""`dicetutor practice`."""

import click

import content
from tutor.cli.context import (
    Between,
    Context,
    learner_option,
    line_mode_learner,
    pass_context,
    plain_option,
    run_lines,
    run_screens,
    seed_option,
    wants_lines,
)

_SKILLS = list(content.table("skills"))
skill_option = click.option(
    "--skill",
    "skills",
    multiple=True,
    metavar="SKILL",
    type=click.Choice(_SKILLS, case_sensitive=False),
    help=f"Only this skill; give it again for more. One of {', '.join(_SKILLS)}.",
)


@click.command()
@learner_option
@skill_option
@click.option("--count", type=Between(1, 10_000), metavar="N", help="How many questions.")
@seed_option
@plain_option
@pass_context
def practice(
    context: Context,
    learner: str | None,
    skills: tuple[str, ...],
    count: int | None,
    seed: int | None,
    plain: bool,
) -> None:
    """Answer a set of questions picked for you."""
    from tutor.activities.practice import Practice

    with context.household(seed) as household:
        if wants_lines(plain):
            run_lines(
                Practice(household, line_mode_learner(household, learner), skills or (), count)
            )
        else:
            named = None if learner is None else household.store.find(learner)
            run_screens(household, named, lambda app: app.practice(skills, count))
